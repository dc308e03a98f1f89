//! Results for people to look at: terminal text, SVG, HTML and plots.

mod board_text;
mod colouring;
mod figures;
mod plot;
pub mod proof;
pub mod replay;
mod report;
mod text;
pub mod verdict;

pub use crate::formats::counted;
pub use plot::Plot;
pub use report::{Report, Section};
pub use text::printable;
use text::{escape, significant};
