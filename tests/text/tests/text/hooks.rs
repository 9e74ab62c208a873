//! What `OpParser` and `OpPrinter` offer to syntax hooks.

use expect_test::{Expect, expect};
use opsmith::attributes::{AffineMap, ArrayAttr, StringAttr};
use opsmith::interfaces::OpAsmOpInterfaceMethods;
use opsmith::text::{self, Delimiter, OpParser, OpPrinter, RegionStyle, TokenKind};
use opsmith::types::ComplexType;
use opsmith::{Block, Ir, OpState, OpSyntax, Region, Result, Type, Value};

opsmith::td!(
    r#"
    include "mlir/IR/OpBase.td"
    include "mlir/IR/OpAsmInterface.td"

    def H_Dialect : Dialect { let name = "h"; }
    class H_Op<string name, list<Trait> traits = []> : Op<H_Dialect, name, traits> {
      let hasCustomAssemblyFormat = 1;
    }

    def H_FuncOp : H_Op<"func", [IsolatedFromAbove]> {
      let arguments = (ins StrAttr:$sym_name, TypeAttr:$function_type,
                           OptionalAttr<StrAttr>:$sym_visibility,
                           OptionalAttr<DictArrayAttr>:$arg_attrs,
                           OptionalAttr<DictArrayAttr>:$res_attrs);
      let regions = (region AnyRegion:$body);
    }
    def H_EndOp : Op<H_Dialect, "end", [Terminator]> { let assemblyFormat = "attr-dict"; }
    def H_JumpOp : H_Op<"jump", [Terminator]> {
      let arguments = (ins Variadic<AnyType>:$inputs);
      let successors = (successor AnySuccessor:$target);
    }
    def H_LoopOp : H_Op<"loop", [OpAsmOpInterface]> {
      let arguments = (ins Variadic<Index>:$inputs);
      let regions = (region AnyRegion:$body);
    }
    def H_ScopeOp : H_Op<"scope", [IsolatedFromAbove]> {
      let arguments = (ins Index:$input);
      let regions = (region AnyRegion:$body);
    }
    def H_AtOp : H_Op<"at"> {
      let arguments = (ins Variadic<Index>:$inputs, AnyAttr:$map);
    }
    def H_PairOp : H_Op<"pair"> { let results = (outs AnyType:$pair); }
    def H_InnerOp : Op<H_Dialect, "inner", [OpAsmOpInterface]> {
      let regions = (region AnyRegion:$body);
      let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "h"; } }];
    }
    def H_OuterOp : Op<H_Dialect, "outer", [OpAsmOpInterface]> {
      let regions = (region AnyRegion:$body);
      let assemblyFormat = "$body attr-dict";
      let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "h"; } }];
    }
    def H_HeldOp : Op<H_Dialect, "held"> {
      let arguments = (ins DefaultValuedProp<I32Prop, "7">:$count, UnitProp:$flag,
                           OptionalProp<I64Prop>:$limit, DefaultValuedAttr<I32Attr, "3">:$size);
    }
    def H_NamedOp : Op<H_Dialect, "named", [OpAsmOpInterface]> {
      let arguments = (ins StrArrayAttr:$names);
      let results = (outs Variadic<AnyType>:$outputs);
      let assemblyFormat = "$names `:` type($outputs) attr-dict";
    }
    "#
);

impl OpSyntax for FuncOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        parser.parse_function_op(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        printer.print_function_op(*self);
    }
}

impl OpSyntax for PairOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let part = parser.parse_type()?;
        state.results.push(*ComplexType::try_new(parser.context(), part)?);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let pair = self.pair(ir).ty(ir).cast::<ComplexType>(ir).unwrap();
        write!(printer, " {}", pair.element_type(ir).display(ir));
    }
}

impl OpSyntax for JumpOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let (target, operands) = parser.parse_successor_and_operands()?;
        state.successors.push(target);
        state.operands = operands;
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.str(" ");
        printer.print_successor_and_operands(self.successor(ir, 0), &self.operands(ir));
    }
}

