//! Pruning rules from outside the crate.

use super::parts::FloodPart;
use super::position::FloodPosition;
use super::tasks;
use crate::puzzle::{FloodPuzzle, Limit};
use crate::search::{Budget, Meter, Phase, RegisterError, Strategy, Switch, lock, register};
use std::sync::Mutex;

/// A pruning rule for floods: it says that a position is dead, or bounds the moves that it still needs.
///
/// A rule applies in every search over real positions: the beams, layers and depth-first search of the pivot rules,
/// and free play with `-patches`. The patch search has no positions, and does not call it.
///
/// # What a rule may assume
///
/// - Each position is a real one, which legal moves reach from the puzzle, and has at least two regions.
/// - It shows one island: the pivot's, or under the free rule the one that is being solved.
/// - The rule need not be monotone or consistent. Dominance and finishing moves only ever exchange one shortest
///   solution for another, so a rule that spares every shortest solution agrees with them.
///
/// # What it may not
///
/// - That the search reaches any particular position. So a rule cannot drop a position because an equal or a better
///   one exists, as rules of symmetry and of move order do: that one may have been dropped in its turn.
/// - That it sees positions in any order, once each, or on one thread.
///
/// [`check_flood_rule`](crate::pruning::check_flood_rule) tests a rule against these terms.
pub trait FloodRule: Sized + Send + Sync + 'static {
    /// The rule for one puzzle, with whatever it works out beforehand. `None` if it has nothing to say about it.
    fn prepare(puzzle: &FloodPuzzle) -> Option<Self>;

    /// Whether no shortest solution of the puzzle passes through `position`.
    fn is_dead(&self, position: &FloodPosition) -> bool {
        let _ = position;
        false
    }

    /// An admissible heuristic: never more than the fewest moves that leave `position` in one colour, whichever that
    /// is. If it has a [pivot](FloodPosition::pivot), only moves at the pivot count.
    fn moves_needed(&self, position: &FloodPosition) -> u32 {
        let _ = position;
        0
    }
}

/// Makes `R` a part of flood strategies, so that `default,+NAME` switches it on. Call it before any search starts.
///
/// # Errors
///
/// If the name is malformed or taken, or the program has registered too many rules.
pub fn register_flood_rule<R: FloodRule>(name: &'static str, summary: &'static str) -> Result<Switch, RegisterError> {
    register::<FloodPart>(name, summary, prepare::<R> as Prepare)
}

/// A prepared rule: whether it cuts a position that has so many moves left.
type Test = Box<dyn Fn(&FloodPosition, u32) -> bool + Send + Sync>;
type Prepare = fn(&FloodPuzzle) -> Option<Test>;

fn prepare<R: FloodRule>(puzzle: &FloodPuzzle) -> Option<Test> {
    let rule = R::prepare(puzzle)?;
    Some(Box::new(move |position, moves_left| rule.is_dead(position) || rule.moves_needed(position) > moves_left))
}

/// The registered rules that a strategy has on, prepared for one puzzle.
#[derive(Default)]
pub struct OutsideRules(Vec<(Switch, Test)>);

impl OutsideRules {
    pub fn new(puzzle: &FloodPuzzle, strategy: &Strategy<FloodPart>) -> Self {
        let rules = strategy.outside_rules::<Prepare>();
        Self(rules.filter_map(|(switch, prepare)| Some((switch, prepare(puzzle)?))).collect())
    }

    /// Searches ask this first, so that they build no [`FloodPosition`] in vain.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether some rule cuts `position`. The first that does is credited.
    pub fn cut(&self, position: &FloodPosition, moves_left: u32, meter: &mut Meter) -> bool {
        let cutter = self.0.iter().find(|(_, test)| position.region_count() > 1 && test(position, moves_left));
        cutter.inspect(|&&(switch, _)| meter.cut_by(switch)).is_some()
    }

    /// Whether some rule cuts each of `count` positions. `show` gives a position, and the moves that it has left.
    pub fn cut_each(
        &self,
        count: usize,
        show: &(dyn Fn(usize) -> (FloodPosition, u32) + Sync),
        phase: Phase,
        budget: &Budget,
    ) -> Result<Vec<bool>, Limit> {
        let is_cut = Mutex::new(vec![false; count]);
        tasks::metered(count, phase, budget, &|place, meter| {
            let (position, moves_left) = show(place);
            if self.cut(&position, moves_left, meter) {
                lock(&is_cut)[place] = true;
            }
            budget.check()
        })?;
        Ok(std::mem::take(&mut lock(&is_cut)))
    }
}
