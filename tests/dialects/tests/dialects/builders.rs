use expect_test::expect;
use opsmith::attributes::ApInt;
use opsmith::interfaces::BranchOpInterface;
use opsmith::types::VectorType;
use opsmith::{Builder, Context, Ir, List, Type};
use opsmith_dialects::arith::{self, AddIOp, CmpIOp, CmpIPredicate};
use opsmith_dialects::cf::{Case, SwitchOp};
use opsmith_dialects::func::{CallOp, FuncOp};
use opsmith_dialects::memref::MemRefDialect;
use opsmith_dialects::scf::{ForOp, IfOp, WhileOp};

use crate::parse;

#[test]
fn regions_are_filled_by_closures() {
    let (mut ir, module) = parse("");
    let body = module.region(&ir, 0).entry(&ir).unwrap();
    let b = &mut Builder::at_end(&mut ir, body);
    let idle = FuncOp::with_body(b, "idle", &[], &[], |b, _| {
        let vector = VectorType::new(b, &[2], Type::F32);
        arith::constant_float(b, vector, 0.5);
        []
    });
    FuncOp::with_body(b, "sum", &[Type::INDEX], &[Type::INDEX], |b, arguments| {
        let (n, zero, one) =
            (arguments[0], arith::constant_index(b, 0), arith::constant_index(b, 1));
        let sum = ForOp::with_body(b, [zero, n, one], &[zero], |b, i, carried| {
            [AddIOp::build(b, carried[0], i).result(b)]
        });
        let (sum, never) = (sum.results(b), arith::constant_bool(b, false));
        let same =
            WhileOp::with_regions(b, &[Type::INDEX], &sum, |_, x| (never, [x[0]]), |_, x| [x[0]]);
        let (same, is_less) =
            (same.results(b), CmpIOp::build(b, CmpIPredicate::Ult, n, one).result(b));
        IfOp::with_then(b, is_less, |b| _ = CallOp::of(b, idle, &[]));
        IfOp::with_branches(b, &[Type::INDEX], is_less, |_| [zero], |_| same).results(b)
    });
    module.verify(&ir).unwrap();
    expect![[r#"
        module {
          func.func @idle() {
            %cst = arith.constant dense<5.000000e-01> : vector<2xf32>
            return
          }
          func.func @sum(%arg0: index) -> index {
            %c0 = arith.constant 0 : index
            %c1 = arith.constant 1 : index
            %0 = scf.for %arg1 = %c0 to %arg0 step %c1 iter_args(%arg2 = %c0) -> (index) {
              %4 = arith.addi %arg2, %arg1 : index
              scf.yield %4 : index
            }
            %false = arith.constant false
            %1 = scf.while (%arg1 = %0) : (index) -> index {
              scf.condition(%false) %arg1 : index
            } do {
            ^bb0(%arg1: index):
              scf.yield %arg1 : index
            }
            %2 = arith.cmpi ult, %arg0, %c1 : index
            scf.if %2 {
              func.call @idle() : () -> ()
            }
            %3 = scf.if %2 -> (index) {
              scf.yield %c0 : index
            } else {
              scf.yield %1 : index
            }
            return %3 : index
          }
        }"#]]
    .assert_eq(&module.display(&ir).to_string());
}

#[test]
fn a_switch_gives_back_its_cases() {
    let (mut ir, module) =
        parse("func.func @f(%x: i8) {\nreturn\n^a(%y: i8):\nreturn\n^b:\nreturn\n}");
    let blocks = module.walker().collect::<FuncOp>(&ir)[0].body(&ir).blocks(&ir);
    let (flag, old) = (blocks[0].argument(&ir, 0), blocks[0].last_op(&ir).unwrap());
    let cases = [
        Case { value: ApInt::from_i64(8, -1), destination: blocks[2], operands: List::new() },
        Case { value: ApInt::from_i64(8, 4), destination: blocks[1], operands: [flag][..].into() },
    ];
    let switch =
        SwitchOp::with_cases(&mut Builder::before(&mut ir, old), flag, blocks[2], &[], &cases);
    old.erase(&mut ir);
    module.verify(&ir).unwrap();
    assert_eq!(switch.cases(&ir), cases);
}

#[test]
fn the_ops_that_memref_lacks_count_as_unregistered() {
    let ctx = Context::new();
    ctx.register::<MemRefDialect>();
    let text = r#""memref.global"() : () -> ()"#;
    assert!(opsmith::text::parse(&mut Ir::new(&ctx), text).is_err());
    ctx.allow_unregistered_dialects(true);
    opsmith::text::parse(&mut Ir::new(&ctx), text).unwrap();
}

#[test]
fn a_long_switch_stops_passing_some_arguments() {
    let case = |at: usize| match at % 3 {
        0 => format!(", {at}: ^none"),
        _ => format!(", {at}: ^two(%x, %y : i32, i32)"),
    };
    let (mut ir, module) = parse(&format!(
        "func.func @f(%x: i32, %y: i32) {{\ncf.switch %x : i32, [default: ^two(%y, %x : i32, i32){}]\n\
         ^none:\nreturn\n^two(%a: i32, %b: i32):\nreturn\n}}",
        String::from_iter((0..200).map(case))
    ));
    let switch = module.walker().collect::<SwitchOp>(&ir)[0];
    let (two, y) = (switch.default_destination(&ir), switch.default_operands(&ir)[0]);
    let (branch, dropped) = (switch.cast::<BranchOpInterface>(&ir).unwrap(), two.argument(&ir, 0));
    branch.retain_forwarded(&mut ir, |argument| argument != dropped);
    two.erase_argument(&mut ir, 0);
    module.verify(&ir).unwrap();
    for at in 0..200 {
        assert_eq!(branch.forwarded(&ir, at + 1)[..], [y][..usize::from(at % 3 > 0)]);
    }
}
