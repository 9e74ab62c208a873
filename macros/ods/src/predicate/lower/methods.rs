//! Calls of methods.

use opsmith_schema::expr::{Expr, StandIn};

use super::calls::{pending, pending_member};
use super::overloads::is_root;
use super::{Failure, Lowered, Lowerer};
use crate::model::Interface;
use crate::predicate::syntax::Name;
use crate::predicate::ty::{Family, Ty, Typed};
use crate::predicate::vocabulary::{self, Entry};
use crate::{Mistake, words};

/// The methods of `Type` and `Attribute` that the vocabulary leaves out.
const OTHER_ROOT_METHODS: [&str; 10] = [
    "dump",
    "getAbstractAttribute",
    "getAbstractType",
    "getAsOpaquePointer",
    "getImpl",
    "print",
    "replace",
    "replaceImmediateSubElements",
    "walk",
    "walkImmediateSubElements",
];

/// The classes of the vocabulary whose methods `ty` has, nearest first.
fn ancestry(ty: &Ty) -> Vec<&'static str> {
    fn core_bases(interface: &Interface, classes: &mut Vec<&'static str>) {
        let class = vocabulary::class(&interface.class_name).filter(|_| interface.is_core);
        classes.extend(class.map(|class| class.name));
        interface.bases.iter().for_each(|base| core_bases(base, classes));
    }
    let mut classes = Vec::new();
    match ty {
        Ty::List(_) => classes.push("list"),
        Ty::Optional(_) => classes.push("optional"),
        Ty::String => classes.push("str"),
        Ty::Float => classes.push("float"),
        Ty::EnumAttr(_) => classes.extend(["IntegerAttr", "TypedAttr"]),
        Ty::Interface(interface) => core_bases(interface, &mut classes),
        Ty::Def(def) => {
            let uses = def.traits.iter().filter_map(|listed| listed.as_interface());
            uses.for_each(|used| core_bases(&used.interface, &mut classes));
        }
        Ty::Builtin(class) => {
            let mut next = Some(*class);
            while let Some(class) = next {
                classes.push(class.name);
                next = vocabulary::class(class.base);
            }
        }
        _ => {}
    }
    classes.extend(ty.family().map(Family::root));
    classes
}

