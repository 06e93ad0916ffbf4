//! `ripple-view`: draws a breadth-first search on a grid.
//!
//! Each module uses only those listed before it:
//!
//! | Module | Job |
//! |---|---|
//! | [`lines`], [`map`] | Text as rows of cells |
//! | [`article`], [`layout`] | Finding the grid in an input |
//! | [`puzzle`] | Walls, ends, and what to search for |
//! | [`scene`] | Running the search |
//! | [`palette`], [`animation`] | Colours, tiles and frames |
//! | [`timeline`], [`status`] | The queue at each step, and the text that shows it |
//! | [`screen`], [`svg`] | Drawing |
//! | [`keyboard`], [`terminal`] | Playing, pausing and stepping |

// The package's Rust floor is for what goes into a submission, which the viewer never does.
#![allow(clippy::incompatible_msrv)]

mod animation;
mod article;
mod keyboard;
mod layout;
mod lines;
mod map;
mod palette;
mod puzzle;
mod scene;
mod screen;
mod status;
mod svg;
mod terminal;
mod timeline;

use clap::Parser;
use encoding_rs_io::DecodeReaderBytes;
use ripple::Result;
use scene::Scene;
use status::Mode;
use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const MAX_BYTES: usize = 64 << 20;

const KEYS_AND_EXAMPLES: &str = "Keys:
  Space        Pause the animation, or play it again
  Right, Left  Go one step forward or back; a step takes one cell from the queue
  Down, Up     Go one level forward or back
  q            Show the answer and quit

Examples:
  cargo view testdata/maze/sample.in
  cargo view testdata/maze/sample.in --paused
  cargo view testdata/maze/sample.in --from 0,0 --to 2,4 --speed 0.5
  cargo view testdata/flood-fill/sample.in --svg regions.svg";

/// Shows how a breadth-first search finds the shortest path through a maze, or the regions of a grid.
///
/// In a terminal, the search is an animation. If the output goes to a pipe or a file, the finished
/// search is printed as plain text.
#[derive(Parser)]
#[command(name = "ripple-view", version, after_help = KEYS_AND_EXAMPLES)]
struct Args {
    /// The file that holds the grid [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    rules: puzzle::Rules,
    /// Read the input as the problem of this name does, or as rows without a header
    #[arg(long = "as", value_name = "FORMAT")]
    format: Option<article::Format>,
    /// Draw map number N, if the input has several maps
    #[arg(long, value_name = "N", default_value = "1")]
    map: NonZeroUsize,
    /// Write the animation to an SVG file instead of playing it
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path)]
    svg: Option<PathBuf>,
    /// Make the SVG start again after a pause
    #[arg(long = "loop", requires = "svg")]
    repeats: bool,
    /// Start the animation paused, so that you can step through it with the arrow keys
    #[arg(long, conflicts_with = "svg")]
    paused: bool,
    /// Set the speed of the animation; 0.5 is half the normal speed
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = speed)]
    speed: f64,
}

// The ending keeps `--svg in.txt` from overwriting the grid.
fn svg_path(text: &str) -> std::result::Result<PathBuf, &'static str> {
    text.to_lowercase().ends_with(".svg").then(|| text.into()).ok_or("the name must end in .svg")
}

fn speed(text: &str) -> std::result::Result<f64, &'static str> {
    let factor = text.parse().ok().filter(|factor| (0.01..=100.0).contains(factor));
    factor.ok_or("expected a number from 0.01 to 100")
}

fn read_text(file: Option<&Path>) -> io::Result<String> {
    let source: Box<dyn Read> = match file {
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(io::stdin()),
    };
    let mut bytes = Vec::new();
    DecodeReaderBytes::new(source).take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        return Err(io::Error::other(format!("it is larger than {} MiB", MAX_BYTES >> 20)));
    }
    let text = String::from_utf8(bytes).map_err(|_| io::Error::other("it is not UTF-8 text"))?;
    Ok(text.replace("\r\n", "\n"))
}

// Through a temporary file, so that a failure leaves no half-written picture.
fn save(path: &Path, text: &str) -> Result<()> {
    let temporary = path.with_extension(format!("{}.part", std::process::id()));
    fs::write(&temporary, text).and_then(|()| fs::rename(&temporary, path)).map_err(|error| {
        let _ = fs::remove_file(&temporary);
        format!("cannot write {path:?}: {error}").into()
    })
}

fn view(args: &Args) -> Result<ExitCode> {
    let file = args.file.as_deref().filter(|&path| path != Path::new("-"));
    if file.is_none() && io::stdin().is_terminal() {
        eprintln!("Type or paste a grid, then press Ctrl-D (on Windows, Ctrl-Z and Enter).");
    }
    let name = file.map_or("the input".to_string(), |path| format!("{path:?}"));
    let text = read_text(file).map_err(|error| format!("cannot read {name}: {error}"))?;

    let lines = lines::split(&text);
    let mut map = layout::read(&text, &lines, args.format, args.map.get())?;
    let puzzle = puzzle::interpret(&mut map, &args.rules)?;
    map.notes.extend(puzzle::note_on_maze_programs(&text, &map, &puzzle, &args.rules));
    let scene = Scene::search(puzzle);
    let notes: Vec<_> = map.notes.iter().map(|note| format!("note: {note}")).collect();
    let first_mode = if args.paused { Mode::Paused } else { Mode::Playing };

    if let Some(path) = &args.svg {
        save(path, &svg::draw(&scene, args.speed, args.repeats))?;
        writeln!(io::stdout(), "{}", scene.answer)?;
    } else if !terminal::can_animate() {
        writeln!(io::stdout(), "{}{}", scene.plain_text(), scene.answer)?;
    } else if !terminal::play(&scene, args.speed, first_mode, &notes)? {
        return Ok(ExitCode::from(130));
    }
    notes.iter().for_each(|note| eprintln!("{note}"));
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    view(&Args::parse()).unwrap_or_else(|error| {
        if error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}
