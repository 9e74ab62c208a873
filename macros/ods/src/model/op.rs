//! Ops.

use std::rc::Rc;

use super::{
    AttrConstraint, Builder, Constraint, Effect, Header, InterfaceUse, NativeTrait, Place,
    Property, Relation, Text, Trait, TypeConstraint,
};

/// An `Op` record.
pub struct Op {
    /// The record and its documentation.
    pub header: Header,
    /// Its full name: `toy.add`.
    pub name: String,
    /// The C++ class, unqualified: `AddOp` for `Toy_AddOp`.
    pub class_name: String,
    /// `::toy`.
    pub cpp_namespace: String,
    /// Its operands and attributes in the order of `arguments`.
    pub arguments: Vec<Argument>,
    /// Its operands.
    pub operands: Vec<Value>,
    /// Its attributes and properties. The index of each is its slot.
    pub attributes: Vec<Attribute>,
    /// Its `DerivedAttr` fields.
    pub derived_attributes: Vec<DerivedAttribute>,
    /// Its results.
    pub results: Vec<Value>,
    /// Its regions.
    pub regions: Vec<Region>,
    /// Its successors.
    pub successors: Vec<Successor>,
    /// How its operands are split among `operands`.
    pub operand_sizing: Sizing,
    /// How its results are split among `results`.
    pub result_sizing: Sizing,
    /// Its traits, flattened, without repeats, with the bases of an interface before it.
    pub traits: Vec<Rc<Trait>>,
    /// How the types of its results can be worked out.
    pub inference: Inference,
    /// Its C++ builders.
    pub builders: Vec<Builder>,
    /// The declarative syntax.
    pub assembly_format: Option<Text>,
    /// `hasCustomAssemblyFormat`. An `assembly_format` goes before it.
    pub has_custom_assembly_format: bool,
    /// `hasVerifier`.
    pub has_verifier: bool,
    /// `hasRegionVerifier`.
    pub has_region_verifier: bool,
    /// `hasFolder`.
    pub has_folder: bool,
    /// `hasCanonicalizer`.
    pub has_canonicalizer: bool,
    /// `hasCanonicalizeMethod`.
    pub has_canonicalize_method: bool,
    /// The dialect whose ops need no prefix in its regions.
    pub default_dialect: Option<String>,
    /// `extraClassDeclaration`, which is C++.
    pub extra_declaration: String,
    /// `extraClassDefinition`, which is C++.
    pub extra_definition: String,
    /// False if an argument or a result could not be read, or if a name is used twice. Nothing that
    /// goes by names is checked then.
    pub is_complete: bool,
}

/// The names of an op, for references to it.
pub struct OpName {
    /// Its full name: `func.func`.
    pub name: String,
    /// Its dialect's name.
    pub dialect: String,
    /// The C++ class, unqualified.
    pub class_name: String,
}

/// An entry of an op's `arguments`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Argument {
    /// An index into [`Op::operands`].
    Operand(usize),
    /// An index into [`Op::attributes`].
    Attribute(usize),
}

/// Anything of an op that has a `$name`, by its index among its kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Element {
    /// An operand or a group of them.
    Operand(usize),
    /// An attribute or a property.
    Attribute(usize),
    /// A result or a group of them.
    Result(usize),
    /// A region or a group of them.
    Region(usize),
    /// A successor or a group of them.
    Successor(usize),
}

/// A declared operand or result, which may stand for a group.
pub struct Value {
    /// Its name, without `$`, or empty.
    pub name: String,
    /// The `$name`. `place.value()` is the constraint.
    pub place: Place,
    /// The description given to `Arg` or `Res`, or empty.
    pub summary: String,
    /// How many values it stands for.
    pub arity: Arity,
    /// The constraint on each.
    pub constraint: Rc<TypeConstraint>,
    /// The op's effects on each.
    pub effects: Vec<Effect>,
}

/// How many values a declared operand or result stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arity {
    /// One.
    Single,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
    /// Any number of groups.
    VariadicOfVariadic {
        /// The index in [`Op::attributes`] of the array of the groups' sizes.
        sizes: usize,
    },
}

impl Arity {
    /// Whether the number of values varies.
    pub fn is_variable(self) -> bool {
        self != Self::Single
    }

    /// Whether there may be more than one.
    pub fn is_list(self) -> bool {
        !matches!(self, Self::Single | Self::Optional)
    }
}

/// How a flat list of values is split into the declared groups.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sizing {
    /// At most one group varies, and takes what the others leave.
    Simple,
    /// `SameVariadicOperandSize` or `SameVariadicResultSize`.
    Equal,
    /// `AttrSizedOperandSegments` or `AttrSizedResultSegments`.
    Segments,
}

/// An inherent attribute or a property.
pub struct Attribute {
    /// Its name, without `$`.
    pub name: String,
    /// The `$name`. `place.value()` is the constraint.
    pub place: Place,
    /// The description given to `Arg`, or empty.
    pub summary: String,
    /// Its constraint.
    pub kind: AttributeKind,
    /// The op's effects on the symbol that it refers to.
    pub effects: Vec<Effect>,
}

/// Whether an [`Attribute`] is declared as an attribute or as a property.
pub enum AttributeKind {
    /// An `Attr`.
    Attr(Rc<AttrConstraint>),
    /// A `Property`.
    Prop(Rc<Property>),
}

impl Attribute {
    /// The constraint, unless it is a property.
    pub fn as_attr(&self) -> Option<&Rc<AttrConstraint>> {
        match &self.kind {
            AttributeKind::Attr(attr) => Some(attr),
            AttributeKind::Prop(_) => None,
        }
    }

