//! Constructors of expressions that fold what is already known.

use opsmith_schema::expr::{Builtin, Class, Expr, Function, Gather, LocalId, Operator, Part};

/// The truth of a constant.
fn known_truth(expr: &Expr) -> Option<bool> {
    match expr {
        Expr::Bool(value) => Some(*value),
        Expr::Int(value) => Some(*value != 0),
        Expr::Null => Some(false),
        Expr::Make { .. } => Some(true),
        _ => constructed_class(expr).map(|_| true),
    }
}

pub(crate) fn not(value: Expr) -> Expr {
    match known_truth(&value) {
        Some(truth) => Expr::Bool(!truth),
        None => Expr::Not(Box::new(value)),
    }
}

/// Exactly true or false, where `value` may be a number or a handle.
pub(super) fn to_bool(value: Expr) -> Expr {
    match &value {
        Expr::Not(_) | Expr::All(_) | Expr::Any(_) | Expr::Isa { .. } => value,
        Expr::Binary { operator, .. } if operator.compares() => value,
        _ => not(not(value)),
    }
}

pub(crate) fn all(terms: Vec<Expr>) -> Expr {
    junction(terms, true)
}

pub(crate) fn any(terms: Vec<Expr>) -> Expr {
    junction(terms, false)
}

/// `&&` if `neutral`, else `||`.
fn junction(terms: Vec<Expr>, neutral: bool) -> Expr {
    let mut kept = Vec::with_capacity(terms.len());
    for term in terms {
        match (known_truth(&term), term) {
            (Some(truth), _) if truth == neutral => {}
            (Some(truth), _) => return Expr::Bool(truth),
            (None, Expr::All(inner)) if neutral => kept.extend(inner),
            (None, Expr::Any(inner)) if !neutral => kept.extend(inner),
            (None, term) => kept.push(term),
        }
    }
    match kept.len() {
        0 => Expr::Bool(neutral),
        1 => to_bool(kept.remove(0)),
        _ if neutral => Expr::All(kept),
        _ => Expr::Any(kept),
    }
}

pub(super) fn choose(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    match known_truth(&condition) {
        Some(true) => then,
        Some(false) => otherwise,
        None => Expr::If {
            condition: Box::new(condition),
            then: Box::new(then),
            otherwise: Box::new(otherwise),
        },
    }
}

pub(super) fn binary(operator: Operator, lhs: Expr, rhs: Expr) -> Expr {
    if let (Expr::Int(a), Expr::Int(b)) = (&lhs, &rhs)
        && let Some(value) = operator.apply(*a, *b)
    {
        return if operator.compares() { Expr::Bool(value != 0) } else { Expr::Int(value) };
    }
    if operator == Operator::Equal
        && let Some(equal) = known_equal(&lhs, &rhs)
    {
        return Expr::Bool(equal);
    }
    Expr::Binary { operator, lhs: Box::new(lhs), rhs: Box::new(rhs) }
}

pub(crate) fn equal(lhs: Expr, rhs: Expr) -> Expr {
    binary(Operator::Equal, lhs, rhs)
}

pub(super) fn known_equal(lhs: &Expr, rhs: &Expr) -> Option<bool> {
    match (lhs, rhs) {
        (Expr::Int(a), Expr::Int(b)) => Some(a == b),
        (Expr::Bool(a), Expr::Bool(b)) => Some(a == b),
        (Expr::Null, Expr::Null) => Some(true),
        (value, Expr::Null) if known_truth(value).is_some() => Some(false),
        (Expr::String(a), Expr::String(b)) => Some(a == b),
        (Expr::List(a), Expr::List(b)) if a.len() != b.len() => Some(false),
        (Expr::List(a), Expr::List(b)) => {
            a.iter().zip(b).try_fold(true, |equal, (a, b)| Some(known_equal(a, b)? && equal))
        }
        _ => None,
    }
}

/// `value` as an integer of `width` bits.
pub(super) fn wrap(value: Expr, width: u32, signed: bool) -> Expr {
    let half = if signed { 1 << (width - 1) } else { 0 };
    let shift =
        |operator, value| if signed { binary(operator, value, Expr::Int(half)) } else { value };
    let low_bits =
        binary(Operator::BitAnd, shift(Operator::Add, value), Expr::Int((1 << width) - 1));
    shift(Operator::Subtract, low_bits)
}

pub(super) fn each(gather: Gather, local: LocalId, list: Expr, body: Expr) -> Expr {
    match (gather, &body) {
        (Gather::Map, Expr::Local(id)) if *id == local => list,
        (Gather::All, Expr::Bool(true)) | (Gather::Any, Expr::Bool(false)) => body,
        _ => Expr::Each { gather, local, list: Box::new(list), body: Box::new(body) },
    }
}

pub(crate) fn isa(class: Class, value: Expr) -> Expr {
    let known = match (&class, &value, constructed_class(&value)) {
        (_, Expr::Null, _) => Some(false),
        (Class::Def(wanted), Expr::Make { def, .. }, _) => Some(wanted == def),
        (Class::Def(_), _, Some(_)) => Some(false),
        (Class::Builtin(wanted), Expr::Make { .. }, _) if !is_open(*wanted) => Some(false),
        (Class::Builtin(wanted), _, Some(made)) => includes(*wanted, made),
        _ => None,
    };
    known.map_or_else(|| Expr::Isa { class, value: Box::new(value) }, Expr::Bool)
}

