//! `judge grade`: judges every student's solutions, and ranks the class.

use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::draft;
use crate::grade::{self, Book, Class, Options};
use crate::report::Report;
use crate::report::class::{self, Bar, Format};
use crate::text::show_path;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  judge grade round1
  judge grade round1 --named-files --time-limit 1
  judge grade round1 -o results.html

Exit status: 0 when every score is certain, whatever it is, and otherwise 2.")]
pub(super) struct Args {
    /// How results are written [default: by the ending of FILE, or else human]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write the results to this file, and show the table too
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

pub(super) fn run(args: &Args) -> Result<u8> {
    let file = args.output.as_deref().map(std::path::absolute).transpose()?;
    let mut format = args.format;
    if let Some(file) = &file {
        ensure!(
            !file.is_dir(),
            "{} is a folder; name a file, such as results.csv",
            show_path(file)
        );
        format = format.or(Format::of_file(file));
        ensure!(
            format.is_some(),
            "{} does not end in .csv, .html, .json or .txt; give --format",
            show_path(file)
        );
    }
    let format = format.unwrap_or_default();

    let class = Class::find(&args.options, &mut Report::on_stderr())?;
    let book = grade::run(&class, &args.options, file.as_deref(), &mut Bar::default())?;
    if let Some(file) = &file {
        save(&book, format, file).with_context(|| format!("cannot write {}", show_path(file)))?;
    }
    let mut out: Box<dyn Write> = match format {
        _ if file.is_some() || format == Format::Human => Box::new(anstream::stdout()),
        _ => Box::new(BufWriter::new(io::stdout())),
    };
    class::write(&book, if file.is_some() { Format::Human } else { format }, &mut out)?;
    out.flush()?;
    class::advise(&book);
    let has_doubt = book.grades().any(|(_, _, grade)| grade.is_in_doubt());
    Ok(if has_doubt { 2 } else { 0 })
}

/// Through a temporary file, since the page of a large class need not fit in memory.
fn save(book: &Book, format: Format, file: &Path) -> Result<()> {
    let mut whole = tempfile::tempfile()?;
    let mut out = BufWriter::new(&mut whole);
    match format {
        Format::Human => {
            let mut coloured = Vec::new();
            class::write(book, format, &mut coloured)?;
            out.write_all(&anstream::adapter::strip_bytes(&coloured).into_vec())?;
        }
        _ => class::write(book, format, &mut out)?,
    }
    out.flush()?;
    drop(out);
    whole.rewind()?;
    Ok(draft::replace(file, whole)?)
}
