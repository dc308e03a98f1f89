//! How one task of a batch or a comparison is answered.

use super::certify::Certifier;
use super::provenance::Settings;
use super::retry::EarlierResults;
use crate::formats::{InputError, Record, ResultRow, Status};
use crate::games::{Game, Overrides, Question};
use crate::search::{Budget, Limits, Resources, ResourcesError, Strategy};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

/// What tells one run of a puzzle from another.
pub struct Method<G: Game> {
    pub strategy: Strategy<G::Part>,
    pub threads: usize,
    /// From 1, in a comparison.
    pub repeat: Option<u32>,
}

/// What all the tasks of a run have in common.
#[derive(Default)]
pub struct RunOptions {
    pub overrides: Overrides,
    pub limits: Limits,
    pub earlier: Option<EarlierResults>,
    pub certifier: Option<Certifier>,
}

impl RunOptions {
    /// `settings`, with the question flags and the limits.
    pub fn add_to(&self, settings: Settings) -> Settings {
        let Overrides { lattice, goal, vacancy, rule, pivot, find, max_moves, count } = &self.overrides;
        let or_none = |limit: Option<String>| limit.or(Some("none".into()));
        settings
            .with("lattice", *lattice)
            .with("goal", goal.as_ref())
            .with("vacancy", *vacancy)
            .with("rule", *rule)
            .with("pivot", *pivot)
            .with("find", *find)
            .with("max-moves", *max_moves)
            .with("count", count.then_some("on"))
            .with("time-limit", or_none(self.limits.time.map(|time| format!("{time:?}"))))
            .with("node-limit", or_none(self.limits.nodes.map(|nodes| nodes.to_string())))
            .with("retry", self.earlier.is_some().then_some("on"))
            .with("certify", self.certifier.is_some().then_some("on"))
    }
}

impl<G: Game> Method<G> {
    /// The row for `record`. `solver` has this method's strategy, and `resources` its threads.
    pub fn answer(
        &self,
        record: &Record,
        options: &RunOptions,
        solver: &G::Solver,
        resources: &Resources,
    ) -> ResultRow {
        let question = match Question::<G>::new(record, &options.overrides) {
            Ok(question) => question,
            Err(fault) => return self.label(ResultRow::error(G::KIND, options.overrides.written_into(record), &fault)),
        };
        let started = Instant::now();
        // A panic on one puzzle must not end a long run.
        catch_unwind(AssertUnwindSafe(|| self.answer_question(&question, options, solver, resources))).unwrap_or_else(
            |_| self.failed(&question, &record.origin.error("a bug in dwindle ended the search"), started.elapsed()),
        )
    }

    fn answer_question(
        &self,
        question: &Question<G>,
        options: &RunOptions,
        solver: &G::Solver,
        resources: &Resources,
    ) -> ResultRow {
        let _seat = resources.workers().seat();
        let mut evidence = G::Evidence::default();
        let mut solve = || {
            if let Err(fault) = question.check_solver(solver) {
                return self.failed(question, &fault, Duration::ZERO);
            }
            let budget = Budget::new(resources, options.limits);
            let (found, kept) = question.solve_with_evidence(solver, &budget, options.certifier.is_some());
            evidence = kept;
            let row = question.row(&found, self.strategy, &budget);
            ResultRow { threads: Some(self.threads as u32), repeat: self.repeat, ..row }
        };
        let mut row = match &options.earlier {
            None => solve(),
            Some(earlier) => {
                let wanted = self.label(ResultRow::new(G::KIND, question.record.clone(), Status::Unknown));
                ResultRow { repeat: self.repeat, ..earlier.or_solve(question, &wanted, solve) }
            }
        };
        if let Some(certifier) = &options.certifier {
            certifier.certify(&mut row, (question, evidence), solver, resources, options.limits);
        }
        row
    }

    /// The same with a new solver, threads and pool, so that the run shares nothing with any other.
    pub fn answer_cold(
        &self,
        record: &Record,
        options: &RunOptions,
        resources: impl FnOnce(usize) -> Result<Resources, ResourcesError>,
    ) -> ResultRow {
        match resources(self.threads) {
            Ok(resources) => self.answer(record, options, &G::solver(self.strategy), &resources),
            Err(error) => self.label(ResultRow::error(G::KIND, record.clone(), &record.origin.error(error))),
        }
    }

    /// The row of a good question that could not be answered. Its `seconds` tell it from an unreadable one.
    fn failed(&self, question: &Question<G>, fault: &InputError, spent: Duration) -> ResultRow {
        let row = ResultRow::error(G::KIND, question.record.clone(), fault);
        self.label(ResultRow { seconds: Some(spent.as_secs_f64()), ..row })
    }

    /// Fills in the rest of the row's key.
    fn label(&self, row: ResultRow) -> ResultRow {
        ResultRow {
            strategy: self.strategy.to_string(),
            threads: Some(self.threads as u32),
            repeat: self.repeat,
            ..row
        }
    }
}
