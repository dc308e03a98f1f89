//! Questions beside a puzzle's own: which of its jumps can win, what other solutions it has, which vacancies can win.

use super::answer::Within;
use super::decide::{Decider, Decision};
use super::geometry::{Geometry, Layout, Target};
use super::instance::{Instance, Task};
use super::jumps::JumpId;
use super::solver::PegSolver;
use crate::board::{Bits, orbit};
use crate::puzzle::{Cell, Jump, Limit, PegLine, PegPuzzle};
use crate::search::Budget;

/// Whether a layout can be won, or the limit that left that open.
pub type Prospect = Result<bool, Limit>;

impl PegSolver {
    /// Each legal jump, and whether the puzzle can still be won after it.
    pub(crate) fn hints(&self, puzzle: &PegPuzzle, budget: &Budget) -> Vec<(Jump, Prospect)> {
        let (geometry, start, target) = Geometry::of_puzzle(puzzle);
        let has_ended = target.open_holes() != 0 && target.is_met_by(start);
        let legal: Vec<_> = geometry.jumps().iter().filter(|jump| jump.is_legal(start) && !has_ended).collect();
        let after: Vec<Layout> = legal.iter().map(|jump| start ^ jump.touched()).collect();
        let prospects = self.prospects(&geometry, start, &after, target, budget);
        legal.into_iter().map(|&jump| geometry.jump(jump)).zip(prospects).collect()
    }

    /// Up to `wanted` different sequences of jumps that win, and the limit if one cut the list short.
    pub(crate) fn solutions(
        &self,
        puzzle: &PegPuzzle,
        wanted: usize,
        budget: &Budget,
    ) -> (Vec<PegLine>, Option<Limit>) {
        let (geometry, start, target) = Geometry::of_puzzle(puzzle);
        if let Some(mut search) = self.graph_search(&geometry, start, target, budget) {
            return search.list(start, None, wanted);
        }
        self.attempt(&geometry, start, target, budget, Solutions(wanted)).unwrap_or_default()
    }

    /// Up to `wanted` different solutions of at most `cap` moves, of a puzzle that has some.
    pub(crate) fn solutions_within(
        &self,
        puzzle: &PegPuzzle,
        cap: u32,
        wanted: usize,
        budget: &Budget,
    ) -> Result<Vec<PegLine>, Limit> {
        let (geometry, start, target) = Geometry::of_puzzle(puzzle);
        if start.count() <= target.pegs() || target.is_met_by(start) {
            return Ok(vec![PegLine::default(); wanted.min(target.is_met_by(start).into())]);
        } else if let Some(mut search) = self.graph_search(&geometry, start, target, budget) {
            let (lines, limit) = search.list(start, Some(cap), wanted);
            return limit.map_or(Ok(lines), Err);
        }
        let within = self.attempt(&geometry, start, target, budget, Within { cap, wanted });
        within.map_or(Ok(Vec::new()), |within| within.map(|(_, lines)| lines))
    }

    /// Each hole, and whether the goal can be reached from the board that is full but for that hole.
    pub(crate) fn solvable_vacancies(&self, puzzle: &PegPuzzle, budget: &Budget) -> Vec<(Cell, Prospect)> {
        let (geometry, _, target) = Geometry::of_puzzle(puzzle);
        let (generators, mut prospects) = (geometry.generators_keeping(&target.sets()), Vec::<Prospect>::new());
        for hole in 0..geometry.hole_count() {
            let start = geometry.full() ^ 1 << hole;
            let known = prospects.get(orbit(1 << hole, &generators).first() as usize).copied();
            prospects.push(known.unwrap_or_else(|| self.prospects(&geometry, start, &[start], target, budget)[0]));
        }
        geometry.holes().iter().copied().zip(prospects).collect()
    }

    /// Whether each of `layouts`, which are `start` or follow from it, can be won.
    fn prospects(
        &self,
        geometry: &Geometry,
        start: Layout,
        layouts: &[Layout],
        target: Target,
        budget: &Budget,
    ) -> Vec<Prospect> {
        match self.graph_search(geometry, start, target, budget) {
            Some(mut search) => search.prospects(layouts),
            None => self
                .attempt(geometry, start, target, budget, Prospects(layouts))
                .unwrap_or_else(|_| vec![Ok(false); layouts.len()]),
        }
    }
}

/// Decides layouts of the start's position class. They take turns, so that a hard one starves no other.
struct Prospects<'a>(&'a [Layout]);

impl Task for Prospects<'_> {
    type Output = Vec<Prospect>;

    fn run<B: Bits>(self, instance: &Instance<B>) -> Vec<Prospect> {
        let decider = |&layout: &Layout| instance.decider(B::narrow(layout));
        let mut open: Vec<(usize, Decider<B>)> = self.0.iter().map(decider).enumerate().collect();
        let mut prospects = vec![Ok(false); open.len()];
        while !open.is_empty() {
            open.retain_mut(|(index, decider)| {
                let Some(decision) = decider.round().transpose() else { return true };
                prospects[*index] = decision.map(|decision| matches!(decision, Decision::Won(_)));
                false
            });
        }
        prospects
    }
}

struct Solutions(usize);

impl Task for Solutions {
    type Output = (Vec<PegLine>, Option<Limit>);

    fn run<B: Bits>(self, instance: &Instance<B>) -> Self::Output {
        let mut lines = Vec::new();
        let limit = self.list(instance, instance.start, &[], &mut lines).err();
        (lines, limit)
    }
}

impl Solutions {
    /// Adds the solutions that begin with `opening`, which leads to `layout`.
    ///
    /// It finds one solution, and then for each jump of that the solutions that first differ from it there. It starts
    /// with the last jump, where they are the cheapest to find.
    fn list<B: Bits>(
        &self,
        instance: &Instance<B>,
        layout: B,
        opening: &[JumpId],
        lines: &mut Vec<PegLine>,
    ) -> Result<(), Limit> {
        if lines.len() >= self.0 {
            return Ok(());
        }
        instance.problem.budget.check()?;
        let Decision::Won(rest) = instance.decider(layout).without_certificate().decide()? else { return Ok(()) };
        let jumps = &instance.problem.jumps;
        let mut layout = jumps.apply_all(layout, &rest);
        let mut line = [opening, &rest].concat();
        lines.push(instance.line(&line));
        for &played in rest.iter().rev() {
            line.pop();
            layout = jumps.apply(layout, played);
            for other in jumps.legal(layout).into_iter().filter(|&other| other != played) {
                self.list(instance, jumps.apply(layout, other), &[&line[..], &[other]].concat(), lines)?;
            }
        }
        Ok(())
    }
}
