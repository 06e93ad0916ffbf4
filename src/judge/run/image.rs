//! Notices a program whose global arrays are so large that the system refuses to load it.
//!
//! Linux finds that out too late to return an error, and ends the program with SIGSEGV before `main`.

use std::io::Read;
use std::path::Path;

/// The bytes of an executable's largest segment, if the system refuses so much memory.
pub(super) fn refused_bytes(executable: &Path) -> Option<u64> {
    let mut head = Vec::new();
    std::fs::File::open(executable).ok()?.take(4096).read_to_end(&mut head).ok()?;
    let size = largest_segment(&head)?;
    // Reserving touches no page, and is refused by the same rule.
    let mut probe = Vec::<u8>::new();
    let is_refused = probe.try_reserve_exact(size.try_into().ok()?).is_err();
    std::hint::black_box(probe);
    is_refused.then_some(size)
}

/// Reads the program headers of a 64-bit, little-endian ELF file, as `man 5 elf` describes them.
fn largest_segment(head: &[u8]) -> Option<u64> {
    head.strip_prefix(b"\x7fELF\x02\x01")?;
    let number = |at: u64, length: usize| {
        let bytes = head.get(usize::try_from(at).ok()?..)?.get(..length)?;
        Some(bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
    };
    let table = number(32, 8)?.min(head.len() as u64);
    let entry_size = number(54, 2)?;
    let entries = number(56, 2)?;
    (0..entries).filter_map(|index| number(table + index * entry_size + 40, 8)).max()
}
