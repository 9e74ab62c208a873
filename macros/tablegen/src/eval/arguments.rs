//! Template parameters and arguments, for classes and multiclasses alike.

use super::Evaluator;
use super::report::wrong_type;
use super::resolve::Binding;
use crate::Diagnostic;
use crate::data::record::{ClassData, Parameter};
use crate::data::symbol::Symbol;
use crate::data::term::{Argument, Kind, Term};
use crate::syntax::ast::{ArgumentExpr, Declared, Name, Reference};

fn is_complete(value: Term<'_>) -> bool {
    match value.kind {
        Kind::Unset => false,
        Kind::Bits(parts) | Kind::List(parts) => parts.iter().all(|part| is_complete(part)),
        _ => true,
    }
}

/// `Name<type a, type b = ...>`.
fn signature(name: &str, parameters: &[Parameter<'_>]) -> String {
    let written: Vec<_> = parameters
        .iter()
        .map(|parameter| {
            format!(
                "{} {}{}",
                parameter.ty,
                parameter.name.text,
                if parameter.is_optional { " = ..." } else { "" }
            )
        })
        .collect();
    format!("`{name}<{}>`", written.join(", "))
}

impl<'a> Evaluator<'a> {
    /// The variable called `name` of `owner`, which is a class's name and `:` or a multiclass's and `::`.
    pub(super) fn owned_variable(
        &mut self,
        owner: [&str; 2],
        name: &str,
        parameter: Option<u32>,
    ) -> Symbol<'a> {
        let mut text = bumpalo::collections::String::with_capacity_in(
            owner[0].len() + 2 + name.len(),
            self.arena,
        );
        text.push_str(owner[0]);
        text.push_str(owner[1]);
        text.push_str(name);
        self.symbols.unique(text.into_bump_str(), parameter)
    }

    /// Declares `NAME` and the parameters in the innermost scope.
    pub(super) fn declare_parameters(
        &mut self,
        owner: [&str; 2],
        name: Term<'a>,
        declared: &[Declared<'_, 'a>],
    ) -> &'a [Parameter<'a>] {
        let name_symbol = self.symbols.intern("NAME");
        self.scopes.declare(name_symbol, name);
        self.arena.alloc_slice_fill_with(declared.len(), |index| {
            let Declared { ty, name: Name { symbol: name, span }, value } = declared[index];
            let ty = self.named_type(&ty);
            let given = match value {
                Some(value) => self.value(value, Some(ty)),
                None => self.constants.unset,
            };
            let default = self.field_value(given, ty).unwrap_or_else(|| {
                let message = format!(
                    "`{}` has type `{ty}`, but its default has type `{}`",
                    name.text, given.ty
                );
                self.error(value.map_or(span, |value| value.span), message)
            });
            if self.scopes.innermost_has(name) {
                self.error(span, format!("there is already a template argument `{}`", name.text));
            }
            let variable = self.owned_variable(owner, name.text, Some(index as u32));
            self.scopes.declare(name, self.variable(variable, ty, span));
            Parameter { name, variable, ty, default, is_optional: is_complete(default) }
        })
    }

    /// The class that `name` names. Reports it if there is none.
    pub(super) fn class_named(&mut self, name: Name<'a>) -> Option<&'a ClassData<'a>> {
        let (class, text) = (name.symbol.class.get(), name.symbol.text);
        if class.is_none() && !self.is_lost(text) {
            let error = if self.multiclasses.contains_key(&name.symbol.id) {
                Diagnostic::error(name.span, format!("`{text}` is a multiclass, not a class"))
                    .with_help("use it with `defm`")
            } else if name.symbol.def.get().is_some() {
                Diagnostic::error(name.span, format!("`{text}` is a record, not a class"))
            } else {
                let error = Diagnostic::error(name.span, format!("there is no class `{text}`"));
                self.suggest(error, text, self.classes.iter().map(|class| class.name.text))
            };
            self.reject(error);
        }
        class
    }

    /// The class that `reference` names and its arguments, unless they are in error.
    pub(super) fn class_use(
        &mut self,
        reference: &Reference<'_, 'a>,
    ) -> Option<(&'a ClassData<'a>, &'a [Argument<'a>])> {
        let Some(class) = self.class_named(reference.name) else {
            self.check_stray_arguments(reference.arguments);
            return None;
        };
        Some((class, self.arguments(class.parameters.get(), reference)?))
    }

    /// Looks for mistakes of their own in arguments that have no parameter.
    pub(super) fn check_stray_arguments(&mut self, arguments: &[ArgumentExpr<'_, 'a>]) {
        for argument in arguments {
            self.value(argument.value, Some(self.types.any));
        }
    }

    /// The arguments of `reference`, each of its parameter's type. `None` if they do not match up.
    pub(super) fn arguments(
        &mut self,
        parameters: &[Parameter<'a>],
        reference: &Reference<'_, 'a>,
    ) -> Option<&'a [Argument<'a>]> {
        let written = reference.arguments;
        let blank = Argument { index: 0, is_named: false, value: self.constants.unset };
        let arguments = self.arena.alloc_slice_fill_copy(written.len(), blank);
        let (mut position, mut positional) = (0, 0);
        while position < written.len() {
            let ArgumentExpr { name, value: expr } = written[position];
            let index = match name {
                None if position == positional && position < parameters.len() => {
                    positional += 1;
                    position
                }
                _ => match named_parameter(parameters, &arguments[..position], reference) {
                    Ok(index) => index,
                    Err(error) => {
                        self.reject(error);
                        self.check_stray_arguments(&written[position..]);
                        return None;
                    }
                },
            };
            let Parameter { name: parameter, ty, .. } = parameters[index];
            let given = self.value(expr, Some(ty));
            let value = match self.cast(given, ty) {
                Some(_) if name.is_some() && given.is_unset() => {
                    self.error(expr.span, "an argument given by name cannot be `?`")
                }
                Some(value) => value,
                None => {
                    let holder = format!(
                        "the argument `{}` of `{}`",
                        parameter.text, reference.name.symbol.text
                    );
                    self.reject(wrong_type(&holder, ty, given, expr.span))
                }
            };
            arguments[position] = Argument { index: index as u32, is_named: name.is_some(), value };
            position += 1;
        }
        let mut index = positional;
        while index < parameters.len() {
            if !parameters[index].is_optional
                && !arguments[positional..].iter().any(|argument| argument.index as usize == index)
            {
                let owner = reference.name.symbol.text;
                let message = format!(
                    "`{owner}` needs a value for its argument `{}`",
                    parameters[index].name.text
                );
                self.reject(
                    Diagnostic::error(reference.name.span, message)
                        .with_help(format!("it is declared as {}", signature(owner, parameters))),
                );
                return None;
            }
            index += 1;
        }
        Some(arguments)
    }

    /// A binding for each parameter, with room for one more.
    pub(super) fn bind_arguments(
        &mut self,
        parameters: &[Parameter<'a>],
        mut arguments: &[Argument<'a>],
    ) -> Vec<Binding<'a>> {
        self.steps += parameters.len() as u64;
        let mut bindings = Vec::with_capacity(parameters.len() + 1);
        let mut rest = parameters;
        while let [parameter, tail @ ..] = rest {
            bindings.push(Binding::to_default(parameter.variable, parameter.default));
            rest = tail;
        }
        let slots = bindings.as_mut_slice();
        while let [argument, tail @ ..] = arguments {
            let index = argument.index as usize;
            slots[index] = Binding::new(parameters[index].variable, argument.value);
            arguments = tail;
        }
        bindings
    }
}

