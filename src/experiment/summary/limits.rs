//! The limits that results were made under, which their rows do not state.

use crate::experiment::destination::{ResultsFile, hash_file};
use crate::experiment::provenance::{Provenance, hex};
use crate::formats::ResultRow;
use crate::puzzle::Limit;
use std::path::Path;

/// Limits that differ by a smaller factor count as one, since a search overruns its limit a little.
const OVERRUN: f64 = 1.25;

/// What is known of the limits of one file.
#[derive(Default)]
pub struct FileLimits {
    /// The record beside the file, if it is of these very bytes.
    record: Option<Provenance>,
    /// The least that a row spent before the limit stopped it.
    stopped_at_seconds: Option<f64>,
    stopped_at_nodes: Option<u64>,
    longest_seconds: Option<f64>,
    longest_settled: f64,
}

impl FileLimits {
    pub fn of(path: &Path) -> Self {
        let record = path.is_file().then(|| Provenance::read(&ResultsFile::at(path)).ok()).flatten();
        let is_current = |record: &Provenance| hash_file(path).is_ok_and(|hash| hex(hash) == record.results_xxh3);
        Self { record: record.filter(is_current), ..Self::default() }
    }

    pub fn add(&mut self, row: &ResultRow) {
        if let Some(seconds) = row.seconds {
            self.longest_seconds = Some(self.longest_seconds.unwrap_or(0.0).max(seconds));
            if row.is_settled() {
                self.longest_settled = self.longest_settled.max(seconds);
            } else if row.hit(Limit::Time) {
                self.stopped_at_seconds = Some(self.stopped_at_seconds.unwrap_or(seconds).min(seconds));
            }
        }
        if row.hit(Limit::Nodes) {
            self.stopped_at_nodes = self.stopped_at_nodes.into_iter().chain(row.nodes).min();
        }
    }

    fn setting(&self, name: &str) -> Option<&str> {
        self.record.as_ref()?.settings.get(name)
    }

    fn recorded_seconds(&self) -> Option<f64> {
        let text = self.setting("time-limit")?;
        let units = [("ns", 1e-9), ("µs", 1e-6), ("ms", 1e-3), ("s", 1.0)];
        units.iter().find_map(|(unit, scale)| Some(text.strip_suffix(unit)?.parse::<f64>().ok()? * scale))
    }

    fn recorded_nodes(&self) -> Option<u64> {
        self.setting("node-limit")?.parse().ok()
    }
}

/// The conditions of the runs of some files.
#[derive(Default)]
pub struct Conditions {
    /// The largest limits of any file.
    pub seconds: Option<f64>,
    pub nodes: Option<u64>,
    /// Some limit is only read off the rows that it stopped.
    pub is_inferred: bool,
    /// Some runs had much more time than others.
    pub times_differ: bool,
    /// What an open puzzle is charged: twice the time limit, or with none, twice the longest run.
    pub penalty: Option<f64>,
    /// From the records: each processor with its memory limit, whether solutions were counted, and the strategies that
    /// `--ablate` left out.
    pub machines: Vec<(String, usize)>,
    pub counts_solutions: bool,
    pub skipped: Vec<String>,
}

impl Conditions {
    /// `cutoff` is a time limit that the reader of the results has set.
    pub(super) fn of(files: &[&FileLimits], cutoff: Option<f64>) -> Self {
        let mut found = Self::default();
        let (mut times, mut longest, mut longest_settled) = (Vec::new(), None, 0f64);
        for file in files {
            let (seconds, nodes) = (file.recorded_seconds(), file.recorded_nodes());
            found.is_inferred |= cutoff.or(seconds).is_none() && file.stopped_at_seconds.is_some();
            found.is_inferred |= nodes.is_none() && file.stopped_at_nodes.is_some();
            times.extend(seconds.or(file.stopped_at_seconds).filter(|&limit| limit > 0.0 && limit.is_finite()));
            found.nodes = found.nodes.max(nodes.or(file.stopped_at_nodes));
            longest = file.longest_seconds.into_iter().chain(longest).reduce(f64::max);
            longest_settled = longest_settled.max(file.longest_settled);
            found.counts_solutions |= file.setting("count").is_some();
            if let Some(Provenance { settings, machine, .. }) = &file.record {
                settings.list("skipped").for_each(|strategy| insert_sorted(&mut found.skipped, strategy.into()));
                insert_sorted(&mut found.machines, (machine.cpu.clone(), machine.memory_limit));
            }
        }
        let shortest = times.iter().copied().reduce(f64::min);
        let allowed = cutoff.unwrap_or(times.iter().copied().fold(longest_settled, f64::max));
        found.times_differ = shortest.is_some_and(|shortest| allowed > OVERRUN * shortest);
        found.seconds = if found.times_differ || cutoff.is_some() { Some(allowed) } else { shortest };
        found.penalty = found.seconds.or(longest).map(|seconds| 2.0 * seconds).filter(|&penalty| penalty > 0.0);
        found
    }
}

/// Adds `item` to a sorted list, unless it is there.
fn insert_sorted<T: Ord>(list: &mut Vec<T>, item: T) {
    if let Err(place) = list.binary_search(&item) {
        list.insert(place, item);
    }
}
