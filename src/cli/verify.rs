//! `verify`: the referee, over a results file or a typed move list.

use super::exit::Exit;
use super::flags::{MemoryFlag, SEARCH, TypedFlags, foul_sentence, needing_moves};
use super::host;
use super::message::{note, say};
use super::player::NotationFlag;
use crate::experiment::{Claim, Proofs, Rejection, ResultsFolder, Verified, checking_pool, verify};
use crate::formats::{GameKind, InputError, Record, ResultRow, Status, read_results};
use crate::games::{Flood, Game, Peg};
use crate::referee::proof::Allowance;
use crate::render::{counted, printable, verdict};
use crate::search::Resources;
use rayon::prelude::*;
use std::path::PathBuf;

pub const EXAMPLES: &str = "Examples:
  dwindle verify results.csv
  dwindle verify --strict certified.csv
  dwindle verify english --moves \"d2-d4 f3-d3\"
  dwindle verify 12131 --moves \"1@b1 1@d1\"";

#[derive(clap::Args)]
#[command(mut_args = needing_moves)]
pub struct Args {
    /// A results file, or - for standard input; with --moves, a puzzle
    #[arg(value_name = "RESULTS")]
    input: PathBuf,
    /// Only the puzzle with this id
    #[arg(long, allow_hyphen_values = true)]
    id: Option<String>,
    /// Also fail if a verdict, optimal or lower_bound is left unchecked, for want of a proof from --certify, or there are no rows
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    typed: TypedFlags,
    #[command(flatten)]
    notation: NotationFlag,
    /// Threads for checking [default: all cores of the machine or job]
    #[arg(long, value_name = "N", help_heading = SEARCH)]
    threads: Option<usize>,
    #[command(flatten)]
    memory: MemoryFlag,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    match args.typed.game() {
        Some(GameKind::Peg) => verify_typed::<Peg>(args),
        Some(GameKind::Flood) => verify_typed::<Flood>(args),
        None => verify_results(args),
    }
}

fn verify_typed<G: Game>(args: &Args) -> anyhow::Result<Exit> {
    args.memory.hold(1, false);
    let (question, line) = args.typed.read::<G>(&args.input, args.id.as_deref())?;
    let mut row = ResultRow::new(G::KIND, question.record, Status::Solved);
    let (sentence, exit) = match G::referee(&question.puzzle, question.ask.find, &line, &mut row) {
        Ok(()) => (format!("The moves are legal, and solve the puzzle in {}.", verdict::length(&row)), Exit::Done),
        Err(foul) => (foul_sentence(&foul, args.notation.notation), Exit::Refuted),
    };
    say(&format!("{sentence}\n"))?;
    Ok(exit)
}

/// Rows are read and checked side by side in groups of this many, or of this many bytes of boards and lines.
const GROUP_ROWS: usize = 1024;
const GROUP_BYTES: usize = 256 << 10;

#[derive(Default)]
struct Findings {
    rows: usize,
    false_rows: usize,
    refused: usize,
    too_large: usize,
    unreadable: usize,
    without_claims: usize,
    /// By [`Claim`].
    checked: [usize; Claim::ALL.len()],
    unchecked: [usize; Claim::ALL.len()],
}

