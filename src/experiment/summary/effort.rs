//! What one configuration settled and at what cost, beside the baseline.

use super::puzzles::{Cost, Puzzle, Trial};
use super::statistics::{Curve, Estimate, GeometricMean, Ranking, entry};

/// How many puzzles are named of those that are open, and of those with extreme figures.
pub const NAMED_OPEN: usize = 100;
const NAMED_EXTREMES: usize = 5;

/// One configuration's figures over some puzzles. Every ratio is its cost over the baseline's.
#[derive(Clone, Default)]
pub struct Effort {
    pub solved: usize,
    pub unsolvable: usize,
    pub open: Ranking,
    /// The puzzles that only the baseline settled, and those that only this one did.
    pub lost: Ranking,
    pub gained: Ranking,
    /// By time.
    pub slowest: Ranking,
    pub largest_ratios: Ranking,
    /// By [`Cost`].
    pub curves: [Curve; 2],
    /// Over the puzzles that the baseline settled, so that a third configuration's failures do not change the mean.
    spent: [GeometricMean; 2],
    ratios: [GeometricMean; 2],
    charged_ratio: GeometricMean,
    /// How many puzzles are charged a time, as in PAR-2, and the sum of those times.
    charged: (usize, f64),
    /// The number of puzzles for each spread, in whole percent, rising.
    spreads: Vec<(u32, usize)>,
}

impl Effort {
    /// Counts `own` beside the baseline's trial. An open puzzle is charged `penalty` seconds.
    pub(super) fn add(&mut self, puzzle: &Puzzle, own: &Trial, base: Option<&Trial>, penalty: Option<f64>) {
        let name = |ranking: &mut Ranking| ranking.add(puzzle.id, 0.0, puzzle.earliness(), NAMED_OPEN);
        match (own.is_settled, own.is_unsolvable) {
            (false, _) => name(&mut self.open),
            (true, false) => self.solved += 1,
            (true, true) => self.unsolvable += 1,
        }
        if let Some(charge) = own.charged(penalty) {
            self.charged = (self.charged.0 + 1, self.charged.1 + charge);
        }
        if let Some(seconds) = own.cost(Cost::Seconds) {
            self.slowest.add(puzzle.id, seconds, seconds, NAMED_EXTREMES);
        }
        if let Some(spread) = own.spread.filter(|_| own.is_settled) {
            *entry(&mut self.spreads, (100.0 * spread).round() as u32) += 1;
        }

        let Some(base) = base else { return };
        if own.is_settled != base.is_settled {
            name(if own.is_settled { &mut self.gained } else { &mut self.lost });
        }
        if let Some(ratio) = own.charged_ratio(base, penalty) {
            self.charged_ratio.add(ratio);
        }
        for cost in Cost::BOTH {
            if let Some(spent) = own.spent[cost as usize].filter(|_| base.is_settled) {
                self.spent[cost as usize].add(spent);
            }
            if let Some(ratio) = own.cost(cost).zip(base.cost(cost)).map(|(own, base)| own / base) {
                self.ratios[cost as usize].add(ratio);
                if cost == Cost::Seconds {
                    self.largest_ratios.add(puzzle.id, ratio, ratio.ln().abs(), NAMED_EXTREMES);
                }
            }
        }
    }

    /// Adds `own` to the curves, which take more memory than all the rest.
    pub(super) fn add_to_curves(&mut self, id: &str, own: &Trial) {
        for (curve, cost) in self.curves.iter_mut().zip(Cost::BOTH) {
            if let Some(cost) = own.cost(cost) {
                curve.add(id, cost);
            }
        }
    }

    pub fn settled(&self) -> usize {
        self.solved + self.unsolvable
    }

    pub fn given(&self) -> usize {
        self.settled() + self.open.count
    }

    /// The geometric mean of what it spent on the puzzles that the baseline settled, whether it settled them or not.
    pub fn spent(&self, cost: Cost) -> Option<f64> {
        let mean = self.spent[cost as usize].estimate()?;
        // Open puzzles with no figure would leave a mean of the easy ones alone.
        let paired = self.ratio(cost).map_or(0, |ratio| ratio.puzzles);
        (mean.puzzles >= paired + self.lost.count).then_some(mean.value)
    }

    /// Over the puzzles that both settled.
    pub fn ratio(&self, cost: Cost) -> Option<Estimate> {
        self.ratios[cost as usize].estimate()
    }

    /// The ratio of times over the puzzles that either settled, with an open one charged as in PAR-2.
    pub fn charged_ratio(&self) -> Option<Estimate> {
        self.charged_ratio.estimate()
    }

    /// The mean time, with an open puzzle charged twice the limit.
    pub fn par2(&self) -> Option<f64> {
        let (puzzles, sum) = self.charged;
        (puzzles > 0 && puzzles == self.given()).then(|| sum / puzzles as f64)
    }

    /// The median and the largest spread over repeats, in percent, among the settled puzzles.
    pub fn spread(&self) -> Option<(u32, u32)> {
        let (half, mut seen) = (self.spreads.iter().map(|(_, count)| count).sum::<usize>().div_ceil(2), 0);
        let median = self.spreads.iter().find(|&(_, count)| {
            seen += count;
            seen >= half
        });
        Some((median?.0, self.spreads.last()?.0))
    }
}
