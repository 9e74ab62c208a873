//! Integer and bit enums.

use super::{Header, Place};

/// An `EnumInfo` record.
pub struct Enum {
    /// The record and its documentation.
    pub header: Header,
    /// The C++ name, unqualified: `CmpIPredicate`.
    pub class_name: String,
    /// `::mlir::arith`, or empty.
    pub cpp_namespace: String,
    /// The dialect whose namespace holds it, if one does.
    pub dialect: Option<String>,
    /// The width of its values, in bits.
    pub width: u32,
    /// Its cases, as listed.
    pub cases: Vec<EnumCase>,
    /// Present for a set of flags.
    pub bits: Option<BitEnum>,
    /// Whether the record is an attribute constraint too: an `EnumAttrInfo`.
    pub is_attr_info: bool,
}

impl Enum {
    /// The C++ name in full.
    pub fn cpp_type(&self) -> String {
        format!("{}::{}", self.cpp_namespace, self.class_name)
    }
}

/// A case of an enum. In a bit enum it has no bit, one bit or a group of them.
pub struct EnumCase {
    /// Its name in code.
    pub symbol: String,
    /// Its spelling in the IR's text.
    pub spelling: String,
    /// Its value, cut to the enum's width.
    pub value: u64,
    /// Whether it is declared as a group of other flags.
    pub is_group: bool,
    /// The case's record.
    pub place: Place,
}

/// How a set of flags is written.
pub struct BitEnum {
    /// What stands between two flags, spaces included.
    pub separator: String,
    /// Whether a group's name is printed in place of its flags.
    pub prints_primary_groups: bool,
    /// Whether several flags are printed inside quotes.
    pub prints_quoted: bool,
}
