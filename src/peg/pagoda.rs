//! Pagoda functions: weights on the holes whose total no jump increases.
//!
//! A layout that weighs less than every finish can reach none, so cutting it is sound. The
//! weights come from a floating-point program, but are used only after an exact check.

use super::finishes::Finishes;
use super::geometry::{Geometry, HoleJump, Layout, steps_from};
use super::jumps::JumpId;
use super::{PegPart, PegSetting};
use crate::board::{Bits, ByteTable};
use crate::puzzle::Limit;
use crate::search::{Budget, Strategy, lock};
use microlp::{ComparisonOp, OptimizationDirection, Problem};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// The linear programs that `nodes` nodes of search pay for, so that learning stays a small share of the time.
/// The `price` of one is in nodes for each hole.
pub fn programs_earned(nodes: u64, price: PegSetting, geometry: &Geometry, strategy: &Strategy<PegPart>) -> u64 {
    let price = strategy.whole(price) as u64 * u64::from(geometry.hole_count());
    (nodes / price).min(strategy.whole(PegSetting::MostPrograms) as u64)
}

/// One pagoda function, and the least that a finish weighs under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pagoda {
    weights: Vec<i32>,
    floor: i32,
}

impl Pagoda {
    /// Small enough that the weights of 128 holes, less the floor, fit an `i16`.
    const MAX_WEIGHT: i32 = 120;
    /// The same for an `i32`. Weights above [`Self::MAX_WEIGHT`] serve certificates only.
    const MAX_LARGE_WEIGHT: i32 = 1 << 22;
    const TIME_LIMIT: Duration = Duration::from_millis(80);

    /// A pagoda of small weights under which `layout` is lighter than all of `finishes`. `None` proves nothing.
    pub fn refuting(geometry: &Geometry, layout: Layout, finishes: &Finishes) -> Option<Self> {
        let mut small = (1..=Self::MAX_WEIGHT).map(|scale| (scale, 0));
        Self::rounded(geometry, layout, finishes, &mut small)
    }

    /// The same with weights as large as it takes, which [`Pagodas`] cannot hold.
    pub fn certifying(geometry: &Geometry, layout: Layout, finishes: &Finishes) -> Option<Self> {
        let small = (1..=Self::MAX_WEIGHT).map(|scale| (scale, 0));
        // Rounding lets a jump gain less than 2, and adding 2 to every weight makes it lose that much more.
        let powers = (Self::MAX_WEIGHT.ilog2() + 1..=Self::MAX_LARGE_WEIGHT.ilog2()).map(|power| 1 << power);
        let large = powers.flat_map(|scale| (0..=2).map(move |lift| (scale, lift)));
        Self::conways(geometry, layout, finishes)
            .or_else(|| Self::rounded(geometry, layout, finishes, &mut small.chain(large)))
    }

    /// Conway's argument against his soldiers, if the goal is open and that refutes `layout`. It needs no program.
    ///
    /// The weights fall away from the goal's pegs as the Fibonacci numbers do, which keeps his golden ratio in integers.
    pub fn conways(geometry: &Geometry, layout: Layout, finishes: &Finishes) -> Option<Self> {
        let steps = finishes.is_open().then(|| steps_from(finishes[0], &geometry.jump_neighbours()))?;
        let pairs = std::iter::successors(Some((1, 1)), |&(number, next)| Some((next, number + next)));
        let fibonacci: Vec<i32> =
            pairs.map(|(number, _)| number).take_while(|&number| number <= Self::MAX_LARGE_WEIGHT).collect();
        (0..fibonacci.len()).find_map(|top| {
            let weight = |steps: &Option<u32>| steps.map_or(0, |steps| fibonacci[top.saturating_sub(steps as usize)]);
            let weights: Vec<i32> = steps.iter().map(weight).collect();
            let total = |pegs: Layout| pegs.members().map(|hole| weights[hole as usize]).sum::<i32>();
            (total(layout) < total(finishes[0])).then(|| Self::checked(geometry, weights, finishes))?
        })
    }

