//! What a problem may be called: its name is a folder on every system, and a cargo binary.

use anyhow::{Context, Result, bail, ensure};

use super::details::Details;
use crate::problem::Role;
use crate::text::{crop, escape};

const LONGEST: usize = 64;
/// A name made from a title is shorter, since it will be typed.
const LONGEST_FROM_TITLE: usize = 32;
const LONGEST_CODE: usize = 20;
/// How many of `a`, `a-2`, `a-3` and so on are tried.
const MOST_TRIES: usize = 10_000;

/// Folders that cargo keeps beside the binaries, and the kit's own programs.
const RESERVED: [&str; 7] =
    ["build", "deps", "examples", "incremental", "judge", "ripple", "ripple-view"];

/// Refuses a name that cannot be a problem's, with the reason.
pub(super) fn validate(name: &str) -> Result<()> {
    let shown = crop(&escape(name), LONGEST);
    let lower = name.to_ascii_lowercase();
    ensure!(!name.is_empty(), "the name is empty");
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    if !name.chars().all(is_allowed) || name.starts_with(['-', '_']) {
        bail!(
            "`{shown}` cannot be a name: use ASCII letters and digits, with `-` or `_` \
             between them, such as `{}`",
            plain(name)
        );
    }
    ensure!(name.len() <= LONGEST, "`{shown}` is longer than {LONGEST} characters");
    ensure!(!RESERVED.contains(&lower.as_str()), "`{name}` is reserved by cargo or by the kit");
    let is_device = matches!(
        lower.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'1'..=b'9']
            | [b'l', b'p', b't', b'1'..=b'9']
    );
    ensure!(!is_device, "`{name}` is a device on Windows, where no folder can have that name");
    for role in Role::ALL.into_iter().filter(|&role| role != Role::Solution).map(Role::stem) {
        if let Some(owner) = lower.strip_suffix(&format!("-{role}")) {
            bail!("`{name}` is reserved for the {role} of a problem `{owner}`");
        }
    }
    Ok(())
}

/// `G. Castle Defense` gives `g-castle-defense`, and `迷宫` gives `mi-gong`.
fn plain(title: &str) -> String {
    let ascii = deunicode::deunicode_with_tofu(title, " ").to_ascii_lowercase().replace('\'', "");
    let words = ascii.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = words.collect::<Vec<_>>().join("-");
    if name.len() > LONGEST_FROM_TITLE {
        name.truncate(name[..=LONGEST_FROM_TITLE].rfind('-').unwrap_or(LONGEST_FROM_TITLE));
    }
    if name.is_empty() { "problem".to_owned() } else { name }
}

/// The name in a workspace. It starts with the problem's letter, if there is one.
pub(super) fn from_title(details: &Details) -> String {
    let title = details.title.as_deref().unwrap_or_default();
    let in_url = details.url.as_deref().and_then(code_in_url);
    match (labelled(title), in_url) {
        (Some((_, from_label)), _) => plain(from_label),
        (None, Some(letter)) if is_letter(letter) => plain(&format!("{letter} {title}")),
        (None, _) => plain(title),
    }
}

/// The name in a plain folder: the problem's letter or code, such as `b` or `p1451`.
pub(super) fn code(details: &Details) -> String {
    let title = details.title.as_deref().unwrap_or_default();
    let in_title = labelled(title).map(|(label, _)| label);
    plain(in_title.or_else(|| code_in_url(details.url.as_deref()?)).unwrap_or(title))
}

/// The label that starts a title such as `Problem B - Castle` or `P1451 Cells`, and the title from
/// there on.
fn labelled(title: &str) -> Option<(&str, &str)> {
    let title = title.strip_prefix("Problem ").unwrap_or(title).trim_start_matches(['#', ' ']);
    let end = title.find(|c: char| !c.is_ascii_alphanumeric())?;
    let (label, rest) = title.split_at(end);
    let digits = label.bytes().filter(u8::is_ascii_digit).count();
    let is_set_off = [".", ":", "：", ")", " - "].iter().any(|mark| rest.starts_with(mark));
    let is_label = match is_set_off {
        true => digits > 0 || is_letter(label) || label == "Ex",
        false => digits >= 3 && rest.starts_with(' '),
    };
    (is_label && label.len() <= LONGEST_CODE).then_some((label, title))
}

