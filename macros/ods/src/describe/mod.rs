//! Turns a model into the description that the runtime follows.

mod def;
mod op;
mod traits;

use std::mem;

use opsmith_schema::expr::Expr;
use opsmith_schema::{ConstraintId, DialectDesc, HookId, HookKind, NamedAttrDesc};

use crate::model::{Dialect, Model, NamedAttr, Place};
use crate::param_kind::qualified_class;
use crate::predicate;
use crate::{Compiled, Mistake, Tables, check, cpp};

struct Describer<'m> {
    model: &'m Model,
    tables: Tables,
    /// The hooks that each constraint calls, as far as they have been asked for.
    constraint_hooks: Vec<Vec<HookId>>,
    hook_uses: Vec<(String, HookId)>,
    mistakes: &'m mut Vec<Mistake>,
}

pub(crate) fn dialect(model: Model, mistakes: &mut Vec<Mistake>) -> Compiled {
    let mut describer = Describer {
        model: &model,
        tables: Tables::default(),
        constraint_hooks: Vec::new(),
        hook_uses: Vec::new(),
        mistakes,
    };
    let desc = describer.definitions();
    let Describer { tables, hook_uses, .. } = describer;
    let Tables { enums, constraints, hooks, hook_places, .. } = tables;
    Compiled {
        model,
        desc: DialectDesc { enums, constraints, hooks, ..desc },
        hook_places,
        hook_uses,
    }
}

impl Describer<'_> {
    fn definitions(&mut self) -> DialectDesc {
        let model = self.model;
        let mut desc = match &model.dialect {
            Some(own) => self.owned_by(&own.name, own.header.place, |this| this.dialect(own)),
            None => DialectDesc::default(),
        };
        for info in &model.enums {
            self.tables.enum_id(info);
        }
        for (defs, descs) in [(&model.types, &mut desc.types), (&model.attrs, &mut desc.attrs)] {
            for def in defs {
                descs.push(self.owned_by(&def.name, def.header.place, |this| this.def(def)));
            }
        }
        for attr in &model.named_attrs {
            let place = attr.header.place;
            desc.named_attrs
                .push(self.owned_by(&attr.scoped_name, place, |this| this.named_attr(attr)));
        }
        for op in &model.ops {
            desc.ops.push(self.owned_by(&op.name, op.header.place, |this| this.op(op)));
        }
        check::references(model, &desc, self.mistakes);
        desc
    }

    /// Runs `describe`, and charges the hooks and mistakes that it finds to one definition.
    fn owned_by<T>(
        &mut self,
        name: &str,
        place: Place,
        describe: impl FnOnce(&mut Self) -> T,
    ) -> T {
        name.clone_into(&mut self.tables.owner);
        self.tables.own_hooks.clear();
        let described = describe(self);
        self.mistakes.extend(self.tables.mistakes.drain(..).map(|mistake| mistake.within(place)));
        let mut hooks = mem::take(&mut self.tables.needed_hooks);
        hooks.sort_unstable();
        hooks.dedup();
        self.hook_uses.extend(hooks.into_iter().map(|hook| (name.to_owned(), hook)));
        described
    }

    /// The hook that the bit `field` of the record at `place` asks for, if it is set.
    fn hook_if(
        &mut self,
        is_set: bool,
        kind: HookKind,
        place: Place,
        field: &'static str,
    ) -> Option<HookId> {
        is_set.then(|| self.tables.hook(kind, field, place.field(field)))
    }

    /// Charges the hooks of a constraint, which an earlier definition may have compiled.
    fn uses(&mut self, constraint: ConstraintId) -> ConstraintId {
        let known = self.constraint_hooks.len();
        let new = self.tables.constraints[known..].iter();
        self.constraint_hooks.extend(new.map(|constraint| constraint.predicate.hooks()));
        self.tables.needed_hooks.extend(&self.constraint_hooks[constraint as usize]);
        constraint
    }

    /// Charges the hooks of an expression.
    fn evaluates(&mut self, expr: Expr) -> Expr {
        if !self.tables.hooks.is_empty() {
            self.tables.needed_hooks.extend(expr.hooks());
        }
        expr
    }

    fn dialect(&mut self, dialect: &Dialect) -> DialectDesc {
        use HookKind::{Canonicalizer, Folder, Verifier};
        let mut hook =
            |is_set, kind, field| self.hook_if(is_set, kind, dialect.header.place, field);
        DialectDesc {
            name: dialect.name.clone(),
            is_partial: dialect.is_partial,
            op_attr_verifier: hook(
                dialect.has_operation_attr_verify,
                Verifier,
                "hasOperationAttrVerify",
            ),
            region_arg_attr_verifier: hook(
                dialect.has_region_arg_attr_verify,
                Verifier,
                "hasRegionArgAttrVerify",
            ),
            region_result_attr_verifier: hook(
                dialect.has_region_result_attr_verify,
                Verifier,
                "hasRegionResultAttrVerify",
            ),
            constant_materializer: hook(
                dialect.has_constant_materializer,
                Folder,
                "hasConstantMaterializer",
            ),
            canonicalizer: hook(dialect.has_canonicalizer, Canonicalizer, "hasCanonicalizer"),
            ..DialectDesc::default()
        }
    }

    fn named_attr(&mut self, attr: &NamedAttr) -> NamedAttrDesc {
        let constraint =
            predicate::class_constraint(self.model, &mut self.tables, &attr.value_type);
        NamedAttrDesc {
            mnemonic: attr.mnemonic.value.clone(),
            class: self.attribute_class(&attr.value_type),
            always_scoped: attr.always_scoped,
            constraint: self.uses(constraint),
            allowed_ops: attr.allowed_ops.iter().map(|op| op.value.clone()).collect(),
        }
    }

    /// The full name of a class of attributes that is written inside the dialect's namespace.
    fn attribute_class(&self, written: &str) -> String {
        if written.trim_ascii_start().starts_with("::") {
            return cpp::bare(written).to_owned();
        }
        qualified_class(self.model, written, self.model.cpp_namespace())
    }
}
