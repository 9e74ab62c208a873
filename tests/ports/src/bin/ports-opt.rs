//! `opsmith-opt` with the ported dialects.

fn main() -> std::process::ExitCode {
    opsmith_opt::bundled("ports-opt").setup(opsmith_ports_tests::register).main()
}
