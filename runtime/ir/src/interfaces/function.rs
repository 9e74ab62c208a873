//! Functions: callable symbols with attributes on their arguments and results.

use super::{
    CallableOpInterface, CallableOpInterfaceMethods, Declared, SymbolOpInterface,
    SymbolOpInterfaceMethods,
};
use crate::attributes::{ArrayAttr, DictionaryAttr};
use crate::generated::interface;
use crate::registry::StaticName;
use crate::types::FunctionType;
use crate::{Attribute, Ir, Op, Region, Result};

static ARG_ATTRS: StaticName = StaticName::new("arg_attrs");
static RES_ATTRS: StaticName = StaticName::new("res_attrs");

interface! {
    /// A named callable with one region, which is empty if it is defined elsewhere. An op with one
    /// region and a builtin `function_type` meets it.
    pub struct FunctionOpInterface(CallableOpInterface) for Op = "mlir::FunctionOpInterface";
    bases CallableOpInterface, SymbolOpInterface;

    /// The methods of [`FunctionOpInterface`].
    pub trait FunctionOpInterfaceMethods: [CallableOpInterfaceMethods + SymbolOpInterfaceMethods] {
        /// Checks the signature.
        fn verify_type(self, ir: &Ir) -> Result<()> { Ok(()) };
        /// Checks the body against the signature. By default the entry block must have exactly
        /// its argument types.
        fn verify_body(self, ir: &Ir, signature: FunctionType) -> Result<()> {
            check_entry_block(ir, *self, signature)
        };
    }
}

impl FunctionOpInterfaceMethods for Declared {}

fn check_entry_block(ir: &Ir, op: Op, signature: FunctionType) -> Result<()> {
    let Some(entry) = op.region(ir, 0).entry(ir) else { return Ok(()) };
    let inputs = signature.inputs(ir);
    if entry.num_arguments(ir) != inputs.len() {
        let message =
            format!("entry block must have {} arguments to match function signature", inputs.len());
        return Err(op.error(ir, message));
    }
    for (at, (argument, input)) in entry.iter_arguments(ir).zip(inputs).enumerate() {
        if argument.ty(ir) != *input {
            return Err(op.error(ir, format!(
                "type of entry block argument #{at}('{}') must match the type of the corresponding argument in function signature('{}')",
                argument.ty(ir).display(ir),
                input.display(ir)
            )));
        }
    }
    Ok(())
}

impl FunctionOpInterface {
    /// Its region.
    pub fn body(self, ir: &Ir) -> Region {
        self.region(ir, 0)
    }

    /// Whether it is defined elsewhere.
    pub fn is_external(self, ir: &Ir) -> bool {
        self.callable_region(ir).is_none()
    }

    /// The attributes of one argument, if it has any.
    pub fn argument_attrs(self, ir: &Ir, position: usize) -> Option<DictionaryAttr> {
        self.dictionaries(ir, &ARG_ATTRS)?.get(position)?.cast(ir)
    }

    /// The attributes of one result, if it has any.
    pub fn result_attrs(self, ir: &Ir, position: usize) -> Option<DictionaryAttr> {
        self.dictionaries(ir, &RES_ATTRS)?.get(position)?.cast(ir)
    }

    fn dictionaries<'a>(self, ir: &'a Ir, name: &'static StaticName) -> Option<&'a [Attribute]> {
        Some(self.attr(ir, name.identifier(ir))?.cast::<ArrayAttr>(ir)?.elements(ir))
    }

    pub(super) fn check(self, ir: &Ir) -> Result<()> {
        if self.num_regions(ir) != 1 {
            return Err(self.error(ir, "expects one region"));
        }
        let Some(signature) = self.signature(ir) else {
            return super::checks::unimplemented::<CallableOpInterface>(ir, self.into());
        };
        self.check_attrs(ir, false, signature.inputs(ir).len())?;
        self.check_attrs(ir, true, signature.results(ir).len())?;
        self.verify_type(ir)?;
        self.verify_body(ir, signature)
    }

    fn check_attrs(self, ir: &Ir, of_results: bool, count: usize) -> Result<()> {
        let (name, what) =
            if of_results { (&RES_ATTRS, "result") } else { (&ARG_ATTRS, "argument") };
        let Some(dictionaries) = self.dictionaries(ir, name) else { return Ok(()) };
        if dictionaries.len() != count {
            return Err(self.error(ir, format!(
                "expects {what} attribute array to have the same number of elements as the number of function {what}s, got {}, but expected {count}",
                dictionaries.len()
            )));
        }
        for (position, dictionary) in dictionaries.iter().enumerate() {
            let Some(dictionary) = dictionary.cast::<DictionaryAttr>(ir) else {
                let found = dictionary.display(ir);
                let message = format!(
                    "expects {what} attribute dictionary to be a DictionaryAttr, but got `{found}`"
                );
                return Err(self.error(ir, message));
            };
            for &attr in dictionary.entries(ir) {
                let Some((dialect, _)) = attr.name.as_str(ir).split_once('.') else {
                    return Err(self.error(ir, format!("{what}s may only have dialect attributes")));
                };
                for part in
                    ir.registry().dialect(dialect).iter().flat_map(|dialect| dialect.parts())
                {
                    let desc = part.desc();
                    let id = if of_results {
                        desc.region_result_attr_verifier
                    } else {
                        desc.region_arg_attr_verifier
                    };
                    match id.map(|id| part.hook(id)) {
                        Some(Some(crate::Hook::VerifyRegionAttribute(verify))) => {
                            verify(ir, self.into(), 0, position, attr)?;
                        }
                        Some(_) if !part.hooks_are_optional(ir) => {
                            let name = attr.name.as_str(ir);
                            let message = format!(
                                "has '{name}', which cannot be verified without its dialect's hook"
                            );
                            return Err(self.error(ir, message));
                        }
                        _ => {}
                    }
                }
            }
        }
        Ok(())
    }
}
