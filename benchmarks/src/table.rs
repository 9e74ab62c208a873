//! Prints Markdown tables, a row at a time.

use crate::measure::Cost;

pub fn heading(title: &str, columns: &[&str]) {
    println!("\n## {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn row(work: &str, cells: &[String]) {
    println!("| {work} | {} |", cells.join(" | "));
}

/// To at least two significant digits.
pub fn number(value: f64) -> String {
    let decimals = usize::from(value < 10.0) + usize::from(value < 1.0);
    format!("{value:.decimals$}")
}

pub fn seconds(value: f64) -> String {
    if value < 1.0 { format!("{} ms", number(value * 1e3)) } else { format!("{} s", number(value)) }
}

/// How many times as much the peer takes.
pub fn ratio(ours: f64, peer: f64) -> String {
    format!("{}x", number(peer / ours))
}

/// The ratio to reach, and whether it is missed.
pub fn target(ours: f64, peer: f64, wanted: f64) -> String {
    format!("{wanted}x{}", verdict(peer / ours >= wanted))
}

pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "" } else { ", **missed**" }
}

pub const COMPARISON: [&str; 7] = ["Work", "Ours", "Peer", "Wall", "Target", "CPU", "Memory"];

/// The cells under [`COMPARISON`].
pub fn comparison([ours, peer]: [Cost; 2], wanted: f64) -> Vec<String> {
    let both = |cost: Cost| format!("{}, {} MB", seconds(cost.wall), number(cost.memory / 1e6));
    vec![
        both(ours),
        both(peer),
        ratio(ours.wall, peer.wall),
        target(ours.wall, peer.wall, wanted),
        ratio(ours.cpu, peer.cpu),
        ratio(ours.memory, peer.memory),
    ]
}
