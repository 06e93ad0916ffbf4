//! The one scanner of Python text. It finds the user's own modules that a script imports.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use crate::text;

#[derive(Clone, Debug)]
pub(crate) struct Module {
    /// Its full name: `lib.graph`.
    pub(crate) name: String,
    pub(crate) file: PathBuf,
    /// Whether its folder is searched after Python's own, whose modules then hide it.
    pub(crate) comes_last: bool,
}

impl Module {
    pub(crate) fn is_package(&self) -> bool {
        self.file.ends_with("__init__.py")
    }

    /// The full name for an import in this module. Each leading dot is one package up.
    fn resolve(&self, name: &str) -> Option<String> {
        let below = name.trim_start_matches('.');
        let dots = name.len() - below.len();
        if dots == 0 {
            return Some(name.to_owned());
        }
        let parts: Vec<_> = self.name.split('.').collect();
        let kept = (parts.len() + usize::from(self.is_package())).checked_sub(dots)?;
        (kept > 0).then(|| format!("{}.{below}", parts[..kept].join(".")))
    }
}

#[derive(Default)]
pub(crate) struct Imports {
    /// The user's own, in the order in which they are met.
    pub(crate) modules: Vec<Module>,
    /// The first part of each name that is in none of the user's folders.
    pub(crate) others: BTreeSet<String>,
    /// Whether the code adds a folder to `sys.path` that could not be worked out here.
    pub(crate) has_unknown_folder: bool,
    /// The folders that it adds by a relative name, which means nothing in an empty folder.
    pub(super) relative_folders: Vec<Place>,
}

/// The modules that `script` imports from its own folder or from `folders`, directly or through
/// one another.
pub(crate) fn own_modules(script: &Path, folders: &[PathBuf]) -> Vec<Module> {
    scan(script, folders, &[]).modules
}

/// Like [`own_modules`], but does not read the modules and packages that are named in `unread`.
pub(crate) fn scan(script: &Path, folders: &[PathBuf], unread: &[String]) -> Imports {
    let first = [&[script.with_file_name("")], folders].concat();
    let mut search = Search {
        script: text::real_path(script).ok(),
        roots: first.into_iter().map(|folder| Place { folder, comes_last: false }).collect(),
        found: Imports::default(),
    };
    let main = Module { name: "__main__".to_owned(), file: script.to_owned(), comes_last: false };
    let mut names = search.read(&main);
    for next in 0.. {
        names.iter().for_each(|name| search.import(name));
        let Some(module) = search.found.modules.get(next).cloned() else { break };
        let is_unread = unread.iter().any(|name| name == first_part(&module.name));
        names = if is_unread { Vec::new() } else { search.read(&module) };
    }
    search.found
}

