//! The text of classes and `def`s.

use std::cell::Cell;
use std::ptr;

use super::Evaluator;
use super::draft::Draft;
use super::expand::Entry;
use super::report::shown;
use super::scope::Bare;
use super::setting::Setting;
use crate::data::operator::Operator;
use crate::data::record::{Check, ClassBody, ClassData, Declaration, FieldData, Parent, ancestors};
use crate::data::term::{Kind, Term};
use crate::data::types::{self, Type, TypeKind};
use crate::syntax::ast::{Assignment, Body, CheckExpr, Declared, Expr, Item, Name, Reference};
use crate::{Diagnostic, Span};

impl<'a> Evaluator<'a> {
    pub(super) fn class(
        &mut self,
        name: Name<'a>,
        declared: &[Declared<'_, 'a>],
        body: Body<'_, 'a>,
        extent: Span,
    ) {
        let Some(class) = self.declare_class(name) else { return };
        class.span.set(name.span);
        class.extent.set(extent);
        let own_name = self.variable(class.name_variable, self.types.string, name.span);
        let scope = self.scopes.enter();
        self.draft = Some(Draft::new(own_name, false, name.span));
        self.open_class = Some(class);
        class.parameters.set(self.declare_parameters([name.symbol.text, ":"], own_name, declared));
        class.body.set(self.body(body).as_class_body(self.arena));
        self.open_class = None;
        self.scopes.leave(scope);
    }

    /// A new class, or one that was declared ahead with nothing in it.
    fn declare_class(&mut self, name: Name<'a>) -> Option<&'a ClassData<'a>> {
        let Name { symbol, span } = name;
        if let Some(earlier) = symbol.class.get() {
            let body = earlier.body.get();
            if body.fields.is_empty()
                && body.parents.is_empty()
                && earlier.parameters.get().is_empty()
            {
                return Some(earlier);
            }
            let error =
                Diagnostic::error(span, format!("there is already a class `{}`", symbol.text));
            self.reject(error.with_note(earlier.span.get(), "it is first defined here"));
            return None;
        }
        if !self.type_aliases.is_empty() && self.type_aliases.contains_key(&symbol.id) {
            self.error(span, format!("there is already a type `{}`", symbol.text));
        }
        let class = &*self.arena.alloc(ClassData {
            name: symbol,
            span: Cell::new(span),
            extent: Cell::new(span),
            name_variable: self.owned_variable([symbol.text, ":"], "NAME", None),
            parameters: Cell::new(&[]),
            body: Cell::new(ClassBody::EMPTY),
            own_type: Cell::new(None),
        });
        let alone = std::slice::from_ref(self.arena.alloc(class));
        class.own_type.set(Some(types::allocate(self.arena, TypeKind::Record(alone))));
        symbol.class.set(Some(class));
        self.classes.push(class);
        Some(class)
    }

    /// Lets the open class be used in its own text, with what it has so far.
    pub(super) fn publish_if_open(&mut self, class: &ClassData<'a>) {
        if let (Some(open), Some(draft)) = (self.open_class, &mut self.draft)
            && ptr::eq(open, class)
        {
            self.steps += draft.fields.len() as u64;
            class.body.set(draft.as_class_body(self.arena));
        }
    }

    pub(super) fn def_statement(
        &mut self,
        name: Option<Expr<'_, 'a>>,
        body: Body<'_, 'a>,
        keyword: Span,
    ) {
        self.draft = Some(match name {
            Some(name) => Draft::new(self.record_name(name), false, name.span),
            None => {
                let first_name = self.anonymous_name();
                let variable = self.symbols.unique(first_name.text, None);
                Draft::new(self.variable(variable, self.types.string, keyword), true, keyword)
            }
        });
        let failures = self.report.failures;
        let mut draft = self.body(body);
        draft.is_broken |= self.report.failures != failures && !self.report.is_speculating;
        draft.share_index(self.arena);
        self.add_entry(Entry::Def(draft));
    }

