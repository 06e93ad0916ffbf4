//! Turns CRLF into LF for a solution or a checker, so that line ends matter to it no more than to the comparison.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use fs_err::File;

/// `path` itself if it holds no CR, or else a `copy` without those that end a line.
pub(crate) fn with_lf(path: &Path, copy: &Path) -> Result<PathBuf> {
    let mut reader = BufReader::with_capacity(1 << 16, File::open(path)?);
    loop {
        match reader.fill_buf()? {
            [] => return Ok(path.to_owned()),
            buffer if buffer.contains(&b'\r') => break,
            _ => reader.consume(reader.buffer().len()),
        }
    }
    copy_with_lf(File::open(path)?, BufWriter::new(File::create(copy)?))?;
    Ok(copy.to_owned())
}

pub(crate) fn copy_with_lf(source: impl Read, mut target: impl Write) -> io::Result<()> {
    let mut source = BufReader::with_capacity(1 << 16, source);
    // The CRs that are held back until the next byte shows whether they end a line.
    let mut held = 0;
    while let buffer @ [_, ..] = source.fill_buf()? {
        // Most files have no CR, and `contains` finds that out many times as fast as splitting does.
        let most_pieces = if buffer.contains(&b'\r') { usize::MAX } else { 1 };
        let mut pieces = buffer.splitn(most_pieces, |&byte| byte == b'\r').peekable();
        while let Some(text) = pieces.next() {
            if let Some(&first) = text.first() {
                if first != b'\n' {
                    io::copy(&mut io::repeat(b'\r').take(held), &mut target)?;
                }
                target.write_all(text)?;
                held = 0;
            }
            held += u64::from(pieces.peek().is_some());
        }
        source.consume(source.buffer().len());
    }
    target.flush()
}
