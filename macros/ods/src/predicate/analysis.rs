//! Tells whether predicates contradict each other.

use opsmith_schema::expr::{Builtin, Class, Expr, Function, Operator};

use super::build;

/// The steps that one question may take. Past them nothing is proved.
const FUEL: usize = 1500;

/// Whether one type or attribute might meet all of `predicates`. False only when that is proved.
pub(crate) fn can_hold(predicates: &[&Expr]) -> bool {
    let mut goals = predicates.iter().rev().map(|&predicate| (predicate, true)).collect();
    Search { facts: Vec::new(), fuel: FUEL }.meets(&mut goals)
}

/// An expression, and the truth that it must have.
type Goal<'a> = (&'a Expr, bool);

/// A backtracking search for a set of tests that do not contradict each other.
struct Search<'a> {
    facts: Vec<Goal<'a>>,
    fuel: usize,
}

impl<'a> Search<'a> {
    /// Leaves `goals` and the facts as they were if it fails.
    fn meets(&mut self, goals: &mut Vec<Goal<'a>>) -> bool {
        let Some(goal) = goals.pop().filter(|_| self.fuel > 0) else { return true };
        self.fuel -= 1;
        let met = match goal {
            (Expr::Bool(value), wanted) => *value == wanted && self.meets(goals),
            (Expr::Not(inner), wanted) => self.meets_with(goals, [(&**inner, !wanted)]),
            (Expr::All(terms), wanted @ true) | (Expr::Any(terms), wanted @ false) => {
                self.meets_with(goals, terms.iter().rev().map(|term| (term, wanted)))
            }
            (Expr::All(terms) | Expr::Any(terms), wanted) => {
                terms.iter().any(|term| self.meets_with(goals, [(term, wanted)]))
            }
            _ => {
                self.facts.push(goal);
                let met = self.agrees(goal) && self.meets(goals);
                self.facts.pop();
                met
            }
        };
        goals.push(goal);
        met
    }

    fn meets_with(
        &mut self,
        goals: &mut Vec<Goal<'a>>,
        more: impl IntoIterator<Item = Goal<'a>>,
    ) -> bool {
        let length = goals.len();
        goals.extend(more);
        let met = self.meets(goals);
        goals.truncate(length);
        met
    }

    fn agrees(&self, new: Goal<'a>) -> bool {
        !self.facts.iter().any(|&old| contradict(old, new) || contradict(new, old))
            && bound(new).is_none_or(|(quantity, _)| self.has_value(quantity))
    }

    /// Whether an integer meets all that is known of `quantity`.
    fn has_value(&self, quantity: &Expr) -> bool {
        let (mut low, mut high) = (i128::MIN, i128::MAX);
        if let Expr::Call { function: Function::Size | Function::UnsignedValue, .. } = quantity {
            low = 0;
        }
        let (mut allowed, mut excluded) = (Vec::new(), Vec::new());
        for (_, limit) in self.facts.iter().filter_map(|&f| bound(f)).filter(|b| b.0 == quantity) {
            match limit {
                Bound::AtLeast(value) => low = low.max(value),
                Bound::AtMost(value) => high = high.min(value),
                Bound::Among(values, true) => allowed.push(values),
                Bound::Among(values, false) => excluded.extend(values),
            }
        }
        let fits = |value: &i128| {
            (low..=high).contains(value)
                && !excluded.contains(value)
                && allowed.iter().all(|values| values.contains(value))
        };
        match allowed.first() {
            Some(values) => values.iter().any(fits),
            None => (low..=high).take(excluded.len() + 1).any(|value| fits(&value)),
        }
    }
}

enum Bound {
    AtLeast(i128),
    AtMost(i128),
    Among(Vec<i128>, bool),
}

