//! Turns a post of the Competitive Companion browser extension into a problem.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::manifest::Manifest;
use super::name;
use super::scaffold::{self, Draft};
use crate::cases::{Stored, Suite};
use crate::interrupt::scratch_folder;
use crate::problem::{Problem, Repository};
use crate::settings::Settings;

const MOST_SAMPLES: usize = 1000;
const LONGEST_TITLE: usize = 1000;

/// One problem, as the extension sends it. Other tools send less, so most fields are optional.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Post {
    name: String,
    url: Option<String>,
    /// Milliseconds.
    time_limit: Option<f64>,
    /// Megabytes, by which judges mean MiB.
    memory_limit: Option<f64>,
    tests: Vec<Sample>,
    interactive: Option<bool>,
    input: Option<Stream>,
    output: Option<Stream>,
    pub(crate) batch: Option<Batch>,
}

#[derive(Debug, Deserialize)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Debug, Deserialize)]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
}

/// The problems of one contest share an id.
#[derive(Debug, Deserialize)]
pub(crate) struct Batch {
    pub(crate) id: String,
    pub(crate) size: usize,
}

/// What became of a post.
pub(crate) enum Arrival {
    New(Problem),
    /// It was sent before, so at most its samples were added.
    Known(Problem, Stored),
}

impl Post {
    pub(crate) fn parse(body: &[u8]) -> Result<Self> {
        let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
        let post: Self = serde_json::from_slice(body).context("it is no problem in JSON")?;
        ensure!(post.tests.len() <= MOST_SAMPLES, "it has more than {MOST_SAMPLES} samples");
        ensure!(post.name.len() <= LONGEST_TITLE, "its title is over {LONGEST_TITLE} bytes long");
        Ok(post)
    }

    pub(crate) fn title(&self) -> String {
        self.name.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn sample_count(&self) -> usize {
        self.tests.len()
    }

    /// The time limit and the memory limit, each in a layer of its own, since either may be absurd.
    fn limits(&self) -> [Settings; 2] {
        let time_limit = self.time_limit.map(|milliseconds| milliseconds / 1000.0);
        [
            Settings { time_limit, ..Settings::default() },
            Settings { memory_limit: self.memory_limit, ..Settings::default() },
        ]
    }

    /// What the user must still see to.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        for error in self.limits().iter().filter_map(|limit| limit.validate().err()) {
            remarks.push(format!("{error}, so the template's limit applies"));
        }
        if self.interactive == Some(true) {
            remarks.push("it is interactive: judging it takes an interactor beside main".into());
        }
        let streams = [&self.input, &self.output].into_iter().flatten();
        if streams.into_iter().any(|stream| !stream.kind.starts_with("std")) {
            remarks.push("its judge uses named files, but here cases use stdin and stdout".into());
        }
        remarks
    }

    /// Makes the problem, under a free name, unless one has its title and address already.
    pub(crate) fn deliver(&self, repository: &Repository) -> Result<Arrival> {
        let folder = scratch_folder()?;
        for (number, sample) in (1..).zip(&self.tests) {
            fs::write(folder.path().join(format!("sample-{number}.in")), &sample.input)?;
            fs::write(folder.path().join(format!("sample-{number}.out")), &sample.output)?;
        }
        let samples = Suite::find_or_none(folder.path())?;
        let (title, url) = (self.title(), self.url.clone().filter(|url| !url.is_empty()));

        let manifest = Manifest::open(&repository.root)?;
        let names = repository.names()?;
        let mut problems = names.iter().filter_map(|name| repository.problem(name).ok());
        // Both must match: some judges have one address for a whole contest.
        if let Some(problem) = problems.find(|known| known.title == title && known.url == url) {
            let stored = samples.store_in(&problem.testdata)?;
            return Ok(Arrival::Known(problem, stored));
        }
        let is_free = |name: &String| {
            scaffold::check_name(repository, &manifest, name).is_ok()
                && !repository.root.join("testdata").join(name).exists()
        };
        let name = name::candidates(&title).take(10_000).find(is_free).context("no free name")?;
        let [time, memory] = self.limits().map(|limit| limit.validate().map(|()| limit));
        let draft = Draft {
            title: Some(title),
            url,
            time_limit: time.unwrap_or_default().time_limit,
            memory_limit: memory.unwrap_or_default().memory_limit,
            samples,
        };
        scaffold::create(repository, manifest, &name, &draft).map(Arrival::New)
    }
}
