//! Doc comments.

use opsmith_ods::model::Header;
use proc_macro2::TokenStream;
use quote::quote;

use crate::markdown;

/// One line of documentation that is known to be safe.
pub fn line(text: &str) -> TokenStream {
    let text = format!(" {text}");
    quote!(#[doc = #text])
}

/// `title`, with a summary from the definition after it if there is one.
pub fn titled(title: &str, summary: &str) -> String {
    let summary = markdown::sanitize_line(summary);
    match summary.trim_end_matches('.') {
        "" => format!(" {title}."),
        summary => format!(" {title}: {summary}."),
    }
}

/// The documentation of a definition.
pub fn header(title: &str, header: &Header) -> TokenStream {
    described(&titled(title, &header.summary), &header.description)
}

/// The same, and `#[deprecated]` if the definition is.
pub fn with_deprecation(title: &str, definition: &Header) -> TokenStream {
    let (docs, reason) = (header(title, definition), definition.deprecated.iter());
    quote!(#docs #(#[deprecated = #reason])*)
}

/// A first line that is known to be safe, and a description from a definition.
pub fn described(first: &str, description: &str) -> TokenStream {
    if description.trim().is_empty() {
        return quote!(#[doc = #first]);
    }
    let lines = markdown::sanitize(description);
    let lines =
        lines.iter().map(|line| if line.is_empty() { String::new() } else { format!(" {line}") });
    quote!(#[doc = #first] #[doc = ""] #(#[doc = #lines])*)
}
