//! A summary in sentences: what was asked, what was found, and what to beware of.

use crate::experiment::{Asked, Cost, Effort, Group, Summary};
use crate::render::figures::{charged_ratio, ids, puzzles, round_time, with_interval};
use indicatif::{HumanBytes, HumanCount};

/// How many ids a sentence quotes.
const QUOTED_IDS: usize = 10;
/// How many rivals of the baseline get a sentence.
const MOST_RIVALS: usize = 5;

/// The question and the limits.
pub fn conditions(summary: &Summary) -> Vec<String> {
    let conditions = &summary.conditions;
    let columns =
        [("find", ""), ("goal", "goal "), ("rule", "rule "), ("lattice", "lattice "), ("max_moves", "max_moves ")];
    let question = columns.into_iter().filter_map(|(column, name)| {
        let values = summary.asked.0.get(column)?;
        let mut words: Vec<&str> = values.iter().map(|value| in_words(column, value)).collect();
        words.dedup();
        let are_many =
            values.len() == Asked::MOST_VALUES && column == "goal" || column == "max_moves" && values.len() > 1;
        Some(format!("{name}{}", if are_many { "by puzzle".into() } else { words.join(" or ") }))
    });
    let question: Vec<String> =
        question.chain(conditions.counts_solutions.then(|| "solutions counted".into())).collect();

    let nodes = conditions.nodes.map(|nodes| format!("{} nodes", HumanCount(nodes)));
    let limits: Vec<String> = conditions.seconds.map(round_time).into_iter().chain(nodes).collect();
    let mut limits = match (&limits[..], conditions.is_inferred) {
        ([], _) => "Limits: none on record.".into(),
        (limits, false) => format!("Limits for each run: {}.", limits.join(", ")),
        (limits, true) => format!("Limits for each run, as the rows that hit them show: about {}.", limits.join(", ")),
    };
    if let [(cpu, memory)] = &conditions.machines[..] {
        limits += &format!(" Run on {cpu}, with {} of memory.", HumanBytes(*memory as u64));
    }
    let mut sentences = Vec::new();
    if !question.is_empty() {
        sentences.push(format!("Question: {}.", question.join("; ")));
    }
    sentences.push(limits);
    if !conditions.skipped.is_empty() {
        let skipped = conditions.skipped.join(", ").replace("default,-", "");
        sentences.push(format!("Not run, since they cannot apply to this question: {skipped}."));
    }
    sentences
}

fn in_words<'a>(column: &str, value: &'a str) -> &'a str {
    match (column, value) {
        ("find", "any") => "any solution",
        ("find", "shortest") => "the fewest moves, proven",
        ("find", "fewest-pegs") => "the emptiest dead end",
        ("find", "most-pegs") => "the fullest dead end",
        ("find", "longest-sweep") => "the longest sweep",
        ("goal", "any") => "one peg anywhere",
        ("goal", _) if value.contains(['/', '.', '?']) => "a pattern",
        _ => value,
    }
}

/// What a reader should take away.
pub fn findings(summary: &Summary) -> Vec<String> {
    let (whole, baseline) = (&summary.whole, &summary.configurations[summary.baseline].label);
    if !summary.is_ablation() {
        let rivals = summary.ranked(whole).into_iter().rev().take(MOST_RIVALS);
        let sentence = |place: usize| {
            let (effort, label) = (&whole.efforts[place], &summary.configurations[place].label);
            let ratio = effort.ratio(Cost::Seconds)?.inverse();
            let doubt = if ratio.is_clear() { "" } else { ", which is no clear difference" };
            let speed_up = with_interval(ratio);
            Some(format!("Against {baseline}, {label} has a speed-up of {speed_up}{doubt}.{}", one_sided(effort)))
        };
        return rivals.filter_map(sentence).collect();
    }

    let parts = summary.parts(whole);
    let mut sentences: Vec<String> = leading_part(summary).into_iter().collect();
    if let Some(lead) = summary.lead.filter(|_| helps(&whole.efforts[parts[0]])) {
        let [first, second] = [0, 1].map(|rank| part(summary, parts[rank]));
        let sure = if lead.is_clear() && lead.value > 1.0 { "clear" } else { "not clear" };
        sentences.push(format!(
            "Its lead over the next part, {second}, is {sure}: with open puzzles charged, the time without {first} \
             over the time without {second} is {}.",
            with_interval(lead)
        ));
    }
    for &place in parts[1..].iter().filter(|&&place| whole.efforts[place].lost.count > 0).take(MOST_RIVALS) {
        sentences.push(format!(
            "Lost without {}: {}.",
            part(summary, place),
            ids(&whole.efforts[place].lost, QUOTED_IDS)
        ));
    }
    let (mut saving, mut costing, mut unclear) = (Vec::new(), Vec::new(), Vec::new());
    for place in parts {
        match whole.efforts[place].charged_ratio() {
            Some(ratio) if !ratio.is_clear() => unclear.push(part(summary, place)),
            Some(ratio) if ratio.value > 1.0 => saving.push(part(summary, place)),
            Some(_) => costing.push(part(summary, place)),
            None => {}
        }
    }
    for (kind, parts) in [
        ("Saving time, by their 95% intervals, with the most first", saving),
        ("Costing time, by their 95% intervals", costing),
        ("No clear effect on the time of these puzzles", unclear),
    ] {
        if !parts.is_empty() {
            sentences.push(format!("{kind}: {}.", parts.join(", ")));
        }
    }
    sentences
}

