//! The Rust value that an attribute, a property or a parameter holds.

use opsmith_ods::cpp;
use opsmith_ods::model::{
    AttrConstraint, AttributeKind, DefKind, Enum, Op, Parameter, Property, PropertyKind,
};
use opsmith_schema::{OpDesc, ParamDesc, ParamKind};

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::builtin;
use crate::scope::Scope;
use crate::types::{ATTRIBUTE, impl_into, option_of, vec_of};

/// A value's Rust types, and the codec of the runtime that holds it as an attribute.
#[derive(Clone)]
pub struct Held {
    pub codec: String,
    /// What a getter gives. It borrows from the context if it has a `&`.
    pub get: String,
    /// What the codec encodes.
    pub set: String,
    also: Also,
}

/// What a builder or a setter takes beside [`Held::set`].
#[derive(Clone)]
enum Also {
    /// Nothing: `None` and `&[]` would have no type otherwise.
    Nothing,
    /// Any more special view.
    Views,
    /// The attribute itself, which has this view. It borrows nothing, as the value does.
    Attribute(String),
}

impl Held {
    fn new(codec: &str, ty: &str) -> Self {
        let (get, set) = (ty.to_owned(), ty.to_owned());
        Self { codec: format!("__codec::{codec}"), get, set, also: Also::Nothing }
    }

    /// A value that borrows from an attribute of the builtin class.
    fn borrowed(codec: &str, ty: &str, class: &str) -> Self {
        Self { also: Also::Attribute(Self::builtin(class).get), ..Self::new(codec, ty) }
    }

    fn string() -> Self {
        Self::borrowed("Str", "&str", "StringAttr")
    }

    fn type_of(view: &str) -> Self {
        Self { also: Also::Views, ..Self::of("TypeOf", view) }
    }

    fn of(codec: &str, ty: &str) -> Self {
        Self::new(&format!("{codec}<{ty}>"), ty)
    }

    /// The attribute itself.
    pub fn view(view: &str) -> Self {
        Self { also: Also::Views, ..Self::of("View", view) }
    }

    fn builtin(class: &str) -> Self {
        Self::view(&builtin::view(class, DefKind::Attr).unwrap_or_else(|| ATTRIBUTE.to_owned()))
    }

    fn dense(element: &str) -> Self {
        let class = format!("Dense{}ArrayAttr", crate::names::class(element));
        Self::borrowed(&format!("Dense<{element}>"), &format!("&[{element}]"), &class)
    }

    fn array(self, codec: &str) -> Self {
        let codec = format!("__codec::{codec}<{}>", self.codec);
        Self { codec, get: vec_of(&self.get), set: format!("&[{}]", self.set), also: Also::Nothing }
    }

    fn option(self, codec: &str) -> Self {
        let codec = format!("__codec::{codec}<{}>", self.codec);
        Self { codec, get: option_of(&self.get), set: option_of(&self.set), also: Also::Nothing }
    }

    /// The same, or nothing. A unit attribute's absence is its `false` already.
    pub fn optional(self) -> Self {
        if self.is_unit() { self } else { self.option("Optional") }
    }

    pub fn is_unit(&self) -> bool {
        self.codec == "__codec::Unit"
    }

    /// The same if its getter borrows nothing, or else the attribute that holds it. A list of lists
    /// stays an attribute too.
    pub fn unborrowed(self) -> Self {
        let own_slices = usize::from(self.codec.starts_with("__codec::ArrayOf<"));
        match &self.also {
            Also::Attribute(view) => Self::view(view),
            _ if self.set.matches('&').count() == own_slices => self,
            _ => Self::builtin("ArrayAttr"),
        }
    }

    /// Whether its getter borrows, and its setter does not take the attribute instead.
    pub fn is_hard_to_copy(&self) -> bool {
        self.get.contains('&') && matches!(self.also, Also::Nothing)
    }

    /// The type of an argument that gives it.
    pub fn argument(&self) -> String {
        match &self.also {
            Also::Nothing => self.set.clone(),
            Also::Views => impl_into(&self.set),
            Also::Attribute(view) => format!("impl ::opsmith::IntoAttr<{view}>"),
        }
    }

