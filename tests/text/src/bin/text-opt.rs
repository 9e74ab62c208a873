//! `opsmith-opt` with the builtin dialect alone.

fn main() -> std::process::ExitCode {
    opsmith_opt::Opt::new("text-opt").main()
}
