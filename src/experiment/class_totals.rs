//! The totals of `peg classify`.

use crate::formats::Status;
use crate::peg::classify::Classification;
use std::fmt;

/// Counts of boards, indexed by a number of holes or pegs. Those with a figure left open count only as boards.
#[derive(Debug, Default)]
pub struct ClassTotals {
    by_holes: Vec<Boards>,
    by_fewest_pegs: Vec<u64>,
    by_most_pegs: Vec<u64>,
}

#[derive(Debug, Default)]
struct Boards {
    all: u64,
    solvable: u64,
    freely_solvable: u64,
}

impl ClassTotals {
    pub fn add(&mut self, known: &Classification, status: Status) {
        let boards = slot(&mut self.by_holes, known.holes);
        boards.all += 1;
        if let (Status::Solved | Status::Unsolvable, Some(fewest), Some(most)) =
            (status, known.fewest_pegs, known.most_pegs)
        {
            boards.solvable += u64::from(status == Status::Solved);
            boards.freely_solvable += u64::from(known.is_freely_solvable());
            *slot(&mut self.by_fewest_pegs, fewest) += 1;
            *slot(&mut self.by_most_pegs, most) += 1;
        }
    }

    pub fn freely_solvable(&self) -> u64 {
        self.by_holes.iter().map(|boards| boards.freely_solvable).sum()
    }
}

/// The count at `index`, for which the list grows if it must.
fn slot<T: Default>(counts: &mut Vec<T>, index: u32) -> &mut T {
    counts.resize_with(counts.len().max(index as usize + 1), T::default);
    &mut counts[index as usize]
}

/// The lines that follow the count of rows, each with a line break in front.
impl fmt::Display for ClassTotals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sizes = self.by_holes.iter().filter(|boards| boards.all > 0).count();
        for (holes, Boards { all, solvable, freely_solvable }) in self.by_holes.iter().enumerate() {
            if sizes > 1 && *all > 0 {
                write!(f, "\n{holes:>3} holes: {solvable} of {all} solvable ({freely_solvable} freely)")?;
            }
        }
        for (title, counts) in [("fewest pegs", &self.by_fewest_pegs), ("most pegs", &self.by_most_pegs)] {
            let mut separator = format!("\n{title}: ");
            for (pegs, boards) in counts.iter().enumerate().filter(|&(_, &boards)| boards > 0) {
                write!(f, "{separator}{boards} with {pegs}")?;
                separator = ", ".into();
            }
        }
        Ok(())
    }
}