    /// The `Option<Attribute>` for such an argument.
    pub fn encode(&self, scope: &Scope<'_>, ctx: &Ident, argument: &Ident) -> TokenStream {
        let codec = scope.inner(&self.codec);
        match self.also {
            Also::Nothing => quote!(__rt::encode::<#codec>(#ctx, #argument)),
            Also::Views => quote!(__rt::encode::<#codec>(#ctx, #argument.into())),
            Also::Attribute(_) => quote!(__rt::encode_given(#ctx, #argument)),
        }
    }

    /// The body of the setter of a slot.
    pub fn store(&self, slot: usize) -> String {
        let codec = &self.codec;
        match self.also {
            Also::Nothing => format!("__rt::set::<{codec}>(self.op, ir, {slot}, value)"),
            Also::Views => format!("__rt::set::<{codec}>(self.op, ir, {slot}, value.into())"),
            Also::Attribute(_) => format!("__rt::set_given(self.op, ir, {slot}, value)"),
        }
    }

    /// An integer of a width that Rust has. Another stays an attribute, so that nothing is cut off.
    fn integer(codec: &str, width: u32, signed: bool) -> Self {
        match width {
            8 | 16 | 32 | 64 => {
                Self::of(codec, &format!("{}{width}", if signed { 'i' } else { 'u' }))
            }
            _ => Self::builtin("IntegerAttr"),
        }
    }

    fn int_enum(scope: &Scope<'_>, info: &Enum) -> Self {
        scope
            .enum_path(info)
            .map_or_else(|| Self::builtin("IntegerAttr"), |path| Self::of("IntEnum", &path))
    }

    /// What a slot of an op holds when it is present.
    pub fn slot(scope: &Scope<'_>, op: &Op, slot: usize) -> Self {
        match &op.attributes[slot].kind {
            AttributeKind::Attr(attr) => Self::attribute(scope, attr, &op.cpp_namespace),
            AttributeKind::Prop(property) => Self::property(scope, property, &op.cpp_namespace),
        }
    }

    fn attribute(scope: &Scope<'_>, attr: &AttrConstraint, namespace: &str) -> Self {
        let view = || scope.view_or_any(&attr.storage_type, namespace, DefKind::Attr);
        if let Some(info) = &attr.enum_info {
            let Some(def) = &attr.def else { return Self::int_enum(scope, info) };
            return match (scope.enum_path(info), scope.def_path(def)) {
                (Some(path), Some(wrapper)) => {
                    Self::new(&format!("DefEnum<{path}, {wrapper}>"), &path)
                }
                _ => Self::view(&view()),
            };
        }
        let value_type = attr.innermost().value_type.as_ref().or(attr.value_type.as_ref());
        let built = value_type.and_then(|ty| ty.builder_call.as_deref()).unwrap_or_default();
        let storage = cpp::bare(&attr.storage_type);
        match storage.strip_prefix("mlir::").unwrap_or(storage) {
            "UnitAttr" => Self::new("Unit", "bool"),
            "BoolAttr" => Self::new("Bool", "bool"),
            "IntegerAttr" => Self::built_integer(built),
            "FloatAttr" if built.ends_with(".getF32Type()") => Self::of("Float", "f32"),
            "FloatAttr" if built.ends_with(".getF64Type()") => Self::of("Float", "f64"),
            "StringAttr" => Self::string(),
            "FlatSymbolRefAttr" => Self::borrowed("Symbol", "&str", "FlatSymbolRefAttr"),
            "TypeAttr" => {
                let class = &attr.innermost().return_type;
                Self::type_of(&scope.view_or_any(class, namespace, DefKind::Type))
            }
            "ArrayAttr" => match attr
                .element
                .as_ref()
                .map(|element| Self::attribute(scope, element, namespace))
            {
                Some(element) if !element.is_unit() => element.array("ArrayOf"),
                _ => Self::builtin("ArrayAttr"),
            },
            class => {
                match class.strip_prefix("Dense").and_then(|rest| rest.strip_suffix("ArrayAttr")) {
                    Some(element @ ("Bool" | "I8" | "I16" | "I32" | "I64" | "F32" | "F64")) => {
                        Self::dense(&element.to_ascii_lowercase())
                    }
                    _ => Self::view(&view()),
                }
            }
        }
    }

    /// An integer attribute of the type that the C++ `built` builds. Signless is read as signed.
    fn built_integer(built: &str) -> Self {
        if built.ends_with(".getIndexType()") {
            return Self::new("Index", "i64");
        }
        let arguments =
            built.split_once(".getIntegerType(").map_or("", |(_, rest)| rest.trim_end_matches(')'));
        let (width, sign) = arguments.split_once(',').unwrap_or((arguments, ""));
        match (width.trim().parse().unwrap_or(0), sign) {
            (1, "") => Self::new("Bool", "bool"),
            (width, "") => Self::integer("Signless", width, true),
            (width, sign) => Self::integer("WithSign", width, sign.ends_with("true")),
        }
    }

    fn property(scope: &Scope<'_>, property: &Property, namespace: &str) -> Self {
        // Inside an array, a unit's absence would shift the other elements.
        let element = |element: &Property| {
            Some(Self::property(scope, element, namespace)).filter(|held| !held.is_unit())
        };
        match &property.kind {
            PropertyKind::Unit => Self::new("Unit", "bool"),
            PropertyKind::Bool => Self::new("Bool", "bool"),
            PropertyKind::Int { width, signed } => Self::integer("Signless", *width, *signed),
            PropertyKind::String => Self::string(),
            PropertyKind::Enum { attr_form: Some(attr), stored_as_attr: true, .. } => {
                Self::attribute(scope, attr, namespace)
            }
            PropertyKind::Enum { info, .. } => Self::int_enum(scope, info),
            PropertyKind::Array { element, dense: true } => match element.kind {
                PropertyKind::Int { width: width @ (8 | 16 | 32 | 64), .. } => {
                    Self::dense(&format!("i{width}"))
                }
                PropertyKind::Bool => Self::dense("bool"),
                _ => Self::builtin("DenseArrayAttr"),
            },
            PropertyKind::Array { element: inner, .. } => element(inner)
                .map_or_else(|| Self::builtin("ArrayAttr"), |held| held.array("ArrayOf")),
            PropertyKind::Optional { element: inner, .. } => element(inner)
                .map_or_else(|| Self::builtin("ArrayAttr"), |held| held.option("Maybe")),
            PropertyKind::Opaque => Self::view(ATTRIBUTE),
        }
    }

    /// What a parameter holds when it is present.
    pub fn parameter(scope: &Scope<'_>, parameter: &Parameter, desc: &ParamDesc) -> Self {
        Self::of_kind(scope, parameter, &desc.kind)
    }

    /// What an item of a parameter holds, if that is a list.
    pub fn item(scope: &Scope<'_>, parameter: &Parameter, desc: &ParamDesc) -> Option<Self> {
        let ParamKind::Array(item) = &desc.kind else { return None };
        Some(Self::of_kind(scope, parameter, item))
    }

    /// What a constructor takes for a parameter. `None` asks for the default, but a list that is
    /// empty by default is just a list.
    pub fn given_parameter(scope: &Scope<'_>, parameter: &Parameter, desc: &ParamDesc) -> Self {
        let is_std_optional = cpp::optional_of(&parameter.cpp_type).is_some();
        let default = parameter.default_value.as_deref().unwrap_or_default().trim();
        let is_empty_by_default = !is_std_optional && (default.ends_with(">()") || default == "{}");
        let present = Self::parameter(scope, parameter, desc);
        match &desc.kind {
            ParamKind::SelfType => present,
            ParamKind::Array(_) if is_empty_by_default && desc.default.is_some() => present,
            ParamKind::Array(element) if is_empty_by_default => {
                Self::of_kind(scope, parameter, element).array("OptionalArrayOf")
            }
            _ if desc.optional || is_std_optional => present.optional(),
            _ => present,
        }
    }

    fn of_kind(scope: &Scope<'_>, parameter: &Parameter, kind: &ParamKind) -> Self {
        let view = |class, kind| scope.view_or_any(class, &parameter.cpp_namespace, kind);
        match kind {
            ParamKind::Bool => Self::new("Bool", "bool"),
            ParamKind::Integer { width, signed } => Self::integer("Signless", *width, *signed),
            ParamKind::Float => Self::of("Float", "f64"),
            ParamKind::String => Self::string(),
            ParamKind::Enum(_) => match &parameter.enum_info {
                Some(info) => Self::int_enum(scope, info),
                None => Self::builtin("IntegerAttr"),
            },
            ParamKind::Type(class) => Self::type_of(&view(class, DefKind::Type)),
            ParamKind::SelfType => Self::type_of(&view(&parameter.cpp_type, DefKind::Type)),
            ParamKind::Attribute(class) => Self::view(&view(class, DefKind::Attr)),
            ParamKind::Array(element) => Self::of_kind(scope, parameter, element).array("ArrayOf"),
            ParamKind::Opaque(_) => Self::view(ATTRIBUTE),
        }
    }
}

/// Whether a slot may be left out of a builder's call.
pub fn may_be_omitted(desc: &OpDesc, slot: usize) -> bool {
    desc.slots[slot].optional || desc.slots[slot].default.is_some()
}
