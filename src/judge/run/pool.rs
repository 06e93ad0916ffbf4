//! Spreads work over threads, each with a runner of its own, and hands back the results in order.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use anyhow::Result;

use super::{Runner, Start};

/// Beyond so many runs, the time that forks take begins to show.
const MOST_EXACT: usize = 500;

pub(crate) struct Pool(Vec<Runner>);

impl Pool {
    /// With up to `jobs` threads, for about so many `items`.
    pub(crate) fn new(jobs: usize, items: usize) -> Result<Self> {
        let start = if items <= MOST_EXACT { Start::Exact } else { Start::Quick };
        let runners = (0..jobs.min(items).max(1)).map(|_| Runner::new(start));
        runners.collect::<Result<_>>().map(Self)
    }

    /// For work that is done while the pool is idle.
    pub(crate) fn runner(&mut self) -> &mut Runner {
        &mut self.0[0]
    }

    /// Calls `work` on every item, and `deliver` on each result in the items' order, as soon as
    /// it is due. Stops at the first error.
    pub(crate) fn each<Item, Done: Send>(
        &mut self,
        items: impl Iterator<Item = Item> + Send,
        work: impl Fn(&mut Runner, Item) -> Result<Done> + Sync,
        deliver: impl FnMut(Done) -> Result<()>,
    ) -> Result<()> {
        self.until(items, work, |_| false, deliver)
    }

    /// Calls `work` on items until one gives a value or an error, and returns that of the earliest.
    /// Every item before it is finished, so the result is the same for any number of threads.
    pub(crate) fn first<Item, Found: Send>(
        &mut self,
        items: impl Iterator<Item = Item> + Send,
        work: impl Fn(&mut Runner, Item) -> Result<Option<Found>> + Sync,
    ) -> Result<Option<Found>> {
        let mut found = None;
        self.until(items, work, Option::is_some, |result| {
            found = result;
            Ok(())
        })?;
        Ok(found)
    }

    /// Once a result `is_last` or an error, no further item is begun, and none after it is delivered.
    fn until<Item, Done: Send>(
        &mut self,
        items: impl Iterator<Item = Item> + Send,
        work: impl Fn(&mut Runner, Item) -> Result<Done> + Sync,
        is_last: impl Fn(&Done) -> bool + Sync,
        mut deliver: impl FnMut(Done) -> Result<()>,
    ) -> Result<()> {
        let queue = Mutex::new(Some(items.enumerate()));
        let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let next_item = || queue().as_mut()?.next();
        let worker = |runner: &mut Runner, sender: mpsc::Sender<_>| {
            while let Some((index, item)) = next_item() {
                let result = work(runner, item);
                let ends_the_work = result.as_ref().map_or(true, &is_last);
                if sender.send((index, result, ends_the_work)).is_err() || ends_the_work {
                    *queue() = None;
                }
            }
        };
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for runner in &mut self.0 {
                let sender = sender.clone();
                scope.spawn(|| worker(runner, sender));
            }
            drop(sender);
            let mut early = HashMap::new();
            let mut due = 0;
            for (index, result, ends_the_work) in receiver {
                early.insert(index, (result, ends_the_work));
                while let Some((result, ends_the_work)) = early.remove(&due) {
                    deliver(result?)?;
                    if ends_the_work {
                        return Ok(());
                    }
                    due += 1;
                }
            }
            Ok(())
        })
    }
}
