//! A whole file: its ops, aliases and resources, and the module around them.

use super::OpParser;
use crate::attributes::{FileLineColLoc, Location};
use crate::builtin::ModuleOp;
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Block, Ir, Op, OpKind, OpState, Region};
use crate::text::{ExternalResource, Parser, TokenKind};

/// Reads and verifies a file's text, and returns its module. [`ParseOptions`] has the choices.
///
/// ```
/// use opsmith::{Context, Ir, text};
///
/// let mut ir = Ir::new(&Context::new());
/// let module = text::parse(&mut ir, "%x = builtin.unrealized_conversion_cast to i32")?;
/// assert_eq!(
///     module.display(&ir).to_string(),
///     "module {\n  %0 = unrealized_conversion_cast to i32\n}",
/// );
/// # Ok::<(), opsmith::Diagnostic>(())
/// ```
///
/// # Errors
///
/// If the text is malformed or does not verify. Then `ir` holds nothing of it.
pub fn parse(ir: &mut Ir, source: impl AsRef<[u8]>) -> Result<Op> {
    ParseOptions::new().parse(ir, source)
}

/// How text is read.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ParseOptions<'a> {
    file: &'a str,
    start: (u32, u32),
    implicit_module: bool,
    verify: bool,
}

impl Default for ParseOptions<'_> {
    fn default() -> Self {
        Self { file: "-", start: (1, 1), implicit_module: true, verify: true }
    }
}

impl<'a> ParseOptions<'a> {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The file name for locations and errors. The default is `-`.
    pub fn file(self, file: &'a str) -> Self {
        Self { file, ..self }
    }

    /// Where in that file the text starts. The default is line 1, column 1.
    pub fn starting_at(self, line: u32, column: u32) -> Self {
        Self { start: (line, column), ..self }
    }

    /// Whether anything but a single module is put into a new one, which is the default. If not,
    /// the text must hold exactly one op.
    pub fn implicit_module(self, implicit_module: bool) -> Self {
        Self { implicit_module, ..self }
    }

    /// Whether the result is verified, which is the default.
    pub fn verify(self, verify: bool) -> Self {
        Self { verify, ..self }
    }

    /// As [`parse`], with these options.
    ///
    /// # Errors
    ///
    /// If the text is malformed or does not verify. Then `ir` holds nothing of it.
    pub fn parse(&self, ir: &mut Ir, source: impl AsRef<[u8]>) -> Result<Op> {
        self.parse_with_resources(ir, source).map(|(op, _)| op)
    }

    /// As [`Self::parse`], and gives the file's `external_resources`, which are no part of the IR.
    ///
    /// # Errors
    ///
    /// If the text is malformed or does not verify. Then `ir` holds nothing of it.
    pub fn parse_with_resources(
        &self,
        ir: &mut Ir,
        source: impl AsRef<[u8]>,
    ) -> Result<(Op, Vec<ExternalResource>)> {
        let source = source.as_ref();
        let ctx = ir.context().clone();
        let (line, column) = self.start;
        let parser = Parser::new(&ctx, source, self.file).starting_at(line, column);
        let read = OpParser::new(parser, ir).parse_file();
        let top = read.and_then(|(body, resources)| Ok((self.top_op(ir, body)?, resources)));
        top.map_err(|mut error| {
            // Of a line that the text starts in the middle of, there is too little to quote.
            match memchr::memchr(b'\n', source) {
                _ if column == 1 => error.quote(self.file, source, line),
                Some(end) => error.quote(self.file, &source[end + 1..], line + 1),
                None => {}
            }
            error
        })
    }

    /// Takes the op to return out of the block that holds the file's ops, and frees the rest.
    fn top_op(&self, ir: &mut Ir, body: Block) -> Result<Op> {
        let (line, column) = if self.start == (1, 1) { (0, 0) } else { self.start };
        let location = FileLineColLoc::new(ir, self.file, line, column).into();

        let only = body.first_op(ir).filter(|op| op.next(ir).is_none());
        let module = match only.filter(|op| op.is::<ModuleOp>(ir)) {
            Some(module) => unwrap(ir, module, body),
            None => wrap(ir, body, location),
        };
        let errors = if self.verify { module.verify_all(ir) } else { Vec::new() };
        let verdict = errors.into_iter().reduce(Diagnostic::and).map_or(Ok(()), Err);
        let top = verdict.and_then(|()| match only {
            _ if self.implicit_module => Ok(module),
            Some(only) => Ok(only),
            None => {
                let count = body.iter_ops(ir).count();
                let message =
                    format!("source must contain a single top-level operation, found: {count}");
                Err(Diagnostic::error(ir, location, message))
            }
        });
        if top.as_ref().ok() != Some(&module) {
            top.iter().for_each(|op| op.detach(ir));
            module.erase(ir);
        }
        top
    }
}

fn unwrap(ir: &mut Ir, module: Op, body: Block) -> Op {
    module.detach(ir);
    body.erase(ir);
    module
}

fn wrap(ir: &mut Ir, body: Block, location: Location) -> Op {
    let region = Region::new(ir);
    region.push(ir, body);
    OpState::new(ModuleOp::op_name(ir), location).with_regions([region]).create(ir)
}

impl OpParser<'_> {
    /// Returns a detached block that holds the file's ops.
    fn parse_file(mut self) -> Result<(Block, Vec<ExternalResource>)> {
        let body = Block::new(self.ir);
        let outcome = self.parse_top_level(body);
        self.finish(body, outcome.is_ok());
        outcome.map(|()| (body, self.take_external_resources()))
    }

    fn parse_top_level(&mut self, body: Block) -> Result<()> {
        while self.parse_top_level_definition()? {}
        self.parse_ops_in_parallel(body);
        self.repeat_while(
            |next| next != TokenKind::Eof,
            |parser| {
                if parser.parse_top_level_definition()? { Ok(()) } else { parser.parse_op(body) }
            },
        )?;
        self.refuse_undefined_values()?;
        self.resolve_deferred_locations()?;
        self.refuse_undefined_blocks()
    }
}
