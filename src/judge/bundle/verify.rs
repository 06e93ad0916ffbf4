//! Verifies a bundle: builds it alone, measures it, and runs it on its cases.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Result, bail};

use super::file::{Bundle, Rejected, write};
use super::rust::compiler::Compiler;
use super::task::{Bundler, Task};
use super::{c, rust};
use crate::interrupt;
use crate::judging::{Jury, Observer};
use crate::language::CompileError;
use crate::language::java::{self, JAVA};
use crate::program::Program;
use crate::text::{escape, read_lossy};

impl Task<'_> {
    /// Where the solution is at fault, the error is a [`CompileError`] or [`Rejected`].
    pub(crate) fn verified(&self, observer: &mut dyn Observer) -> Result<Bundle> {
        if let Some(judge) = self.judge.filter(|judge| judge.lacks_online_judge())
            && read_lossy(&self.file)?.contains("ONLINE_JUDGE")
        {
            observer.note(&format!("built without ONLINE_JUDGE, as on {}", judge.name));
        }
        let scratch = interrupt::scratch_folder()?;
        let (bundle, program) = match self.bundler() {
            Bundler::Rust => self.build_rust(scratch.path(), observer)?,
            Bundler::C => self.build_c(scratch.path(), observer)?,
            Bundler::None => self.build_as_it_is(scratch.path(), observer)?,
        };
        if let Some(excess) = self.excess(&bundle) {
            bail!(Rejected(excess));
        }
        self.run(&program, observer)?;
        let limit = match self.judge {
            Some(judge) => judge.size_limit.map(|limit| format!("; {} takes {limit}", judge.name)),
            None => Some("; --for JUDGE checks it against a judge's limit".to_owned()),
        };
        observer.tell(&format!("size: {} bytes{}", bundle.bytes.len(), limit.unwrap_or_default()));
        Ok(bundle)
    }

    fn build_rust(&self, folder: &Path, observer: &mut dyn Observer) -> Result<(Bundle, Program)> {
        let pruned = self.rust(true)?;
        let compiler = Compiler::find(&self.tool()?, self.recipe.rustc.as_deref(), self.judge)?;
        observer.tell(&compiler.describe(&pruned, self.judge));
        let whole = |pruned: &rust::Assembled| {
            self.rust(false).ok().filter(|it| it.bundle.bytes != pruned.bundle.bytes)
        };
        let warning = pruned.registry_warning();
        let (assembled, program) =
            pruned_or_whole(pruned, whole, |it| compiler.compile(it, folder), observer)
                .inspect_err(|_| warning.iter().for_each(|warning| observer.note(warning)))?;
        if let Some(judge) = self.judge {
            assembled.mismatches(judge).for_each(|mismatch| observer.note(&mismatch));
            compiler.check_against(judge, &assembled, folder, observer)?;
        }
        Ok((assembled.bundle, program))
    }

    fn build_c(&self, folder: &Path, observer: &mut dyn Observer) -> Result<(Bundle, Program)> {
        let compile = |inlined: &c::Inlined| {
            let provided = inlined.copy_kept(&folder.join("include"))?;
            self.build_alone(&inlined.bundle, folder, provided)
        };
        let whole = |pruned: &c::Inlined| {
            self.c(false).ok().filter(|it| it.bundle.bytes != pruned.bundle.bytes)
        };
        let (inlined, program) = pruned_or_whole(self.c(true)?, whole, compile, observer)?;
        Ok((inlined.bundle, program))
    }

    fn build_as_it_is(
        &self,
        folder: &Path,
        observer: &mut dyn Observer,
    ) -> Result<(Bundle, Program)> {
        let mut bundle = self.as_it_is()?;
        observer.working("compiling");
        let program = self.build_alone(&bundle, folder, None);
        if program.is_err() && self.language == &JAVA {
            self.refuse(java::own_class(&self.tool()?, &self.file).as_deref())?;
        }
        let program = program?;
        if let Some(class) = &program.main_class {
            bundle.main_class = Some(class.clone());
            bundle.name = program.compiled_as.clone().unwrap_or(bundle.name);
        }
        if let Some(class) = bundle.main_class.as_ref().filter(|class| *class != "Main")
            && self.judge.is_none_or(|judge| judge.id != "kattis")
        {
            observer
                .note(&format!("many judges start the class Main, and yours is {}", escape(class)));
        }
        Ok((bundle, program))
    }

    fn build_alone(
        &self,
        bundle: &Bundle,
        folder: &Path,
        provided: Option<PathBuf>,
    ) -> Result<Program> {
        // Java may take a class's name from the file's.
        let stem = self.file.file_stem().filter(|_| self.language == &JAVA);
        let source = folder
            .join(stem.unwrap_or("bundle".as_ref()))
            .with_added_extension(self.language.extension());
        write(&source, &bundle.bytes)?;
        self.builder.compile(&self.tool()?.alone(provided), &source).map_err(|mut error| {
            if let Some(CompileError(message)) = error.downcast_mut() {
                *message = message.replace(&folder.join("").display().to_string(), "");
            }
            error
        })
    }

    fn run(&self, program: &Program, observer: &mut dyn Observer) -> Result<()> {
        const FAILS: &str = "the bundle fails its cases";
        let plan = &self.plan;
        if plan.suite.cases.is_empty() && !is_meant_for_cases(&plan.cases_path) {
            let name = escape(&plan.name);
            observer.note(&format!("{name} has no cases, so the bundle was compiled but not run"));
            return Ok(());
        }
        plan.require_cases()?;
        let jury = Jury::new(plan, &self.builder)?;
        let result = jury.judge_suite(plan, program, &AtomicBool::new(false), observer)?;
        let status = result.exit_status();
        observer.problem_ended(result)?;
        match status {
            0 => Ok(()),
            1 => bail!(Rejected(FAILS.to_owned())),
            _ => bail!(FAILS),
        }
    }
}

/// Builds `pruned`, or else all of the user's code, in case the fault lies in what was left out.
fn pruned_or_whole<T>(
    pruned: T,
    whole: impl FnOnce(&T) -> Option<T>,
    compile: impl Fn(&T) -> Result<Program>,
    observer: &mut dyn Observer,
) -> Result<(T, Program)> {
    observer.working("compiling the bundle");
    let error = match compile(&pruned) {
        Ok(program) => return Ok((pruned, program)),
        Err(error) => error,
    };
    let Some(whole) = error.is::<CompileError>().then(|| whole(&pruned)).flatten() else {
        return Err(error);
    };
    let program = compile(&whole).map_err(|_| error)?;
    observer.note("the compiler needs code that seemed unused, so the libraries are bundled whole");
    Ok((whole, program))
}

/// Whether `folder` is, or holds, anything that is meant as a case.
fn is_meant_for_cases(folder: &Path) -> bool {
    // It may be a cargo project's `tests`, with anything in it.
    if folder.with_file_name("Cargo.toml").is_file() {
        return false;
    }
    let counts = |name: std::ffi::OsString| {
        name != crate::cases::REJECTED && !name.as_encoded_bytes().starts_with(b".")
    };
    match folder.read_dir() {
        Ok(entries) => entries.flatten().any(|entry| counts(entry.file_name())),
        Err(error) => error.kind() != std::io::ErrorKind::NotFound,
    }
}
