//! A compiler for query plans.

mod lower;
mod optimize;
mod plan;

fn main() -> std::process::ExitCode {
    opsmith_opt::bundled("plan-opt")
        .dialect::<plan::PlanDialect>()
        .pass::<plan::Optimize>()
        .pass::<plan::Lower>()
        .main()
}
