//! The `opsmith-opt` command, as a library to build your own from.
//!
//! ```no_run
//! # use opsmith::builtin::BuiltinDialect as ToyDialect;
//! fn main() -> std::process::ExitCode {
//!     opsmith_opt::Opt::new("toy-opt").dialect::<ToyDialect>().main()
//! }
//! ```

mod dialects;
mod expectations;
mod input;
mod load;
mod options;
mod output;
mod passes;
mod patterns;
mod report;
mod run;
mod split;
mod timing;

use std::ffi::OsString;
use std::process::ExitCode;

use opsmith::pass::PassRegistry;
use opsmith::{Context, Dialect, Pass};

use dialects::{Compiled, Setup};
use options::Options;

/// A command that works as `opsmith-opt` does, with the dialects that are added to it.
#[must_use]
pub struct Opt {
    name: &'static str,
    version: &'static str,
    dialects: Vec<Compiled>,
    setups: Vec<Setup>,
    passes: PassRegistry,
    /// Whether nothing follows the run, so that it need not tidy up.
    ends_process: bool,
}

/// A command with this name that has the dialects and passes of `opsmith-opt`.
#[cfg(feature = "dialects")]
pub fn bundled(name: &'static str) -> Opt {
    Opt::new(name).setup(opsmith_dialects::register_all).passes(opsmith_dialects::register_passes)
}

impl Opt {
    /// A command with this name that knows only the builtin dialect and the core passes.
    pub fn new(name: &'static str) -> Self {
        let (version, dialects, setups) = (env!("CARGO_PKG_VERSION"), Vec::new(), Vec::new());
        Self { name, version, dialects, setups, passes: PassRegistry::new(), ends_process: false }
            .pass::<patterns::ApplyLoadedPatterns>()
    }

    /// Sets what `--version` prints after the name. At first that is opsmith's version.
    pub fn version(self, version: &'static str) -> Self {
        Self { version, ..self }
    }

    /// Adds a dialect. `--no-default-dialects` leaves it out, and `--load` can replace it.
    pub fn dialect<D: Dialect>(mut self) -> Self {
        self.dialects.push(Compiled { name: D::NAME, register: |ctx| _ = ctx.register::<D>() });
        self
    }

    /// Runs `setup` on each context after its dialects are registered, for example to attach
    /// interfaces. `--no-default-dialects` leaves it out.
    pub fn setup(mut self, setup: impl Fn(&Context) + Send + Sync + 'static) -> Self {
        self.setups.push(Box::new(setup));
        self
    }

    /// Adds a pass, with its flag.
    pub fn pass<P: Pass>(self) -> Self {
        self.passes(|registry| _ = registry.register::<P>())
    }

    /// Adds the passes that `register` does.
    pub fn passes(mut self, register: impl FnOnce(&mut PassRegistry)) -> Self {
        register(&mut self.passes);
        self
    }

    /// Runs the command with the arguments of the process, which should then end: the IR and its
    /// context are not freed.
    pub fn main(self) -> ExitCode {
        Self { ends_process: true, ..self }.main_with(std::env::args_os())
    }

    /// Runs the command with these arguments, of which the first is the program's name.
    pub fn main_with(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        let mut command =
            passes::with_flags(options::command(self.name, self.version), &self.passes);
        let arguments = options::with_two_dashes(arguments.into_iter().map(Into::into));
        let succeeded = match command.try_get_matches_from_mut(arguments) {
            Ok(matches) => Options::new(&command, &matches, &self.passes)
                .map_err(report::say)
                .is_ok_and(|options| run::run(&self, &options)),
            Err(message) => options::show(&message),
        };
        if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}
