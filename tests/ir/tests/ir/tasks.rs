//! Isolated ops on separate threads.

use opsmith::{Attribute, Handle, Ir, Op};

use crate::{holder, new_ir, panic_of, push};

fn modules(ir: &mut Ir, count: usize) -> (Op, Vec<Op>) {
    let (root, block) = holder(ir, "t.root");
    for _ in 0..count {
        let (module, body) = holder(ir, "builtin.module");
        push(ir, body, "t.seed", &[]);
        block.push(ir, module);
    }
    (root, block.ops(ir))
}

fn grow(ir: &mut Ir, module: Op) -> Op {
    let body = module.region(ir, 0).entry(ir).unwrap();
    let mut last = body.last_op(ir).unwrap();
    for step in 0..700 {
        let operand = last.result(ir, 0);
        let op = push(ir, body, "t.link", &[operand]);
        if step % 3 == 0 { op.erase(ir) } else { last = op }
    }
    module.set_attr(ir, "t.done", Attribute::UNIT);
    last
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let mut ir = new_ir();
    let roots = [1, 4].map(|threads| {
        let (root, modules) = modules(&mut ir, 16);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        for _ in 0..2 {
            let lasts = pool.install(|| ir.for_each_isolated(&modules, grow));
            assert!(lasts.iter().map(|op| op.parent(&ir).unwrap()).eq(modules.iter().copied()));
        }
        root
    });
    let (expected, modules) = modules(&mut ir, 16);
    modules.iter().chain(&modules).for_each(|&module| _ = grow(&mut ir, module));
    assert!(roots.iter().all(|root| root.is_equivalent(&ir, expected)));
}

#[test]
fn a_task_cannot_change_what_is_outside_its_op() {
    let mut ir = new_ir();
    let (root, modules) = modules(&mut ir, 2);
    let foreign = modules[1].region(&ir, 0).iter_ops(&ir).next().unwrap();
    type Task<'a> = &'a (dyn Fn(&mut Ir, Op) + Sync);
    let trespasses: [Task<'_>; 4] = [
        &|ir, own| own.erase(ir),
        &|ir, _| foreign.erase(ir),
        &|ir, _| root.set_attr(ir, "a", Attribute::UNIT),
        &|ir, own| grow(ir, own).set_operand(ir, 0, foreign.result(ir, 0)),
    ];
    for trespass in trespasses {
        assert!(
            panic_of(|| ir.for_each_isolated(&modules[..1], trespass))
                .contains("only what is inside")
        );
    }
    assert!(root.walker().collect::<Op>(&ir).len() > 400, "the work before a panic is kept");
    assert!(panic_of(|| ir.for_each_isolated(&[root], |_, _| ())).contains("not isolated"));
    assert!(panic_of(|| ir.for_each_isolated(&[modules[0]; 2], |_, _| ())).contains("twice"));
}

#[test]
fn tasks_reuse_what_earlier_ones_erased() {
    const OPS: usize = 2_000;
    let mut ir = new_ir();
    let (_, modules) = modules(&mut ir, 8);
    let replace_body = |ir: &mut Ir, module: Op| {
        let body = module.region(ir, 0).entry(ir).unwrap();
        let old = body.ops(ir);
        let new: Vec<Op> = (0..OPS).map(|_| push(ir, body, "t.new", &[])).collect();
        old.into_iter().for_each(|op| op.erase(ir));
        assert!(body.ops(ir) == new);
        new.into_iter().map(Handle::index).max().unwrap()
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for _ in 0..20 {
        let highest = pool.install(|| ir.for_each_isolated(&modules, replace_body));
        assert!(highest.iter().all(|&index| index < 3 * OPS * modules.len()), "{highest:?}");
    }
}
