//! Any text as a C++ predicate on an op or on a type.
#![no_main]

use opsmith_fuzz::{SAMPLE, dialect, load, reprint};

const ON_OP: &str = r#"def O : Base<[PredOpTrait<"holds", CPred<[{HOLE}]>>]>;"#;
const ON_TYPE: &str = "def O : Base { let results = (outs Type<CPred<[{HOLE}]>>:$r); }";

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(ctx) = load(dialect(if text.contains("$_self") { ON_TYPE } else { ON_OP }, text)) {
        _ = reprint(&ctx, SAMPLE);
    }
});
