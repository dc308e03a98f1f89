//! Shares out tasks that need no state of their own.

use crate::puzzle::Limit;
use crate::search::{Budget, lock};
use std::sync::Mutex;

/// Calls `task` with each of `items`, started in order, on every idle core. It stops at the first error.
pub fn for_each<I: ExactSizeIterator + Send>(
    items: I,
    budget: &Budget,
    task: impl Fn(I::Item) -> Result<(), Limit> + Sync,
) -> Result<(), Limit> {
    let (count, items) = (items.len(), Mutex::new(items));
    let next = || lock(&items).next();
    repeat(count, budget, &|| next().map_or(Ok(()), &task))
}

/// The part of [`for_each`] that is compiled once, and not for each width of bitboard.
fn repeat(count: usize, budget: &Budget, task: &(dyn Fn() -> Result<(), Limit> + Sync)) -> Result<(), Limit> {
    budget.workers().share(count, || (), |(), _| task()).map(drop)
}
