//! How a task of `peg classify` is answered: one board of any size, or many small graphs together.

use super::method::RunOptions;
use super::tasks::{Lots, Task};
use crate::formats::{GameKind, InputError, Record, ResultRow, Status};
use crate::peg::PegPart;
use crate::peg::classify::{Classification, MAX_SMALL_GRAPHS, MAX_SMALL_VERTICES, classify, classify_small_graphs};
use crate::puzzle::{Goal, Graph, Hole, PegPuzzle, Proof};
use crate::search::{Budget, Resources, Strategy};
use std::panic::{AssertUnwindSafe, catch_unwind};

pub struct Classifier<'a> {
    pub strategy: Strategy<PegPart>,
    pub options: &'a RunOptions,
    pub resources: &'a Resources,
}

impl Classifier<'_> {
    /// Which boards are decided together, if the strategy has that.
    pub fn lots(&self) -> Option<Lots> {
        let takes = |record: &Record| Graph::vertices_in(&record.graph).is_some_and(|n| n <= MAX_SMALL_VERTICES);
        self.strategy.has(PegPart::LayoutTable).then_some(Lots { takes, size: MAX_SMALL_GRAPHS })
    }

    /// A row for each record of `task`, in order.
    pub fn answer(&self, task: &Task) -> Vec<ResultRow> {
        let _seat = self.resources.workers().seat();
        let shapes: Vec<_> = task.records().map(|record| self.shape(record)).collect();
        let mut known = self.small_graphs(&shapes).into_iter();
        let row = |(record, shape): (&Record, Result<PegPuzzle, InputError>)| {
            let known = known.next().flatten();
            let row = shape.and_then(|shape| {
                let known = known.map_or_else(|| self.by_itself(record, &shape), Ok)?;
                Ok(row_of(record, &shape, known))
            });
            row.unwrap_or_else(|fault| {
                ResultRow::error(GameKind::Peg, self.options.overrides.written_into(record), &fault)
            })
        };
        task.records().zip(shapes).map(row).collect()
    }

    /// The board of `record`. Its goal and its other columns are not read.
    fn shape(&self, record: &Record) -> Result<PegPuzzle, InputError> {
        if let Some(fault) = &record.fault {
            return Err(fault.clone());
        }
        let board = self.options.overrides.board::<Hole>(record);
        board
            .and_then(|(board, lattice)| PegPuzzle::new(board, lattice, Goal::Any))
            .map_err(|cause| record.origin.error(cause))
    }

    /// The answers for those of `shapes` that are small graphs, one size at a time.
    fn small_graphs(&self, shapes: &[Result<PegPuzzle, InputError>]) -> Vec<Option<Classification>> {
        let mut by_size: [(Vec<usize>, Vec<&Graph>); MAX_SMALL_VERTICES + 1] = Default::default();
        for (place, shape) in shapes.iter().enumerate().filter(|_| self.lots().is_some()) {
            if let Some(graph) = shape.as_ref().ok().and_then(|shape| shape.board().graph())
                && let Some((places, graphs)) = by_size.get_mut(graph.vertex_count())
            {
                places.push(place);
                graphs.push(graph);
            }
        }
        let mut known = vec![None; shapes.len()];
        for (vertices, (places, graphs)) in by_size.iter().enumerate().filter(|(_, (places, _))| !places.is_empty()) {
            let found = classify_small_graphs(vertices, graphs, self.resources);
            places.iter().zip(found.unwrap_or_default()).for_each(|(&place, found)| known[place] = Some(found));
        }
        known
    }

    fn by_itself(&self, record: &Record, shape: &PegPuzzle) -> Result<Classification, InputError> {
        let budget = Budget::new(self.resources, self.options.limits);
        // A panic on one board must not end a long run.
        catch_unwind(AssertUnwindSafe(|| classify(shape, self.strategy, &budget)))
            .map_err(|_| record.origin.error("a bug in dwindle ended the search"))
    }
}

/// The row has the board with a peg in every hole, and its graph in graph6.
fn row_of(record: &Record, shape: &PegPuzzle, known: Classification) -> ResultRow {
    let (board, graph) = match shape.board().graph() {
        Some(graph) if record.graph.starts_with([':', '>']) => ("x".repeat(graph.vertex_count()), graph.to_string()),
        Some(graph) => ("x".repeat(graph.vertex_count()), record.graph.clone()),
        None => (shape.board().map(|_, _| Hole::Peg).to_string(), String::new()),
    };
    let (id, lattice, kept) = (record.id.clone(), shape.lattice().name().into(), record.kept.clone());
    let (status, reason) = match (known.cut_short, known.solvable_vacancies) {
        (Some(limit), _) => (Status::Unknown, limit.to_string()),
        (None, Some(0)) => (Status::Unsolvable, Proof::Exhausted.to_string()),
        (None, _) => (Status::Solved, String::new()),
    };
    let question = Record { origin: record.origin.clone(), id, board, lattice, graph, kept, ..Record::default() };
    ResultRow { reason, classification: Some(known), ..ResultRow::new(GameKind::Peg, question, status) }
}
