//! The getters and setters of an op.

use opsmith_ods::model::{Arity, DefKind, Element, Op, Value};
use opsmith_schema::{OpDesc, OpSyntax};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;
use rustc_hash::FxHashSet;

use crate::held::{Held, may_be_omitted};
use crate::scope::Scope;
use crate::types::{AS_MUT, BLOCK, IR, REGION, TYPE, VALUE, list_of, option_of, vec_of};
use crate::{docs, hooks, names};

/// How either base library describes `SizedRegion<1>`.
const ONE_BLOCK: &str = "region with 1 blocks";

/// A getter or a setter, which can meet a method of an interface.
pub struct Accessor {
    pub name: String,
    /// What it gives or takes.
    pub ty: String,
    pub is_setter: bool,
}

struct Accessors<'a, 's> {
    scope: &'a Scope<'s>,
    op: &'a Op,
    desc: &'a OpDesc,
    taken: Vec<String>,
    accessors: Vec<Accessor>,
    methods: Vec<TokenStream>,
}

pub fn emit(scope: &Scope<'_>, op: &Op, desc: &OpDesc) -> (Vec<TokenStream>, Vec<Accessor>) {
    let named = name_elements(op);
    let taken = named.iter().map(|(_, name)| name.clone()).collect();
    let (accessors, methods) = Default::default();
    let mut all = Accessors { scope, op, desc, taken, accessors, methods };
    for (element, name) in &named {
        match *element {
            Element::Operand(group) => all.operand(group, name),
            Element::Result(group) => all.result(group, name),
            Element::Attribute(slot) => all.attribute(slot, name),
            Element::Region(index) => all.region(index, name),
            Element::Successor(index) => all.successor(index, name),
        }
    }
    all.derived_attributes();
    if matches!(desc.syntax, OpSyntax::Hook(_)) || op.inference.by_hook {
        all.attribute_names();
    }
    (all.methods, all.accessors)
}

/// The getter of each element that has a name. A lone result needs none.
fn name_elements(op: &Op) -> Vec<(Element, String)> {
    let elements = op.elements().filter(|(_, name, _)| !name.is_empty());
    let mut named: Vec<_> =
        elements.map(|(element, name, _)| (element, names::element(name))).collect();
    if let [result] = &op.results[..]
        && result.name.is_empty()
        && result.arity == Arity::Single
        && named.iter().all(|(_, name)| name != "result")
    {
        named.push((Element::Result(0), "result".to_owned()));
    }
    named
}

/// Whether the group is a single value whose position is its index.
fn is_fixed(groups: &[Value], group: usize) -> bool {
    groups[..=group].iter().all(|value| value.arity == Arity::Single)
}

fn constant(name: &str, suffix: &str) -> Ident {
    names::ident(&format!("{}_{suffix}", name.to_ascii_uppercase()))
}

fn summary(value: &Value) -> &str {
    if value.summary.is_empty() { &value.constraint.base.summary } else { &value.summary }
}

impl Accessors<'_, '_> {
    fn getter(&mut self, name: &str, doc: &str, ty: &str, body: &str) {
        let scope = self.scope;
        self.methods.push(scope.shared(&[name, doc, ty, body], &|| {
            let (ident, ir) = (names::ident(name), scope.inner(IR));
            let (result, body) = (scope.inner(ty), scope.outer(body));
            quote! {
                #[doc = #doc]
                #[inline]
                pub fn #ident(self, ir: &#ir) -> #result { #body }
            }
        }));
        self.accessors.push(Accessor {
            name: name.to_owned(),
            ty: ty.to_owned(),
            is_setter: false,
        });
    }

    /// `body` sets `value`.
    fn setter(&mut self, name: &str, ty: &str, body: &str) {
        self.converting_setter(name, ty, ty, body);
    }

    /// The same, where `value` is an `argument` that stands for a `ty`.
    fn converting_setter(&mut self, name: &str, ty: &str, argument: &str, body: &str) {
        let (scope, setter) = (self.scope, self.derived(format!("set_{}", name.trim_matches('_'))));
        self.methods.push(scope.shared(&[&setter, name, argument, body], &|| {
            let (ident, doc) = (names::ident(&setter), format!(" Sets `{name}`."));
            // Unlike `&mut Ir`, this lets the value be read from a builder in the call.
            let ir = scope.inner(&format!("&mut impl {AS_MUT}<{IR}>"));
            let (ty, body) = (scope.inner(argument), scope.outer(body));
            quote! {
                #[doc = #doc]
                pub fn #ident(self, ir: #ir, value: #ty) { #body }
            }
        }));
        self.accessors.push(Accessor { name: setter, ty: ty.to_owned(), is_setter: true });
    }

