//! The traits of `custom` directives. Uses of one name with the same types share a trait.

use opsmith_ods::format::{Argument, Item, Mode, Shape, Signature, def_directives, op_directives};
use opsmith_schema::{DefSyntax, HookId, OpSyntax};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::OwnTrait;
use crate::held::Held;
use crate::names::{self, Locals};
use crate::scope::Scope;
use crate::types::{BLOCK, OP, REGION, TYPE, VALUE, list_of, option_of, result_of, vec_of};
use crate::{Output, markdown};

struct Directive<'a> {
    name: &'a str,
    is_of_op: bool,
    is_optional: bool,
    arguments: Vec<Parameter>,
    hooks: Vec<HookId>,
}

struct Parameter {
    name: String,
    kind: Kind,
}

#[derive(PartialEq)]
struct Kind {
    is_bound: bool,
    /// Its type in the parser and in the printer.
    types: [String; 2],
    /// For an attribute, a property or a parameter.
    codec: Option<String>,
}

pub fn emit(scope: &Scope<'_>, out: &mut Output) {
    let mut directives: Vec<Directive<'_>> = Vec::new();
    let mut add = |signature: Signature, is_of_op, field: &dyn Fn(usize) -> Held| {
        let name = &*scope.desc.hooks[signature.hook as usize].detail;
        let mut locals = Locals::default();
        for taken in ["parser", "printer", "op"] {
            locals.add(taken);
        }
        let arguments = signature.args.iter().map(|argument| Parameter {
            name: names::escaped(&locals.add(&names::snake(&argument.name))),
            kind: kind(argument, field),
        });
        let arguments: Vec<_> = arguments.collect();
        let is_same = |known: &&mut Directive<'_>| {
            (known.name, known.is_of_op, known.is_optional) == (name, is_of_op, signature.optional)
                && known
                    .arguments
                    .iter()
                    .map(|known| &known.kind)
                    .eq(arguments.iter().map(|new| &new.kind))
        };
        match directives.iter_mut().find(is_same) {
            Some(known) => known.hooks.push(signature.hook),
            None => directives.push(Directive {
                name,
                is_of_op,
                is_optional: signature.optional,
                arguments,
                hooks: vec![signature.hook],
            }),
        }
    };

    let (model, desc) = (scope.model, scope.desc);
    for (op, desc) in model.ops.iter().zip(&desc.ops) {
        if let OpSyntax::Format(format) = &desc.syntax
            && !format.hooks.is_empty()
        {
            for signature in op_directives(op, format) {
                add(signature, true, &|slot| Held::slot(scope, op, slot));
            }
        }
    }
    for (def, desc) in
        model.types.iter().zip(&desc.types).chain(model.attrs.iter().zip(&desc.attrs))
    {
        if let DefSyntax::Format(format) = &desc.syntax
            && scope.module_of_def(def).is_none()
        {
            for signature in def_directives(def, format) {
                add(signature, false, &|at| {
                    Held::parameter(scope, &def.parameters[at], &desc.params[at])
                });
            }
        }
    }
    for directive in directives {
        directive.own_trait(scope).emit(scope, &directive.hooks, out);
    }
}

fn kind(argument: &Argument, field: &dyn Fn(usize) -> Held) -> Kind {
    let is_bound = argument.mode == Mode::Bound;
    let items = match argument.item {
        Item::Field(index) => {
            let held = field(index).unborrowed();
            let held = if argument.shape == Shape::Optional { held.optional() } else { held };
            return Kind { is_bound, types: [held.get.clone(), held.get], codec: Some(held.codec) };
        }
        Item::Operand => ["::opsmith::text::UnresolvedOperand", VALUE],
        Item::Type => [TYPE; 2],
        Item::Dictionary => ["::opsmith::NamedAttribute"; 2],
        Item::Region => [REGION; 2],
        Item::Successor => [BLOCK; 2],
        Item::Text => ["&str"; 2],
    };
    let types = items.map(|item| match argument.shape {
        Shape::One => item.to_owned(),
        Shape::Optional => option_of(item),
        Shape::List => list_of(item),
        Shape::Lists => vec_of(&list_of(item)),
    });
    Kind { is_bound, types, codec: None }
}

