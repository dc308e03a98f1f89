//! KAMI and Flood-It.

mod dominance;
mod free;
mod graph;
mod lanes;
mod naive;
mod neighbours;
mod parts;
mod pivot;
mod planes;
mod position;
mod proof;
#[cfg(test)]
mod proof_tests;
mod rule;
mod rule_check;
mod solver;
mod tasks;

pub use graph::RegionGraph;
pub use parts::FloodPart;
pub use position::{FloodPosition, Region};
pub use proof::FloodProof;
pub use rule::{FloodRule, register_flood_rule};
pub use rule_check::{check_flood_rule, check_flood_rule_on};
pub use solver::FloodSolver;