    /// The name of a further method, which gives way to the names in the definition.
    fn derived(&mut self, wanted: String) -> String {
        let name = names::unused(wanted, |name| self.taken.iter().any(|taken| taken == name));
        self.taken.push(name.clone());
        name
    }

    fn operand(&mut self, group: usize, name: &str) {
        let value = &self.op.operands[group];
        let doc = docs::titled(&format!("The operand `{name}`"), summary(value));
        let set_group = |values| format!("self.op.set_operand_group(ir, {group}, {values})");
        let (get, set, read, write) = match value.arity {
            Arity::Single if is_fixed(&self.op.operands, group) => {
                let write = format!("self.op.set_operand(ir, {group}, value)");
                (VALUE.to_owned(), VALUE.to_owned(), format!("self.op.operand(ir, {group})"), write)
            }
            Arity::Single => {
                let read = format!("__rt::operand(self.op, ir, {group})");
                (VALUE.to_owned(), VALUE.to_owned(), read, set_group("&[value]"))
            }
            Arity::Optional => {
                let read = format!("__rt::optional_operand(self.op, ir, {group})");
                (option_of(VALUE), option_of(VALUE), read, set_group("value.as_slice()"))
            }
            Arity::Variadic => {
                let read = format!("self.op.operand_group(ir, {group})");
                (list_of(VALUE), format!("&[{VALUE}]"), read, set_group("value"))
            }
            Arity::VariadicOfVariadic { .. } => (
                vec_of(&list_of(VALUE)),
                format!("&[&[{VALUE}]]"),
                format!("__rt::operand_lists(self.op, ir, {group})"),
                format!("__rt::set_operand_lists(self.op, ir.as_mut(), {group}, value)"),
            ),
        };
        self.getter(name, &doc, &get, &read);
        self.setter(name, &set, &write);
        let type_of = match is_fixed(&self.op.operands, group) {
            true => format!("__rt::operand_type(self.op, ir, {group})"),
            false => format!("__rt::type_of(self.op, ir, {read})"),
        };
        self.type_getter(value, name, &type_of);
        if value.arity != Arity::Single {
            let (constant, doc) =
                (constant(name, "GROUP"), format!(" The operand group `{name}`."));
            let at = Literal::usize_unsuffixed(group);
            self.methods.push(quote!(#[doc = #doc] pub const #constant: usize = #at;));
        }
    }

    fn result(&mut self, group: usize, name: &str) {
        let value = &self.op.results[group];
        let (ty, read) = match value.arity {
            Arity::Single if is_fixed(&self.op.results, group) => {
                (VALUE.to_owned(), format!("self.op.result(ir, {group})"))
            }
            Arity::Single => (VALUE.to_owned(), format!("__rt::result(self.op, ir, {group})")),
            Arity::Optional => {
                (option_of(VALUE), format!("__rt::optional_result(self.op, ir, {group})"))
            }
            _ => (list_of(VALUE), format!("self.op.result_group(ir, {group})")),
        };
        let doc = docs::titled(&format!("The result `{name}`"), summary(value));
        self.getter(name, &doc, &ty, &read);
        let type_of = match is_fixed(&self.op.results, group) {
            true => format!("__rt::result_type(self.op, ir, {group})"),
            false => format!("__rt::type_of(self.op, ir, {read})"),
        };
        self.type_getter(value, name, &type_of);
    }

    /// The type of a single value, where the constraint fixes its kind.
    fn type_getter(&mut self, value: &Value, name: &str, body: &str) {
        let view =
            self.scope.view(&value.constraint.cpp_type, &self.op.cpp_namespace, DefKind::Type);
        if let Some(view) = view.filter(|view| value.arity == Arity::Single && view != TYPE) {
            let getter = self.derived(format!("{}_type", name.trim_end_matches('_')));
            self.getter(&getter, &format!(" The type of `{name}`."), &view, body);
        }
    }

    fn attribute(&mut self, slot: usize, name: &str) {
        let (attribute, desc) = (&self.op.attributes[slot], &self.desc.slots[slot]);
        let has_default = desc.default.as_ref().is_some_and(|default| {
            !self.scope.options.optional_hooks || default.hooks().is_empty()
        });
        let may_be_absent = may_be_omitted(self.desc, slot) && !has_default;
        let as_read = |held: Held| if may_be_absent { held.optional() } else { held };
        let present = Held::slot(self.scope, self.op, slot);
        let read = as_read(present.clone());
        let is_removable = desc.optional && !desc.is_property;
        let as_written = |held: Held| if is_removable { held.optional() } else { as_read(held) };
        let written = as_written(present);

        let scope = self.scope;
        let get = |held: &Held| format!("__rt::get::<{}>(self.op, ir, {slot})", held.codec);
        let kind = if desc.is_property { "property" } else { "attribute" };
        let summary = if attribute.summary.is_empty() {
            &attribute.constraint().summary
        } else {
            &attribute.summary
        };
        self.getter(
            name,
            &docs::titled(&format!("The {kind} `{name}`"), summary),
            &read.get,
            &get(&read),
        );
        self.converting_setter(name, &written.set, &written.argument(), &written.store(slot));

        let Some(attr) = attribute.as_attr() else { return };
        let view = scope.view_or_any(&attr.storage_type, &self.op.cpp_namespace, DefKind::Attr);
        let (read_view, written_view) = (as_read(Held::view(&view)), as_written(Held::view(&view)));
        if read_view.get != read.get {
            let getter = self.derived(format!("{}_attr", name.trim_end_matches('_')));
            let doc = format!(" The attribute that holds `{name}`.");
            self.getter(&getter, &doc, &read_view.get, &get(&read_view));
            if written.is_hard_to_copy() {
                let (argument, body) = (written_view.argument(), written_view.store(slot));
                self.converting_setter(&getter, &written_view.set, &argument, &body);
            }
        }
    }

    /// For hooks that deal with an op before it is made, and so have no accessors.
    fn attribute_names(&mut self) {
        let mut seen = FxHashSet::default();
        for slot in &self.desc.slots {
            let (name, rust) = (&slot.name, names::element(&slot.name));
            let (constant, doc) = (constant(&rust, "ATTR"), format!(" The name of `{rust}`."));
            if !name.is_empty() && seen.insert(rust) {
                self.methods.push(quote!(#[doc = #doc] pub const #constant: &'static str = #name;));
            }
        }
    }

    fn derived_attributes(&mut self) {
        for (index, (attribute, (_, sort))) in
            self.op.derived_attributes.iter().zip(&self.desc.derived).enumerate()
        {
            let name = self.derived(names::element(&attribute.name));
            let doc = format!(" The derived attribute `{name}`.");
            self.getter(
                &name,
                &doc,
                &hooks::rust_type(sort),
                &format!("__rt::derived(self.op, ir, {index})"),
            );
        }
    }

    fn region(&mut self, index: usize, name: &str) {
        if self.op.regions[index].is_variadic {
            let body = format!("__rt::regions_from(self.op, ir, {index})");
            self.getter(name, &format!(" The regions `{name}`."), &list_of(REGION), &body);
        } else {
            self.getter(
                name,
                &format!(" The region `{name}`."),
                REGION,
                &format!("self.op.region(ir, {index})"),
            );
            if self.op.regions[index].constraint.summary == ONE_BLOCK {
                let getter = self.derived(format!("{}_block", name.trim_end_matches('_')));
                let body = format!("__rt::only_block(self.op, ir, {index})");
                self.getter(&getter, &format!(" The block of `{name}`."), BLOCK, &body);
            }
        }
    }

    fn successor(&mut self, index: usize, name: &str) {
        if self.op.successors[index].is_variadic {
            let body = format!("__rt::successors_from(self.op, ir, {index})");
            self.getter(name, &format!(" The successors `{name}`."), &list_of(BLOCK), &body);
            let body = format!("__rt::set_successors_from(self.op, ir.as_mut(), {index}, value)");
            self.setter(name, &format!("&[{BLOCK}]"), &body);
        } else {
            let body = format!("self.op.successor(ir, {index})");
            self.getter(name, &format!(" The successor `{name}`."), BLOCK, &body);
            self.setter(name, BLOCK, &format!("self.op.set_successor(ir, {index}, value)"));
        }
    }
}
