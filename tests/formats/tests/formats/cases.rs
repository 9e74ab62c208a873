//! Formats that are sound and formats that are not. `mlir-tblgen` is asked about the same.

pub const HEADER: &str = r#"include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
class O<string name, list<Trait> traits = []> : Op<D, name, traits>;
"#;

/// What becomes of a format.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Accepted,
    Rejected,
    /// `mlir-tblgen` takes it, and makes a parser that cannot read what the printer writes.
    RejectedHereOnly,
}

/// Each line is a verdict (`+`, `-` or `!`), the declarations, `|`, and the format.
const OPS: &str = r#"
- ins I32:$input | $inptu attr-dict
- ins I32:$x | $x atr-dict
- ins I32:$x | $x to attr-dict
- ins I32:$x | $x , attr-dict
- ins I32:$x | $x `: attr-dict
- ins I32:$x | $x `::` attr-dict
- ins I32:$x | $x `a-b` attr-dict
- ins I32:$x | $ x attr-dict
- ins I32:$x | $x^ attr-dict
- ins I32:$x | ($x) attr-dict
- ins I32:$x | $x attr-dict // note
- ins I32:$x | $x "text" attr-dict
- ins I32:$x | custom<X>($x, "text) attr-dict
- ins I32:$x | custom<X>() attr-dict
- ins I32:$x | custom($x) attr-dict
- ins I32:$x | $x type($x attr-dict
- ins I32:$x | $x functional-type($x) attr-dict
- ins I32:$x | $x
- ins I32:$x | $x attr-dict attr-dict-with-keyword
- ins I32:$x | $x $x attr-dict
- ins I32:$x | $x operands attr-dict
- ins I32:$x | $x type($x) type(operands) attr-dict
- ins I32:$x, I32:$y, I32 | $x attr-dict
- ins I32Attr:$a | $a $a attr-dict
- ins I32Attr:$a | type($a) attr-dict
- ins I32:$x | $x type(type($x)) attr-dict
- ins I32:$x | qualified($x) attr-dict
- ins I64Prop:$p | qualified($p) attr-dict
- ins I64Prop:$p | prop-dict prop-dict attr-dict
- ins I64Prop:$p | params attr-dict
- outs I32:$r | $r attr-dict
- outs I32:$r | results attr-dict
- region AnyRegion:$body | attr-dict
- successor AnySuccessor:$next; Terminator | attr-dict
- ins AnyType:$x | $x attr-dict
- ins Variadic<I32>:$x | operands attr-dict
- outs Variadic<I32>:$r | attr-dict
- ins I32:$x; outs AnyType:$r; SameOperandsAndResultType | $x attr-dict
- ins AnyType:$x, AnyType:$y; outs AnyType:$r; AllTypesMatch<["x", "y"]>, AllTypesMatch<["y", "r"]> | $x $y type($x) attr-dict
- ins I32:$x | $x ref($x) attr-dict
- ins I32:$x | custom<X>(ref($x)) $x attr-dict
- ins I32:$x | $x custom<X>(ref(type($x))) attr-dict
- ins I32:$x | custom<X>(operands) attr-dict
- ins I32:$x | custom<X>($x, `,`) attr-dict
- ins I64Prop:$p | prop-dict custom<X>(ref(prop-dict)) attr-dict
- ins OptionalAttr<I32Attr>:$a | (`a` $a)? attr-dict
- ins OptionalAttr<I32Attr>:$a, UnitAttr:$u | (`a` $a^ $u^)? attr-dict
- ins OptionalAttr<I32Attr>:$a | (`a`^ $a)? attr-dict
- ins OptionalAttr<I32Attr>:$a | (`a` $a^ attr-dict)?
- ins OptionalAttr<I32Attr>:$a | (`a` $a^):()? attr-dict
- ins I32Attr:$a | (`a` $a^)? attr-dict
- ins I32Attr:$a | (`a` custom<X>($a)^)? attr-dict
- ins I64Prop:$p | (`p` $p^)? attr-dict
- ins I32:$x | (`x` $x^)? attr-dict
- ins Variadic<I32>:$x | (`x` operands^)? attr-dict
- outs Variadic<I32>:$r | (type($r)^)? attr-dict
- ins UnitAttr:$u; outs I32:$r | (`u` $u^ type($r))? attr-dict
- ins UnitAttr:$u; successor AnySuccessor:$next; Terminator | (`u` $u^ $next)? attr-dict
- ins OptionalAttr<I32Attr>:$a | oilist($a) attr-dict
- ins I32Attr:$a | oilist(`a` $a) attr-dict
- ins OptionalAttr<I32Attr>:$a | oilist(`a` $a) `a` attr-dict
- ins UnitAttr:$a, UnitAttr:$b | oilist(`a` $a) oilist(`a` $b) attr-dict
! ins UnitAttr:$a, UnitAttr:$b | oilist(`a` $a | `a` $b) attr-dict
- region AnyRegion:$body | attr-dict $body
- ins UnitAttr:$u; region AnyRegion:$body | attr-dict (`u` $u^)? $body
! region AnyRegion:$body | attr-dict regions
! ins I32:$x | attr-dict `{` $x `}`
! ins DictionaryAttr:$a | attr-dict $a
- ins AnyAttr:$a, AnyType:$x | $x $a attr-dict `:` type($x)
- ins OptionalAttr<AnyAttr>:$a, AnyType:$x | $x (`a` $a^)? `:` type($x) attr-dict
! ins I64Prop:$p | attr-dict
! ins OptionalAttr<I32Attr>:$a, OptionalAttr<I64Attr>:$b | $a $b attr-dict
! ins Optional<I32>:$x, I32:$y | $x $y attr-dict
+ ins I32Attr:$a, DefaultValuedProp<I64Prop, "1">:$p | attr-dict
+ ins ArrayAttr:$a, AnyType:$x | $x $a `:` type($x) attr-dict
+ ins I32:$x | `?` `+` `-` `*` `...` `->` `_a.b$` $x attr-dict
+ ins I32:$x | custom<X>(qualified(type($x)), $x, "1", attr-dict)
+ ins I32:$x | operands type(operands) custom<X>(ref(operands), ref(type($x))) attr-dict
+ ins I32Attr:$a, UnitAttr:$u | (`u` $u^ $a)? attr-dict
+ ins UnitAttr:$a, UnitAttr:$b | (`a` $a^ (`b` $b^)?)? attr-dict
+ ins Variadic<I32>:$x; outs Variadic<I32>:$r | (`x` $x functional-type($x, $r)^)? attr-dict
+ region AnyRegion:$body | attr-dict (`do` $body^)?
+ region AnyRegion:$body | oilist(`do` $body) attr-dict
+ ins AnyType:$x; outs AnyType:$r; InferTypeOpInterface | $x type($x) attr-dict
"#;

/// The same, for a type with the parameters `first`, `second` (optional) and `third` (optional).
const DEFS: &str = r#"
- $frist
- `<` `>`
- $first $first
- params $second
- $first attr-dict
- $first ref($second)
- $first qualified(params)
- $first custom<X>(ref($second))
- custom<X>(params)
- (`a` $first^)?
- $first (`a`^ $second)?
- $first (`a` custom<X>(ref($first))^)?
- $first (struct($second)^)?
- struct(params) `,`
- struct(params, $first)
- struct(custom<X>($first, $second))
! $first (`,` $second^)? (`,` $third^)?
+ $first
+ $first (`,` `a` $second^)? (`,` `b` $third^)?
+ struct($first) `,` struct(qualified($second), custom<X>($third))
+ $first (`<` struct($second, $third)^ `>`):(`none`)?
+ custom<X>($first, ref($first), "1") (custom<Y>($second)^)?
"#;

/// Each case's verdict and its definition, which goes after [`HEADER`].
pub fn all() -> Vec<(Verdict, String)> {
    let lines = |table: &'static str| {
        table.trim().lines().map(|line| match line.split_at(2) {
            ("+ ", rest) => (Verdict::Accepted, rest),
            ("- ", rest) => (Verdict::Rejected, rest),
            (_, rest) => (Verdict::RejectedHereOnly, rest),
        })
    };
    let ops = lines(OPS).map(|(verdict, line)| {
        let (declarations, format) = line.split_once(" | ").unwrap();
        (verdict, op("a", declarations, format))
    });
    let parameters =
        r#""int":$first, OptionalParameter<"int">:$second, OptionalParameter<"int">:$third"#;
    ops.chain(lines(DEFS).map(|(verdict, format)| (verdict, def("Type", "t", parameters, format))))
        .collect()
}

/// `declarations` are dags without their parentheses, and traits, with `; ` between them.
pub fn op(name: &str, declarations: &str, format: &str) -> String {
    let (mut traits, mut fields) = ("", String::new());
    for declaration in declarations.split("; ") {
        let field = match declaration.split(' ').next() {
            Some("ins") => "arguments",
            Some("outs") => "results",
            Some("region") => "regions",
            Some("successor") => "successors",
            _ => {
                traits = declaration;
                continue;
            }
        };
        fields += &format!("  let {field} = ({declaration});\n");
    }
    format!(
        "def D_{name}Op : O<\"{name}\", [{traits}]> {{\n{fields}  let assemblyFormat = [{{{format}}}];\n}}\n"
    )
}

/// A `TypeDef` or an `AttrDef` whose record is `D_NAME`, and whose class is `NAMEType` or `NAMEAttr`.
pub fn def(kind: &str, mnemonic: &str, parameters: &str, format: &str) -> String {
    let class = mnemonic.to_uppercase();
    let syntax = match format {
        "by hand" => "hasCustomAssemblyFormat = 1".to_owned(),
        _ => format!("assemblyFormat = [{{{format}}}]"),
    };
    format!(
        "def D_{class} : {kind}Def<D, \"{class}\"> {{\n  let mnemonic = \"{mnemonic}\";\n  \
         let parameters = (ins {parameters});\n  let {syntax};\n}}\n"
    )
}