    /// Solves the linear program, and tries each `(scale, lift)` on its weights until they are right as integers.
    fn rounded(
        geometry: &Geometry,
        layout: Layout,
        finishes: &Finishes,
        mut roundings: &mut dyn Iterator<Item = (i32, i32)>,
    ) -> Option<Self> {
        let mut program = Problem::new(OptimizationDirection::Maximize);
        program.set_time_limit(Self::TIME_LIMIT);
        let holes = geometry.hole_count();
        let weights: Vec<_> = (0..holes).map(|hole| program.add_var(-f64::from(layout.has(hole)), (-1., 1.))).collect();
        let floor = program.add_var(1., (-f64::from(holes), f64::from(holes)));
        let weight = |hole: u32| weights[hole as usize];
        for jump in geometry.jumps() {
            let loss = [(weight(jump.from), 1.), (weight(jump.over), 1.), (weight(jump.to), -1.)];
            program.add_constraint(loss, ComparisonOp::Ge, 0.);
        }
        // The lightest finish has a peg in an open hole only if that weighs less than nothing.
        let mut beside_pegs = vec![(floor, -1.)];
        for hole in finishes.open.members() {
            let least = program.add_var(0., (-1., 0.));
            program.add_constraint([(weight(hole), 1.), (least, -1.)], ComparisonOp::Ge, 0.);
            beside_pegs.push((least, 1.));
        }
        for finish in finishes.iter() {
            let surplus: Vec<_> = finish.members().map(|hole| (weight(hole), 1.)).chain(beside_pegs.clone()).collect();
            program.add_constraint(surplus, ComparisonOp::Ge, 0.);
        }
        let solution = program.solve().ok()?.into_solution().ok().filter(|solution| solution.objective() > 1e-6)?;
        (&mut roundings).find_map(|(scale, lift)| {
            let scaled =
                weights.iter().map(|&weight| (solution.var_value(weight) * f64::from(scale)).round() as i32 + lift);
            Self::checked(geometry, scaled.collect(), finishes).filter(|pagoda| pagoda.refutes(layout))
        })
    }

    fn checked(geometry: &Geometry, weights: Vec<i32>, finishes: &Finishes) -> Option<Self> {
        let unfloored = Self { weights, floor: 0 };
        let floor = finishes.iter().map(|&finish| unfloored.least_slack(finish, finishes.open)).min()?;
        geometry.jumps().iter().all(|&jump| unfloored.loss(jump) >= 0).then_some(Self { floor, ..unfloored })
    }

    /// In the order of the holes.
    pub fn weights(&self) -> &[i32] {
        &self.weights
    }

    /// How much weight `layout` can still afford to lose.
    pub fn slack(&self, layout: Layout) -> i32 {
        layout.members().map(|hole| self.weights[hole as usize]).sum::<i32>() - self.floor
    }

    /// The least slack of `pegs` with any pegs in the `open` holes.
    pub fn least_slack(&self, pegs: Layout, open: Layout) -> i32 {
        self.slack(pegs) + open.members().map(|hole| self.weights[hole as usize].min(0)).sum::<i32>()
    }

    pub fn refutes(&self, layout: Layout) -> bool {
        self.slack(layout) < 0
    }

    fn loss(&self, jump: HoleJump) -> i32 {
        self.weights[jump.from as usize] + self.weights[jump.over as usize] - self.weights[jump.to as usize]
    }

    /// The pagodas that it becomes under the symmetries of the finishes.
    fn images<'a>(&'a self, geometry: &'a Geometry, finishes: &'a Finishes) -> impl Iterator<Item = Self> + 'a {
        finishes.symmetries(geometry).filter_map(|symmetry| {
            let weights = (0..geometry.hole_count()).map(|hole| self.weights[symmetry.image(hole) as usize]);
            Self::checked(geometry, weights.collect(), finishes)
        })
    }
}

/// The weight that a layout can still afford to lose, for each of a set of pagodas, so that vector instructions treat them all at once.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Slack([i16; Pagodas::MAX]);

impl Slack {
    #[inline(always)]
    pub fn plus(&self, other: &Self) -> Self {
        let mut sum = *self;
        for lane in 0..Pagodas::MAX {
            sum.0[lane] = sum.0[lane].wrapping_add(other.0[lane]);
        }
        sum
    }

