//! What is to be bundled and for which judge, and the bundle that each language makes of it.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::file::{Bundle, Joined, Options};
use super::judges::Judge;
use super::{bytes, c, python, rust};
use crate::judging::Observer;
use crate::language::c::{C, CPP};
use crate::language::python::PYTHON;
use crate::language::rust::RUST;
use crate::language::{Builder, Language, Mode, Source, Tool};
use crate::plan::{Plan, Subject, Typed};
use crate::text::{escape, real_path};

/// What to bundle, and how to verify it.
#[derive(clap::Args)]
pub(crate) struct Recipe {
    /// A problem or a source file [default: the one that you are working on]
    #[arg(value_name = "PROBLEM|FILE")]
    solution: Option<String>,
    /// The judge that will get the bundle, such as codeforces [default: from the problem's URL]
    #[arg(long = "for", value_name = "JUDGE", value_parser = Judge::named)]
    judge: Option<&'static Judge>,
    /// The problem's page [default: `url` in problem.toml]
    #[arg(long)]
    url: Option<String>,
    /// Go on without asking if the bundle fails a case that the source fails too
    #[arg(short, long)]
    pub(super) force: bool,
    /// Make the library code shorter
    #[arg(long)]
    minify: bool,
    /// Leave out a crate, folder of headers or Python module that the judge has; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub(super) keep: Vec<String>,
    /// Verify the bundle on these cases instead of the problem's own
    #[arg(long, value_name = "FOLDER|ZIP|FILE")]
    cases: Option<PathBuf>,
    /// Verify a Rust bundle with this compiler
    #[arg(long, value_name = "PATH")]
    pub(super) rustc: Option<PathBuf>,
}

/// What is bundled, and for whom.
pub(crate) struct Task<'a> {
    pub(super) recipe: &'a Recipe,
    pub(crate) plan: Plan,
    pub(crate) file: PathBuf,
    pub(super) language: &'static Language,
    /// The problem's page.
    pub(crate) url: Option<String>,
    pub(crate) judge: Option<&'static Judge>,
    pub(super) builder: Builder,
}

/// How a language's solution becomes one file.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bundler {
    Rust,
    C,
    Python,
    /// It must be one file already.
    None,
}

impl<'a> Task<'a> {
    pub(crate) fn new(recipe: &'a Recipe) -> Result<Self> {
        let typed = Typed { cases: recipe.cases.clone(), ..Typed::default() };
        let plan = Plan::new(&Subject::pick(recipe.solution.as_deref())?, &typed)?;
        let Source::File { path, language, .. } = plan.solution()?.clone() else {
            bail!(
                "the solution of {} is not a source file in a known language",
                escape(&plan.name)
            );
        };
        ensure!(
            recipe.rustc.is_none() || language == &RUST,
            "--rustc is for Rust; judge.toml names the compiler for {}",
            language.name
        );
        let url = recipe.url.clone().or_else(|| plan.url.clone());
        let judge = recipe.judge.or_else(|| Judge::of_url(url.as_deref()?));
        Ok(Self { recipe, plan, file: path, language, url, judge, builder: Builder::new() })
    }

    pub(super) fn bundler(&self) -> Bundler {
        match self.language {
            language if language == &RUST => Bundler::Rust,
            language if language == &CPP || language == &C => Bundler::C,
            language if language == &PYTHON => Bundler::Python,
            _ => Bundler::None,
        }
    }

    /// The compiler, as the online judge would call it on the user's own source.
    pub(super) fn tool(&self) -> Result<Tool> {
        let is_offline = self.judge.is_some_and(Judge::lacks_online_judge);
        self.plan
            .languages
            .tool(self.language, if is_offline { Mode::Offline } else { Mode::Online })
    }

    fn options(&self, prune: bool) -> Result<Options<'_>> {
        let Recipe { keep, minify, .. } = self.recipe;
        if let (Some(judge), Some(kept)) = (self.judge, keep.first())
            && let Some(crates) = judge.crates.filter(|crates| crates.value.is_empty())
            && (self.bundler() == Bundler::Rust || !judge.has_ac_library)
        {
            let kept = escape(kept);
            let source = if crates.is_confirmed { "" } else { " by all reports" };
            bail!(
                "{} provides no libraries{source}; without `--keep {kept}`, it is bundled",
                judge.name
            );
        }
        Ok(Options { language: self.language, judge: self.judge, keep, minify: *minify, prune })
    }

    pub(super) fn rust(&self, prune: bool) -> Result<rust::Assembled> {
        rust::bundle(&self.file, &self.options(prune)?)
    }

    pub(super) fn c(&self, prune: bool) -> Result<Joined> {
        c::inline(&self.file, &self.tool()?.include_folders(), &self.options(prune)?)
    }

    /// Also returns the modules that it imports from outside the user's folders.
    pub(super) fn python(&self) -> Result<(Joined, python::Outside)> {
        python::embed(&self.file, &self.tool()?.include_folders(), &self.options(true)?)
    }

    pub(super) fn as_it_is(&self) -> Result<Bundle> {
        Ok(Bundle::new(self.language, bytes::read(&self.file)?, vec![real_path(&self.file)?]))
    }

    pub(crate) fn unverified(&self, observer: &mut dyn Observer) -> Result<Bundle> {
        self.plan.remark.iter().for_each(|remark| observer.tell(remark));
        let bundle = match self.bundler() {
            Bundler::Rust => self.rust(true)?.bundle,
            Bundler::C => self.c(true)?.bundle,
            Bundler::Python => self.python()?.0.bundle,
            Bundler::None => self.as_it_is()?,
        };
        self.excess(&bundle).inspect(|excess| observer.note(excess));
        Ok(bundle)
    }

    /// How the bundle breaks the judge's size limit, if it does.
    pub(super) fn excess(&self, bundle: &Bundle) -> Option<String> {
        let (judge, size) = (self.judge?, bundle.bytes.len());
        let limit = judge.size_limit.filter(|limit| size > limit.value)?;
        let may_shrink = !self.recipe.minify && bundle.files.len() > 1;
        let advice = if may_shrink { "; try --minify" } else { "" };
        Some(format!(
            "the bundle is too large: it has {size} bytes, and {} takes {limit}{advice}",
            judge.name
        ))
    }
}
