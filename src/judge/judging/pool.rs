//! Spreads work over threads, each with a runner of its own, and hands back the results in order.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

use crate::run::{Runner, Start};

/// Beyond so many items, the time that forks take begins to show.
const MOST_EXACT: usize = 500;

/// Calls `work` on every item, on up to `jobs` threads, and `deliver` on each result in the items'
/// order, as soon as it is due. Stops at the first error.
pub(crate) fn in_order<Item: Sync, Done: Send>(
    items: &[Item],
    jobs: usize,
    work: impl Fn(&mut Runner, &Item) -> Result<Done> + Sync,
    mut deliver: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    let start = if items.len() <= MOST_EXACT { Start::Exact } else { Start::Quick };
    let runners = (0..jobs.max(1).min(items.len()))
        .map(|_| Runner::new(start))
        .collect::<Result<Vec<_>>>()?;
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for mut runner in runners {
            let (sender, next, work) = (sender.clone(), &next, &work);
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Relaxed);
                    let Some(item) = items.get(index) else { break };
                    if sender.send((index, work(&mut runner, item))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let mut early = HashMap::new();
        let mut due = 0;
        for (index, result) in receiver {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                deliver(result?)?;
                due += 1;
            }
        }
        Ok(())
    })
}
