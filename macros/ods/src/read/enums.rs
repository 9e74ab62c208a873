//! Reads enums.

use std::rc::Rc;

use opsmith_tablegen::Record;

use super::catalog::Kind;
use super::{Fields, Reader};
use crate::Mistake;
use crate::model::{BitEnum, Enum, EnumCase};

impl<'a> Reader<'a> {
    pub(super) fn enum_info(&mut self, record: Record<'a>) -> Option<Rc<Enum>> {
        self.once(
            record,
            |memos| &mut memos.enums,
            |reader, fields| reader.within(fields.place, |reader| reader.read_enum(fields)),
        )
    }

    /// The enum that the C++ type `name` means inside `namespace`.
    pub(super) fn enum_named(&mut self, name: &str, namespace: &str) -> Option<Rc<Enum>> {
        let (kind, record) = self.catalog.find(name, namespace, |_| true)?;
        if kind == Kind::Enum { self.enum_info(record) } else { None }
    }

    fn read_enum(&mut self, fields: Fields<'a>) -> Enum {
        let stated_width = fields.int("bitwidth");
        let width = stated_width.clamp(1, 64) as u32;
        if i64::from(width) != stated_width {
            let message = format!("an enum is 1 to 64 bits wide, not {stated_width}");
            self.report(Mistake::new(fields.place.field("bitwidth"), message));
        }
        let cases = self.children(fields, "enumerants");
        let cpp_namespace = fields.str("cppNamespace");
        Enum {
            header: fields.header(),
            class_name: self.required(fields, "className", "name").to_owned(),
            cpp_namespace: cpp_namespace.to_owned(),
            dialect: self.dialect_of_namespace(cpp_namespace).map(str::to_owned),
            width,
            cases: self.enum_cases(cases, width),
            bits: fields.is_a("BitEnumBase").then(|| BitEnum {
                separator: fields.raw("separator").to_owned(),
                prints_primary_groups: fields.flag("printBitEnumPrimaryGroups"),
                prints_quoted: fields.flag("printBitEnumQuoted"),
            }),
            is_attr_info: fields.is_a("EnumAttrInfo"),
        }
    }

    fn enum_cases(&mut self, records: Vec<Record<'a>>, width: u32) -> Vec<EnumCase> {
        let mut cases = Vec::with_capacity(records.len());
        for record in records {
            let case = self.fields(record);
            let symbol = case.raw("symbol").to_owned();
            let value = i128::from(case.int("value"));
            if value >= 1 << width || value < -(1 << (width - 1)) {
                let message =
                    format!("the value {value} of `{symbol}` does not fit in {width} bits");
                self.report(Mistake::new(case.place.field("value"), message));
                continue;
            }
            let value = value as u64 & (u64::MAX >> (64 - width));
            let spelling = case.raw("str").to_owned();
            let is_group = case.is_a("BitEnumCaseGroup") || case.is_a("BitEnumAttrCaseGroup");
            cases.push(EnumCase { symbol, spelling, value, is_group, place: case.place });
        }
        cases
    }
}
