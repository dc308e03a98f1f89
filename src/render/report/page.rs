//! A report as one HTML page, which loads nothing and runs no script.

use super::content::{Block, List, Report, Section, Table};
use crate::render::escape;
use crate::render::plot::Plot;

impl Report {
    pub fn page(&self) -> String {
        format!(
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>dwindle report</title>
<style>
{style}</style>
<h1>dwindle report</h1>
<p class="note">From {sources}, by dwindle {version}.</p>
{warnings}{sections}</html>
"#,
            style = include_str!("page.css"),
            sources = escape(&self.sources.join(", ")),
            version = env!("CARGO_PKG_VERSION"),
            warnings = paragraphs("warning", &self.warnings),
            sections = self.sections.iter().map(section).collect::<String>(),
        )
    }
}

fn section(section: &Section) -> String {
    let blocks: String = section.blocks.iter().map(block).collect();
    format!("<h2>{}</h2>\n{}{blocks}", escape(&section.heading), paragraphs("warning", &section.warnings))
}

fn block(block: &Block) -> String {
    let figure =
        |plot: &Plot| format!("<figure>\n{}<figcaption>{}</figcaption>\n</figure>\n", plot.svg, escape(&plot.caption));
    let list = |list: &List| format!("<dd><i>{}:</i> {}</dd>\n", escape(&list.title), escape(&list.text(usize::MAX)));
    let entry = |(name, lists): &(String, Vec<List>)| {
        format!("<dt>{}</dt>\n{}", escape(name), lists.iter().map(list).collect::<String>())
    };
    match block {
        Block::Heading(text) => format!("<h3>{}</h3>\n", escape(text)),
        Block::Findings(texts) => paragraphs("finding", texts),
        Block::Notes(texts) => paragraphs("note", texts),
        Block::Table(content) => table(content),
        Block::Lists(entries) => format!("<dl>\n{}</dl>\n", entries.iter().map(entry).collect::<String>()),
        Block::Plots(plots) if plots.is_empty() => String::new(),
        Block::Plots(plots) => {
            format!("<div class=\"plots\">\n{}</div>\n", plots.iter().map(figure).collect::<String>())
        }
    }
}

fn table(Table { title, rows, .. }: &Table) -> String {
    let row = |(number, cells): (usize, &Vec<String>)| {
        let tag = if number == 0 { "th" } else { "td" };
        format!(
            "<tr>{}</tr>\n",
            cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escape(cell))).collect::<String>()
        )
    };
    let title = if title.is_empty() { String::new() } else { format!("<h4>{}</h4>\n", escape(title)) };
    let rows: String = rows.iter().enumerate().map(row).collect();
    format!("{title}<div class=\"table\" tabindex=\"0\"><table>\n{rows}</table></div>\n")
}

fn paragraphs(class: &str, texts: &[String]) -> String {
    texts.iter().map(|text| format!("<p class=\"{class}\">{}</p>\n", escape(text))).collect()
}
