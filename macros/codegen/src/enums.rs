//! Enums and flag sets.

use opsmith_ods::model::{BitEnum, Enum};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;
use rustc_hash::FxHashSet;

use crate::scope::Scope;
use crate::{Output, docs, markdown, names};

pub fn emit(scope: &Scope<'_>, info: &Enum, name: &str, out: &mut Output) {
    let title = if info.bits.is_some() { "A set of flags" } else { "An enum" };
    let (docs, ident) = (docs::with_deprecation(title, &info.header), names::ident(name));
    let (item, conversions) = match &info.bits {
        Some(bits) => flag_set(scope, info, bits, &ident, out),
        None => plain(scope, info, &ident, out),
    };
    out.items.push(quote!(#docs #item));
    let cases = info.cases.iter().map(|case| {
        let (text, value) = (&case.spelling, Literal::u64_unsuffixed(case.value));
        quote!((#text, #value))
    });
    let width = Literal::u32_unsuffixed(info.width);
    out.impls.push(quote! {
        impl __rt::Enum for #ident {
            const NAME: &'static str = #name;
            const WIDTH: u32 = #width;
            const CASES: &'static [(&'static str, u64)] = &[#(#cases),*];
            #conversions
        }

        __rt::enum_text!(#ident);
    });
}

fn integer(info: &Enum) -> Ident {
    names::ident(&format!("u{}", info.width.next_power_of_two().clamp(8, 64)))
}

/// The Rust name and the documentation of each case.
fn name_cases(info: &Enum) -> impl Iterator<Item = (Ident, String)> {
    info.cases.iter().map(|case| {
        (
            names::ident(&names::case(info, &case.symbol)),
            format!(" {}.", markdown::code(&case.spelling)),
        )
    })
}

/// The item, and its conversions from and to a number.
fn plain(
    scope: &Scope<'_>,
    info: &Enum,
    name: &Ident,
    out: &mut Output,
) -> (TokenStream, TokenStream) {
    let integer = integer(info);
    let mut seen = FxHashSet::default();
    let (mut variants, mut docs, mut values) = (Vec::new(), Vec::new(), Vec::new());
    for (case, (variant, doc)) in info.cases.iter().zip(name_cases(info)) {
        // A second name for a value is another way to write it in text.
        if seen.insert(case.value) {
            variants.push(variant);
            docs.push(doc);
            values.push(Literal::u64_unsuffixed(case.value));
        }
    }
    let item = quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(dead_code, non_camel_case_types, clippy::all, clippy::pedantic)]
        #[repr(#integer)]
        pub enum #name {
            #(#[doc = #docs] #variants = #values,)*
        }
    };
    let option = scope.inner("::core::option::Option");
    out.impls.push(quote! {
        impl #name {
            #[doc = " Every case, in the order of the definition."]
            pub const ALL: &'static [Self] = &[#(Self::#variants),*];

            #[doc = " Its number."]
            #[inline]
            pub const fn value(self) -> #integer {
                self as #integer
            }

            #[doc = " The case with this number."]
            #[inline]
            pub const fn from_value(value: #integer) -> #option<Self> {
                match value {
                    #(#values => #option::Some(Self::#variants),)*
                    _ => #option::None,
                }
            }
        }
    });
    (item, conversions(scope, "value", "from_value"))
}

/// As [`plain`], for a bit enum.
fn flag_set(
    scope: &Scope<'_>,
    info: &Enum,
    bits: &BitEnum,
    name: &Ident,
    out: &mut Output,
) -> (TokenStream, TokenStream) {
    let integer = integer(info);
    let item = quote! {
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        #[allow(clippy::all, clippy::pedantic)]
        pub struct #name(#integer);
    };
    let (constants, docs): (Vec<_>, Vec<_>) = name_cases(info).unzip();
    let values = info.cases.iter().map(|case| Literal::u64_unsuffixed(case.value));
    let all = Literal::u64_unsuffixed(info.cases.iter().fold(0, |all, case| all | case.value));
    out.impls.push(quote! {
        impl #name {
            #(#[doc = #docs] pub const #constants: Self = Self(#values);)*
        }

        __rt::flag_set!(#name, #integer, #all);
    });
    let (separator, prefers_groups) = (&bits.separator, bits.prints_primary_groups);
    let (option, conversions) =
        (scope.inner("::core::option::Option"), conversions(scope, "bits", "from_bits"));
    let conversions = quote! {
        const FLAGS: #option<(&'static str, bool)> = #option::Some((#separator, #prefers_groups));
        #conversions
    };
    (item, conversions)
}

fn conversions(scope: &Scope<'_>, to: &str, from: &str) -> TokenStream {
    let (to, from, option) =
        (names::ident(to), names::ident(from), scope.inner("::core::option::Option"));
    quote! {
        #[inline]
        fn to_u64(self) -> u64 {
            ::core::convert::From::from(self.#to())
        }

        #[inline]
        fn from_u64(value: u64) -> #option<Self> {
            Self::#from(::core::convert::TryFrom::try_from(value).ok()?)
        }
    }
}