impl OpSyntax for LoopOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let (mut arguments, operands) = parser.parse_assignment_list()?;
        for (argument, operand) in arguments.iter_mut().zip(operands) {
            argument.ty = Type::INDEX;
            state.operands.push(parser.resolve_operand(operand, Type::INDEX)?);
        }
        let body = parser.parse_region(&arguments)?;
        parser.ensure_terminator(body, "h.end", state.location);
        state.regions.push(body);
        parser.parse_optional_attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let (ir, body) = (printer.ir(), self.region(printer.ir(), 0));
        printer.str(" (");
        let pairs = body.arguments(ir).into_iter().zip(self.operands(ir));
        printer.print_separated(pairs, |printer, (argument, operand)| {
            printer.print_operand(argument);
            printer.str(" = ");
            printer.print_operand(operand);
        });
        printer.str(") ");
        let terminators = !body.has_one_block(ir);
        let style = RegionStyle { entry_arguments: false, terminators, ..RegionStyle::default() };
        printer.print_region_with(body, style);
        printer.print_attr_dict(*self, &[]);
    }
}

impl OpAsmOpInterfaceMethods for LoopOp {
    fn block_argument_names(self, ir: &Ir, region: Region, name: &mut dyn FnMut(Value, &str)) {
        region.arguments(ir).into_iter().for_each(|argument| name(argument, "i"));
    }

    fn block_names(self, ir: &Ir, name: &mut dyn FnMut(Block, &str)) {
        self.region(ir, 0).iter_blocks(ir).skip(1).for_each(|block| name(block, "then"));
    }
}

impl OpSyntax for ScopeOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let mut argument = parser.parse_argument()?;
        argument.ty = Type::INDEX;
        state.operands.push(parser.resolve_operand(argument.name.unwrap(), Type::INDEX)?);
        state.regions.push(parser.parse_shadowing_region(&[argument])?);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let (input, body) = (self.input(printer.ir()), self.region(printer.ir(), 0));
        printer.str(" ");
        printer.print_operand(input);
        printer.str(" ");
        printer.shadow_region_arguments(body, &[input]);
        printer
            .print_region_with(body, RegionStyle { entry_arguments: false, ..Default::default() });
    }
}

impl OpSyntax for AtOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let (map, operands) = parser.parse_affine_map_of_values(Delimiter::Square)?;
        state.set_attr(parser.context(), "map", map);
        parser.punct(TokenKind::Colon)?;
        let (position, types) = (parser.offset(), parser.parse_type_list()?);
        parser.resolve_operands(&operands, &types, position, state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.str(" [");
        printer.print_affine_map_of_values(
            self.map(ir).cast::<AffineMap>(ir).unwrap(),
            &self.operands(ir),
        );
        printer.str("] : ");
        printer.print_types(self.operand_types(ir));
    }
}

impl OpAsmOpInterfaceMethods for NamedOp {
    fn result_names(self, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
        let names = self.attr(ir, "names").unwrap().cast::<ArrayAttr>(ir).unwrap();
        for (result, text) in self.iter_results(ir).zip(names.elements(ir)) {
            let text = text.cast::<StringAttr>(ir).unwrap().value(ir);
            if !text.is_empty() {
                name(result, text);
            }
        }
    }
}

/// Checks the text or the error, and that the text reads back as itself.
#[track_caller]
fn check(source: &str, expected: Expect) {
    let reprint = |source: &str| {
        let mut ir = crate::new_ir();
        ir.register::<HDialect>();
        text::parse(&mut ir, source).map(|module| module.display(&ir).to_string())
    };
    match reprint(source) {
        Ok(printed) => {
            expected.assert_eq(&printed);
            assert_eq!(reprint(&printed).unwrap(), printed);
        }
        Err(error) => expected.assert_eq(error.message()),
    }
}

