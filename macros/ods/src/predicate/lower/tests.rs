use opsmith_schema::expr::Expr;

use super::overloads::spelled;
use super::*;
use crate::predicate::vocabulary;
use crate::{Options, Root};

fn model() -> Model {
    let text = "include \"mlir/IR/OpBase.td\"\ndef D : Dialect { let name = \"d\"; }".to_owned();
    crate::load(Root::Text { name: "d.td".into(), text }, &Options::default())
        .dialects
        .remove(0)
        .model
}

#[test]
fn every_entry_of_the_vocabulary_is_found_and_well_typed() {
    let (model, tables) = (&model(), &mut Tables::default());
    for entry in vocabulary::entries() {
        let (name, params) = vocabulary::split(entry);
        assert!(
            vocabulary::overloads(name).iter().any(|found| found.0 == entry.0),
            "{name} is in two runs"
        );
        let receiver = name.split_once('.').map(|(class, _)| match class {
            "list" if name.contains("getType") => spelled("[Value]", &Ty::Any),
            "list" => spelled("[int]", &Ty::Any),
            "optional" => spelled("?int", &Ty::Any),
            _ => spelled(class, &Ty::Any),
        });
        let args = params.split(',').filter(|param| !param.is_empty()).map(|param| match param {
            "{}" => Ty::list(Ty::Null).of(Expr::List(Vec::new())),
            _ => spelled(&param.replace('_', "int"), receiver.as_ref().unwrap_or(&Ty::Any))
                .of(Expr::Subject),
        });
        let (args, receiver) = (args.collect(), receiver.clone().map(|ty| ty.of(Expr::Subject)));
        let result =
            Lowerer::new(model, tables, None).invoke(std::slice::from_ref(entry), receiver, args);
        assert!(result.is_ok(), "{}", entry.0);
    }
    for class in vocabulary::class_names().map(Ty::class) {
        let value = Ty::class(class.family().unwrap().root()).of(Expr::Subject);
        assert!(Lowerer::new(model, tables, None).isa(&class, value).is_ok(), "{class}");
    }
    assert!(tables.predicates.hooks.is_empty());
}
