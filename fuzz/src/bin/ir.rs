//! Any bytes as IR in the bundled dialects. The generic form of what is accepted must read back.
#![no_main]

use opsmith::Context;
use opsmith_fuzz::reprint;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let ctx = Context::new();
    opsmith_dialects::register_all(ctx.allow_unregistered_dialects(true));
    if let Ok([generic, _]) = reprint(&ctx, text) {
        reprint(&ctx, &generic).expect("printed IR reads back");
    }
});