    /// The slack under one pagoda of the set.
    #[inline(always)]
    pub fn under(&self, pagoda: usize) -> i16 {
        self.0[pagoda]
    }

    /// Whether some pagoda refutes the layout.
    #[inline(always)]
    pub fn is_negative(&self) -> bool {
        self.0.iter().fold(0, |signs, lane| signs | lane) < 0
    }
}

/// The pagodas that cut most from the searches toward one set of finishes.
#[derive(Clone, Debug, Default)]
pub struct Pagodas {
    kept: Vec<Pagoda>,
    /// Layouts met in random play, by which a pagoda's worth is judged.
    samples: Vec<Layout>,
    /// How many times it has learned, which seeds the next time.
    rounds: u64,
    /// The slack of the empty board, what the pegs of each byte add to it, and what each jump adds.
    empty_board: Slack,
    weights: ByteTable<Slack>,
    changes: Vec<Slack>,
}

impl Pagodas {
    /// The most that are kept.
    pub const MAX: usize = 32;
    const MAX_SAMPLES: usize = 1024;

    /// The empty set, which costs no allocation.
    pub fn none() -> Arc<Self> {
        thread_local!(static NONE: Arc<Pagodas> = Arc::default());
        NONE.with(Arc::clone)
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Pagoda] {
        &self.kept
    }

    #[inline(always)]
    pub fn slack<B: Bits>(&self, layout: B) -> Slack {
        self.weights.fold(
            layout,
            self.empty_board,
            #[inline(always)]
            |sum, weight| sum.plus(weight),
        )
    }

    /// Whether a pagoda refutes the layout that `jump` leads to from one with `slack`. There must be a pagoda.
    #[inline(always)]
    pub fn refute_child(&self, slack: &Slack, jump: JumpId) -> bool {
        slack.plus(&self.changes[jump.index()]).is_negative()
    }

    fn tabulate(&mut self, geometry: &Geometry) {
        let weights: Vec<Slack> = (0..geometry.hole_count()).map(|hole| self.weight(hole)).collect();
        let add = |sum: &Slack, hole: u32, has_peg| if has_peg { sum.plus(&weights[hole as usize]) } else { *sum };
        self.empty_board = self.lanes(&|pagoda| pagoda.slack(0));
        self.weights = ByteTable::new(geometry.hole_count(), Slack::default(), add);
        self.changes = geometry.jumps().iter().map(|&jump| self.change(jump)).collect();
    }

    /// What `jump` adds to a slack.
    fn change(&self, jump: HoleJump) -> Slack {
        self.lanes(&|pagoda| -pagoda.loss(jump))
    }

    /// What a peg in `hole` adds to a slack.
    fn weight(&self, hole: u32) -> Slack {
        self.lanes(&|pagoda| pagoda.weights[hole as usize])
    }

    fn lanes(&self, value: &dyn Fn(&Pagoda) -> i32) -> Slack {
        let mut slack = Slack::default();
        for (lane, pagoda) in slack.0.iter_mut().zip(&self.kept) {
            *lane = value(pagoda) as i16;
        }
        slack
    }

    /// Solves up to `programs` linear programs, each on a layout from random play that no pagoda
    /// cuts yet, and keeps the best of old and new. A limit only ends the round early.
    pub fn learn(&mut self, geometry: &Geometry, start: Layout, finishes: &Finishes, programs: usize, budget: &Budget) {
        let length = start.count().saturating_sub(finishes[0].count()) as usize;
        let random = Xoshiro256PlusPlus::seed_from_u64(self.rounds);
        // Workers see each other's finds at once, or they would find the same pagodas.
        let shared = Mutex::new((&mut *self, random, length / 2));
        let solve_one = |(): &mut (), _| {
            budget.check()?;
            let walk = {
                let (pagodas, random, depth) = &mut *lock(&shared);
                // Most of a search lies in its middle layers, so that is where a pagoda must cut.
                for _ in 0..4 {
                    let walk = random_walk(geometry, start, length * 3 / 5, &[], random);
                    pagodas.samples.extend(walk.iter().rev().step_by(2).take(4));
                }
                random_walk(geometry, start, *depth, &pagodas.kept, random)
            };
            let found = Pagoda::refuting(geometry, walk[walk.len() - 1], finishes);
            let (pagodas, _, depth) = &mut *lock(&shared);
            // The depth settles where about half of the layouts can be refuted.
            *depth = if found.is_some() { walk.len().saturating_sub(2).max(1) } else { (*depth + 1).min(length) };
            found.iter().flat_map(|found| found.images(geometry, finishes)).for_each(|image| pagodas.keep(image));
            Ok::<_, Limit>(())
        };
        budget.workers().share(programs, || (), solve_one).ok();
        self.rounds += 1;
        self.samples.drain(..self.samples.len().saturating_sub(Self::MAX_SAMPLES));
        self.keep_best();
        self.tabulate(geometry);
    }

