//! `dwindle report`: findings, tables and plots from results files.

use super::exit::Exit;
use super::flags::MemoryFlag;
use super::flags::units::{self, Cap};
use super::message::{note, say};
use super::output::{OutputFile, extension};
use crate::experiment::{Choice, Collector};
use crate::formats::{Audit, Findings, Layers, Record, ResavedResults, column_key, read_findings};
use crate::render::{Plot, Report, Section};
use anyhow::{Context, ensure};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How many unreadable rows are named before the rest are only counted.
const NAMED_FAULTS: usize = 10;

type Cell = fn(&Record) -> &String;
/// The columns of the question that `--by` takes beside the kept ones.
const QUESTION_COLUMNS: [(&str, Cell); 8] = [
    ("id", |record| &record.id),
    ("board", |record| &record.board),
    ("lattice", |record| &record.lattice),
    ("goal", |record| &record.goal),
    ("rule", |record| &record.rule),
    ("find", |record| &record.find),
    ("max_moves", |record| &record.max_moves),
    ("par", |record| &record.par),
];

#[derive(clap::Args)]
pub struct Args {
    /// Results of batch, compare, starts or another solver, or the counts that census, table build and audit print; - for
    /// standard input
    #[arg(required = true, value_name = "RESULTS")]
    inputs: Vec<PathBuf>,
    /// Write a page (.html), with each plot beside it as PAGE-cactus.svg and so on, or the table for LaTeX (.tex)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The strategy that the others are measured against, as the table names it [default: in an ablation the default,
    /// else the first]
    #[arg(long, value_name = "STRATEGY")]
    baseline: Option<String>,
    /// The strategy that the scatter plots set against the baseline [default: in an ablation the part that makes the
    /// largest difference, else the last]
    #[arg(long, value_name = "STRATEGY")]
    versus: Option<String>,
    /// Report only this strategy, with those of --baseline and --versus (repeatable)
    #[arg(long, value_name = "STRATEGY")]
    only: Vec<String>,
    /// Also report each family of puzzles: those that agree in a column that --keep kept, or in one such as rule or goal
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    /// Count runs that took longer as open, and charge them twice this in PAR-2 [default: the limit of the runs]
    #[arg(long, value_name = "TIME", value_parser = units::time_limit)]
    time_limit: Option<Cap<Duration>>,
    #[command(flatten)]
    memory: MemoryFlag,
}

/// All that the inputs hold.
#[derive(Default)]
struct Contents {
    results: Collector,
    layers: Vec<Layers>,
    audits: Vec<Audit>,
    sources: Vec<String>,
    unreadable_rows: usize,
    /// Those that `--by` could name.
    columns: Vec<String>,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { inputs, output, baseline, versus, only, by, time_limit, memory } = args;
    if let Some(path) = &output {
        let is_known = ["html", "htm", "tex"].contains(&extension(path).as_str());
        ensure!(
            is_known,
            "{}: a report's name ends in .html, with its plots beside it as SVG, or in .tex",
            path.display()
        );
    }
    let cutoff = time_limit.and_then(|limit| limit.0).map(|limit| limit.as_secs_f64());
    ensure!(cutoff != Some(0.0), "--time-limit must be more than 0");
    let (bytes, key) = (memory.hold(1, false).pool_bytes, by.as_deref().map(column_key));
    let columns = QUESTION_COLUMNS.map(|(name, _)| name.into()).into();
    let mut contents = Contents { results: Collector::new(cutoff), columns, ..Contents::default() };
    for input in &inputs {
        contents.read(input, key.as_deref())?;
    }
    let Contents { results, layers, audits, sources, unreadable_rows, columns } = contents;
    let by = by.unwrap_or_default();
    ensure!(
        key.is_none_or(|key| columns.contains(&key)),
        "the results have no column {by:?} to group by, only {}; --keep carries a corpus's column into its results",
        columns.join(", ")
    );

    let mut warnings = Vec::new();
    if unreadable_rows > 0 {
        warnings.push(format!("Rows that cannot be read, and are left out: {unreadable_rows}."));
    }
    if results.errors() > 0 {
        warnings.push(format!("Rows with status error: {}.", results.errors()));
    }
    let summaries = results.finish(&Choice { baseline, versus, only }, bytes)?;
    let mut sections: Vec<Section> = summaries.iter().map(|summary| Section::of_results(summary, &by)).collect();
    sections.extend((!layers.is_empty()).then(|| Section::of_layers(&layers)));
    sections.extend((!audits.is_empty()).then(|| Section::of_audits(&audits)));
    ensure!(!sections.is_empty(), "{}: there are no results to report", sources.join(", "));
    let report = Report { sources, warnings, sections };
    match &output {
        Some(path) if extension(path) == "tex" => write(path, &report.latex(), &inputs)?,
        Some(path) => write_page(&report, path, &inputs)?,
        None => {}
    }
    say(&report.text())?;
    Ok(if unreadable_rows > 0 { Exit::Failed } else { Exit::Done })
}

