//! A graph as a plain list of edges, with its pegs or colours.
//!
//! ```text
//! # a path of four vertices
//! colours: 1 2 2 1
//! 0 1
//! 1 2
//! 2 3
//! ```

use super::graph6;
use crate::formats::format::{Format, Input, Puzzles, Reader};
use crate::formats::lines::{Line, Lines};
use crate::formats::options::GameKind;
use crate::formats::record::{InputError, Record};
use crate::formats::words::{number, words};
use crate::puzzle::{Colour, Graph, MAX_VERTICES, Symbol, Vertex};

pub const FORMAT: Format =
    Format { name: "edges", about: "a graph as a list of edges", game: None, reader: Reader::File { is_mine, read } };

/// So that a file that never ends is refused.
const MAX_LISTED: usize = 1 << 23;

/// What one line says.
enum Entry<'a> {
    Nothing,
    Edge(usize, usize),
    /// Alone on its line. Above the edges, it counts the vertices.
    Number(usize),
    Vertices(usize),
    Board(&'a str),
    /// `goal`, `rule` or `pivot`.
    Setting(String, &'a str),
}

fn entry(text: &str) -> Option<Entry<'_>> {
    let text = text.split(['#', '%']).next().unwrap_or_default().trim();
    // NetworkX ends each line with the edge's attributes.
    let text = text.split_once('{').filter(|_| text.ends_with('}')).map_or(text, |(edge, _)| edge);
    if let Some((name, value)) = text.split_once([':', '=']) {
        let (name, value) = (name.trim().to_lowercase(), value.trim());
        return match name.as_str() {
            "vertices" => number(value).map(Entry::Vertices),
            "board" | "pegs" | "colours" | "colors" => Some(Entry::Board(value)),
            "goal" | "rule" | "pivot" => Some(Entry::Setting(name, value)),
            _ => None,
        };
    }
    let dashed = ["--", " - ", "-"].iter().find_map(|dash| text.split_once(dash));
    if let Some((one, other)) = dashed.filter(|_| !text.contains(" -") || text.contains("- ")) {
        return Some(Entry::Edge(number(one.trim())?, number(other.trim())?));
    }
    match words(text).take(3).collect::<Vec<_>>()[..] {
        [] => Some(Entry::Nothing),
        [word] => number(word).map(Entry::Number),
        [one, other] => Some(Entry::Edge(number(one)?, number(other)?)),
        _ => None,
    }
}

/// Two numbers on each line may as well be a board of two columns, so a flood must name its colours, and pegs must
/// reach vertex 3.
fn is_mine(input: &mut Input) -> bool {
    const LOOKED_AT: usize = 1 << 16;
    let file = input.lines.whole().file.to_lowercase();
    if [".edges", ".edgelist", ".el"].iter().any(|end| file.ends_with(end)) {
        return true;
    }
    let (mut highest, mut edges, mut loops, mut is_labelled) = (0, 0, 0, false);
    for line in input.lines.look_ahead_filled().take(LOOKED_AT) {
        match entry(&line.text) {
            None => return false,
            Some(Entry::Edge(one, other)) if one == other => loops += 1,
            // It may be the size of a board.
            Some(Entry::Edge(1.., _)) if edges == 0 => edges += 1,
            Some(Entry::Edge(one, other)) => (highest, edges) = (highest.max(one).max(other), edges + 1),
            Some(Entry::Number(_)) if edges > 0 => return false,
            Some(Entry::Vertices(_)) => is_labelled = true,
            Some(Entry::Board(symbols)) => is_labelled |= symbols.len() > 1,
            Some(Entry::Nothing | Entry::Number(_) | Entry::Setting(..)) => {}
        }
    }
    edges > 0 && (is_labelled || input.options.game == GameKind::Peg && loops == 0 && edges > 1 && highest > 2)
}

fn read(Input { mut lines, options, .. }: Input) -> Result<Puzzles, InputError> {
    let mut list = List::default();
    while let Some(line) = lines.read()? {
        list.add(&line).map_err(|cause| lines.origin(line.number).error(cause))?;
    }
    Ok(Box::new(std::iter::once(list.record(&lines, options.game)?)))
}

#[derive(Default)]
struct List {
    edges: Vec<(Vertex, Vertex)>,
    first_line: Option<u64>,
    /// The lowest vertex that is named, and the highest with its line.
    lowest: Option<usize>,
    highest: Option<(usize, u64)>,
    vertices: Option<usize>,
    board: Option<String>,
    settings: Record,
}

