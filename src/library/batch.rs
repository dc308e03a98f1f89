//! Solves a corpus, into rows or into a results file.

use super::corpus::{Corpus, Puzzle};
use super::error::{Error, ErrorKind};
use super::results::Row;
use crate::experiment::{Certifier, Ending, Job, Output, ResultsFolder, RunOptions, Tally, how_to_resume};
use crate::flood::FloodPart;
use crate::formats::Status;
use crate::games::{Game, Overrides};
use crate::peg::PegPart;
use crate::puzzle::{Find, FloodPuzzle, Limit, PegPuzzle};
use crate::search::{Limits, Resources, Strategy};
use std::fmt;
use std::path::{Path, PathBuf};

/// How to solve many puzzles side by side, as `dwindle peg batch` and `dwindle flood batch` do.
///
/// What is set here wins over what the corpus asks. The referee checks every solution, and a puzzle that cannot be
/// read becomes a row with [`Status::Error`].
///
/// ```
/// use dwindle::{Batch, Corpus, Find, PegPuzzle, Resources, Strategy};
///
/// let corpus = Corpus::new([("cracker-barrel", PegPuzzle::built_in("triangle5")?)]);
/// let batch = Batch::peg(Strategy::default()).find(Find::Shortest);
/// let rows = batch.solve(corpus, &Resources::new(2, 1 << 30)?)?;
/// assert_eq!((rows[0].id(), rows[0].moves(), rows[0].is_optimal()), ("cracker-barrel", Some(10), true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Batch<P: Puzzle> {
    strategy: Strategy<<P::Game as Game>::Part>,
    overrides: Overrides,
    limits: Limits,
    proofs: Option<PathBuf>,
}

impl Batch<PegPuzzle> {
    /// A batch of peg puzzles, with no limits.
    pub fn peg(strategy: Strategy<PegPart>) -> Self {
        Self::new(strategy)
    }

    /// Also counts each puzzle's solutions, as sequences of jumps.
    #[must_use]
    pub fn count_solutions(mut self) -> Self {
        self.overrides.count = true;
        self
    }
}

impl Batch<FloodPuzzle> {
    /// A batch of flood puzzles, with no limits.
    pub fn flood(strategy: Strategy<FloodPart>) -> Self {
        Self::new(strategy)
    }
}

impl<P: Puzzle> Batch<P> {
    fn new(strategy: Strategy<<P::Game as Game>::Part>) -> Self {
        Self { strategy, overrides: Overrides::default(), limits: Limits::default(), proofs: None }
    }

    /// Looks for this kind of line in every puzzle.
    #[must_use]
    pub fn find(mut self, find: Find) -> Self {
        self.overrides.find = Some(find);
        self
    }

    /// Takes only solutions of at most this many moves.
    #[must_use]
    pub fn max_moves(mut self, moves: u32) -> Self {
        self.overrides.max_moves = Some(moves);
        self
    }

    /// Sets the limits on each puzzle.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Writes a proof into `folder` for each row that needs one, as `--certify` does. See [`Row::check_strictly`].
    #[must_use]
    pub fn certify(mut self, folder: impl Into<PathBuf>) -> Self {
        self.proofs = Some(folder.into());
        self
    }

    /// A row for each puzzle, in the order of the corpus. For a corpus too long to hold, see [`Self::write`].
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Limit`] if `resources` are interrupted. Any other limit only leaves its row open.
    /// [`ErrorKind::Io`] if a proof cannot be written.
    pub fn solve(&self, corpus: Corpus<P>, resources: &Resources) -> Result<Vec<Row>, Error> {
        let (solver, folder) = (P::Game::solver(self.strategy), ResultsFolder::of(None));
        let options = self.options(folder.clone())?;
        let rows = self.job(&solver, &options, resources).collect(corpus.inputs.puzzles).map_err(Error::of_run)?;
        check_proofs_written(&options)?;
        if resources.is_interrupted() {
            Err(Limit::Interrupted.into())
        } else {
            Ok(rows.into_iter().map(|row| Row(row, folder.clone())).collect())
        }
    }

    /// Writes a results file and its provenance record, as `-o` does.
    ///
    /// Each row is journalled as it finishes, so after a crash or an error the same call resumes.
    ///
    /// ```
    /// use dwindle::{Batch, Corpus, Resources, Results, Status, Strategy};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("results.csv");
    /// let corpus = Corpus::open("data/corpora/flood-sample.csv")?;
    /// let summary = Batch::flood(Strategy::default()).write(corpus, &path, &Resources::new(2, 1 << 30)?)?;
    /// assert_eq!(summary.count(Status::Solved), Results::open(&path)?.count() as u64);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::Conflict`] if `path` is the corpus, is being written, or has the journal of another run.
    /// - [`ErrorKind::Limit`] if `resources` are interrupted.
    /// - [`ErrorKind::Io`] if a write fails. To stop the rows in progress, that interrupts `resources` for good.
    pub fn write(&self, corpus: Corpus<P>, path: impl AsRef<Path>, resources: &Resources) -> Result<Summary, Error> {
        let (solver, output) =
            (P::Game::solver(self.strategy), Output { path: Some(path.as_ref()), ..Output::default() });
        let options = self.options(ResultsFolder::of(output.path))?;
        let ending =
            self.job(&solver, &options, resources).run(corpus.inputs, &output, &mut ()).map_err(Error::of_run)?;
        check_proofs_written(&options)?;
        Summary::of(ending)
    }

    fn options(&self, results: ResultsFolder) -> Result<RunOptions, Error> {
        let certifier = self.proofs.as_deref().map(|folder| Certifier::new(folder, results)).transpose();
        let (overrides, limits) = (self.overrides.clone(), self.limits);
        Ok(RunOptions { overrides, limits, earlier: None, certifier: certifier.map_err(Error::of_run)? })
    }

    fn job<'a>(
        &self,
        solver: &'a <P::Game as Game>::Solver,
        options: &'a RunOptions,
        resources: &'a Resources,
    ) -> Job<'a> {
        Job::batch::<P::Game>("batch", (self.strategy, solver), options, resources)
    }
}

fn check_proofs_written(options: &RunOptions) -> Result<(), Error> {
    options.certifier.as_ref().and_then(Certifier::failure).map_or(Ok(()), |why| Err(Error::new(ErrorKind::Io, why)))
}

/// The totals of a results file that a [`Batch`] or a [`Classifier`](crate::Classifier) wrote.
///
/// It prints as the command line's summary.
#[derive(Debug)]
pub struct Summary(Tally);

impl Summary {
    /// The totals of a run, unless it was interrupted.
    pub(super) fn of(ending: Ending) -> Result<Self, Error> {
        match ending.journal {
            Some(journal) => {
                let message = format!("interrupted: {}", how_to_resume(&journal));
                Err(Error::new(ErrorKind::Limit(Limit::Interrupted), message))
            }
            None if ending.is_interrupted => Err(Limit::Interrupted.into()),
            None => Ok(Self(ending.tally)),
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> u64 {
        self.0.rows()
    }

    /// The number of rows with `status`.
    pub fn count(&self, status: Status) -> u64 {
        self.0.count(status)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
