//! Writes types.

use super::Printer;
use super::attribute::TypeSuffix;
use crate::attributes::Attribute;
use crate::context::Identifier;
use crate::registry::DefId;
use crate::text::brackets::angle_group_end;
use crate::text::format::print_def;
use crate::types::{Container, DYNAMIC, FunctionType, Shaped, Signedness, Type, TypeData};

impl Printer<'_> {
    /// Writes a type.
    #[inline]
    pub fn print_type(&mut self, ty: impl Into<Type>) {
        match ty.into() {
            Type::I32 => self.str("i32"),
            Type::F32 => self.str("f32"),
            Type::INDEX => self.str("index"),
            ty => self.print_other_type(ty),
        }
    }

    fn print_other_type(&mut self, ty: Type) {
        if !self.print_alias_of_type(ty) {
            self.nested(ty.extent(self.ctx), |printer| printer.spell_type(ty));
        }
    }

    /// Writes types with commas between them.
    #[inline]
    pub fn print_types(&mut self, types: impl IntoIterator<Item = Type>) {
        self.print_separated(types, Self::print_type);
    }

    /// Writes `(inputs) -> results`.
    #[inline]
    pub fn print_function_type(
        &mut self,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) {
        self.byte(b'(');
        self.print_types(inputs);
        self.str(") -> ");
        self.print_function_results(results);
    }

    /// Writes what follows `->`: one type, or any number in parentheses.
    #[inline]
    pub fn print_function_results(&mut self, results: impl IntoIterator<Item = Type>) {
        let mut results = results.into_iter().peekable();
        match (results.next(), results.peek()) {
            (Some(only), None) if !only.is::<FunctionType>(self.ctx) => self.print_type(only),
            (first, _) => {
                self.byte(b'(');
                self.print_types(first.into_iter().chain(results));
                self.byte(b')');
            }
        }
    }

    /// Writes sizes with an `x` between them: `4x?x8`.
    pub fn print_dimension_list(&mut self, shape: &[i64]) {
        for (index, &size) in shape.iter().enumerate() {
            if index > 0 {
                self.byte(b'x');
            }
            self.print_size(size);
        }
    }

    pub(super) fn print_size(&mut self, size: i64) {
        if size == DYNAMIC { self.byte(b'?') } else { self.int(size) }
    }

    /// Writes the type itself rather than its alias.
    pub(super) fn spell_type(&mut self, ty: Type) {
        match ty.data(self.ctx) {
            None => self.print_scalar_type(ty),
            Some(TypeData::Complex(element)) => self.print_members("complex<", &[*element]),
            Some(TypeData::Tuple(members)) => self.print_members("tuple<", members),
            Some(TypeData::Function { inputs, results }) => {
                self.print_function_type(inputs.iter().copied(), results.iter().copied());
            }
            Some(TypeData::Shaped(shaped)) => self.print_shaped_type(shaped),
            Some(TypeData::Opaque { dialect, data }) => self.print_opaque(b'!', *dialect, *data),
            Some(TypeData::Dialect { def, params }) => self.print_instance(b'!', *def, params),
        }
    }

    fn print_scalar_type(&mut self, ty: Type) {
        let prefix = match (ty.integer_signedness(), ty.float_kind()) {
            (Some(Signedness::Signless), _) => "i",
            (Some(Signedness::Signed), _) => "si",
            (Some(Signedness::Unsigned), _) => "ui",
            (None, Some(kind)) => return self.str(kind.name()),
            (None, None) => return self.str(if ty.is_index() { "index" } else { "none" }),
        };
        self.str(prefix);
        self.int(ty.bit_width().unwrap_or_default());
    }

    fn print_members(&mut self, opening: &str, members: &[Type]) {
        self.str(opening);
        self.print_types(members.iter().copied());
        self.byte(b'>');
    }

    fn print_shaped_type(&mut self, shaped: &Shaped<'_>) {
        let (opening, suffix) = match shaped.container {
            Container::Vector => ("vector<", TypeSuffix::Always),
            Container::Tensor => ("tensor<", TypeSuffix::Always),
            Container::MemRef => ("memref<", TypeSuffix::UnlessDefault),
        };
        self.str(opening);
        if !shaped.ranked {
            self.str("*x");
        }
        for (index, &size) in shaped.shape.iter().enumerate() {
            if shaped.scalable.get(index) == Some(&true) {
                self.byte(b'[');
                self.int(size);
                self.byte(b']');
            } else {
                self.print_size(size);
            }
            self.byte(b'x');
        }
        self.print_type(shaped.element);
        for attr in [shaped.layout, shaped.memory_space].into_iter().flatten() {
            self.str(", ");
            self.print_attribute_with(attr, suffix);
        }
        self.byte(b'>');
    }

    pub(super) fn print_opaque(&mut self, sigil: u8, dialect: Identifier, data: Identifier) {
        let ctx = self.ctx;
        self.print_symbol(sigil, dialect.as_str(ctx), |printer| printer.bytes(data.as_bytes(ctx)));
    }

    pub(super) fn print_instance(&mut self, sigil: u8, def: DefId, params: &[Option<Attribute>]) {
        let info = self.ctx.registry().def(def);
        self.print_symbol(sigil, info.dialect_name(), |printer| {
            let unqualified = || info.name().split_once('.').map_or(info.name(), |(_, rest)| rest);
            printer.str(info.desc().mnemonic.as_deref().unwrap_or_else(unqualified));
            print_def(printer, def, params);
        });
    }

    /// Writes `!dialect.data` if the data is a name and at most one `<...>`, else `!dialect<data>`.
    fn print_symbol(&mut self, sigil: u8, dialect: &str, print_data: impl FnOnce(&mut Self)) {
        self.byte(sigil);
        self.str(dialect);
        self.byte(b'.');
        let start = self.out.len();
        print_data(self);
        let data = &self.out[start..];
        let name = data
            .iter()
            .take_while(|&&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_'))
            .count();
        let is_one_group = match data[name..] {
            [] => true,
            [b'<', ..] => angle_group_end(data, name).is_ok_and(|end| end == data.len()),
            _ => false,
        };
        let is_plain = is_one_group && data.first().is_some_and(u8::is_ascii_alphabetic);
        // A closing bracket would make an arrow of a last `-`.
        if !is_plain && !data.ends_with(b"-") {
            self.out[start - 1] = b'<';
            self.byte(b'>');
        }
    }
}
