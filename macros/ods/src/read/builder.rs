//! Reads the C++ builders of ops, types and attributes.

use super::fields::describe;
use super::{Fields, Reader};
use crate::Mistake;
use crate::model::{Builder, BuilderParameter};

impl<'a> Reader<'a> {
    pub(super) fn builders(&mut self, owner: Fields<'a>) -> Vec<Builder> {
        let records = self.children(owner, "builders");
        if records.is_empty() && owner.flag("skipDefaultBuilders") && owner.is_a("Op") {
            let message = format!("{} skips the default builders and lists none", owner.label());
            let help = "add one to `builders`, or remove `skipDefaultBuilders`";
            self.report(Mistake::new(owner.place.field("skipDefaultBuilders"), message).help(help));
        }
        let builder = |record| {
            let fields = self.fields(record);
            Builder {
                place: fields.place,
                parameters: self.builder_parameters(fields),
                body: fields.code("body"),
                infers_context: fields.flag("hasInferredContextParam"),
            }
        };
        records.into_iter().map(builder).collect()
    }

    fn builder_parameters(&mut self, builder: Fields<'a>) -> Vec<BuilderParameter> {
        let mut parameters: Vec<BuilderParameter> = Vec::new();
        for entry in self.entries(builder, "dagParams", "ins") {
            let argument = entry.value.as_record().filter(|record| record.is_a("CArg"));
            let (cpp_type, default_value) = match (entry.value.as_str(), argument) {
                (Some(ty), _) => (ty.trim_ascii(), None),
                (None, Some(argument)) => {
                    let fields = self.fields(argument);
                    (fields.str("type"), fields.code("defaultValue"))
                }
                (None, None) => {
                    let message = format!(
                        "expected the name of a type or a `CArg`, found {}",
                        describe(entry.value)
                    );
                    let help = "a builder's parameter has its type in quotes: `\"Value\":$lhs`";
                    self.report(Mistake::new(entry.place.value(), message).help(help));
                    continue;
                }
            };
            if default_value.is_none()
                && parameters.last().is_some_and(|last| last.default_value.is_some())
            {
                let message = "this parameter has no default, but follows one that has";
                let help = "move the parameters with defaults to the end";
                self.report(Mistake::new(entry.place, message).help(help));
            }
            let (name, cpp_type) = (entry.name.to_owned(), cpp_type.to_owned());
            parameters.push(BuilderParameter { name, cpp_type, default_value });
        }
        parameters
    }
}
