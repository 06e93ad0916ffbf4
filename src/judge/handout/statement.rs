//! Finds a problem's statement, and the pictures that it shows.

use std::path::{Path, PathBuf};

use anyhow::Result;
use percent_encoding::percent_decode_str;

use crate::cases::files_under;
use crate::text;

const NAMES: [&str; 4] = ["readme", "statement", "题面", "题目"];
const DOCUMENTS: [&str; 7] = ["md", "txt", "pdf", "html", "rst", "doc", "docx"];
const PICTURES: [&str; 7] = ["png", "jpg", "jpeg", "gif", "svg", "webp", "bmp"];

/// `folder` is the problem's.
pub(super) fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let all = files_under(folder, usize::MAX)?;
    let is_wanted = |file: &&PathBuf| file.parent() == Some(folder) && is_statement(file);
    let mut chosen: Vec<PathBuf> = all.iter().filter(is_wanted).cloned().collect();
    let text = chosen.iter().map(|file| text::read_lossy(file)).collect::<Result<String>>()?;
    let text = percent_decode_str(&text).decode_utf8_lossy().replace('\\', "/");
    let is_shown = |file: &PathBuf| {
        has_extension(file, &PICTURES)
            && file.strip_prefix(folder).is_ok_and(|it| links_to(&text, it))
    };
    chosen.extend(all.into_iter().filter(is_shown));
    Ok(chosen)
}

pub(super) fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    let extension = file.extension().unwrap_or_default();
    extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted))
}

/// `README.md` is one, and so is `README.zh-CN.md`, but `README.solution.md` is not.
fn is_statement(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let (name, locale) = stem.split_once('.').unwrap_or((&stem, "en"));
    let is_locale = locale.split(['-', '_']).next().is_some_and(|language| language.len() == 2);
    NAMES.contains(&name) && is_locale && has_extension(file, &DOCUMENTS)
}

/// Whether `text` has the whole `path`, and not just a longer one that ends like it.
fn links_to(text: &str, path: &Path) -> bool {
    let path = path.to_string_lossy().replace('\\', "/");
    text.match_indices(&path).any(|(start, _)| {
        let before = text[..start].trim_end_matches("./");
        !before.ends_with(|last: char| last.is_alphanumeric() || "/-_.".contains(last))
    })
}
