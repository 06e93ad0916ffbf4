//! Finds the output validator of a Kattis package, if the default one is not to be used.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::manifest::{DOMJUDGE, Manifest};
use crate::cases::files_under;
use crate::cases::package::{MOST_SOURCE_KIB, Package, Tool, read_small};
use crate::language::{Language, Packaged, SCRIPTS};
use crate::text::escape;

pub(super) fn find(root: &Path, manifest: &Manifest, package: &mut Package) -> Result<()> {
    if root.join("static_validator").is_dir() {
        package.unsupported.push("a static_validator".to_owned());
    }
    let [current, legacy] = ["output_validator", "output_validators"].map(|name| root.join(name));
    let special = ["special_run", "special_compare"]
        .into_iter()
        .find_map(|key| Some((key, manifest.domjudge.get(key)?)));
    let is_interactive = manifest.is("interactive") || matches!(special, Some(("special_run", _)));
    let is_declared = manifest.is("interactive") || manifest.is("custom");
    let is_implied = current.is_dir() || (legacy.is_dir() && !manifest.is_legacy());

    // A package that DOMjudge exports may name its validator in both files.
    let tool = if let Some((key, name)) = special.filter(|_| !is_declared) {
        Err(format!("{key} in {DOMJUDGE} names `{}`, a program on the server", escape(name)))
    } else if is_declared || (is_implied && !manifest.is("default")) {
        program(if current.is_dir() { &current } else { &legacy }, manifest)?
    } else {
        if current.is_dir() || legacy.is_dir() {
            let note =
                "the package's validator is not used: problem.yaml lacks `validation: custom`";
            package.notes.push(note.to_owned());
        }
        return Ok(());
    };
    *if is_interactive { &mut package.interactor } else { &mut package.checker } = Some(tool);
    Ok(())
}

fn program(home: &Path, manifest: &Manifest) -> Result<Tool> {
    let mut files = if home.is_dir() { files_under(home, usize::MAX)? } else { Vec::new() };
    files.retain(|file| file.is_file());
    let is_script = |file: &Path| SCRIPTS.iter().any(|name| file.ends_with(name));
    let is_code = |file: &&PathBuf| is_script(file) || Language::of(file).is_some();
    // The program is the highest folder with code in it.
    let Some(highest) = files.iter().filter(is_code).min_by_key(|file| file.iter().count()) else {
        return Ok(Err(match files.is_empty() {
            true => "the package declares a validator of its own but lacks it".to_owned(),
            false => "the package's validator is in no language that we build".to_owned(),
        }));
    };
    let folder = highest.parent().unwrap_or(home).to_owned();
    let code: Vec<_> = files.iter().filter(is_code).collect();
    let at_top = |name: &&str| files.contains(&folder.join(name));
    // In the legacy format, each entry of this folder is a validator, and all must accept.
    let is_list = folder.ends_with("output_validators") && !SCRIPTS.iter().any(at_top);
    if (is_list && code.len() > 1) || code.iter().any(|file| !file.starts_with(&folder)) {
        return Ok(Err("the package has several validators".to_owned()));
    }
    let main = if SCRIPTS.iter().any(at_top) {
        None
    } else if let [only] = &code[..] {
        only.file_name().map(PathBuf::from)
    } else if let Some(name) = ["__main__.py", "main.py"].into_iter().find(at_top) {
        Some(name.into())
    } else {
        return Ok(Err(
            "the package's validator has several source files, and no script".to_owned()
        ));
    };
    for file in files.iter().filter(|_| manifest.has_constants()) {
        let text = read_small(file, MOST_SOURCE_KIB)?;
        if let Some(constant) = manifest.constant_in(&String::from_utf8_lossy(&text), file) {
            return Ok(Err(format!("the validator uses {constant}, which is not supported")));
        }
    }
    // A single source file may include a header from the folder above its own.
    let base = if main.is_some() { home } else { &folder };
    let main = main.and_then(|name| Some(folder.strip_prefix(home).ok()?.join(name)));
    Ok(Ok(Packaged::new(base, files, main)))
}
