//! `rtl-opt`, a compiler for synchronous circuits.

mod lower;
mod passes;
mod rtl;

fn main() -> std::process::ExitCode {
    opsmith_opt::bundled("rtl-opt")
        .dialect::<rtl::RtlDialect>()
        .pass::<rtl::Simplify>()
        .pass::<rtl::CheckTiming>()
        .pass::<rtl::Lower>()
        .main()
}

#[cfg(test)]
mod tests;
