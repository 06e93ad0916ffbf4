//! Which files a student's compiler and program may read: the installed software, less the secrets.

use std::collections::{BTreeSet, HashSet};
use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use crate::language::find_command;

const SYSTEM: [&str; 15] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
    "/etc/crypto-policies",
];
/// How the names of those files in /etc start that compilers and runtimes need.
const IN_ETC: [&str; 7] = ["ld.so", "ld-musl", "localtime", "java", "fpc", "mono", "python"];
/// These name the folders of compilers and libraries.
const VARIABLES: [&str; 5] =
    ["JAVA_HOME", "GOROOT", "RUSTUP_HOME", "LD_LIBRARY_PATH", "LIBRARY_PATH"];
/// In the home folder, these hold programs beside private files.
const MIXED: [&str; 2] = [".local", ".cargo"];
const PARTS_OF_A_PROGRAM: [&str; 5] = ["bin", "lib", "lib64", "libexec", "include"];

/// The files and folders that no student may read, even where they lie among installed software.
#[derive(Default)]
pub(super) struct Secrets {
    paths: HashSet<PathBuf>,
    /// Every folder above one of them.
    above: HashSet<PathBuf>,
}

impl Secrets {
    pub(super) fn add(&mut self, path: &Path) {
        let Ok(path) = path.canonicalize() else { return };
        self.above.extend(path.ancestors().skip(1).map(Path::to_owned));
        self.paths.insert(path);
    }

    /// All that `roots` hold but the secrets. The system can only allow a whole folder, so one with a
    /// secret in it gives way to its other entries.
    pub(super) fn taken_from(&self, roots: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
        let mut pending: Vec<_> = roots.into_iter().flat_map(fs::canonicalize).collect();
        let mut allowed = BTreeSet::new();
        while let Some(path) = pending.pop() {
            if self.paths.contains(&path) {
                continue;
            } else if self.above.contains(&path) {
                // A link needs no rule, since what counts is where it leads.
                pending.extend(entries(&path).filter(|entry| !entry.is_symlink()));
            } else {
                allowed.insert(path);
            }
        }
        let is_covered = |path: &Path| path.ancestors().skip(1).any(|it| allowed.contains(it));
        allowed.iter().filter(|path| !is_covered(path)).cloned().collect()
    }
}

/// What every program may need.
pub(super) fn system() -> Vec<PathBuf> {
    let mut roots = Vec::from(SYSTEM.map(PathBuf::from));
    let is_needed = |entry: &PathBuf| {
        let name = entry.file_name().unwrap_or_default().to_string_lossy();
        IN_ETC.iter().any(|start| name.starts_with(start))
    };
    roots.extend(entries("/etc".as_ref()).filter(is_needed));
    for list in VARIABLES.iter().filter_map(env::var_os) {
        roots.extend(env::split_paths(&list).filter(|folder| folder.is_absolute()));
    }
    roots.extend(env::home_dir().map(|home| home.join(".rustup")));
    roots
}

/// A program, with the folders that were installed together with it.
pub(super) fn installation_of(command: &Path) -> Vec<PathBuf> {
    let Some(file) = find_command(&command.to_string_lossy()) else { return Vec::new() };
    let mut roots = vec![file.clone()];
    for file in [file.canonicalize().unwrap_or_default(), file] {
        let folder = file.parent().filter(|it| it.ends_with("bin") || it.ends_with("shims"));
        match folder.and_then(Path::parent) {
            Some(prefix) if is_mixed(prefix) => {
                roots.extend(PARTS_OF_A_PROGRAM.map(|part| prefix.join(part)));
            }
            prefix => roots.extend(prefix.map(Path::to_owned)),
        }
    }
    roots
}

fn is_mixed(prefix: &Path) -> bool {
    let holds_home = env::home_dir().is_some_and(|home| home.starts_with(prefix));
    holds_home || prefix.parent().is_none() || MIXED.iter().any(|name| prefix.ends_with(name))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_folder_with_a_secret_gives_way_to_its_other_entries() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for name in ["lib/deep", "src/app/class/data", "src/app/class/include", "src/linux"] {
            fs::create_dir_all(root.join(name)).unwrap();
        }
        std::os::unix::fs::symlink(root.join("src/app/class/data"), root.join("link")).unwrap();
        let mut secrets = Secrets::default();
        secrets.add(&root.join("src/app/class"));
        let asked = ["", "lib/deep", "src/app/class", "src/app/class/include", "absent"];
        let allowed = ["lib", "src/app/class/include", "src/linux"];
        assert_eq!(
            secrets.taken_from(asked.map(|name| root.join(name))),
            allowed.map(|name| root.join(name))
        );
    }
}
