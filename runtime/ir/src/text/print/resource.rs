//! Writes uses of resources, and the `{-# ... #-}` section.

use hashbrown::HashMap;

use super::Printer;
use crate::attributes::{Blob, DenseResourceElementsAttr};
use crate::text::{ExternalResource, ExternalValue};

const BLOB_PIECE: usize = 1 << 15;

impl Printer<'_> {
    pub(super) fn print_resource_elements(&mut self, attr: DenseResourceElementsAttr) {
        let (resource, next) = (attr.resource(self.ctx), self.resources.len());
        self.resources.entry(resource).or_insert(next);
        self.str("dense_resource<");
        self.print_keyword_or_string(resource.name(self.ctx).as_bytes(self.ctx));
        self.byte(b'>');
    }

    /// Writes the section with the content of each resource that was printed, and `external`.
    /// Writes nothing if it would be empty. `hand_on` may drain the text at any point.
    pub(in crate::text) fn print_resources(
        &mut self,
        external: &[ExternalResource],
        mut hand_on: impl FnMut(&mut Vec<u8>),
    ) {
        let ctx = self.ctx;
        let mut used: Vec<_> =
            self.resources.iter().map(|(&resource, &number)| (number, resource)).collect();
        used.sort_by_key(|&(number, _)| number);
        let blobs: Vec<_> = used
            .iter()
            .filter_map(|(_, resource)| Some((resource.name(ctx), resource.blob(ctx)?)))
            .collect();
        if blobs.is_empty() && external.is_empty() {
            return;
        }
        self.str("\n{-#");
        if !blobs.is_empty() {
            self.str("\n  dialect_resources: {");
            self.print_group("builtin", &blobs, |printer, (name, blob)| {
                printer.print_key(name.as_bytes(ctx));
                printer.print_blob(blob, &mut hand_on);
            });
            self.str(if external.is_empty() { "\n  }" } else { "\n  }," });
        }
        if !external.is_empty() {
            self.str("\n  external_resources: {");
            self.print_external_groups(external);
            self.str("\n  }");
        }
        self.str("\n#-}\n");
    }

    fn print_external_groups(&mut self, external: &[ExternalResource]) {
        let mut first_seen = HashMap::new();
        for (index, entry) in external.iter().enumerate() {
            first_seen.entry(&entry.group).or_insert(index);
        }
        let mut entries: Vec<_> = external.iter().collect();
        entries.sort_by_key(|entry| first_seen[&entry.group]);
        for (index, group) in entries.chunk_by(|a, b| a.group == b.group).enumerate() {
            if index > 0 {
                self.byte(b',');
            }
            self.print_group(&group[0].group, group, |printer, entry| {
                printer.print_key(&entry.key);
                match &entry.value {
                    ExternalValue::Bool(value) => printer.print_bool(*value),
                    ExternalValue::String(text) => printer.print_string(text),
                    ExternalValue::Blob(blob) => printer.print_blob(blob, |_| {}),
                }
            });
        }
    }

    fn print_group<T>(&mut self, name: &str, entries: &[T], mut print: impl FnMut(&mut Self, &T)) {
        self.str("\n    ");
        self.str(name);
        self.str(": {");
        for (index, entry) in entries.iter().enumerate() {
            self.str(if index == 0 { "\n      " } else { ",\n      " });
            print(self, entry);
        }
        self.str("\n    }");
    }

    fn print_key(&mut self, key: &[u8]) {
        self.print_keyword_or_string(key);
        self.str(": ");
    }

    fn print_blob(&mut self, blob: &Blob, mut hand_on: impl FnMut(&mut Vec<u8>)) {
        self.str("\"0x");
        self.print_hex(&blob.alignment.to_le_bytes());
        for piece in blob.data.chunks(BLOB_PIECE) {
            self.print_hex(piece);
            hand_on(&mut self.out);
        }
        self.byte(b'"');
    }
}
