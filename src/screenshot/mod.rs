//! Reads a flood board from a screenshot: pixels in, and cells out.
//!
//! `locate` finds where the cells lie. Then each cell is matched to a *paper*, which is one of the board's colours,
//! allowing for uneven light. KAMI's boards are drawn as paper, whose *grain* tells it from the smooth backdrop.
//! Whatever is unclear is reported, since a misread is worse than a refusal.

mod cells;
mod decode;
mod grid;
mod image;
mod kami;
mod kami2;
mod layout;
mod lighting;
mod lines;
mod locate;
mod papers;
#[cfg(test)]
mod tests;

pub use cells::Guess;
pub use decode::{MAX_PIXELS, decode, is_picture};
pub use layout::Game;
pub use papers::Unclear;

use image::{Image, X, median};
use layout::uneven_share;
use locate::{Found, locate};

/// What the user knows about the board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    /// Columns and rows.
    pub shape: Option<[usize; 2]>,
    pub colours: Option<usize>,
}

/// A board, as a picture shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub game: Game,
    pub width: usize,
    /// In reading order.
    pub cells: Vec<Guess>,
    /// Red, green and blue of each colour.
    pub palette: Vec<[u8; 3]>,
    /// Whether the colours are in the order of the swatches. Else they are in the order in which they first appear.
    pub has_swatches: bool,
}

/// Why a picture gives no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoBoard,
    /// A board of this width, whose colours cannot be told.
    Colours {
        width: usize,
        why: Unclear,
    },
}

/// The board in `image`. Some of its cells may be doubtful.
pub fn read(image: &Image, hints: Hints) -> Result<Reading, Refusal> {
    /// With more doubtful cells than this share, it is no board at all.
    const MOST_DOUBTFUL: f32 = 0.2;
    let mut found = locate(image, hints.shape).ok_or(Refusal::NoBoard)?;
    // What is pale, grey or a new swatch is judged against pure white.
    if let Some(white) = found.swatches.as_ref().and_then(|_| cells::tinted_white(image)) {
        found = locate(&cells::untinted(image, white), hints.shape).ok_or(Refusal::NoBoard)?;
    }
    let Found { layout, samples, swatches } = found;
    // Triangles have no horizontal edge. One across the board is a notification's, which hides the cells under it.
    if layout.game == Game::Kami2 && samples.chunks(layout.shape[X]).any(|row| uneven_share(row) >= 0.5) {
        return Err(Refusal::NoBoard);
    }
    let has_swatches = swatches.is_some();
    let lighting = match swatches {
        Some(swatches) => cells::light_swatches(&layout, &samples, &swatches),
        None => {
            let papers = papers::find(&layout, &samples, &cells::paper_cells(&layout, &samples), hints.colours);
            papers.map_err(|why| Refusal::Colours { width: layout.shape[X], why })?
        }
    };
    let cells = cells::guesses(&layout, &samples, &lighting, has_swatches);
    let doubtful = cells.iter().filter(|guess| guess.is_doubtful).count();
    // Any blank picture could be called a board of one colour.
    let is_blank = lighting.papers.len() < 2 || cells.iter().all(|guess| guess.colour.is_none());
    if is_blank || doubtful as f32 > MOST_DOUBTFUL * cells.len() as f32 {
        return Err(Refusal::NoBoard);
    }
    let shown = |paper: usize| -> Vec<_> {
        cells
            .iter()
            .zip(&samples)
            .filter(|(guess, _)| guess.colour == Some(paper))
            .map(|(_, cell)| cell.colour)
            .collect()
    };
    let used = (0..lighting.papers.len()).filter(|&paper| !shown(paper).is_empty()).count();
    if hints.colours.is_some_and(|wanted| wanted != used && wanted != lighting.papers.len()) {
        return Err(Refusal::Colours { width: layout.shape[X], why: Unclear::Found(used) });
    }
    let tint = |paper| if shown(paper).is_empty() { lighting.papers[paper] } else { median(&shown(paper)) };
    let palette = (0..lighting.papers.len()).map(|paper| tint(paper).map(|level| level.round() as u8)).collect();
    Ok(Reading { game: layout.game, width: layout.shape[X], cells, palette, has_swatches })
}
