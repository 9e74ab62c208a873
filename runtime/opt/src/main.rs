//! Reads MLIR text, runs passes on it and prints it.

fn main() -> std::process::ExitCode {
    opsmith_opt::bundled("opsmith-opt").main()
}
