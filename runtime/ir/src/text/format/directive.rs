//! What passes between a format and the hook of a `custom` directive.

use opsmith_schema::format::{Directive, DirectiveArg, Handler};
use smallvec::SmallVec;

use super::builtin;
use crate::attributes::{Attribute, NamedAttribute};
use crate::diagnostic::Result;
use crate::hooks::Hook;
use crate::ir::{Block, List, Op, Region, Value};
use crate::registry::DialectPart;
use crate::text::{OpParser, OpPrinter, Parser, Printer, UnresolvedOperand};
use crate::types::Type;

/// The functions of a `custom` directive. The macros make them from a typed trait.
///
/// A parser sets the arguments that the directive binds. It gives `false` if it finds nothing,
/// which only one that opens an optional group may.
#[derive(Clone, Copy)]
pub enum DirectiveHook {
    /// One in the format of an op.
    Op {
        /// Reads it.
        parse: fn(&mut OpParser<'_>, &mut DirectiveArgs<'_>) -> Result<bool>,
        /// Writes it.
        print: fn(&mut OpPrinter<'_>, Op, &DirectiveArgs<'_>),
    },
    /// One in the format of a type or an attribute.
    Def {
        /// Reads it.
        parse: fn(&mut Parser<'_>, &mut DirectiveArgs<'_>) -> Result<bool>,
        /// Writes it.
        print: fn(&mut Printer<'_>, &DirectiveArgs<'_>),
    },
}

impl DirectiveHook {
    /// The functions that serve `handler`, if they were supplied.
    pub(super) fn find(part: &DialectPart, handler: Handler) -> Option<Self> {
        match handler {
            Handler::Hook(id) => match part.hook(id)? {
                Hook::Directive(hook) => Some(*hook),
                _ => None,
            },
            Handler::DynamicIndexList(_) => Some(builtin::DYNAMIC_INDEX_LIST),
            Handler::DimensionList => Some(builtin::DIMENSION_LIST),
        }
    }

    pub(super) fn parse_in_op(
        self,
        parser: &mut OpParser,
        args: &mut DirectiveArgs,
    ) -> Result<bool> {
        match self {
            Self::Op { parse, .. } => parse(parser, args),
            Self::Def { parse, .. } => parse(parser, args),
        }
    }

    pub(super) fn print_in_op(self, printer: &mut OpPrinter, op: Op, args: &DirectiveArgs) {
        match self {
            Self::Op { print, .. } => print(printer, op, args),
            Self::Def { print, .. } => print(printer, args),
        }
    }
}

/// The arguments of a `custom` directive, by their position in the format.
pub struct DirectiveArgs<'f> {
    pub(super) handler: Handler,
    /// Whether the parser may find nothing.
    pub(super) optional: bool,
    pub(super) declared: &'f [DirectiveArg],
    values: SmallVec<[sealed::Items; 4]>,
}

impl<'f> DirectiveArgs<'f> {
    /// Arguments that are all empty.
    pub(super) fn new(directive: &'f Directive) -> Self {
        let values = directive.args.iter().map(|_| sealed::Items::default()).collect();
        Self {
            handler: directive.handler,
            optional: directive.optional,
            declared: &directive.args,
            values,
        }
    }

    /// The argument at `index`.
    ///
    /// # Panics
    /// If it holds another kind of item, or none where `T` is a single one.
    #[track_caller]
    pub fn get<T: DirectiveValue>(&self, index: usize) -> T {
        T::from_items(&self.values[index])
            .expect("a directive's argument is as its format declares")
    }

    /// Sets the argument at `index`.
    pub fn set<T: DirectiveValue>(&mut self, index: usize, value: T) {
        self.values[index] = value.into_items();
    }