fn is_letter(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'Z'] | [b'A'..=b'Z', b'1'..=b'9'])
}

/// `1094` in `https://cses.fi/problemset/task/1094`, or in `https://poj.org/problem?id=1094`.
fn code_in_url(url: &str) -> Option<&str> {
    let url = url.split('#').next()?;
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let mut pairs = query.split('&').filter_map(|pair| pair.split_once('='));
    let in_query = pairs.find(|(key, _)| ["id", "pid", "problem_id", "num"].contains(key));
    let in_path =
        path.trim_end_matches('/').splitn(4, '/').nth(3).and_then(|it| it.rsplit('/').next());
    let code = in_query.map(|(_, value)| value).or(in_path)?;
    let is_plain = code.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
    let is_general = ["problem", "problems", "task", "tasks"].contains(&code);
    (is_plain && !is_general && (1..=LONGEST_CODE).contains(&code.len())).then_some(code)
}

/// The first of `wish`, `wish-2`, `wish-3` and so on that is valid and free.
pub(super) fn first_free(wish: String, is_free: impl Fn(&str) -> bool) -> Result<String> {
    let mut names = crate::text::numbered(wish).take(MOST_TRIES);
    names.find(|name| validate(name).is_ok() && is_free(name)).context("no name is free for it")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn details(title: &str, url: &str) -> Details {
        Details { title: Some(title.into()), url: Some(url.into()), ..Details::default() }
    }

    #[test]
    fn the_letter_or_code_comes_from_the_title_or_else_the_address() {
        for (title, path, short, long) in [
            ("B. Castle", "contest/7/problem/B", "b", "b-castle"),
            ("F2 - Castle", "tasks/abc_f", "f2", "f2-castle"),
            ("Ex - Castle", "tasks/abc_h", "ex", "ex-castle"),
            ("Problem C - Castle", "problems/castle", "c", "c-castle"),
            ("#17. Castle", "p/9", "17", "17-castle"),
            ("P1451 Cells", "problem/P1451", "p1451", "p1451-cells"),
            ("Castle", "241/task/D", "d", "d-castle"),
            ("A Plus B", "problems/APLUSB/?lang=en", "aplusb", "a-plus-b"),
            ("K-Goodness", "show.php?cid=3&pid=1004", "1004", "k-goodness"),
            ("Mr. Castle", "contest/1/problems", "mr-castle", "mr-castle"),
            ("3 Castles", "", "3-castles", "3-castles"),
        ] {
            let details = details(title, &format!("https://judge.test/{path}"));
            assert_eq!([code(&details), from_title(&details)], [short, long]);
        }
    }

    #[test]
    fn titles_give_readable_names() {
        for (title, name) in [
            ("G. Castle Defense", "g-castle-defense"),
            ("P1451 求细胞数量", "p1451-qiu-xi-bao-shu-liang"),
            ("../../Bob's \"A/B\" Test", "bobs-a-b-test"),
            ("Säsong på ön", "sasong-pa-on"),
            (
                "F2. Vasya and the Very Long Title (Hard Version)",
                "f2-vasya-and-the-very-long-title",
            ),
            ("???", "problem"),
            ("Build", "build-2"),
            ("COM1", "com1-2"),
            ("Spell Checker", "spell-checker-2"),
        ] {
            assert_eq!(first_free(from_title(&details(title, "")), |_| true).unwrap(), name);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_title_gives_a_plain_short_name(title in "(?s).{0,80}|[a-z]{0,80}") {
            let name = from_title(&details(&title, ""));
            prop_assert!((1..=LONGEST_FROM_TITLE).contains(&name.len()));
            for word in name.split('-') {
                prop_assert!(!word.is_empty());
                prop_assert!(word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9')));
            }
        }
    }
}
