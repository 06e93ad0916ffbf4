//! Builds a Java file, whatever it is called, and finds the class to start.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::class_file::{self, Main};
use super::{JAVA, JVM, LOCALE};
use crate::environment::{self, can_be_listed};
use crate::language::c::lines;
use crate::language::cache::{Built, Compiled, Recipe};
use crate::language::compiler::{CompileError, compile, identity_of, with_true_name};
use crate::language::{Builder, Language, Mode, Tool};
use crate::program::Program;
use crate::text::{self, show_path};

/// In a build's folder: the class to start, and the name under which the source compiled.
const NAMES: &str = "main-class";
/// In a build's folder: the other sources of the package, where they do not lie in its folder.
const NEIGHBOURS: &str = "neighbours";

pub(super) fn build(builder: &Builder, tool: &Tool, source: &Path) -> Result<Program> {
    let layout = Layout::of(tool, source);
    builder.record(sources_in(&layout.home));
    let recipe = recipe(tool, source)?;
    let built = recipe.built(|Built(folder)| compile_in(folder, tool, source, &layout))?;
    builder.record(recipe.files_read());
    let names = text::read(&built.0.join(NAMES))?;
    let (main, file) = names.split_once(' ').unwrap_or_default();

    // The JVM of the same JDK.
    let mut words: Vec<OsString> = vec![Path::new(&tool.name[0]).with_file_name("java").into()];
    let code = text::read_lossy(source)?;
    let opens_files = tool.is_debug() && code.contains("ONLINE_JUDGE") && code.contains("new File");
    if tool.mode == Mode::Online || opens_files {
        words.push("-DONLINE_JUDGE=true".into());
    }
    words.extend(tool.debug_flags_or(&["-ea"]).into_iter().map(Into::into));
    let class_path = env::join_paths([&built.0].into_iter().chain(&tool.include))?;
    words.extend(["-cp".into(), class_path, main.into()]);
    let mut program = Program::command(words);
    if opens_files {
        program.notes.push("run with ONLINE_JUDGE, since it would open a file without".into());
    }
    program.runtime = Some(&JVM);
    program.warnings = built.warnings();
    program.compiled_as = Some(file.to_owned());
    program.main_class = Some(main.to_owned());
    Ok(program)
}

/// The name of another source of the user's that `source` needs, as javac finds it.
pub(crate) fn own_class(tool: &Tool, source: &Path) -> Option<String> {
    build(&Builder::new(), tool, source).ok()?;
    let files = recipe(tool, source).ok()?.files_read();
    let file = files.iter().find(|file| file.is_file())?;
    Some(file.file_stem()?.to_string_lossy().into_owned())
}

fn recipe<'a>(tool: &Tool, source: &'a Path) -> Result<Recipe<'a>> {
    // A new class may hide one of the library's.
    let neighbours = Layout::of(tool, source).neighbours();
    Recipe::new((identity_of(&tool.name), &tool.flags, &tool.include, neighbours), source)
}

/// Where the other classes of a source lie.
struct Layout {
    /// The source's own folder.
    home: PathBuf,
    /// `a/b` for `package a.b;`.
    package: PathBuf,
    /// The folders in which javac finds a class by its package's name.
    roots: Vec<PathBuf>,
}

impl Layout {
    fn of(tool: &Tool, source: &Path) -> Self {
        let home = source.parent().unwrap_or(source).to_owned();
        let package = package_of(source);
        let depth = if home.ends_with(&package) { package.iter().count() } else { 0 };
        let root = home.ancestors().nth(depth).unwrap_or(&home).to_owned();
        Self { roots: [&[root], &tool.include[..]].concat(), home, package }
    }

    /// The sources that a name without a package may stand for.
    fn neighbours(&self) -> BTreeSet<PathBuf> {
        let folders = self.roots.iter().map(|root| root.join(&self.package));
        folders.chain([self.home.clone()]).flat_map(|folder| sources_in(&folder)).collect()
    }

    /// Where the source of a class may be. `file` starts with the folders of its package.
    fn places_of(&self, file: &Path) -> Vec<PathBuf> {
        let beside = file.strip_prefix(&self.package).map(|name| self.home.join(name));
        self.roots.iter().map(|root| root.join(file)).chain(beside).collect()
    }

    /// People copy the files of a package into a folder of any name, where javac would not look.
    fn copy_neighbours(&self, source: &Path, into: &Path) -> Result<()> {
        if self.home.ends_with(&self.package) && can_be_listed(&self.home) {
            return Ok(());
        }
        let folder = into.join(&self.package);
        fs_err::create_dir_all(&folder)?;
        for file in sources_in(&self.home) {
            if file != source && package_of(&file) == self.package {
                fs_err::copy(&file, folder.join(file.file_name().unwrap_or_default()))?;
            }
        }
        Ok(())
    }
}