/// Whether the types and attributes of other dialects can belong to the class.
pub(super) fn is_open(class: Builtin) -> bool {
    class == Builtin::FloatType || is_union(class)
}

/// Whether other builtin classes belong to it.
pub(super) fn is_union(class: Builtin) -> bool {
    use Builtin::{ElementsAttr, LocationAttr, ShapedType, TypedAttr};
    matches!(class, ShapedType | LocationAttr | TypedAttr | ElementsAttr)
}

/// Whether the members of `member` belong to `class`: all, none, or `None` if this cannot tell.
pub(super) fn includes(class: Builtin, member: Builtin) -> Option<bool> {
    use Builtin as B;
    match class {
        _ if class == member => Some(true),
        _ if is_union(member) => None,
        B::ShapedType => Some(matches!(
            member,
            B::VectorType
                | B::RankedTensorType
                | B::UnrankedTensorType
                | B::MemRefType
                | B::UnrankedMemRefType
        )),
        _ => (!is_union(class)).then_some(false),
    }
}

pub(super) fn constructed_class(expr: &Expr) -> Option<Builtin> {
    let Expr::Call { function, .. } = expr else { return None };
    Some(match function {
        Function::IntegerType => Builtin::IntegerType,
        Function::IndexType => Builtin::IndexType,
        Function::NoneType => Builtin::NoneType,
        Function::FloatType => Builtin::FloatType,
        Function::ComplexType => Builtin::ComplexType,
        Function::TupleType => Builtin::TupleType,
        Function::FunctionType => Builtin::FunctionType,
        Function::VectorType => Builtin::VectorType,
        Function::RankedTensorType => Builtin::RankedTensorType,
        Function::UnrankedTensorType => Builtin::UnrankedTensorType,
        Function::MemRefType => Builtin::MemRefType,
        Function::UnitAttr => Builtin::UnitAttr,
        Function::IntegerAttr => Builtin::IntegerAttr,
        Function::FloatAttr => Builtin::FloatAttr,
        Function::StringAttr => Builtin::StringAttr,
        Function::TypeAttr => Builtin::TypeAttr,
        Function::ArrayAttr => Builtin::ArrayAttr,
        Function::DictionaryAttr => Builtin::DictionaryAttr,
        Function::SymbolRefAttr => Builtin::SymbolRefAttr,
        Function::DenseArrayAttr => Builtin::DenseArrayAttr,
        Function::DenseElementsAttr => Builtin::DenseIntOrFpElementsAttr,
        Function::AffineMapAttr => Builtin::AffineMapAttr,
        _ => return None,
    })
}

pub(crate) fn call(function: Function, args: Vec<Expr>) -> Expr {
    fold_call(function, &args).unwrap_or(Expr::Call { function, args })
}

pub(crate) fn unary(function: Function, arg: Expr) -> Expr {
    call(function, vec![arg])
}

pub(crate) fn is_shaped(ty: Expr) -> Expr {
    isa(Class::Builtin(Builtin::ShapedType), ty)
}

pub(crate) fn integer_type(width: u32) -> Expr {
    call(Function::IntegerType, vec![Expr::Int(width.into()), Expr::Int(0)])
}

fn fold_call(function: Function, args: &[Expr]) -> Option<Expr> {
    use Function as F;
    Some(match (function, args) {
        (F::TypeOf, [Expr::Group { part: part @ (Part::Operand | Part::Result), index }]) => {
            Expr::GroupType { part: *part, index: *index }
        }
        (F::Size, [Expr::Call { function: F::Shape, args }]) => {
            Expr::Call { function: F::Rank, args: args.clone() }
        }
        (F::Rank, [shaped])
            if let Some(Expr::List(dims)) = fold_call(F::Shape, std::slice::from_ref(shaped)) =>
        {
            Expr::Int(dims.len() as i128)
        }
        (_, [Expr::Call { function: made, args }]) => project(function, *made, args)?,
        (F::Size, [Expr::List(items)]) => Expr::Int(items.len() as i128),
        (F::Size, [Expr::String(text)]) => Expr::Int(text.len() as i128),
        (F::At, [Expr::List(items), Expr::Int(index)]) => {
            items.get(usize::try_from(*index).ok()?)?.clone()
        }
        (F::Contains, [Expr::List(items), wanted]) => Expr::Bool(
            items
                .iter()
                .try_fold(false, |found, item| Some(known_equal(item, wanted)? || found))?,
        ),
        (F::IsSorted, [Expr::List(items)]) => Expr::Bool(integers(items)?.is_sorted()),
        (F::HasEqualNeighbours, [Expr::List(items)]) => {
            Expr::Bool(integers(items)?.windows(2).any(|pair| pair[0] == pair[1]))
        }
        _ => return None,
    })
}

