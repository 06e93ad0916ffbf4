//! One build, in a process of its own.
//!
//! A source can make its compiler read any file and run for ever, and the judge itself reads the
//! files that a source names. So the whole build is a run like any other: confined, and under limits.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::language::{self, Builder, CompileError, Language, Languages, Mode, SharedCache, Tool};
use crate::program::Program;
use crate::settings::Settings;
use crate::text::crop;

/// The first argument that makes `judge` carry out an order.
pub(crate) const ARGUMENT: &str = "__build";

const LONGEST_MESSAGE: usize = 4000;

/// One way to build the sources of a language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Manner {
    /// Whether `ONLINE_JUDGE` is defined.
    pub(super) is_online: bool,
    /// An index into [`Tool::standards`].
    pub(super) standard: usize,
    pub(super) has_crash_checks: bool,
}

impl Manner {
    /// `None` if the language cannot be built in this manner.
    pub(super) fn tool(
        self,
        languages: &Languages,
        language: &'static Language,
    ) -> Result<Option<Tool>> {
        let mode = if self.is_online { Mode::Online } else { Mode::Offline };
        let tool = languages.tool(language, mode)?;
        let tool = match tool.standards().get(self.standard) {
            Some(Some(standard)) => tool.with_standard(*standard),
            Some(None) => tool,
            None => return Ok(None),
        };
        Ok(if self.has_crash_checks { tool.with_crash_checks() } else { Some(tool) })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Order {
    pub(super) source: OsString,
    /// The teacher's `judge.toml`.
    pub(super) setup_file: Option<OsString>,
    pub(super) manner: Manner,
    pub(super) cache: SharedCache,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    Built(Description),
    /// The compiler's message.
    Refused(String),
    /// The source is not to blame.
    Failed(String),
}

/// The parts of a [`Program`] that its runs need.
#[derive(Serialize, Deserialize)]
pub(super) struct Description {
    words: Vec<OsString>,
    variables: Vec<(OsString, OsString)>,
    runtime: Option<String>,
    compiled_as: Option<String>,
}

impl Description {
    fn of(mut program: Program) -> Self {
        // Without the runtime, the words do not depend on the limits.
        let runtime = program.runtime.take().map(|runtime| runtime.name.to_owned());
        let words = program.words(&Settings::default().limits());
        Self { words, runtime, variables: program.variables, compiled_as: program.compiled_as }
    }

    pub(super) fn executable(&self) -> PathBuf {
        self.words.first().cloned().unwrap_or_default().into()
    }

    pub(super) fn into_program(self, source: &Path) -> Program {
        let mut program = Program::command(self.words);
        program.runtime = self.runtime.as_deref().and_then(language::runtime_named);
        program.variables = self.variables;
        program.compiled_as = self.compiled_as;
        program.source = Some(source.to_owned());
        program
    }
}

/// Reads an order, carries it out, and writes the reply.
pub(crate) fn serve(order: impl io::Read, mut out: impl io::Write) -> Result<()> {
    let reply = match build(serde_json::from_reader(io::BufReader::new(order))?) {
        Ok(program) => Reply::Built(Description::of(program)),
        Err(error) => match error.downcast() {
            Ok(CompileError(message)) => Reply::Refused(crop(&message, LONGEST_MESSAGE)),
            Err(error) => Reply::Failed(crop(&format!("{error:#}"), LONGEST_MESSAGE)),
        },
    };
    serde_json::to_writer(&mut out, &reply)?;
    Ok(out.flush()?)
}

fn build(order: Order) -> Result<Program> {
    order.cache.install();
    let config = order.setup_file.map(|file| Config::read(file.as_ref())).transpose()?;
    let languages = Languages::new(&config.unwrap_or_default())?;
    let source = Path::new(&order.source);
    let language = languages.of(source).context("no language has this extension")?;
    let tool = order.manner.tool(&languages, language)?.context("it cannot be built so")?;
    Builder::new().compile(&tool, source)
}
