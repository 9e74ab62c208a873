//! A dialect, and the attribute names that it owns.

use super::{Header, Text};

/// A `Dialect` record.
pub struct Dialect {
    /// The record and its documentation.
    pub header: Header,
    /// The prefix of its ops: `arith`.
    pub name: String,
    /// The C++ class, unqualified: `ArithDialect`.
    pub class_name: String,
    /// `::mlir::arith`.
    pub cpp_namespace: String,
    /// `hasConstantMaterializer`.
    pub has_constant_materializer: bool,
    /// `hasCanonicalizer`.
    pub has_canonicalizer: bool,
    /// `hasOperationAttrVerify`.
    pub has_operation_attr_verify: bool,
    /// `hasRegionArgAttrVerify`.
    pub has_region_arg_attr_verify: bool,
    /// `hasRegionResultAttrVerify`.
    pub has_region_result_attr_verify: bool,
    /// Whether the root file declares it, rather than one that this includes.
    pub(crate) is_in_root_file: bool,
    /// Whether it is a `PartialDialect`.
    pub is_partial: bool,
    /// `usePropertiesForAttributes`: whether the generic form has inherent attributes in `<{}>`.
    pub uses_properties: bool,
}

/// A `NamedAttrDef`, or an entry of a dialect's `discardableAttrs`.
pub struct NamedAttr {
    /// The record and its documentation. For `discardableAttrs`, `record` is the entry's name.
    pub header: Header,
    /// The C++ class, unqualified: `KernelAttr`. For `discardableAttrs` it is made of the name, with
    /// `Helper` after it if an `AttrDef` has that class.
    pub class_name: String,
    /// `kernel`.
    pub mnemonic: Text,
    /// `rocdl.kernel`.
    pub scoped_name: String,
    /// The C++ class of the value.
    pub value_type: Text,
    /// The full names of the ops that may carry it. Empty for all.
    pub allowed_ops: Vec<Text>,
    /// Whether it comes from `discardableAttrs`, and so never stands for an inherent attribute.
    pub always_scoped: bool,
}
