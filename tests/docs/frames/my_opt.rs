// sample: passes.md: impl Pass for DropCalls

pub fn run() -> std::process::ExitCode {
    main()
}
