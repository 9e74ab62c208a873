//! A command of a user's own, with one dialect.

fn main() -> std::process::ExitCode {
    opsmith_opt::Opt::new("text-opt").dialect::<opsmith_dialects::func::FuncDialect>().main()
}
