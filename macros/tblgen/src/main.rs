//! The `opsmith-tblgen` command.

fn main() -> std::process::ExitCode {
    opsmith_tblgen::main()
}
