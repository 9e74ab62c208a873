//! Parsing and printing through the library.

use std::io::{self, Write};

use expect_test::expect;
use opsmith::text::{self, AsmState, ParseOptions, PrintOptions};
use opsmith::{Handle, Location, OpName, OpState, Type};

use crate::{new_ir, parsed, random, reprint};

#[test]
fn print_then_parse_is_the_identity() {
    for seed in 0..60 {
        let (mut ir, module) = parsed(&random::module(seed));
        for generic in [false, true] {
            let options = PrintOptions::new().generic(generic).debug_info(true);
            let printed = module.display_with(&ir, options).to_string();
            let again = text::parse(&mut ir, &printed).unwrap();
            assert_eq!(again.display_with(&ir, options).to_string(), printed, "seed {seed}");
            // Each reading makes distinct attributes of its own.
            assert!(
                printed.contains("distinct") || module.is_equivalent(&ir, again),
                "seed {seed}"
            );
        }
    }
}

const NESTED: &str = r#"
%a = "t.a"() {map = affine_map<(d0) -> (d0)>} : () -> i1
"t.first"() ({ %b = "t.b"(%a) : (i1) -> i1 }) : () -> ()
"t.second"() ({ ^entry(%c: i8): %d:2 = "t.d"(%a, %c) {map = affine_map<(d0) -> (d0)>} : (i1, i8) -> (i1, i1) }) : () -> ()
"#;

