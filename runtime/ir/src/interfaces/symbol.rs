//! Ops that have a name, and ops that refer to one.

use opsmith_schema::NativeTrait;

use super::{Declared, FunctionOpInterface};
use crate::analysis::{SymbolTables, Visibility};
use crate::attributes::StringAttr;
use crate::generated::interface;
use crate::{Ir, Op, Result};

interface! {
    /// An op named by its `sym_name`; see [`Op::symbol_name`] and [`Op::visibility`]. Any op that
    /// lists `Symbol` meets it.
    pub struct SymbolOpInterface(Op) for Op = "mlir::SymbolOpInterface";

    /// The methods of [`SymbolOpInterface`].
    pub trait SymbolOpInterfaceMethods {
        /// Whether it is defined elsewhere, and so may not be public.
        fn is_declaration(self, ir: &Ir) -> bool { false };
        /// Whether it may be erased once nothing refers to it.
        fn can_discard_on_use_empty(self, ir: &Ir) -> bool {
            self.visibility(ir) != Visibility::Public
        };
    }
}

impl SymbolOpInterfaceMethods for Declared {
    fn is_declaration(self, ir: &Ir) -> bool {
        let function = self.cast::<FunctionOpInterface>(ir);
        function.is_some_and(|function| function.is_external(ir))
            && self.desc(ir).overrides(&["isDeclaration"])
    }

    fn can_discard_on_use_empty(self, ir: &Ir) -> bool {
        self.visibility(ir) != Visibility::Public
            && !self.desc(ir).overrides(&["canDiscardOnUseEmpty"])
    }
}

impl SymbolOpInterface {
    pub(super) fn check(self, ir: &Ir) -> Result<()> {
        if self.symbol_name(ir).is_none() {
            let mut slots = self.info(ir).desc().into_iter().flat_map(|desc| &desc.slots);
            if slots.any(|slot| slot.name == "sym_name" && slot.optional) {
                return Ok(());
            }
            return Err(self.error(ir, "requires string attribute 'sym_name'"));
        }
        if let Some(visibility) = self.visibility_attr(ir) {
            let fault = match visibility.cast::<StringAttr>(ir) {
                None => {
                    Some("requires visibility attribute 'sym_visibility' to be a string attribute")
                }
                Some(keyword) if Visibility::from_keyword(keyword.value(ir)).is_none() => {
                    Some(r#"visibility expected to be one of ["public", "private", "nested"]"#)
                }
                Some(_) => None,
            };
            if let Some(fault) = fault {
                return Err(self.error(ir, format!("{fault}, but got {}", visibility.display(ir))));
            }
        }
        if self.is_declaration(ir) && self.visibility(ir) == Visibility::Public {
            return Err(self.error(ir, "symbol declaration cannot have public visibility"));
        }
        if self.parent(ir).is_some_and(|op| !op.info(ir).might_have_trait(NativeTrait::SymbolTable))
        {
            return Err(self.error(ir, "symbol's parent must have the SymbolTable trait"));
        }
        Ok(())
    }
}

interface! {
    /// An op that checks the symbols that it refers to.
    pub struct SymbolUserOpInterface(Op) for Op = "mlir::SymbolUserOpInterface";

    /// The methods of [`SymbolUserOpInterface`].
    pub trait SymbolUserOpInterfaceMethods {
        /// Checks its references, once everything else in its symbol table is verified.
        fn verify_symbol_uses(self, ir: &Ir, tables: &mut SymbolTables) -> Result<()>;
    }
}
