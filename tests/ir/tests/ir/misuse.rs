//! Misuse is caught, and leaves the IR whole.

use opsmith::{InsertPoint, Ir, Type};

use crate::{holder, names, new_ir, panic_of, push, state};

#[test]
fn a_stale_handle_is_caught_after_its_storage_is_reused() {
    let mut ir = new_ir();
    let (_, block) = holder(&mut ir, "root");
    let op = push(&mut ir, block, "old", &[]);
    let value = op.result(&ir, 0);
    op.erase(&mut ir);
    let new = push(&mut ir, block, "new", &[]);
    assert!(panic_of(|| op.location(&ir)).starts_with("stale handle: this op"));
    assert!(panic_of(|| op.erase(&mut ir)).starts_with("stale handle: this op"));
    assert!(
        panic_of(|| new.set_operands(&mut ir, &[value])).starts_with("stale handle: this value")
    );
    assert_eq!((names(&ir, block.ops(&ir)), new.num_operands(&ir)), ("new".into(), 0));
}

#[test]
fn a_handle_of_another_ir_or_context_is_caught() {
    let mut ir = new_ir();
    let mut twin = Ir::new(&ir);
    let ((op, _), _) = (holder(&mut ir, "root"), holder(&mut twin, "root"));
    assert!(panic_of(|| op.num_regions(&twin)).contains("belongs to another Ir"));
    assert!(panic_of(|| state(&new_ir(), "t.op").create(&mut ir)).contains("another context"));
}

#[test]
fn what_is_still_used_is_not_erased() {
    let mut ir = new_ir();
    let (root, block) = holder(&mut ir, "t.root");
    let (outer, body) = holder(&mut ir, "t.outer");
    block.push(&mut ir, outer);
    let argument = block.argument(&ir, 0);
    let inner = push(&mut ir, body, "t.inner", &[argument]);
    let result = inner.result(&ir, 0);
    push(&mut ir, block, "t.user", &[result]);
    let before = root.deep_clone(&mut ir);

    let error = inner.try_erase(&mut ir).unwrap_err();
    assert_eq!(error.message(), "'t.inner' op cannot be erased while it is still used");
    assert_eq!(error.notes()[0].message(), "used by 't.user'");
    assert!(panic_of(|| outer.erase(&mut ir)).contains("'t.outer' op cannot be erased"));
    assert!(panic_of(|| body.erase(&mut ir)).contains("'t.user' op still uses"));
    assert!(panic_of(|| block.erase_argument(&mut ir, 0)).contains("still used"));
    assert!(root.is_equivalent(&ir, before));
    assert_eq!(argument.users(&ir)[..], [inner]);
}

#[test]
fn nothing_moves_inside_itself() {
    let mut ir = new_ir();
    let (root, block) = holder(&mut ir, "root");
    let (outer, body) = holder(&mut ir, "outer");
    block.push(&mut ir, outer);
    let argument = body.argument(&ir, 0);
    for message in [
        panic_of(|| body.push(&mut ir, root)),
        panic_of(|| block.move_after(&mut ir, body)),
        panic_of(|| block.inline(&mut ir, InsertPoint::End(body), &[argument])),
        panic_of(|| root.region(&ir, 0).inline_before(&mut ir, body)),
    ] {
        assert_eq!(message, "nothing can be moved inside itself");
    }
    assert_eq!(names(&ir, root.walker().collect(&ir)), "root outer");
}

#[test]
fn an_op_with_a_foreign_type_leaves_no_trace() {
    let mut ir = new_ir();
    let (_, block) = holder(&mut ir, "t.root");
    let argument = block.argument(&ir, 0);
    let foreign = opsmith::types::TupleType::new(&new_ir(), &[Type::I1]).into();
    let state =
        crate::state(&ir, "t.a").with_operands([argument]).with_results([Type::I1, foreign]);
    assert!(panic_of(|| opsmith::Builder::at_end(&mut ir, block).create(&state)).contains("type"));
    assert!(block.is_empty(&ir) && !argument.is_used(&ir));
}