impl Lowerer<'_> {
    /// The overloads of a method (after `.`) or of a static function (after `::`).
    pub(super) fn inherited(
        &self,
        ty: &Ty,
        separator: &str,
        name: &str,
    ) -> Option<&'static [Entry]> {
        let mut key = String::new();
        for class in ancestry(ty) {
            key.clear();
            key.push_str(class);
            key.push_str(separator);
            key.push_str(name);
            if let entries @ [_, ..] = vocabulary::overloads(&key) {
                return Some(entries);
            }
        }
        None
    }

    pub(super) fn is_range(&self, ty: &Ty) -> bool {
        self.inherited(ty, ".", "range").is_some()
    }

    /// Whether a bare call of `name` inside a member of `this` calls a method.
    pub(super) fn has_method(&self, this: &Ty, name: &str, arity: usize) -> bool {
        let is_getter = arity == 0
            && (name.starts_with("get") || name.starts_with("is") || name.starts_with("has"));
        is_getter
            || self.inherited(this, ".", name).is_some()
            || crate::cpp::after_function(self.members(this), name).is_some()
    }

    pub(super) fn method(&mut self, receiver: Typed, name: &str, args: Vec<Typed>) -> Lowered {
        if matches!(name, "getContext" | "getLoc") {
            return Ok(Ty::class("MLIRContext").of(Expr::Null));
        }
        if !matches!(receiver.ty, Ty::Builtin(_))
            && let Some(value) = self.declared_method(&receiver, name, &args)?
        {
            return Ok(value);
        }
        match self.inherited(&receiver.ty, ".", name) {
            Some(overloads) => self.invoke(overloads, Some(receiver), args),
            None => self.other_method(receiver, name, args),
        }
    }

    fn other_method(&mut self, receiver: Typed, name: &str, mut args: Vec<Typed>) -> Lowered {
        match &receiver.ty {
            Ty::Optional(item) => self.method((**item).clone().of(receiver.expr), name, args),
            Ty::Pending(call) => {
                args.splice(..0, call.args.iter().cloned());
                Ok(pending(
                    format!("{}().{name}", call.detail),
                    format!("{}_{name}", call.name),
                    args,
                ))
            }
            ty if self.is_range(ty) => {
                let (list, item) = self.range(receiver)?;
                self.method(Ty::list(item).of(list), name, args)
            }
            ty if is_root(ty) && !OTHER_ROOT_METHODS.contains(&name) => {
                Err(Failure::no_such_method(ty, name))
            }
            // An enum of a dialect's own C++ counts as an integer here, and may have methods.
            Ty::Bool => Err(Failure::no_such_method(&receiver.ty, name)),
            Ty::Builtin(_) if self.is_misspelt(&receiver.ty, name) => {
                Err(Failure::no_such_method(&receiver.ty, name))
            }
            Ty::Def(_)
            | Ty::Interface(_)
            | Ty::Op(_)
            | Ty::ThisOp
            | Ty::Undeclared(..)
            | Ty::Any => {
                let class = match (&receiver.ty, self.op) {
                    (Ty::ThisOp, Some(op)) => op.class_name.clone(),
                    (ty, _) => ty.to_string(),
                };
                let is_accessor = matches!(receiver.ty, Ty::Undeclared(..)) && args.is_empty();
                args.insert(0, receiver);
                Ok(pending_member(
                    &class,
                    name,
                    args,
                    is_accessor.then(|| StandIn::Accessor(name.to_owned())),
                ))
            }
            _ => Err(Failure::Untranslatable),
        }
    }

    /// Whether `name` has the letters of a method of `ty` in another order or case, or lacks one.
    fn is_misspelt(&self, ty: &Ty, name: &str) -> bool {
        let lacks_one = |known: &str| {
            (0..known.len()).any(|at| name.strip_prefix(&known[..at]) == Some(&known[at + 1..]))
        };
        let mut known = ancestry(ty).into_iter().flat_map(vocabulary::methods_of);
        known.any(|known| {
            words::has_same_letters(known, name) || lacks_one(known) && !known.ends_with('s')
        })
    }

    pub(super) fn template_method(
        &mut self,
        receiver: Typed,
        name: &Name,
        args: Vec<Typed>,
    ) -> Lowered {
        let classes = &name.template_args[..];
        match &*name.path {
            "getType" | "getAttr" if receiver.ty.is(Family::Ambient) => {
                let class = self.class_named(&classes[0].path).ok_or(Failure::Untranslatable)?;
                self.call_static(class, "get", args)
            }
            "hasTrait" => self.has_trait(&classes[0], receiver),
            "hasPromiseOrImplementsInterface" => self.isa_any(classes, receiver),
            "getDefiningOp" | "getAttrOfType" => {
                let found = self.method(receiver, &name.path, args)?;
                self.dyn_cast(classes, found)
            }
            "hasAttrOfType" => {
                let found = self.method(receiver, "getAttr", args)?;
                self.isa_any(classes, found)
            }
            "getValues" | "getSplatValue" | "getAsRange" | "getAsValueRange" => {
                let ty = self.type_named(&classes[0]).ok_or(Failure::Untranslatable)?;
                self.typed_elements(receiver, &name.path, ty)
            }
            function => {
                let result = self.cast_function(function, classes, &mut vec![receiver]);
                result.unwrap_or(Err(Failure::Untranslatable))
            }
        }
    }

    fn typed_elements(&mut self, receiver: Typed, method: &str, ty: Ty) -> Lowered {
        let plain = if method.starts_with("getAs") { "getValue" } else { method };
        let held = self.method(receiver, plain, Vec::new())?;
        if matches!(held.ty, Ty::Pending(_)) {
            return Err(Failure::Untranslatable);
        }
        if method == "getSplatValue" {
            return self.of_attribute(held.expr, ty);
        }
        let mut item_ty = ty.clone();
        let list = self.map_items(held.expr, &Ty::class("Attribute"), |this, item| {
            let mut item = this.of_attribute(item.expr, ty.clone())?;
            if method == "getAsValueRange" {
                item = this.method(item, "getValue", Vec::new())?;
            }
            item_ty = item.ty;
            Ok(item.expr)
        })?;
        Ok(Ty::list(item_ty).of(list))
    }
}

/// Adds to the mistake of calling `name` on a `ty` where such a method is to be found.
pub(super) fn advise_on_method(mistake: Mistake, ty: &Ty, name: &str) -> Mistake {
    let owns_it = |class: &&str| vocabulary::methods_of(class).any(|method| method == name);
    let owners: Vec<_> = vocabulary::class_names().filter(owns_it).map(Ty::class).collect();
    match (owners.iter().find(|owner| owner.family() == ty.family()), owners.first()) {
        (Some(owner), _) => {
            mistake.help(format!("cast it first: `::llvm::cast<{owner}>(...).{name}`"))
        }
        (None, Some(owner)) => mistake.help(format!("`{name}` is a method of `{owner}`")),
        _ => mistake.suggest(name, ancestry(ty).into_iter().flat_map(vocabulary::methods_of)),
    }
}
