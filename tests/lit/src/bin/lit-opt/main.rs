//! What RUN lines call `opsmith-opt`: that command, with some passes for tests.

mod passes;

fn main() -> std::process::ExitCode {
    opsmith_opt::bundled("opsmith-opt").passes(passes::register).main()
}
