//! Reads a stream on another thread, so that Ctrl-C ends the wait for one that has stalled.
//!
//! Records change threads many at a time, since waking a thread for each would cost more than an easy row does.

use super::signals;
use crate::experiment::Puzzles;
use crate::formats::Record;
use crate::search::lock;
use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

/// The reader waits once its records take this much memory.
const MAX_BYTES: usize = 1 << 19;
/// The longest that a record waits for others.
const MAX_WAIT: Duration = Duration::from_millis(2);

#[derive(Default)]
struct Waiting {
    records: VecDeque<Record>,
    bytes: usize,
    has_ended: bool,
}

/// The same puzzles, which end early at an interrupt.
pub fn until_interrupted(puzzles: Puzzles) -> Puzzles {
    let shared = Arc::new((Mutex::new(Waiting::default()), Condvar::new()));
    let for_reader = shared.clone();
    let reader = std::thread::spawn(move || {
        let (waiting, changed) = &*for_reader;
        for record in puzzles {
            let mut waiting = lock(waiting);
            waiting.bytes += size_of::<Record>() + record.cells().map(String::len).sum::<usize>();
            waiting.records.push_back(record);
            if waiting.bytes >= MAX_BYTES {
                changed.notify_all();
                drop(changed.wait_while(waiting, |waiting| waiting.bytes >= MAX_BYTES));
            }
        }
        lock(waiting).has_ended = true;
        changed.notify_all();
    });
    let (stop, mut taken) = (signals::interrupt_flag(), VecDeque::new());
    Box::new(std::iter::from_fn(move || {
        let (waiting, changed) = &*shared;
        while taken.is_empty() && !stop.load(Relaxed) {
            let is_gone = reader.is_finished();
            let is_filling = |waiting: &mut Waiting| waiting.bytes < MAX_BYTES && !waiting.has_ended;
            let woken = changed.wait_timeout_while(lock(waiting), MAX_WAIT, is_filling);
            let (mut waiting, _) = woken.unwrap_or_else(PoisonError::into_inner);
            if waiting.records.is_empty() && (waiting.has_ended || is_gone) {
                assert!(waiting.has_ended, "the reader says when the input ends");
                break;
            }
            std::mem::swap(&mut taken, &mut waiting.records);
            waiting.bytes = 0;
            changed.notify_all();
        }
        taken.pop_front()
    }))
}
