//! The custom form of an op.

mod custom;
mod masks;
mod parse;
mod plan;
mod print;
mod resolve;
mod subject;

use opsmith_schema::OpSyntax;
use opsmith_schema::format::OpFormat;
use plan::Plan;
use subject::Subject;

use crate::diagnostic::Result;
use crate::hooks::Hook;
use crate::ir::{Ir, Op, OpState};
use crate::registry::{DialectPart, OpInfo};
use crate::text::{OpParser, OpPrinter};

const NEEDS_HOOK: &str = "needs a hook that is not supplied, so only its generic form can be read";

/// Reads what follows the op's name into `state`.
#[inline]
pub(crate) fn parse_op(parser: &mut OpParser, info: &OpInfo, state: &mut OpState) -> Result<()> {
    let problem = match info.desc().zip(info.part()) {
        Some((desc, part)) => match &desc.syntax {
            OpSyntax::Generic => "has no custom assembly form",
            OpSyntax::Hook(id) => match info.hook(*id) {
                Some(Hook::OpSyntax { parse, .. }) => return parse(parser, state),
                _ => NEEDS_HOOK,
            },
            OpSyntax::Format(format) => {
                let plan = Plan::of(parser.context(), info);
                if plan.is_complete(parser.context(), info, format) {
                    return parse::parse(
                        parser,
                        parse::Rules { info, part, desc, format, plan },
                        state,
                    );
                }
                NEEDS_HOOK
            }
        },
        None => "has no custom assembly form",
    };
    Err(parser.error_at(parser.name_position(), problem))
}

/// How one op is written after its name.
pub(crate) struct CustomForm<'s>(Form<'s>);

enum Form<'s> {
    Format(Subject<'s>, &'s DialectPart, &'s OpFormat),
    Hook(Op, fn(Op, &mut OpPrinter<'_>)),
}

impl<'s> CustomForm<'s> {
    /// `None` unless `op` has a custom form that reads back as the same op.
    #[inline]
    pub fn of(ir: &'s Ir, op: Op, info: &'s OpInfo) -> Option<Self> {
        let (part, desc) = (info.part()?, info.desc()?);
        match &desc.syntax {
            OpSyntax::Generic => None,
            OpSyntax::Hook(id) => {
                let &Hook::OpSyntax { print, .. } = part.hook(*id)? else { return None };
                Plan::of(ir, info).fits(ir, op).then_some(Self(Form::Hook(op, print)))
            }
            OpSyntax::Format(format) => {
                let plan = Plan::of(ir, info);
                let subject = Subject { ir, op, info, plan };
                let mut requirements = format.requirements.iter();
                let reads_back = plan.is_complete(ir, info, format)
                    && plan.fits(ir, op)
                    && plan.doubtful_slots.iter().all(|&slot| subject.can_strip(slot))
                    && plan.masks.iter().all(|mask| subject.has_mask(mask))
                    && requirements.all(|required| required.is_met(|parts| subject.has_any(parts)));
                reads_back.then_some(Self(Form::Format(subject, part, format)))
            }
        }
    }

    #[inline]
    pub fn print(self, printer: &mut OpPrinter) {
        match self.0 {
            Form::Format(subject, part, format) => {
                print::Writer { printer, subject, part, format }.elements(&format.elements)
            }
            Form::Hook(op, print) => print(op, printer),
        }
    }
}
