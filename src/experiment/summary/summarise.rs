//! The summary of one game, made in two passes over its puzzles: one for the efforts, and one for what depends on them.

use super::configuration::Configuration;
use super::effort::{Effort, NAMED_OPEN};
use super::limits::Conditions;
use super::puzzles::{Cost, Puzzle, Trial};
use super::runs::{Run, Runs};
use super::statistics::{Estimate, GeometricMean, Ranking};
use crate::formats::{GameKind, Record};
use std::collections::{BTreeMap, HashMap};
use std::io;

/// The results of one game.
pub struct Summary {
    pub game: GameKind,
    pub asked: Asked,
    pub conditions: Conditions,
    /// In order of first appearance; never empty. The other fields name them by their places here.
    pub configurations: Vec<Configuration>,
    pub baseline: usize,
    /// The one that the scatter plots set against the baseline, and those plots by [`Cost`].
    pub versus: Option<usize>,
    pub scatters: [Scatter; 2],
    pub whole: Group,
    /// Empty unless the puzzles were grouped.
    pub groups: Vec<Group>,
    /// In an ablation, how much more the first of [`Self::parts`] matters than the second: the ratio of their charged times.
    pub lead: Option<Estimate>,
    /// By the fewest moves that any run found: the puzzles for which those are proven fewest, and the others.
    pub moves: BTreeMap<u32, [usize; 2]>,
    /// The puzzles on which two runs contradict each other.
    pub disputed: Ranking,
    /// The puzzles that were asked under differing rules, `find` or `max_moves`.
    pub asked_differently: usize,
    /// The ids that several puzzles share, under which some runs do not say which they are of.
    pub ambiguous: Ranking,
}

/// Some puzzles, with an effort for each configuration.
pub struct Group {
    pub name: String,
    pub puzzles: usize,
    pub efforts: Vec<Effort>,
}

/// The first few different values in each column of the question.
#[derive(Default)]
pub struct Asked(pub HashMap<&'static str, Vec<String>>);

impl Asked {
    /// A report spells out the values of a column only if there are fewer than this.
    pub const MOST_VALUES: usize = 4;

    pub(super) fn add(&mut self, record: &Record) {
        let Record { find, goal, rule, lattice, max_moves, .. } = record;
        let columns = [("find", find), ("goal", goal), ("rule", rule), ("lattice", lattice), ("max_moves", max_moves)];
        for (column, value) in columns {
            self.note(column, value);
        }
    }

    pub(super) fn include(&mut self, other: &Self) {
        for (column, values) in &other.0 {
            for value in values {
                self.note(column, value);
            }
        }
    }

    fn note(&mut self, column: &'static str, value: &String) {
        if !value.is_empty() {
            let values = self.0.entry(column).or_default();
            if values.len() < Self::MOST_VALUES && !values.contains(value) {
                values.push(value.clone());
            }
        }
    }
}

/// Each puzzle's cost under the baseline and under another configuration. Puzzles in one cell of a grid share a spot.
#[derive(Default)]
pub struct Scatter(pub BTreeMap<[Option<i32>; 2], Spot>);

pub struct Spot {
    /// The costs of one of its puzzles; `None` where that was left open.
    pub costs: [Option<f64>; 2],
    pub puzzles: Ranking,
}

impl Scatter {
    /// The cells along each side of the grid.
    const CELLS: f64 = 96.0;
    pub const NAMED: usize = 15;

    /// All the costs lie within so many `decades`.
    fn add(&mut self, puzzle: &Puzzle, trials: [Trial; 2], cost: Cost, decades: f64) {
        if trials.iter().all(|trial| !trial.is_settled || trial.cost(cost).is_some()) {
            let costs = trials.map(|trial| trial.cost(cost));
            let cell = costs.map(|cost| Some((cost?.log10() / decades * Self::CELLS).round() as i32));
            let spot = self.0.entry(cell).or_insert(Spot { costs, puzzles: Ranking::default() });
            spot.puzzles.add(puzzle.id, 0.0, puzzle.earliness(), Self::NAMED);
        }
    }
}

/// The runs of the chosen configurations of one game.
pub struct Study<'a> {
    pub runs: &'a Runs,
    /// For each source, the place of its configuration among `count`, if it is chosen.
    pub places: Vec<Option<usize>>,
    pub count: usize,
}

type Visit<'a> = &'a mut dyn FnMut(&Puzzle, &[Option<Trial>]);

impl Study<'_> {
    fn for_each_puzzle(&self, visit: Visit) -> io::Result<()> {
        let place = |run: &Run| self.places[run.source as usize];
        self.runs.for_each_id(&mut |id, mut runs| {
            runs.retain(|run| place(run).is_some());
            for puzzle in Puzzle::all_of(id, runs) {
                visit(&puzzle, &puzzle.trials(self.count, &|run| place(run).unwrap_or_default()));
            }
        })
    }
}

impl Group {
    fn new(name: &str, configurations: usize) -> Self {
        Self { name: name.into(), puzzles: 0, efforts: vec![Effort::default(); configurations] }
    }

    fn add(&mut self, puzzle: &Puzzle, trials: &[Option<Trial>], baseline: usize, penalty: Option<f64>, plots: bool) {
        self.puzzles += 1;
        for (effort, own) in self.efforts.iter_mut().zip(trials) {
            let Some(own) = own else { continue };
            effort.add(puzzle, own, trials[baseline].as_ref(), penalty);
            if plots {
                effort.add_to_curves(puzzle.id, own);
            }
        }
    }
}

