//! Reads a post of the Competitive Companion browser extension.

use std::io::BufReader;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use toml_edit::Value;

use super::details::Details;
use crate::settings::Settings;
use crate::text::{self, escape};

const MOST_SAMPLES: usize = 1000;
const LONGEST_TITLE: usize = 1000;

/// One problem, as the extension sends it. Other tools send less, so most fields are optional.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Post {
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
    pub(super) batch: Option<Batch>,
}

#[derive(Debug, Deserialize)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    /// `stdin`, `stdout`, `file` or `regex`.
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

/// The problems of one contest share an id.
#[derive(Debug, Deserialize)]
pub(super) struct Batch {
    pub(super) id: String,
    pub(super) size: usize,
}

impl Post {
    pub(super) fn parse(body: &[u8]) -> Result<Self> {
        let body = BufReader::new(text::decoded(body));
        let post: Self = serde_json::from_reader(body).context("expected a problem as JSON")?;
        ensure!(post.tests.len() <= MOST_SAMPLES, "it has more than {MOST_SAMPLES} samples");
        ensure!(post.name.len() <= LONGEST_TITLE, "its title is over {LONGEST_TITLE} bytes long");
        Ok(post)
    }

    pub(super) fn title(&self) -> String {
        self.name.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The problem, and notes on what the user must see to.
    pub(super) fn details(&self) -> (Details, Vec<String>) {
        let mut details = Details {
            title: Some(self.title()),
            url: self.url.clone().filter(|url| !url.is_empty()),
            settings: Vec::new(),
            samples: self.samples(),
        };
        let mut notes = Vec::new();
        // One by one, so that an absurd value does not cost the others.
        for (key, value) in self.settings() {
            let line = format!("{key} = {value}");
            let setting = toml_edit::de::from_str::<Settings>(&line);
            let setting = setting.map_err(|error| anyhow!("{key}: {}", error.message()));
            match setting.and_then(|setting| setting.validate()) {
                Ok(()) if value.is_str() => {
                    notes.push(format!("it uses a named file: {}", escape(&line)));
                    details.settings.push((key, value));
                }
                Ok(()) => details.settings.push((key, value)),
                Err(error) => notes.push(format!("{error}, so it was left out")),
            }
        }
        if self.has_downloaded_input() {
            notes.push(
                "its input is a file that you download; here cases use stdin and stdout".into(),
            );
        }
        (details, notes)
    }

    fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    /// The sample of an interactive problem is one possible dialogue. It is neither an interactor's
    /// input nor an answer, so it is kept under a name that is no case.
    fn samples(&self) -> Vec<(String, String)> {
        let mut files = Vec::new();
        for (number, Sample { input, output }) in (1..).zip(&self.tests) {
            if self.is_interactive() {
                let text = format!("The solution reads:\n{input}\nThe solution prints:\n{output}");
                files.push((format!("dialogue-{number}.md"), text));
            } else {
                files.push((format!("sample-{number}.in"), input.clone()));
                files.push((format!("sample-{number}.out"), output.clone()));
            }
        }
        files
    }

    /// Such a judge, as Hacker Cup is, gives a pattern for the input's name and takes an output file.
    fn has_downloaded_input(&self) -> bool {
        self.input.as_ref().is_some_and(|input| input.kind == "regex")
    }

    fn settings(&self) -> impl Iterator<Item = (&'static str, Value)> {
        let file = |stream: &Option<Stream>| {
            let uses_streams = self.has_downloaded_input() || self.is_interactive();
            let stream = stream.as_ref().filter(|it| it.kind == "file" && !uses_streams);
            Some(stream?.file_name.as_deref().unwrap_or_default().into())
        };
        let settings = [
            ("time-limit", self.time_limit.map(|milliseconds| (milliseconds / 1000.0).into())),
            ("memory-limit", self.memory_limit.map(|mebibytes| (mebibytes as i64).into())),
            ("interactive", self.is_interactive().then(|| true.into())),
            ("input-file", file(&self.input)),
            ("output-file", file(&self.output)),
        ];
        settings.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }
}