    fn keep(&mut self, pagoda: Pagoda) {
        if !self.kept.contains(&pagoda) {
            self.kept.push(pagoda);
        }
    }

    /// Greedy set cover of the samples.
    fn keep_best(&mut self) {
        if self.kept.len() <= Self::MAX {
            return;
        }
        let cuts: Vec<_> = self.kept.chunks(Self::MAX).flat_map(|lot| samples_cut(lot, &self.samples)).collect();
        let mut candidates: Vec<_> = cuts.into_iter().zip(std::mem::take(&mut self.kept)).collect();
        for _ in 0..Self::MAX {
            let worth = |index: &usize| candidates[*index].0.iter().map(|word| word.count_ones()).sum::<u32>();
            let (covered, best) = candidates.remove((0..candidates.len()).rev().max_by_key(worth).unwrap_or(0));
            for (cuts, _) in &mut candidates {
                cuts.iter_mut().zip(&covered).for_each(|(word, covered)| *word &= !covered);
            }
            self.kept.push(best);
        }
    }
}

/// For each of up to [`Pagodas::MAX`] pagodas, a bit for each sample that it refutes.
fn samples_cut(pagodas: &[Pagoda], samples: &[Layout]) -> Vec<Vec<u64>> {
    let lot = Pagodas { kept: pagodas.to_vec(), ..Pagodas::default() };
    let weights: Vec<Slack> = (0..pagodas[0].weights.len() as u32).map(|hole| lot.weight(hole)).collect();
    let (of_no_pegs, mut cuts) =
        (lot.lanes(&|pagoda| pagoda.slack(0)), vec![vec![0; samples.len().div_ceil(64)]; pagodas.len()]);
    for (index, sample) in samples.iter().enumerate() {
        let slack = sample.members().fold(of_no_pegs, |slack, hole| slack.plus(&weights[hole as usize]));
        cuts.iter_mut().zip(slack.0).for_each(|(cuts, lane)| cuts[index / 64] |= u64::from(lane < 0) << (index % 64));
    }
    cuts
}

/// The layouts of up to `length` random jumps that none of `pagodas` cuts, `start` first.
fn random_walk(
    geometry: &Geometry,
    start: Layout,
    length: usize,
    pagodas: &[Pagoda],
    random: &mut impl Rng,
) -> Vec<Layout> {
    let mut walk = vec![start];
    let mut slacks: Vec<i32> = pagodas.iter().map(|pagoda| pagoda.slack(start)).collect();
    let (mut layout, mut legal) = (start, Vec::new());
    while walk.len() <= length {
        legal.extend(geometry.jumps().iter().copied().filter(|jump| jump.is_legal(layout)));
        let mut shuffled = std::iter::from_fn(|| {
            (!legal.is_empty()).then(|| legal.swap_remove(random.next_u32() as usize % legal.len()))
        });
        let is_affordable = |&jump: &HoleJump| pagodas.iter().zip(&slacks).all(|(one, &slack)| one.loss(jump) <= slack);
        let Some(jump) = shuffled.find(is_affordable) else { break };
        slacks.iter_mut().zip(pagodas).for_each(|(slack, pagoda)| *slack -= pagoda.loss(jump));
        layout ^= jump.touched();
        walk.push(layout);
        legal.clear();
    }
    walk
}
