//! `peg classify`: a row for each board or graph, over all its single-vacancy starts.

use super::exit::Exit;
use super::flags::{BudgetFlags, InputArgs, LatticeFlag, SolverFlags, StrategyFlag};
use super::run::RunFlags;
use super::source::Source;
use crate::experiment::Job;
use crate::formats::{CLASS_COLUMNS, GameKind};
use crate::games::{Overrides, Peg};
use anyhow::ensure;

pub const EXAMPLES: &str = "Examples:\n  nauty-geng -c 9 | dwindle peg classify - -o nine.csv\n  dwindle peg classify english french triangle5";

#[derive(clap::Args)]
#[command(mut_arg("retry", |retry| retry.hide(true)))]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    lattice: LatticeFlag,
    #[command(flatten)]
    strategy: StrategyFlag<Peg>,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    run: RunFlags,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    ensure!(!args.run.is_retry(), "classify has no --retry; its rows are a corpus, so give it the open ones again");
    for column in &args.input.keep {
        ensure!(
            !CLASS_COLUMNS.contains(&column.as_str()),
            "cannot keep {column:?}: results have a column of that name"
        );
    }
    let resources = args.budget.resources()?;
    let overrides = Overrides { lattice: args.lattice.lattice, ..Overrides::default() };
    let options = args.run.options::<Peg>(overrides, args.budget.limits.per_puzzle(), false)?;
    let job = Job::classification(args.strategy.strategy(), &options, &resources);
    Ok(args.run.run(&job, Source::read_allowing_empty(&args.input, GameKind::Peg)?, &mut |_| ())?.print())
}
