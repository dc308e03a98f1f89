//! A finished plot, and how to know the files of plots.

use crate::experiment::MOST_GROUPS;

pub const OPENING: &str = r#"<svg class="dwindle-plot" xmlns="http://www.w3.org/2000/svg""#;

/// A finished figure.
pub struct Plot {
    /// Part of a file name, such as `cactus`.
    pub name: String,
    pub caption: String,
    pub svg: String,
}

impl Plot {
    /// Every name that a plot can have.
    pub fn names() -> impl Iterator<Item = String> {
        const NAMES: &str = "speed-up speed-up-nodes cactus cactus-nodes scatter-time scatter-nodes moves by layers \
                             dead-ends games chance refuted refuted-in-class";
        // The puzzles with an empty cell make one more group.
        NAMES.split(' ').map(String::from).chain((1..=MOST_GROUPS + 1).map(|number| format!("by-{number}")))
    }

    /// Whether `svg` starts as a plot does.
    pub fn is_plot(svg: &str) -> bool {
        svg.starts_with(OPENING)
    }
}
