//! Writes locations.

use super::Printer;
use crate::attributes::{FileLineColLoc, Location, LocationKind};

impl Printer<'_> {
    /// Writes `loc(...)`, around the location's alias if it has one.
    pub fn print_location(&mut self, location: Location) {
        self.str("loc(");
        self.print_inner_location(location);
        self.byte(b')');
    }

    /// Writes `loc(...)`, with aliases only for the locations inside it.
    pub(in crate::text) fn print_location_without_alias(&mut self, location: Location) {
        self.str("loc(");
        self.spell_location(location);
        self.byte(b')');
    }

    fn print_inner_location(&mut self, location: Location) {
        if !self.print_alias_of_attribute(*location) {
            self.nested(location.extent(self.ctx), |printer| printer.spell_location(location));
        }
    }

    fn spell_location(&mut self, location: Location) {
        let ctx = self.ctx;
        match location.kind(ctx) {
            LocationKind::Unknown => self.str("unknown"),
            LocationKind::FileLineCol(position) => self.print_position(position),
            LocationKind::Name(name) => {
                self.print_string(name.name(ctx).as_bytes(ctx));
                if name.child(ctx) != Location::UNKNOWN {
                    self.byte(b'(');
                    self.print_inner_location(name.child(ctx));
                    self.byte(b')');
                }
            }
            LocationKind::CallSite(call) => {
                self.str("callsite(");
                self.print_inner_location(call.callee(ctx));
                self.str(" at ");
                self.print_inner_location(call.caller(ctx));
                self.byte(b')');
            }
            LocationKind::Fused(fused) => {
                self.str("fused");
                if let Some(metadata) = fused.metadata(ctx) {
                    self.byte(b'<');
                    self.print_attribute(metadata);
                    self.byte(b'>');
                }
                self.byte(b'[');
                self.print_separated(
                    fused.locations(ctx).iter().copied(),
                    Self::print_inner_location,
                );
                self.byte(b']');
            }
        }
    }

    fn print_position(&mut self, position: FileLineColLoc) {
        let (file, start, end) = position.parts(self.ctx);
        self.print_string(file.as_bytes(self.ctx));
        for coordinate in start {
            self.byte(b':');
            self.int(coordinate);
        }
        if end != start {
            self.str(" to ");
            if end[0] != start[0] {
                self.int(end[0]);
            }
            self.byte(b':');
            self.int(end[1]);
        }
    }
}
