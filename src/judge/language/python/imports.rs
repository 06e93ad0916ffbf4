//! The one scanner of Python text. It finds the user's own modules that a script imports.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::text;

#[derive(Debug, PartialEq)]
pub(crate) struct Module {
    /// As the importing file spells it: `lib.graph`, or `..util`.
    pub(crate) name: String,
    pub(crate) file: PathBuf,
}

/// The modules that `script` imports from its own folder or from `folders`, directly or through
/// one another, in the order in which they are met.
pub(crate) fn own_modules(script: &Path, folders: &[PathBuf]) -> Vec<Module> {
    let mut folders = [&[script.with_file_name("")], folders].concat();
    let mut modules: Vec<Module> = Vec::new();
    // By their real paths, or a link to a folder above would lead on for ever.
    let mut seen: HashSet<_> = text::real_path(script).into_iter().collect();
    let mut importer = Some(script.to_owned());
    let mut scanned = 0;
    while let Some(file) = importer {
        let source = text::read_lossy(&file).unwrap_or_default();
        folders.extend(added_to_sys_path(&file, &source));
        let code = without_comments_and_strings(&source);
        for name in code.split(['\n', ';', ':']).flat_map(imported) {
            for module in modules_on_the_way(&name, &file, &folders) {
                if text::real_path(&module.file).is_ok_and(|real| seen.insert(real)) {
                    modules.push(module);
                }
            }
        }
        importer = modules.get(scanned).map(|module| module.file.clone());
        scanned += 1;
    }
    modules
}

/// Importing `a.b.c` runs `a` and `a.b` first, and its last part may be a mere name in `a.b`.
fn modules_on_the_way(name: &str, importer: &Path, folders: &[PathBuf]) -> Vec<Module> {
    let dots = name.len() - name.trim_start_matches('.').len();
    // The first leading dot means the importer's folder, and each further one the folder above.
    let package = Vec::from_iter(importer.ancestors().nth(dots).map(Path::to_owned));
    let roots = if dots > 0 { &package } else { folders };
    let ends = name.match_indices('.').map(|(at, _)| at).chain([name.len()]);
    let find = |end: usize| {
        let path = name[dots..end].replace('.', "/");
        // Python passes over a mere folder named `math` or `string`, so a file must be found.
        let places = [format!("{path}/__init__.py"), format!("{path}.py")];
        let mut files = roots.iter().flat_map(|root| places.iter().map(|place| root.join(place)));
        Some(Module { name: name[..end].to_owned(), file: files.find(|file| file.is_file())? })
    };
    ends.filter(|&end| end > dots).filter_map(find).collect()
}

/// Each string on a line that changes `sys.path`, as a folder from beside `file`.
fn added_to_sys_path(file: &Path, source: &str) -> Vec<PathBuf> {
    let lines = source.lines().filter(|line| line.contains("sys.path"));
    let strings = lines.flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    strings.map(|folder| file.with_file_name("").join(folder)).collect()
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

/// Also joins the lines of a statement that goes on after a backslash or in round brackets.
fn without_comments_and_strings(mut rest: &str) -> String {
    let mut code = String::new();
    let mut depth = 0;
    while let Some(first) = rest.chars().next() {
        let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|mark| rest.starts_with(mark));
        if first == '#' {
            rest = rest.find('\n').map_or("", |end| &rest[end..]);
        } else if let Some(quote) = quote {
            rest = after_string(&rest[quote.len()..], quote);
        } else if let Some(next_line) = rest.strip_prefix("\\\n").or(rest.strip_prefix("\\\r\n")) {
            rest = next_line;
        } else {
            depth += i32::from(first == '(') - i32::from(first == ')');
            code.push(if first == '\n' && depth > 0 { ' ' } else { first });
            rest = &rest[first.len_utf8()..];
        }
    }
    code
}

fn after_string<'a>(inside: &'a str, quote: &str) -> &'a str {
    let mut characters = inside.chars();
    loop {
        if let Some(after) = characters.as_str().strip_prefix(quote) {
            return after;
        }
        match characters.next() {
            Some('\\') => drop(characters.next()),
            Some(_) => {}
            None => return "",
        }
    }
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
        let found: Vec<_> = found.into_iter().map(|module| module.file).collect();
        assert_eq!(found, files[1..6].iter().map(|file| path(file.0)).collect::<Vec<_>>());
    }
}
