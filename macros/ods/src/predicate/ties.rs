//! Judges conditions that tie several constrained values together.
//!
//! Where a condition says that two things are equal, one is written in place of the other. The
//! constraints then speak of the same thing, and the search sees where they clash.

use opsmith_schema::expr::{Class, Expr, Function, Operator};

use super::analysis::{can_hold, domain};
use super::build::{self, is_shaped, unary};

/// Each alias could double the size of the next.
const MAX_ALIAS_SIZE: usize = 32;

/// Whether `conditions` might hold while each of `values` meets the constraint beside it. False only
/// when that is proved.
///
/// `Argument(n) == x` asks only that all such `x` agree where they are defined.
pub(crate) fn can_all_hold(conditions: &[Expr], values: &[(&Expr, &Expr)]) -> bool {
    // Constraints list many types, and mostly their first ones will do.
    let narrowed: Vec<_> =
        values.iter().map(|(_, constraint)| first_alternative(constraint)).collect();
    let narrowed: Vec<_> = values.iter().map(|&(value, _)| value).zip(&narrowed).collect();
    search(conditions, &narrowed) || search(conditions, values)
}

/// A constraint that implies `constraint`.
fn first_alternative(constraint: &Expr) -> Expr {
    match constraint {
        Expr::Any(terms) if let Some(first) = terms.first() => first_alternative(first),
        Expr::All(terms) => Expr::All(terms.iter().map(first_alternative).collect()),
        _ => constraint.clone(),
    }
}

fn search(conditions: &[Expr], values: &[(&Expr, &Expr)]) -> bool {
    let (mut aliases, mut implied) = (Aliases::default(), Vec::new());
    for condition in conditions {
        let Expr::Binary { operator: Operator::Equal, lhs, rhs } = condition else { continue };
        aliases.add(lhs, rhs);
        if let [Some(a), Some(b)] = [lhs, rhs].map(|side| queried(side, Function::Shape)) {
            for query in [Function::Rank, Function::NumElements] {
                aliases.add(&unary(query, a.clone()), &unary(query, b.clone()));
            }
        }
        if !matches!(**lhs, Expr::Argument(_)) {
            add_preconditions(lhs, &mut implied);
            add_preconditions(rhs, &mut implied);
        }
    }
    let rewrite = |expr: &Expr| aliases.apply(expr, &Expr::Subject);
    let mut goals: Vec<_> = implied.iter().chain(conditions).map(rewrite).collect();
    let mut by_element = Vec::new();
    for condition in conditions {
        condition.walk(&mut |part| {
            by_element.extend(queried(part, Function::ElementTypeOrSelf).map(rewrite))
        });
    }
    for &(value, constraint) in values {
        let value = rewrite(value);
        goals.push(match by_element.contains(&value) {
            true => aliases.apply(&by_element_type(constraint), &value),
            false => aliases.apply(constraint, &value),
        });
    }
    can_hold(&goals.iter().collect::<Vec<_>>())
}

/// What `expr` puts `query` to, if that is what it does.
fn queried(expr: &Expr, query: Function) -> Option<&Expr> {
    match expr {
        Expr::Call { function, args } if *function == query => args.first(),
        _ => None,
    }
}

/// Adds what must hold for `expr` to be defined.
fn add_preconditions(expr: &Expr, goals: &mut Vec<Expr>) {
    let Expr::Call { args, .. } = expr else { return };
    if let Some((classes, value)) = domain(expr) {
        let tests = classes.iter().map(|&class| build::isa(Class::Builtin(class), value.clone()));
        goals.push(build::any(tests.collect()));
    }
    args.iter().for_each(|arg| add_preconditions(arg, goals));
}

/// The same constraint on a type, in terms of `getElementTypeOrSelf` of it.
fn by_element_type(constraint: &Expr) -> Expr {
    let element = unary(Function::ElementTypeOrSelf, Expr::Subject);
    let of_shaped = Aliases(vec![(unary(Function::ElementType, Expr::Subject), element.clone())]);
    let shaped = vec![is_shaped(Expr::Subject), of_shaped.apply(constraint, &Expr::Subject)];
    let scalar = vec![
        build::not(is_shaped(Expr::Subject)),
        build::not(is_shaped(element.clone())),
        build::substitute(constraint, &element),
    ];
    build::any(vec![build::all(shaped), build::all(scalar)])
}

/// Expressions, each with an equal one to write in its place.
#[derive(Default)]
struct Aliases(Vec<(Expr, Expr)>);

impl Aliases {
    fn add(&mut self, lhs: &Expr, rhs: &Expr) {
        let [lhs, rhs] = [lhs, rhs].map(|side| self.apply(side, &Expr::Subject));
        let can_replace = |from: &Expr, to: &Expr| {
            is_unknown(from)
                && build::size(to) <= MAX_ALIAS_SIZE
                && !to.contains(|part| part == from)
        };
        let new = match (can_replace(&rhs, &lhs), can_replace(&lhs, &rhs)) {
            (true, _) => Self(vec![(rhs, lhs)]),
            (_, true) => Self(vec![(lhs, rhs)]),
            _ => return,
        };
        for (_, to) in &mut self.0 {
            let changed = new.apply(to, &Expr::Subject);
            if build::size(&changed) <= MAX_ALIAS_SIZE {
                *to = changed;
            }
        }
        self.0.extend(new.0);
    }

    /// `expr` with the aliases, and with `subject` in place of `$_self`.
    fn apply(&self, expr: &Expr, subject: &Expr) -> Expr {
        if let Expr::Subject = expr {
            return subject.clone();
        }
        let expr = build::rebuild(expr, &mut |part| self.apply(part, subject));
        if let Expr::Call { .. } | Expr::GroupType { .. } = expr
            && let Some((_, to)) = self.0.iter().find(|(from, _)| *from == expr)
        {
            return to.clone();
        }
        expr
    }
}

/// Whether it is the type of a value or a query of one, rather than something built.
fn is_unknown(expr: &Expr) -> bool {
    match expr {
        Expr::GroupType { .. } => true,
        Expr::Call { args, .. } if let [of] = &args[..] => {
            build::constructed_class(expr).is_none()
                && (matches!(of, Expr::Slot(_) | Expr::Argument(_)) || is_unknown(of))
        }
        _ => false,
    }
}
