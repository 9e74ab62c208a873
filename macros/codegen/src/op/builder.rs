//! The builders of an op: `build`, and `build_with` where there is more to give.

use opsmith_ods::model::{Argument, Arity, Op, TypeOrigin, Value};
use opsmith_schema::OpDesc;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use crate::builtin;
use crate::held::{Held, may_be_omitted};
use crate::names::{self, Locals};
use crate::scope::Scope;
use crate::types::{BLOCK, BUILDER, TYPE, VALUE, impl_into, option_of};

/// Where the types of the results come from.
#[derive(Clone, Copy, PartialEq)]
enum Types {
    /// The caller gives them.
    Given,
    /// The definition does.
    Declared,
    /// The definition does, through a function that is written by hand.
    Function,
    /// A hook that may refuse or be absent does.
    Fallible,
}

pub fn emit(scope: &Scope<'_>, op: &Op, desc: &OpDesc) -> TokenStream {
    let types = match &desc.inferred_results {
        _ if op.results.is_empty() => Types::Given,
        Some(types) if types.iter().all(|ty| ty.hooks().is_empty()) => Types::Declared,
        Some(_) if scope.options.optional_hooks => Types::Fallible,
        Some(_) => Types::Function,
        None if op.inference.by_hook => Types::Fallible,
        None => Types::Given,
    };
    let mut builders = Function::new(scope, op, desc, types, false).emit();
    let is_optional = |slot| may_be_omitted(desc, slot) && !is_sizes(op, slot);
    if matches!(types, Types::Function | Types::Fallible) {
        builders.extend(Function::new(scope, op, desc, Types::Given, true).emit());
    } else if (0..op.attributes.len()).any(is_optional) {
        builders.extend(Function::new(scope, op, desc, types, true).emit());
    }
    builders
}

/// Whether the slot has the sizes of a `VariadicOfVariadic`, which follow from its lists.
fn is_sizes(op: &Op, slot: usize) -> bool {
    op.operands.iter().any(|operand| operand.arity == Arity::VariadicOfVariadic { sizes: slot })
}

struct Function<'a, 's> {
    scope: &'a Scope<'s>,
    op: &'a Op,
    desc: &'a OpDesc,
    types: Types,
    /// Whether it takes the attributes that may be left out.
    is_full: bool,
    locals: Locals,
    parameters: Vec<TokenStream>,
}

impl<'a, 's> Function<'a, 's> {
    fn new(
        scope: &'a Scope<'s>,
        op: &'a Op,
        desc: &'a OpDesc,
        types: Types,
        is_full: bool,
    ) -> Self {
        let mut locals = Locals::default();
        locals.add("builder");
        Self { scope, op, desc, types, is_full, locals, parameters: Vec::new() }
    }

