//! The tables of one game's results, and the notes that say what their columns mean.

use super::content::{NO_FIGURE, Table};
use crate::experiment::{Cost, Effort, Estimate, Group, Summary};
use crate::render::figures::{
    charged_ratio, factor, interval, oriented, puzzles, ratio_name, round_time, short_label, time,
};
use crate::render::significant;

fn cells(name: String, figures: &[Option<String>]) -> Vec<String> {
    std::iter::once(name).chain(figures.iter().map(|figure| figure.clone().unwrap_or(NO_FIGURE.into()))).collect()
}

fn coverage(effort: &Effort) -> Option<String> {
    Some(format!("{}/{}", effort.settled(), effort.given()))
}

/// A mean that counts lost puzzles at what was spent on them is only a floor.
fn spent(effort: &Effort, cost: Cost) -> Option<String> {
    let mean = match (cost, effort.spent(cost)?) {
        (Cost::Seconds, seconds) => time(seconds),
        (Cost::Nodes, nodes @ ..100.0) => format!("{nodes:.1}"),
        (Cost::Nodes, nodes) => significant(nodes),
    };
    Some(if effort.lost.count > 0 { format!(">{mean}") } else { mean })
}

/// What each configuration settled and spent, in the order of the files.
pub fn totals(summary: &Summary) -> Table {
    let is_alone = summary.configurations.len() == 1;
    let rows = summary.configurations.iter().zip(&summary.whole.efforts).map(|(configuration, effort)| {
        let speed_up = effort.ratio(Cost::Seconds).map(Estimate::inverse);
        let figures = [
            coverage(effort),
            Some(effort.solved.to_string()),
            Some(effort.unsolvable.to_string()),
            Some(effort.open.count.to_string()),
            spent(effort, Cost::Seconds),
            spent(effort, Cost::Nodes),
            speed_up.map(|speed_up| format!("{}× ({})", significant(speed_up.value), speed_up.puzzles)),
            effort.spread().map(|(median, worst)| format!("{median}% ({worst}%)")),
            effort.par2().map(time),
        ];
        cells(configuration.label.clone(), &figures[..figures.len() - usize::from(!is_alone)])
    });
    let header =
        ["strategy", "coverage", "solved", "unsolvable", "open", "time", "nodes", "speed-up", "spread", "PAR-2"];
    let table = Table::new(&header[..header.len() - usize::from(!is_alone)], rows.collect());
    Table { paper_columns: if is_alone { vec![0, 1, 5, 6, 9] } else { Vec::new() }, ..table }
}

pub fn totals_notes(summary: &Summary) -> Vec<String> {
    let baseline = &summary.configurations[summary.baseline].label;
    let settled = puzzles(summary.whole.efforts[summary.baseline].settled());
    let mut notes = vec![
        "Coverage: the puzzles settled in every repeat with no limit hit, of those given.".into(),
        format!(
            "Time, nodes: geometric means over the {settled} that {baseline} settled. After a >, some of those were \
             left open, and count what was spent on them."
        ),
        format!("Speed-up: over {baseline}, as a geometric mean over the (n) puzzles that both settled."),
        "Spread: a puzzle's slowest repeat less its fastest, over their median; the median puzzle (the worst).".into(),
    ];
    notes.extend((summary.configurations.len() == 1).then(|| par2_note(summary)));
    notes
}