    /// The string at `index`, or `""` if that is another kind of argument.
    pub fn text(&self, index: usize) -> &'f str {
        match &self.declared[index] {
            DirectiveArg::Text(text) => text,
            _ => "",
        }
    }

    /// Sets the argument at `index` to `items`, split into lists of these `sizes` if it has any.
    pub(super) fn set_lists<T: DirectiveItem>(
        &mut self,
        index: usize,
        items: impl IntoIterator<Item = T>,
        sizes: &[i32],
    ) {
        let items = items.into_iter().map(T::wrap).collect();
        self.values[index] = sealed::Items { items, sizes: sizes.to_vec() };
    }

    /// The sizes of the lists in the argument at `index`.
    pub(super) fn sizes(&self, index: usize) -> &[i32] {
        &self.values[index].sizes
    }
}

mod sealed {
    use super::{Attribute, Block, List, NamedAttribute, Region, Type, UnresolvedOperand, Value};

    #[derive(Clone, Copy)]
    pub enum Item {
        UnresolvedOperand(UnresolvedOperand),
        Value(Value),
        Type(Type),
        Attribute(Attribute),
        NamedAttribute(NamedAttribute),
        Region(Region),
        Block(Block),
    }

    #[derive(Default)]
    pub struct Items {
        pub items: List<Item>,
        /// How they split into lists, for a variadic of variadics.
        pub sizes: Vec<i32>,
    }

    pub trait Wrap: Sized {
        fn wrap(self) -> Item;
        fn unwrap(item: Item) -> Option<Self>;
    }

    pub trait Convert: Sized {
        fn from_items(items: &Items) -> Option<Self>;
        fn into_items(self) -> Items;
    }
}

/// What an argument of a directive is made of.
pub trait DirectiveItem: sealed::Wrap + Copy {}

macro_rules! items {
    ($($item:ident),*) => {$(
        impl DirectiveItem for $item {}

        impl sealed::Wrap for $item {
            fn wrap(self) -> sealed::Item {
                sealed::Item::$item(self)
            }

            fn unwrap(item: sealed::Item) -> Option<Self> {
                if let sealed::Item::$item(item) = item { Some(item) } else { None }
            }
        }
    )*};
}
items!(UnresolvedOperand, Value, Type, Attribute, NamedAttribute, Region, Block);

/// An argument of a directive: a [`DirectiveItem`], or an `Option`, a [`List`] or a `Vec` of
/// [`List`]s of them.
pub trait DirectiveValue: sealed::Convert {}

impl<T: sealed::Convert> DirectiveValue for T {}

impl<T: DirectiveItem> sealed::Convert for T {
    fn from_items(items: &sealed::Items) -> Option<Self> {
        T::unwrap(*items.items.first()?)
    }

    fn into_items(self) -> sealed::Items {
        Some(self).into_items()
    }
}

impl<T: DirectiveItem> sealed::Convert for Option<T> {
    fn from_items(items: &sealed::Items) -> Option<Self> {
        items.items.first().map_or(Some(None), |&item| T::unwrap(item).map(Some))
    }

    fn into_items(self) -> sealed::Items {
        List::from_iter(self).into_items()
    }
}

impl<T: DirectiveItem> sealed::Convert for List<T> {
    fn from_items(items: &sealed::Items) -> Option<Self> {
        items.items.iter().map(|&item| T::unwrap(item)).collect()
    }

    fn into_items(self) -> sealed::Items {
        sealed::Items { items: self.into_iter().map(T::wrap).collect(), sizes: Vec::new() }
    }
}

impl<T: DirectiveItem> sealed::Convert for Vec<List<T>> {
    fn from_items(items: &sealed::Items) -> Option<Self> {
        let mut rest = items.items.iter().map(|&item| T::unwrap(item));
        items.sizes.iter().map(|&size| rest.by_ref().take(size.max(0) as usize).collect()).collect()
    }

    fn into_items(self) -> sealed::Items {
        let sizes = self.iter().map(|list| list.len() as i32).collect();
        sealed::Items { items: self.into_iter().flatten().map(T::wrap).collect(), sizes }
    }
}
