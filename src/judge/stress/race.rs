//! Looks for the first of many items that has some property, on several threads.

use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::Result;

use crate::run::Runner;

/// Calls `work` on items until one gives a value or an error, and returns that of the earliest.
/// Every item before it is finished, so the result is the same for any number of runners.
pub(super) fn first<Item, Found: Send>(
    runners: &mut [Runner],
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(&mut Runner, Item) -> Result<Option<Found>> + Sync,
) -> Result<Option<Found>> {
    let queue = Mutex::new(Some(items.enumerate()));
    let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let worker = |runner: &mut Runner| {
        loop {
            let (index, item) = queue().as_mut()?.next()?;
            if let Some(result) = work(runner, item).transpose() {
                *queue() = None;
                return Some((index, result));
            }
        }
    };
    let results: Vec<_> = thread::scope(|scope| {
        let threads: Vec<_> =
            runners.iter_mut().map(|runner| scope.spawn(|| worker(runner))).collect();
        threads.into_iter().filter_map(|thread| thread.join().expect("no worker panics")).collect()
    });
    results.into_iter().min_by_key(|&(index, _)| index).map(|(_, result)| result).transpose()
}
