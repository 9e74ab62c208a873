//! Reads interfaces.

use std::rc::Rc;

use opsmith_tablegen::Record;

use super::catalog::Kind;
use super::fields::describe;
use super::{Fields, Reader};
use crate::model::{Interface, InterfaceKind, Method, MethodArgument, Text};
use crate::{Mistake, cpp};

impl<'a> Reader<'a> {
    pub(super) fn interface(&mut self, record: Record<'a>) -> Option<Rc<Interface>> {
        let original = self.declared_interface(record).unwrap_or(record);
        self.once(
            original,
            |memos| &mut memos.interfaces,
            |reader, fields| reader.within(fields.place, |reader| reader.read_interface(fields)),
        )
    }

    /// `X` for `DeclareOpInterfaceMethods<X>`, which copies the fields of `X` and forgets it.
    fn declared_interface(&mut self, record: Record<'a>) -> Option<Record<'a>> {
        if !record.is_a("DeclareInterfaceMethods") {
            return None;
        }
        let fields = self.fields(record);
        let name = cpp::qualify(fields.str("cppNamespace"), fields.str("cppInterfaceName"));
        Some(self.catalog.find(&format!("::{name}"), "", |kind| kind == Kind::Interface)?.1)
    }

    fn read_interface(&mut self, fields: Fields<'a>) -> Interface {
        let kinds = [
            ("TypeInterface", InterfaceKind::Type),
            ("AttrInterface", InterfaceKind::Attr),
            ("DialectInterface", InterfaceKind::Dialect),
        ];
        let kind = kinds.iter().find(|(class, _)| fields.is_a(class));
        let class_name = self.required(fields, "cppInterfaceName", "name");
        let cpp_namespace = fields.str("cppNamespace");
        let methods = self.children(fields, "methods");
        let bases = self.children(fields, "baseInterfaces");
        let file = self.sources.file(fields.record.span());
        let extra =
            [fields.raw("extraClassDeclaration"), fields.raw("extraSharedClassDeclaration")];
        Interface {
            header: fields.header(),
            kind: kind.map_or(InterfaceKind::Op, |&(_, kind)| kind),
            class_name: class_name.to_owned(),
            cpp_namespace: cpp_namespace.to_owned(),
            name: cpp::qualify(cpp_namespace, class_name),
            is_core: self.is_core(fields.record),
            file: file.map(|file| file.path.display().to_string()).unwrap_or_default(),
            dialect: self.dialect_of_namespace(cpp_namespace).map(str::to_owned),
            methods: methods.into_iter().map(|method| self.method(method)).collect(),
            bases: bases.into_iter().filter_map(|base| self.interface(base)).collect(),
            verify: fields.code("verify"),
            verify_with_regions: fields.flag("verifyWithRegions"),
            dependent_traits: self.traits(fields, "dependentTraits"),
            extra_declaration: extra.join("\n"),
        }
    }

    fn method(&mut self, record: Record<'a>) -> Method {
        let fields = self.fields(record);
        let mut arguments = Vec::new();
        for entry in self.entries(fields, "arguments", "ins") {
            if let Some(ty) = entry.value.as_str() {
                let ty = Text { value: ty.to_owned(), place: entry.place.value() };
                arguments.push(MethodArgument { name: entry.name.to_owned(), ty });
            } else {
                let message =
                    format!("expected the name of a type, found {}", describe(entry.value));
                let help = "a method's argument has its type in quotes: `\"unsigned\":$index`";
                self.report(Mistake::new(entry.place.value(), message).help(help));
            }
        }
        Method {
            name: fields.str("name").to_owned(),
            place: fields.place,
            description: fields.raw("description").to_owned(),
            return_type: fields.text_or_empty("returnType"),
            arguments,
            is_static: fields.is_a("StaticInterfaceMethod"),
            body: fields.code("body"),
            default_body: fields.code("defaultBody"),
            is_rust: fields.is_a("RustSignature"),
            rust_default: fields.code("rustDefault"),
        }
    }
}
