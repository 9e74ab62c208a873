//! Deep and large input.

use std::fmt::Write;

use opsmith::text::{self, MAX_REGION_DEPTH, PrintOptions};
use opsmith::{Location, OpName, OpState, Region};

use crate::{new_ir, parsed, reprint};

#[test]
fn regions_nest_up_to_the_limit() {
    for (open, close) in [("module {", "}"), ("\"t.a\"() ({", "}) : () -> ()")] {
        let nested = |depth: usize| open.repeat(depth) + &close.repeat(depth);
        let printed = reprint(&nested(MAX_REGION_DEPTH), PrintOptions::new());
        assert!(printed.lines().count() >= 2 * MAX_REGION_DEPTH);
        let error = text::parse(&mut new_ir(), nested(1_000_000)).unwrap_err();
        assert_eq!(error.message(), "regions are nested more than 4096 deep");
    }
}

#[test]
fn ir_that_is_deeper_than_text_may_be_still_prints() {
    let mut ir = new_ir();
    let state = OpState::new(OpName::new(&ir, "t.a"), Location::UNKNOWN);
    let mut op = state.create(&mut ir);
    for _ in 0..6000 {
        let region = Region::new(&mut ir);
        region.add_block(&mut ir, &[]).push(&mut ir, op);
        op = state.clone().with_regions([region]).create(&mut ir);
    }
    assert_eq!(op.display(&ir).to_string().lines().count(), 12_001);
}

#[test]
fn threads_do_not_change_the_text() {
    let mut source = String::new();
    for function in 0..100 {
        source += "\"t.f\"() ({\n^entry(%v0: i32):\n";
        for op in 0..250 {
            let attribute = format!("{{m = affine_map<() -> ({})>}}", (function + op) % 7);
            writeln!(source, "%v{} = \"t.a\"(%v{op}) {attribute} : (i32) -> i32", op + 1).unwrap();
        }
        source += "}) : () -> ()\n";
    }
    let (ir, module) = parsed(&source);
    let with_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let options = PrintOptions::new().debug_info(true).assume_verified(true);
        pool.install(|| module.display_with(&ir, options).to_string())
    };
    assert!(with_threads(1) == with_threads(3));
}
