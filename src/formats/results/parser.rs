//! Makes rows of the cells of a results file, finding its columns by name.

use super::classes::{self, CLASS_COLUMNS};
use super::columns::{Columns, IN_FIRST_RELEASE, STANDARD, is_counter};
use super::formula::unescape_formula;
use super::row::{ResultRow, Status};
use crate::formats::record::{InputError, Origin, Record};
use crate::formats::sheet::column_key;
use crate::formats::words::is_absent;
use std::str::FromStr;

/// Parses the rows under one header.
pub struct RowParser {
    pub columns: Columns,
    /// Where each of [`STANDARD`] stands, then the counters, then the kept columns.
    places: Vec<Option<usize>>,
    width: usize,
}

impl RowParser {
    /// The header may be that of `peg classify`.
    pub fn new(header: &[&str]) -> Result<Self, String> {
        let names: Vec<String> = header.iter().map(|name| unescape_formula(name).into_owned()).collect();
        let width = names.len();
        if header.starts_with(&CLASS_COLUMNS) {
            let kept = names[CLASS_COLUMNS.len()..].to_vec();
            let columns = Columns { are_classes: true, counters: Vec::new(), kept };
            return Ok(Self { columns, places: Vec::new(), width });
        } else if let Some(missing) = ["id", "game", "board", "status"].iter().find(|name| !header.contains(name)) {
            return Err(format!("this is no results file: it has no {missing} column"));
        }
        // A column that is newer than the first release stands before the counters. After them, it is a user's.
        let first_counter = names.iter().position(|name| is_counter(name)).unwrap_or(width);
        let is_standard = |place: usize| {
            STANDARD[..if place < first_counter { STANDARD.len() } else { IN_FIRST_RELEASE }].contains(&header[place])
        };
        let mut places = Vec::new();
        for name in STANDARD {
            // A kept `Optimal` is no second `optimal`, but it can only stand after the counters.
            let mut copies = (0..width)
                .filter(|&place| (place < first_counter || is_standard(place)) && column_key(&names[place]) == name);
            if let (Some(first), Some(second)) = (copies.next(), copies.next()) {
                return Err(format!("columns {} and {} are both {name}", first + 1, second + 1));
            }
            places.push((0..width).find(|&place| names[place] == name && is_standard(place)));
        }
        let (mut columns, mut kept_places) = (Columns::default(), Vec::new());
        for place in (0..width).filter(|&place| !is_standard(place)) {
            if is_counter(&names[place]) {
                columns.counters.push(names[place].clone());
                places.push(Some(place));
            } else {
                columns.kept.push(names[place].clone());
                kept_places.push(Some(place));
            }
        }
        places.append(&mut kept_places);
        Ok(Self { columns, places, width })
    }

    /// Refuses the rows of `peg classify`, for a command that needs solutions.
    pub fn expect_solutions(&self) -> Result<(), &'static str> {
        if self.columns.are_classes {
            return Err("this is no results file: it is from `peg classify`, whose rows hold no solutions");
        }
        Ok(())
    }

    /// The row that has these `cells`, and stands at `origin`.
    pub fn parse(&self, cells: &[&str], origin: &Origin) -> Result<ResultRow, InputError> {
        self.row(cells, origin.clone()).map_err(|cause| origin.error(cause))
    }

    fn row(&self, cells: &[&str], origin: Origin) -> Result<ResultRow, String> {
        if cells.len() != self.width {
            return Err(format!("the row has {} cells, but the header has {}", cells.len(), self.width));
        } else if self.columns.are_classes {
            return classes::read(cells, origin).ok_or_else(|| "the row has no status".into());
        }
        let cell = |place: &Option<usize>| place.map_or("", |place| cells[place]);
        let text =
            |name: &str| STANDARD.iter().position(|&known| known == name).map_or("", |at| cell(&self.places[at]));
        let owned = |name| unescape_formula(text(name)).into_owned();
        let count = |name| number::<u32>(name, text(name));
        // R's `NA` is still in the newer columns, since until the header is read they may be a user's.
        let newer = |name| Some(owned(name)).filter(|cell| !is_absent(cell)).unwrap_or_default();
        let (counters, kept) = self.places[STANDARD.len()..].split_at(self.columns.counters.len());
        let counters = self.columns.counters.iter().zip(counters).map(|(name, place)| number(name, cell(place)));
        let counters = counters.collect::<Result<_, _>>()?;
        let seconds = number::<f64>("seconds", text("seconds"))?;
        if seconds.is_some_and(|seconds| !seconds.is_finite() || seconds < 0.0) {
            return Err(format!("seconds is {:?}, which is no time", text("seconds")));
        }
        Ok(ResultRow {
            game: text("game").parse()?,
            question: Record {
                origin,
                id: owned("id"),
                board: owned("board"),
                lattice: owned("lattice"),
                graph: newer("graph"),
                goal: owned("goal"),
                rule: owned("rule"),
                pivot: owned("pivot"),
                find: owned("find"),
                max_moves: owned("max_moves"),
                par: owned("par"),
                palette: newer("palette"),
                kept: kept.iter().map(|place| unescape_formula(cell(place)).into_owned()).collect(),
                ..Record::default()
            },
            status: one_of("status", text("status"), Status::ALL.map(|status| (status.name(), status)))?,
            reason: owned("reason"),
            moves: count("moves")?,
            jumps: count("jumps")?,
            solution: owned("solution"),
            pegs_left: count("pegs_left")?,
            sweep: number("sweep", &newer("sweep"))?,
            optimal: !text("optimal").is_empty()
                && one_of("optimal", text("optimal"), [("true", true), ("false", false)])?,
            lower_bound: count("lower_bound")?,
            solutions: owned("solutions"),
            certificate: owned("certificate"),
            strategy: owned("strategy"),
            threads: count("threads")?,
            repeat: count("repeat")?,
            nodes: number("nodes", text("nodes"))?,
            seconds,
            proof: newer("proof"),
            classification: None,
            counters,
        })
    }
}

/// Also reads `18.0`, which is how pandas writes back a column of counts with gaps.
fn number<T: FromStr>(column: &str, text: &str) -> Result<Option<T>, String> {
    if text.is_empty() {
        return Ok(None);
    }
    let digits = text.strip_suffix(".0").unwrap_or(text);
    digits.parse().map(Some).map_err(|_| format!("{column} is {text:?}, which is not a number in range"))
}

fn one_of<T: Copy, const N: usize>(column: &str, text: &str, known: [(&str, T); N]) -> Result<T, String> {
    let found = known.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, value)| value);
    found.ok_or_else(|| format!("{column} is {text:?}, not one of {}", known.map(|(name, _)| name).join(", ")))
}
