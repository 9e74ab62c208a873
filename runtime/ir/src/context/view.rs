//! The macro behind the typed views of types and attributes.

/// Declares a `Copy` wrapper of `$parent` that dereferences to it, converts into `$base` and
/// compares with it, and that `$cast` makes when `$test` holds.
macro_rules! view {
    ($(#[$meta:meta])* $name:ident($parent:ty): $base:ty, $cast:path, |$ctx:pat_param, $value:ident| $test:expr) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name($parent);

        impl $crate::context::Wraps<$base> for $name {
            #[inline]
            fn wrap(value: $base) -> Self {
                Self($crate::context::Wraps::wrap(value))
            }
        }

        impl $cast for $name {
            #[inline]
            #[track_caller]
            fn cast_from($ctx: &$crate::context::Context, $value: $base) -> Option<Self> {
                $test.then(|| $crate::context::Wraps::wrap($value))
            }
        }

        impl std::ops::Deref for $name {
            type Target = $parent;

            #[inline]
            fn deref(&self) -> &$parent {
                &self.0
            }
        }

        impl From<$name> for $base {
            #[inline]
            fn from(view: $name) -> Self {
                view.0.into()
            }
        }

        impl PartialEq<$base> for $name {
            #[inline]
            fn eq(&self, other: &$base) -> bool {
                <$base>::from(*self) == *other
            }
        }
    };
}

pub(crate) use view;

/// Makes a view without testing the value, for callers that know its kind.
pub(crate) trait Wraps<Base> {
    fn wrap(value: Base) -> Self;
}

/// The value from a checked constructor, for the constructor that panics at its caller instead.
#[track_caller]
pub(crate) fn valid<T>(checked: Result<T, InvalidValue>) -> T {
    match checked {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

/// Why a `try_new` refused its arguments, in MLIR's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidValue(pub(crate) String);

impl std::fmt::Display for InvalidValue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for InvalidValue {}

/// Returns an [`InvalidValue`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::context::InvalidValue(format!($($message)+)));
        }
    };
}

pub(crate) use require;

/// Reads the interned data of a view, whose kind is known.
macro_rules! fields {
    ($view:expr, $ctx:expr, $pattern:pat => $value:expr) => {
        match $view.data($ctx) {
            Some($pattern) => $value,
            _ => unreachable!("a view wraps a value of its own kind"),
        }
    };
}

pub(crate) use fields;
