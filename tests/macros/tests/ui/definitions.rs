// Each mistake sits on its own token, all come in one run, and nothing follows from them.
opsmith::td! {
    def Toy : Dialect { let name = "toy"; }
    def Toy_AddOp : Op<Toy, "add", [AllTypesMatch<["lhs", "rsh"]>]> {
        let arguments = (ins I32:$lhs, I32:$rhs);
    }
    def Toy_CutOp : Op<Toy, "cut"> {
        let arguments = (ins I8:$blade_size, I16:$bladeSize);
    }
    def Toy_NegOp : Op<Toy, "neg"> {
        let arguments = (ins AnyIntegr:$input);
    }
}

impl opsmith::Verify for AddOp {
    fn verify(self, _: &opsmith::Ir) -> opsmith::Result<()> {
        Ok(())
    }
}

mod inner {
    opsmith::td!(r#"def Other : Dialect { let nme = "other"; }"#);
}

use inner::Other;

fn main() {
    opsmith::Context::new().register::<Toy>().register::<Other>().register::<inner::Other>();
}
