//! Builders, attributes, cloning, inlining and equality.

use opsmith::{Attribute, Builder, Change, InsertPoint, IrMap, Type};

use crate::{holder, names, new_ir, push, state};

#[test]
fn a_builder_keeps_its_ops_in_order() {
    let mut ir = new_ir();
    let (_, block) = holder(&mut ir, "root");
    let old = push(&mut ir, block, "old", &[]);
    for (point, prefix) in
        [(InsertPoint::After(old), "after"), (InsertPoint::Start(block), "start")]
    {
        let mut builder = Builder::at(&mut ir, point);
        for number in 1..3 {
            builder.create(&builder.state(format!("{prefix}{number}")));
        }
    }
    let mut builder = Builder::before(&mut ir, old);
    builder.erase(old);
    builder.create(&builder.state("new"));
    assert_eq!(names(&ir, block.ops(&ir)), "start1 start2 new after1 after2");
}

#[test]
fn discardable_attributes_are_listed_by_name() {
    let mut ir = new_ir();
    let op = state(&ir, "t.op").with_attr(&ir, "m", Attribute::UNIT).create(&mut ir);
    for name in ["z", "a", "m"] {
        op.set_attr(&mut ir, name, Attribute::UNIT);
    }
    assert_eq!(op.remove_attr(&mut ir, "z"), Some(Attribute::UNIT));
    assert_eq!(op.attr(&ir, "z"), None);
    assert!(op.attrs(&ir).iter().map(|attr| attr.name.as_str(&ir)).eq(["a", "m"]));
}

#[test]
fn a_region_is_cloned_through_a_map_and_inlined() {
    let mut ir = new_ir();
    let (_, outer) = holder(&mut ir, "root");
    let (actual, end) = (outer.argument(&ir, 0), push(&mut ir, outer, "end", &[]));
    let (callee, body) = holder(&mut ir, "callee");
    let formal = body.argument(&ir, 0);
    let first = push(&mut ir, body, "first", &[formal]);
    let result = first.result(&ir, 0);
    let second = push(&mut ir, body, "second", &[result]);

    let mut map = IrMap::new();
    map.map_value(formal, actual);
    let copy = callee.region(&ir, 0).clone_with(&mut ir, &mut map);
    let tail = outer.split_before(&mut ir, end);
    copy.inline_before(&mut ir, tail);
    copy.erase(&mut ir);
    map.block(body).merge_into(&mut ir, outer, &[]);
    tail.merge_into(&mut ir, outer, &[]);

    assert_eq!(names(&ir, outer.ops(&ir)), "first second end");
    assert_eq!(map.op(first).unwrap().operand(&ir, 0), actual);
    assert_eq!(map.op(second).unwrap().operand(&ir, 0), map.value(result));
    assert_eq!(formal.users(&ir)[..], [first]);
}

#[test]
fn equality_notices_each_kind_of_difference() {
    let mut ir = new_ir();
    let (root, body) = holder(&mut ir, "root");
    let argument = body.argument(&ir, 0);
    push(&mut ir, body, "op", &[argument]);
    let changes: [fn(&mut opsmith::Ir, opsmith::Op); 5] = [
        |ir, op| op.set_attr(ir, "a", Attribute::UNIT),
        |ir, op| op.set_operand(ir, 0, op.result(ir, 0)),
        |ir, op| op.result(ir, 0).set_type(ir, Type::INDEX),
        |ir, op| op.set_successors(ir, &[op.block(ir).unwrap()]),
        |ir, op| op.erase(ir),
    ];
    for change in changes {
        let clone = root.deep_clone(&mut ir);
        assert!(root.is_equivalent(&ir, clone));
        let inner = clone.region(&ir, 0).iter_ops(&ir).next().unwrap();
        change(&mut ir, inner);
        assert!(!root.is_equivalent(&ir, clone) && !clone.is_equivalent(&ir, root));
    }
}

#[test]
fn changes_are_recorded_on_request() {
    let mut ir = new_ir();
    let (_, body) = holder(&mut ir, "root");
    let argument = body.argument(&ir, 0);
    let mut recorder = opsmith::Recorder::start(&mut ir);
    let op = push(&mut ir, body, "op", &[argument]);
    op.erase(&mut ir);
    let mut changes = Vec::new();
    recorder.take(&mut ir, &mut changes);
    assert_eq!(
        changes,
        [Change::Inserted(op), Change::Block(body), Change::LostUse(argument), Change::Erased(op)]
    );
}

#[test]
fn a_change_may_read_the_builder_in_its_arguments() {
    let mut ir = new_ir();
    let (_, block) = holder(&mut ir, "t.root");
    let argument = block.argument(&ir, 0);
    let [first, second] = ["t.a", "t.b"].map(|name| push(&mut ir, block, name, &[argument]));
    let builder = &mut Builder::at_end(&mut ir, block);
    first.set_operand(builder, 0, second.result(builder, 0));
    first.move_after(builder, block.last_op(builder).unwrap());
    assert_eq!(names(&ir, block.ops(&ir)), "t.b t.a");
    assert_eq!(first.operand(&ir, 0).defining_op(&ir), Some(second));
}

#[test]
fn replaced_uses_go_in_front_of_the_others_in_reverse() {
    let mut ir = new_ir();
    let (_, block) = holder(&mut ir, "t.root");
    let [old, new] = ["t.old", "t.new"].map(|name| push(&mut ir, block, name, &[]).result(&ir, 0));
    let users = [("t.a", new), ("t.b", old), ("t.c", old), ("t.d", old)];
    let users = users.map(|(name, value)| push(&mut ir, block, name, &[value]));
    old.replace_all_uses_with(&mut ir, new);
    assert_eq!(names(&ir, new.users(&ir)), "t.b t.c t.d t.a");
    users[2].erase(&mut ir);
    users[0].erase(&mut ir);
    assert_eq!(names(&ir, new.users(&ir)), "t.b t.d");
}

#[test]
fn the_parts_of_an_op_can_be_read_before_it_exists() {
    let mut ir = new_ir();
    let (root, block) = holder(&mut ir, "t.root");
    let inputs = [block.argument(&ir, 0); 2];
    let cast = state(&ir, "builtin.unrealized_conversion_cast").with_operands(inputs);
    let cast = cast.with_attr(&ir, "t.mark", Attribute::UNIT);
    assert_eq!(cast.parts().operand_group(&ir, 0), inputs);
    assert_eq!(cast.parts().attr(&ir, "t.mark"), Some(Attribute::UNIT));
    assert!(root.warning(&ir, "is odd").to_string().contains("warning: 't.root' op is odd"));
}
