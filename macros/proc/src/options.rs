//! The options of the macros.

use std::path::PathBuf;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Error, Ident, LitStr, Result, Token, braced, bracketed, parenthesized};

const NAMES: [&str; 5] = ["include", "defines", "dialect", "hooks", "modules"];

#[derive(Default)]
pub struct Options {
    pub read: opsmith_ods::Options,
    pub write: opsmith_codegen::Options,
    /// Items that make Cargo rebuild when an environment variable that was read changes.
    pub tracked: TokenStream,
    given: Vec<String>,
}

/// The folder of the calling crate's `Cargo.toml`.
pub fn manifest_dir() -> PathBuf {
    std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into()
}

/// Parses items with commas between them, and perhaps after them, to the end of `input`.
fn each(input: ParseStream<'_>, mut item: impl FnMut(ParseStream<'_>) -> Result<()>) -> Result<()> {
    while !input.is_empty() {
        item(input)?;
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(())
}

impl Options {
    /// `, name = value, ...` after a macro's first argument.
    pub fn parse_trailing(&mut self, input: ParseStream<'_>) -> Result<()> {
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
        each(input, |input| self.parse_option(input))
    }

    /// Any `#![name = value, ...]` before bare tokens.
    pub fn parse_leading(&mut self, input: ParseStream<'_>) -> Result<()> {
        while input.peek(Token![#]) && input.peek2(Token![!]) {
            let inside;
            input.parse::<Token![#]>()?;
            input.parse::<Token![!]>()?;
            bracketed!(inside in input);
            if inside.cursor().ident().is_some_and(|(name, _)| name == "doc") {
                inside.parse::<TokenStream>()?;
            }
            each(&inside, |input| self.parse_option(input))?;
        }
        Ok(())
    }

    fn parse_option(&mut self, input: ParseStream<'_>) -> Result<()> {
        let ident = input.call(Ident::parse_any).map_err(|error| {
            Error::new(error.span(), "expected an option, such as `hooks = optional`")
        })?;
        let name = ident.to_string();
        if !NAMES.contains(&&*name) {
            let help = match opsmith_tablegen::did_you_mean(&name, NAMES) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("the options are `{}`", NAMES.join("`, `")),
            };
            return Err(Error::new(ident.span(), format!("unknown option `{name}`; {help}")));
        }
        if self.given.contains(&name) {
            return Err(Error::new(ident.span(), format!("the option `{name}` is given twice")));
        }
        input.parse::<Token![=]>()?;
        match &*name {
            "include" => self.read.include_dirs = self.folders(input)?,
            "defines" => self.read.defines = self.list(input, |_, text| Ok(text))?,
            "dialect" => self.read.dialect = Some(self.string(input)?),
            "hooks" => self.write.optional_hooks = hooks(input)?,
            _ => self.write.modules = modules(input)?,
        }
        self.given.push(name);
        Ok(())
    }

    fn folders(&mut self, input: ParseStream<'_>) -> Result<Vec<PathBuf>> {
        self.list(input, |span, text| {
            let folder = manifest_dir().join(text);
            if folder.is_dir() {
                Ok(folder)
            } else {
                Err(Error::new(span, format!("`{}` is not a folder", folder.display())))
            }
        })
    }

    fn list<T>(
        &mut self,
        input: ParseStream<'_>,
        convert: fn(proc_macro2::Span, String) -> Result<T>,
    ) -> Result<Vec<T>> {
        let (inside, mut items);
        bracketed!(inside in input);
        items = Vec::new();
        each(&inside, |input| {
            items.push(convert(input.span(), self.string(input)?)?);
            Ok(())
        })?;
        Ok(items)
    }

    /// A string, `env!("NAME")`, or a `concat!` of those.
    pub fn string(&mut self, input: ParseStream<'_>) -> Result<String> {
        if input.peek(LitStr) {
            return Ok(input.parse::<LitStr>()?.value());
        }
        let expected = input.error("expected a string, `env!(...)` or `concat!(...)`");
        let Some(name) =
            input.parse::<Ident>().ok().filter(|name| name == "env" || name == "concat")
        else {
            return Err(expected);
        };
        let inside;
        input.parse::<Token![!]>()?;
        parenthesized!(inside in input);
        if name == "concat" {
            let mut text = String::new();
            each(&inside, |input| self.string(input).map(|piece| text += &piece))?;
            return Ok(text);
        }
        let variable: LitStr = inside.parse()?;
        self.tracked.extend(quote!(
            const _: ::core::option::Option<&str> = ::core::option_env!(#variable);
        ));
        std::env::var(variable.value()).map_err(|error| {
            Error::new(variable.span(), format!("cannot read `{}`: {error}", variable.value()))
        })
    }
}

fn hooks(input: ParseStream<'_>) -> Result<bool> {
    let expected = input.error("expected `optional` or `required`");
    match input.parse::<Ident>() {
        Ok(word) if word == "optional" || word == "required" => Ok(word == "optional"),
        _ => Err(expected),
    }
}

/// `{ name = path, "other::name" = path }`.
fn modules(input: ParseStream<'_>) -> Result<Vec<(String, String)>> {
    let (inside, mut modules);
    braced!(inside in input);
    modules = Vec::new();
    each(&inside, |input| {
        let name = match input.parse::<Option<LitStr>>()? {
            Some(name) => name.value(),
            None => input.call(Ident::parse_any)?.unraw().to_string(),
        };
        input.parse::<Token![=]>()?;
        let mut path = input.parse::<Option<Token![::]>>()?.to_token_stream().to_string();
        path += &input.call(Ident::parse_any)?.to_string();
        while input.parse::<Option<Token![::]>>()?.is_some() {
            path += &format!("::{}", input.call(Ident::parse_any)?);
        }
        modules.push((name, path));
        Ok(())
    })?;
    Ok(modules)
}
