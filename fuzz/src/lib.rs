//! What the fuzz targets share.

use opsmith::text::PrintOptions;
use opsmith::{Context, Ir};
use opsmith_ods::{Options, Root};

/// Compiles TableGen text and renders its errors. Gives a context with its dialects if it has none.
pub fn load(text: String) -> Option<Context> {
    let loaded =
        opsmith_ods::load(Root::Text { name: "fuzz.td".into(), text }, &Options::default());
    if loaded.has_errors() {
        assert!(!loaded.render().is_empty());
        return None;
    }
    let ctx = Context::new();
    ctx.allow_missing_hooks(true).allow_unregistered_dialects(true);
    for dialect in &loaded.dialects {
        ctx.register_def(dialect.desc.clone().into());
    }
    Some(ctx)
}

/// Parses, verifies and prints IR. Gives the text in generic and in default form.
pub fn reprint(ctx: &Context, text: &[u8]) -> opsmith::Result<[Vec<u8>; 2]> {
    let mut ir = Ir::new(ctx);
    let top = opsmith::text::parse(&mut ir, text)?;
    Ok([true, false].map(|generic| {
        let mut printed = Vec::new();
        PrintOptions::new()
            .generic(generic)
            .print(&ir, top, &mut printed)
            .expect("a vector takes all");
        printed
    }))
}

/// A dialect whose op has one of everything. `HOLE` in `body` is replaced by `text`.
pub fn dialect(body: &str, text: &str) -> String {
    const START: &str = r#"
        include "mlir/IR/OpBase.td"
        include "mlir/IR/AttrTypeBase.td"
        def D : Dialect { let name = "d"; }
        class Base<list<Trait> traits = []> : Op<D, "op", traits # [AttrSizedOperandSegments]> {
          let arguments = (ins AnyType:$a, Optional<I32>:$b, Variadic<AnyType>:$c,
                               I64Attr:$k, OptionalAttr<StrAttr>:$s, UnitAttr:$u);
          let results = (outs AnyType:$r);
          let regions = (region AnyRegion:$body);
        }
    "#;
    START.to_owned() + &body.replace("HOLE", text)
}

/// A valid use of the op of [`dialect`].
pub const SAMPLE: &[u8] = br#"
    %v = "x.v"() : () -> vector<4xi32>
    %i = "x.i"() : () -> i32
    "d.op"(%v, %i, %v, %i) <{k = 1, s = "s", u, operandSegmentSizes = array<i32: 1, 1, 2>}> ({})
        : (vector<4xi32>, i32, vector<4xi32>, i32) -> tensor<?xf32>
"#;
