//! Declares a dialect, builds IR with it, verifies that and prints it.

use opsmith::builtin::ModuleOp;
use opsmith::interfaces::SelectLikeOpInterface;
use opsmith::{Builder, Context, Ir, Result};

opsmith::include_td!("dialects/toy.td");

// `hasVerifier` asks for this. Without it the program does not compile.
impl opsmith::Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.value(ir) < 0 { Err(self.error(ir, "is negative")) } else { Ok(()) }
    }
}

fn main() -> Result<()> {
    let ir = &mut Ir::new(&Context::new());
    let module = ModuleOp::build(&mut Builder::detached(ir));
    let body = module.body(ir);

    let b = &mut Builder::at_end(ir, body);
    let three = ConstantOp::build(b, 3);
    let (x, y) = (three.result(b), ConstantOp::build(b, 4).result(b));
    let less = CompareOp::build(b, Order::Less, x, y).result(b);
    ChooseOp::build(b, less, x, y);

    module.verify(ir)?;
    println!("{}", module.display(ir));

    module.walk(ir, |select: SelectLikeOpInterface| {
        if let Some(constant) = select.true_value(ir).defined_by::<ConstantOp>(ir) {
            println!("a true condition chooses {}", constant.value(ir));
        }
    });

    three.set_value(ir, -3);
    if let Err(error) = module.verify(ir) {
        println!("with -3: {}", error.message());
    }
    Ok(())
}

#[test]
fn the_built_ir_is_valid() {
    main().unwrap();
}
