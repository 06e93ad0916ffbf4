//! Lets a scanner of text work on a source in any encoding, and gives the same bytes back.
//!
//! No encoding is guessed. Each byte that is not UTF-8 gets a character of its own as a stand-in.

use std::io::Read;
use std::path::Path;

use anyhow::Result;

use crate::text;

/// The stand-in for a byte is so many code points above it, in an area for private use.
const OFFSET: u32 = 0x10_0000;

/// A source's bytes, without a byte-order mark. UTF-16 becomes UTF-8.
pub(super) fn read(file: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    text::open(file)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn to_text(bytes: &[u8]) -> String {
    let stand_in = |&byte: &u8| char::from_u32(OFFSET + u32::from(byte));
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            if is_stand_in(character) {
                // The source's own use of such a character must come back too.
                text.extend(character.to_string().as_bytes().iter().filter_map(stand_in));
            } else {
                text.push(character);
            }
        }
        text.extend(chunk.invalid().iter().filter_map(stand_in));
    }
    text
}

pub(super) fn from_text(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for character in text.chars() {
        match byte_behind(character) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    bytes
}

pub(super) fn is_stand_in(character: char) -> bool {
    byte_behind(character).is_some()
}

fn byte_behind(character: char) -> Option<u8> {
    u32::from(character).checked_sub(OFFSET)?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn any_bytes_come_back(before: Vec<u8>, after: Vec<u8>) {
            let bytes = [&before, "迷\u{1000e9}".as_bytes(), &after].concat();
            prop_assert!(to_text(&bytes).contains('迷'));
            prop_assert_eq!(from_text(&to_text(&bytes)), bytes);
        }
    }
}
