//! The section of one game's results.

use super::content::{Block, List, Section, Table};
use super::{findings, tables};
use crate::experiment::{Cost, Group, Ranking, Summary};
use crate::render::figures::{factor, puzzles, ratio_name, short_label, time};
use crate::render::plot;

impl Section {
    /// `by` names the column that made the summary's groups.
    pub fn of_results(summary: &Summary, by: &str) -> Self {
        let whole = &summary.whole;
        let mut ratios = Vec::new();
        for (cost, name) in [(Cost::Seconds, "speed-up"), (Cost::Nodes, "speed-up-nodes")] {
            ratios.extend(plot::ratios(summary, whole, cost, name, ""));
        }
        let mut blocks = vec![
            Block::Notes(findings::conditions(summary)),
            Block::Findings(findings::findings(summary)),
            Block::Plots(ratios),
        ];
        // In an ablation the comparison matters most, so the totals come last.
        let totals = || [Block::Table(tables::totals(summary)), Block::Notes(tables::totals_notes(summary))];
        if !summary.is_ablation() {
            blocks.extend(totals());
        }
        if summary.configurations.len() > 1 {
            blocks.extend(comparison(summary, whole, String::new()));
            blocks.push(Block::Notes(tables::comparison_notes(summary)));
        }
        let mut plots = Vec::new();
        for draw in [plot::cactus, plot::scatter] {
            for cost in Cost::BOTH {
                plots.extend(draw(summary, cost));
            }
        }
        plots.extend(plot::moves(summary));
        blocks.push(Block::Plots(plots));
        blocks.extend(by_group(summary, by));
        blocks.extend([Block::Heading("Puzzles".into()), Block::Lists(lists(summary))]);
        if summary.is_ablation() {
            blocks.push(Block::Heading("Totals".into()));
            blocks.extend(totals());
        }
        Self {
            name: summary.game.to_string(),
            heading: format!("{}: {}", summary.game, puzzles(whole.puzzles)),
            warnings: findings::warnings(summary),
            blocks,
        }
    }
}

/// The tables that set each configuration against the baseline, on the puzzles of `group`.
fn comparison(summary: &Summary, group: &Group, title: String) -> Vec<Block> {
    let mut blocks = vec![Block::Table(Table { title, ..tables::comparison(summary, group) })];
    if let Some(charged) = tables::charged(summary, group) {
        blocks.push(Block::Table(charged));
    }
    blocks
}

fn by_group(summary: &Summary, by: &str) -> Vec<Block> {
    if summary.groups.is_empty() {
        return Vec::new();
    }
    let name = |group: &Group| if group.name.is_empty() { "(empty)".into() } else { group.name.clone() };
    let names: Vec<String> = summary.groups.iter().map(name).collect();
    let mut blocks = vec![Block::Heading(format!("By {by}"))];
    if summary.configurations.len() == 1 {
        let plot = plot::cactus_by_group(summary, &names);
        blocks.extend([Block::Table(tables::groups(summary, by, &names)), Block::Plots(plot.into_iter().collect())]);
        return blocks;
    }
    let (mut found, mut plots, mut tables) = (Vec::new(), Vec::new(), Vec::new());
    for (number, (group, name)) in summary.groups.iter().zip(&names).enumerate() {
        let title = format!("{by} {name}, {}", puzzles(group.puzzles));
        found.extend(findings::of_group(summary, group, &title));
        plots.extend(plot::ratios(summary, group, Cost::Seconds, &format!("by-{}", number + 1), &title));
        tables.extend(comparison(summary, group, title));
    }
    blocks.extend([Block::Findings(found), Block::Plots(plots)]);
    blocks.extend(tables);
    blocks
}

/// The puzzles worth a look: the baseline's hardest, and for each other configuration those where it differs most.
fn lists(summary: &Summary) -> Vec<(String, Vec<List>)> {
    let all = |title: &str, ranking: &Ranking| List {
        title: format!("{title} ({})", ranking.count),
        names: ranking.named.iter().map(|(id, _)| id.clone()).collect(),
        count: ranking.count,
    };
    let extremes = |title: String, ranking: &Ranking, figure: &dyn Fn(f64) -> String| {
        let names: Vec<String> = ranking.named.iter().map(|(id, value)| format!("{id} ({})", figure(*value))).collect();
        List { title, count: names.len(), names }
    };
    let ratio = |ratio: f64| factor(if summary.is_ablation() { ratio } else { ratio.recip() });
    let places = std::iter::once(summary.baseline).chain(summary.ranked(&summary.whole));
    let entries = places.map(|place| {
        let effort = &summary.whole.efforts[place];
        let mut lists = if place == summary.baseline {
            vec![all("Open", &effort.open), extremes("Slowest".into(), &effort.slowest, &time)]
        } else {
            let largest = extremes(format!("Most extreme {}s", ratio_name(summary)), &effort.largest_ratios, &ratio);
            vec![all("Lost", &effort.lost), all("Gained", &effort.gained), largest]
        };
        lists.retain(|list| list.count > 0);
        (short_label(summary, place), lists)
    });
    entries.filter(|(_, lists)| !lists.is_empty()).collect()
}
