//! Classifies peg boards and graphs over all their single-vacancy starts.

use super::batch::Summary;
use super::corpus::Corpus;
use super::error::Error;
use crate::experiment::{Job, Output, RunOptions};
use crate::peg::PegPart;
use crate::peg::classify::{Classification, classify};
use crate::puzzle::PegPuzzle;
use crate::search::{Budget, Limits, Resources, Strategy};
use std::path::Path;

/// Says from how many vacancies a board is solvable, and how few and how many pegs a game can leave, as
/// `dwindle peg classify` does. The pegs and the goal of a puzzle do not matter.
///
/// ```
/// use dwindle::{Budget, Classifier, Limits, PegPuzzle, Resources};
///
/// let resources = Resources::new(2, 1 << 30)?;
/// let budget = Budget::new(&resources, Limits::default());
/// let triangle = Classifier::default().classify(&PegPuzzle::built_in("triangle5")?, &budget);
/// assert_eq!((triangle.is_freely_solvable(), triangle.most_pegs), (true, Some(10)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Classifier {
    strategy: Strategy<PegPart>,
}

impl Classifier {
    /// One with another strategy than the default. That changes the cost, and not the figures.
    pub fn new(strategy: Strategy<PegPart>) -> Self {
        Self { strategy }
    }

    /// Classifies one board, as far as `budget` allows. For many small graphs, [`Self::write`] is far faster.
    pub fn classify(&self, puzzle: &PegPuzzle, budget: &Budget) -> Classification {
        classify(puzzle, self.strategy, budget)
    }

    /// Writes a row for each board of `corpus`, with `limits` on each. It journals and resumes as a batch does.
    ///
    /// # Errors
    ///
    /// As for [`Batch::write`](crate::Batch::write).
    pub fn write(
        &self,
        corpus: Corpus<PegPuzzle>,
        path: impl AsRef<Path>,
        limits: Limits,
        resources: &Resources,
    ) -> Result<Summary, Error> {
        let (options, output) =
            (RunOptions { limits, ..RunOptions::default() }, Output { path: Some(path.as_ref()), ..Output::default() });
        let ending = Job::classification(self.strategy, &options, resources).run(corpus.inputs, &output, &mut ());
        Summary::of(ending.map_err(Error::of_run)?)
    }
}
