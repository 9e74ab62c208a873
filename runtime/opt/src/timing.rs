//! `--mlir-timing`.

use std::fmt;
use std::time::{Duration, Instant};

/// The wall time of each stage, summed over the pieces of the input.
pub(crate) struct Timing {
    start: Instant,
    stages: Vec<(String, Duration)>,
}

impl Timing {
    pub fn start() -> Self {
        Self { start: Instant::now(), stages: Vec::new() }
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
        let rule = format!("==={}===", "-".repeat(73));
        writeln!(f, "{rule}\n{:25}... Execution time report ...\n{rule}", "")?;
        writeln!(f, "  Total Execution Time: {:.4} seconds\n", total.as_secs_f64())?;
        write!(f, "  ----Wall Time----  ----Name----")?;
        let stages = self.stages.iter().map(|(name, time)| (name.as_str(), *time));
        for (name, time) in stages.chain([("Rest", rest), ("Total", total)]) {
            let percent = 100.0 * time.div_duration_f64(total);
            write!(f, "\n  {:8.4} ({percent:5.1}%)  {name}", time.as_secs_f64())?;
        }
        Ok(())
    }
}