fn package_of(source: &Path) -> PathBuf {
    // Java's comments are those of C.
    let text = lines::read(source);
    let code: Vec<_> = lines::lines(&text).into_iter().map(|line| line.code).collect();
    let code = code.join(" ");
    let statement = code.split(';').next().unwrap_or_default().trim_start();
    match lines::split_name(statement) {
        ("package", name) => name.split('.').map(|part| lines::split_name(part.trim()).0).collect(),
        _ => PathBuf::new(),
    }
}

fn sources_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    files.filter(|file| Language::of(file) == Some(&JAVA))
}

/// A class that can be started. The best one is the least.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Starter {
    main: Main,
    is_nested: bool,
    is_not_named_as_the_file: bool,
    is_not_named_main: bool,
    path: PathBuf,
}

fn compile_in(folder: &Path, tool: &Tool, source: &Path, layout: &Layout) -> Result<Compiled> {
    layout.copy_neighbours(source, &folder.join(NEIGHBOURS))?;
    let (file, warnings) = compile_copy(tool, source, layout, folder)?;
    // Constants in the user's compiled classes become part of this one.
    let included = tool.include.iter().flat_map(WalkDir::new).flatten().map(|it| it.into_path());
    let is_class = |file: &PathBuf| file.extension().is_some_and(|end| end == "class");
    let mut files_read: Vec<_> = included.filter(is_class).chain(tool.include.clone()).collect();
    let mut starters = Vec::new();
    for path in classes_in(folder)? {
        let class = class_file::read(&fs_err::read(folder.join(&path))?);
        let class = class.with_context(|| format!("cannot understand {}", show_path(&path)))?;
        if let Some(other) = class.source.filter(|name| *name != file) {
            files_read.extend(layout.places_of(&path.with_file_name(other)));
        } else if let Some(main) = class.main {
            starters.push(Starter {
                main,
                is_nested: path.to_string_lossy().contains('$'),
                is_not_named_as_the_file: !path.with_extension("java").ends_with(&file),
                is_not_named_main: !path.ends_with("Main.class"),
                path,
            });
        }
    }
    let best = starters.into_iter().min();
    let best = best.ok_or(CompileError("no class has a `main` method".into()))?;
    let main = best.path.with_extension("").to_string_lossy().replace(['/', '\\'], ".");
    fs_err::write(folder.join(NAMES), format!("{main} {file}"))?;
    Ok(Compiled { files_read, warnings, ..Compiled::default() })
}

/// javac wants a public class in a file of its name, and a contestant's `Main` is in a.java.
/// Returns the name under which the source compiled, and the warnings.
fn compile_copy(
    tool: &Tool,
    source: &Path,
    layout: &Layout,
    folder: &Path,
) -> Result<(String, String)> {
    let mut code = Vec::new();
    text::open(source)?.read_to_end(&mut code)?;
    // Latin-1 takes any bytes, such as those of a comment in GBK.
    let encoding = if str::from_utf8(&code).is_ok() { "UTF-8" } else { "ISO-8859-1" };
    let compile_as = |file: &str| -> Result<(String, String)> {
        let copy = folder.join(file);
        fs_err::write(&copy, &code)?;
        let mut command = tool.command();
        environment::restrict(&mut command).current_dir(folder);
        command.args(LOCALE.map(|flag| format!("-J{flag}")));
        // Class files beside the source may be anybody's leftovers, so only sources are taken from there.
        let class_path = env::join_paths([&".".into()].into_iter().chain(&tool.include))?;
        let roots = layout.roots.iter().filter(|root| can_be_listed(root));
        let source_path = env::join_paths([&NEIGHBOURS.into()].into_iter().chain(roots))?;
        command.args(["-encoding", encoding, "-Xprefer:source", "-d", ".", "-cp"]).arg(class_path);
        command.arg("-sourcepath").arg(source_path);
        command.arg(Path::new(".").join(file)).args(&tool.flags);
        Ok((file.to_owned(), with_true_name(compile(&mut command), &copy, source)?))
    };
    // Only a first guess, which mostly saves a second run.
    let own_name =
        source.with_extension("java").file_name().unwrap_or_default().display().to_string();
    let has_main = String::from_utf8_lossy(&code).contains("public class Main");
    compile_as(if has_main { "Main.java" } else { &own_name }).or_else(|error| {
        let message = error.to_string();
        let wanted = message.split_once("should be declared in a file named ");
        match wanted.and_then(|(_, rest)| rest.split_whitespace().next()) {
            Some(file) => compile_as(file),
            // A compact source is a class that is named for its file, and `1234A` is no name.
            None if message.contains("error: bad file name") => compile_as("Main.java"),
            None => Err(error),
        }
    })
}

/// The class files under `folder`, as paths from it.
fn classes_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut classes = Vec::new();
    for entry in WalkDir::new(folder) {
        let path = entry?.path().strip_prefix(folder)?.to_owned();
        classes.extend((path.extension() == Some("class".as_ref())).then_some(path));
    }
    classes.sort();
    Ok(classes)
}
