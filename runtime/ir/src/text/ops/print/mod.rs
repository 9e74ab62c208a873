//! Writes ops.

mod affine;
mod attributes;
mod display;
mod file;
mod function;
mod namer;
mod names;
mod op;
mod parallel;
mod region;

use std::io::{self, Write};
use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;

pub use display::{AsmState, OpDisplay};
pub use file::{PrintOptions, print};
pub use region::RegionStyle;

use crate::ir::{Block, Ir, Value};
use crate::text::Printer;
use crate::text::print::separated;
use crate::text::stack::Room;
use names::Names;

/// Text is handed on in pieces of about this size.
const PIECE: usize = 1 << 16;

/// Writes the custom form of an op: operands, successors and regions, and, through the [`Printer`]
/// that it derefs to, text, types and attributes.
///
/// A syntax hook gets it just after the op's name, and writes its own leading space. A hook may
/// run more than once for an op, and on any thread.
pub struct OpPrinter<'a> {
    printer: Printer<'a>,
    scope: Scope<'a>,
    /// `None` on a worker thread, whose text stays in its buffer.
    sink: Option<Sink<'a>>,
    /// Region arguments that go by the name of another value.
    shadowed: FxHashMap<Value, Value>,
    recent: attributes::RecentAttributes,
    room: Room,
}

/// What a worker thread needs to carry on from the same place.
#[derive(Clone, Copy)]
struct Scope<'a> {
    ir: &'a Ir,
    names: &'a Names,
    options: PrintOptions,
    default_dialect: &'a str,
    /// The default dialect in the regions of the op being written.
    inner_dialect: &'a str,
}

/// Keeps the first error, since hooks cannot fail.
struct Sink<'a> {
    out: &'a mut dyn Write,
    status: io::Result<()>,
}

impl Sink<'_> {
    fn take(&mut self, text: &mut Vec<u8>) {
        if self.status.is_ok() {
            self.status = self.out.write_all(text);
        }
        text.clear();
    }

    /// A function that takes the text whenever there is a piece of it.
    fn drain(sink: &mut Option<Self>) -> impl FnMut(&mut Vec<u8>) {
        move |text| {
            if let Some(sink) = sink.as_mut().filter(|_| text.len() >= PIECE) {
                sink.take(text);
            }
        }
    }
}

impl<'a> OpPrinter<'a> {
    /// One whose text stays in its buffer.
    fn new(printer: Printer<'a>, scope: Scope<'a>, shadowed: FxHashMap<Value, Value>) -> Self {
        Self {
            printer,
            scope,
            sink: None,
            shadowed,
            recent: Default::default(),
            room: Room::on_callers_stack(),
        }
    }

    /// The IR that is being printed.
    #[inline]
    pub fn ir(&self) -> &'a Ir {
        self.scope.ir
    }

    /// Writes the name of a value.
    #[inline]
    pub fn print_operand(&mut self, mut value: Value) {
        if !self.shadowed.is_empty() {
            value = self.shadowed.get(&value).copied().unwrap_or(value);
        }
        self.scope.names.write_value(&mut self.printer, value);
    }

    /// Writes the names of values, with commas between them.
    #[inline]
    pub fn print_operands(&mut self, values: impl IntoIterator<Item = Value>) {
        self.print_separated(values, Self::print_operand);
    }

    /// Writes the name of a block.
    pub fn print_successor(&mut self, block: Block) {
        self.scope.names.write_block(&mut self.printer, block);
    }

    /// Writes `^name`, or `^name(%a, %b : i32, i32)`.
    pub fn print_successor_and_operands(&mut self, block: Block, operands: &[Value]) {
        self.print_successor(block);
        if !operands.is_empty() {
            let ir = self.ir();
            self.byte(b'(');
            self.print_operands(operands.iter().copied());
            self.str(" : ");
            self.print_types(operands.iter().map(|operand| operand.ty(ir)));
            self.byte(b')');
        }
    }

    /// As [`Printer::print_separated`], for items that may hold operands, successors or regions.
    #[inline]
    pub fn print_separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        print: impl FnMut(&mut Self, T),
    ) {
        separated(self, items, print);
    }

    /// Writes items that may hold regions.
    #[inline]
    fn print_each<T>(
        &mut self,
        mut items: impl Iterator<Item = T> + Send,
        print: impl Fn(&mut OpPrinter<'_>, T) + Send,
    ) {
        while !self.room.is_cramped() {
            let Some(item) = items.next() else { return };
            print(self, item);
        }
        self.on_new_stack(move |printer| printer.print_each(items, print));
    }

    /// The sink cannot go to another thread, so the text is handed on afterwards.
    #[cold]
    fn on_new_stack(&mut self, print: impl FnOnce(&mut OpPrinter<'a>) + Send) {
        let printer = std::mem::replace(&mut self.printer, Printer::new(self.scope.ir));
        let (scope, shadowed) = (self.scope, std::mem::take(&mut self.shadowed));
        (self.printer, self.shadowed) = self.room.detour(|room| {
            let mut worker = Self { room, ..Self::new(printer, scope, shadowed) };
            print(&mut worker);
            (worker.printer, worker.shadowed)
        });
    }

    /// Hands on the text so far. A survey's is thrown away.
    fn flush(&mut self) {
        match &mut self.sink {
            _ if self.printer.is_surveying() => self.printer.buffer().clear(),
            Some(sink) => sink.take(self.printer.buffer()),
            None => {}
        }
    }
}

impl<'a> Deref for OpPrinter<'a> {
    type Target = Printer<'a>;

    #[inline]
    fn deref(&self) -> &Printer<'a> {
        &self.printer
    }
}

impl DerefMut for OpPrinter<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.printer
    }
}

impl<'a> AsMut<Printer<'a>> for OpPrinter<'a> {
    #[inline]
    fn as_mut(&mut self) -> &mut Printer<'a> {
        &mut self.printer
    }
}
