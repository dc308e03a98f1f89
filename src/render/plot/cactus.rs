//! Cactus plots: how many puzzles are settled within a time, or within so many nodes.

use super::axis::Axis;
use super::canvas::Style;
use super::curves::{Curves, Series};
use super::file::Plot;
use crate::experiment::{Cost, Effort, Summary};
use crate::render::figures::{amount, limit, noun, short_label};

/// Up to this many curves are all told apart.
const FEW_CURVES: usize = 4;
/// Among more, a curve is like the baseline's if its mean is within this factor,
const ALIKE_FACTOR: f64 = 1.25;
/// and at most one puzzle in this many is settled by only one of the two.
const ALIKE_SHARE: usize = 40;

/// A curve for each configuration.
pub fn cactus(summary: &Summary, cost: Cost) -> Option<Plot> {
    let (efforts, others) = (&summary.whole.efforts, summary.ranked(&summary.whole));
    let base = &efforts[summary.baseline];
    let is_alike = |&place: &usize| {
        let effort = &efforts[place];
        efforts.len() > FEW_CURVES
            && effort.given() == base.given()
            && effort.lost.count + effort.gained.count <= base.given() / ALIKE_SHARE
            && effort.ratio(cost).is_some_and(|ratio| ratio.value.ln().abs() < ALIKE_FACTOR.ln())
    };
    // Another solver may not count nodes.
    let is_measured =
        |&place: &usize| efforts[place].settled() == 0 || steps(&efforts[place], "", cost).next().is_some();
    let (alike, distinct): (Vec<usize>, Vec<usize>) = others.iter().copied().filter(is_measured).partition(is_alike);
    let name = |place: usize| short_label(summary, place);
    let mut first = name(summary.baseline);
    let mut remark = String::new();
    if !alike.is_empty() {
        let names: Vec<String> = alike.iter().map(|&place| name(place)).collect();
        remark = format!(" The grey curves, within {ALIKE_FACTOR}× of {first}, are {}.", names.join(", "));
        first += &format!(", and {} like it", alike.len());
    }
    let labelled = std::iter::once((summary.baseline, Some(first))).filter(|(place, _)| is_measured(place));
    let all = labelled
        .chain(distinct.iter().map(|&place| (place, Some(name(place)))))
        .chain(alike.iter().map(|&place| (place, None)));
    // A configuration looks the same in both cactus plots.
    let style = |place: usize| Style(others.iter().position(|&other| other == place).map_or(0, |rank| rank + 1));
    let series = all.map(|(place, label)| Series {
        label,
        style: style(place),
        points: steps(&efforts[place], &name(place), cost).collect(),
    });
    let name = if cost == Cost::Seconds { "cactus" } else { "cactus-nodes" };
    draw(name, summary, series.collect(), summary.whole.puzzles, cost, &remark)
}

/// For a single configuration, a curve for each group of puzzles.
pub fn cactus_by_group(summary: &Summary, names: &[String]) -> Option<Plot> {
    let series = summary.groups.iter().zip(names).enumerate().map(|(number, (group, name))| Series {
        style: Style(number),
        label: Some(name.clone()),
        points: steps(&group.efforts[0], name, Cost::Seconds).collect(),
    });
    let most = summary.groups.iter().map(|group| group.puzzles).max()?;
    draw("by", summary, series.collect(), most, Cost::Seconds, "")
}

fn steps<'a>(effort: &'a Effort, name: &'a str, cost: Cost) -> impl Iterator<Item = ((f64, f64), String)> + 'a {
    effort.curves[cost as usize].steps().map(move |(spent, within, id)| {
        (
            (spent.log10(), within as f64),
            format!("{id}: {} under {name}, which settles {within} by then", amount(spent, cost)),
        )
    })
}

fn draw(name: &str, summary: &Summary, series: Vec<Series>, puzzles: usize, cost: Cost, remark: &str) -> Option<Plot> {
    let mut exponents: Vec<f64> = series.iter().flat_map(|series| &series.points).map(|(point, _)| point.0).collect();
    if exponents.is_empty() {
        return None;
    }
    let limit = limit(summary, cost, &exponents).map(|(at, text)| (at, format!("limit {text}")));
    exponents.extend(limit.iter().map(|&(at, _)| at));
    let ticks = if series.len() > 1 { 4 } else { 6 };
    let x = Axis::of_cost(&format!("{} for each puzzle", noun(cost)), &exponents, ticks, cost);
    let within = if cost == Cost::Seconds { "a time" } else { "so many nodes" };
    let caption = format!("The puzzles settled within {within} for each. Higher and further left is better.{remark}");
    let curves = Curves { x, y: Axis::counting("puzzles settled", puzzles), series, has_steps: true, limit };
    Some(curves.draw(name, &caption))
}