    fn parameter(&mut self, name: &str, ty: &str) -> Ident {
        let (name, ty) = (names::ident(&self.locals.add(name)), self.scope.inner(ty));
        self.parameters.push(quote!(#name: #ty));
        name
    }

    /// Adds the parameter for a group of `item`s, and gives it with the slice that it makes.
    fn group(&mut self, name: &str, arity: Arity, item: &str) -> (Ident, TokenStream) {
        let ty = match arity {
            Arity::Single => item.to_owned(),
            Arity::Optional => option_of(item),
            Arity::Variadic => format!("&[{item}]"),
            Arity::VariadicOfVariadic { .. } => format!("&[&[{item}]]"),
        };
        let name = self.parameter(name, &ty);
        let slice = match arity {
            Arity::Single => quote!(&[#name]),
            Arity::Optional => quote!(#name.as_slice()),
            Arity::Variadic => quote!(#name),
            Arity::VariadicOfVariadic { .. } => quote!(&#name.concat()),
        };
        (name, slice)
    }

    fn result_type(&mut self, result: &Value) -> (Ident, TokenStream) {
        let name = names::snake(if result.name.is_empty() { "result" } else { &result.name });
        let plural = if result.arity == Arity::Variadic { "s" } else { "" };
        let name = format!("{}_type{plural}", name.trim_end_matches('_'));
        if result.arity != Arity::Single {
            return self.group(&name, result.arity, TYPE);
        }
        let name = self.parameter(&name, &impl_into(TYPE));
        let slice = quote!(&[#name.into()]);
        (name, slice)
    }

    /// What the slot holds, unless it stays empty.
    fn attribute(&mut self, slot: usize) -> Option<TokenStream> {
        if is_sizes(self.op, slot) {
            return None;
        }
        let (desc, at) = (&self.desc.slots[slot], Literal::usize_unsuffixed(slot));
        let filled = (!desc.optional && desc.default.is_some())
            .then(|| quote!(__rt::filled(builder, &Self::OPSMITH_ID, #at)));
        let is_optional = may_be_omitted(self.desc, slot);
        if is_optional && !self.is_full {
            return filled;
        }
        let held = Held::slot(self.scope, self.op, slot);
        // A unit's `false` is its absence, and not a call for its default.
        let filled = filled.filter(|_| !held.is_unit()).into_iter();
        let held = if is_optional { held.optional() } else { held };
        let name = self.parameter(&names::snake(&self.op.attributes[slot].name), &held.argument());
        let encoded = held.encode(self.scope, &names::ident("builder"), &name);
        Some(quote!(#encoded #(.or_else(|| #filled))*))
    }

    /// The result types, if each is that of an operand or a constant, and so needs no evaluation.
    fn plain_types(&self, operands: &[Ident]) -> Option<Vec<TokenStream>> {
        let types = self.op.inference.results.iter().map(|source| {
            match &source.as_ref().filter(|source| source.transforms.is_empty())?.origin {
                TypeOrigin::Operand(index) => {
                    let operand = &operands[*index];
                    Some(quote!(__rt::same_type(builder, #operand)))
                }
                TypeOrigin::Built(call) => {
                    let name = builtin::type_constant(call)?;
                    Some(self.scope.inner(&format!("{TYPE}::{name}")))
                }
                _ => None,
            }
        });
        types.collect()
    }

    /// Whether every group is a single value, with no sizes, regions or successors to add.
    fn is_plain(&self) -> bool {
        let op = self.op;
        op.operands.iter().chain(&op.results).all(|value| value.arity == Arity::Single)
            && self.desc.slots.len() == op.attributes.len()
            && op.regions.is_empty()
            && op.successors.is_empty()
    }

    fn emit(mut self) -> TokenStream {
        let op = self.op;
        let given = op.results.iter().filter(|_| self.types == Types::Given).collect::<Vec<_>>();
        let (types, results): (Vec<_>, Vec<_>) =
            given.into_iter().map(|result| self.result_type(result)).unzip();
        let (mut operands, mut groups) = (Vec::new(), Vec::new());
        let mut slots = vec![None; op.attributes.len()];
        for argument in &op.arguments {
            match *argument {
                Argument::Operand(index) => {
                    let operand = &op.operands[index];
                    let name = if operand.name.is_empty() { "operand" } else { &operand.name };
                    let (name, group) = self.group(&names::snake(name), operand.arity, VALUE);
                    if let Arity::VariadicOfVariadic { sizes } = operand.arity {
                        slots[sizes] = Some(quote!(__rt::sizes(builder, #name)));
                    }
                    operands.push(name);
                    groups.push(group);
                }
                Argument::Attribute(slot) => {
                    slots[slot] = self.attribute(slot).or(slots[slot].take())
                }
            }
        }
        let plain_types = match self.types {
            _ if !self.is_plain() => None,
            Types::Given => Some(types.iter().map(|ty| quote!(#ty.into())).collect()),
            Types::Declared => self.plain_types(&operands),
            Types::Function | Types::Fallible => None,
        };
        while slots.pop_if(|slot| slot.is_none()).is_some() {}
        let absent = || self.scope.inner("::core::option::Option::None");
        let slots: Vec<_> = slots.into_iter().map(|slot| slot.unwrap_or_else(absent)).collect();

        let successors = op.successors.iter().map(|successor| {
            let arity = if successor.is_variadic { Arity::Variadic } else { Arity::Single };
            let name = if successor.name.is_empty() { "successor" } else { &successor.name };
            self.group(&names::snake(name), arity, BLOCK).1
        });
        let successors: Vec<_> = successors.collect();
        let fixed = Literal::usize_unsuffixed(
            op.regions.iter().filter(|region| !region.is_variadic).count(),
        );
        let more = op.regions.iter().find(|region| region.is_variadic).map(|region| {
            let name = names::snake(if region.name.is_empty() { "regions" } else { &region.name });
            let count = self.parameter(&format!("{}_count", name.trim_end_matches('_')), "usize");
            quote!(+ #count)
        });

        let call = |function| {
            quote! {
                __rt::#function(builder, &__rt::Parts(
                    &[#(#groups),*], &[#(#slots),*], &[#(#results),*], &[#(#successors),*], #fixed #more
                ))
            }
        };
        let (result, body) = match (self.types, plain_types) {
            (Types::Fallible, _) => (quote!(::opsmith::Result<Self>), call(quote!(try_build))),
            (_, Some(types)) => {
                let lists = quote!([#(#operands),*], [#(#slots),*], [#(#types),*]);
                (quote!(Self), quote!(__rt::build_plain(builder, #lists)))
            }
            (_, None) => (quote!(Self), call(quote!(build))),
        };
        let (name, doc) = match (self.is_full, self.types) {
            (true, _) => {
                ("build_with", " Builds the op from all that its definition does not fix.")
            }
            (_, Types::Fallible) => {
                ("build", " Builds the op, unless its result types cannot be inferred.")
            }
            _ => ("build", " Builds the op."),
        };
        let (name, builder, parameters) =
            (names::ident(name), self.scope.inner(BUILDER), self.parameters);
        quote! {
            #[doc = #doc]
            #[inline]
            pub fn #name(builder: &mut #builder<'_> #(, #parameters)*) -> #result { #body }
        }
    }
}
