//! Proves a bundle for `bundle` and `submit`: compiles, measures and runs it, and tells how that went.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::build::{Builder, CompileError, Language, Program};
use crate::bundle::compiler::Compiler;
use crate::bundle::judges::Judge;
use crate::bundle::{self, Bundle, Options};
use crate::cases::Suite;
use crate::interrupt;
use crate::judging::{Flags, Rules};
use crate::problem::{Problem, Role};
use crate::report::{self, Report};
use crate::text::show_path;
use crate::verdict::Verdict;

/// How a bundle is made and proven.
#[derive(clap::Args)]
pub(super) struct Recipe {
    /// Use this judge's edition, flags and size limit [default: from the problem's URL]
    #[arg(long = "for", value_name = "JUDGE", value_parser = Judge::named)]
    judge: Option<&'static Judge>,
    /// Prove the bundle on this compiler
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Squeeze the library part
    #[arg(long)]
    minify: bool,
    /// Leave this crate as an import, for a judge that provides it; may be repeated
    #[arg(long, value_name = "CRATE", value_delimiter = ',')]
    keep: Vec<String>,
    /// Prove the bundle on these cases, in place of the problem's own
    #[arg(long, value_name = "FOLDER|ZIP|FILE")]
    cases: Option<PathBuf>,
}

/// What is bundled, and for whom.
pub(super) struct Task<'a> {
    recipe: &'a Recipe,
    file: PathBuf,
    problem: Option<&'a Problem>,
    pub(super) judge: Option<&'static Judge>,
}

/// A proven bundle, or the exit status of a proof that has reported its failure.
type Proof = std::result::Result<Bundle, u8>;

impl<'a> Task<'a> {
    pub(super) fn new(
        recipe: &'a Recipe,
        file: Option<&Path>,
        problem: Option<&'a Problem>,
    ) -> Result<Self> {
        let file = match (file, problem) {
            (None, Some(problem)) => {
                problem.source(Role::Solution)?.unwrap_or(problem.folder.join("main.rs"))
            }
            _ => file.context("nothing to bundle")?.to_owned(),
        };
        let is_rust = Language::of(&file) == Some(Language::Rust);
        ensure!(is_rust, "only Rust is bundled, and {} is no .rs file", show_path(&file));
        let url = problem.and_then(|problem| problem.url.as_deref());
        Ok(Self { recipe, file, problem, judge: recipe.judge.or_else(|| Judge::of_url(url?)) })
    }

    fn bundle(&self, prune: bool) -> Result<Bundle> {
        let Recipe { keep, minify, .. } = self.recipe;
        bundle::bundle(&self.file, &Options { judge: self.judge, keep, minify: *minify, prune })
    }

    /// The bundle without its proof.
    pub(super) fn unproven(&self) -> Result<Proof> {
        self.blame_solution(self.bundle(true).map(|bundle| {
            self.excess(&bundle).inspect(|excess| report::note(excess));
            Ok(bundle)
        }))
    }

    /// Bundles, compiles, measures and runs, and tells on stderr how each step went.
    pub(super) fn prove(&self) -> Result<Proof> {
        self.blame_solution(self.try_to_prove())
    }

    /// Reports code that does not compile as the verdict CE.
    fn blame_solution(&self, result: Result<Proof>) -> Result<Proof> {
        result.or_else(|error| {
            let CompileError(message) = error.downcast()?;
            let mut report = Report::on_stderr();
            let name = format!("the bundle of {}", self.name());
            report.give_up(&name, Verdict::CompileError.because(message))?;
            report.finish().map(Err)
        })
    }

    fn try_to_prove(&self) -> Result<Proof> {
        let mut bundle = self.bundle(true)?;
        let compiler = Compiler::find(self.recipe.rustc.as_deref(), self.judge)?;
        anstream::eprintln!("{}", self.describe(&compiler, &bundle));
        let folder = interrupt::scratch_folder()?;
        let spinner = report::spinner("compiling the bundle".to_owned());
        let program = (compiler.compile(&bundle, folder.path()))
            .or_else(|error| self.fall_back(error, &compiler, folder.path(), &mut bundle))?;
        let fault =
            (self.excess(&bundle)).or_else(|| self.too_new(&compiler, &bundle, folder.path()));
        drop(spinner);
        if let Some(fault) = fault {
            return refuse(1, &fault);
        }
        if let Some(suite) = self.cases()? {
            let (flags, mut report) = (Flags::default(), Report::on_stderr());
            let rules = Rules::new(&flags, self.problem, Some(&suite), &mut Builder::default())?;
            report.judge(&self.name(), &program, &suite, &rules, flags.jobs(), Vec::new())?;
            if let status @ 1.. = report.finish()? {
                return refuse(status, "the bundle fails its cases");
            }
        } else {
            let name = self.name();
            report::note(&format!("{name} has no cases, so the bundle was compiled but not run"));
        }
        let limit = self.judge.and_then(|judge| Some((judge.name, judge.size_limit?)));
        let limit = limit.map(|(judge, limit)| format!("; {judge} takes {limit}"));
        anstream::eprintln!("size: {} bytes{}", bundle.text.len(), limit.unwrap_or_default());
        Ok(Ok(bundle))
    }

