//! What RUN lines call `opsmith-opt`.

fn main() -> std::process::ExitCode {
    opsmith_opt::bundled("opsmith-opt").main()
}
