//! Why an expression has no value.

use std::fmt;

use opsmith_schema::HookId;

use crate::registry::DialectPart;

pub(crate) type Outcome<T = super::Datum> = Result<T, Fault>;

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// It asked a value for what that does not have, as a failed `cast` does. A check fails.
    Undefined,
    /// It asked for the type of an optional operand, result or attribute that is absent. A check
    /// does not apply.
    Absent,
    /// It needs a hook that was not supplied.
    MissingHook(HookId),
    /// It needs a type or an attribute that is not registered, or whose text could not be read.
    Unregistered,
}

impl Fault {
    /// Whether the answer could be had with more of the dialect's code.
    pub fn is_unknown(self) -> bool {
        matches!(self, Self::MissingHook(_) | Self::Unregistered)
    }

    /// Its text, with the name of a missing hook.
    pub fn explain(self, part: &DialectPart) -> String {
        match self {
            Self::MissingHook(id) if let Some(hook) = part.desc().hooks.get(id as usize) => {
                format!("it needs the hook for '{}'", hook.detail)
            }
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Undefined => "it is not defined for these types and attributes",
            Self::Absent => "it needs an optional operand or attribute that is absent",
            Self::MissingHook(_) => "it needs a hook that was not supplied",
            Self::Unregistered => "it needs a type or an attribute that is not registered in full",
        })
    }
}
