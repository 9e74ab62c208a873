//! Uses of ops, most of them invalid.

/// Operand types and result types.
const SIGNATURES: &[(&[&str], &[&str])] = &[
    (&[], &["index"]),
    (&[], &["i1"]),
    (&["f32"], &["f32"]),
    (&["f32"], &["f64"]),
    (&["f32"], &["i1"]),
    (&["f32"], &["f32", "f32"]),
    (&["i32"], &["i32"]),
    (&["i32"], &["index"]),
    (&["i64"], &["f64"]),
    (&["index"], &["i64"]),
    (&["index"], &["index"]),
    (&["index"], &["complex<f32>"]),
    (&["i64"], &["complex<f32>"]),
    (&["complex<f32>"], &["f32"]),
    (&["complex<f32>"], &["f64"]),
    (&["complex<f32>"], &["vector<2xf32>"]),
    (&["complex<f32>"], &["complex<f32>"]),
    (&["complex<f32>"], &["complex<i32>"]),
    (&["vector<[4]xf16>"], &["vector<[4]xf16>"]),
    (&["vector<[4]xf16>"], &["vector<[4]xi1>"]),
    (&["tensor<?xf32>"], &["tensor<?xi1>"]),
    (&["tensor<2xf32>"], &["i1"]),
    (&["f32", "f32"], &["f32"]),
    (&["f32", "f32"], &["complex<f32>"]),
    (&["f32", "f64"], &["complex<f32>"]),
    (&["f32", "i8"], &["f32"]),
    (&["i8", "i8"], &["i8"]),
    (&["index", "index"], &["index"]),
    (&["index", "index"], &["i1"]),
    (&["complex<f64>", "complex<f64>"], &["complex<f64>"]),
    (&["complex<f64>", "complex<f64>"], &["i1"]),
    (&["complex<f64>", "i32"], &["complex<f64>"]),
    (&["f32", "f32", "f32"], &["f32"]),
];

/// Functions that use the op `name` in the generic form: with each signature, and each of the
/// properties that are of interest for it.
pub fn uses(name: &str) -> Vec<String> {
    let properties: &[&str] = match name {
        "index.cmp" => &["", "pred = #index<cmp_predicate ule>"],
        "index.constant" => &["value = -7 : index", "value = 7 : index"],
        "index.bool.constant" => &["value = true", "value = false"],
        "complex.constant" => return complex_constants(),
        _ if name.starts_with("index.") => &[""],
        _ => &["", "fastmath = #arith.fastmath<nnan, contract>"],
    };
    let each = SIGNATURES.iter().flat_map(|(operands, results)| {
        properties.iter().map(|properties| function(name, operands, properties, results))
    });
    each.collect()
}

fn complex_constants() -> Vec<String> {
    let values = [
        "[1.5 : f32, -0.0 : f32]",
        "[1.5 : f32, 2.0]",
        "[1 : i32, 2 : i32]",
        "[1.5 : f32]",
        "[1.5 : f32, \"i\"]",
        "[]",
    ];
    let with = |value| {
        ["complex<f32>", "complex<i32>", "f32"]
            .map(|ty| function("complex.constant", &[], &format!("value = {value}"), &[ty]))
    };
    values.into_iter().flat_map(with).collect()
}

fn function(name: &str, operands: &[&str], properties: &str, results: &[&str]) -> String {
    let values: Vec<_> = (0..operands.len()).map(|at| format!("%v{at}")).collect();
    let arguments = values.iter().zip(operands).map(|(value, ty)| format!("{value}: {ty}"));
    let arguments = arguments.collect::<Vec<_>>().join(", ");
    let [values, operands, results] = [values.join(", "), operands.join(", "), results.join(", ")];
    let properties =
        if properties.is_empty() { String::new() } else { format!("<{{{properties}}}>") };
    format!(
        "func.func @f({arguments}) {{\n\
         \"{name}\"({values}) {properties} : ({operands}) -> ({results})\nreturn\n}}\n"
    )
}

/// A use of each folder that the port has.
pub const FOLDED: &str = "
func.func @sum(%x: index) -> (index, index) {
  %0 = index.constant 40
  %1 = index.constant 0
  %2 = index.add %0, %0
  %3 = index.add %1, %x
  return %2, %3 : index, index
}
func.func @magnitude() -> f32 {
  %0 = complex.constant [-1.5 : f32, 2.0 : f32] : complex<f32>
  %1 = complex.re %0 : complex<f32>
  %2 = math.absf %1 : f32
  return %2 : f32
}
func.func @part(%x: f32, %y: f32) -> f32 {
  %0 = complex.create %x, %y : complex<f32>
  %1 = complex.re %0 : complex<f32>
  return %1 : f32
}
";
