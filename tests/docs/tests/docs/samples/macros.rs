//! The ways to call the macros.

mod with_options {
    opsmith::include_td!("mlir/Dialect/UB/IR/UBOps.td", include = ["defs"], hooks = optional);
}

mod from_tokens {
    opsmith::td! {
        #![hooks = optional]
        def Toy : Dialect { let name = "toy"; }
    }
}

mod from_a_string {
    opsmith::td!(r##" def Toy : Dialect { let name = "t"#"oy"; } "##, hooks = optional);
}

mod toy_crate {
    pub(crate) use crate::samples::toy as dialect;
}

mod art {
    use super::toy_crate;

    opsmith::include_td!("defs/art.td", modules = { toy = toy_crate::dialect });
}

fn build_script() {
    // build.rs. The crate then has: include!(concat!(env!("OUT_DIR"), "/toy.rs"));
    opsmith_codegen::Build::new("defs/toy.td").include("third_party").write("toy.rs");
}