#[test]
fn functions() {
    let source = r#"
        h.func private @a(i32 {t.a}, f32) -> (i32 {t.b}, () -> ())
        h.func @b() -> (() -> ()) attributes {t.c}
        h.func @"c d"(%x: i32 {t.a} loc("x")) -> (i32) {
          h.jump ^next(%x, %x : i32, i32)
        ^next(%y: i32, %z: i32):
          h.end
        }
        h.func @e(i32) { ^entry(%x: i32): h.end }"#;
    check(
        source,
        expect![[r#"
        module {
          h.func private @a(i32 {t.a}, f32) -> (i32 {t.b}, () -> ())
          h.func @b() -> (() -> ()) attributes {t.c}
          h.func @"c d"(%arg0: i32 {t.a}) -> i32 {
            h.jump ^bb1(%arg0, %arg0 : i32, i32)
          ^bb1(%0: i32, %1: i32):  // pred: ^bb0
            h.end
          }
          h.func @e(%arg0: i32) {
            h.end
          }
        }"#]],
    );
}

#[test]
fn mistakes_in_functions() {
    check("h.func @a(%a: i32, i32)", expect!["custom op 'h.func' expected SSA identifier"]);
    check(
        "h.func @a(i32, %a: i32)",
        expect!["custom op 'h.func' expected type instead of SSA identifier"],
    );
    check("h.func @a() {}", expect!["custom op 'h.func' expected non-empty function body"]);
    check(
        "h.func @a(%a: i32) { ^b: h.end }",
        expect!["invalid block name in region with named arguments"],
    );
    check(
        "h.func @a(%a: i32, %a: i32) { h.end }",
        expect!["region entry argument '%a' is already in use"],
    );
    check("h.func @a(%a#1: i32) { h.end }", expect!["result number not allowed in argument list"]);
    check(
        "h.func @a() attributes {sym_name = \"b\"}",
        expect![
            "custom op 'h.func' 'sym_name' is an inferred attribute and should not be specified in the explicit attribute dictionary"
        ],
    );
}

#[test]
fn results_are_named_and_grouped() {
    let source = r#"
        %a:3 = h.named ["a b", "1x", ""] : i1, i1, i1
        %b:4 = h.named ["", "é-$.", "arg0", ""] : i1, i1, i1, i1
        "t.r"(%a#2, %b#0) ({ ^b(%x: i1): %c = h.named ["a b"] : i1 },
                           { %c = h.named ["a_b_0"] : i1
                             %d = h.named ["a_b"] : i1 }) : (i1, i1) -> ()"#;
    check(
        source,
        expect![[r#"
        module {
          %a_b, %_1x:2 = h.named ["a b", "1x", ""] : i1, i1, i1
          %0, %_C3A9-$., %arg0:2 = h.named ["", "\C3\A9-$.", "arg0", ""] : i1, i1, i1, i1
          "t.r"(%_1x#1, %0) ({
          ^bb0(%arg0_0: i1):
            %a_b_1 = h.named ["a b"] : i1
          }, {
            %a_b_0 = h.named ["a_b_0"] : i1
            %a_b_1 = h.named ["a_b"] : i1
          }) : (i1, i1) -> ()
        }"#]],
    );
}

#[test]
fn regions_with_named_arguments_and_blocks() {
    let source = r#"
        %n = "t.n"() : () -> index
        h.loop (%a = %n, %b = %n) {
          h.at [%a + 2 * symbol(%n), %b floordiv 4, %a] : index, index, index
          h.loop () { h.jump ^x ^x: h.jump ^y ^y: } {t.a}
        }
        h.scope %n { h.at [%n] : index  h.end }"#;
    check(
        source,
        expect![[r#"
        module {
          %0 = "t.n"() : () -> index
          h.loop (%i = %0, %i_0 = %0) {
            h.at [%i + symbol(%0) * 2, %i_0 floordiv 4, %i] : index, index, index
            h.loop () {
              h.jump ^then
            ^then:  // pred: ^bb0
              h.jump ^bb2
            ^bb2:  // pred: ^then
              h.end
            } {t.a}
          }
          h.scope %0 {
            h.at [%0] : index
            h.end
          }
        }"#]],
    );
    check(
        "%n = \"t.n\"() : () -> index\n%m = \"t.n\"() : () -> index\nh.scope %n { h.at [%m] : index }",
        expect!["use of undeclared SSA value name"],
    );
}

#[test]
fn only_a_custom_form_has_a_default_dialect() {
    check(
        r#"h.outer { "h.inner"() ({ end }) : () -> ()  h.end }"#,
        expect![[r#"
        module {
          h.outer {
            "h.inner"() ({
              h.end
            }) : () -> ()
            end
          }
        }"#]],
    );
}

#[test]
fn properties_are_apart_from_attributes() {
    let source = r#"
        "h.held"() {count = 1 : i32, size = 2 : i32} : () -> ()
        "h.held"() <{count = 1 : i32, flag = true, limit = [4]}> : () -> ()"#;
    check(
        source,
        expect![[r#"
        module {
          "h.held"() <{count = 7 : i32, flag = false, limit = [], size = 2 : i32}> {count = 1 : i32} : () -> ()
          "h.held"() <{count = 1 : i32, flag, limit = [4], size = 3 : i32}> : () -> ()
        }"#]],
    );
}

#[test]
fn a_hook_s_error_without_a_location_is_at_its_op() {
    check("h.pair f32", expect!["module {\n  %0 = h.pair f32\n}"]);
    let mut ir = crate::new_ir();
    ir.register::<HDialect>();
    let error = text::parse(&mut ir, "\n  h.pair index").unwrap_err();
    assert_eq!(
        error.to_string(),
        "-:2:3: error: invalid element type for complex\n  h.pair index\n  ^"
    );
}
