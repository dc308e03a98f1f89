//! From the runs of one id to puzzles, and what each configuration made of a puzzle.

use super::runs::Run;

/// What a run costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    Seconds,
    Nodes,
}

impl Cost {
    pub const BOTH: [Self; 2] = [Self::Seconds, Self::Nodes];
}

/// The runs of one puzzle.
pub struct Puzzle<'a> {
    pub id: &'a str,
    pub runs: Vec<Run>,
    /// Its runs leave out cells, and would fit several puzzles of this id.
    pub is_ambiguous: bool,
}

/// All the repeats of one puzzle under one configuration.
#[derive(Clone, Copy)]
pub struct Trial {
    /// Every repeat settled the question, and in the same way.
    pub is_settled: bool,
    pub is_unsolvable: bool,
    /// The medians over the repeats, by [`Cost`].
    pub spent: [Option<f64>; 2],
    /// The slowest repeat less the fastest, over the median; `None` with one repeat.
    pub spread: Option<f64>,
}

/// What all the runs of one question together say.
pub struct Answer {
    /// One found a line that another's proof rules out.
    pub is_disputed: bool,
    /// The fewest moves found, and whether they are proven fewest.
    pub moves: Option<(u32, bool)>,
}

impl<'a> Puzzle<'a> {
    /// Tells the puzzles of one id apart by their cells. Runs that leave cells out, as another solver's may, join the
    /// puzzle that they fit.
    pub fn all_of(id: &'a str, mut runs: Vec<Run>) -> Vec<Self> {
        let filled = |run: &Run| run.cells.iter().filter(|&&cell| cell != 0).count();
        runs.sort_unstable_by_key(|run| (std::cmp::Reverse(filled(run)), run.cells, run.number));
        let mut puzzles: Vec<Self> = Vec::new();
        for same in runs.chunk_by(|a, b| a.cells == b.cells) {
            let fits = |puzzle: &&mut Self| {
                same[0].cells.iter().zip(puzzle.runs[0].cells).all(|(&own, other)| own == 0 || own == other)
            };
            let fuller = puzzles.iter_mut().take_while(|puzzle| filled(&puzzle.runs[0]) > filled(&same[0]));
            let mut fitting = fuller.filter(fits);
            match (fitting.next(), fitting.next().is_some()) {
                (Some(puzzle), false) => puzzle.runs.extend(same),
                (_, is_ambiguous) => puzzles.push(Self { id, runs: same.into(), is_ambiguous }),
            }
        }
        puzzles
    }

    /// A score that ranks puzzles in the order that they were read.
    pub fn earliness(&self) -> f64 {
        -(self.runs[0].number as f64)
    }

    /// A trial for each of `count` configurations that was given the puzzle. `place` says which a run is of.
    pub fn trials(&self, count: usize, place: &dyn Fn(&Run) -> usize) -> Vec<Option<Trial>> {
        let mut repeats = vec![Vec::new(); count];
        self.runs.iter().for_each(|run| repeats[place(run)].push(run));
        repeats.iter().map(|repeats| Trial::of(repeats)).collect()
    }

    /// An answer for each way that the puzzle was asked. Runs that do not say count toward the first.
    pub fn answers(&self) -> Vec<Answer> {
        let first = self.runs.iter().map(|run| run.question).find(|&question| question != 0).unwrap_or(0);
        let question = |run: &Run| if run.question == 0 { first } else { run.question };
        let answer = |runs: &[Run]| {
            // Where every run lacks the figure, these are NaN, and every comparison with them is false.
            let cost = runs.iter().map(|run| run.cost).fold(f32::NAN, f32::min);
            let bound = runs.iter().map(|run| run.bound).fold(f32::NAN, f32::max);
            let is_solved = |run: &Run| !run.is(Run::UNSOLVABLE) && (run.is(Run::SETTLED) || !run.cost.is_nan());
            let is_contradicted = runs.iter().any(is_solved) && runs.iter().any(|run| run.is(Run::UNSOLVABLE));
            let has_moves = !cost.is_nan() && runs.iter().all(|run| run.is(Run::COUNTS_MOVES));
            Answer {
                is_disputed: is_contradicted || cost < bound,
                moves: has_moves.then_some((cost as u32, cost == bound)),
            }
        };
        let mut by_question: Vec<Vec<Run>> = Vec::new();
        for run in &self.runs {
            match by_question.iter_mut().find(|runs| question(&runs[0]) == question(run)) {
                Some(runs) => runs.push(*run),
                None => by_question.push(vec![*run]),
            }
        }
        by_question.iter().map(|runs| answer(runs)).collect()
    }
}

impl Trial {
    fn of(repeats: &[&Run]) -> Option<Self> {
        let is_unsolvable = repeats.first()?.is(Run::UNSOLVABLE);
        let sorted = |figure: fn(&Run) -> f32| {
            let mut values: Vec<f64> = repeats.iter().map(|run| figure(run).into()).collect();
            values.retain(|value| !value.is_nan());
            values.sort_unstable_by(f64::total_cmp);
            values
        };
        let median = |sorted: &[f64]| Some(sorted.get(sorted.len() / 2)?.midpoint(sorted[(sorted.len() - 1) / 2]));
        let times = sorted(|run| run.seconds);
        Some(Self {
            is_settled: repeats.iter().all(|run| run.is(Run::SETTLED) && run.is(Run::UNSOLVABLE) == is_unsolvable),
            is_unsolvable,
            spent: [median(&times), median(&sorted(|run| run.nodes))],
            spread: median(&times)
                .filter(|_| times.len() > 1)
                .map(|middle| (times[times.len() - 1] - times[0]) / middle),
        })
    }

    /// What settling the puzzle cost, which is above zero; `None` if it was left open or not measured.
    pub fn cost(&self, cost: Cost) -> Option<f64> {
        self.spent[cost as usize].filter(|_| self.is_settled)
    }

    /// Its time, or `penalty` if it was left open.
    pub fn charged(&self, penalty: Option<f64>) -> Option<f64> {
        if self.is_settled { self.cost(Cost::Seconds) } else { penalty }
    }

    /// How many times as much it is charged as `other`, unless both were left open, which says nothing.
    pub fn charged_ratio(&self, other: &Self, penalty: Option<f64>) -> Option<f64> {
        (self.is_settled || other.is_settled).then_some(self.charged(penalty)? / other.charged(penalty)?)
    }
}
