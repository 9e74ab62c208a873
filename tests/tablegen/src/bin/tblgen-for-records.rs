//! `opsmith-tblgen`, where this package's tests can find it.

fn main() -> std::process::ExitCode {
    opsmith_tblgen::main()
}