    /// The predicate and the summary.
    pub fn constraint(&self) -> &Constraint {
        match &self.kind {
            AttributeKind::Attr(attr) => &attr.base,
            AttributeKind::Prop(prop) => &prop.base,
        }
    }

    /// Whether it may be left out of a builder call or of the text.
    pub fn may_be_omitted(&self) -> bool {
        match &self.kind {
            AttributeKind::Attr(attr) => attr.may_be_omitted(),
            AttributeKind::Prop(prop) => prop.default_value.is_some(),
        }
    }
}

/// A `DerivedAttr`: a value that is computed, not stored.
pub struct DerivedAttribute {
    /// The name of its field.
    pub name: String,
    /// The `DerivedAttr` record.
    pub place: Place,
    /// The C++ type of the value.
    pub return_type: String,
    /// The C++ statements that compute it.
    pub body: Text,
}

/// A declared region, which may stand for a group.
pub struct Region {
    /// Its name, without `$`, or empty.
    pub name: String,
    /// The `$name`.
    pub place: Place,
    /// Whether it is a `VariadicRegion`. Only the last can be.
    pub is_variadic: bool,
    /// The constraint on each.
    pub constraint: Rc<Constraint>,
}

/// A declared successor, which may stand for a group.
pub type Successor = Region;

/// How the types of an op's results can be worked out.
#[derive(Default)]
pub struct Inference {
    /// For each result, where its type comes from, if the definition says.
    pub results: Vec<Option<TypeSource>>,
    /// Whether the op lists `InferTypeOpInterface`, and so infers in code of its own.
    pub by_hook: bool,
    /// Whether `mlir-tblgen` would add `InferTypeOpInterface` to the op, which lets its format
    /// leave out the types of all results.
    pub implies_interface: bool,
}

impl Inference {
    /// Whether the definition gives the type of every result.
    pub fn is_complete(&self) -> bool {
        self.results.iter().all(Option::is_some)
    }
}

/// A way to compute a type.
#[derive(Clone)]
pub struct TypeSource {
    /// The type to start from.
    pub origin: TypeOrigin,
    /// C++ expressions of `$_self` to apply to it, first to last.
    pub transforms: Vec<Text>,
}

/// Where a type comes from.
#[derive(Clone)]
pub enum TypeOrigin {
    /// The type of this single operand, an index into [`Op::operands`].
    Operand(usize),
    /// The type of this typed attribute, an index into [`Op::attributes`].
    Attribute(usize),
    /// The type that this `TypeAttr` holds (`FirstAttrDerivedResultType`).
    TypeAttribute(usize),
    /// A `builderCall`.
    Built(Text),
}

impl Op {
    /// The native trait of MLIR's with this C++ name, such as `IsTerminator`.
    pub fn native_trait(&self, name: &str) -> Option<&NativeTrait> {
        self.traits.iter().filter_map(|found| found.as_native()).find(|found| found.name == name)
    }

    /// Whether it has the native trait with this C++ name.
    pub fn has_trait(&self, name: &str) -> bool {
        self.native_trait(name).is_some()
    }

    /// The interfaces that it lists, and their bases.
    pub fn interfaces(&self) -> impl Iterator<Item = &InterfaceUse> {
        self.traits.iter().filter_map(|found| found.as_interface())
    }

    /// The interface with this unqualified C++ name.
    pub fn interface(&self, class_name: &str) -> Option<&InterfaceUse> {
        self.interfaces().find(|used| used.interface.class_name == class_name)
    }

    /// What its traits say about types.
    pub fn relations(&self) -> impl Iterator<Item = &Relation> {
        self.traits.iter().filter_map(|found| found.as_pred()?.relation.as_ref())
    }

    /// Everything that it declares, with its name (which may be empty) and place.
    pub fn elements(&self) -> impl Iterator<Item = (Element, &str, Place)> {
        fn values(
            list: &[Value],
            kind: fn(usize) -> Element,
        ) -> impl Iterator<Item = (Element, &str, Place)> {
            list.iter().enumerate().map(move |(i, value)| (kind(i), &*value.name, value.place))
        }
        fn regions(
            list: &[Region],
            kind: fn(usize) -> Element,
        ) -> impl Iterator<Item = (Element, &str, Place)> {
            list.iter().enumerate().map(move |(i, region)| (kind(i), &*region.name, region.place))
        }
        let attributes = self.attributes.iter().enumerate();
        values(&self.operands, Element::Operand)
            .chain(attributes.map(|(i, attr)| (Element::Attribute(i), &*attr.name, attr.place)))
            .chain(values(&self.results, Element::Result))
            .chain(regions(&self.regions, Element::Region))
            .chain(regions(&self.successors, Element::Successor))
    }

    /// The names of everything that it declares.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.elements().map(|(_, name, _)| name).filter(|name| !name.is_empty())
    }

    /// What `$name` means.
    pub fn find(&self, name: &str) -> Option<Element> {
        // This is asked often, in unoptimised code, where plain loops are far cheaper.
        macro_rules! search {
            ($($list:ident => $kind:ident),*) => {$(
                let mut index = 0;
                while index < self.$list.len() {
                    if self.$list[index].name == name {
                        return Some(Element::$kind(index));
                    }
                    index += 1;
                }
            )*};
        }
        if !name.is_empty() {
            search!(operands => Operand, attributes => Attribute, results => Result);
            search!(regions => Region, successors => Successor);
        }
        None
    }
}
