//! Misuse panics at the caller's line. The panic hook is global, so this test has its own process.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;

use opsmith::{Builder, Context, Ir, Op, Region, Type};

opsmith::unregistered_op!(Dummy = "t.dummy");

#[test]
fn misuse_panics_in_the_caller() {
    let ir = &mut Ir::new(&Context::new());
    let block = Region::new(ir).add_block(ir, &[]);
    let b = &mut Builder::at_end(ir, block);
    let [used, stale] = [(); 2].map(|()| Dummy::build(b, &[], &[Type::I32]));
    let (value, stale_value) = (used.result(b, 0), stale.result(b, 0));
    let user = Dummy::build(b, &[value], &[]);
    stale.erase(ir);

    let misuses: [&dyn Fn(&mut Ir); 12] = [
        &|ir| used.erase(ir),
        &|ir| stale.erase(ir),
        &|ir| _ = stale.operands(ir),
        &|ir| _ = stale.attr(ir, "a"),
        &|ir| _ = stale.deep_clone(ir),
        &|ir| _ = stale.walk(ir, |_: Op| ()),
        &|ir| _ = stale_value.ty(ir),
        &|ir| _ = user.operand(ir, 1),
        &|ir| user.move_before(ir, *stale),
        &|ir| user.set_operands(ir, &[stale_value]),
        &|ir| value.replace_all_uses_with(ir, stale_value),
        &|ir| _ = Dummy::build(&mut Builder::at_end(ir, block), &[stale_value], &[]),
    ];
    let (sender, files) = mpsc::channel();
    panic::set_hook(Box::new(move |info| {
        sender.send(info.location().unwrap().file().to_owned()).unwrap();
    }));
    for misuse in misuses {
        panic::catch_unwind(AssertUnwindSafe(|| misuse(ir))).ok();
    }
    drop(panic::take_hook());
    assert_eq!(Vec::from_iter(files), [file!(); 12]);
}
