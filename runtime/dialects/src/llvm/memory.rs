//! `llvm.alloca`, `llvm.load` and `llvm.store`.

use opsmith::attributes::{IntegerAttr, TypeAttr};
use opsmith::interfaces::{Effect, EffectKind, Memory, MemoryEffectOpInterfaceMethods};
use opsmith::text::{OpParser, OpPrinter, TokenKind};
use opsmith::types::FunctionType;
use opsmith::{Attribute, Identifier, Ir, List, OpState, OpSyntax, Result, Type, Value, Verify};

use super::types::is_kept_out_of_memory;
use super::{AllocaOp, AtomicOrdering, LLVMPPCFP128Type, LLVMPointerType, LoadOp, StoreOp};

impl OpSyntax for AllocaOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let (ctx, start) = (parser.context(), parser.offset());
        if parser.eat_keyword("inalloca") {
            state.set_attr(ctx, Self::INALLOCA_ATTR, Attribute::UNIT);
        }
        let size = parser.parse_operand()?;
        parser.expect_keyword("x")?;
        state.set_attr(ctx, Self::ELEM_TYPE_ATTR, TypeAttr::new(ctx, parser.parse_type()?));
        parser.parse_optional_attr_dict(state)?;
        match state.attr(ctx, Self::ALIGNMENT_ATTR).map(|it| it.cast::<IntegerAttr>(ctx)) {
            Some(None) => return Err(parser.error_at(start, "expected integer alignment")),
            // An alignment of zero is none.
            Some(Some(alignment)) if alignment.value(ctx).is_zero() => {
                let slot =
                    state.name.info(ctx).slot_named(Identifier::new(ctx, Self::ALIGNMENT_ATTR));
                slot.into_iter().for_each(|slot| state.set_slot(slot, None));
            }
            _ => {}
        }
        parser.punct(TokenKind::Colon)?;
        let position = parser.offset();
        let ty = parser.parse_type()?.cast::<FunctionType>(ctx);
        let Some((&[input], &[result])) = ty.map(|ty| (ty.inputs(ctx), ty.results(ctx))) else {
            let message = "expected trailing function type with one argument and one result";
            return Err(parser.error_at(position, message));
        };
        state.results.push(result);
        parser.resolve_operands(&[size], &[input], position, state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.str(if self.inalloca(ir) { " inalloca " } else { " " });
        printer.print_operand(self.array_size(ir));
        printer.str(" x ");
        printer.print_type(self.elem_type(ir));
        let is_aligned = self.alignment(ir).is_some_and(|alignment| alignment != 0);
        printer.print_attr_dict(
            *self,
            &[Self::ALIGNMENT_ATTR, Self::ELEM_TYPE_ATTR, Self::INALLOCA_ATTR]
                [usize::from(is_aligned)..],
        );
        printer.str(" : ");
        printer.print_function_type(self.operand_types(ir), self.result_types(ir));
    }
}

impl Verify for AllocaOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if is_kept_out_of_memory(ir, self.elem_type(ir)) {
            return Err(self.error(ir, "this target extension type cannot be used in alloca"));
        }
        Ok(())
    }
}

/// What loads and stores have in common.
struct Access {
    kind: EffectKind,
    address: Value,
    ty: Type,
    ordering: AtomicOrdering,
    is_volatile: bool,
    is_aligned: bool,
    has_scope: bool,
}

impl Access {
    fn effects(self) -> List<Effect> {
        let mut effects = List::new();
        effects.push(Effect { kind: self.kind, memory: Memory::Value(self.address) });
        // Other accesses may not be moved across such a one.
        if self.is_volatile
            || !matches!(self.ordering, AtomicOrdering::NotAtomic | AtomicOrdering::Unordered)
        {
            let kinds = [EffectKind::Read, EffectKind::Write];
            effects.extend(kinds.map(|kind| Effect { kind, memory: Memory::Unknown }));
        }
        effects
    }

    fn check(self, ir: &Ir) -> Result<(), String> {
        let Self { ty, ordering, .. } = self;
        let can_be_atomic = ty.is::<LLVMPointerType>(ir)
            || ty.is::<LLVMPPCFP128Type>(ir)
            || ty.bit_width().is_some_and(|width| width >= 8 && width.is_power_of_two());
        Err(match (ordering, self.kind) {
            (AtomicOrdering::NotAtomic, _) if self.has_scope => {
                "expected syncscope to be null for non-atomic access".to_owned()
            }
            (AtomicOrdering::NotAtomic, _) => return Ok(()),
            _ if !can_be_atomic => {
                format!("unsupported type '{}' for atomic access", ty.display(ir))
            }
            (AtomicOrdering::AcqRel, _)
            | (AtomicOrdering::Release, EffectKind::Read)
            | (AtomicOrdering::Acquire, EffectKind::Write) => {
                format!("unsupported ordering '{ordering}'")
            }
            _ if !self.is_aligned => "expected alignment for atomic access".to_owned(),
            _ => return Ok(()),
        })
    }
}

macro_rules! access {
    ($op:ty, $kind:ident, $value:ident) => {
        impl $op {
            fn access(self, ir: &Ir) -> Access {
                Access {
                    kind: EffectKind::$kind,
                    address: self.addr(ir),
                    ty: self.$value(ir).ty(ir),
                    ordering: self.ordering(ir),
                    is_volatile: self.volatile(ir),
                    is_aligned: self.alignment(ir).is_some(),
                    has_scope: self.syncscope(ir).is_some(),
                }
            }
        }

        impl MemoryEffectOpInterfaceMethods for $op {
            fn effects(self, ir: &Ir) -> List<Effect> {
                self.access(ir).effects()
            }
        }
    };
}

access!(LoadOp, Read, res);
access!(StoreOp, Write, value);

impl Verify for LoadOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.dereferenceable(ir).is_some() && !self.res(ir).ty(ir).is::<LLVMPointerType>(ir) {
            return Err(self.error(ir, "expected op to return a single LLVM pointer type"));
        }
        self.access(ir).check(ir).map_err(|message| self.error(ir, message))
    }
}

impl Verify for StoreOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        self.access(ir).check(ir).map_err(|message| self.error(ir, message))
    }
}
