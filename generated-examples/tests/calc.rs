//! What the patterns and the lowering of `calc` make of its sample program.

use expect_test::expect;
use opsmith::Ir;
use opsmith_examples::calc;

#[test]
fn the_sample_is_optimised_and_lowered() {
    let ir = &mut Ir::new(&calc::context());
    let module = opsmith::text::parse(ir, include_str!("../examples/calc.mlir")).unwrap();
    calc::optimize(ir, module).unwrap();
    expect![[r#"
        module {
          func.func @step(%arg0: i64, %arg1: i64) -> i64 {
            %0 = calc.number 7
            %1 = calc.mul %arg0, %0
            %2 = calc.sub %1, %arg1
            return %2 : i64
          }
          func.func @main() -> i64 {
            %0 = calc.number 2
            %1 = calc.number 5
            %2 = calc.repeat %1 from %0 {
            ^bb0(%arg0: i64):
              %3 = func.call @step(%arg0, %1) : (i64, i64) -> i64
              calc.next %3
            }
            return %2 : i64
          }
        }"#]]
    .assert_eq(&module.display(ir).to_string());

    calc::lower(ir, module).unwrap();
    module.verify(ir).unwrap();
    assert!(!module.display(ir).to_string().contains("calc."));
}