#[test]
fn an_inner_op_has_the_names_that_it_has_in_its_file() {
    let (ir, module) = parsed(NESTED);
    let inner = module.region(&ir, 0).iter_ops(&ir).last().unwrap();
    let innermost = inner.region(&ir, 0).iter_ops(&ir).next().unwrap();
    let shown = [module, inner, innermost].map(|op| op.display(&ir).to_string());
    expect![[r##"
        #map = affine_map<(d0) -> (d0)>
        module {
          %0 = "t.a"() {map = #map} : () -> i1
          "t.first"() ({
            %1 = "t.b"(%0) : (i1) -> i1
          }) : () -> ()
          "t.second"() ({
          ^bb0(%arg0: i8):
            %1:2 = "t.d"(%0, %arg0) {map = #map} : (i1, i8) -> (i1, i1)
          }) : () -> ()
        }
        ---
        "t.second"() ({
        ^bb0(%arg0: i8):
          %1:2 = "t.d"(%0, %arg0) {map = affine_map<(d0) -> (d0)>} : (i1, i8) -> (i1, i1)
        }) : () -> ()
        ---
        %1:2 = "t.d"(%0, %arg0) {map = affine_map<(d0) -> (d0)>} : (i1, i8) -> (i1, i1)"##]]
    .assert_eq(&shown.join("\n---\n"));
}

#[test]
fn an_invalid_op_prints_in_the_generic_form() {
    let (mut ir, module) = parsed("");
    module.region(&ir, 0).clear(&mut ir);
    assert_eq!(module.display(&ir).to_string(), "\"builtin.module\"() ({\n}) : () -> ()");
}

#[test]
fn a_value_from_elsewhere_is_marked() {
    let mut ir = new_ir();
    let state = OpState::new(OpName::new(&ir, "t.a"), Location::UNKNOWN).with_results([Type::I1]);
    let value = state.create(&mut ir).result(&ir, 0);
    let user = state.with_operands([value]).create(&mut ir);
    assert_eq!(user.display(&ir).to_string(), "%0 = \"t.a\"(<<UNKNOWN SSA VALUE>>) : (i1) -> i1");
}

#[test]
fn an_error_quotes_its_line() {
    let options = ParseOptions::new().file("a.mlir").starting_at(10, 1);
    let error = options.parse(&mut new_ir(), "\n\"t.a\"(%x) : (i1) -> ()").unwrap_err();
    expect![[r#"
        a.mlir:11:7: error: use of undeclared SSA value name
        "t.a"(%x) : (i1) -> ()
              ^"#]]
    .assert_eq(&error.to_string());
}

#[test]
fn verification_can_be_left_out() {
    let source = "\"builtin.module\"() : () -> ()";
    assert!(text::parse(&mut new_ir(), source).is_err());
    assert!(ParseOptions::new().verify(false).parse(&mut new_ir(), source).is_ok());
}

#[test]
fn a_failed_parse_frees_what_it_made() {
    let mut ir = new_ir();
    let source =
        r#""t.a"(%late) ({ "t.b"()[^late] ({ "t.c"() : () -> () }, { "t.d"() : () -> () oops"#;
    for _ in 0..2000 {
        text::parse(&mut ir, source).unwrap_err();
    }
    let module = text::parse(&mut ir, "").unwrap();
    let region = module.region(&ir, 0);
    let indices = [module.index(), region.index(), region.entry(&ir).unwrap().index()];
    assert!(indices.iter().all(|&index| index < 100), "{indices:?}");
}

#[test]
fn a_writer_s_error_is_returned() {
    struct Full;
    impl Write for Full {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::StorageFull.into())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let (ir, module) = parsed("");
    assert_eq!(text::print(&ir, module, Full).unwrap_err().kind(), io::ErrorKind::StorageFull);
}

#[test]
fn location_aliases_may_be_defined_later() {
    let source = "\"t.a\"() ({ ^b(%x: i1 loc(#late)): \"t.b\"() : () -> () loc(#late) }) : () -> ()\n#late = loc(\"z\":1:2)";
    expect![[r##"
        #loc2 = loc("z":1:2)
        module {
          "t.a"() ({
          ^bb0(%arg0: i1 loc("z":1:2)):
            "t.b"() : () -> () loc(#loc2)
          }) : () -> () loc(#loc1)
        } loc(#loc)
        #loc = loc("-":0:0)
        #loc1 = loc("-":1:1)"##]]
    .assert_eq(&reprint(source, PrintOptions::new().debug_info(true)));
}

#[test]
fn values_and_blocks_show_the_names_that_they_have_in_their_file() {
    let (ir, module) = parsed(NESTED);
    let state = AsmState::new(&ir, module, PrintOptions::new());
    let inner = module.region(&ir, 0).iter_ops(&ir).last().unwrap();
    let op = inner.region(&ir, 0).iter_ops(&ir).next().unwrap();
    for (value, name) in
        [(op.operand(&ir, 0), "%0"), (op.operand(&ir, 1), "%arg0"), (op.result(&ir, 1), "%1#1")]
    {
        assert_eq!(value.display(&ir).to_string(), name);
        assert_eq!(state.display_value(value).to_string(), name);
    }
    assert_eq!(state.display_block(op.block(&ir).unwrap()).to_string(), "^bb0");
    assert_eq!(state.display_op(op).to_string(), op.display(&ir).to_string());
}

#[test]
fn an_op_shows_beside_one_that_is_invalid() {
    let mut ir = new_ir();
    ir.register::<opsmith_dialects::arith::ArithDialect>();
    let source = r#""arith.constant"() : () -> i32 "t.a"() : () -> i1"#;
    let module = ParseOptions::new().verify(false).parse(&mut ir, source).unwrap();
    let valid = module.region(&ir, 0).iter_ops(&ir).last().unwrap();
    assert_eq!(valid.display(&ir).to_string(), r#"%1 = "t.a"() : () -> i1"#);
}

#[test]
fn a_property_that_the_op_cannot_hold_is_refused() {
    for (properties, reason) in [
        (r#"{sym_nam = "a"}"#, "unknown key `sym_nam`"),
        ("{sym_name = unit, z}", "Invalid attribute `sym_name` in property conversion: unit"),
    ] {
        let source = format!("\n\"builtin.module\"() <{properties}> ({{ ^a: }}) : () -> ()");
        let error = text::parse(&mut new_ir(), source).unwrap_err();
        assert!(error.message().starts_with("invalid properties {sym_nam"), "{error}");
        assert!(error.message().ends_with(&format!("for op builtin.module: {reason}")), "{error}");
        assert_eq!(error.position().unwrap().line, 2);
    }
}
