//! What it costs to get any two regions into one patch.

use super::relation::{Relation, check_at};
use crate::board::Wide;
use crate::flood::free::bitboards::{Bitboards, union_of};
use crate::flood::free::island::{ColourIndex, Island};
use crate::puzzle::Limit;
use crate::search::Budget;
use std::cmp::Reverse;

/// The patch search, with each patch cut down to two of its regions.
pub struct PairCosts<const W: usize> {
    /// The greatest cost listed.
    pub moves: usize,
    /// The regions that can share a patch of at most this cost, and of this colour, with a region.
    pub(super) united: Relation<W>,
    /// Those and their neighbours.
    pub(super) touched: Relation<W>,
}

/// Pairs considered for each one chosen.
const SHORTLIST: usize = 16;
/// A pair counts as one move cheaper for each time that its terminals have been chosen this often.
const USES_PER_MOVE: isize = 16;

impl<const W: usize> PairCosts<W> {
    pub fn new(bitboards: &Bitboards<W>, moves: usize, budget: &Budget) -> Result<Self, Limit> {
        let mut united = Relation::empty(bitboards, moves, budget)?;
        let mut touched = Relation::empty(bitboards, moves, budget)?;
        // As `united` one move earlier, in any colour.
        let mut before = vec![Wide::EMPTY; bitboards.island.len()];
        for cost in 0..=moves {
            let mut now = before.clone();
            for (colour, &class) in bitboards.classes.iter().enumerate() {
                for region in 0..before.len() {
                    check_at(region, budget)?;
                    // The last step is a repaint, of a patch that has the region or is about to absorb it.
                    let mut row = before[region];
                    if class.has(region) {
                        row = Wide::single(region) | union_of(&before, bitboards.around[region]);
                    }
                    row = bitboards.grow(row, colour as ColourIndex);
                    // Or it is a join, of a patch that has the region with one that touches it.
                    let mut cheaper = Wide::EMPTY;
                    for own_cost in 1..cost {
                        let contacts = touched.at(own_cost, colour)[region];
                        row |= union_of(united.at(cost - own_cost, colour), contacts - cheaper);
                        cheaper = contacts;
                    }
                    united.at_mut(cost, colour)[region] = row;
                    touched.at_mut(cost, colour)[region] = bitboards.spread(row);
                    now[region] |= row;
                }
            }
            before = now;
        }
        Ok(Self { moves, united, touched })
    }

    /// The `count` most promising pairs of terminals, the best first: costly to unite, and unlike each other.
    pub fn terminals(&self, bitboards: &Bitboards<W>, count: usize, budget: &Budget) -> Result<Vec<[usize; 2]>, Limit> {
        let (regions, mut pairs) = (bitboards.island.len(), Vec::new());
        for first in 0..regions {
            budget.check()?;
            let mut costs = vec![0; regions];
            for row in self.united.rows_of(first) {
                (bitboards.all - row).members().for_each(|second| costs[second] += 1);
            }
            pairs.extend((first + 1..regions).map(|second| (costs[second], [first, second])));
        }
        Ok(choose(pairs, count, bitboards.island))
    }
}

/// The cost of uniting two regions, summed over the colours, and those regions.
type Pair = (isize, [usize; 2]);

/// Chooses `count` of `pairs`, one by one. A costly pair is best, unless its regions have often been chosen already.
fn choose(mut pairs: Vec<Pair>, count: usize, island: &Island) -> Vec<[usize; 2]> {
    pairs.sort_unstable_by_key(|&(cost, regions)| (Reverse(cost), regions));
    pairs.truncate(SHORTLIST * count);
    let (mut uses, colours) = (vec![0; island.len()], island.palette_len() as isize);
    let next = || {
        let worth = |(cost, [first, second]): Pair| USES_PER_MOVE * cost - (uses[first] + uses[second]) * colours;
        let best = (0..pairs.len()).min_by_key(|&index| Reverse(worth(pairs[index])))?;
        let (_, terminals) = pairs.swap_remove(best);
        terminals.iter().for_each(|&terminal| uses[terminal] += 1);
        Some(terminals)
    };
    std::iter::from_fn(next).take(count).collect()
}