/// What a fact says of an integer.
fn bound((fact, holds): Goal<'_>) -> Option<(&Expr, Bound)> {
    match fact {
        Expr::Call { function: Function::Contains, args } => {
            let [Expr::List(items), quantity] = &args[..] else { return None };
            Some((quantity, Bound::Among(build::integers(items)?, holds)))
        }
        Expr::Binary { operator, lhs, rhs } if operator.compares() => {
            let (quantity, limit, is_left) = match (&**lhs, &**rhs) {
                (quantity, &Expr::Int(limit)) => (quantity, limit, true),
                (&Expr::Int(limit), quantity) => (quantity, limit, false),
                _ => return None,
            };
            if may_be_fraction(quantity) {
                return None;
            }
            let gap = i128::from((*operator == Operator::Less) == holds);
            Some(match operator {
                Operator::Equal => (quantity, Bound::Among(vec![limit], holds)),
                _ if is_left == holds => (quantity, Bound::AtMost(limit.saturating_sub(gap))),
                _ => (quantity, Bound::AtLeast(limit.saturating_add(gap))),
            })
        }
        _ => None,
    }
}

fn may_be_fraction(number: &Expr) -> bool {
    match number {
        Expr::Call { function: Function::FloatValue | Function::At, .. } => {
            number.contains(|part| {
                matches!(
                    part,
                    Expr::Call { function: Function::FloatValue, .. }
                        | Expr::Float(_)
                        | Expr::Hook { .. }
                )
            })
        }
        Expr::Binary { lhs, rhs, .. } => may_be_fraction(lhs) || may_be_fraction(rhs),
        Expr::Call { .. } | Expr::Int(_) | Expr::Argument(_) => false,
        _ => true,
    }
}

/// Whether `first`, which holds, rules out `second`.
fn contradict((first, first_holds): Goal<'_>, (second, second_holds): Goal<'_>) -> bool {
    if !first_holds {
        return false;
    }
    match (first, second) {
        (Expr::Isa { class: known, value: a }, Expr::Isa { class, value: b }) if a == b => {
            implies(known, class) == Some(!second_holds)
        }
        (
            Expr::Binary { operator: Operator::Equal, lhs: a, rhs: known },
            Expr::Binary { operator: Operator::Equal, lhs: b, rhs: other },
        ) if a == b => build::known_equal(known, other) == Some(!second_holds),
        (Expr::Isa { class, value }, _)
            if let Some((needed, of)) = precondition(second)
                && *of == **value =>
        {
            needed.iter().all(|&needed| implies(class, &Class::Builtin(needed)) == Some(false))
        }
        _ => !second_holds && first == second,
    }
}

/// A value, and the classes of which it must have one for the test to be defined.
fn precondition(test: &Expr) -> Option<(&'static [Builtin], &Expr)> {
    domain(match test {
        Expr::Isa { value, .. } => value,
        _ => bound((test, true))?.0,
    })
}

/// The same for a query.
pub(super) fn domain(query: &Expr) -> Option<(&'static [Builtin], &Expr)> {
    let Expr::Call { function, args } = query else { return None };
    let classes: &[_] = match function {
        Function::SignedValue | Function::UnsignedValue | Function::CountOnes => {
            &[Builtin::IntegerAttr]
        }
        Function::Shape | Function::Rank | Function::NumElements => &[Builtin::ShapedType],
        Function::ElementType => {
            &[Builtin::ShapedType, Builtin::ComplexType, Builtin::DenseArrayAttr]
        }
        _ => return None,
    };
    Some((classes, args.first()?))
}

/// Whether a member of `known` belongs to `class`, if that follows.
fn implies(known: &Class, class: &Class) -> Option<bool> {
    match (known, class) {
        _ if known == class => Some(true),
        (Class::Builtin(known), Class::Builtin(class)) => build::includes(*class, *known),
        (Class::Def(_), Class::Def(_)) | (Class::Builtin(_), Class::Def(_)) if is_closed(known) => {
            Some(false)
        }
        _ => None,
    }
}

fn is_closed(class: &Class) -> bool {
    !matches!(class, Class::Builtin(builtin) if build::is_open(*builtin))
}
