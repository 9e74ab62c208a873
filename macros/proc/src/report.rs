//! Hands diagnostics to rustc.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;

pub fn error(message: &str, span: Span) -> TokenStream {
    quote_spanned!(span=> ::core::compile_error! { #message })
}

/// Stable Rust has no other way for a macro to warn than to use something deprecated.
pub fn warning(message: &str, span: Span) -> TokenStream {
    quote_spanned! {span=>
        const _: () = {
            #[deprecated = #message]
            const DEFINITION: () = ();
            DEFINITION
        };
    }
}