/// Each configuration against the baseline, on the puzzles of `group`.
pub fn comparison(summary: &Summary, group: &Group) -> Table {
    let row = |place: usize| {
        let effort = &group.efforts[place];
        let [by_time, by_nodes] = Cost::BOTH.map(|cost| effort.ratio(cost).map(|ratio| oriented(summary, ratio)));
        let against = [
            by_time.map(|ratio| factor(ratio.value)),
            by_time.and_then(interval),
            Some(by_time.map_or(0, |ratio| ratio.puzzles).to_string()),
            Some(effort.lost.count.to_string()),
            Some(effort.gained.count.to_string()),
            by_nodes.map(|ratio| factor(ratio.value)),
            by_nodes.and_then(interval),
        ];
        let against = against.map(|figure| figure.filter(|_| place != summary.baseline));
        cells(short_label(summary, place), &[&against[..], &[coverage(effort), effort.par2().map(time)]].concat())
    };
    let places = std::iter::once(summary.baseline).chain(summary.ranked(group));
    let ratio = ratio_name(summary);
    let header =
        ["strategy", ratio, "95% interval", "n", "lost", "gained", "in nodes", "95% interval", "coverage", "PAR-2"];
    // A rival may also gain puzzles, which its coverage shows and those lost do not.
    let paper_columns = if summary.is_ablation() { vec![0, 1, 2, 3, 4, 9] } else { vec![0, 8, 1, 2, 3, 9] };
    Table { paper_columns, ..Table::new(&header, places.map(row).collect()) }
}

/// The charged ratios on `group`, of the configurations that lost or gained puzzles. Any other's is its plain ratio.
pub fn charged(summary: &Summary, group: &Group) -> Option<Table> {
    let mut rows = Vec::new();
    for place in summary.ranked(group) {
        if let Some(ratio) = charged_ratio(&group.efforts[place]).map(|ratio| oriented(summary, ratio)) {
            let figures = [Some(factor(ratio.value)), interval(ratio), Some(ratio.puzzles.to_string())];
            rows.push(cells(short_label(summary, place), &figures));
        }
    }
    (!rows.is_empty()).then(|| Table::new(&["open puzzles charged", ratio_name(summary), "95% interval", "n"], rows))
}

pub fn comparison_notes(summary: &Summary) -> Vec<String> {
    let baseline = &summary.configurations[summary.baseline].label;
    let ratio = if summary.is_ablation() {
        format!("Slow-down: a row's time over that of {baseline}")
    } else {
        format!("Speed-up: the time of {baseline} over a row's")
    };
    let mut notes = vec![
        format!("{ratio}, as a geometric mean over the n puzzles that both settled; in nodes, the same for nodes."),
        "95% interval: where that mean would lie over very many puzzles like these. Such an interval misses about one \
         time in twenty, more often with few puzzles, so among many rows one may be off by chance. If it holds 1, \
         these puzzles show no clear difference. It says nothing of other kinds of puzzle, or of other machines."
            .into(),
        format!(
            "Lost: settled only by {baseline}. Gained: settled only by the row. They are not in the mean, so a row \
             that loses puzzles is worse than its mean says."
        ),
        par2_note(summary),
        "The slowest row is first. That order, and what is called clear of a part, count the lost and gained puzzles \
         too, charged as in PAR-2."
            .into(),
    ];
    if charged(summary, &summary.whole).is_some() {
        let note = "Open puzzles charged: for the rows that lost or gained puzzles, the ratio of times over the n \
                    puzzles that either side settled, with an open one charged as in PAR-2.";
        notes.push(note.into());
    }
    if summary.whole.efforts.iter().all(|effort| effort.spread().is_none()) {
        notes.push("Each puzzle was run once, so one near the limit may be lost or gained by chance.".into());
    }
    notes
}

fn par2_note(summary: &Summary) -> String {
    let what = if summary.conditions.seconds.is_some() { "the time limit" } else { "the longest run" };
    let penalty =
        summary.conditions.penalty.map(|penalty| format!(", that is {}", round_time(penalty))).unwrap_or_default();
    format!("PAR-2: the mean time over all puzzles, with an open one charged twice {what}{penalty}.")
}

/// The only configuration, on each of the groups that have these `names`.
pub fn groups(summary: &Summary, by: &str, names: &[String]) -> Table {
    let row = |(group, name): (&Group, &String)| {
        let effort = &group.efforts[0];
        cells(
            name.clone(),
            &[coverage(effort), spent(effort, Cost::Seconds), spent(effort, Cost::Nodes), effort.par2().map(time)],
        )
    };
    Table::new(&[by, "coverage", "time", "nodes", "PAR-2"], summary.groups.iter().zip(names).map(row).collect())
}
