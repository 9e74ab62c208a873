//! `opsmith-opt`, for the tests to run.

fn main() -> std::process::ExitCode {
    opsmith_opt::bundled("dialects-opt").main()
}
