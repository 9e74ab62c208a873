//! Every public name of MLIR's base library is in ours, and takes and gives the same.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::sync::LazyLock;

use opsmith_defs::FILES;
use opsmith_defs_tests::{Library, include};
use opsmith_tablegen::{Arena, Records};
use opsmith_test_support::{llvm, run, workspace_root};
use regex_lite::Regex;

use crate::base_files;
use crate::compare::{assert_same_records, is_public, public_names};

#[derive(Debug, PartialEq)]
struct Parameter {
    ty: String,
    name: String,
    has_default: bool,
}

/// The template parameters of each public class, read from the printed records.
fn signatures(records: Records) -> BTreeMap<String, Vec<Parameter>> {
    static CLASS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^class (\w+)(.*)").unwrap());
    static PARAMETER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:^<|, )(\S+) \w+:(\w+) = (\?|\{ \? \})?").unwrap());
    let printed = records.to_string();
    let classes = CLASS.captures_iter(&printed).filter(|class| is_public(&class[1]));
    classes
        .map(|class| {
            let parameters = PARAMETER.captures_iter(&class[2]).map(|found| Parameter {
                ty: found[1].replace("code", "string"),
                name: found[2].to_owned(),
                has_default: found.get(3).is_none(),
            });
            (class[1].to_owned(), parameters.collect())
        })
        .collect()
}

/// Includes all of the base that can stand in one file; the bytecode classes reuse some names.
fn whole_base(include_dir: &Path) -> String {
    let files = base_files(include_dir);
    files.iter().filter(|path| !path.contains("Bytecode")).map(|path| include(path)).collect()
}

#[test]
fn each_file_offers_what_mlirs_does() {
    let Some(llvm) = llvm() else { return };
    for path in base_files(&llvm.include_dir) {
        let arenas = (Arena::default(), Arena::default());
        let theirs = Library::Mlir(&llvm.include_dir).evaluate(&arenas.0, &include(&path));
        let ours = Library::Ours.evaluate(&arenas.1, &include(&path));
        for class in theirs.classes().filter(|class| is_public(class.name())) {
            let name = class.name();
            let our_class = ours.class(name).unwrap_or_else(|| panic!("{path} lacks {name}"));
            let ancestors = public_names(class.superclasses());
            assert_eq!(public_names(our_class.superclasses()), ancestors, "{name}");
        }
        for name in theirs.defs().map(|def| def.name()).filter(|name| is_public(name)) {
            assert!(ours.def(name).is_some(), "{path} lacks {name}");
        }
    }
}

#[test]
fn classes_take_the_same_arguments() {
    let Some(llvm) = llvm() else { return };
    for text in [whole_base(&llvm.include_dir), include("mlir/IR/BytecodeBase.td")] {
        let arenas = (Arena::default(), Arena::default());
        let theirs = signatures(Library::Mlir(&llvm.include_dir).evaluate(&arenas.0, &text));
        let ours = signatures(Library::Ours.evaluate(&arenas.1, &text));
        assert!(theirs.values().filter(|parameters| !parameters.is_empty()).count() > 10);
        for (class, parameters) in &theirs {
            assert_eq!(ours.get(class), Some(parameters), "{class}");
        }
    }
}

const SAMPLE_DEFS: &str = r#"
def Toy : Dialect { let name = "toy"; let cppNamespace = "::toy"; }
def Always : CPred<"true">;
def Case32 : I32EnumAttrCase<"First", 1, "case">;
def Case64 : I64EnumAttrCase<"Second", 2>;
def Flag : I32BitEnumAttrCaseBit<"Flag", 3>;
def Choice : I32EnumAttr<"Choice", "", [Case32]>;
def Positive : ConfinedProp<I64Prop, CPred<"$_self > 0">>;
"#;

