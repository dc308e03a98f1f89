//! Every single-vacancy start of a peg board against every finishing hole.

use crate::formats::{Record, ResultRow, Status};
use crate::peg::geometry::Geometry;
use crate::puzzle::{Cell, Goal, Grid, Hole, PegPuzzle};
use std::collections::HashMap;
use std::sync::Arc;

/// What is known about one vacancy, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Solvability {
    Unsolvable,
    /// No row shows a solution, but some are open or not in this run.
    Undecided,
    Solvable,
}

/// The pairs to be solved, and what has been found about them.
pub struct Starts {
    board: Grid<Hole>,
    pairs: Vec<Pair>,
    /// Of each pair, its start and its goal. A record for each would fill the memory on the largest boards.
    ends: Arc<[(Cell, Goal)]>,
    /// What all the records have in common.
    template: Record,
    by_id: HashMap<String, usize>,
}

struct Pair {
    /// The starts of all the pairs that this one stands for.
    vacancies: Vec<Cell>,
    solvability: Solvability,
}

impl Starts {
    /// The pairs on the board of `puzzle`: one of each symmetry class, in order of finish, or `all`, in order of start.
    ///
    /// A `vacancy` or a `goal` fixes that side of every pair. `template` gives the records their origin.
    pub fn new(puzzle: &PegPuzzle, vacancy: Option<Cell>, goal: Option<&Goal>, all: bool, template: &Record) -> Self {
        let geometry = Geometry::new(puzzle.board(), puzzle.lattice());
        let holes = geometry.holes();
        let vacancy = vacancy.and_then(|cell| geometry.hole_at(cell));
        let mut kept = goal.map(|goal| geometry.target(goal).sets()).unwrap_or_default();
        kept.extend(vacancy.map(|hole| 1 << hole));
        let generators = if all { Vec::new() } else { geometry.generators_keeping(&kept) };

        let count = geometry.hole_count();
        // With a goal there is one finish, which is `None`.
        let finishes: Vec<Option<u32>> = if goal.is_some() { vec![None] } else { (0..count).map(Some).collect() };
        let starts: Vec<u32> = vacancy.map_or_else(|| (0..count).collect(), |hole| vec![hole]);
        let mut is_seen = vec![false; finishes.len() * holes.len()];
        let mut is_new = |(start, finish): (u32, Option<u32>)| {
            !std::mem::replace(&mut is_seen[(finish.unwrap_or(0) * count + start) as usize], true)
        };

        let (mut pairs, mut ends, mut by_id) = (Vec::new(), Vec::new(), HashMap::new());
        for number in 0..starts.len() * finishes.len() {
            let (start, finish) = if all {
                (starts[number / finishes.len()], finishes[number % finishes.len()])
            } else {
                (starts[number % starts.len()], finishes[number / starts.len()])
            };
            // The first pair of each orbit stands for it.
            if !is_new((start, finish)) {
                continue;
            }
            let (mut waiting, mut vacancies) = (vec![(start, finish)], Vec::new());
            while let Some((start, finish)) = waiting.pop() {
                vacancies.push(holes[start as usize]);
                for symmetry in &generators {
                    let image = (symmetry.image(start), finish.map(|hole| symmetry.image(hole)));
                    if is_new(image) {
                        waiting.push(image);
                    }
                }
            }
            let goal =
                finish.map_or_else(|| goal.cloned().unwrap_or_default(), |hole| Goal::Cell(holes[hole as usize]));
            by_id.insert(id(holes[start as usize], &goal), pairs.len());
            ends.push((holes[start as usize], goal));
            pairs.push(Pair { vacancies, solvability: Solvability::Undecided });
        }
        let (lattice, graph) =
            (puzzle.lattice().to_string(), geometry.graph().map(ToString::to_string).unwrap_or_default());
        let template = Record { origin: template.origin.clone(), lattice, graph, ..Record::default() };
        Self { board: puzzle.board().clone(), pairs, ends: ends.into(), template, by_id }
    }

    pub fn records(&self) -> impl Iterator<Item = Record> + Clone + Send + use<> {
        let (board, ends, template) = (self.board.clone(), self.ends.clone(), self.template.clone());
        (0..ends.len()).map(move |index| {
            let (start, goal) = &ends[index];
            let board = board.map(|cell, _| Hole::peg_if(cell != *start)).to_string();
            Record { id: id(*start, goal), board, goal: goal.to_string(), ..template.clone() }
        })
    }

    pub fn add(&mut self, row: &ResultRow) {
        if let Some(&index) = self.by_id.get(&row.question.id) {
            self.pairs[index].solvability = match row.status {
                Status::Solved => Solvability::Solvable,
                Status::Unsolvable => Solvability::Unsolvable,
                Status::Unknown | Status::Error => Solvability::Undecided,
            };
        }
    }

    /// The best that any finish offers from each hole.
    pub fn by_vacancy(&self) -> Grid<Solvability> {
        self.board.map(|cell, _| {
            let from_here = self.pairs.iter().filter(|pair| pair.vacancies.contains(&cell));
            from_here.map(|pair| pair.solvability).max().unwrap_or(Solvability::Undecided)
        })
    }
}

fn id(start: Cell, goal: &Goal) -> String {
    if matches!(goal, Goal::Pattern(_) | Goal::Open(_)) {
        format!("{start}-to-pattern")
    } else {
        format!("{start}-to-{goal}")
    }
}
