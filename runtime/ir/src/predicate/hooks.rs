//! Calls the functions that a dialect supplies.

use opsmith_schema::expr::{Function, StandIn};
use opsmith_schema::{HookId, ParamKind};

use super::fault::{Fault, Outcome};
use super::instance::Instance;
use super::{Datum, Evaluator, FromDatum, attributes, param_default};
use crate::attributes::ArrayAttr;
use crate::registry::{DefId, DialectPart};
use crate::{Attribute, Context, Hook, Ir, Type};

/// A function that a predicate calls. It gives `None` if an argument is not of the kind it takes.
///
/// Its answer must depend only on its arguments, since verdicts are remembered.
pub type FunctionHook = fn(&Call<'_>) -> Option<Datum>;

/// The arguments of a [`FunctionHook`].
pub struct Call<'a> {
    ctx: &'a Context,
    ir: Option<&'a Ir>,
    args: &'a [Datum],
}

impl<'a> Call<'a> {
    /// The context.
    pub fn context(&self) -> &'a Context {
        self.ctx
    }

    /// The IR. It is there whenever an argument is part of one.
    pub fn ir(&self) -> Option<&'a Ir> {
        self.ir
    }

    /// The argument at `index`, if it is a `T`.
    pub fn arg<T: FromDatum>(&self, index: usize) -> Option<T> {
        T::from_datum(self.args.get(index)?)
    }
}

/// Whether a part lacks any of its hooks.
struct IsIncomplete(bool);

impl Evaluator<'_> {
    /// Whether the user chose to do without the checks that cannot be made.
    pub fn skips_unknown(&self) -> bool {
        let (ctx, part) = (self.ctx, self.part);
        let lacks_any = || {
            // An interface that an op's description meets needs no hook.
            let is_met = |hook: &opsmith_schema::HookDesc| {
                part.desc().ops.iter().any(|op| op.name == hook.owner && op.meets(&hook.detail))
            };
            let mut hooks = part.desc().hooks.iter().zip(0..);
            IsIncomplete(hooks.any(|(hook, id)| part.hook(id).is_none() && !is_met(hook)))
        };
        ctx.allows_missing_hooks()
            || part.hooks_are_optional(ctx) && part.extensions().get_or_init(lacks_any).0
    }

    pub(super) fn call_hook(&self, id: HookId, args: &[Datum]) -> Outcome {
        if let Some(Hook::Function(function)) = self.part.hook(id) {
            return function(&Call { ctx: self.ctx, ir: self.ir, args }).ok_or(Fault::Undefined);
        }
        let answer = match (stand_in(self.part, id), args) {
            (Some(StandIn::Accessor(getter)), [instance]) => {
                let param = Instance::of(self.ctx, instance).and_then(|of| of.by_getter(getter));
                param.and_then(|(param, held)| self.read(&param.kind, held.into()).ok())
            }
            (Some(StandIn::Constructor(class)), _) => {
                self.def_named(class).and_then(|def| self.construct(def, args).ok())
            }
            _ => None,
        };
        answer.ok_or(Fault::MissingHook(id))
    }

    /// Whether a call of the hook can have a value.
    pub(super) fn can_call(&self, id: HookId) -> bool {
        self.part.hook(id).is_some()
            || matches!(stand_in(self.part, id), Some(StandIn::Constructor(class)) if self.def_named(class).is_some())
    }

    /// The value of a parameter that `held` holds.
    fn read(&self, kind: &ParamKind, held: Datum) -> Outcome {
        let function = match kind {
            ParamKind::Integer { signed: true, .. } => Function::SignedValue,
            ParamKind::Bool | ParamKind::Integer { .. } | ParamKind::Enum(_) => {
                Function::UnsignedValue
            }
            ParamKind::Float => Function::FloatValue,
            ParamKind::String => Function::StringValue,
            ParamKind::Type(_) | ParamKind::SelfType => Function::TypeValue,
            ParamKind::Attribute(_) => return Ok(held),
            ParamKind::Array(item) => {
                let items = self.call(Function::Elements, &[held])?;
                return items
                    .items()?
                    .iter()
                    .map(|held| self.read(item, held.clone()))
                    .collect::<Outcome<_>>()
                    .map(Datum::List);
            }
            ParamKind::Opaque(_) => return Err(Fault::Undefined),
        };
        self.call(function, &[held])
    }

    fn construct(&self, def: DefId, args: &[Datum]) -> Outcome {
        let info = self.ctx.registry().def(def);
        let params =
            info.desc().params.iter().enumerate().map(|(index, param)| match args.get(index) {
                Some(arg) => self.hold(info.part(), &param.kind, arg).map(Some),
                None if param.optional => Ok(param_default(self.ctx, info, index)),
                None => Err(Fault::Undefined),
            });
        let params = params.collect::<Outcome<Vec<_>>>()?;
        if args.len() > params.len() {
            Err(Fault::Undefined)
        } else {
            self.instantiate(def, &params)
        }
    }

    /// The attribute that holds `value` as a parameter of a definition in `part`.
    fn hold(&self, part: &DialectPart, kind: &ParamKind, value: &Datum) -> Outcome<Attribute> {
        let integer = |width| {
            attributes::number(self.ctx, crate::types::IntegerType::new(width).into(), value)
        };
        match kind {
            ParamKind::Bool => integer(1),
            ParamKind::Integer { width, .. } => integer(*width),
            ParamKind::Enum(id) => integer(part.desc().enums[*id as usize].width),
            ParamKind::Float => attributes::number(self.ctx, Type::F64, value),
            ParamKind::String => {
                attributes::construct(self.ctx, Function::StringAttr, std::slice::from_ref(value))
            }
            ParamKind::Type(_) | ParamKind::SelfType => value.to::<Type>().map(Attribute::from),
            ParamKind::Attribute(_) => value.to(),
            ParamKind::Array(item) => {
                let items = value.items()?.iter().map(|value| self.hold(part, item, value));
                Ok(ArrayAttr::new(self.ctx, &items.collect::<Outcome<Vec<_>>>()?).into())
            }
            ParamKind::Opaque(_) => Err(Fault::Undefined),
        }
    }
}

fn stand_in(part: &DialectPart, id: HookId) -> Option<&StandIn> {
    part.desc().hooks.get(id as usize)?.signature.as_ref()?.stand_in.as_ref()
}
