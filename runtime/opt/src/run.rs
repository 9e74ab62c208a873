//! One run of the command, from the input to the output.

use std::io::{self, Write};

use opsmith::pass::Message;
use opsmith::text::{ExternalResource, ParseOptions};
use opsmith::{Ir, Op};

use crate::Opt;
use crate::dialects::Dialects;
use crate::input::Input;
use crate::options::Options;
use crate::output::Output;
use crate::report::{Report, say};
use crate::split::{Piece, split};
use crate::timing::{PASSES, Timing};

/// Reading and printing fewer bytes than this takes less time than starting threads saves.
const SMALL_INPUT: usize = 32 << 10;

/// Whether it succeeded.
pub(crate) fn run(opt: &Opt, options: &Options) -> bool {
    try_run(opt, options).map_err(say).unwrap_or(false)
}

fn try_run(opt: &Opt, options: &Options) -> Result<bool, String> {
    let timing = Timing::start();
    let dialects = Dialects::new(opt, options)?;
    if options.show_dialects {
        return settle(writeln!(
            io::stdout(),
            "Available Dialects: {}",
            dialects.names().join(",")
        ));
    }
    if options.passes.dump_pipeline {
        say(&options.passes.manager);
    }
    let input = Input::read(options.input.as_deref())?;
    let is_brief = input.text.len() < SMALL_INPUT && options.passes.manager.is_empty();
    // This thread stays in that pool for good. Building it fails if it is in one already.
    let _pool = (!options.threading || is_brief && opt.ends_process)
        .then(|| rayon_core::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    let mut output = Output::open(options.output.as_deref())?;
    let report = Report::new(&input, options.verify_diagnostics);
    let mut run =
        Run { options, input: &input, dialects, report, timing, ends_process: opt.ends_process };
    if !settle(run.process_all(output.writer()))? {
        return Ok(false);
    }
    if options.passes.statistics {
        say(options.passes.statistics_report());
    }
    if options.timing {
        run.timing.passes = options.passes.manager.report();
        say(&run.timing);
    }
    Ok(run.report.finish() && settle(output.commit())?)
}

/// A reader that has gone away needs no message.
fn settle(written: io::Result<()>) -> Result<bool, String> {
    match written {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(format!("cannot write the output: {error}")),
    }
}

struct Run<'a> {
    options: &'a Options,
    input: &'a Input,
    dialects: Dialects<'a>,
    report: Report<'a>,
    timing: Timing,
    ends_process: bool,
}

impl Run<'_> {
    fn process_all(&mut self, out: &mut impl Write) -> io::Result<()> {
        let pieces = split(self.input, self.options.split_marker.as_deref(), say);
        for (index, piece) in pieces.iter().enumerate() {
            if index > 0 && !self.options.output_marker.is_empty() {
                writeln!(out, "{}", self.options.output_marker)?;
            }
            if !self.options.passes.manager.is_empty() {
                // What a pass prints comes after the pieces before it.
                out.flush()?;
            }
            let mut ir = Ir::new(&self.dialects.context());
            if let Some((top, resources)) = self.process(&mut ir, piece)
                && self.run_passes(&mut ir, top)?
            {
                self.timing.stage("Output", || {
                    self.options.print.print_with_resources(&ir, top, &resources, &mut *out)
                })?;
                if !self.options.local_scope {
                    writeln!(out)?;
                }
            }
            if index + 1 == pieces.len() && self.ends_process {
                // That keeps the context too. Freeing both takes a seventh of a short run.
                std::mem::forget(ir);
            }
        }
        out.flush()
    }

    /// Whether they succeeded.
    fn run_passes(&mut self, ir: &mut Ir, top: Op) -> io::Result<bool> {
        let manager = &self.options.passes.manager;
        if manager.is_empty() {
            return Ok(true);
        }
        let mut printed = Ok(());
        let report = |message| match message {
            Message::Diagnostic(diagnostic) => self.report.add(diagnostic),
            Message::Output(text) if printed.is_ok() => {
                printed = io::stdout().write_all(text.as_bytes())
            }
            Message::Output(_) => {}
            Message::Dump(text) => say(text.strip_suffix('\n').unwrap_or(&text)),
        };
        let outcome = self.timing.stage(PASSES, || manager.run_with(ir, top, report));
        printed.map(|()| outcome.map_err(|error| self.report.add(error)).is_ok())
    }

    /// Gives the op to print, or reports why there is none.
    fn process(&mut self, ir: &mut Ir, piece: &Piece<'_>) -> Option<(Op, Vec<ExternalResource>)> {
        let parse = ParseOptions::new()
            .file(&self.input.name)
            .starting_at(piece.line, piece.column)
            .implicit_module(self.options.implicit_module);
        let parsed = self.timing.stage("Parser", || parse.parse_with_resources(ir, piece.text));
        parsed.map_err(|error| self.report.add(error)).ok()
    }
}
