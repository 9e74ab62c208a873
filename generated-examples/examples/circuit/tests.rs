use expect_test::expect;
use opsmith::pass::Message;
use opsmith::{Context, Ir, PassManager, Result};

use crate::rtl::*;

const COUNTER: &str = include_str!("counter.mlir");

/// The warnings, and then the IR.
fn compile(source: &str, add: impl FnOnce(&mut PassManager)) -> Result<String> {
    let ctx = Context::new();
    ctx.register::<RtlDialect>();
    let (ir, mut manager) = (&mut Ir::new(&ctx), PassManager::new());
    let top = opsmith::text::parse(ir, source)?;
    add(&mut manager);
    let mut printed = String::new();
    manager.run_with(ir, top, |message| {
        if let Message::Diagnostic(warning) = message {
            printed.extend([warning.message(), "\n"]);
        }
    })?;
    Ok(printed + &top.display(ir).to_string())
}

#[test]
fn a_circuit_is_simplified_and_reads_back() {
    let simple = compile(COUNTER, |passes| _ = passes.add(Simplify)).unwrap();
    assert_eq!(compile(&simple, |_| {}).unwrap(), simple);
    expect![[r#"
        module {
          rtl.module @counter {
            %0 = rtl.const 2 : <8>
            rtl.port in @run : !rtl.word<1>
            rtl.port out @count : !rtl.word<8>
            %1 = rtl.read @run : !rtl.word<1>
            %2 = rtl.reg %3 enable %1 timing <setup = 5> : <8>
            %3 = rtl.add %2, %0 : <8>
            rtl.drive @count, %2 : !rtl.word<8>
          }
          rtl.module @top attributes {rtl.budget = 50 : i64} {
            rtl.port out @pair : !rtl.bus<2 of <8>>
            %0 = rtl.reg %1 : <1>
            %1 = rtl.not %0 : <1>
            %2 = rtl.instance @counter(run: %0) : (!rtl.word<1>) -> !rtl.word<8>
            %3 = rtl.pack %2, %2 : !rtl.word<8>, !rtl.word<8>
            rtl.drive @pair, %3 : !rtl.bus<2 of <8>>
          }
        }"#]]
    .assert_eq(&simple);
}

#[test]
fn a_circuit_becomes_functions() {
    let lowered = compile(COUNTER, |passes| _ = passes.add(Simplify).add(Lower)).unwrap();
    expect![[r#"
        module {
          func.func @counter(%arg0: i1, %arg1: i8) -> (i8, i8) {
            %c2_i8 = arith.constant 2 : i8
            %0 = arith.addi %arg1, %c2_i8 : i8
            %1 = scf.if %arg0 -> (i8) {
              scf.yield %0 : i8
            } else {
              scf.yield %arg1 : i8
            }
            return %arg1, %1 : i8, i8
          }
          func.func @top(%arg0: i1, %arg1: i8) -> (i16, i1, i8) {
            %true = arith.constant true
            %0 = arith.xori %arg0, %true : i1
            %c2_i8 = arith.constant 2 : i8
            %1 = arith.addi %arg1, %c2_i8 : i8
            %2 = arith.extui %arg1 : i8 to i16
            %c8_i16 = arith.constant 8 : i16
            %3 = arith.shli %2, %c8_i16 : i16
            %4 = arith.extui %arg1 : i8 to i16
            %5 = arith.ori %3, %4 : i16
            %6 = scf.if %arg0 -> (i8) {
              scf.yield %1 : i8
            } else {
              scf.yield %arg1 : i8
            }
            return %5, %0, %6 : i16, i1, i8
          }
        }"#]]
    .assert_eq(&lowered);
}

#[test]
fn a_late_input_gives_a_warning() {
    let check = |budget| compile(COUNTER, |passes| _ = passes.add(CheckTiming { budget })).unwrap();
    assert!(check(94).starts_with("'rtl.reg' op needs 95 ps of 94\nmodule"));
    assert!(check(95).starts_with("module"));
}

#[test]
fn faulty_circuits_are_refused() {
    let faults = [
        ("rtl.const 1 : <8>", "rtl.const 1 : <65>"),
        ("rtl.read @run", "rtl.read @count"),
        ("@counter(run:", "@counter(walk:"),
        ("rtl.instance @counter", "rtl.instance @top"),
        ("rtl.drive @count", "// "),
        ("rtl.reg %tock", "rtl.not %tock"),
        ("rtl.budget = 50", "rtl.budget"),
    ];
    let messages = faults.map(|(right, wrong)| {
        let refused = compile(&COUNTER.replace(right, wrong), |passes| _ = passes.add(Lower));
        refused.unwrap_err().message().to_owned() + "\n"
    });
    expect![[r#"
        a signal has 1 to 64 bits
        'rtl.read' op must name an input of its type
        'rtl.instance' op does not match the ports of its module
        'rtl.instance' op must name an earlier module
        'rtl.port' op is never driven
        'rtl.not' op is in a loop that has no register
        'rtl.module' op attribute 'rtl.budget' failed to satisfy constraint: IntegerAttr
    "#]]
    .assert_eq(&messages.concat());
}
