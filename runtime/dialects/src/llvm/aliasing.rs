//! What loads, stores and calls say about the memory that they access.

use opsmith::{Ir, List, Value};

use super::{
    AccessGroupAttr, AliasAnalysisOpInterfaceMethods, AliasScopeAttr, CallOp, LLVMPointerType,
    LoadOp, StoreOp,
};

/// The scopes and groups of an access to memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AliasInfo {
    /// The scopes that it is in.
    pub alias_scopes: Vec<AliasScopeAttr>,
    /// The scopes whose accesses it does not overlap.
    pub noalias_scopes: Vec<AliasScopeAttr>,
    /// The groups that it is in.
    pub access_groups: Vec<AccessGroupAttr>,
}

fn unless_empty<T>(list: &[T]) -> Option<&[T]> {
    (!list.is_empty()).then_some(list)
}

macro_rules! accesses {
    ($($op:ident: $pointers:expr;)*) => {$(
        impl AliasAnalysisOpInterfaceMethods for $op {
            fn accessed_operands(self, ir: &Ir) -> List<Value> {
                let pointers: fn(Self, &Ir) -> List<Value> = $pointers;
                pointers(self, ir)
            }

            fn alias_info(self, ir: &Ir) -> AliasInfo {
                AliasInfo {
                    alias_scopes: self.alias_scopes(ir).unwrap_or_default(),
                    noalias_scopes: self.noalias_scopes(ir).unwrap_or_default(),
                    access_groups: self.access_groups(ir).unwrap_or_default(),
                }
            }

            fn set_alias_info(self, ir: &mut Ir, info: &AliasInfo) {
                self.set_alias_scopes(ir, unless_empty(&info.alias_scopes));
                self.set_noalias_scopes(ir, unless_empty(&info.noalias_scopes));
                self.set_access_groups(ir, unless_empty(&info.access_groups));
            }
        }
    )*};
}

accesses! {
    LoadOp: |op, ir| List::from_slice(&[op.addr(ir)]);
    StoreOp: |op, ir| List::from_slice(&[op.addr(ir)]);
    CallOp: |op, ir| {
        op.arguments(ir).into_iter().filter(|it| it.ty(ir).is::<LLVMPointerType>(ir)).collect()
    };
}
