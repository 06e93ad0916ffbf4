//! Holds the source to the layers that `lib.rs` lists: no module uses a higher layer, no modules
//! use each other in a circle, and only the top layer prints.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// A module's path from the crate's root, such as `["run", "exit"]`.
type Module = Vec<String>;
type Sources = BTreeMap<Module, String>;

fn sources() -> Sources {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = WalkDir::new(root).into_iter().map(|entry| entry.unwrap().into_path());
    let mut sources = Sources::new();
    for file in files.filter(|file| file.extension().is_some_and(|end| end == "rs")) {
        let path = file.strip_prefix(root).unwrap().with_extension("");
        let parts = path.iter().map(|part| part.to_str().unwrap().to_owned());
        let module: Module = parts.filter(|part| part != "mod").collect();
        if !module.iter().any(|part| part == "tests") && !["lib", "main"].contains(&&*module[0]) {
            let code = fs::read_to_string(&file).unwrap();
            let code = code.lines().take_while(|line| *line != "mod tests {");
            let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
            sources.insert(module, code.join("\n"));
        }
    }
    sources
}

/// The number of each top module's layer.
fn layers() -> BTreeMap<String, usize> {
    let mut layers = BTreeMap::new();
    for (number, layer) in include_str!("../lib.rs").split("// Layer: ").enumerate() {
        let names = layer.lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';'));
        layers.extend(names.map(|name| (name.to_owned(), number)));
    }
    layers
}

/// Every path in `code`, with the groups of a `use` spelled out.
fn paths(code: &str) -> Vec<Module> {
    let (mut paths, mut groups, mut path) = (Vec::new(), Vec::<Module>::new(), Module::new());
    for piece in code.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_');
        path.extend((!word.is_empty()).then(|| word.to_owned()));
        match &piece[word.len()..] {
            ":" => {}
            "{" if word.is_empty() && !path.is_empty() => groups.push(path.clone()),
            mark => {
                paths.push(path);
                if mark == "}" {
                    groups.pop();
                }
                path = groups.last().cloned().unwrap_or_default();
            }
        }
    }
    paths
}

/// What `module` uses. A name that a parent re-exports counts as its child's.
fn uses(sources: &Sources, module: &Module) -> Vec<Module> {
    let mut found = Vec::new();
    for path in paths(&sources[module]) {
        let ups = path.iter().take_while(|part| *part == "super").count();
        let (base, rest) = match path.first().map(String::as_str) {
            Some("crate") => (&[][..], &path[1..]),
            Some("super") => (&module[..module.len() - ups], &path[ups..]),
            _ => continue,
        };
        let exports = paths(sources.get(base).map_or("", String::as_str));
        let is_child =
            |name: &String| sources.contains_key(&[base, std::slice::from_ref(name)].concat());
        let export = exports
            .iter()
            .find(|it| it.len() == 2 && it.last() == rest.first() && is_child(&it[0]))
            // A function may have the name of a module.
            .filter(|_| !rest.first().is_some_and(is_child));
        found.push([base, export.map_or(rest, |export| export)].concat());
    }
    found
}

/// The modules that are on a circle of siblings, or between two.
fn circles(sources: &Sources) -> BTreeSet<String> {
    let mut edges = BTreeSet::new();
    for module in sources.keys() {
        for used in uses(sources, module) {
            if let Some(at) = module.iter().zip(&used).position(|(own, other)| own != other) {
                edges.insert((module[..=at].join("/"), used[..=at].join("/")));
            }
        }
    }
    loop {
        let (users, used): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
        if users == used {
            return users;
        }
        edges.retain(|(from, to)| used.contains(from) && users.contains(to));
    }
}

fn upward_uses(sources: &Sources) -> BTreeSet<String> {
    let layers = layers();
    let mut found = BTreeSet::new();
    for module in sources.keys() {
        for top in uses(sources, module).iter().filter_map(|used| used.first()) {
            if layers.get(top) > Some(&layers[&module[0]]) {
                found.insert(format!("{} uses {top}", module.join("/")));
            }
        }
    }
    found
}

#[test]
fn no_module_uses_a_higher_layer() {
    let mut sources = sources();
    assert_eq!(upward_uses(&sources), BTreeSet::new());
    sources.insert(vec!["verdict".into()], "use crate::{text, run::{Job, Runner}};".into());
    assert_eq!(upward_uses(&sources), ["verdict uses run".to_owned()].into());
}

#[test]
fn no_modules_use_each_other_in_a_circle() {
    let mut sources = sources();
    assert_eq!(circles(&sources), BTreeSet::new());
    sources.insert(vec!["run".into(), "exit".into()], "fn f(_: super::Outcome) {}".into());
    assert!(circles(&sources).contains("run/exit"));
}

#[test]
fn only_the_top_layer_prints() {
    let layers = layers();
    let top = layers.values().max().unwrap();
    // These ask whether stdout takes colour, pass a program's stderr on, and answer through a pipe.
    let exempt = ["harness", "run/capture", "run/supervisor"];
    let may_write = |module: &[String]| exempt.contains(&&*module.join("/"));
    for (module, code) in sources().iter().filter(|(it, _)| layers[&it[0]] < *top && !may_write(it))
    {
        for sign in [" print!(", " println!(", "eprint!(", "eprintln!(", "::stdout()", "::stderr()"]
        {
            assert!(!code.contains(sign), "{} has {sign}", module.join("/"));
        }
    }
}
