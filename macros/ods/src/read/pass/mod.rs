//! Reads passes.

mod value;

use opsmith_tablegen::Record;
use rustc_hash::FxHashMap;

use super::Reader;
use super::catalog::op_class_name;
use super::fields::Fields;
use crate::model::{Entity, Pass, PassOption, PassStatistic, PassTarget, Text};
use crate::{Mistake, cpp};

impl<'a> Reader<'a> {
    /// Every pass of the file.
    pub(crate) fn passes(&mut self) -> Vec<Pass> {
        let records = self.catalog.passes.clone();
        let passes: Vec<_> = records.into_iter().map(|record| self.pass(record)).collect();
        self.check_distinct("pass", passes.iter().map(|pass| &pass.name));
        passes
    }

    fn pass(&mut self, record: Record<'a>) -> Pass {
        let fields = self.fields(record);
        self.within(fields.place, |reader| {
            let options = reader.children(fields, "options");
            let options: Vec<_> = options.into_iter().filter_map(|it| reader.option(it)).collect();
            let statistics = reader.children(fields, "statistics");
            let statistics: Vec<_> =
                statistics.into_iter().map(|it| reader.statistic(it)).collect();
            reader.check_distinct("option", options.iter().map(|option| &option.name));
            reader.check_distinct("statistic", statistics.iter().map(|statistic| &statistic.name));
            let variables = options.iter().map(|option| &option.field);
            reader
                .check_distinct("variable", variables.chain(statistics.iter().map(|it| &it.field)));
            Pass {
                header: fields.header(),
                class_name: op_class_name(record.name()).to_owned(),
                name: reader.argument(fields, "pass"),
                target: reader.target(fields),
                options,
                statistics,
            }
        })
    }

    fn target(&mut self, fields: Fields<'a>) -> PassTarget {
        let base = fields.str("baseClass");
        let target = match cpp::template(base).as_ref().map(|(class, of)| (*class, &of[..])) {
            Some(("OperationPass", [])) => Some(PassTarget::Any),
            Some(("OperationPass", [op])) if op.contains('.') => {
                Some(PassTarget::Named((*op).to_owned()))
            }
            Some(("OperationPass", [op])) => class_path(op).map(PassTarget::Class),
            Some(("InterfacePass", [interface])) => {
                class_path(interface).map(PassTarget::Interface)
            }
            _ => None,
        };
        target.unwrap_or_else(|| {
            let message = format!("cannot tell from `{base}` which ops the pass runs on");
            let help =
                "give `Pass` a class such as \"func::FuncOp\", or a name such as \"func.func\"";
            self.report(Mistake::new(fields.place, message).help(help));
            PassTarget::Any
        })
    }

    fn option(&mut self, record: Record<'a>) -> Option<PassOption> {
        let fields = self.fields(record);
        let (field, name) = (self.field_name(fields), self.argument(fields, "option"));
        let declared = match self.resolve(fields.str("type"), "") {
            Some(Entity::Enum(info)) => Some(info),
            _ => None,
        };
        let value = value::read(fields, declared.as_deref())
            .map_err(|mistake| self.report(*mistake))
            .ok()?;
        let description = fields.str("description").to_owned();
        Some(PassOption { field, name, description, is_list: fields.is_a("ListOption"), value })
    }

    fn statistic(&mut self, record: Record<'a>) -> PassStatistic {
        let fields = self.fields(record);
        let (name, description) = (fields.text_or_empty("name"), fields.str("description").into());
        PassStatistic { field: self.field_name(fields), name, description }
    }

    /// The name in a pipeline, which is also a flag.
    fn argument(&mut self, fields: Fields<'a>, what: &str) -> Text {
        let name = fields.text_or_empty("argument");
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
        if name.is_empty() || name.starts_with('-') || !name.chars().all(is_allowed) {
            let message = format!("`{name}` cannot name this {what} in a pipeline");
            let help = "use letters, digits, `_`, `.` and `-`, with no `-` at the start";
            self.report(Mistake::new(name.place, message).help(help));
        }
        name
    }

    fn field_name(&mut self, fields: Fields<'a>) -> Text {
        let name = fields.text_or_empty("cppName");
        if !cpp::is_identifier(&name) {
            let help =
                "the first argument is the name in code, and the second the one that users see";
            self.report(
                Mistake::new(name.place, format!("`{name}` is not an identifier")).help(help),
            );
        }
        name
    }

    fn check_distinct<'t>(&mut self, what: &str, names: impl Iterator<Item = &'t Text>) {
        let mut seen = FxHashMap::default();
        for name in names {
            if let Some(earlier) = seen.insert(&name.value, name.place) {
                let mistake =
                    Mistake::new(name.place, format!("another {what} is called `{name}`"));
                self.report(mistake.related(earlier, "the other is here"));
            }
        }
    }
}

fn class_path(text: &str) -> Option<String> {
    cpp::bare(text).split("::").all(cpp::is_identifier).then(|| cpp::bare(text).to_owned())
}
