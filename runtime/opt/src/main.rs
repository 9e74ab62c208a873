//! Reads MLIR text, verifies it and prints it.

fn main() -> std::process::ExitCode {
    opsmith_opt::Opt::new("opsmith-opt").setup(opsmith_dialects::register_all).main()
}
