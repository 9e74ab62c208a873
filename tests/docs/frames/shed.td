// A class with a fault.
class Shed_Op<string mnemonic> : Op<Yard_Dialect, mnemonic> {
  let arguments = (ins I32:$tool);
  let assemblyFormat = "$tools attr-dict";
}
