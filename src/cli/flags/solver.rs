//! The flags that make a solver, and each game's choice of flags.

use super::budget::{LimitFlags, SEARCH};
use super::cluster::ClusterFlags;
use super::question::{FloodFlags, PegFlags, QuestionFlags};
use crate::games::{Flood, Game, Peg};
use crate::peg::layers::WorkDir;
use crate::peg::table::Table;
use crate::peg::{PegPart, PegSolver};
use crate::referee::Foul;
use crate::search::{Budget, Limits, Resources, Strategy};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Flags that make a solver.
pub trait SolverFlags<G: Game>: clap::Args {
    fn strategy(&self) -> Strategy<G::Part>;

    /// The table that the solver reads, if any.
    fn table(&self) -> Option<&Path> {
        None
    }

    /// The limits on one puzzle of a `batch`, or on a puzzle alone.
    fn limits(&self, flags: &LimitFlags, _is_batch: bool) -> anyhow::Result<Limits> {
        Ok(flags.per_puzzle())
    }

    /// Ask [`Question::check_solver`](crate::games::Question::check_solver) whether it suits a puzzle.
    fn solver(&self, _resources: &Resources) -> anyhow::Result<G::Solver> {
        Ok(G::solver(self.strategy()))
    }
}

/// `--strategy`.
#[derive(clap::Args)]
pub struct StrategyFlag<G: Game> {
    /// A preset, or one with parts changed, such as plain or default,-beam (see compare --list-strategies)
    #[arg(long, default_value = "default", help_heading = SEARCH)]
    strategy: Strategy<G::Part>,
}

impl<G: Game> SolverFlags<G> for StrategyFlag<G> {
    fn strategy(&self) -> Strategy<G::Part> {
        self.strategy
    }
}

/// `--strategy` and `--table`.
#[derive(clap::Args)]
pub struct PegSolverFlags {
    #[command(flatten)]
    strategy: StrategyFlag<Peg>,
    /// Answer by look-up in a file from `peg table build`. A puzzle with another board or goal is refused
    #[arg(long, value_name = "FILE", help_heading = SEARCH)]
    table: Option<PathBuf>,
}

impl SolverFlags<Peg> for PegSolverFlags {
    fn strategy(&self) -> Strategy<PegPart> {
        self.strategy.strategy
    }

    fn table(&self) -> Option<&Path> {
        self.table.as_deref()
    }

    fn solver(&self, resources: &Resources) -> anyhow::Result<PegSolver> {
        let solver = Peg::solver(self.strategy());
        let Some(path) = &self.table else { return Ok(solver) };
        match Table::open(path, &Budget::new(resources, Limits::default())) {
            Ok(table) => Ok(solver.with_table(Arc::new(table))),
            // Every search then ends at once, and the command reports the interrupt in its own way.
            Err(_) if resources.is_interrupted() => Ok(solver),
            Err(error) => Err(error.into()),
        }
    }
}

/// `--strategy`, `--table`, and where a proof of fewest moves keeps its layers.
#[derive(clap::Args)]
pub struct PegProofFlags {
    #[command(flatten)]
    solver: PegSolverFlags,
    /// Keep the layers of a proof of fewest moves in this folder: it may outgrow memory, and a rerun resumes
    #[arg(long, value_name = "FOLDER", help_heading = SEARCH)]
    work_dir: Option<PathBuf>,
    #[command(flatten)]
    cluster: ClusterFlags,
}

impl SolverFlags<Peg> for PegProofFlags {
    fn strategy(&self) -> Strategy<PegPart> {
        self.solver.strategy()
    }

    fn table(&self) -> Option<&Path> {
        self.solver.table()
    }

    fn limits(&self, flags: &LimitFlags, is_batch: bool) -> anyhow::Result<Limits> {
        let limits = if self.work_dir.is_some() { flags.as_given() } else { flags.per_puzzle() };
        anyhow::ensure!(
            !(is_batch && self.cluster.is_shared() && limits != Limits::default()),
            "with --hosts, rows can have no time or node limit: the processes would not all reach it on the same row"
        );
        Ok(limits)
    }

    fn solver(&self, resources: &Resources) -> anyhow::Result<PegSolver> {
        let solver = self.solver.solver(resources)?;
        let Some(path) = self.work_dir.clone() else { return Ok(solver) };
        Ok(solver.with_work_dir(WorkDir { path, peers: self.cluster.peers()? }))
    }
}

/// A game's own flags, for subcommands that serve both games.
pub trait GameFlags: Game + Sized {
    type Question: QuestionFlags;
    type Solving: SolverFlags<Self>;

    /// The puzzle that is left once the `line` of `--moves` has been played.
    fn after(puzzle: &Self::Puzzle, line: &Self::Line) -> Result<Self::Puzzle, Foul>;
}

impl GameFlags for Peg {
    type Question = PegFlags;
    type Solving = PegProofFlags;

    fn after(puzzle: &Self::Puzzle, line: &Self::Line) -> Result<Self::Puzzle, Foul> {
        puzzle.after(line)
    }
}

impl GameFlags for Flood {
    type Question = FloodFlags;
    type Solving = StrategyFlag<Self>;

    fn after(puzzle: &Self::Puzzle, line: &Self::Line) -> Result<Self::Puzzle, Foul> {
        puzzle.after(line)
    }
}
