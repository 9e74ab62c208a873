//! `--mlir-timing`.

use std::fmt;
use std::time::{Duration, Instant};

use opsmith::pass::StepReport;

/// The stage that the passes are listed under.
pub(crate) const PASSES: &str = "Passes";

/// The first lines of a report.
pub(crate) fn heading(title: &str) -> String {
    let rule = format!("==={}===", "-".repeat(73));
    format!("{rule}\n{:25}... {title} ...\n{rule}\n", "")
}

/// The wall time of each stage, summed over the pieces of the input.
pub(crate) struct Timing {
    start: Instant,
    stages: Vec<(String, Duration)>,
    pub passes: Vec<StepReport>,
}

impl Timing {
    pub fn start() -> Self {
        Self { start: Instant::now(), stages: Vec::new(), passes: Vec::new() }
    }

    /// Runs `work` and adds its time to the stage `name`.
    pub fn stage<T>(&mut self, name: &str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        match self.stages.iter_mut().find(|(stage, _)| stage == name) {
            Some((_, time)) => *time += start.elapsed(),
            None => self.stages.push((name.to_owned(), start.elapsed())),
        }
        result
    }
}

/// The report, laid out as mlir-opt's.
impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.start.elapsed();
        let rest = total.saturating_sub(self.stages.iter().map(|(_, time)| time).sum());
        f.write_str(&heading("Execution time report"))?;
        writeln!(f, "  Total Execution Time: {:.4} seconds\n", total.as_secs_f64())?;
        write!(f, "  ----Wall Time----  ----Name----")?;
        let stages = self.stages.iter().map(|(name, time)| (name.as_str(), *time));
        let mut row = |depth: usize, name: &str, time: Duration| {
            let (percent, indent) = (100.0 * time.div_duration_f64(total), "  ".repeat(depth));
            write!(f, "\n  {:8.4} ({percent:5.1}%)  {indent}{name}", time.as_secs_f64())
        };
        for (name, time) in stages.chain([("Rest", rest), ("Total", total)]) {
            row(0, name, time)?;
            for step in self.passes.iter().filter(|_| name == PASSES) {
                row(step.depth + 1, &step.title, step.time)?;
            }
        }
        Ok(())
    }
}
