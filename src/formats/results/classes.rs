//! The rows of `peg classify`. They are journalled and merged as results are, under columns of their own.

use super::formula::unescape_formula;
use super::line::Value;
use super::row::{ResultRow, Status};
use crate::formats::options::GameKind;
use crate::formats::record::{Origin, Record};
use crate::peg::classify::Classification;

/// The columns before any that are kept.
pub const CLASS_COLUMNS: [&str; 10] =
    ["id", "board", "lattice", "graph", "holes", "solvable_vacancies", "fewest_pegs", "most_pegs", "status", "reason"];

pub fn cells(row: &ResultRow) -> [Value<'_>; CLASS_COLUMNS.len()] {
    let figure = |figure: fn(Classification) -> Option<u32>| {
        row.classification.and_then(figure).map_or(Value::Text(""), |figure| Value::Count(figure.into()))
    };
    [
        Value::Text(&row.question.id),
        Value::Text(&row.question.board),
        Value::Text(&row.question.lattice),
        Value::Graph(&row.question.graph),
        figure(|known| Some(known.holes)),
        figure(|known| known.solvable_vacancies),
        figure(|known| known.fewest_pegs),
        figure(|known| known.most_pegs),
        Value::Text(row.status.name()),
        Value::Text(&row.reason),
    ]
}

/// Reads a row back, as it was written. Its limit stays in its `reason` alone.
pub fn read(cells: &[&str], origin: Origin) -> Option<ResultRow> {
    let text = |place: usize| cells.get(place).map(|cell| unescape_formula(cell).into_owned());
    let figure = |place: usize| cells.get(place)?.parse().ok();
    let [id, board, lattice, graph] = [text(0)?, text(1)?, text(2)?, text(3)?];
    let kept = (CLASS_COLUMNS.len()..).map_while(text).collect();
    let status = Status::ALL.into_iter().find(|status| cells.get(8) == Some(&status.name()))?;
    let classification = figure(4).map(|holes| Classification {
        solvable_vacancies: figure(5),
        fewest_pegs: figure(6),
        most_pegs: figure(7),
        ..Classification::open(holes)
    });
    let question = Record { origin, id, board, lattice, graph, kept, ..Record::default() };
    Some(ResultRow { reason: text(9)?, classification, ..ResultRow::new(GameKind::Peg, question, status) })
}
