//! The Rust form of an interface's methods.

use opsmith_ods::cpp;
use opsmith_ods::model::{Interface, InterfaceKind, Method};

use super::cpp_body;
use super::cpp_type::{Role, translate};
use crate::names::{self, Locals};
use crate::scope::Scope;
use crate::types::{BUILDER, CONTEXT, IR, option_of};

/// A method that has a Rust form.
pub struct Signature<'m> {
    pub method: &'m Method,
    pub name: String,
    pub is_static: bool,
    /// Names and types. The first is the IR, the context or a builder.
    pub parameters: Vec<(String, String)>,
    /// Empty where it returns nothing.
    pub result: String,
    /// The inside of its default body.
    pub default: Option<String>,
    /// The getter that its C++ body returns, and nothing more.
    pub forwards_to: Option<String>,
}

/// Those of the interface's own methods whose types Rust has.
pub fn signatures<'m>(scope: &Scope<'_>, info: &'m Interface) -> Vec<Signature<'m>> {
    let mut taken = Locals::default();
    let translated = info.methods.iter().filter_map(|method| {
        let mut signature = signature(scope, info, method)?;
        signature.name = taken.add(&signature.name);
        Some(signature)
    });
    translated.collect()
}

fn signature<'m>(scope: &Scope<'_>, info: &Interface, method: &'m Method) -> Option<Signature<'m>> {
    let is_static = method.is_static || info.kind == InterfaceKind::Dialect;
    let name =
        if method.is_rust { names::snake(&method.name) } else { names::method(&method.name) };
    let first = match info.kind {
        InterfaceKind::Op if is_static => ("ctx", format!("&{CONTEXT}")),
        InterfaceKind::Op if changes_ir(method, &name) => ("ir", format!("&mut {IR}")),
        InterfaceKind::Op => ("ir", format!("&{IR}")),
        _ => ("ctx", format!("&{CONTEXT}")),
    };
    let mut parameters = parameters(scope, info, method, first)?;
    let mut result = result(scope, info, method)?;
    // A C++ method that gives nothing back, in any way, is there to change the IR.
    let gives_nothing = result.is_empty() && parameters.iter().all(|(_, ty)| !ty.contains("&mut"));
    if info.kind == InterfaceKind::Op && !is_static && !method.is_rust && gives_nothing {
        parameters[0].1 = format!("&mut {IR}");
    }
    if !method.is_rust {
        result = result.replace('&', if is_static { "&'static " } else { "&'ir " });
    }
    if result.contains("'ir") && !parameters[0].1.contains("'ir") {
        parameters[0].1 = parameters[0].1.replacen('&', "&'ir ", 1);
    }
    let body = method
        .body
        .as_ref()
        .or(method.default_body.as_ref())
        .map(|body| cpp_body::statements(body));
    let default = match &body {
        _ if method.is_rust => method.rust_default.as_ref().map(|body| body.value.clone()),
        Some(body) if cpp_body::only_fails(body) && result.starts_with("::opsmith::Result<") => {
            let (first, message) = (&parameters[0].0, format!("does not implement `{name}`"));
            let error = match info.kind {
                InterfaceKind::Op if !is_static => {
                    format!("Op::error(*self, {first}, {message:?})")
                }
                _ => {
                    format!("Diagnostic::error({first}, ::opsmith::Location::UNKNOWN, {message:?})")
                }
            };
            Some(format!("::core::result::Result::Err(::opsmith::{error})"))
        }
        body => body.as_deref().and_then(|body| cpp_body::constant(body, &result)),
    };
    let forwards_to = body.as_deref().and_then(cpp_body::forwarded_getter);
    Some(Signature { method, name, is_static, parameters, result, default, forwards_to })
}

/// Goes by the name, since C++ marks no method of an op `const`.
fn changes_ir(method: &Method, name: &str) -> bool {
    match name.split_once('_') {
        Some(("set", _)) => true,
        Some(("erase" | "insert" | "remove" | "replace", _)) => !method.is_rust,
        _ => false,
    }
}

fn parameters(
    scope: &Scope<'_>,
    info: &Interface,
    method: &Method,
    first: (&str, String),
) -> Option<Vec<(String, String)>> {
    let mut all = vec![(first.0.to_owned(), first.1)];
    for (index, argument) in method.arguments.iter().enumerate() {
        let name = names::snake(if argument.name.is_empty() { "argument" } else { &argument.name });
        if method.is_rust {
            if index == 0 && ["ir", "ctx", "builder"].contains(&&*name) {
                all.clear();
            }
            all.push((name, argument.ty.trim().to_owned()));
            continue;
        }
        match cpp::unqualified(cpp::bare(&argument.ty).trim_end_matches(['*', ' '])) {
            "MLIRContext" | "Builder" => {}
            "OpBuilder" | "RewriterBase" | "PatternRewriter" => {
                all[0] = ("builder".to_owned(), format!("&mut {BUILDER}<'_>"));
            }
            _ => all
                .push((name, translate(scope, &argument.ty, &info.cpp_namespace, Role::Argument)?)),
        }
    }
    // A handle means nothing without the IR.
    let is_handle = |word: &str| ["Value", "Op", "Region", "Block", "Use"].contains(&word);
    let has_handle =
        all.iter().any(|(_, ty)| ty.split(|c: char| !c.is_alphanumeric()).any(is_handle));
    if !method.is_rust && all[0].0 == "ctx" && has_handle {
        all[0] = ("ir".to_owned(), format!("&{IR}"));
    }
    let mut locals = Locals::default();
    Some(all.into_iter().map(|(name, ty)| (locals.add(&name), ty)).collect())
}

fn result(scope: &Scope<'_>, info: &Interface, method: &Method) -> Option<String> {
    let written = method.return_type.trim();
    if matches!(written, "void" | "()" | "") {
        return Some(String::new());
    }
    if method.is_rust {
        return Some(written.to_owned());
    }
    let ty = translate(scope, written, &info.cpp_namespace, Role::Result)?;
    // By MLIR's conventions these may give a null attribute.
    let may_be_null = method.name.ends_with("Attr") || method.name.ends_with("OrNull");
    Some(if may_be_null && ty != "bool" && !ty.contains('<') { option_of(&ty) } else { ty })
}

impl Signature<'_> {
    /// `fn name(self, ir: &Ir) -> T`.
    pub fn text(&self) -> String {
        let types = self.parameters.iter().map(|(_, ty)| ty);
        let lifetime =
            if types.chain([&self.result]).any(|ty| ty.contains("'ir")) { "<'ir>" } else { "" };
        let receiver = (!self.is_static).then(|| "self".to_owned());
        let parameters =
            self.parameters.iter().map(|(name, ty)| format!("{}: {ty}", names::escaped(name)));
        let parameters = receiver.into_iter().chain(parameters).collect::<Vec<_>>().join(", ");
        let arrow = if self.result.is_empty() { "" } else { " -> " };
        format!("fn {}{lifetime}({parameters}){arrow}{}", names::escaped(&self.name), self.result)
    }
}
