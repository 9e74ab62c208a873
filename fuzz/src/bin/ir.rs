//! Any bytes as IR in the bundled dialects. The generic form of what is accepted must read back.
#![no_main]

use std::sync::LazyLock;

use opsmith::Context;
use opsmith_fuzz::reprint;

/// Shared by all runs, since registering the dialects takes far longer than one run.
static CONTEXT: LazyLock<Context> = LazyLock::new(|| {
    let ctx = Context::new();
    opsmith_dialects::register_all(ctx.allow_unregistered_dialects(true));
    ctx
});

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Ok([generic, _]) = reprint(&CONTEXT, text) {
        reprint(&CONTEXT, &generic).expect("printed IR reads back");
    }
});
