//! Writes types, attributes, locations, aliases and resources.

mod affine;
mod alias;
mod attribute;
mod display;
mod elements;
mod location;
mod resource;
mod string;
mod ty;

use std::fmt;
use std::sync::Arc;

use hashbrown::HashMap;

pub(crate) use affine::{AffinePiece, affine_pieces};
pub(super) use display::display;

use super::stack::Room;
use crate::attributes::{ApFloat, Attribute, DistinctAttr, Resource};
use crate::context::{Context, Extent};
use crate::types::Type;

/// Writes MLIR's text into a buffer of its own.
///
/// One that you make uses no aliases. The one that a syntax hook gets uses those of its file.
pub struct Printer<'a> {
    ctx: &'a Context,
    out: Vec<u8>,
    indent: usize,
    /// Counted from the outermost value. `None` outside any.
    room: Option<Room>,
    survey: Option<Box<alias::Survey<'a>>>,
    aliases: Option<Arc<alias::Aliases>>,
    /// Each is numbered in the order in which it was first printed.
    distinct: HashMap<DistinctAttr, usize>,
    resources: HashMap<Resource, usize>,
}

/// Whatever may have an alias.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Aliasable {
    Type(Type),
    Attribute(Attribute),
}

/// A value of at most this depth is printed on whatever stack it is met on.
const SHALLOW: u32 = 16;

impl<'a> Printer<'a> {
    /// A printer with an empty buffer.
    pub fn new(ctx: &'a Context) -> Self {
        Self {
            ctx,
            out: Vec::new(),
            indent: 0,
            room: None,
            survey: None,
            aliases: None,
            distinct: HashMap::new(),
            resources: HashMap::new(),
        }
    }

    /// A printer with the same aliases and indentation, for printing a part on another thread. The
    /// parts fit together only if [`Self::is_stateless`].
    pub(in crate::text) fn fork(&self) -> Self {
        Self { indent: self.indent, aliases: self.aliases.clone(), ..Self::new(self.ctx) }
    }

    /// Whether the text of a value cannot depend on what was printed before it. It can once the
    /// context has a distinct attribute or a resource, since these are numbered as they appear.
    pub(in crate::text) fn is_stateless(&self) -> bool {
        !self.ctx.has_distinct_attributes() && !self.ctx.has_resources()
    }

    /// The context of what is printed.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.ctx
    }

    /// What was printed so far. Between two values it may be drained.
    #[inline]
    pub(in crate::text) fn buffer(&mut self) -> &mut Vec<u8> {
        &mut self.out
    }

    /// What was printed. It is UTF-8, unless the text of an unregistered type or attribute is not.
    pub fn finish(self) -> Vec<u8> {
        self.out
    }

    /// Writes text as it is.
    #[inline]
    pub fn str(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    /// Writes bytes as they are.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.out.extend_from_slice(bytes);
    }

    /// What `write!` calls. It cannot fail, so it gives nothing.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) {
        fmt::write(self, text).expect("a `Display` fails only if its writer does");
    }

    /// Writes one byte.
    #[inline]
    pub fn byte(&mut self, byte: u8) {
        self.out.push(byte);
    }

    /// Writes an integer in decimal.
    #[inline]
    pub fn int(&mut self, value: impl itoa::Integer) {
        self.str(itoa::Buffer::new().format(value));
    }

    /// Starts a line at the current indentation.
    #[inline]
    pub fn newline(&mut self) {
        self.byte(b'\n');
        self.print_indent();
    }

    /// Writes the current indentation.
    #[inline]
    pub(in crate::text) fn print_indent(&mut self) {
        self.out.resize(self.out.len() + self.indent, b' ');
    }

    /// Indents later lines by two more spaces.
    #[inline]
    pub fn indent(&mut self) {
        self.indent += 2;
    }

    /// Undoes [`Self::indent`].
    #[inline]
    pub fn dedent(&mut self) {
        self.indent = self.indent.saturating_sub(2);
    }

    /// Calls `print` for each item, with `", "` between them.
    #[inline]
    pub fn print_separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        print: impl FnMut(&mut Self, T),
    ) {
        separated(self, items, print);
    }

    /// Writes a float literal that reads back as the same bits.
    pub fn print_float(&mut self, value: ApFloat) {
        value.write_literal(&mut self.out);
    }

    /// Runs `print` for the inside of a value. Every recursion of the printer passes through here.
    /// Values that a program builds have no limit of depth, so a deep one gets a stack of its own.
    #[inline]
    pub(crate) fn nested(&mut self, extent: Extent, print: impl FnOnce(&mut Self) + Send) {
        if extent.depth <= SHALLOW {
            return print(self);
        }
        let outer = self.room;
        let mut room = *self.room.get_or_insert_with(Room::on_callers_stack);
        if room.is_used_up() {
            room.detour(|room| {
                self.room = Some(room);
                print(self);
            });
        } else {
            print(self);
        }
        self.room = outer;
    }
}

/// [`Printer::print_separated`] for any printer that contains a [`Printer`].
#[inline]
pub(super) fn separated<'a, P: AsMut<Printer<'a>>, T>(
    printer: &mut P,
    items: impl IntoIterator<Item = T>,
    mut print: impl FnMut(&mut P, T),
) {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            printer.as_mut().str(", ");
        }
        print(printer, item);
    }
}

impl<'a> AsMut<Printer<'a>> for Printer<'a> {
    #[inline]
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

impl fmt::Write for Printer<'_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.str(text);
        Ok(())
    }
}
