//! A dialect's reference, in Markdown.

use std::rc::Rc;

use opsmith_codegen::markdown::{self, sanitize_line};
use opsmith_ods::cpp;
use opsmith_ods::model::{
    Arity, AttributeKind, Def, Enum, Header, Interface, Model, NamedAttr, Op, Pass, PassTarget,
    Region, Trait, TraitKind, Value,
};

/// The page of one dialect.
pub(crate) fn page(model: &Model) -> String {
    let mut page = Page::default();
    match &model.dialect {
        Some(dialect) => {
            page.entry(1, &format!("The {} dialect", code(&dialect.name)), &dialect.header)
        }
        None => page.paragraph("# Definitions"),
    }
    let mut ops: Vec<_> = model.ops.iter().collect();
    ops.sort_by_key(|op| &op.name);
    let is_own =
        |dialect: &Option<String>| dialect.as_ref().is_none_or(|name| name == model.dialect_name());
    let interfaces = model.interfaces.iter().filter(|it| !it.is_core && is_own(&it.dialect));
    page.section("Operations", ops, Page::op);
    page.section("Types", &model.types, |page, def| page.def('!', def));
    page.section("Attributes", &model.attrs, |page, def| page.def('#', def));
    page.section("Named attributes", &model.named_attrs, Page::named_attr);
    page.section("Enums", model.enums.iter().filter(|it| is_own(&it.dialect)), |page, info| {
        page.enumeration(info)
    });
    page.section("Interfaces", interfaces, |page, interface| page.interface(interface));
    page.section("Passes", &model.passes, Page::pass);
    page.blocks.join("\n\n") + "\n"
}

#[derive(Default)]
struct Page {
    blocks: Vec<String>,
}

impl Page {
    fn paragraph(&mut self, markdown: impl Into<String>) {
        self.blocks.extend(Some(markdown.into()).filter(|block| !block.is_empty()));
    }

