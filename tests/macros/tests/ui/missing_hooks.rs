opsmith::td! {
    def Toy : Dialect { let name = "toy"; }
    def Costly : OpInterface<"Costly"> {
        let methods = [InterfaceMethod<"", "int", "getCost">];
    }
    def Toy_AddOp : Op<Toy, "add", [Costly]> {
        let hasVerifier = 1;
    }
    def Toy_SubOp : Op<Toy, "sub"> {
        let hasFolder = 1;
    }
}

impl opsmith::Fold for SubOp {
    fn fold(self, _: &mut opsmith::Ir) -> Option<opsmith::Folded> {
        None
    }
}

fn main() {}
