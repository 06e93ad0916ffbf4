//! Makes a problem of each post from the browser, and counts the posts of a contest.

use std::collections::HashMap;
use std::sync::mpsc::Receiver;

use anyhow::{Context, Result};

use super::companion::Post;
use super::details::Made;
use super::new::Maker;
use super::server::{self, Delivery};
use crate::text::{crop, escape};

pub(crate) struct Listener {
    pub(crate) port: u16,
    pub(crate) maker: Maker,
    requests: Receiver<Delivery>,
    /// The batches that are under way, by id.
    batches: HashMap<String, Progress>,
}

pub(crate) enum Event {
    /// A request was turned away, for this reason.
    Refused(String),
    Posted(Result<Box<Received>>, Progress),
}

/// What became of a post.
pub(crate) struct Received {
    pub(crate) made: Made,
    /// What the user must see to.
    pub(crate) notes: Vec<String>,
}

/// How far a batch has come. The problems of a contest are one batch, and so is a lone problem.
#[derive(Clone, Default)]
pub(crate) struct Progress {
    pub(crate) posted: usize,
    pub(crate) size: usize,
    /// What names the first problem that was stored.
    pub(crate) first: Option<String>,
    pub(crate) has_failure: bool,
}

impl Progress {
    pub(crate) fn is_complete(&self) -> bool {
        self.posted >= self.size
    }
}

impl Listener {
    pub(crate) fn start(maker: Maker, port: u16) -> Result<Self> {
        let (port, requests) = server::start(port)?;
        Ok(Self { port, maker, requests, batches: HashMap::new() })
    }

    /// Waits for the next request, and acts on it.
    pub(crate) fn wait(&mut self) -> Result<Event> {
        let post = match self.requests.recv().context("the listener has stopped")? {
            Ok(post) => post,
            Err(refusal) => return Ok(Event::Refused(refusal.reason)),
        };
        let received = self.store(&post).with_context(|| crop(&escape(post.title()), 80));
        let (id, size) = post.batch.map_or((String::new(), 1), |batch| (batch.id, batch.size));
        let mut progress = self.batches.remove(&id).unwrap_or_default();
        progress.posted += 1;
        progress.size = size;
        match &received {
            Ok(received) => _ = progress.first.get_or_insert_with(|| received.made.word.clone()),
            Err(_) => progress.has_failure = true,
        }
        if !progress.is_complete() {
            self.batches.insert(id, progress.clone());
        }
        Ok(Event::Posted(received.map(Box::new), progress))
    }

    fn store(&self, post: &Post) -> Result<Received> {
        let (details, notes) = post.details();
        Ok(Received { made: self.maker.receive(&details)?, notes })
    }
}
