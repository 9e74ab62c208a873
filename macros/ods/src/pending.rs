//! PENDING: stands in for the two compilers until they land.

pub mod format {
    use crate::{Tables, model::*};
    use opsmith_schema::{ParamDesc, format::*};
    pub fn op_format(_: &Model, _: &mut Tables, _: &Op) -> Option<OpFormat> {
        None
    }
    pub fn def_format(_: &Model, _: &mut Tables, _: &Def, _: &[ParamDesc]) -> Option<DefFormat> {
        None
    }
}
