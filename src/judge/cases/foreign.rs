//! Recognises the formats that we do not read, so that their rules are never dropped in silence.

use std::path::{Path, PathBuf};

use super::names::side_of_word;
use super::{Package, files_under, folder_of, yaml};
use crate::text::{escape, settings_file, show_path};

const MARKERS: [(&str, &str); 4] = [
    ("CMS", "task.yaml"),
    ("DMOJ", "init.yml"),
    ("SYZOJ", "data.yml"),
    ("Library Checker", "info.toml"),
];

/// The format whose rules lie in `folder`, with the file that holds them.
fn rules_in(folder: &Path) -> Option<(&'static str, PathBuf)> {
    let is_hydros_list = |file: &Path| {
        let text = yaml::read(file).unwrap_or_default();
        text.lines().nth(1).is_some_and(|case| case.contains('|'))
    };
    let mut markers = MARKERS.to_vec();
    markers.extend(folder.join("prog").is_dir().then_some(("sinol", "config.yml")));
    markers
        .extend(is_hydros_list(&folder.join("config.ini")).then_some(("old Hydro", "config.ini")));
    let mut files = markers.into_iter().map(|(format, name)| (format, settings_file(folder, name)));
    files.find(|(_, file)| file.is_file())
}

pub(super) fn is_root(folder: &Path) -> bool {
    rules_in(folder).is_some() || checker_in(folder).is_some()
}

/// A package that refuses to be judged, if such a format has rules for the cases at `path`.
pub(super) fn package(path: &Path, fence: &Path) -> Option<Package> {
    let folder = folder_of(path);
    let is_half =
        folder.file_name().and_then(|name| side_of_word(&name.to_string_lossy())).is_some();
    let above = folder.parent().filter(|above| is_half && above.starts_with(fence));
    let (format, file) = rules_in(folder).or_else(|| rules_in(above?))?;
    let feature = format!("its rules in {}, in the {format} format", show_path(&file));
    Some(Package { format, unsupported: vec![feature], ..Package::default() })
}

/// Why the checker that HUSTOJ or SYZOJ would find in `folder` cannot be used, if there is one.
pub(super) fn checker_in(folder: &Path) -> Option<String> {
    files_under(folder, 1).ok()?.iter().find_map(|file| {
        let stem = file.file_stem()?.to_str()?.to_lowercase();
        let format = match stem.strip_prefix("spj")? {
            "" => "HUSTOJ",
            language if language.starts_with('_') && !language.contains(char::is_numeric) => {
                "SYZOJ"
            }
            _ => return None,
        };
        // A problem may be called spj, too.
        let is_data =
            file.extension().is_some_and(|end| side_of_word(&end.to_string_lossy()).is_some());
        let name = escape(file.file_name()?.as_encoded_bytes());
        (!is_data).then(|| {
            format!(
                "{name} is a checker in the {format} format, which is not supported; \
                 --bare-cases judges the cases without it"
            )
        })
    })
}