/// The `a` of `a.b.c`.
pub(crate) fn first_part(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// A folder in which modules are looked for.
#[derive(Clone)]
pub(super) struct Place {
    pub(super) folder: PathBuf,
    pub(super) comes_last: bool,
}

struct Search {
    script: Option<PathBuf>,
    /// The user's part of `sys.path`.
    roots: Vec<Place>,
    found: Imports,
}

impl Search {
    /// Follows a module's changes to `sys.path`, and returns the full names that it imports.
    fn read(&mut self, module: &Module) -> Vec<String> {
        let source = text::read_lossy(&module.file).unwrap_or_default();
        let lines = lines(&source);
        for line in lines.iter().filter(|line| line.code.contains("sys.path")) {
            let comes_last = !line.code.contains("sys.path.insert");
            let line = &with_variables(line, &lines);
            let folders = folders_named(line, &module.file);
            let is_from_file = line.code.contains("__file__");
            let names_any = is_from_file || !line.strings.is_empty();
            self.found.has_unknown_folder |= !names_any || !folders.iter().any(|it| it.is_dir());
            if !is_from_file && names_any && line.strings.iter().all(|it| is_relative(it)) {
                let folder = folders.first().filter(|it| it.is_dir()).cloned();
                self.found
                    .relative_folders
                    .extend(folder.map(|folder| Place { folder, comes_last }));
            }
            let folders = folders.into_iter();
            let at = if comes_last { self.roots.len() } else { 0 };
            self.roots.splice(at..at, folders.map(|folder| Place { folder, comes_last }));
        }
        let statements = lines.iter().flat_map(|line| line.code.split([';', ':']));
        statements.flat_map(imported).filter_map(|name| module.resolve(&name)).collect()
    }

    /// Importing `a.b.c` runs `a` and `a.b` first, and its last part may be a mere name in `a.b`.
    fn import(&mut self, name: &str) {
        let parts: Vec<_> = name.split('.').collect();
        let mut places = self.roots.clone();
        for (index, part) in parts.iter().enumerate() {
            let Some(module) = find(&parts[..=index], &places) else {
                self.found.others.extend((index == 0).then(|| part.to_string()));
                // A folder is a package even without `__init__.py`.
                places.iter_mut().for_each(|place| place.folder.push(part));
                continue;
            };
            let is_known = self.found.modules.iter().any(|known| known.name == module.name);
            if !is_known && text::real_path(&module.file).ok() != self.script {
                self.found.modules.push(module.clone());
            }
            if !module.is_package() {
                return;
            }
            let source = text::read_lossy(&module.file).unwrap_or_default();
            if parts[index + 1..] == ["*"] {
                for listed in strings_if_it_sets("__all__", &source) {
                    self.import(&format!("{}.{listed}", module.name));
                }
            }
            // A package may offer the modules of its subfolders as its own.
            let subfolders = [""].into_iter().chain(strings_if_it_sets("__path__", &source));
            let folders = subfolders.map(|name| module.file.with_file_name(name));
            places =
                folders.map(|folder| Place { folder, comes_last: module.comes_last }).collect();
        }
    }
}

/// The module whose name has these `parts`, if the last one is a file in one of `places`.
fn find(parts: &[&str], places: &[Place]) -> Option<Module> {
    let last = parts.last()?;
    places.iter().find_map(|place| {
        let package = place.folder.join(last).join("__init__.py");
        let files = [package, place.folder.join(format!("{last}.py"))];
        let file = files.into_iter().find(|file| file.is_file() && is_spelled_so(file, last))?;
        Some(Module { name: parts.join("."), file, comes_last: place.comes_last })
    })
}

/// Python heeds letter case where the file system does not: `from lib import DSU` is no `dsu.py`.
fn is_spelled_so(file: &Path, name: &str) -> bool {
    let Ok(real) = text::real_path(file) else { return false };
    let stems = real.ancestors().take(2).filter_map(|path| path.file_stem()?.to_str());
    let alike: Vec<_> = stems.filter(|stem| stem.eq_ignore_ascii_case(name)).collect();
    alike.is_empty() || alike.contains(&name)
}

/// The strings in `source` that could be names, if its code uses `variable`.
fn strings_if_it_sets<'a>(variable: &str, source: &'a str) -> Vec<&'a str> {
    let lines = lines(source);
    if !lines.iter().any(|line| line.code.contains(variable)) {
        return Vec::new();
    }
    let is_name = |text: &&str| text.chars().all(|it| it.is_alphanumeric() || it == '_');
    lines.into_iter().flat_map(|line| line.strings).filter(is_name).collect()
}

/// The folders that a line of `file` may add to `sys.path`: its strings together, and each alone.
fn folders_named(line: &Line, file: &Path) -> Vec<PathBuf> {
    let indexed = line.code.split_once(".parents[").and_then(|(_, rest)| rest.split_once(']'));
    let index: usize = indexed.and_then(|(number, _)| number.parse().ok()).unwrap_or(0);
    let steps_up = line.code.matches("dirname").count() + line.code.matches(".parent").count();
    let Some(base) = file.ancestors().nth((steps_up + index).max(1)) else { return Vec::new() };
    let together = format!("./{}", line.strings.join("/"));
    let mut folders = vec![base.join(&together)];
    folders.extend(line.strings.iter().map(|name| base.join(name)));
    if let Some((first, rest)) = line.strings.split_first().filter(|(it, _)| it.starts_with('/')) {
        folders.push(Path::new(first).join(format!("./{}", rest.join("/"))));
    }
    if line.code.contains("expanduser") || line.code.contains("home") {
        folders.extend(env::home_dir().map(|home| home.join(together.replacen("./~", ".", 1))));
    }
    folders
}

fn is_relative(path: &str) -> bool {
    Path::new(path).is_relative() && !path.starts_with('~')
}

