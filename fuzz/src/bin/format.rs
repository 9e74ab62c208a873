//! Any text as the assembly format of an op and of a type.
#![no_main]

use opsmith_fuzz::{SAMPLE, dialect, load, reprint};

const OP: &str = "def O : Base { let assemblyFormat = [{HOLE}]; }";
const TYPE: &str = r#"def T : TypeDef<D, "T"> {
  let mnemonic = "t";
  let parameters = (ins "int":$a, OptionalParameter<"::mlir::Type">:$b, ArrayRefParameter<"int">:$c);
  let assemblyFormat = [{HOLE}];
}"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let body = if text.contains("attr-dict") { OP } else { TYPE };
    if let Some(ctx) = load(dialect(body, text))
        && let Ok([_, custom]) = reprint(&ctx, SAMPLE)
    {
        _ = reprint(&ctx, &custom);
    }
});
