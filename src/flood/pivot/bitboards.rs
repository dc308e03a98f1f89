//! The pivot game on bitboards, one position at a time. A bitboard has a bit for each region.

use super::island::{Island, Pivot};
use crate::board::Wide;
use crate::flood::position::FloodPosition;
use crate::puzzle::FloodLine;

/// Up to this width, each region's neighbours are a bitboard too.
const NARROW_WORDS: usize = 16;

/// An island's regions as bitboards.
pub struct Bitboards<'a, const WORDS: usize> {
    pub island: &'a Island,
    /// Empty for wide bitboards, which would be nearly all zeros.
    neighbours: Vec<Wide<WORDS>>,
    colours: Vec<Wide<WORDS>>,
    all: Wide<WORDS>,
}

#[derive(Clone, Copy)]
pub struct Position<const WORDS: usize> {
    flooded: Wide<WORDS>,
    /// The flooded regions and their neighbours.
    pub touched: Wide<WORDS>,
}

impl<const WORDS: usize> Position<WORDS> {
    /// The position before the opening play of the pivot's own colour.
    pub fn before(pivot: Pivot) -> Self {
        Self { flooded: Wide::EMPTY, touched: Wide::single(pivot.region) }
    }
}

impl<'a, const WORDS: usize> Bitboards<'a, WORDS> {
    pub fn new(island: &'a Island) -> Self {
        let listed = if WORDS <= NARROW_WORDS { island.region_count() } else { 0 };
        Self {
            island,
            neighbours: (0..listed).map(|region| island.neighbours.of(region).collect()).collect(),
            colours: island.colours.iter().map(|class| class.regions.clone().collect()).collect(),
            all: (0..island.region_count()).collect(),
        }
    }

    /// The regions that playing `colour` would flood.
    pub fn gain(&self, position: Position<WORDS>, colour: usize) -> Wide<WORDS> {
        (position.touched & self.colours[colour]) - position.flooded
    }

    pub fn play(&self, position: Position<WORDS>, colour: usize) -> Position<WORDS> {
        self.flood(position, self.gain(position, colour))
    }

    fn flood(&self, position: Position<WORDS>, regions: Wide<WORDS>) -> Position<WORDS> {
        let mut touched = position.touched;
        for region in regions.members() {
            if WORDS <= NARROW_WORDS {
                touched |= self.neighbours[region];
            } else {
                self.island.neighbours.of(region).for_each(|next| touched.insert(next));
            }
        }
        Position { flooded: position.flooded | regions, touched }
    }

    pub fn is_flooded(&self, position: Position<WORDS>) -> bool {
        position.flooded == self.all
    }

    /// The colours that may finish early and still have a region to flood.
    fn unfinished(&self, position: Position<WORDS>) -> impl Iterator<Item = usize> {
        let is_unfinished = move |&colour: &usize| {
            self.island.colours[colour].may_finish_early && !self.colours[colour].is_subset(position.flooded)
        };
        (0..self.colours.len()).filter(is_unfinished)
    }

    /// A colour that one move can finish, if there is one.
    fn finishing_move(&self, position: Position<WORDS>) -> Option<usize> {
        self.unfinished(position).find(|&colour| self.colours[colour].is_subset(position.touched))
    }

    /// Plays finishing moves while there are any.
    pub fn finish_colours(&self, mut position: Position<WORDS>) -> Position<WORDS> {
        while let Some(colour) = self.finishing_move(position) {
            position = self.play(position, colour);
        }
        position
    }

    /// The position from which a line at `pivot` makes its first paid move.
    pub fn root(&self, pivot: Pivot) -> Position<WORDS> {
        self.finish_colours(Position::before(pivot))
    }

    /// Moves that an unsolved position needs at least: a move floods one colour, so each colour that is
    /// left needs its own, and so does the colour that must come last.
    pub fn colour_bound(&self, position: Position<WORDS>) -> u32 {
        self.unfinished(position).count() as u32 + u32::from(self.island.last_colour.is_some())
    }

    /// Puchert's admissible heuristic: the paid moves, on top of [`Self::colour_bound`], of a relaxed game in which a
    /// paid move plays every colour at once.
    ///
    /// Playing and finishing both keep supersets supersets. So after equally many paid moves the relaxed
    /// game has touched all that any real line has.
    pub fn frontier_bound(&self, mut position: Position<WORDS>) -> u32 {
        let mut paid = 0;
        loop {
            position = self.finish_colours(position);
            if position.touched == self.all {
                return paid;
            }
            position = self.flood(position, position.touched - position.flooded);
            paid += 1;
        }
    }

    /// Plays from `pivot`, finishing colours as soon as it can, until `paid_move` has no other move to give.
    /// Returns the position and the colours played.
    pub fn replay(
        &self,
        pivot: Pivot,
        paid_move: &mut dyn FnMut(Position<WORDS>) -> Option<usize>,
    ) -> (Position<WORDS>, Vec<usize>) {
        let (mut position, mut played) = (Position::before(pivot), Vec::new());
        while let Some(colour) = self.finishing_move(position).or_else(|| paid_move(position)) {
            played.push(colour);
            position = self.play(position, colour);
        }
        (position, played)
    }

    /// `position` as an outside rule sees it, when the flood has `colour`.
    pub fn show(&self, position: Position<WORDS>, pivot: Pivot, colour: usize) -> FloodPosition {
        self.island.position(pivot, colour, &|region| position.flooded.has(region))
    }

    /// The solution that always touches the most regions. It takes no search, so any limit leaves time for it.
    pub fn greedy_line(&self, pivot: Pivot) -> FloodLine {
        let (_, played) = self.replay(pivot, &mut |position| {
            let colours = (0..self.colours.len()).filter(|_| position.touched != self.all);
            colours.max_by_key(|&colour| self.play(position, colour).touched.count())
        });
        self.island.line(pivot, &played)
    }
}
