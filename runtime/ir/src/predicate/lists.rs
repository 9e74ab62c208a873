//! The primitives on lists and strings.

use opsmith_schema::expr::Function as F;

use super::Datum;
use super::fault::{Fault, Outcome};

/// The longest list that is made from a mere count, as a splat or a static shape gives one.
pub(super) const LONGEST_MADE_LIST: usize = 1 << 22;

pub(super) fn query(function: F, args: &[Datum]) -> Outcome {
    use Datum::{List, String};
    let result = match (function, args) {
        (F::Size, [List(items)]) => Some(items.len().into()),
        (F::Size, [String(text)]) => Some(text.len().into()),
        (F::At, [List(items), index]) => items.get(index.to::<usize>()?).cloned(),
        (F::Slice, [List(items), start, end]) => {
            items.get(start.to()?..end.to()?).map(|items| List(items.into()))
        }
        (F::Slice, [String(text), start, end]) => {
            let bytes = text.as_bytes().get(start.to()?..end.to()?);
            bytes.map(|bytes| (*std::string::String::from_utf8_lossy(bytes)).into())
        }
        (F::Join, [List(a), List(b)]) => Some(Datum::list(a.iter().chain(&**b).cloned())),
        (F::Sequence, [start, end]) => {
            let numbers = start.to::<usize>()?..end.to()?;
            (numbers.len() <= LONGEST_MADE_LIST).then(|| Datum::list(numbers))
        }
        (F::Repeat, [count, item]) => {
            let count = Some(count.to()?).filter(|&count| count <= LONGEST_MADE_LIST);
            count.map(|count| Datum::list(std::iter::repeat_n(item.clone(), count)))
        }
        (F::Contains, [List(items), item]) => Some(items.contains(item).into()),
        (F::Contains, [String(text), part]) => Some(text.contains(part.text()?).into()),
        (F::IsSorted, [list]) => Some(match list.to::<Vec<i128>>() {
            Ok(numbers) => numbers.is_sorted().into(),
            Err(_) => list.to::<Vec<f64>>()?.is_sorted().into(),
        }),
        (F::HasEqualNeighbours, [List(items)]) => {
            Some(items.windows(2).any(|pair| pair[0] == pair[1]).into())
        }
        (F::Sum, [list]) => {
            list.to::<Vec<i128>>()?.into_iter().try_fold(0, i128::checked_add).map(Datum::Int)
        }
        (F::Product, [list]) => {
            list.to::<Vec<i128>>()?.into_iter().try_fold(1, i128::checked_mul).map(Datum::Int)
        }
        _ => None,
    };
    result.ok_or(Fault::Undefined)
}
