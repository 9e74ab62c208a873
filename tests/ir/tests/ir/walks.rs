//! Walks, and unregistered ops as types.

use opsmith::registry::StaticName;
use opsmith::{Builder, Identifier, Ir, Op, Region, Type, Walk};

use crate::{holder, names, new_ir, push, state};

opsmith::unregistered_op!(Dummy = "t.dummy");

/// `root { a, b { dummy, c } {} { | d }, dummy }`
fn tree(ir: &mut Ir) -> Op {
    let (root, body) = holder(ir, "root");
    push(ir, body, "a", &[]);
    let regions = [(); 3].map(|()| Region::new(ir));
    let first = regions[0].add_block(ir, &[]);
    Dummy::build(&mut Builder::at_end(ir, first), &[], &[]);
    push(ir, first, "c", &[]);
    regions[2].add_block(ir, &[]);
    let last = regions[2].add_block(ir, &[]);
    push(ir, last, "d", &[]);
    let b = state(ir, "b").with_regions(regions).create(ir);
    body.push(ir, b);
    push(ir, body, "t.dummy", &[]);
    root
}

#[test]
fn orders_and_roots() {
    let mut ir = new_ir();
    let root = tree(&mut ir);
    let b = root.walker().named(Identifier::new(&ir, "b")).collect::<Op>(&ir)[0];
    let seen = |walker: opsmith::Walker| names(&ir, walker.collect(&ir));
    assert_eq!(seen(root.walker()), "root a b t.dummy c d t.dummy");
    assert_eq!(seen(root.walker().post_order()), "a t.dummy c d b t.dummy root");
    assert_eq!(seen(b.walker()), "b t.dummy c d");
    assert_eq!(seen(b.region(&ir, 0).walker()), "t.dummy c");
    assert_eq!(seen(b.region(&ir, 1).walker()), "");
    assert_eq!(seen(b.block(&ir).unwrap().walker().post_order()), "a t.dummy c d b t.dummy");
}

#[test]
fn skip_and_interrupt() {
    let mut ir = new_ir();
    let root = tree(&mut ir);
    for (step, expected) in [(Walk::Skip, "root a b t.dummy"), (Walk::Interrupt, "root a b")] {
        let (mut shared, mut exclusive) = (Vec::new(), Vec::new());
        let decide = |ir: &Ir, op: Op, seen: &mut Vec<Op>| {
            seen.push(op);
            if op.info(ir).name() == "b" { step } else { Walk::Advance }
        };
        let outcome = root.walk(&ir, |op| decide(&ir, op, &mut shared));
        assert_eq!(root.walk_mut(&mut ir, |ir, op| decide(ir, op, &mut exclusive)), outcome);
        assert_eq!(outcome.was_interrupted(), step == Walk::Interrupt);
        assert_eq!([names(&ir, shared), names(&ir, exclusive)], [expected; 2]);
    }
}

#[test]
fn a_callback_may_erase_and_move_anything() {
    let mut ir = new_ir();
    let root = tree(&mut ir);
    let mut seen = Vec::new();
    root.region(&ir, 0).walk_mut(&mut ir, |ir, op: Op| {
        seen.push(op.info(ir).name().to_owned());
        let block = op.block(ir).unwrap();
        if op.info(ir).name() == "a" {
            op.next(ir).unwrap().erase(ir);
            block.push(ir, op);
            push(ir, block, "new", &[]);
        } else {
            op.erase(ir);
        }
    });
    assert_eq!(seen, ["a", "t.dummy"]);
    assert_eq!(names(&ir, root.walker().collect(&ir)), "root a new");
}

#[test]
fn an_unregistered_type_is_right_in_every_context() {
    // Each context interns a different number of names first, so no id is the same in two.
    let make = |padding: usize| {
        let mut ir = new_ir();
        (0..padding).for_each(|number| _ = state(&ir, &format!("t.pad{number}")));
        let root = tree(&mut ir);
        (ir, root)
    };
    let check = |(ir, root): &(Ir, Op)| {
        let found = root.walker().collect::<Dummy>(ir);
        assert_eq!(names(ir, found.into_iter().map(Op::from)), "t.dummy t.dummy");
    };
    let alive: Vec<_> = (0..4).map(make).collect();
    alive.iter().chain(&alive).for_each(check);
    (4..8).for_each(|padding| check(&make(padding)));
}

#[test]
fn deep_nesting_needs_no_deep_stack() {
    let mut ir = new_ir();
    let depth = 50_000;
    let mut inner =
        Dummy::build_with(&mut Builder::detached(&mut ir), |op| op.with_results([Type::I32]))
            .into();
    for _ in 0..depth {
        let (outer, body) = holder(&mut ir, "t.nest");
        body.push(&mut ir, inner);
        inner = outer;
    }
    inner.verify(&ir).unwrap();
    let clone = inner.deep_clone(&mut ir);
    assert_eq!(clone.walker().post_order().collect::<Op>(&ir).len(), depth + 1);
    assert!(inner.is_equivalent(&ir, clone));
    clone.erase(&mut ir);
}

#[test]
fn order_does_not_depend_on_storage() {
    let mut ir = new_ir();
    let (_, body) = holder(&mut ir, "root");
    // Many pages, and more names than the IR keeps a table of.
    let mut ops: Vec<Op> = (0..5000).map(|n| push(&mut ir, body, &format!("t.{n}"), &[])).collect();
    for from in (1..ops.len()).step_by(7) {
        ops[from].move_before(&mut ir, ops[from / 2]);
        ops[from / 2..=from].rotate_right(1);
    }
    assert_eq!(body.walker().collect::<Op>(&ir), ops);
    assert_eq!(ops[4999].info(&ir).name(), "t.4998");
}

#[test]
fn many_static_names() {
    let name = |n| &*Box::leak(Box::new(StaticName::new(format!("t.{n}").leak())));
    let names: Vec<&StaticName> = (0..1200).map(name).collect();
    for ir in [new_ir(), new_ir()] {
        for name in names.iter().rev().chain(&names) {
            assert_eq!(name.identifier(&ir).as_str(&ir), name.as_str());
        }
    }
}