impl Directive<'_> {
    fn own_trait(&self, scope: &Scope<'_>) -> OwnTrait {
        let prefix = if self.is_of_op { "Op" } else { "" };
        let listed = |side: usize, keep: fn(&Kind) -> bool| -> String {
            let kept = self.arguments.iter().filter(|argument| keep(&argument.kind));
            kept.map(|argument| format!(", {}: {}", argument.name, argument.kind.types[side]))
                .collect()
        };
        let bound = self.arguments.iter().filter(|argument| argument.kind.is_bound);
        let bound: Vec<&str> = bound.map(|argument| &*argument.kind.types[0]).collect();
        let parsed =
            if let [one] = bound[..] { one.to_owned() } else { format!("({})", bound.join(", ")) };
        let parsed = result_of(&if self.is_optional { option_of(&parsed) } else { parsed });
        let (given, all) = (listed(0, |kind| !kind.is_bound), listed(1, |_| true));
        let op = if self.is_of_op { format!(", op: {OP}") } else { String::new() };
        let parse = format!(
            "fn parse(parser: &mut ::opsmith::text::{prefix}Parser<'_>{given}) -> {parsed}"
        );
        let print =
            format!("fn print(printer: &mut ::opsmith::text::{prefix}Printer<'_>{op}{all})");
        let parse_doc = match self.is_optional {
            true => {
                " Reads the arguments that are no `ref`, in order, or gives `None` if they are absent."
            }
            false => " Reads the arguments that are no `ref`, in order.",
        };
        let written = format!("custom<{}>", self.name);
        OwnTrait {
            name: format!("{}Directive", names::class(self.name)),
            doc: format!(
                " The directive {}. The dialect's type implements it.",
                markdown::code(&written)
            ),
            methods: vec![(parse, parse_doc), (print, " Writes the arguments.")],
            glue: self.glue(scope),
            reason: format!("uses `{written}`"),
        }
    }

    fn glue(&self, scope: &Scope<'_>) -> TokenStream {
        let (mut given, mut all, mut bound, mut stores) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (index, Parameter { kind, .. }) in self.arguments.iter().enumerate() {
            let (at, local) = (Literal::usize_unsuffixed(index), format_ident!("parsed_{index}"));
            let codec = kind.codec.as_ref().map(|codec| scope.inner(codec));
            let (read, fail) = match &codec {
                Some(codec) => (quote!(__rt::argument::<#codec>(ctx, args.get(#at))), true),
                None if kind.types[0] == "&str" => (quote!(args.text(#at)), false),
                None => (quote!(args.get(#at)), false),
            };
            if kind.is_bound {
                let value = match codec {
                    None => quote!(#local),
                    Some(codec) if !kind.types[0].contains("::Vec<") => {
                        quote!(__rt::encode::<#codec>(ctx, #local))
                    }
                    Some(codec) if kind.types[0].starts_with("::core::option::Option<") => {
                        quote!(__rt::encode::<#codec>(ctx, #local.as_deref()))
                    }
                    Some(codec) => quote!(__rt::encode::<#codec>(ctx, &#local)),
                };
                stores.push(quote!(args.set(#at, #value);));
                bound.push(local);
            } else {
                given.push(if fail { quote!(__rt::parsed(parser, #read)?) } else { read.clone() });
            }
            all.push(if fail { quote!(__rt::verified(#read)) } else { read });
        }
        let (variant, op) =
            if self.is_of_op { (quote!(Op), quote!(op,)) } else { (quote!(Def), quote!()) };
        let call = quote!(__T::parse(parser, #(#given),*)?);
        let parse = match self.is_optional {
            true => {
                quote!(let ::core::option::Option::Some((#(#bound),*)) = #call else { return ::core::result::Result::Ok(false) };)
            }
            false => quote!(let (#(#bound),*) = #call;),
        };
        quote! {
            __rt::Hook::Directive(::opsmith::generated::DirectiveHook::#variant {
                parse: |parser, args| {
                    let ctx = parser.context();
                    #parse
                    #(#stores)*
                    ::core::result::Result::Ok(true)
                },
                print: |printer, #op args| {
                    let ctx = printer.context();
                    __T::print(printer, #op #(#all),*);
                },
            })
        }
    }
}
