//! What the programs that time an API share. They and `peer.cpp` do the same work, step for step.
//!
//! Each takes the numbers of ops and of rounds, and prints lines of
//! `WORK <tab> PER OP <tab> CHECKSUM`.

use std::hint::black_box;

use rustix::time::{ClockId, clock_gettime};

/// Calls `round` with the number of ops, as often as the command line says.
pub fn run_rounds(round: fn(usize)) {
    let number = |position| std::env::args().nth(position)?.parse::<usize>().ok();
    let (len, rounds) = number(1).zip(number(2)).expect("usage: OPS ROUNDS");
    (0..rounds).for_each(|_| round(len));
}

/// Prints the CPU nanoseconds per op of `work`, and what it returns.
#[inline(never)]
pub fn time(name: &str, ops: usize, work: impl FnOnce() -> i64) {
    let start = clock_gettime(ClockId::ThreadCPUTime);
    let checksum = black_box(work());
    let elapsed = clock_gettime(ClockId::ThreadCPUTime) - start;
    let nanoseconds = elapsed.tv_sec as f64 * 1e9 + elapsed.tv_nsec as f64;
    println!("{name}\t{}\t{checksum}", nanoseconds / ops as f64);
}

/// As [`time`], and prints the memory per op that `work` took.
pub fn time_and_weigh(name: &str, ops: usize, work: impl FnOnce() -> i64) {
    let before = resident_bytes();
    time(name, ops, work);
    println!("Resident bytes\t{}\t0", (resident_bytes() - before) / ops as f64);
}

fn resident_bytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").expect("this is Linux");
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"));
    let kilobytes = line.and_then(|line| line.trim_end_matches("kB").trim().parse::<f64>().ok());
    kilobytes.expect("the status has RssAnon") * 1024.0
}

/// Shuffles in the same way each time, and as `peer.cpp` does.
pub fn shuffle<T>(items: &mut [T]) {
    let mut state: u64 = 1;
    for position in 1..items.len() {
        state = state * 48_271 % 0x7fff_ffff;
        items.swap(position, state as usize % (position + 1));
    }
}
