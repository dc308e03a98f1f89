//! The figures of a report in words, the same in its sentences, its tables and its plots.

use super::significant;
use crate::experiment::{Cost, Effort, Estimate, Ranking, Summary};
use indicatif::HumanCount;

/// Such as `1,000 puzzles`.
pub fn puzzles(count: usize) -> String {
    format!("{} puzzle{}", HumanCount(count as u64), if count == 1 { "" } else { "s" })
}

pub fn time(seconds: f64) -> String {
    match seconds {
        ..0.9995e-3 => format!("{} µs", significant(seconds * 1e6)),
        ..0.9995 => format!("{} ms", significant(seconds * 1e3)),
        _ => format!("{} s", significant(seconds)),
    }
}

/// A limit on time, without the zeros that suggest a measurement.
pub fn round_time(seconds: f64) -> String {
    time(seconds).replace(".00 ", " ").replace(".0 ", " ")
}

pub fn noun(cost: Cost) -> &'static str {
    if cost == Cost::Seconds { "time" } else { "nodes" }
}

/// A time, or a number of nodes.
pub fn amount(spent: f64, cost: Cost) -> String {
    if cost == Cost::Seconds { time(spent) } else { format!("{} nodes", HumanCount(spent as u64)) }
}

/// The base-10 logarithm of the limit on `cost`, and its label. A limit that is over 1,000 times every value of a plot,
/// whose logarithms are `exponents`, is left out, since it would squeeze them together.
pub fn limit(summary: &Summary, cost: Cost, exponents: &[f64]) -> Option<(f64, String)> {
    let (at, name) = match cost {
        Cost::Seconds => summary.conditions.seconds.map(|limit| (limit.log10(), round_time(limit)))?,
        Cost::Nodes => {
            summary.conditions.nodes.map(|limit| ((limit.max(1) as f64).log10(), HumanCount(limit).to_string()))?
        }
    };
    exponents.iter().any(|&exponent| at - exponent < 3.0).then_some((at, name))
}

/// A ratio, which a wide interval can make vast or tiny.
fn ratio(value: f64) -> String {
    match value {
        0.1..1.0 => format!("{value:.2}"),
        1e-3..1e6 => significant(value),
        _ => format!("{value:.0e}"),
    }
}

pub fn factor(value: f64) -> String {
    ratio(value) + "×"
}

pub fn interval(estimate: Estimate) -> Option<String> {
    // Whether it holds 1 decides what is called clear, so an end must not be rounded to that.
    let end = |end: f64| if end != 1. && (end - 1.).abs() < 0.005 { format!("{end:.4}") } else { ratio(end) };
    estimate.interval.map(|[low, high]| format!("{}–{}", end(low), end(high)))
}

/// Such as `2.50× (95% interval 1.90–3.29, 40 puzzles)`.
pub fn with_interval(estimate: Estimate) -> String {
    let interval = interval(estimate).map(|interval| format!("95% interval {interval}, ")).unwrap_or_default();
    format!("{} ({interval}{})", factor(estimate.value), puzzles(estimate.puzzles))
}

/// What a ratio to the baseline is called. An ablation asks what the lack of a part costs, and others what a rival gains.
pub fn ratio_name(summary: &Summary) -> &'static str {
    if summary.is_ablation() { "slow-down" } else { "speed-up" }
}

/// A cost over the baseline's, as [`ratio_name`] has it.
pub fn oriented(summary: &Summary, ratio: Estimate) -> Estimate {
    if summary.is_ablation() { ratio } else { ratio.inverse() }
}

/// The ratio of times with open puzzles charged, if it differs from the plain one, since puzzles were lost or gained.
pub fn charged_ratio(effort: &Effort) -> Option<Estimate> {
    effort.charged_ratio().filter(|_| effort.lost.count + effort.gained.count > 0)
}

/// The label of the configuration at `place`, or in an ablation only its change, such as `no merson`.
pub fn short_label(summary: &Summary, place: usize) -> String {
    match summary.change(place).filter(|_| summary.is_ablation()).map(|change| change.split_at(1)) {
        Some(("-", part)) => format!("no {part}"),
        Some((_, part)) => format!("with {part}"),
        None => summary.configurations[place].label.clone(),
    }
}

/// `names`, which are the first of `count`.
pub fn listed(names: &[&str], count: usize) -> String {
    let more = count - names.len();
    names.join(", ") + &if more > 0 { format!(" and {} more", HumanCount(more as u64)) } else { String::new() }
}

/// The first `most` ids of a ranking.
pub fn ids(ranking: &Ranking, most: usize) -> String {
    listed(&ranking.named.iter().take(most).map(|(id, _)| id.as_str()).collect::<Vec<_>>(), ranking.count)
}