/// `line`, after the assignments among `lines` to the variables that it uses, directly or not.
fn with_variables<'a>(line: &Line<'a>, lines: &[Line<'a>]) -> Line<'a> {
    let mut whole =
        Line { text: line.text, code: line.code.clone(), strings: line.strings.clone() };
    let earlier: Vec<_> = lines.iter().take_while(|it| !std::ptr::eq(*it, line)).collect();
    for assignment in earlier.into_iter().rev() {
        let Some((name, value)) = assignment.code.split_once('=') else { continue };
        let mut used = whole.code.split(|it: char| !it.is_alphanumeric() && it != '_');
        if !name.trim().is_empty() && used.any(|word| word == name.trim()) {
            whole.code = format!("{value} {}", whole.code);
            whole.strings.splice(0..0, assignment.strings.iter().copied());
        }
    }
    whole
}

/// The dotted names that a statement imports.
fn imported(statement: &str) -> Vec<String> {
    let statement = statement.replace(['(', ')'], " ").replace(',', " , ").replace('*', " * ");
    let words: Vec<&str> = statement.split_whitespace().collect();
    let (prefix, names) = match &words[..] {
        ["import", names @ ..] => (String::new(), names),
        ["from", dots, "import", names @ ..] if dots.ends_with('.') => (dots.to_string(), names),
        ["from", module, "import", names @ ..] => (format!("{module}."), names),
        _ => return Vec::new(),
    };
    let names = names.split(|word| *word == ",").filter_map(|clause| clause.first());
    names.map(|name| format!("{prefix}{name}")).collect()
}

/// It goes on past a line break after a backslash, in brackets and in a string.
#[derive(Default)]
pub(crate) struct Line<'a> {
    /// As it was written, with its last line break.
    pub(crate) text: &'a str,
    /// Without comments, strings and line breaks.
    pub(crate) code: String,
    /// What stands between the quotes of each string.
    pub(crate) strings: Vec<&'a str>,
}

pub(crate) fn lines(source: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut rest = source;
    while !rest.is_empty() {
        let line = first_line(rest);
        rest = &rest[line.text.len()..];
        lines.push(line);
    }
    lines
}

fn first_line(source: &str) -> Line<'_> {
    let mut line = Line::default();
    let mut rest = source;
    let mut depth = 0;
    while let Some(first) = rest.chars().next() {
        let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|mark| rest.starts_with(mark));
        if first == '#' {
            rest = rest.find('\n').map_or("", |end| &rest[end..]);
        } else if let Some(quote) = quote {
            let (string, after) = split_string(&rest[quote.len()..], quote);
            line.strings.push(string);
            rest = after;
        } else if let Some(next_line) = rest.strip_prefix("\\\n").or(rest.strip_prefix("\\\r\n")) {
            line.code.push(' ');
            rest = next_line;
        } else {
            rest = &rest[first.len_utf8()..];
            match first {
                '\n' if depth <= 0 => break,
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth -= 1,
                _ => {}
            }
            line.code.push(if first == '\n' { ' ' } else { first });
        }
    }
    line.text = &source[..source.len() - rest.len()];
    line
}

/// What comes before the closing `quote`, and what comes after it.
fn split_string<'a>(inside: &'a str, quote: &str) -> (&'a str, &'a str) {
    let mut characters = inside.char_indices();
    while let Some((at, character)) = characters.next() {
        if let Some(after) = inside[at..].strip_prefix(quote) {
            return (&inside[..at], after);
        } else if character == '\\' {
            characters.next();
        }
    }
    (inside, "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modules_are_found_through_packages_and_in_any_spelling() {
        let files = [
            ("a.py", "import sys, b as c # import unused\nfrom lib.graph import (\n  dsu,\n)"),
            ("b.py", "if True: import vendored\ntext = '''\nimport unused\n'''"),
            ("lib/__init__.py", ""),
            ("lib/graph/dsu.py", "from ..util import *"),
            ("vendor/vendored.py", "import a"),
            ("lib/util.py", ""),
            ("unused.py", ""),
        ];
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for (name, code) in files {
            std::fs::create_dir_all(path(name).parent().unwrap()).unwrap();
            std::fs::write(path(name), code).unwrap();
        }
        let found = own_modules(&path("a.py"), &[path("vendor")]);
        let names: Vec<_> = found.iter().map(|module| &module.name).collect();
        assert_eq!(names, ["b", "lib", "lib.graph.dsu", "vendored", "lib.util"]);
        let found: Vec<_> = found.into_iter().map(|module| module.file).collect();
        assert_eq!(found, files[1..6].iter().map(|file| path(file.0)).collect::<Vec<_>>());
    }
}