    fn section<T>(
        &mut self,
        title: &str,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index == 0 {
                self.paragraph(format!("## {title}"));
            }
            write(self, item);
        }
    }

    fn entry(&mut self, level: usize, title: &str, header: &Header) {
        self.paragraph(format!("{} {title}", "#".repeat(level)));
        self.paragraph(sanitize_line(&header.summary));
        if let Some(reason) = &header.deprecated {
            self.paragraph(format!("**Deprecated:** {}", sanitize_line(reason)));
        }
        self.description(&header.description, level);
    }

    /// A description whose headings stay below the one at `level`.
    fn description(&mut self, text: &str, level: usize) {
        let mut lines = markdown::sanitize(text);
        let mut open_fence = None;
        for line in &mut lines {
            let run = |mark| line.len() - line.trim_start_matches(mark).len();
            match (open_fence, run('`'), run('#')) {
                (None, ticks @ 3.., _) if line.ends_with("text") => open_fence = Some(ticks),
                (Some(opening), ticks, _) if ticks == opening => open_fence = None,
                (None, _, depth @ 1..) => {
                    line.replace_range(..depth, &"#".repeat(depth.clamp(level + 1, 6)))
                }
                _ => {}
            }
        }
        self.paragraph(lines.join("\n"));
    }

    fn list(&mut self, title: &str, items: impl Iterator<Item = String>) {
        let items: Vec<_> = items.collect();
        if !items.is_empty() {
            self.paragraph(format!("{title}: {}", items.join(", ")));
        }
    }

    /// A table of Markdown cells, without the columns that are empty throughout.
    fn table<const N: usize>(
        &mut self,
        titles: [&str; N],
        rows: impl Iterator<Item = [String; N]>,
    ) {
        let rows: Vec<_> = rows.collect();
        let columns: Vec<_> =
            (0..N).filter(|&i| rows.iter().any(|row| !row[i].is_empty())).collect();
        if columns.is_empty() {
            return;
        }
        let line = |row: &[String; N]| {
            // A bar ends a cell even inside code. In other text it is escaped already.
            let cell = |&i: &usize| row[i].replace("\\|", "|").replace('|', "\\|");
            let cells: Vec<_> = columns.iter().map(cell).collect();
            format!("| {} |", cells.join(" | "))
        };
        let head = [titles.map(str::to_owned), titles.map(|_| "---".to_owned())];
        self.paragraph(head.iter().chain(&rows).map(line).collect::<Vec<_>>().join("\n"));
    }

    fn syntax(&mut self, start: &str, format: Option<&str>) {
        if let Some(format) = format {
            self.paragraph(format!("Syntax:\n\n    {}", one_line(&format!("{start} {format}"))));
        }
    }

    fn traits(&mut self, traits: &[Rc<Trait>]) {
        let natives = traits.iter().filter_map(|listed| {
            let native = listed.as_native()?;
            Some(code(&match (&listed.record, &native.parameters[..]) {
                (Some(record), _) => record.clone(),
                (None, []) => native.name.clone(),
                (None, parameters) => format!("{}<{}>", native.name, parameters.join(", ")),
            }))
        });
        self.list("Traits", natives);
        let interfaces = traits.iter().filter_map(|listed| listed.as_interface());
        self.list("Interfaces", interfaces.map(|used| code(&used.interface.class_name)));
        for listed in traits {
            match &listed.kind {
                TraitKind::Effects { effects, .. } if effects.is_empty() => {
                    self.paragraph("Effects: none")
                }
                TraitKind::Effects { effects, .. } => {
                    self.list(
                        "Effects",
                        effects.iter().map(|it| code(cpp::unqualified(&it.effect))),
                    );
                }
                _ => {}
            }
        }
        let conditions = traits.iter().filter_map(|listed| listed.as_pred());
        let conditions: Vec<_> =
            conditions.map(|it| format!("- {}", sanitize_line(&it.summary))).collect();
        if !conditions.is_empty() {
            self.paragraph(format!("Conditions:\n\n{}", conditions.join("\n")));
        }
    }

    fn op(&mut self, op: &Op) {
        self.entry(3, &code(&op.name), &op.header);
        self.syntax(&format!("`{}`", op.name), op.assembly_format.as_deref());
        self.traits(&op.traits);
        self.values("Operand", &op.operands);
        let attributes = op.attributes.iter().map(|attribute| {
            let default = match &attribute.kind {
                AttributeKind::Attr(attr) => {
                    attr.default_value.as_ref().filter(|_| !attr.is_unit())
                }
                AttributeKind::Prop(property) => property.default_value.as_ref(),
            };
            let absent = match default {
                Some(default) => format!("default {}", code(default)),
                None if attribute.may_be_omitted() => "optional".to_owned(),
                None => "required".to_owned(),
            };
            let constraint = sanitize_line(&attribute.constraint().summary);
            [code(&attribute.name), constraint, absent, sanitize_line(&attribute.summary)]
        });
        self.table(["Attribute", "Constraint", "Presence", "Description"], attributes);
        self.values("Result", &op.results);
        self.regions("Region", &op.regions);
        self.regions("Successor", &op.successors);
    }

    fn values(&mut self, title: &str, values: &[Value]) {
        let rows = values.iter().enumerate().map(|(index, value)| {
            let optional = if value.arity == Arity::Optional { "optional " } else { "" };
            let constraint = sanitize_line(&format!("{optional}{}", value.constraint.base.summary));
            let effects = value.effects.iter().map(|it| code(cpp::unqualified(&it.effect)));
            let effects = effects.collect::<Vec<_>>().join(", ");
            [name_or_index(&value.name, index), constraint, effects, sanitize_line(&value.summary)]
        });
        self.table([title, "Type", "Effects", "Description"], rows);
    }

    fn regions(&mut self, title: &str, regions: &[Region]) {
        let rows = regions.iter().enumerate().map(|(index, region)| {
            let variadic = if region.is_variadic { "variadic of " } else { "" };
            let constraint = sanitize_line(&format!("{variadic}{}", region.constraint.summary));
            [name_or_index(&region.name, index), constraint]
        });
        self.table([title, "Constraint"], rows);
    }

    fn def(&mut self, sigil: char, def: &Def) {
        let text =
            def.mnemonic.as_ref().map(|mnemonic| format!("{sigil}{}.{mnemonic}", def.dialect.name));
        self.entry(3, &code(text.as_ref().unwrap_or(&def.class_name)), &def.header);
        self.syntax(&format!("`{}`", text.unwrap_or_default()), def.assembly_format.as_deref());
        self.traits(&def.traits);
        let rows = def.parameters.iter().map(|parameter| {
            let default = parameter.default_value.as_deref().map(code).unwrap_or_default();
            [
                code(&parameter.name),
                code(&parameter.cpp_type),
                default,
                sanitize_line(&parameter.summary),
            ]
        });
        self.table(["Parameter", "Type", "Default", "Description"], rows);
    }

    fn named_attr(&mut self, attr: &NamedAttr) {
        self.entry(3, &code(&attr.scoped_name), &attr.header);
        self.paragraph(format!("Value: {}", code(cpp::unqualified(&attr.value_type))));
        self.list("Allowed on", attr.allowed_ops.iter().map(|op| code(op)));
    }

    fn pass(&mut self, pass: &Pass) {
        self.entry(3, &code(&format!("--{}", pass.name)), &pass.header);
        self.paragraph(match &pass.target {
            PassTarget::Any => "Runs on any op.".to_owned(),
            PassTarget::Class(op) | PassTarget::Named(op) => format!("Runs on {}.", code(op)),
            PassTarget::Interface(name) => format!("Runs on ops with {}.", code(name)),
        });
        let options = pass.options.iter().map(|option| {
            let (values, default) = (code(&option.value.expected()), option.value.default_text());
            let (values, default) = match option.is_list {
                true => (format!("list of {values}"), String::new()),
                false if default.is_empty() => (values, default),
                false => (values, code(&default)),
            };
            [code(&option.name), values, default, sanitize_line(&option.description)]
        });
        self.table(["Option", "Values", "Default", "Description"], options);
        let statistics = pass.statistics.iter();
        let statistics = statistics.map(|it| [code(&it.name), sanitize_line(&it.description)]);
        self.table(["Statistic", "Description"], statistics);
    }

    fn enumeration(&mut self, info: &Enum) {
        // The description that the base library makes up lists the cases, as the table does.
        let is_listing = info.header.description.starts_with("Enum cases:");
        let description = if is_listing { String::new() } else { info.header.description.clone() };
        self.entry(3, &code(&info.class_name), &Header { description, ..info.header.clone() });
        let rows = (info.cases.iter())
            .map(|case| [code(&case.symbol), code(&case.spelling), case.value.to_string()]);
        self.table([if info.bits.is_some() { "Flag" } else { "Case" }, "Text", "Value"], rows);
    }

    fn interface(&mut self, interface: &Interface) {
        self.entry(3, &code(&interface.class_name), &interface.header);
        self.list("Extends", interface.bases.iter().map(|base| code(&base.class_name)));
        for method in &interface.methods {
            let arguments = method.arguments.iter().map(|it| format!("{} {}", it.ty, it.name));
            let arguments =
                arguments.map(|argument| one_line(&argument)).collect::<Vec<_>>().join(", ");
            self.paragraph(format!("#### {}", code(&method.name)));
            self.paragraph(code(&format!("{} {}({arguments})", method.return_type, method.name)));
            self.description(&method.description, 4);
        }
    }
}

fn name_or_index(name: &str, index: usize) -> String {
    if name.is_empty() { format!("#{index}") } else { code(name) }
}

/// `text` as inline code.
fn code(text: &str) -> String {
    markdown::code(&one_line(text))
}

/// `text` with each run of white space as one space, so that it stays in its column and its line.
pub(crate) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
