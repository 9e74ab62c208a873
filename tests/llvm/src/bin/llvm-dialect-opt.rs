//! `opsmith-opt`, for the tests to run.

fn main() -> std::process::ExitCode {
    opsmith_opt::bundled("llvm-dialect-opt").main()
}
