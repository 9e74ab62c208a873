//! Any text as a `.td` file.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    opsmith_fuzz::load(text.to_owned());
});
