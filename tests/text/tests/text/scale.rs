//! Deep and large input.

use std::fmt::Write;

use opsmith::text::{self, MAX_REGION_DEPTH, ParseOptions, PrintOptions};
use opsmith::{Location, OpName, OpState, Region};

use crate::{new_ir, reprint};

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

/// Enough ops and text for threads to be used. `extra` gives a last line for each function, and
/// what follows the function.
fn functions(extra: impl Fn(usize) -> (&'static str, &'static str)) -> String {
    let mut source = "#early = affine_map<() -> (9)>\n".to_owned();
    for function in 0..100 {
        source += "\"t.f\"() ({\n^entry(%v0: i32):\n";
        for op in 0..210 {
            writeln!(source, "  %v{} = \"t.a\"(%v{op}) : (i32) -> i32", op + 1).unwrap();
        }
        let (inside, after) = extra(function);
        let attributes = format!("{{m = affine_map<() -> ({})>, n = #early}}", function % 7);
        writeln!(source, "{inside}\n}}) {attributes} : () -> () loc(#late)\n{after}").unwrap();
    }
    source + "#late = loc(\"z\":1:1)\n"
}

/// The text or the error, which is the same with one thread as with several.
#[track_caller]
fn with_any_threads(source: &str) -> Result<String, String> {
    let with_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let mut ir = new_ir();
            let parsed = ParseOptions::new().verify(false).parse(&mut ir, source);
            let options = PrintOptions::new().debug_info(true).assume_verified(true);
            let printed = parsed.map(|module| module.display_with(&ir, options).to_string());
            printed.map_err(|error| error.to_string())
        })
    };
    let outcome = with_threads(1);
    assert!(outcome == with_threads(3));
    outcome
}

#[test]
fn threads_do_not_change_the_text() {
    with_any_threads(&functions(|_| ("", "// A comment."))).unwrap();
}

#[test]
fn threads_give_many_small_regions_the_same_names() {
    let function = |at: usize| {
        let arguments = Vec::from_iter((0..at % 4).map(|it| format!("%a{it}: i8"))).join(", ");
        format!(
            "\"t.f\"() ({{ ^a({arguments}): %r:2 = \"t.b\"()[^b] : () -> (i1, i1)
               ^b: \"t.c\"(%r#1, %top) : (i1, i1) -> () }}) : () -> ()\n"
        )
    };
    let source = "%top = \"t.top\"() : () -> i1\n".to_owned();
    with_any_threads(&(0..700).map(function).fold(source, |text, more| text + &more)).unwrap();
}

#[test]
fn threads_are_not_misled_by_layout() {
    with_any_threads(&functions(|_| ("\"t.r\"() ({\n}) : () -> ()\n\"t.b\"() : () -> ()", "")))
        .unwrap();
}

#[test]
fn threads_see_what_functions_share() {
    let shared_value = functions(|function| match function {
        30 => ("\"t.use\"(%shared) : (i1) -> ()", ""),
        70 => ("", "%shared = \"t.def\"() : () -> i1"),
        _ => ("", ""),
    });
    with_any_threads(&shared_value).unwrap();
    let numbered =
        "\"t.d\"() {d = distinct[0]<1>, r = dense_resource<blob> : tensor<1xi8>} : () -> ()";
    with_any_threads(&functions(|function| (if function > 50 { numbered } else { "" }, "")))
        .unwrap();
}

#[test]
fn threads_report_the_first_error() {
    let source = functions(|function| (if function >= 60 { "oops" } else { "" }, ""));
    let line = source.lines().position(|line| line == "oops").unwrap() + 1;
    assert!(with_any_threads(&source).unwrap_err().starts_with(&format!("-:{line}:1: error")));
}

#[test]
fn siblings_at_every_depth_keep_their_order() {
    let leaf =
        |number: usize| format!("{{ ^a: \"t.x{number}\"() : () -> () ^b: \"t.y\"() : () -> () }}");
    let (mut source, mut closers) = (String::new(), Vec::new());
    for level in 0..400 {
        let ops = (0..20).map(|op| format!("\"t.s\"() ({}) : () -> ()\n", leaf(level * 20 + op)));
        source += &(ops.collect::<String>() + "\"t.a\"() ({\n");
        closers.push(format!("}}, {}) : () -> ()\n\"t.z\"() : () -> ()\n", leaf(level)));
    }
    source.extend(closers.into_iter().rev());
    let names = |text: &str| text.split('"').skip(1).step_by(2).collect::<Vec<_>>().join(" ");
    assert!(names(&reprint(&source, PrintOptions::new())) == names(&source));
}

#[test]
fn types_that_start_alike_are_told_apart() {
    let types: Vec<_> = (0..3000)
        .map(|index| match index % 3 {
            0 => format!("tuple<tuple<i1>, i{}>", index % 7),
            1 => format!("!t.f<() -> i{}>", index % 11),
            _ => format!("tensor<{}xf32>", index % 700),
        })
        .collect();
    let op = format!("\"t.a\"() : () -> ({})", types.join(", "));
    assert!(reprint(&op, PrintOptions::new()).contains(&op));
}
