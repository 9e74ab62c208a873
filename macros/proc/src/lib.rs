//! The procedural macros of opsmith. Use them through the `opsmith` crate.

mod inline;
mod options;
mod report;

use opsmith_codegen::Shown;
use opsmith_ods::Root;
use opsmith_tablegen::{Diagnostic, Sources};
use proc_macro::TokenStream;
use proc_macro2::Span;
use quote::quote;
use syn::LitStr;
use syn::parse::{ParseStream, Parser};

use inline::Inline;
use options::{Options, manifest_dir};

/// Turns a `.td` file into Rust items, where the macro is called.
///
/// The file is relative to the crate's `Cargo.toml`, or else on the include path. Editing it, or
/// any file that it includes, rebuilds the crate.
///
/// ```text
/// opsmith::include_td!("defs/toy.td");
/// opsmith::include_td!("mlir/Dialect/Arith/IR/ArithOps.td", include = [env!("MLIR")], hooks = optional);
/// ```
///
/// | Option | Meaning |
/// |---|---|
/// | `include = ["dir", env!("VAR")]` | Folders to search, before the crate's own and the base library. |
/// | `defines = ["NAME"]` | Names for `#ifdef`. |
/// | `dialect = "name"` | The dialect to generate, where the file has ops of several. |
/// | `hooks = optional` | Hooks may be left unwritten. Those that are written are used. |
/// | `modules = { arith = path::to::arith }` | The Rust module that has another dialect's definitions. |
#[proc_macro]
pub fn include_td(input: TokenStream) -> TokenStream {
    run(input, |input, options| {
        let (span, name) = (input.span(), options.string(input)?);
        options.parse_trailing(input)?;
        let folders = std::iter::once(manifest_dir()).chain(options.read.include_dirs.clone());
        let found = folders.map(|folder| folder.join(&name)).find(|path| path.is_file());
        Ok(Input::File(found.unwrap_or_else(|| name.into()), span))
    })
}

/// Turns TableGen into Rust items, where the macro is called.
///
/// It takes bare tokens, or a string for text that is not made of Rust's tokens. `mlir/IR/OpBase.td`
/// is included already. The options of [`include_td!`] follow a string, or come before bare tokens
/// as `#![hooks = optional]`.
///
/// ```text
/// opsmith::td! { def Toy : Dialect { let name = "toy"; } }
/// opsmith::td!(r##" def Toy : Dialect { let name = "t"#"oy"; } "##, hooks = optional);
/// ```
#[proc_macro]
pub fn td(input: TokenStream) -> TokenStream {
    run(input, |input, options| {
        if input.peek(LitStr) {
            let text = Inline::from_string(&input.parse()?);
            options.parse_trailing(input)?;
            return Ok(Input::Inline(text));
        }
        options.parse_leading(input)?;
        Ok(Input::Inline(Inline::from_tokens(input.parse::<proc_macro2::TokenStream>()?.into())))
    })
}

enum Input {
    File(std::path::PathBuf, Span),
    Inline(Inline),
}

impl Input {
    fn root(&self) -> Root {
        match self {
            Self::File(path, _) => Root::File(path.clone()),
            Self::Inline(inline) => inline.root(),
        }
    }

    /// The token that a diagnostic is about, or else the one that led to it.
    fn show(&self, diagnostic: &Diagnostic, sources: &Sources) -> Shown {
        let inline = match self {
            Self::File(_, span) => return Shown::Near(*span),
            Self::Inline(inline) => inline,
        };
        let primary = diagnostic.primary_span(sources);
        let notes = diagnostic.notes.iter().map(|note| note.span);
        let mut spans = std::iter::once(primary).chain(notes).chain(sources.include_chain(primary));
        let is_root = |file| sources.files().next().is_some_and(|root| std::ptr::eq(root, file));
        let token = |span| {
            let position = sources.position(span).filter(|at| is_root(at.file))?;
            Some((span, inline.token_at(position.range.start)?))
        };
        match spans.find_map(token) {
            Some((span, (token, true))) if span == primary => Shown::On(token.into()),
            Some((_, (token, _))) => Shown::Near(token.into()),
            None => Shown::Near(Span::call_site()),
        }
    }
}

fn run(
    tokens: TokenStream,
    parse: fn(ParseStream<'_>, &mut Options) -> syn::Result<Input>,
) -> TokenStream {
    let mut options = Options::default();
    let input = match (|input: ParseStream<'_>| parse(input, &mut options)).parse(tokens) {
        Ok(input) => input,
        Err(error) => return error.into_compile_error().into(),
    };
    options.read.include_dirs.push(manifest_dir());
    let mut loaded = opsmith_ods::load(input.root(), &options.read);
    let show = |diagnostic: &Diagnostic, sources: &Sources| input.show(diagnostic, sources);
    let items = opsmith_codegen::expand(&mut loaded, &options.write, &show);

    let sources = loaded.sources();
    // Whoever adopts a foreign dialect cannot mend what it warns of.
    let shown =
        loaded.diagnostics.iter().filter(|found| found.is_error() || !options.write.optional_hooks);
    let reports = shown.map(|diagnostic| {
        let report = if diagnostic.is_error() { report::error } else { report::warning };
        let (span, message) = show(diagnostic, sources).message(diagnostic, sources);
        report(&message, span)
    });
    // Cargo watches the files that rustc itself reads.
    let files = loaded
        .files_read
        .iter()
        .filter_map(|path| std::path::absolute(path).ok()?.into_os_string().into_string().ok());
    let tracked = options.tracked;
    quote!(#(#reports)* #items #tracked #(const _: &[u8] = ::core::include_bytes!(#files);)*).into()
}
