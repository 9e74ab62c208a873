//! Types and attributes to build ops from: builtin ones, and random instances of each definition.

use opsmith::attributes::{ArrayAttr, DialectAttr, IntegerAttr};
use opsmith::registry::DefId;
use opsmith::schema::{DefDesc, DefSyntax, DialectDesc, ParamKind};
use opsmith::types::{DialectType, IntegerType};
use opsmith::{Attribute, Context};

const TYPES: &str = "i32; f32; i1; index; i64; i8; i16; f16; f64; bf16; complex<f32>; vector<4xf32>; vector<4xi32>; \
    vector<4xi1>; vector<[4]xf32>; vector<[4]xi1>; vector<[4]x[4]xf32>; vector<[16]xi8>; vector<2x2xf16>; \
    vector<16xi8>; vector<8xbf16>; vector<16xf32>; vector<4xindex>; tensor<4xf32>; tensor<4xi32>; tensor<4xi1>; \
    tensor<?xindex>; tensor<2x2xf32>; tensor<1x2x3xf32>; tensor<1x2x3x4xf32>; tensor<*xf32>; memref<4xf32>; \
    memref<4x4xi32>; memref<f32>; memref<?xindex>; memref<*xf32>; tuple<i32>; (i32) -> i32";

const ATTRIBUTES: &str = r#"unit; true; false; 0 : i32; 1 : i32; 2 : i32; 3 : i32; 4 : i32; 0; 1; 2; 3; 8; 1 : index; 1 : i8;
    1 : i16; 1 : ui32; 1 : ui64; 1 : si32; 1.5 : f32; 2.5; "text"; @name; @outer::@inner; []; [1, 2]; [1 : i32]; ["a"];
    [@a]; [true]; [[0]]; [{}]; [f32]; {k = 1}; array<i32: 1>; array<i32: 1, 2>; array<i64: 1>; array<i64: 1, 2>;
    array<i64: 1, 2, 3>; array<i64: 1, 2, 3, 4>; array<i1: true>; array<i16: 0>; dense<1> : tensor<2xi32>;
    dense<1> : tensor<2xindex>; dense<1> : tensor<2xi64>; affine_map<(d0) -> (d0)>; affine_set<(d0) : (d0 >= 0)>;
    i32; f32; (i32) -> i32; memref<4xf32>; distinct[0]<>; loc(fused["a", "b"])"#;

/// Types are held as attributes.
pub fn builtin(ctx: &Context) -> Vec<Attribute> {
    TYPES
        .split(';')
        .chain(ATTRIBUTES.split(';'))
        .map(|text| Attribute::parse(ctx, text.trim()).unwrap())
        .collect()
}

/// The definitions whose text needs no hook.
pub fn declared<'d>(
    ctx: &Context,
    descs: &'d [DialectDesc],
) -> Vec<(DefId, &'d DialectDesc, &'d DefDesc)> {
    let is_declared = |def: &&DefDesc| match &def.syntax {
        DefSyntax::Empty => def.mnemonic.is_some() && def.params.is_empty(),
        DefSyntax::Format(format) => format.hooks.is_empty(),
        DefSyntax::Hook(_) => false,
    };
    let mut found: Vec<(DefId, _, _)> = Vec::new();
    for desc in descs {
        for def in desc.types.iter().chain(&desc.attrs).filter(is_declared) {
            let id = ctx.registry().def_of_class(&def.class).unwrap();
            if found.iter().all(|(known, ..)| *known != id) {
                found.push((id, desc, def));
            }
        }
    }
    found
}

/// An instance whose parameters come from `pool`, if that has what they need.
pub fn instance(
    ctx: &Context,
    (id, dialect, def): (DefId, &DialectDesc, &DefDesc),
    fitting: &mut dyn FnMut(&str) -> Vec<Attribute>,
    random: &mut fastrand::Rng,
) -> Option<Attribute> {
    let mut params = Vec::new();
    for param in &def.params {
        let value = value(ctx, dialect, &param.kind, fitting, random);
        params.push(if param.optional { value.filter(|_| random.bool()) } else { Some(value?) });
    }
    Some(if ctx.registry().def(id).is_type() {
        opsmith::Type::from(DialectType::new(ctx, id, &params)).into()
    } else {
        DialectAttr::new(ctx, id, &params).into()
    })
}

fn value(
    ctx: &Context,
    dialect: &DialectDesc,
    kind: &ParamKind,
    fitting: &mut dyn FnMut(&str) -> Vec<Attribute>,
    random: &mut fastrand::Rng,
) -> Option<Attribute> {
    let integer = |width, value| Some(IntegerAttr::new(ctx, IntegerType::new(width), value).into());
    match kind {
        ParamKind::Bool => integer(1, i64::from(random.bool())),
        &ParamKind::Integer { width, .. } => integer(width, random.i64(1..5)),
        ParamKind::String => Attribute::parse(ctx, "\"text\"").ok(),
        &ParamKind::Enum(id) => {
            let desc = &dialect.enums[id as usize];
            let mut case = || random.choice(&desc.cases).map_or(0, |case| case.1);
            integer(desc.width, if desc.flags.is_some() { case() | case() } else { case() } as i64)
        }
        ParamKind::Type(class) | ParamKind::Attribute(class) => random.choice(fitting(class)),
        ParamKind::Array(element) => {
            let values: Option<Vec<_>> = (0..random.usize(1..3))
                .map(|_| value(ctx, dialect, element, fitting, random))
                .collect();
            Some(ArrayAttr::new(ctx, &values?).into())
        }
        ParamKind::Float | ParamKind::SelfType | ParamKind::Opaque(_) => None,
    }
}