impl Contents {
    /// `by` is the key of the column that groups the puzzles.
    fn read(&mut self, input: &Path, by: Option<&str>) -> anyhow::Result<()> {
        let name = if input == Path::new("-") { "standard input".into() } else { input.display().to_string() };
        ensure!(!self.sources.contains(&name), "{name} is given twice");
        self.sources.push(name);
        match read_findings(input)? {
            Findings::Results(rows) => self.read_results(input, *rows, by)?,
            Findings::Layers(layers) => self.layers.push(layers),
            Findings::Audit(audit) => self.audits.push(audit),
        }
        Ok(())
    }

    fn read_results(&mut self, input: &Path, rows: ResavedResults, by: Option<&str>) -> anyhow::Result<()> {
        let kept = &rows.columns().kept;
        for name in kept {
            if !self.columns.contains(name) {
                self.columns.push(name.clone());
            }
        }
        let kept = kept.iter().position(|name| Some(name.as_str()) == by);
        let standard = QUESTION_COLUMNS.iter().find(|&&(name, _)| Some(name) == by);
        self.results.begin_file(input, rows.has_column("game"));
        for row in rows {
            match row {
                Ok(row) => {
                    let record = &row.question;
                    let group = kept.map(|place| &record.kept[place]).or(standard.map(|(_, cell)| cell(record)));
                    self.results
                        .add(&row, group.map_or("", String::as_str))
                        .with_context(|| record.origin.to_string())?;
                }
                Err(fault) => {
                    self.unreadable_rows += 1;
                    if self.unreadable_rows <= NAMED_FAULTS {
                        note(format_args!("error: {fault}"));
                    }
                }
            }
        }
        Ok(())
    }
}

fn write(path: &Path, text: &str, inputs: &[PathBuf]) -> anyhow::Result<()> {
    let mut output = OutputFile::open(Some(path), inputs)?;
    output.write_all(text.as_bytes())?;
    output.commit()?;
    note(format_args!("wrote {}", path.display()));
    Ok(())
}

fn write_page(report: &Report, page: &Path, inputs: &[PathBuf]) -> anyhow::Result<()> {
    let mut stale = earlier_plots(page);
    write(page, &report.page(), inputs)?;
    for section in &report.sections {
        let prefix = if report.sections.len() > 1 { format!("-{}", section.name) } else { String::new() };
        for plot in section.plots() {
            let path = beside(page, &format!("{prefix}-{}.svg", plot.name));
            write(&path, &plot.svg, inputs)?;
            stale.retain(|earlier| *earlier != path);
        }
    }
    for path in stale {
        fs::remove_file(&path)
            .with_context(|| format!("cannot remove {}, a plot of an earlier report", path.display()))?;
        note(format_args!("removed {}, a plot of an earlier report", path.display()));
    }
    Ok(())
}

/// The path of `page` with `ending` in place of its extension.
fn beside(page: &Path, ending: &str) -> PathBuf {
    let mut path = page.with_extension("").into_os_string();
    path.push(ending);
    path.into()
}

/// The plots that an earlier report called `page` left.
///
/// A file of the user's may have such a name too. So a plot must start with the mark of one, or be embedded in the earlier
/// page, since those of the first release have no mark.
fn earlier_plots(page: &Path) -> Vec<PathBuf> {
    let text = |path: &Path| path.is_file().then(|| fs::read_to_string(path).ok()).flatten();
    let (earlier, mut found) = (text(page), Vec::new());
    for prefix in Section::NAMES.map(|name| format!("-{name}")).into_iter().chain([String::new()]) {
        // The plots of a page such as `x-peg.html` have the names of those of a section of `x.html`.
        let may_be_another_pages = !prefix.is_empty() && beside(page, &format!("{prefix}.html")).exists();
        let is_held = |svg: &str| svg.starts_with("<svg") && earlier.as_ref().is_some_and(|page| page.contains(svg));
        let is_own = |svg: String| !may_be_another_pages && (Plot::is_plot(&svg) || is_held(&svg));
        let paths = Plot::names().map(|name| beside(page, &format!("{prefix}-{name}.svg")));
        found.extend(paths.filter(|path| text(path).is_some_and(is_own)));
    }
    found
}