impl List {
    fn add(&mut self, line: &Line) -> Result<(), String> {
        let expected = "this is no edge such as `0 1`, and no line such as `vertices: 5` or `board: .xxxx`; \
                        vertices are numbers from 0, and edges have no weights";
        match entry(&line.text).ok_or(expected)? {
            Entry::Nothing => {}
            Entry::Edge(..) if self.edges.len() == MAX_LISTED => {
                return Err(format!("there are over {MAX_LISTED} edges"));
            }
            Entry::Edge(one, other) => {
                let edge = (self.name(one, line)?, self.name(other, line)?);
                self.first_line.get_or_insert(line.number);
                self.edges.push(edge);
            }
            Entry::Number(_) if !self.edges.is_empty() => return Err(expected.into()),
            Entry::Vertices(_) | Entry::Number(_) if self.vertices.is_some() => {
                return Err("the vertices are counted twice".into());
            }
            Entry::Vertices(count) | Entry::Number(count) => self.vertices = Some(count),
            Entry::Board(_) if self.board.is_some() => {
                return Err("there is a second board; a file holds one graph".into());
            }
            Entry::Board(symbols) => self.board = Some(board(symbols)?),
            Entry::Setting(name, value) => {
                let setting = match name.as_str() {
                    "goal" => &mut self.settings.goal,
                    "rule" => &mut self.settings.rule,
                    _ => &mut self.settings.pivot,
                };
                if !std::mem::replace(setting, value.into()).is_empty() {
                    return Err(format!("there is a second {name}; a file holds one puzzle"));
                }
            }
        }
        Ok(())
    }

    fn name(&mut self, vertex: usize, line: &Line) -> Result<Vertex, String> {
        if vertex >= MAX_VERTICES {
            return Err(format!("the vertex {vertex} is past the limit of {MAX_VERTICES} vertices"));
        }
        self.lowest = Some(self.lowest.map_or(vertex, |lowest| lowest.min(vertex)));
        self.highest = self.highest.max(Some((vertex, line.number)));
        Ok(vertex as Vertex)
    }

    fn record(self, lines: &Lines, game: GameKind) -> Result<Record, InputError> {
        let (whole, board) = (lines.whole(), self.board.unwrap_or_default());
        let stated = self.vertices.or(Some(board.len()).filter(|&symbols| symbols > 0));
        let vertices = match (stated, self.highest) {
            (Some(count), Some((highest, line))) if highest >= count => {
                let cause = format!("there is no vertex {highest}: the {count} vertices are numbered from 0");
                return Err(lines.origin(line).error(cause));
            }
            (Some(count), _) => count,
            (None, Some((highest, _))) if may_have_header(&self.edges) => {
                let (count, _) = self.edges[0];
                let advice = format!("write `vertices: {count}` in its place, or `vertices: {}` above it", highest + 1);
                let cause = format!("this may be an edge, or the numbers of vertices and edges; {advice}");
                return Err(lines.origin(self.first_line.unwrap_or(1)).error(cause));
            }
            // A list that counts from 1 would gain a lone vertex, and be another puzzle.
            (None, Some((highest, _))) if self.lowest > Some(0) => {
                let advice =
                    format!("number them from 0, or add the line `vertices: {}` if 0 has no edge", highest + 1);
                return Err(whole.error(format!("no edge has the vertex 0; {advice}")));
            }
            (None, Some((highest, _))) => highest + 1,
            (None, None) => return Err(whole.error("it lists no edge")),
        };
        if board.is_empty() && game == GameKind::Flood {
            return Err(
                whole.error("the graph has no colours; add a line such as `colours: 1 2 2 1`, one for each vertex")
            );
        }
        let graph = Graph::new(vertices, &self.edges).map_err(|fault| whole.error(fault))?;
        let record = graph6::on_graph(graph.to_string(), &board, game).map_err(|cause| whole.error(cause))?;
        let Record { goal, rule, pivot, .. } = self.settings;
        Ok(Record { origin: whole, goal, rule, pivot, ..record })
    }
}

/// Whether the first pair could count the vertices and the edges of the others, as many programs write it.
fn may_have_header(edges: &[(Vertex, Vertex)]) -> bool {
    let [(vertices, count), others @ ..] = edges else { return false };
    others.len() > 1 && usize::from(*count) == others.len() && others.iter().all(|&(a, b)| a.max(b) <= *vertices)
}

/// The symbols as one word. Where they stand apart, the colours from `a` on may be written 10 to 35.
fn board(symbols: &str) -> Result<String, String> {
    if words(symbols).count() == 1 {
        return Ok(words(symbols).collect());
    }
    let symbol = |word: &str| match word.as_bytes() {
        &[symbol] => Ok(char::from(symbol)),
        _ => (word.parse().ok().and_then(Colour::new).map(Colour::to_char))
            .ok_or_else(|| format!("{word:?} is neither one symbol nor a colour from 0 to 35")),
    };
    words(symbols).map(symbol).collect()
}
