//! Makes one small file of a Rust solution and the libraries that it uses.
//!
//! `load` reads each crate into one text, `names` finds what the solution reaches, `write` puts
//! that together, and `compiler` builds the result as a judge would.

pub(super) mod compiler;
mod load;
mod names;
mod standard;
mod syntax;
mod write;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use self::load::crates::{Dependency, Outside, Registry};
use self::load::flatten::{Flat, Flattener};
use self::load::project::Project;
use self::syntax::token::lex;
use self::write::Writer;
use super::file::{Bundle, Options};
use super::judges::Judge;

/// A bundle, with what it takes to compile it.
pub(super) struct Assembled {
    pub bundle: Bundle,
    /// The edition that it is written for.
    edition: u16,
    /// The crates that it still imports, each with the name of the crate that does.
    outside: Vec<(Outside, String)>,
    workspace: Option<(PathBuf, PathBuf)>,
    /// The registry crates that it holds.
    copied: Vec<String>,
}

pub(super) fn bundle(file: &Path, options: &Options) -> Result<Assembled> {
    let Options { keep, judge, .. } = *options;
    let mut registry = Registry { keep, judge, resolve: !keep.is_empty(), ..Registry::default() };
    // A registry crate is read only once it is reached, and may then reach further ones.
    let assembled = loop {
        let (assembled, may_change) = assemble(Project::load(file, &registry)?, options)?;
        let reached = assembled.outside.iter().map(|(outside, _)| outside);
        let before = (registry.resolve, registry.reached.len());
        registry.reached.extend(reached.filter(|it| !it.is_kept).map(|it| it.package.clone()));
        registry.resolve |= may_change;
        if before == (registry.resolve, registry.reached.len()) {
            break assembled;
        }
    };
    if let Some((Outside { package, .. }, user)) = assembled.outside.iter().find(|it| !it.0.is_kept)
    {
        bail!(
            "{user} uses the procedural macro `{package}`, which cannot be bundled; \
             remove the attribute or derive that it stands for, \
             or pass `--keep CRATE` for a crate that the judge provides"
        );
    }
    load::include::refuse_leftovers(str::from_utf8(&assembled.bundle.bytes)?)?;
    Ok(assembled)
}

impl Assembled {
    /// For a bundle that does not compile, where the fault may not be the solution's.
    pub fn registry_warning(&self) -> Option<String> {
        let names = self.copied.join(", ");
        (!names.is_empty()).then(|| {
            format!("not every registry crate works in one file, and this one holds {names}")
        })
    }

    /// Where the crates that stay as imports differ from what the judge is known to have.
    pub fn mismatches(&self, judge: &Judge) -> impl Iterator<Item = String> {
        let kept = self.outside.iter().filter(|_| judge.crates.is_some());
        kept.filter_map(|(Outside { package, locked, .. }, _)| {
            let name = judge.name;
            let Some(theirs) = judge.provides(package) else {
                return Some(format!("{package} is kept, but {name} is not known to have it"));
            };
            let ours = locked.as_ref().filter(|ours| !ours.starts_with(&format!("{theirs}.")))?;
            (!theirs.is_empty()).then(|| {
                format!("you use {package} {ours}, but {name} is reported to have {theirs}")
            })
        })
    }
}

/// Also tells whether a closer look at the registry crates might give another result.
fn assemble(project: Project, options: &Options) -> Result<(Assembled, bool)> {
    let crates = &project.crates;
    let own = crates[0].edition.max(2021);
    let edition = options.judge.map_or(own, |judge| judge.edition_for(own));
    let sources = read(&project, edition, options)?;
    let tokens = sources.iter().map(|flat| lex(&flat.text)).collect::<Result<Vec<_>>>()?;
    let outline = names::outline(crates, &tokens);
    let writer = Writer {
        outline: &outline,
        sources: &sources,
        prune: options.prune,
        minify: options.minify,
    };
    let (text, outsiders) = writer.write()?;

    let mut dependencies = crates.iter().flat_map(|krate| krate.dependencies.values());
    let may_change = (outsiders.has_unknown || !outsiders.crates.is_empty())
        && dependencies.any(|dependency| matches!(dependency, Dependency::Outside(_)));
    let name = |user: usize| match user {
        0 => "the solution".to_owned(),
        _ => format!("the library `{}`", crates[user].name),
    };
    let outside =
        outsiders.crates.into_values().map(|(outside, user)| (outside.clone(), name(user)));
    let files = sources.iter().flat_map(|flat| flat.files.clone()).collect();
    let copied = crates
        .iter()
        .zip(&sources)
        .filter(|(krate, flat)| !krate.licence.is_empty() && !flat.files.is_empty());
    let assembled = Assembled {
        bundle: Bundle::new(options.language, text.into(), files),
        edition,
        outside: outside.collect(),
        workspace: project.workspace.clone(),
        copied: copied.map(|(krate, _)| krate.name.clone()).collect(),
    };
    Ok((assembled, may_change))
}

/// The text of each crate. One whose name is never spelled cannot be reached, and stays empty.
fn read(project: &Project, edition: u16, options: &Options) -> Result<Vec<Flat>> {
    let mut sources: Vec<Flat> = project.crates.iter().map(|_| Flat::default()).collect();
    let mut pending = vec![0];
    while let Some(index) = pending.pop() {
        if !sources[index].files.is_empty() {
            continue;
        }
        let krate = &project.crates[index];
        let flattener = Flattener {
            krate,
            is_solution: index == 0,
            edition,
            keeps_docs_in_macros: !options.prune,
        };
        sources[index] = flattener.flatten()?;
        for (name, dependency) in &krate.dependencies {
            if let Dependency::Bundled(library) = dependency
                && sources[index].text.contains(name)
            {
                pending.push(*library);
            }
        }
    }
    Ok(sources)
}