impl Summary {
    pub(super) fn new(
        game: GameKind,
        configurations: Vec<Configuration>,
        asked: Asked,
        conditions: Conditions,
    ) -> Self {
        Self {
            game,
            asked,
            conditions,
            whole: Group::new("", configurations.len()),
            configurations,
            baseline: 0,
            versus: None,
            scatters: Default::default(),
            groups: Vec::new(),
            lead: None,
            moves: BTreeMap::new(),
            disputed: Ranking::default(),
            asked_differently: 0,
            ambiguous: Ranking::default(),
        }
    }

    /// Goes through the puzzles. `baseline` and `versus` are as the reader chose them, and `groups` names the groups.
    pub(super) fn fill(
        &mut self,
        study: &Study,
        groups: &[String],
        baseline: Option<usize>,
        versus: Option<usize>,
    ) -> io::Result<()> {
        let others = |taken| (0..study.count).filter(move |&place| Some(place) != taken);
        let ablated = others(versus).find(|&place| {
            let default = &self.configurations[place];
            default.strategy == "default" && self.configurations.iter().any(|each| each.change_from(default).is_some())
        });
        self.baseline = baseline.or(ablated).or(others(versus).next()).unwrap_or(0);
        self.groups = groups.iter().filter(|_| groups.len() > 1).map(|name| Group::new(name, study.count)).collect();
        study.for_each_puzzle(&mut |puzzle, trials| self.add(puzzle, trials))?;
        self.groups.retain(|group| group.puzzles > 0);

        let parts = self.parts(&self.whole);
        let difference = |&place: &usize| self.whole.efforts[place].charged_ratio().map_or(0.0, |r| r.value.ln().abs());
        let rivals = if parts.is_empty() { others(Some(self.baseline)).collect() } else { parts.clone() };
        let largest = rivals.iter().copied().max_by(|a, b| difference(a).total_cmp(&difference(b)));
        self.versus = versus.or(if ablated.is_some() || !parts.is_empty() { largest } else { rivals.last().copied() });
        self.versus.map_or(Ok(()), |versus| self.compare(study, versus, &parts))
    }

    fn add(&mut self, puzzle: &Puzzle, trials: &[Option<Trial>]) {
        let (baseline, penalty) = (self.baseline, self.conditions.penalty);
        self.whole.add(puzzle, trials, baseline, penalty, true);
        let group = puzzle.runs.iter().map(|run| run.group).find(|&group| group != 0).unwrap_or(0);
        if let Some(group) = self.groups.get_mut(group as usize) {
            group.add(puzzle, trials, baseline, penalty, trials.len() == 1);
        }
        let answers = puzzle.answers();
        for (moves, is_proven) in answers.iter().filter_map(|answer| answer.moves) {
            self.moves.entry(moves).or_default()[usize::from(!is_proven)] += 1;
        }
        self.asked_differently += usize::from(answers.len() > 1);
        if answers.iter().any(|answer| answer.is_disputed) {
            self.disputed.add(puzzle.id, 0.0, puzzle.earliness(), NAMED_OPEN);
        }
        if puzzle.is_ambiguous {
            self.ambiguous.add(puzzle.id, 0.0, puzzle.earliness(), NAMED_OPEN);
        }
    }

    /// Fills in the scatter plots and the lead.
    fn compare(&mut self, study: &Study, versus: usize, parts: &[usize]) -> io::Result<()> {
        let decades = Cost::BOTH.map(|cost| {
            let curves = [self.baseline, versus].map(|place| &self.whole.efforts[place].curves[cost as usize]);
            let costs = || curves.iter().flat_map(|curve| curve.steps()).map(|(cost, ..)| cost.log10());
            (costs().fold(f64::NAN, f64::max) - costs().fold(f64::NAN, f64::min)).max(1.0)
        });
        let mut lead = GeometricMean::default();
        study.for_each_puzzle(&mut |puzzle, trials| {
            if let (Some(base), Some(other)) = (trials[self.baseline], trials[versus]) {
                for cost in Cost::BOTH {
                    self.scatters[cost as usize].add(puzzle, [base, other], cost, decades[cost as usize]);
                }
            }
            if let [first, second, ..] = *parts
                && let (Some(first), Some(second)) = (trials[first], trials[second])
                && let Some(ratio) = first.charged_ratio(&second, self.conditions.penalty)
            {
                lead.add(ratio);
            }
        })?;
        self.lead = lead.estimate();
        Ok(())
    }

    /// Such as `-merson`, if the configuration at `place` is the baseline with one part changed.
    pub fn change(&self, place: usize) -> Option<&str> {
        self.configurations[place].change_from(&self.configurations[self.baseline])
    }

    /// Whether the baseline is compared with itself less some of its parts.
    pub fn is_ablation(&self) -> bool {
        !self.parts(&self.whole).is_empty()
    }

    /// The configurations other than the baseline, the slowest on `group` first. Open puzzles are charged.
    pub fn ranked(&self, group: &Group) -> Vec<usize> {
        let slowness = |place: usize| {
            let effort = &group.efforts[place];
            effort.charged_ratio().or(effort.ratio(Cost::Nodes)).map_or(1.0, |ratio| ratio.value)
        };
        let mut places = Vec::new();
        for place in (0..self.configurations.len()).filter(|&place| place != self.baseline) {
            let rank = places.partition_point(|&other| slowness(other) >= slowness(place));
            places.insert(rank, place);
        }
        places
    }

    /// Those of [`Self::ranked`] that lack one part of the baseline, so the part that matters most is first.
    pub fn parts(&self, group: &Group) -> Vec<usize> {
        let lacks_a_part = |&place: &usize| self.change(place).is_some_and(|change| change.starts_with('-'));
        self.ranked(group).into_iter().filter(lacks_a_part).collect()
    }
}
