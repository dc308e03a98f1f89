//! `batch`: a result row for every puzzle of a corpus.

use super::exit::Exit;
use super::flags::{BudgetFlags, CertifyFlag, GameFlags, InputArgs, QuestionFlags, SolverFlags, missing_proofs};
use super::run::{RunFlags, Summary};
use super::source::Source;
use crate::experiment::{Job, Terms, Watch};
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
    let terms = args.batch.terms(args.question.overrides())?;
    let source = args.batch.run.source::<G>(&args.input, &terms)?;
    Ok(args.batch.solve_all("batch", source, &terms, &resources, &mut |_| ())?.print())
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
    pub fn terms(&self, overrides: Overrides) -> anyhow::Result<Terms> {
        let terms = self.run.terms::<G>(overrides, self.solving.limits(&self.budget.limits, true)?, false)?;
        Ok(Terms { certifier: self.certify.certifier(self.run.folder())?, ..terms })
    }

    pub fn solve_all(
        &self,
        subcommand: &str,
        source: Source,
        terms: &Terms,
        resources: &Resources,
        watch: Watch,
    ) -> anyhow::Result<Summary> {
        let solver = self.solving.solver(resources)?;
        let job = Job::batch::<G>(subcommand, (self.solving.strategy(), &solver), terms, resources);
        let mut is_cramped = false;
        let mut summary = self.run.run(&job.with_table(self.solving.table()), source, &mut |row| {
            is_cramped |= verdict::needs_work_dir(row);
            watch(row);
        })?;
        if let Some(failure) = G::failure(&solver) {
            anyhow::bail!("{failure}");
        } else if is_cramped && !G::has_work_dir(&solver) {
            summary.remarks.push(verdict::WORK_DIR_ADVICE.into());
        }
        if let Some(certifier) = &terms.certifier {
            summary.remarks.extend(missing_proofs(certifier)?);
        }
        Ok(summary)
    }
}