    fn name(&self) -> String {
        self.problem.map_or_else(|| show_path(&self.file), |problem| problem.name.clone())
    }

    /// What the bundle uses that the judge's compiler lacks. A compiler given by the user decides alone.
    fn too_new(&self, compiler: &Compiler, bundle: &Bundle, folder: &Path) -> Option<String> {
        let judge = self.judge.filter(|_| self.recipe.rustc.is_none())?;
        let (name, theirs) = (judge.name, judge.rustc?);
        let Some(uses) = compiler.find_too_new(bundle, theirs.value, folder) else {
            report::note(&format!(
                "nothing shows that {name}'s older rustc takes this; --rustc PATH would"
            ));
            return None;
        };
        (!uses.is_empty()).then(|| {
            format!(
                "the bundle is too new for {name}, which has rustc {theirs}:\n{uses}\
                 If it has a newer one by now, prove the bundle with --rustc PATH."
            )
        })
    }

    /// Tries the libraries whole, in case the fault lies in what was left out.
    fn fall_back(
        &self,
        error: anyhow::Error,
        compiler: &Compiler,
        folder: &Path,
        bundle: &mut Bundle,
    ) -> Result<Program> {
        let whole = error.is::<CompileError>().then(|| self.bundle(false).ok()).flatten();
        let Some(whole) = whole.filter(|whole| whole.text != bundle.text) else {
            return Err(error);
        };
        let program = compiler.compile(&whole, folder).map_err(|_| error)?;
        report::note("rustc needs an item that seemed unused, so the libraries are bundled whole");
        *bundle = whole;
        Ok(program)
    }

    fn cases(&self) -> Result<Option<Suite>> {
        match (&self.recipe.cases, self.problem) {
            (Some(cases), _) => Suite::find(cases).map(Some),
            (None, Some(problem)) if has_files(&problem.testdata) => {
                Suite::find(&problem.testdata).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// The compiler that proves the bundle, beside the judge's.
    fn describe(&self, compiler: &Compiler, bundle: &Bundle) -> String {
        let ours =
            format!("rustc {}, edition {}, {}", compiler.version, bundle.edition, compiler.flags);
        let Some(judge) = self.judge else {
            return format!("compiler: {ours}\njudge:    not known; --for JUDGE names one");
        };
        let fact = |fact: Option<String>| fact.unwrap_or("unknown".to_owned());
        format!(
            "compiler: {ours}\njudge:    {}, rustc {}, edition {}",
            judge.name,
            fact(judge.rustc.map(|it| it.to_string())),
            fact(judge.edition.map(|it| it.to_string())),
        )
    }

    /// How the bundle breaks the judge's size limit, if it does.
    fn excess(&self, bundle: &Bundle) -> Option<String> {
        let (judge, size) = (self.judge?, bundle.text.len());
        let limit = judge.size_limit.filter(|limit| size > limit.value)?;
        let advice = if self.recipe.minify { "" } else { "; try --minify" };
        Some(format!(
            "the bundle is too large: it has {size} bytes, and {} takes {limit}{advice}",
            judge.name
        ))
    }
}

/// Whether a folder holds anything that is meant as a case.
fn has_files(testdata: &Path) -> bool {
    let counts = |name: std::ffi::OsString| {
        name != crate::cases::REJECTED && !name.as_encoded_bytes().starts_with(b".")
    };
    match testdata.read_dir() {
        Ok(entries) => entries.flatten().any(|entry| counts(entry.file_name())),
        Err(error) => error.kind() != std::io::ErrorKind::NotFound,
    }
}

fn refuse(status: u8, reason: &str) -> Result<Proof> {
    report::error(reason);
    Ok(Err(status))
}