/// The parameter of the argument that follows `earlier`, if it is not simply the next one.
fn named_parameter<'a>(
    parameters: &[Parameter<'a>],
    earlier: &[Argument<'a>],
    reference: &Reference<'_, 'a>,
) -> Result<usize, Diagnostic> {
    let owner = reference.name.symbol.text;
    let argument = reference.arguments[earlier.len()];
    let Some(Name { symbol, span }) = argument.name else {
        return Err(if earlier.iter().any(|argument| argument.is_named) {
            Diagnostic::error(
                argument.value.span,
                "an argument without a name cannot follow one with a name",
            )
        } else {
            Diagnostic::error(argument.value.span, format!("too many arguments for `{owner}`"))
                .with_help(format!("it is declared as {}", signature(owner, parameters)))
        });
    };
    let Some(index) = parameters.iter().position(|parameter| std::ptr::eq(parameter.name, symbol))
    else {
        return Err(Diagnostic::error(
            span,
            format!("`{owner}` has no argument `{}`", symbol.text),
        )
        .with_suggestion(symbol.text, parameters.iter().map(|parameter| parameter.name.text)));
    };
    if earlier.iter().any(|argument| argument.index as usize == index) {
        return Err(Diagnostic::error(
            span,
            format!("the argument `{}` is given twice", symbol.text),
        ));
    }
    Ok(index)
}