/// A value of type `ty`. Strings and numbers differ from one parameter to the next.
fn sample(ty: &str, name: &str, position: usize) -> String {
    if let Some(item) = ty.strip_prefix("list<").and_then(|rest| rest.strip_suffix('>')) {
        let items = [0, 1].map(|i| sample(item, &format!("{name}{i}"), position + i));
        return format!("[{}]", items.join(", "));
    }
    let value = match ty {
        "string" => return format!("\"{name}\""),
        "int" if name.starts_with("width") => ["32", "64"][position % 2],
        "int" => return (position + 2).to_string(),
        "bit" | "bits<1>" => "0",
        "dag" => "(ins I1:$flag)",
        "AnyI" => "AnyI8",
        "Attr" | "EnumInfo" | "EnumAttrInfo" => "Choice",
        "AttrConstraint" => "IntPositive",
        "AttrInterface" => "TypedAttrInterface",
        "BitEnumCaseBase" | "BitEnumAttrCaseBase" => "Flag",
        "Constraint" | "Type" | "F" => "F32",
        "DenseArrayAttrBase" => "DenseI8ArrayAttr",
        "Dialect" => "Toy",
        "EffectOpInterfaceBase" => "MemoryEffectsOpInterface",
        "EffectRange" => "FullEffect",
        "EnumCase" | "IntEnumAttrCaseBase" | "I32EnumAttrCase" => "Case32",
        "I" => "I16",
        "I64EnumAttrCase" => "Case64",
        "Interface" | "OpInterface" | "Trait" => "Symbol",
        "OpVariableDecorator" | "SideEffect" | "MemoryEffect" => "MemRead",
        "Pred" => "Always",
        "PredCombinerKind" => "PredCombinerOr",
        "Property" => "Positive",
        "Region" => "AnyRegion",
        "Resource" => "DefaultResource",
        "SI" => "SI16",
        "SignlessIntegerAttrBase" => "I32Attr",
        "Successor" => "AnySuccessor",
        "TypeInterface" => "ShapedTypeInterface",
        "UI" => "UI8",
        _ => panic!("no sample of {ty}"),
    };
    value.to_owned()
}

/// The base library and two defs of each class: `All_X` with every argument, `Few_X` with defaults.
pub fn instances(include_dir: &Path) -> String {
    let mut text = whole_base(include_dir);
    let arena = Arena::default();
    let classes = signatures(Library::Mlir(include_dir).evaluate(&arena, &text));
    text += SAMPLE_DEFS;
    for (class, parameters) in classes {
        let body = match class.as_str() {
            "Dialect" => r#"{ let name = "n"; }"#,
            "AttrDef" | "TypeDef" | "LocationAttrDef" | "Builtin_LocationAttr" => {
                r#"{ let mnemonic = "m"; }"#
            }
            _ => ";",
        };
        for (prefix, all) in [("All", true), ("Few", false)] {
            let given = parameters.iter().take_while(|parameter| all || !parameter.has_default);
            let values: Vec<_> =
                given.enumerate().map(|(i, p)| sample(&p.ty, &p.name, i)).collect();
            writeln!(text, "def {prefix}_{class} : {class}<{}>{body}", values.join(", ")).unwrap();
        }
    }
    text
}

#[test]
fn defs_and_instances_of_every_class_have_the_same_fields() {
    let Some(llvm) = llvm() else { return };
    assert_same_records(&llvm.include_dir, &instances(&llvm.include_dir));
}

#[test]
fn extensions_work_on_top_of_mlirs_library() {
    let Some(llvm) = llvm() else { return };
    let text = r#"
        include "opsmith/Extensions.td"
        def Toy : Dialect { let name = "toy"; }
        def Kernel : NamedAttrDef<Toy, "Kernel", "kernel"> { let allowedOps = ["toy.func"]; }
        def Small : Type<RustPred<"crate::is_small">, "small">;
        def Cost : RustMethod<"", "u32", "cost", (ins), "1">;
    "#;
    assert_same_records(&llvm.include_dir, text);
}

#[test]
fn llvm_tblgen_accepts_each_file_without_warnings() {
    let Some(llvm) = llvm() else { return };
    let folder = workspace_root().join("defs/td");
    for (path, _) in FILES {
        let mut command = llvm.tool("llvm-tblgen");
        let output = run(command.arg("--null-backend").arg("-I").arg(&folder), include(path));
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{path}");
        assert!(output.status.success(), "{path}");
    }
}
