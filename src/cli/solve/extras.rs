//! What `solve` says about one game only.

use crate::cli::flags::GameFlags;
use crate::cli::message::say;
use crate::formats::Notation;
use crate::games::{Flood, Peg, Question};
use crate::puzzle::{Find, FloodPuzzle, Lattice, Limit, Outcome, PegLine, PegPuzzle, Proof, Symbol, Verdict};
use crate::referee;
use crate::render::replay::{Playable, Replay, peg_grid};
use crate::render::{counted, proof, verdict};
use crate::search::{Budget, Limits, Resources};
use anyhow::Context;
use std::time::Duration;

/// A question and its answer.
pub struct Answer<'a, G: Solvable> {
    pub question: &'a Question<G>,
    pub outcome: &'a Outcome<G::Line>,
    pub solver: &'a G::Solver,
    pub notation: Notation,
    pub resources: &'a Resources,
    /// What the search left unspent.
    pub limits: Limits,
}

/// A game that `solve` can present.
pub trait Solvable: GameFlags + Playable {
    type Extras: clap::Args;

    /// The size of the puzzle, in a few words.
    fn describe(puzzle: &Self::Puzzle, start: &Replay) -> String;

    /// A picture of where the game must end, if the task's sentence does not say it all.
    fn draw_goal(_: &Self::Puzzle, _: Notation) -> Option<String> {
        None
    }

    /// Adds to the verdict. Returns the limit that cut short something which a flag asked for.
    fn elaborate(_: &Self::Extras, _: &Answer<Self>) -> anyhow::Result<Option<Limit>> {
        Ok(None)
    }
}

#[derive(clap::Args)]
pub struct NoExtras;

impl Solvable for Flood {
    type Extras = NoExtras;

    fn describe(puzzle: &FloodPuzzle, start: &Replay) -> String {
        let board = puzzle.board();
        let colours = counted(board.palette().len(), "colour");
        let size = match board.graph() {
            Some(_) if board.width() == 1 => "1 vertex".into(),
            Some(_) => format!("{} vertices", board.width()),
            None => format!("{}x{}", board.width(), board.height()),
        };
        format!("{size}, {colours}, {}", start.left(0))
    }
}

#[derive(clap::Args)]
pub struct PegExtras {
    /// Also list up to N distinct solutions: the shortest ones under --find shortest, those within --max-moves, else of any length
    #[arg(long, value_name = "N", conflicts_with = "json", help_heading = "Question")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    solutions: Option<u32>,
}

impl Solvable for Peg {
    type Extras = PegExtras;

    fn describe(puzzle: &PegPuzzle, start: &Replay) -> String {
        format!("{}, {}", counted(puzzle.board().iter().count(), "hole"), start.left(0))
    }

    fn draw_goal(puzzle: &PegPuzzle, notation: Notation) -> Option<String> {
        Some(peg_grid(&puzzle.goal().pattern()?, puzzle.lattice(), notation, 1, |_, hole| hole.to_char().into()))
    }

    fn elaborate(extras: &PegExtras, answer: &Answer<Self>) -> anyhow::Result<Option<Limit>> {
        let Answer { question, outcome, notation, .. } = *answer;
        let puzzle = &question.puzzle;
        if puzzle.lattice() == Lattice::Square && is_triangle(puzzle) {
            say("This board is a triangle. For the usual six directions of jump, add --lattice triangular.\n")?;
        }
        match (&outcome.verdict, extras.solutions) {
            (Verdict::Unsolvable(Proof::Certified(certificate)), _) => {
                say(&format!("\n{}\n", proof::explain(puzzle, certificate, notation)))?;
                if puzzle.board().iter().count() == puzzle.board().pegs().count() + 1 {
                    say(&other_starts(answer))?;
                }
                Ok(None)
            }
            (Verdict::Solved(_), Some(wanted)) => list_solutions(answer, wanted as usize),
            _ => Ok(None),
        }
    }
}

/// The vacancies from which the same goal can be reached. The user did not ask for them, so the search is kept short.
fn other_starts(answer: &Answer<Peg>) -> String {
    const MAX_TIME: Duration = Duration::from_secs(1);
    let Answer { question, solver, resources, limits, notation, .. } = *answer;
    let time = Some(limits.time.map_or(MAX_TIME, |time| time.min(MAX_TIME)));
    let starts = solver.solvable_vacancies(&question.puzzle, &Budget::new(resources, Limits { time, ..limits }));
    let working: Vec<_> =
        starts.iter().filter(|(_, wins)| *wins == Ok(true)).map(|(cell, _)| cell.to_string()).collect();
    let open = starts.iter().filter(|(_, wins)| wins.is_err()).count();
    if working.is_empty() && open == 0 {
        return "No other single vacancy works either.\n\n".into();
    }
    let mark = |cell, _| match starts.iter().find(|(start, _)| *start == cell) {
        Some((_, Ok(true))) => "o".into(),
        Some((_, Err(_))) => "?".into(),
        _ => ".".into(),
    };
    let mut text = String::new();
    if !working.is_empty() {
        text += &format!(
            "It can be solved from these starts (--vacancy), marked o:\n{}",
            verdict::moves(&working.join(" "), notation)
        );
    }
    if open > 0 {
        text += "A quick look left the starts marked ? undecided; `dwindle peg starts` settles them.\n";
    }
    format!("{text}\n{}\n", peg_grid(question.puzzle.board(), question.puzzle.lattice(), notation, 1, mark))
}

fn list_solutions(answer: &Answer<Peg>, wanted: usize) -> anyhow::Result<Option<Limit>> {
    let Answer { question, outcome, solver, resources, limits, notation } = *answer;
    anyhow::ensure!(
        !question.ask.find.is_dead_end(),
        "--solutions lists ways to the goal, which {} ignores",
        question.ask.find
    );
    let best = outcome.line().map(PegLine::move_count).filter(|_| question.ask.find == Find::Shortest);
    let (cap, budget) = (best.or(question.ask.max_moves), Budget::new(resources, limits));
    let (lines, limit) = match cap.map(|cap| solver.solutions_within(&question.puzzle, cap, wanted, &budget)) {
        None => solver.solutions(&question.puzzle, wanted, &budget),
        Some(Ok(lines)) => (lines, None),
        Some(Err(limit)) => (Vec::new(), Some(limit)),
    };
    let length = cap.map_or("any length".into(), |cap| {
        let qualifier = if best.is_some() && outcome.optimal { "" } else { "at most " };
        format!("{qualifier}{}", counted(cap as usize, "move"))
    });
    let ending = match limit {
        Some(limit) => format!("; then {}", verdict::stopped(limit)),
        None if lines.len() < wanted => "; there are no more".into(),
        None => String::new(),
    };
    say(&format!("\n{}, of {length}{ending}:\n", counted(lines.len(), "distinct solution")))?;
    for (line, number) in lines.iter().zip(1..) {
        referee::peg::check(&question.puzzle, question.ask.find, line)
            .context("a bug in dwindle gave a false answer")?;
        say(&format!("{number:>4}. {}\n", notation.write(line)))?;
    }
    Ok(limit)
}

/// Whether the holes are a triangle written flush left.
fn is_triangle(puzzle: &PegPuzzle) -> bool {
    let (board, side) = (puzzle.board(), puzzle.board().height());
    side > 3 && board.iter().count() == side * (side + 1) / 2 && board.iter().all(|(cell, _)| cell.column <= cell.row)
}
