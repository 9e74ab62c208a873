// A class with a fault, for the case that shows a chain of includes.
class Shed_Op<string mnemonic> : Yard_Op<mnemonic> {
  let arguments = (ins I32:$tool);
  let assemblyFormat = "$tools attr-dict";
}
