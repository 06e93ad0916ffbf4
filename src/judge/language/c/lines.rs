//! Splits C and C++ into lines as the preprocessor sees them, so that nothing inside a comment or
//! a string is taken for a directive.

use std::path::Path;

use crate::text;

/// The text of a file for [`lines`]. It is empty if the file cannot be read: the compiler says why.
pub(crate) fn read(file: &Path) -> String {
    text::read_lossy(file).unwrap_or_default().replace("\r\n", "\n").replace('\r', "\n")
}

/// It goes on past a line break after a backslash, in a comment and in a raw string.
pub(crate) struct Line<'a> {
    /// As it was written, without the last line break.
    pub text: &'a str,
    /// Without comments and joined lines.
    pub code: String,
}

impl Line<'_> {
    /// The name of the directive, and what follows it.
    pub fn directive(&self) -> Option<(&str, &str)> {
        let (name, rest) = split_name(self.code.strip_prefix('#')?.trim_start());
        Some((name, rest.trim_start()))
    }
}

/// The identifier that `text` starts with, which may be empty, and the rest.
pub(crate) fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()))
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// `source` has LF line ends.
pub(crate) fn lines(source: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut rest = source;
    while !rest.is_empty() {
        let (start, mut code) = (rest, String::new());
        while !rest.is_empty() && !rest.starts_with('\n') {
            let (length, stands_for) = next_piece(rest);
            code += stands_for.unwrap_or(&rest[..length]);
            rest = &rest[length..];
        }
        lines.push(Line { text: &start[..start.len() - rest.len()], code: code.trim().to_owned() });
        rest = rest.strip_prefix('\n').unwrap_or(rest);
    }
    lines
}

/// The length of the comment, literal, word or sign at the start, and what replaces it, if anything.
fn next_piece(text: &str) -> (usize, Option<&'static str>) {
    let (word, after) = split_name(text);
    if let Some(length) = splice(text) {
        (length, Some(""))
    } else if text.starts_with("//") {
        (end_of(text, None), Some(""))
    } else if let Some(comment) = text.strip_prefix("/*") {
        (comment.find("*/").map_or(text.len(), |end| end + "/**/".len()), Some(" "))
    } else if matches!(word, "R" | "LR" | "uR" | "UR" | "u8R") && after.starts_with('"') {
        (word.len() + raw_string(after), None)
    } else if word.starts_with(|c: char| c.is_ascii_digit()) {
        // The apostrophe of 1'000 opens nothing.
        (text.find(|c| !is_in_name(c) && c != '\'' && c != '.').unwrap_or(text.len()), None)
    } else {
        match text.chars().next() {
            Some(quote @ ('"' | '\'')) => (end_of(text, Some(quote)), None),
            first => (word.len().max(first.map_or(0, char::len_utf8)), None),
        }
    }
}

/// The length of a backslash that ends its line. Compilers allow spaces after it.
fn splice(text: &str) -> Option<usize> {
    let next = text.strip_prefix('\\')?.trim_start_matches([' ', '\t']).strip_prefix('\n')?;
    Some(text.len() - next.len())
}

/// Where a literal ends, or else its line: `#error don't` leaves a quote open.
fn end_of(text: &str, quote: Option<char>) -> usize {
    let mut skip_to = 1;
    for (at, character) in text.char_indices() {
        match character {
            _ if at < skip_to => {}
            '\n' => return at,
            '\\' => skip_to = at + splice(&text[at..]).unwrap_or(1 + usize::from(quote.is_some())),
            _ if Some(character) == quote => return at + 1,
            _ => {}
        }
    }
    text.len()
}

/// The length of `"mark(...)mark"`.
fn raw_string(text: &str) -> usize {
    let end = text[1..].split_once('(').and_then(|(mark, _)| {
        let closing = format!("){mark}\"");
        Some(text.find(&closing)? + closing.len())
    });
    end.unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn directives(source: &str) -> Vec<String> {
        let lines = lines(source);
        let texts: Vec<_> = lines.iter().map(|line| line.text).collect();
        assert_eq!(texts.join("\n"), source);
        lines
            .iter()
            .filter_map(Line::directive)
            .map(|(name, rest)| format!("{name} {rest}"))
            .collect()
    }

    #[test]
    fn a_directive_is_found_however_it_is_spelled() {
        for source in [
            "#include\"a.h\"",
            "\t #  include \"a.h\" // why",
            "/* one\ntwo */ # /**/ include /* three\n*/ \"a.h\"",
            "#inc\\\nlude \\ \n\"a.h\"",
            "int é = 1'000; /* it's\n#if */\n#include \"a.h\"",
            "auto a = \"/*\", b = '\"', c = \"\\\\\", d = u8'\\'';\n#include \"a.h\"",
            "auto a = BAR\"(\";\nit's open\n#include \"a.h\"",
        ] {
            assert_eq!(directives(source), ["include \"a.h\""], "{source}");
        }
    }

    #[test]
    fn comments_and_strings_hold_no_directive() {
        for source in [
            "// #include \"a.h\"",
            "// goes on \\\n#include \"a.h\"",
            "/*/\n#include \"a.h\"\n*/",
            "auto a = \"\\\n#include \\\"a.h\\\"\";",
            "auto a = u8R\"x()\"\n#include \"a.h\"\n)x\";",
            "int a = 1'0; /* '\n#include \"a.h\"",
        ] {
            assert_eq!(directives(source), [""; 0], "{source}");
        }
    }
}
