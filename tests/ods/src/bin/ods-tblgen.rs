//! `opsmith-tblgen`, where the tests can find it.

fn main() -> std::process::ExitCode {
    opsmith_tblgen::main()
}
