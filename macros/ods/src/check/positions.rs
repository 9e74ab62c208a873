//! Resolves the operands, results, regions and successors that a predicate names by position.

use opsmith_schema::expr::{Expr, Function, Part};
use opsmith_schema::{Arity, GroupDesc, OpDesc};

use crate::Mistake;
use crate::model::Place;
use crate::predicate::{build, without_variables};
use crate::words::count;

/// `predicate` with groups in place of the positions that are fixed. An error if it cannot hold
/// without a position that the op never has.
pub(super) fn resolve(desc: &OpDesc, predicate: &Expr, place: Place) -> Result<Expr, Box<Mistake>> {
    let predicate = without_variables(predicate);
    if !predicate.contains(|part| matches!(part, Expr::Op)) {
        return Ok(predicate);
    }
    let resolved = where_defined(desc, &by_group(desc, &predicate), true);
    let (Expr::Bool(false), Some((part, index))) = (&resolved, past_the_end(desc, &predicate))
    else {
        return Ok(resolved);
    };
    let noun = match part {
        Part::Operand => "operand",
        Part::Result => "result",
        Part::Region => "region",
        Part::Successor => "successor",
    };
    let (name, declared) = (&desc.name, count(groups(desc, part).len(), noun));
    let message = format!("this trait needs {noun} #{index}, but `{name}` has {declared}");
    Err(Mistake::new(place, message).help(format!("the first {noun} is #0")).into())
}

pub(super) fn groups(desc: &OpDesc, part: Part) -> &[GroupDesc] {
    match part {
        Part::Operand => &desc.operands,
        Part::Result => &desc.results,
        Part::Region => &desc.regions,
        Part::Successor => &desc.successors,
    }
}

/// What `list` holds, if it is one of the op's own.
fn part_of(list: &Expr) -> Option<Part> {
    let Expr::Call { function, args } = list else { return None };
    match (function, &args[..]) {
        (Function::Operands, [Expr::Op]) => Some(Part::Operand),
        (Function::Results, [Expr::Op]) => Some(Part::Result),
        (Function::Regions, [Expr::Op]) => Some(Part::Region),
        (Function::Successors, [Expr::Op]) => Some(Part::Successor),
        _ => None,
    }
}

/// The list and the index, if `expr` takes an item of one of the op's own lists.
fn position(expr: &Expr) -> Option<(Part, usize)> {
    let Expr::Call { function: Function::At, args } = expr else { return None };
    let [list, Expr::Int(index)] = &args[..] else { return None };
    Some((part_of(list)?, usize::try_from(*index).ok()?))
}

fn by_group(desc: &OpDesc, expr: &Expr) -> Expr {
    let are_single = |groups: &[GroupDesc]| groups.iter().all(|group| group.arity == Arity::Single);
    if let Some((part, index)) = position(expr)
        && groups(desc, part).get(..=index).is_some_and(are_single)
    {
        return Expr::Group { part, index: index as u32 };
    }
    if let Expr::Call { function: Function::Size, args } = expr
        && let Some(part) = part_of(&args[0]).filter(|&part| are_single(groups(desc, part)))
    {
        return Expr::Int(groups(desc, part).len() as i128);
    }
    build::rebuild(expr, &mut |part| by_group(desc, part))
}

fn past_the_end(desc: &OpDesc, expr: &Expr) -> Option<(Part, usize)> {
    let is_past = |&(part, index): &(Part, usize)| {
        let groups = groups(desc, part);
        index >= groups.len()
            && groups.iter().all(|it| matches!(it.arity, Arity::Single | Arity::Optional))
    };
    let mut found = None;
    expr.walk(&mut |part| found = found.or_else(|| position(part).filter(is_past)));
    found
}

/// `test`, which should come out as `wanted`, without the parts that are never defined.
fn where_defined(desc: &OpDesc, test: &Expr, wanted: bool) -> Expr {
    let may_skip = |part: &Expr| {
        matches!(part, Expr::If { .. } | Expr::All(_) | Expr::Any(_) | Expr::Each { .. })
    };
    match test {
        Expr::Not(inner) => build::not(where_defined(desc, inner, !wanted)),
        Expr::All(_) | Expr::Any(_) => {
            build::rebuild(test, &mut |term| where_defined(desc, term, wanted))
        }
        _ if past_the_end(desc, test).is_some() && !test.contains(may_skip) => Expr::Bool(!wanted),
        _ => test.clone(),
    }
}
