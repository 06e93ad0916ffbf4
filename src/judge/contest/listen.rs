//! Makes a problem of each post from the browser, and counts the posts of a contest.

use std::collections::HashMap;
use std::sync::mpsc::Receiver;

use anyhow::{Context, Result};

use super::companion::Post;
use super::manifest::Manifest;
use super::server::{self, Delivery};
use super::{name, new};
use crate::cases::Stored;
use crate::plan::Setup;
use crate::problem::{Problem, Workspace};
use crate::text::{crop, escape};

/// How many of `a`, `a-2`, `a-3` and so on are tried.
const MOST_NAMES: usize = 10_000;

pub(crate) struct Listener {
    pub(crate) port: u16,
    workspace: Workspace,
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
pub(crate) enum Received {
    New {
        problem: Problem,
        samples: usize,
        notes: Vec<String>,
    },
    /// It was sent before, so at most its samples were added.
    Known {
        problem: Problem,
        stored: Stored,
    },
}

/// How far a batch has come. The problems of a contest are one batch, and so is a lone problem.
#[derive(Clone, Default)]
pub(crate) struct Progress {
    pub(crate) posted: usize,
    pub(crate) size: usize,
    /// The name of the first problem that was stored.
    pub(crate) first: Option<String>,
    pub(crate) has_failure: bool,
}

impl Progress {
    pub(crate) fn is_complete(&self) -> bool {
        self.posted >= self.size
    }
}

impl Listener {
    pub(crate) fn start(workspace: Workspace, port: u16) -> Result<Self> {
        // A mistake in it shows now, and not when the contest has begun.
        Setup::of(&workspace)?;
        let (port, requests) = server::start(port)?;
        Ok(Self { port, workspace, requests, batches: HashMap::new() })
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
            Ok(Received::New { problem, .. } | Received::Known { problem, .. }) => {
                progress.first.get_or_insert_with(|| problem.name.clone());
            }
            Err(_) => progress.has_failure = true,
        }
        if !progress.is_complete() {
            self.batches.insert(id, progress.clone());
        }
        Ok(Event::Posted(received.map(Box::new), progress))
    }

    /// Makes the problem, under a free name, unless one has its title and address already.
    fn store(&self, post: &Post) -> Result<Received> {
        let (details, _samples_folder, notes) = post.details()?;
        let (workspace, title) = (&self.workspace, post.title());
        let manifest = Manifest::open(&workspace.root)?;
        let names = workspace.names()?;
        let mut problems = names.iter().filter_map(|name| workspace.problem(name).ok());
        // Both must match: some judges have one address for a whole contest.
        if let Some(problem) = problems.find(|old| old.title == title && old.url == details.url) {
            let stored = details.samples.store_in(&problem.testdata)?;
            return Ok(Received::Known { problem, stored });
        }
        let is_free = |name: &String| {
            new::check_name(workspace, &manifest, name).is_ok()
                && !workspace.root.join("testdata").join(name).exists()
        };
        let name =
            name::candidates(&title).take(MOST_NAMES).find(is_free).context("no free name")?;
        let problem = new::create_in(workspace, manifest, &name, &details)?;
        Ok(Received::New { problem, samples: details.samples.cases.len(), notes })
    }
}