fn verify_results(args: &Args) -> anyhow::Result<Exit> {
    let threads = args.threads.unwrap_or_else(host::cores);
    Resources::check_threads(threads)?;
    let allowance = args.memory.hold(threads, args.threads.is_some());
    let pool = checking_pool(allowance.threads)?;
    let (folder, memory) = (ResultsFolder::of(Some(&args.input)), Allowance::new(allowance.pool_bytes));
    let check = |row: &ResultRow| pool.install(|| verify(row, Some(&Proofs { folder: &folder, memory: &memory })));

    let is_wanted = |row: &ResultRow| args.id.as_ref().is_none_or(|id| *id == row.question.id);
    let mut rows = read_results(&args.input)?.filter(|row| row.as_ref().map_or(true, is_wanted)).peekable();
    let mut found = Findings::default();
    while rows.peek().is_some() {
        let (mut group, mut bytes) = (Vec::new(), 0);
        while let Some(row) = rows.next_if(|_| group.len() < GROUP_ROWS && bytes < GROUP_BYTES) {
            bytes += row.as_ref().map_or(0, |row| row.question.board.len() + row.solution.len());
            group.push(row);
        }
        let verdicts: Vec<_> =
            pool.install(|| group.par_iter().with_max_len(1).map(|row| row.as_ref().ok().map(check)).collect());
        for (row, verdict) in group.iter().zip(verdicts) {
            match (row, verdict) {
                // A proof that did not fit beside others gets all the memory.
                (Ok(row), Some(Ok(Verified { is_too_large: true, .. }))) if group.len() > 1 => {
                    found.add(row, check(row), args)?
                }
                (Ok(row), verdict) => found.add(row, verdict.expect("each row that was read is checked"), args)?,
                (Err(fault), _) => found.add_unreadable(fault),
            }
        }
    }
    if let Some(id) = args.id.as_ref().filter(|_| found.rows == 0) {
        anyhow::bail!("{}: no row has the id {id:?}", args.input.display());
    }
    say(&found.summary())?;
    if args.strict && found.rows == 0 {
        say("There are no rows, so nothing is proven.\n")?;
        return Ok(Exit::Refuted);
    }
    let has_gap = Claim::ALL.iter().any(|&claim| claim.is_required() && found.unchecked[claim as usize] > 0);
    Ok(match found {
        Findings { unreadable: 1.., .. } => Exit::Failed,
        Findings { false_rows: 1.., .. } | Findings { refused: 1.., .. } => Exit::Refuted,
        _ if args.strict && has_gap => Exit::Refuted,
        Findings { too_large: 1.., .. } => Exit::Limited,
        _ => Exit::Done,
    })
}

impl Findings {
    fn add_unreadable(&mut self, fault: &InputError) {
        self.rows += 1;
        self.unreadable += 1;
        note(format_args!("error: {fault}"));
    }

    /// Counts `row`, and says what is wrong with it.
    fn add(&mut self, row: &ResultRow, verdict: Result<Verified, Rejection>, args: &Args) -> anyhow::Result<()> {
        let Record { origin, id, .. } = &row.question;
        let remark = match verdict {
            Err(Rejection::Unreadable(fault)) => {
                self.add_unreadable(&fault);
                return Ok(());
            }
            Err(Rejection::False(why)) => {
                self.false_rows += 1;
                Some(Rejection::False(args.notation.notation.write(why)).describe(row))
            }
            Err(rejection) => {
                self.refused += 1;
                Some(rejection.describe(row))
            }
            Ok(verified) => {
                self.without_claims += usize::from(verified.checked.is_empty() && verified.unchecked.is_empty());
                self.too_large += usize::from(verified.is_too_large);
                verified.checked.iter().for_each(|&claim| self.checked[claim as usize] += 1);
                verified.unchecked.iter().for_each(|&claim| self.unchecked[claim as usize] += 1);
                let gap = verified.gap(row).filter(|_| args.strict || verified.is_too_large);
                gap.map(|gap| format!("{origin}: {id:?} is unchecked: {gap}"))
            }
        };
        self.rows += 1;
        remark.map_or(Ok(()), |remark| Ok(say(&(printable(&remark) + "\n"))?))
    }

    fn summary(&self) -> String {
        let tally = |counts: &[usize]| {
            let mut kinds = Vec::new();
            for claim in Claim::ALL {
                if counts[claim as usize] > 0 {
                    kinds.push(format!("{} {}", counts[claim as usize], claim.name()));
                }
            }
            let total = counted(counts.iter().sum(), "claim");
            (total, if kinds.is_empty() { String::new() } else { format!(" ({})", kinds.join(", ")) })
        };
        let ((checked, checked_kinds), (unchecked, unchecked_kinds)) = (tally(&self.checked), tally(&self.unchecked));
        let Self { false_rows, refused, unreadable, without_claims, .. } = self;
        let refused = if *refused > 0 { format!(", {refused} with a refused proof") } else { String::new() };
        format!(
            "{}: {false_rows} false{refused}, {unreadable} unreadable, {without_claims} with no claim\n\
             {checked} checked and true{checked_kinds}\n\
             {unchecked} unchecked, resting on the search alone{unchecked_kinds}\n",
            counted(self.rows, "row"),
        )
    }
}
