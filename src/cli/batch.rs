//! `batch`: a result row for every puzzle of a corpus.

use super::exit::Exit;
use super::flags::{BudgetFlags, CertifyFlag, GameFlags, InputArgs, QuestionFlags, SolverFlags, missing_proofs};
use super::run::{RunFlags, RunSummary};
use super::source::Source;
use crate::experiment::{Job, RunOptions, Watch};
use crate::games::Overrides;
use crate::render::verdict;
use crate::search::Resources;

#[derive(clap::Args)]
#[command(mut_arg("inputs", |inputs| inputs.required(false).required_unless_present("retry")))]
pub struct Args<G: GameFlags> {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    question: G::Question,
    #[command(flatten)]
    batch: BatchFlags<G>,
}

pub fn run<G: GameFlags>(args: Args<G>) -> anyhow::Result<Exit> {
    let resources = args.batch.budget.resources()?;
    let options = args.batch.options(args.question.overrides())?;
    let source = args.batch.run.source::<G>(&args.input, &options)?;
    Ok(args.batch.solve_all("batch", source, &options, &resources, &mut |_| ())?.print())
}

/// How puzzles are solved side by side, wherever they come from.
#[derive(clap::Args)]
pub struct BatchFlags<G: GameFlags> {
    #[command(flatten)]
    solving: G::Solving,
    #[command(flatten)]
    pub budget: BudgetFlags,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    certify: CertifyFlag,
}

impl<G: GameFlags> BatchFlags<G> {
    pub fn options(&self, overrides: Overrides) -> anyhow::Result<RunOptions> {
        let options = self.run.options::<G>(overrides, self.solving.limits(&self.budget.limits, true)?, false)?;
        Ok(RunOptions { certifier: self.certify.certifier(self.run.folder())?, ..options })
    }

    pub fn solve_all(
        &self,
        subcommand: &str,
        source: Source,
        options: &RunOptions,
        resources: &Resources,
        watch: Watch,
    ) -> anyhow::Result<RunSummary> {
        let solver = self.solving.solver(resources)?;
        let job = Job::batch::<G>(subcommand, (self.solving.strategy(), &solver), options, resources);
        let mut needs_work_dir = false;
        let mut summary = self.run.run(&job.with_table(self.solving.table()), source, &mut |row| {
            needs_work_dir |= verdict::needs_work_dir(row);
            watch(row);
        })?;
        if let Some(failure) = G::failure(&solver) {
            anyhow::bail!("{failure}");
        } else if needs_work_dir && !G::has_work_dir(&solver) {
            summary.remarks.push(verdict::WORK_DIR_ADVICE.into());
        }
        if let Some(certifier) = &options.certifier {
            summary.remarks.extend(missing_proofs(certifier)?);
        }
        Ok(summary)
    }
}
