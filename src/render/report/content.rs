//! What a report holds, apart from how it is shown.

use crate::render::figures::listed;
use crate::render::plot::Plot;

/// For a figure that does not exist.
pub const NO_FIGURE: &str = "-";

pub struct Report {
    /// The files read.
    pub sources: Vec<String>,
    /// What the reader must know before trusting any figure.
    pub warnings: Vec<String>,
    pub sections: Vec<Section>,
}

/// The results of one game, the census files, or the audits.
pub struct Section {
    /// One word, to tell the plots of two sections apart.
    pub name: String,
    pub(super) heading: String,
    pub(super) warnings: Vec<String>,
    pub(super) blocks: Vec<Block>,
}

pub enum Block {
    Heading(String),
    /// What the results show, a sentence or two each.
    Findings(Vec<String>),
    Notes(Vec<String>),
    Table(Table),
    /// Lists of puzzles, each under the name of a configuration.
    Lists(Vec<(String, Vec<List>)>),
    Plots(Vec<Plot>),
}

pub struct Table {
    /// Empty where the heading above says it all.
    pub title: String,
    /// The header first. The first cell of a row is a name, and the rest are figures.
    pub rows: Vec<Vec<String>>,
    /// The places of the columns that go into LaTeX, where a column of a paper is all the room there is.
    pub paper_columns: Vec<usize>,
}

pub struct List {
    pub title: String,
    /// The first of `count` puzzles.
    pub names: Vec<String>,
    pub count: usize,
}

impl List {
    /// The first `most` names, and how many more there are.
    pub fn text(&self, most: usize) -> String {
        listed(&self.names.iter().take(most).map(String::as_str).collect::<Vec<_>>(), self.count)
    }
}

impl Table {
    /// A table of which every column goes into LaTeX.
    pub fn new(header: &[&str], rows: Vec<Vec<String>>) -> Self {
        let names = header.iter().map(ToString::to_string).collect();
        let rows = std::iter::once(names).chain(rows).collect();
        Self { title: String::new(), rows, paper_columns: (0..header.len()).collect() }
    }
}

impl Section {
    pub const NAMES: [&str; 4] = ["peg", "flood", "census", "audit"];

    pub fn plots(&self) -> impl Iterator<Item = &Plot> {
        self.blocks.iter().flat_map(|block| if let Block::Plots(plots) = block { &plots[..] } else { &[] })
    }
}