pub(super) fn integers(items: &[Expr]) -> Option<Vec<i128>> {
    items.iter().map(|item| if let Expr::Int(value) = item { Some(*value) } else { None }).collect()
}

/// What `query` gives for the result of the constructor `made`.
fn project(query: Function, made: Function, args: &[Expr]) -> Option<Expr> {
    use Function as F;
    let part = |index: usize| args.get(index).cloned();
    match (query, made) {
        (F::TypeOf, F::IntegerAttr | F::FloatAttr | F::DenseElementsAttr)
        | (F::Width, F::IntegerType)
        | (F::FloatName, F::FloatType)
        | (F::Shape, F::VectorType | F::RankedTensorType | F::MemRefType)
        | (F::ElementType, F::ComplexType | F::UnrankedTensorType | F::DenseArrayAttr)
        | (F::StringValue, F::StringAttr)
        | (F::TypeValue, F::TypeAttr)
        | (F::Elements, F::ArrayAttr) => part(0),
        (F::Signedness, F::IntegerType)
        | (F::ElementType, F::VectorType | F::RankedTensorType | F::MemRefType) => part(1),
        (F::ElementType, F::CloneWith) => part(2),
        (F::Size, F::ArrayAttr | F::DictionaryAttr) => fold_call(F::Size, args.get(..1)?),
        (F::Size, F::DenseArrayAttr) => fold_call(F::Size, args.get(1..)?),
        (F::Elements, F::DenseArrayAttr) => {
            let [ty, Expr::List(items)] = args else { return None };
            let element = |item: &Expr| call(F::IntegerAttr, vec![ty.clone(), item.clone()]);
            (constructed_class(ty)? == Builtin::IntegerType)
                .then(|| Expr::List(items.iter().map(element).collect()))
        }
        (F::SignedValue | F::UnsignedValue | F::CountOnes, F::IntegerAttr) => {
            let [ty, value @ Expr::Int(_)] = args else { return None };
            let width = match (constructed_class(ty)?, fold_call(F::Width, &args[..1])) {
                (Builtin::IndexType, _) => 64,
                (_, Some(Expr::Int(width @ 1..=64))) => width as u32,
                _ => return None,
            };
            match wrap(value.clone(), width, query == F::SignedValue) {
                Expr::Int(bits) if query == F::CountOnes => {
                    Some(Expr::Int(bits.count_ones().into()))
                }
                bits => Some(bits),
            }
        }
        _ => None,
    }
}

/// `expr` with `change` applied to each direct part, and folded again.
pub(crate) fn rebuild(expr: &Expr, change: &mut dyn FnMut(&Expr) -> Expr) -> Expr {
    let mut each_of = |items: &[Expr]| items.iter().map(&mut *change).collect::<Vec<_>>();
    match expr {
        Expr::List(items) => Expr::List(each_of(items)),
        Expr::All(items) => all(each_of(items)),
        Expr::Any(items) => any(each_of(items)),
        Expr::Make { def, params } => Expr::Make { def: def.clone(), params: each_of(params) },
        Expr::Call { function, args } => call(*function, each_of(args)),
        Expr::Hook { hook, args } => Expr::Hook { hook: *hook, args: each_of(args) },
        Expr::Not(value) => not(change(value)),
        Expr::If { condition, then, otherwise } => {
            choose(change(condition), change(then), change(otherwise))
        }
        Expr::Let { local, value, body } => Expr::Let {
            local: *local,
            value: Box::new(change(value)),
            body: Box::new(change(body)),
        },
        Expr::Each { gather, local, list, body } => {
            each(*gather, *local, change(list), change(body))
        }
        Expr::Binary { operator, lhs, rhs } => binary(*operator, change(lhs), change(rhs)),
        Expr::Isa { class, value } => isa(class.clone(), change(value)),
        Expr::Param { def, index, value } => match change(value) {
            Expr::Make { def: made, mut params } if made == *def => {
                params.swap_remove(*index as usize)
            }
            value => Expr::Param { def: def.clone(), index: *index, value: Box::new(value) },
        },
        leaf => leaf.clone(),
    }
}

/// The number of nodes.
pub(super) fn size(expr: &Expr) -> usize {
    let mut count = 0;
    expr.walk(&mut |_| count += 1);
    count
}

/// Whether repeating it costs no more than naming it.
pub(super) fn is_cheap(expr: &Expr) -> bool {
    if let Expr::Call { function, .. } = expr
        && matches!(
            function,
            Function::Elements | Function::Operands | Function::Ops | Function::Users
        )
    {
        return false;
    }
    let mut expr = expr;
    for _ in 0..3 {
        match expr {
            Expr::Call { args, .. } if args.len() == 1 => expr = &args[0],
            Expr::Call { function: Function::IntegerType | Function::IntegerAttr, .. }
            | Expr::List(_) => return size(expr) <= 8,
            _ => return size(expr) == 1,
        }
    }
    false
}

/// `expr` with `subject` in place of `$_self`.
pub(crate) fn substitute(expr: &Expr, subject: &Expr) -> Expr {
    match expr {
        Expr::Subject => subject.clone(),
        _ => rebuild(expr, &mut |part| substitute(part, subject)),
    }
}