    /// The name of a `def` or `defm`.
    pub(super) fn record_name(&mut self, expr: Expr<'_, 'a>) -> Term<'a> {
        let name = self.expr(expr, Some(self.types.string), Bare::Text);
        if !name.ty.is_a(self.types.string) {
            let error = Diagnostic::error(
                expr.span,
                format!("a record's name is a string, but {} has type `{}`", shown(name), name.ty),
            );
            return self.reject(error.with_help("paste it to a name with `#`"));
        }
        self.within_multiclass(name)
    }

    /// In a multiclass, a name that does not use `NAME` starts with it.
    pub(super) fn within_multiclass(&mut self, name: Term<'a>) -> Term<'a> {
        match self.surroundings.multiclass_name {
            Some(prefix) if !matches!(prefix.kind, Kind::Variable(variable) if name.mentions(variable)) => {
                self.operate_here(
                    Operator::StrConcat,
                    self.types.string,
                    &[prefix, name],
                    name.span,
                )
            }
            _ => name,
        }
    }

    /// Changes the open draft. Names cannot be looked up meanwhile.
    fn edit<T>(&mut self, change: impl FnOnce(&mut Self, &mut Draft<'a>) -> T) -> T {
        let mut draft = self.draft.take().expect("a record is open");
        let result = change(self, &mut draft);
        self.draft = Some(draft);
        result
    }

    fn open_draft(&mut self) -> &mut Draft<'a> {
        self.draft.as_mut().expect("a record is open")
    }

    /// Reads `body` into the open draft, and closes it.
    fn body(&mut self, body: Body<'_, 'a>) -> Draft<'a> {
        let scope = self.scopes.enter_record();
        for parent in body.parents {
            self.add_parent(parent);
        }
        if let (Some(class), [_, ..], [_, ..]) = (self.open_class, body.parents, body.items) {
            // Its superclasses decide where a value of the class itself may stand.
            let parents = self.open_draft().parents;
            let ancestors = self.arena.alloc_slice_copy(&ancestors(parents).collect::<Vec<_>>());
            class.body.set(self.arena.alloc(ClassBody { parents, ancestors, ..*ClassBody::EMPTY }));
        }
        if !self.surroundings.settings.is_empty() {
            self.edit(Self::apply_outer_settings);
        }
        for item in body.items {
            self.item(item);
        }
        self.scopes.leave(scope);
        self.draft.take().expect("a record is open")
    }

    fn add_parent(&mut self, reference: &Reference<'_, 'a>) {
        let span = reference.name.span;
        match self.class_use(reference) {
            Some((class, _)) if matches!(self.open_class, Some(open) if class.is_or_derives_from(open)) =>
            {
                self.error(span, "a class cannot derive from itself");
            }
            Some((class, arguments)) => {
                return self
                    .edit(|this, draft| this.inherit(draft, Parent { class, span }, arguments));
            }
            None => {}
        }
        self.open_draft().is_broken = true;
    }

    pub(super) fn apply_outer_settings(&mut self, draft: &mut Draft<'a>) {
        for index in 0..self.surroundings.settings.len() {
            let setting = self.surroundings.settings[index];
            self.steps += 1;
            self.apply_setting(draft, &setting);
        }
    }

    fn item(&mut self, item: &Item<'_, 'a>) {
        match *item {
            Item::Field { declared, may_stay_open } => {
                let position = self.declare_field(declared, may_stay_open);
                if let Some(value) = declared.value {
                    self.assign(position, &Assignment { name: declared.name, bits: &[], value });
                }
            }
            Item::Let(ref assignment) => match self.open_draft().position(assignment.name.symbol) {
                Some(position) => self.assign(position, assignment),
                None => {
                    let setting = self.setting(assignment, Some(self.types.any));
                    self.edit(|this, draft| this.apply_setting(draft, &setting));
                }
            },
            Item::Defvar(name, value) => {
                let value = self.value(value, None);
                self.define_variable(name, value);
            }
            Item::Check(check) => {
                let check = self.check(check);
                self.open_draft().checks.push(check);
            }
            Item::Broken => self.open_draft().is_broken = true,
        }
    }

    /// Adds a field with no value, and gives its position. One declared again keeps its first type.
    fn declare_field(&mut self, declared: Declared<'_, 'a>, may_stay_open: bool) -> usize {
        let Name { symbol: name, span } = declared.name;
        let ty = self.named_type(&declared.ty);
        if name.text == "NAME" {
            self.error(span, "`NAME` is reserved, and cannot be a field");
        } else if self.scopes.innermost_has(name) {
            self.error(span, format!("there is already a variable `{}` in this scope", name.text));
        }
        let earlier = self.open_draft().position(name);
        let declaration = match earlier {
            Some(position) => self.open_draft().fields[position].declaration,
            None => self.arena.alloc(Declaration { name, ty, may_stay_open }),
        };
        let value = match ty.kind {
            TypeKind::Any => self.constants.poison,
            _ => self
                .field_value(self.constants.unset, declaration.ty)
                .unwrap_or(self.constants.unset),
        };
        let (draft, field) = (self.open_draft(), FieldData { declaration, value, span });
        match earlier {
            Some(position) => draft.fields[position] = field,
            None => draft.push(field),
        }
        earlier.unwrap_or(draft.fields.len() - 1)
    }

    fn assign(&mut self, position: usize, assignment: &Assignment<'_, 'a>) {
        let mut field = self.open_draft().fields[position];
        let setting = self.setting(assignment, Some(field.declaration.ty));
        self.set_field(&mut field, &setting);
        self.open_draft().fields[position] = field;
    }

    pub(super) fn setting(
        &mut self,
        assignment: &Assignment<'_, 'a>,
        expected: Option<Type<'a>>,
    ) -> Setting<'a> {
        let Assignment { name: Name { symbol: name, span }, bits, value: expr } = *assignment;
        let mut setting = Setting {
            name,
            span,
            bits: &[],
            value: self.value(expr, expected),
            value_span: expr.span,
        };
        if !bits.is_empty() {
            match self.bit_positions(bits) {
                Some(bits) => setting.bits = bits,
                None => setting.value = self.constants.poison,
            }
        }
        setting
    }

    pub(super) fn check(&mut self, check: CheckExpr<'_, 'a>) -> Check<'a> {
        let condition = check.condition.map(|condition| self.value(condition, None));
        let mut message =
            self.speculate(condition.is_none(), |this| this.value(check.message, None));
        if let (None, Kind::Def(_)) = (condition, message.kind) {
            message =
                self.operate_here(Operator::Repr, self.types.string, &[message], message.span);
        }
        Check {
            span: check.condition.map_or(check.keyword, |condition| condition.span),
            condition,
            message,
        }
    }
}
