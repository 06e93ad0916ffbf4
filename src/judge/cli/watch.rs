//! `judge test --watch`: judges again after each save.

use std::io::{self, IsTerminal, Write};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::Result;

use super::test::{self, Args};
use crate::contest::changes::{Changes, Place};
use crate::interrupt;
use crate::problem::Repository;
use crate::report::{DIM, Format, Outdated, Report};
use crate::text::show_path;

const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Ends on Ctrl-C, or on an error in the first round, which is then one of usage.
pub(super) fn run(args: &Args) -> Result<u8> {
    let repository = Repository::find().ok();
    let outdated = Arc::new(AtomicBool::new(false));
    let saves = start_watching(args.clone(), repository.clone(), Arc::clone(&outdated));
    let mut round = args.clone();
    let mut is_first = true;
    loop {
        let mut report = Report::on_stdout(args.format);
        // Among several problems, the save may be of another one.
        if !is_about_several(args) {
            report.outdated = Arc::clone(&outdated);
        }
        match test::run_once(&round, report) {
            Err(error) if error.is::<Outdated>() => {}
            Err(error) if is_first || interrupt::requested() || super::is_closed_pipe(&error) => {
                return Err(error);
            }
            result => {
                result.err().iter().for_each(super::print_error);
                anstream::eprintln!("{DIM}waiting for a save; Ctrl-C stops{DIM:#}");
            }
        }
        is_first = false;

        let mut changed = saves.recv()?;
        changed.extend(saves.try_iter().flatten());
        outdated.store(false, SeqCst);
        let repository = repository.as_ref().filter(|_| is_about_several(args));
        let owners = repository.and_then(|repository| owners(repository, &changed));
        round.problems = owners.unwrap_or_else(|| args.problems.clone());
        announce(&changed, args.format)?;
    }
}

/// Sets `outdated` at each save, and then sends the files that changed.
fn start_watching(
    args: Args,
    repository: Option<Repository>,
    outdated: Arc<AtomicBool>,
) -> Receiver<Vec<PathBuf>> {
    let mut changes = Changes::new(move || places(&args, repository.as_ref()));
    let (sender, saves) = mpsc::channel();
    thread::spawn(move || {
        loop {
            let changed = changes.wait();
            outdated.store(true, SeqCst);
            if sender.send(changed).is_err() {
                break;
            }
        }
    });
    saves
}

fn announce(changed: &[PathBuf], format: Format) -> io::Result<()> {
    if format == Format::Human && io::stdout().is_terminal() {
        write!(anstream::stdout(), "{CLEAR_SCREEN}")?;
        io::stdout().flush()?;
    }
    let more = if changed.iter().any(|file| *file != changed[0]) { " and more" } else { "" };
    anstream::eprintln!("{DIM}changed: {}{more}{DIM:#}", show_path(&changed[0]));
    Ok(())
}

/// Whether several problems are judged, each by its own files alone.
fn is_about_several(args: &Args) -> bool {
    args.problems.len() != 1 && given_programs(args).next().is_none()
}

fn given_programs(args: &Args) -> impl Iterator<Item = &String> {
    [&args.solution, &args.flags.checker, &args.flags.interactor].into_iter().flatten()
}

/// All that can change a verdict.
fn places(args: &Args, repository: Option<&Repository>) -> Vec<Place> {
    let mut places = Vec::new();
    let is_loose = args.solution.is_some() && args.problems.is_empty();
    let cases = args.cases.as_deref().or(is_loose.then_some(Path::new(test::LOOSE_CASES)));
    places.extend(cases.and_then(|cases| path::absolute(cases).ok()).map(Place::Cases));

    for program in given_programs(args) {
        let words = shlex::split(program).unwrap_or_default();
        let files = words.iter().chain([program]).filter(|word| Path::new(word).is_file());
        for file in files.flat_map(path::absolute) {
            places.extend(file.parent().map(|folder| Place::Shallow(folder.to_owned())));
            places.push(Place::File(file));
        }
    }

    let Some(repository) = repository else { return places };
    let root = &repository.root;
    places.push(Place::Code(root.join("src/ripple")));
    // The files that problems share lie beside their folders.
    places.push(Place::Shallow(root.join("problems")));
    let names = match &args.problems[..] {
        [] if is_loose => Vec::new(),
        [] => repository.names().unwrap_or_default(),
        named => named.iter().map(|name| repository.name_in(name)).collect(),
    };
    for name in names {
        places.push(Place::Code(root.join("problems").join(&name)));
        if cases.is_none() {
            places.push(Place::Cases(root.join("testdata").join(&name)));
        }
    }
    places
}

/// The problems that the files belong to, or `None` if one of them may matter to any problem.
fn owners(repository: &Repository, files: &[PathBuf]) -> Option<Vec<String>> {
    let mut names = Vec::new();
    for file in files {
        let parts: Vec<_> = file.strip_prefix(&repository.root).ok()?.iter().collect();
        match parts[..] {
            [top, name, _, ..] if top == "problems" || top == "testdata" => names.push(name),
            _ => return None,
        }
    }
    let mut owners = repository.names().ok()?;
    owners.retain(|known| names.iter().any(|name| *name == known.as_str()));
    Some(owners).filter(|owners| !owners.is_empty())
}
