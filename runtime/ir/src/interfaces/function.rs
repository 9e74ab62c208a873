//! Functions: callable symbols with attributes on their arguments and results.

use opsmith_schema::{DialectDesc, HookId};

use super::{
    CallableOpInterface, CallableOpInterfaceMethods, Declared, SymbolOpInterface,
    SymbolOpInterfaceMethods,
};
use crate::attributes::{ArrayAttr, DictionaryAttr};
use crate::generated::interface;
use crate::registry::StaticName;
use crate::types::FunctionType;
use crate::{Attribute, Hook, Ir, NamedAttribute, Op, Region, Result};

/// The arguments or the results of a function.
struct Side {
    noun: &'static str,
    /// The attribute that has a dictionary for each.
    attrs: StaticName,
    /// A dialect's verifier of the entries.
    hook: fn(&DialectDesc) -> Option<HookId>,
}

static ARGUMENTS: Side = Side {
    noun: "argument",
    attrs: StaticName::new("arg_attrs"),
    hook: |dialect| dialect.region_arg_attr_verifier,
};
static RESULTS: Side = Side {
    noun: "result",
    attrs: StaticName::new("res_attrs"),
    hook: |dialect| dialect.region_result_attr_verifier,
};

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
        self.dictionaries(ir, &ARGUMENTS)?.get(position)?.cast(ir)
    }

    /// The attributes of one result, if it has any.
    pub fn result_attrs(self, ir: &Ir, position: usize) -> Option<DictionaryAttr> {
        self.dictionaries(ir, &RESULTS)?.get(position)?.cast(ir)
    }

    fn dictionaries<'a>(self, ir: &'a Ir, side: &'static Side) -> Option<&'a [Attribute]> {
        Some(self.attr(ir, side.attrs.identifier(ir))?.cast::<ArrayAttr>(ir)?.elements(ir))
    }

    pub(super) fn check(self, ir: &Ir) -> Result<()> {
        if self.num_regions(ir) != 1 {
            return Err(self.error(ir, "expects one region"));
        }
        let Some(signature) = self.signature(ir) else {
            return super::checks::unimplemented::<CallableOpInterface>(ir, self.into());
        };
        self.check_attrs(ir, &ARGUMENTS, signature.inputs(ir).len())?;
        self.check_attrs(ir, &RESULTS, signature.results(ir).len())?;
        self.verify_type(ir)?;
        self.verify_body(ir, signature)
    }

    fn check_attrs(self, ir: &Ir, side: &'static Side, count: usize) -> Result<()> {
        let what = side.noun;
        let Some(dictionaries) = self.dictionaries(ir, side) else { return Ok(()) };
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
                self.ask_dialect(ir, side, position, attr)?;
            }
        }
        Ok(())
    }

    /// Has the dialect that an attribute is named after check it.
    fn ask_dialect(
        self,
        ir: &Ir,
        side: &Side,
        position: usize,
        attr: NamedAttribute,
    ) -> Result<()> {
        let name = attr.name.as_str(ir);
        let Some((dialect, _)) = name.split_once('.') else {
            return Err(self.error(ir, format!("{}s may only have dialect attributes", side.noun)));
        };
        // Each file of a dialect repeats its `Dialect` record, but one hook is enough.
        let parts = ir.registry().dialect(dialect).into_iter().flat_map(|dialect| dialect.parts());
        let mut hooks = parts.filter_map(|part| Some((part, (side.hook)(part.desc())?))).peekable();
        let Some(&(first, _)) = hooks.peek() else { return Ok(()) };
        match hooks.find_map(|(part, id)| part.hook(id)) {
            Some(Hook::VerifyRegionAttribute(verify)) => verify(ir, self.into(), 0, position, attr),
            _ if first.hooks_are_optional(ir) => Ok(()),
            _ => Err(self.error(
                ir,
                format!("has '{name}', which cannot be verified without its dialect's hook"),
            )),
        }
    }
}
