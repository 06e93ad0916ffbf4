//! What a file's name tells: which case it belongs to, and whether it is the input or the answer.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::text::escape;

/// Chinese has no spaces between its words, so these are looked for anywhere in a name.
const CHINESE_WORDS: [&str; 5] = ["输入", "輸入", "输出", "輸出", "答案"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Input,
    Answer,
    /// A name such as `big.txt`, which is an input only if an answer has no other.
    Unsure,
}

/// A file that is one half of a case.
pub(super) struct Half {
    pub(super) name: String,
    pub(super) side: Side,
    pub(super) path: PathBuf,
}

/// Whether an editor, an archiver or a file manager left this behind.
pub(super) fn is_litter(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    name.starts_with(['.', '~'])
        || ["~", "#", ".bak", ".swp", ".orig", ".tmp", ":zone.identifier"]
            .iter()
            .any(|end| name.ends_with(end))
        || ["__macosx", "thumbs.db", "desktop.ini"].contains(&name.as_str())
}

/// Which half a word stands for, as an extension, a folder's name or the start of a file's name.
pub(super) fn side_of_word(word: &str) -> Option<Side> {
    match word.to_ascii_lowercase().as_str() {
        "in" | "inp" | "input" | "inputs" | "输入" | "輸入" => Some(Side::Input),
        "out" | "output" | "outputs" | "ans" | "answer" | "answers" | "expected" | "输出"
        | "輸出" | "答案" => Some(Side::Answer),
        _ => None,
    }
}

/// Splits a file's name into the case's name and the half that it tells of.
fn split_name(file: &str) -> (&str, Option<Side>) {
    let mut file = file;
    // Where Windows hides extensions, people end up with 1.in.txt.txt.
    while let Some((stem, extension)) = file.rsplit_once('.')
        && extension.eq_ignore_ascii_case("txt")
    {
        file = stem;
    }
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    if let Some((stem, extension)) = file.rsplit_once('.') {
        if let Some(side) = side_of_word(extension) {
            return (stem, Some(side));
        }
        match (stem.to_ascii_lowercase().as_str(), extension.to_ascii_lowercase().as_str()) {
            (_, "a" | "sol" | "ok" | "res" | "exp" | "correct") => {
                return (stem, Some(Side::Answer));
            }
            (_, "dat") => return (stem, None),
            ("i", number) if is_number(number) => return (extension, Some(Side::Input)),
            ("o", number) if is_number(number) => return (extension, Some(Side::Answer)),
            _ => {}
        }
    }
    // input1.txt, out_2, and a plain input.txt
    let (word, rest) =
        file.split_at(file.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(file.len()));
    let number = rest.trim_start_matches(['_', '-', '.']);
    match side_of_word(word) {
        Some(side) if is_number(number) => (number, Some(side)),
        // Problems and cases have these words in their names too, so only `exp2` and `correct` count.
        None if ["exp", "correct"].contains(&word) && is_number(rest) => (rest, Some(Side::Answer)),
        _ => file.strip_suffix("_correct").map_or((file, None), |stem| (stem, Some(Side::Answer))),
    }
}

fn is_separator(character: char) -> bool {
    "._- ".contains(character)
}

/// Cuts a name into runs of ASCII letters, Chinese words for a side, and single other characters.
/// Each keeps the separators that follow it.
fn words_of(mut name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = name.chars().next() {
        let letters = name.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(name.len());
        let chinese = CHINESE_WORDS.iter().find(|word| name.starts_with(**word));
        let length = chinese.map_or(letters.max(first.len_utf8()), |word| word.len());
        let rest = name[length..].trim_start_matches(is_separator);
        words.push(&name[..name.len() - rest.len()]);
        name = rest;
    }
    words
}

impl Half {
    /// The same half, with its side read from a word within the name, as in `ts1_input.txt`,
    /// `walk_output0.txt` and `sum.out.2a`. This is for a file that pairs with no other, since
    /// `max_ans.txt` may well be the input of `max_ans.out`.
    pub(super) fn by_inner_word(&self) -> Option<Self> {
        let (folders, file) = self.name.split_at(self.name.rfind('/').map_or(0, |slash| slash + 1));
        let mut words = words_of(file);
        let side_of = |word: &str| side_of_word(word.trim_end_matches(is_separator));
        let last = words.iter().rposition(|word| side_of(word).is_some())?;
        // Not so in `moves-in-a-row.txt`.
        let after = words[last + 1..].concat();
        let is_numbered = |part: &str| part.starts_with(|c: char| c.is_ascii_digit());
        let side = side_of(words[last])
            .filter(|_| after.split_terminator(is_separator).all(is_numbered))?;
        if self.side != Side::Unsure && self.side != side {
            return None;
        }
        words.retain(|word| side_of(word) != Some(side));
        let name = format!("{folders}{}", words.concat().trim_end_matches(is_separator));
        let name = if name.is_empty() { "input" } else { name.trim_end_matches('/') };
        Some(Self { name: name.to_owned(), side, path: self.path.clone() })
    }

    pub(super) fn new(root: &Path, path: PathBuf) -> Option<Self> {
        let relative = path.strip_prefix(root).ok()?;
        let mut parts: Vec<_> = relative.iter().map(readable).collect();
        let file = parts.pop()?;
        let (stem, by_name) = split_name(&file);
        let sided_folder = parts.iter().rposition(|folder| side_of_word(folder).is_some());
        let by_folder = sided_folder.and_then(|index| side_of_word(&parts.remove(index)));
        // Polygon's inputs are bare numbers.
        let by_number = file.bytes().all(|byte| byte.is_ascii_digit()).then_some(Side::Input);
        let has_extension = file
            .rsplit_once('.')
            .is_some_and(|(_, end)| !end.starts_with(|c: char| c.is_ascii_digit()));
        let is_plain = stem != file || !has_extension;
        // A copy of `1.in` in `out/` would otherwise be an input.
        let side = match (by_folder, by_name) {
            (Some(Side::Answer), _) => Side::Answer,
            _ => by_name.or(by_folder).or(by_number).or(is_plain.then_some(Side::Unsure))?,
        };
        if !stem.is_empty() || parts.is_empty() {
            parts.push(if stem.is_empty() { "input" } else { stem }.into());
        }
        Some(Self { name: parts.join("/"), side, path })
    }
}

/// Stray bytes are spelled out, so that two names in another encoding stay two names.
fn readable(name: &OsStr) -> Cow<'_, str> {
    name.to_str().map_or_else(|| escape(name.as_encoded_bytes()).into(), Cow::from)
}

/// A name under which an answer to `input` would be found.
pub(super) fn usual_answer(input: &Path) -> PathBuf {
    let file = input.file_name().unwrap_or_default().to_string_lossy();
    let folder = input.parent().unwrap_or(input);
    match (split_name(&file), folder.file_name()) {
        (_, Some(name)) if name == "in" => folder.with_file_name("out").join(&*file),
        (("", _), _) => folder.join("output.txt"),
        ((stem, None), _) if stem == file => input.with_added_extension("a"),
        _ if input.to_str().is_none() => input.with_extension("out"),
        ((stem, _), _) => folder.join(format!("{stem}.out")),
    }
}
