//! Tells a bundle from a file that the user wrote. A bundle ends in a comment with a checksum of
//! all that comes before it, so any edit makes the file the user's own.

use std::io::Read;
use std::path::Path;

use crate::text;

const LABEL: &str = "made by judge bundle";
/// No bundle is this large, so more of a file is never read.
const MOST_BYTES: u64 = 32 << 20;

/// How a language writes a comment.
#[derive(Clone, Copy)]
pub(crate) enum Comment {
    /// `/* */`, which even the oldest C has.
    Block,
    /// `#`
    Hash,
}

/// `code` with the mark as its last line.
pub(crate) fn marked(mut code: Vec<u8>, comment: Comment) -> Vec<u8> {
    if is_marked(&code) {
        return code;
    }
    if !code.ends_with(b"\n") {
        code.push(b'\n');
    }
    let mark = mark_for(&code, comment);
    code.extend(mark.bytes());
    code.push(b'\n');
    code
}

/// Whether `file` is a bundle of ours that nobody has edited.
pub(crate) fn is_untouched_bundle(file: &Path) -> bool {
    // Opening a pipe would wait for a writer.
    if !file.is_file() {
        return false;
    }
    let mut bytes = Vec::new();
    let read =
        text::open(file).and_then(|file| Ok(file.take(MOST_BYTES).read_to_end(&mut bytes)?));
    read.is_ok() && is_marked(&bytes)
}

fn is_marked(bytes: &[u8]) -> bool {
    let bytes = bytes.trim_ascii_end();
    let Some(end) = bytes.iter().rposition(|&byte| byte == b'\n') else { return false };
    let (code, last_line) = bytes.split_at(end + 1);
    let comments = [Comment::Block, Comment::Hash];
    comments.into_iter().any(|comment| last_line == mark_for(code, comment).as_bytes())
}

fn mark_for(code: &[u8], comment: Comment) -> String {
    let checksum = checksum(code);
    match comment {
        Comment::Block => format!("/* {LABEL} {checksum:016x} */"),
        Comment::Hash => format!("# {LABEL} {checksum:016x}"),
    }
}

/// FNV-1a, since std's hash may change between releases. Git and shells may add a CR to each line.
fn checksum(code: &[u8]) -> u64 {
    let bytes = code.iter().filter(|&&byte| byte != b'\r');
    bytes.fold(0xcbf2_9ce4_8422_2325, |sum, &byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checksum_is_the_published_one() {
        assert_eq!(checksum(b"a"), 0xaf63_dc4c_8601_ec8c);
    }

    #[test]
    fn an_edit_ends_a_bundle_and_other_line_ends_do_not() {
        for comment in [Comment::Block, Comment::Hash] {
            let bundle = String::from_utf8(marked(b"a\nb".to_vec(), comment)).unwrap();
            for same in [bundle.clone(), bundle.replace('\n', "\r\n"), format!("{bundle}\n")] {
                assert!(is_marked(same.as_bytes()), "{same}");
            }
            for edited in [format!("c{bundle}"), format!("{bundle}c\n"), "a\nb\n".to_owned()] {
                assert!(!is_marked(edited.as_bytes()), "{edited}");
            }
            assert_eq!(marked(bundle.clone().into(), comment), bundle.as_bytes());
        }
    }
}
