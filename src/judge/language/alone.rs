//! Builds a file as an online judge would: with none of the user's headers, modules or macros.

use std::env;
use std::path::{Path, PathBuf};

use super::tool::Tool;
use super::{Dialect, c};

/// The flags that name a folder of headers.
const FOLDER_FLAGS: [&str; 4] = ["-iquote", "-I", "-isystem", "-idirafter"];
/// The flags that bring in anything else that a judge lacks.
const OWN_FLAGS: [&str; 4] = ["-include", "-imacros", "-D", "-U"];
/// The flags that say which compiler is meant, or where its parts are. The last two are for `py`.
const PARTS_OF_A_COMPILER: [&str; 6] = ["--target=", "--sysroot=", "-stdlib=", "-B/", "-3", "-V:"];

impl Tool {
    /// Where the compiler looks for the user's own code.
    pub(crate) fn include_folders(&self) -> Vec<PathBuf> {
        self.named_folders().into_iter().filter(|folder| !is_the_systems(folder)).collect()
    }

    /// The folders that the user's settings and variables add to the compiler's own.
    fn named_folders(&self) -> Vec<PathBuf> {
        let mut flags = [&self.flags[..], &self.last_flags].concat();
        let mut folders = self.include.clone();
        folders.extend(take_values(&mut flags, &FOLDER_FLAGS).into_iter().map(PathBuf::from));
        for list in self.search_variables().iter().filter_map(env::var_os) {
            folders.extend(env::split_paths(&list));
        }
        folders
    }

    /// The same compiler, for a source that is alone in its folder. `provided` holds the headers
    /// or modules that the judge has.
    pub(crate) fn alone(mut self, provided: Option<PathBuf>) -> Self {
        let mut folders = Vec::new();
        for flags in [&mut self.flags, &mut self.last_flags] {
            take_values(flags, &OWN_FLAGS);
            folders.extend(take_values(flags, &FOLDER_FLAGS));
        }
        let standard = folders.iter().filter(|folder| is_the_systems(folder.as_ref()));
        self.flags.extend(standard.map(|folder| format!("-isystem{folder}")));
        self.include = Vec::from_iter(provided);
        self.unset = self.search_variables();
        self
    }

    /// The same compiler for a package's program. The user's flags are meant for their own code.
    pub(super) fn for_package(mut self, dialect: Option<Dialect>) -> Self {
        if self.language == &c::CPP || self.language == &c::C {
            self.last_resort = self.named_folders();
            self.include.clear();
            self.unset = self.search_variables();
        }
        for flags in [&mut self.flags, &mut self.last_flags] {
            flags.retain(|flag| PARTS_OF_A_COMPILER.iter().any(|start| flag.starts_with(start)));
        }
        Self { dialect, is_for_package: true, ..self }
    }
}

/// Some set-ups name the folders of the standard library, which are not the user's own.
fn is_the_systems(folder: &Path) -> bool {
    ["stdio.h", "iostream", "os.py"].iter().any(|name| folder.join(name).is_file())
}

/// Removes each flag of `names`, spelled `-Ivalue` or `-I value`, and returns the values.
fn take_values(flags: &mut Vec<String>, names: &[&str]) -> Vec<String> {
    let mut words = std::mem::take(flags).into_iter();
    let mut values = Vec::new();
    while let Some(word) = words.next() {
        match names.iter().find_map(|name| word.strip_prefix(name)) {
            Some("") => values.extend(words.next()),
            Some(value) => values.push(value.to_owned()),
            None => flags.push(word),
        }
    }
    values
}