/// In an ablation, the part that matters most.
fn leading_part(summary: &Summary) -> Option<String> {
    let place = *summary.parts(&summary.whole).first()?;
    let (effort, part) = (&summary.whole.efforts[place], part(summary, place));
    effort.charged_ratio()?;
    let verdict = if helps(effort) {
        format!("The part that matters most is {part}.")
    } else {
        format!("The part that seems to matter most is {part}, but these puzzles do not make that sure.")
    };
    Some(verdict + &without(effort))
}

/// In an ablation, the part with the largest effect on `group`, which is called `title`.
pub fn of_group(summary: &Summary, group: &Group, title: &str) -> Option<String> {
    let place = summary.parts(group).into_iter().find(|&place| helps(&group.efforts[place]));
    summary.is_ablation().then(|| match place {
        Some(place) => format!(
            "In {title}, {} has the largest clear effect.{}",
            part(summary, place),
            without(&group.efforts[place])
        ),
        None => format!("In {title}, no part clearly saves time."),
    })
}

/// What the lack of a part costs.
fn without(effort: &Effort) -> String {
    let ratio =
        effort.ratio(Cost::Seconds).map(|ratio| format!(" Without it, the slow-down is {}.", with_interval(ratio)));
    // That mean is of the easy puzzles alone where the hard ones are lost, and so can be near 1 for a vital part.
    let charged = charged_ratio(effort);
    let charged =
        charged.map(|ratio| format!(" With open puzzles charged, the slow-down is {}.", with_interval(ratio)));
    ratio.unwrap_or_default() + &one_sided(effort) + &charged.unwrap_or_default()
}

/// Whether a configuration is clearly slower than the baseline, once its open puzzles are charged.
fn helps(effort: &Effort) -> bool {
    effort.charged_ratio().is_some_and(|ratio| ratio.is_clear() && ratio.value > 1.0)
}

fn part(summary: &Summary, place: usize) -> &str {
    summary.change(place).map_or("", |change| &change[1..])
}

/// The puzzles that only one side settled.
fn one_sided(effort: &Effort) -> String {
    let sides = [("lost", &effort.lost), ("gained", &effort.gained)].into_iter().filter(|(_, side)| side.count > 0);
    let verb = |count| if count == 1 { "is" } else { "are" };
    sides
        .map(|(fate, side)| format!(" {} {} {fate}: {}.", puzzles(side.count), verb(side.count), ids(side, QUOTED_IDS)))
        .collect()
}

pub fn warnings(summary: &Summary) -> Vec<String> {
    let Summary { disputed, ambiguous, asked_differently, whole, conditions, .. } = summary;
    let mut warnings = Vec::new();
    if disputed.count > 0 {
        let ids = ids(disputed, QUOTED_IDS);
        warnings.push(format!("Runs contradict each other on {}: {ids}", puzzles(disputed.count)));
    }
    if *asked_differently > 0 {
        let how = "runs differ in rule, pivot, find or max_moves, so they answer different questions";
        warnings.push(format!("On {}, {how}.", puzzles(*asked_differently)));
    }
    if ambiguous.count > 0 {
        let advice = "Some rows fit several puzzles of one id, and stand apart; give them a board and a goal";
        warnings.push(format!("{advice}: {}", ids(ambiguous, QUOTED_IDS)));
    }
    if whole.efforts.iter().any(|effort| effort.given() < whole.puzzles) {
        let advice = "only the figures against the baseline compare like with like";
        warnings.push(format!("Not every row was given every puzzle, so {advice}."));
    }
    if conditions.times_differ {
        let advice = "With the shortest limit as --time-limit, all are held to it";
        warnings.push(format!("Some runs had more time than others. {advice}."));
    }
    warnings
}
