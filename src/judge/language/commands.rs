//! Builds and runs a simple language: one that is only two command lines.
//!
//! The compiler gets a copy of the source, alone in a folder. So it leaves nothing beside the user's
//! file, and the source is all that the cache has to account for.

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::BUILT_IN;
use super::cache::{Built, Compiled, Recipe, modified};
use super::compiler::{compile, identity_of, with_true_name};
use super::tool::Tool;
use crate::program::Program;
use crate::{environment, text};

pub(super) fn build(tool: &Tool, source: &Path) -> Result<Program> {
    let name = source.file_name().unwrap_or_default();
    let built = match &tool.build[..] {
        [] => None,
        words => {
            // In `sh build.sh {source}`, the script is the compiler.
            let scripts: Vec<_> = words[1..].iter().map(|word| modified(word.as_ref())).collect();
            let how = (identity_of(&words[..1]), words, scripts);
            Some(Recipe::new(how, source)?.built(|built| compile_copy(words, source, built))?)
        }
    };
    // With `run = "{binary}"` and nothing to build, the source is a script.
    let binary = built.as_ref().map_or(source.to_owned(), Built::executable);
    let mut program = Program::command(filled_in(&tool.run, source, &binary));
    let starter = Path::new(&tool.run[0]).file_name().unwrap_or_default().to_string_lossy();
    let mut runtimes = BUILT_IN.iter().filter_map(|language| language.runtime);
    program.runtime = runtimes.find(|runtime| runtime.name == starter.trim_end_matches(EXE_SUFFIX));
    if let Some(built) = built {
        program.warnings = built.warnings();
        program.compiled_as = Some(name.to_string_lossy().into_owned());
    }
    Ok(program)
}

fn compile_copy(words: &[String], source: &Path, built: &Built) -> Result<Compiled> {
    let copy = built.0.join(source.file_name().unwrap_or_default());
    io::copy(&mut text::open(source)?, &mut fs_err::File::create(&copy)?)?;
    let words = filled_in(words, &copy, &built.executable());
    let mut command = Command::new(&words[0]);
    let said = compile(environment::restrict(&mut command).args(&words[1..]).current_dir(&built.0));
    // Many compilers report their progress, so what a successful one has said is no warning.
    with_true_name(said, &copy, source).map(|_| Compiled::default())
}

/// Puts the two paths into a command. Each stays within its word, whatever it holds.
fn filled_in(words: &[String], source: &Path, binary: &Path) -> Vec<OsString> {
    let fill = |word: &String| {
        let around_source = word.split("{source}").map(|part| {
            let around_binary: Vec<_> = part.split("{binary}").map(OsStr::new).collect();
            around_binary.join(binary.as_os_str())
        });
        around_source.collect::<Vec<_>>().join(source.as_os_str())
    };
    words.iter().map(fill).collect()
}
