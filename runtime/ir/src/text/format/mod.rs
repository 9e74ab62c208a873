//! Follows declarative assembly formats.

use crate::attributes::Attribute;
use crate::registry::DefId;
use crate::text::{Parser, Printer};

pub(crate) fn parse_def(
    parser: &mut Parser<'_>,
    _: DefId,
    _: Option<crate::Type>,
    _: usize,
) -> crate::Result<smallvec::SmallVec<[Option<Attribute>; 4]>> {
    Err(parser.error("formats are not read yet"))
}

pub(crate) fn print_def(_: &mut Printer<'_>, _: DefId, _: &[Option<Attribute>]) {}
