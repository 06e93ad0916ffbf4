//! Verifies a bundle: builds it alone, measures it, and runs it on its cases.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::cases::Objection;
use super::file::{Bundle, Joined, Rejected, write};
use super::rust::compiler::Compiler;
use super::task::{Bundler, Task};
use super::{c, rust};
use crate::interrupt;
use crate::judging::Observer;
use crate::language::CompileError;
use crate::language::java::{self, JAVA};
use crate::program::Program;
use crate::text::{escape, read_lossy, show_path};

impl Task<'_> {
    /// Where the solution is at fault, the error is a [`CompileError`] or [`Rejected`]. `insists`
    /// asks the user whether to go on after a failure that a right solution can have.
    pub(crate) fn verified(
        &self,
        insists: impl FnOnce() -> Result<bool>,
        observer: &mut dyn Observer,
    ) -> Result<Bundle> {
        self.plan.remark.iter().for_each(|remark| observer.tell(remark));
        if let Some(judge) = self.judge.filter(|judge| judge.lacks_online_judge())
            && read_lossy(&self.file)?.contains("ONLINE_JUDGE")
        {
            observer.note(&format!("built without ONLINE_JUDGE, as on {}", judge.name));
        }
        let scratch = interrupt::scratch_folder()?;
        let mut objections = Vec::new();
        let (bundle, program) = match self.bundler() {
            Bundler::Rust => self.build_rust(scratch.path(), observer)?,
            Bundler::C => self.build_c(scratch.path(), observer)?,
            Bundler::Python => self.build_python(scratch.path(), &mut objections, observer)?,
            Bundler::None => self.build_as_it_is(scratch.path(), observer)?,
        };
        objections.extend(self.run_cases(&program, observer)?);
        if let Some(standards) = &bundle.standards {
            observer.tell(&format!("standard: choose {standards}"));
        }
        match self.excess(&bundle) {
            Some(reason) => objections.push(Objection { reason, blames_solution: true }),
            None => observer.tell(&self.size_of(&bundle)),
        }
        objections.iter().for_each(|objection| observer.tell(&objection.reason));
        if objections.is_empty() || self.recipe.force || insists()? {
            return Ok(bundle);
        }
        const REFUSAL: &str = "stopped; if you are sure that the solution is right, add --force";
        match objections.iter().all(|objection| objection.blames_solution) {
            true => bail!(Rejected(REFUSAL.to_owned())),
            false => bail!(REFUSAL),
        }
    }

    fn size_of(&self, bundle: &Bundle) -> String {
        let limit = match self.judge {
            Some(judge) => judge.size_limit.map(|limit| format!("; {} takes {limit}", judge.name)),
            None => Some("; --for JUDGE checks it against a judge's limit".to_owned()),
        };
        format!("size: {} bytes{}", bundle.bytes.len(), limit.unwrap_or_default())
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
        let compile = |inlined: &Joined| {
            let provided = inlined.copy_kept(&folder.join("include"))?;
            self.build_alone(&inlined.bundle, folder, provided)
        };
        let whole = |pruned: &Joined| {
            self.c(false).ok().filter(|it| it.bundle.bytes != pruned.bundle.bytes)
        };
        let (mut inlined, program) = pruned_or_whole(self.c(true)?, whole, compile, observer)?;
        if let (Some(built), Some(source)) = (program.standard, &program.source) {
            observer.working("trying other C++ standards");
            let tool = self.tool()?.alone(inlined.copy_kept(&folder.join("include"))?);
            inlined.bundle.standards = Some(c::Standards::of(&tool, source, built).to_string());
        }
        Ok((inlined.bundle, program))
    }

    fn build_python(
        &self,
        folder: &Path,
        objections: &mut Vec<Objection>,
        observer: &mut dyn Observer,
    ) -> Result<(Bundle, Program)> {
        let (joined, outside) = self.python()?;
        observer.working("compiling the bundle");
        let provided = joined.copy_kept(&folder.join("include"))?;
        let program = self.build_alone(&joined.bundle, folder, provided)?;
        let doubtful = outside.doubtful(&program, &self.plan.rules.limits());
        for name in doubtful.left_behind {
            let reason = format!(
                "`{}` is not in the bundle, and Python does not have it; if it is your own, add \
                 its folder to `include` under [python] in judge.toml",
                escape(name)
            );
            objections.push(Objection { reason, blames_solution: true });
        }
        for name in doubtful.installed {
            observer.note(&format!(
                "`{}` is installed on this computer, and is not in the bundle; if the judge \
                 lacks it, copy it beside the solution or into an include folder",
                escape(name)
            ));
        }
        Ok((joined.bundle, program))
    }

    fn build_as_it_is(
        &self,
        folder: &Path,
        observer: &mut dyn Observer,
    ) -> Result<(Bundle, Program)> {
        let mut bundle = self.as_it_is()?;
        observer.working("compiling");
        let program = self.build_alone(&bundle, folder, None);
        if program.is_err()
            && self.language == &JAVA
            && let Some(class) = java::own_class(&self.tool()?, &self.file)
        {
            bail!(
                "{} uses your class `{}`; Java is not bundled, so copy that class into the file",
                show_path(&self.file),
                escape(class)
            );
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
