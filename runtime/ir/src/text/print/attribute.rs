//! Writes attributes.

use super::{Aliasable, Printer};
use crate::attributes::{
    ApInt, AttrKind, Attribute, DistinctAttr, FloatAttr, IntegerAttr, NamedAttribute,
    StridedLayoutAttr, SymbolRefAttr,
};
use crate::types::Type;

/// When `: type` follows a literal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeSuffix {
    Always,
    /// Not for `i64`, nor for an `f64` in decimal.
    UnlessDefault,
    Never,
}

impl Printer<'_> {
    /// Writes an attribute, with its type if it has one.
    #[inline]
    pub fn print_attribute(&mut self, attr: impl Into<Attribute>) {
        self.print_attribute_with(attr.into(), TypeSuffix::Always);
    }

    /// Writes an attribute without its `: type`.
    #[inline]
    pub fn print_attribute_without_type(&mut self, attr: impl Into<Attribute>) {
        self.print_attribute_with(attr.into(), TypeSuffix::Never);
    }

    /// Writes `name = value`, or only the name if the value is `unit`.
    pub fn print_named_attribute(&mut self, entry: NamedAttribute) {
        self.print_keyword_or_string(entry.name.as_bytes(self.ctx));
        if entry.value != Attribute::UNIT {
            self.str(" = ");
            self.print_attribute(entry.value);
        }
    }

    pub(super) fn print_attribute_with(&mut self, attr: Attribute, suffix: TypeSuffix) {
        let extent = attr.extent(self.ctx);
        if !self.print_alias(Aliasable::Attribute(attr), extent, suffix) {
            self.nested(extent, |printer| printer.spell_attribute(attr, suffix));
        }
    }

    /// Writes the attribute itself rather than its alias.
    pub(super) fn spell_attribute(&mut self, attr: Attribute, suffix: TypeSuffix) {
        let ctx = self.ctx;
        match attr.kind(ctx) {
            AttrKind::Integer(attr) => return self.print_integer_attribute(attr, suffix),
            AttrKind::Float(attr) => return self.print_float_attribute(attr, suffix),
            AttrKind::Unit => self.str("unit"),
            AttrKind::String(attr) => self.print_string(attr.bytes(ctx)),
            AttrKind::Type(attr) => self.print_type(attr.value(ctx)),
            AttrKind::Array(attr) => {
                self.byte(b'[');
                self.print_separated(attr.elements(ctx), |printer, &element| {
                    printer.print_attribute_with(element, TypeSuffix::UnlessDefault);
                });
                self.byte(b']');
            }
            AttrKind::Dictionary(attr) => {
                self.byte(b'{');
                self.print_separated(
                    attr.entries(ctx).iter().copied(),
                    Self::print_named_attribute,
                );
                self.byte(b'}');
            }
            AttrKind::SymbolRef(attr) => self.print_symbol_ref(attr),
            AttrKind::DenseArray(attr) => self.print_dense_array(attr),
            // A survey looks at nothing in these but their type.
            AttrKind::AffineMap(_)
            | AttrKind::IntegerSet(_)
            | AttrKind::DenseElements(_)
            | AttrKind::SparseElements(_)
            | AttrKind::DenseResourceElements(_)
                if self.is_surveying() => {}
            AttrKind::DenseElements(attr) => self.print_dense_elements(attr),
            AttrKind::SparseElements(attr) => self.print_sparse_elements(attr),
            AttrKind::DenseResourceElements(attr) => self.print_resource_elements(attr),
            AttrKind::AffineMap(map) => {
                self.str("affine_map<");
                self.print_affine_map(map);
                self.byte(b'>');
            }
            AttrKind::IntegerSet(set) => {
                self.str("affine_set<");
                self.print_integer_set(set);
                self.byte(b'>');
            }
            AttrKind::StridedLayout(attr) => self.print_strided_layout(attr),
            AttrKind::Distinct(attr) => self.print_distinct(attr),
            AttrKind::Location(location) => self.print_location_without_alias(location),
            AttrKind::Opaque(attr) => {
                self.print_opaque(b'#', attr.dialect(ctx), attr.attr_data(ctx))
            }
            AttrKind::Dialect(attr) => self.print_instance(b'#', attr.def(ctx), attr.params(ctx)),
        }
        if let Some(ty) = attr.ty(ctx).filter(|&ty| ty != Type::NONE) {
            self.print_type_suffix(ty, suffix, false);
        }
    }

    #[inline]
    fn print_type_suffix(&mut self, ty: Type, suffix: TypeSuffix, is_default: bool) {
        if suffix == TypeSuffix::Always || suffix == TypeSuffix::UnlessDefault && !is_default {
            self.str(" : ");
            self.print_type(ty);
        }
    }

    fn print_integer_attribute(&mut self, attr: IntegerAttr, suffix: TypeSuffix) {
        let (ty, value) = (attr.ty(self.ctx), attr.value(self.ctx));
        if ty == Type::I1 {
            return self.print_bool(!value.is_zero());
        }
        self.print_ap_int(&value, !ty.is_unsigned_integer());
        self.print_type_suffix(ty, suffix, ty == Type::I64);
    }

    fn print_float_attribute(&mut self, attr: FloatAttr, suffix: TypeSuffix) {
        let value = attr.value(self.ctx);
        let (ty, is_decimal) = (Type::float(value.kind()), value.write_literal(&mut self.out));
        self.print_type_suffix(ty, suffix, ty == Type::F64 && is_decimal);
    }

    /// Writes `true` or `false`.
    pub fn print_bool(&mut self, value: bool) {
        self.str(if value { "true" } else { "false" });
    }

    /// Writes the signed or the unsigned value in decimal.
    #[inline]
    pub fn print_ap_int(&mut self, value: &ApInt, signed: bool) {
        match value.to_i64() {
            Some(small) if signed || small >= 0 => self.int(small),
            _ if let Some(unsigned) = value.to_u128().filter(|_| !signed) => self.int(unsigned),
            _ => self.str(&value.to_decimal(signed)),
        }
    }

    fn print_symbol_ref(&mut self, attr: SymbolRefAttr) {
        self.print_symbol_name(attr.root(self.ctx));
        for &name in attr.nested(self.ctx) {
            self.str("::");
            self.print_symbol_name(name);
        }
    }

    fn print_strided_layout(&mut self, attr: StridedLayoutAttr) {
        self.str("strided<[");
        self.print_separated(attr.strides(self.ctx).iter().copied(), Self::print_size);
        self.byte(b']');
        if attr.offset(self.ctx) != 0 {
            self.str(", offset: ");
            self.print_size(attr.offset(self.ctx));
        }
        self.byte(b'>');
    }

    fn print_distinct(&mut self, attr: DistinctAttr) {
        self.str("distinct[");
        if !self.is_surveying() {
            let next = self.distinct.len();
            let number = *self.distinct.entry(attr).or_insert(next);
            self.int(number);
        }
        self.str("]<");
        if attr.referenced(self.ctx) != Attribute::UNIT {
            self.print_attribute(attr.referenced(self.ctx));
        }
        self.byte(b'>');
    }
}
