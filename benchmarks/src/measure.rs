//! Runs programs and takes their cost.

use std::num::NonZeroUsize;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// A program with its arguments.
#[macro_export]
macro_rules! command {
    ($program:expr $(, $argument:expr)* $(,)?) => {{
        let mut command = std::process::Command::new(&$program);
        command.stdin(std::process::Stdio::null())$(.arg(&$argument))*;
        command
    }};
}

/// What a process and its children took.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub wall: f64,
    /// User and system seconds.
    pub cpu: f64,
    /// The peak of resident bytes. Linux starts it at ours, so this program holds no large file.
    pub memory: f64,
}

impl Cost {
    /// The cost of running one after the other.
    pub fn then(self, next: Self) -> Self {
        let memory = self.memory.max(next.memory);
        Self { wall: self.wall + next.wall, cpu: self.cpu + next.cpu, memory }
    }

    pub fn least(self, other: Self) -> Self {
        Self {
            wall: self.wall.min(other.wall),
            cpu: self.cpu.min(other.cpu),
            memory: self.memory.min(other.memory),
        }
    }
}

/// Runs a command that must succeed.
pub fn execute(command: &mut Command) -> Result<Cost> {
    let start = Instant::now();
    let ended = command.spawn().with_context(|| format!("cannot run {command:?}"))?.wait4()?;
    let wall = start.elapsed().as_secs_f64();
    ensure!(ended.status.success(), "{command:?} failed: {}", ended.status);
    let cpu = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    Ok(Cost { wall, cpu, memory: ended.rusage.maxrss as f64 })
}

/// The standard output of a command that must succeed.
pub fn text_of(mut command: Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// The least cost of each command. They take turns, so that a change of load falls on all. Short
/// ones run more often than `runs`, until half a second has passed.
pub fn race<const N: usize>(runs: NonZeroUsize, mut commands: [Command; N]) -> Result<[Cost; N]> {
    let mut best = [Cost { wall: f64::MAX, cpu: f64::MAX, memory: f64::MAX }; N];
    let (start, mut done) = (Instant::now(), 0);
    while done < runs.get() || start.elapsed().as_secs_f64() < 0.5 {
        for (best, command) in best.iter_mut().zip(&mut commands) {
            *best = best.least(execute(command)?);
        }
        done += 1;
    }
    Ok(best)
}
