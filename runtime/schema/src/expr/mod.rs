//! Compiled predicates and value expressions.
//!
//! The compiler has checked their types, so a value carries none beyond its [`Sort`]. Most of the
//! C++ vocabulary is defined in terms of the few [`Function`]s here.

mod class;
mod function;
mod signature;

pub use class::{Builtin, Class, DefRef, is_same_name};
pub use function::{Function, Operator};
pub use signature::{Signature, Sort, StandIn, is_getter_of};

use crate::HookId;

/// Names the variable of an [`Expr::Let`] or an [`Expr::Each`]. The nearest binding counts.
pub type LocalId = u32;

described! {
    /// An expression over types, attributes and ops.
    pub enum Expr {
        /// No type, attribute or value. It counts as false.
        Null,
        /// A truth value.
        Bool(bool),
        /// An integer or a case of an enum.
        Int(i128),
        /// The bits of a `double`.
        Float(u64),
        /// A string.
        String(String),
        /// A list.
        List(Vec<Expr>),
        /// `$_self`.
        Subject,
        /// `$0`, `$1` and so on.
        Argument(u32),
        /// A variable.
        Local(LocalId),
        /// `$_op`.
        Op,
        /// A declared group of the op: its one item or null, or a list if it is variadic.
        Group {
            /// What the group holds.
            part: Part,
            /// Its index among those groups.
            index: u32,
        },
        /// The types of a group of operands or results. Those of operands are known before the op
        /// exists.
        GroupType {
            /// What the group holds.
            part: Part,
            /// Its index among those groups.
            index: u32,
        },
        /// The attribute in a slot of the op, or null.
        Slot(u32),
        /// Negation.
        Not(Box<Expr>),
        /// Whether all hold.
        All(Vec<Expr>),
        /// Whether one holds.
        Any(Vec<Expr>),
        /// A choice.
        If {
            /// What decides.
            condition: Box<Expr>,
            /// The value if it holds.
            then: Box<Expr>,
            /// The value if not.
            otherwise: Box<Expr>,
        },
        /// Binds a variable.
        Let {
            /// The variable.
            local: LocalId,
            /// Its value.
            value: Box<Expr>,
            /// Its scope.
            body: Box<Expr>,
        },
        /// Binds a variable to each item of a list in turn.
        Each {
            /// What becomes of the results.
            gather: Gather,
            /// The variable.
            local: LocalId,
            /// The items.
            list: Box<Expr>,
            /// The result for an item.
            body: Box<Expr>,
        },
        /// Arithmetic or a comparison.
        Binary {
            /// The operator.
            operator: Operator,
            /// Its left side.
            lhs: Box<Expr>,
            /// Its right side.
            rhs: Box<Expr>,
        },
        /// Whether a value belongs to a class. Null belongs to none.
        Isa {
            /// The class.
            class: Class,
            /// The value.
            value: Box<Expr>,
        },
        /// The attribute that holds a parameter of a type or attribute, or null.
        Param {
            /// The definition.
            def: DefRef,
            /// The index of the parameter.
            index: u32,
            /// The instance.
            value: Box<Expr>,
        },
        /// An instance of a `TypeDef` or an `AttrDef`.
        Make {
            /// The definition.
            def: DefRef,
            /// For each parameter, the attribute that holds it, or null.
            params: Vec<Expr>,
        },
        /// A query or a constructor.
        Call {
            /// The function.
            function: Function,
            /// Its arguments.
            args: Vec<Expr>,
        },
        /// A call of hand-written code.
        Hook {
            /// The function.
            hook: HookId,
            /// Its arguments.
            args: Vec<Expr>,
        },
    }

    /// What a group of an op holds.
    #[derive(Copy)]
    pub enum Part {
        /// Operands.
        Operand,
        /// Results.
        Result,
        /// Regions.
        Region,
        /// Successors.
        Successor,
    }

    /// What [`Expr::Each`] gives.
    #[derive(Copy)]
    pub enum Gather {
        /// Whether the body holds for every item.
        All,
        /// Whether it holds for one.
        Any,
        /// The list of its values.
        Map,
        /// The items for which it holds.
        Filter,
    }
}

impl Expr {
    /// Calls `visit` on each direct part.
    fn for_each_child<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        match self {
            Self::List(items)
            | Self::All(items)
            | Self::Any(items)
            | Self::Make { params: items, .. }
            | Self::Call { args: items, .. }
            | Self::Hook { args: items, .. } => items.iter().for_each(visit),
            Self::Not(value) | Self::Isa { value, .. } | Self::Param { value, .. } => visit(value),
            Self::Let { value: first, body: second, .. }
            | Self::Each { list: first, body: second, .. }
            | Self::Binary { lhs: first, rhs: second, .. } => {
                visit(first);
                visit(second);
            }
            Self::If { condition, then, otherwise } => {
                visit(condition);
                visit(then);
                visit(otherwise);
            }
            _ => {}
        }
    }

    /// Calls `visit` on it and on all its parts, however deep.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        self.for_each_child(&mut |child| child.walk(visit));
    }

    /// Whether it or one of its parts, however deep, passes `test`.
    pub fn contains(&self, mut test: impl FnMut(&Self) -> bool) -> bool {
        let mut is_found = false;
        self.walk(&mut |part| is_found = is_found || test(part));
        is_found
    }

    /// The hooks that it may call, each once.
    pub fn hooks(&self) -> Vec<HookId> {
        let mut hooks = Vec::new();
        self.walk(&mut |expr| {
            if let Self::Hook { hook, .. } | Self::Isa { class: Class::Undeclared { hook, .. }, .. } =
                expr
                && !hooks.contains(hook)
            {
                hooks.push(*hook);
            }
        });
        hooks
    }
}
