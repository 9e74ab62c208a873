//! The types of values, and how they relate.

use std::cell::Cell;
use std::ptr;

use bumpalo::Bump;
use rustc_hash::FxHashMap;

use super::record::ClassData;

/// An interned type. Two are the same type if they are the same reference.
pub(crate) type Type<'a> = &'a TypeData<'a>;

pub(crate) struct TypeData<'a> {
    pub kind: TypeKind<'a>,
    /// How many `list<..>` are nested in it.
    pub depth: u32,
    list_of: Cell<Option<Type<'a>>>,
}

#[derive(Clone, Copy)]
pub(crate) enum TypeKind<'a> {
    /// The type of `?` and of a value in error. It fits everywhere.
    Any,
    Bit,
    Bits(u32),
    Int,
    String,
    Dag,
    List(Type<'a>),
    /// A record of all these classes, none of which derives from another. Sorted by name.
    Record(&'a [&'a ClassData<'a>]),
}

impl<'a> TypeData<'a> {
    pub fn element(&self) -> Option<Type<'a>> {
        if let TypeKind::List(element) = self.kind { Some(element) } else { None }
    }

    /// Whether a value of this type is one of `target` as it stands.
    pub fn is_a(&self, target: &TypeData<'a>) -> bool {
        if ptr::eq(self, target) {
            return true;
        }
        match (&self.kind, &target.kind) {
            (TypeKind::Record(_), TypeKind::Record(wanted)) => {
                let mut rest = *wanted;
                while let [class, tail @ ..] = rest {
                    if !self.has_class(class) {
                        return false;
                    }
                    rest = tail;
                }
                true
            }
            (TypeKind::List(from), TypeKind::List(to)) => from.is_a(to),
            (TypeKind::Any, _) | (_, TypeKind::Any) => true,
            _ => false,
        }
    }

    pub fn has_class(&self, wanted: &ClassData<'a>) -> bool {
        let TypeKind::Record(mut rest) = self.kind else { return false };
        while let [class, tail @ ..] = rest {
            if class.is_or_derives_from(wanted) {
                return true;
            }
            rest = tail;
        }
        false
    }

    /// Whether some values of this type can be converted to `target`.
    pub fn converts_to(&self, target: &TypeData<'a>) -> bool {
        use TypeKind::{Bit, Bits, Int, List};
        match (&self.kind, &target.kind) {
            (Bit | Bits(_), Int) | (Int, Bit | Bits(_)) | (Bit, Bits(1)) | (Bits(1), Bit) => true,
            (List(from), List(to)) => from.converts_to(to),
            _ => self.is_a(target),
        }
    }
}

/// The interner of types.
pub(crate) struct Types<'a> {
    arena: &'a Bump,
    pub any: Type<'a>,
    pub bit: Type<'a>,
    pub int: Type<'a>,
    pub string: Type<'a>,
    pub dag: Type<'a>,
    /// A record of no class in particular.
    pub record: Type<'a>,
    bits: Vec<Option<Type<'a>>>,
    records: FxHashMap<Vec<u32>, Type<'a>>,
}

pub(crate) fn allocate<'a>(arena: &'a Bump, kind: TypeKind<'a>) -> Type<'a> {
    let depth = if let TypeKind::List(element) = kind { element.depth + 1 } else { 0 };
    arena.alloc(TypeData { kind, depth, list_of: Cell::new(None) })
}

impl<'a> Types<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        Types {
            arena,
            any: allocate(arena, TypeKind::Any),
            bit: allocate(arena, TypeKind::Bit),
            int: allocate(arena, TypeKind::Int),
            string: allocate(arena, TypeKind::String),
            dag: allocate(arena, TypeKind::Dag),
            record: allocate(arena, TypeKind::Record(&[])),
            bits: Vec::new(),
            records: FxHashMap::default(),
        }
    }

    pub fn bits(&mut self, width: usize) -> Type<'a> {
        if self.bits.len() <= width {
            self.bits.resize(width + 1, None);
        }
        self.bits[width].get_or_insert_with(|| allocate(self.arena, TypeKind::Bits(width as u32)))
    }

    pub fn list(&self, element: Type<'a>) -> Type<'a> {
        if let Some(list) = element.list_of.get() {
            return list;
        }
        let list = allocate(self.arena, TypeKind::List(element));
        element.list_of.set(Some(list));
        list
    }

    /// The type of a record that has all of `classes`.
    pub fn record_of(&mut self, classes: &[&'a ClassData<'a>]) -> Type<'a> {
        let mut kept: Vec<&ClassData<'a>> = Vec::new();
        for &class in classes {
            if !kept.iter().any(|other| other.is_or_derives_from(class)) {
                kept.retain(|other| !class.is_or_derives_from(other));
                kept.push(class);
            }
        }
        match kept[..] {
            [] => self.record,
            [class] => class.ty(),
            _ => {
                kept.sort_by_key(|class| class.name.text);
                let key = kept.iter().map(|class| class.name.id).collect();
                let make =
                    || allocate(self.arena, TypeKind::Record(self.arena.alloc_slice_copy(&kept)));
                self.records.entry(key).or_insert_with(make)
            }
        }
    }

    /// A type that values of both types convert to.
    pub fn common(&mut self, left: Type<'a>, right: Type<'a>) -> Option<Type<'a>> {
        if ptr::eq(left, right) {
            return Some(left);
        }
        match (left.kind, right.kind) {
            (_, TypeKind::Any) => Some(left),
            (TypeKind::Record(classes), TypeKind::Record(_)) => {
                if right.is_a(left) {
                    return Some(left);
                }
                let mut shared = Vec::new();
                for &class in classes {
                    if right.has_class(class) {
                        shared.push(class);
                    } else {
                        let ancestors = class.body.get().ancestors.iter().rev();
                        shared.extend(ancestors.filter(|ancestor| right.has_class(ancestor)));
                    }
                }
                Some(self.record_of(&shared))
            }
            _ if left.converts_to(right) => Some(right),
            _ if right.converts_to(left) => Some(left),
            (TypeKind::List(left), TypeKind::List(right)) => {
                let element = self.common(left, right)?;
                Some(self.list(element))
            }
            _ => None,
        }
    }
}
