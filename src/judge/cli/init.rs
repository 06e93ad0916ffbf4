//! `judge init`: makes a workspace.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::contest::init::{self, KIT, Library};
use crate::handout::{self, Order};
use crate::language::{Language, System};
use crate::report::{self, Report};
use crate::text::{count, escape, show_path};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  judge init contest --language cpp
  judge init contest --library path/to/ripple
  judge init learn --from path/to/ripple --language cpp

It makes problems/, testdata/, template/, judge.toml and .gitignore, and for Rust Cargo.toml.
It never overwrites a file.")]
pub(super) struct Args {
    /// The workspace, which is made if it is missing
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// The language, such as cpp, python or java [default: rust if it is installed, or else cpp]
    #[arg(short, long)]
    language: Option<String>,
    /// The kit, for Rust solutions that use `ripple` [default: the kit that you are in, if any]
    #[arg(long, value_name = "PATH|GIT_URL")]
    library: Option<String>,
    /// Copy this workspace's problems to practise on, with their cases but without solutions
    #[arg(long, value_name = "WORKSPACE")]
    from: Option<PathBuf>,
    /// Also build checkers and interactors for this system, such as x86_64-pc-windows-gnu
    #[arg(long, value_name = "TRIPLE", requires = "from", value_parser = System::parse)]
    target: Vec<System>,
}

impl Args {
    fn language(&self) -> Result<&'static Language> {
        let for_library = self.library.as_ref().map(|_| "rust");
        init::language(&self.folder, self.language.as_deref().or(for_library))
    }
}

pub(super) fn run(args: &Args) -> Result<u8> {
    match &args.from {
        Some(from) => hand_out(args, from),
        None => start(args),
    }
}

fn start(args: &Args) -> Result<u8> {
    let outcome = init::init(&args.folder, args.language()?, args.library.as_deref())?;
    let place = describe(args, &outcome)?;
    let [listen, new] = [&["listen"][..], &["new", "NAME"]].map(report::command_line);
    anstream::eprintln!("next, {place}: `{listen}`, or `{new}`");
    Ok(0)
}

fn hand_out(args: &Args, from: &Path) -> Result<u8> {
    let order = Order {
        from,
        to: &args.folder,
        language: args.language()?,
        library: args.library.as_deref(),
        targets: &args.target,
    };
    let handed = handout::hand_out(&order, &mut Report::on_stderr())?;
    let place = describe(args, &handed.workspace)?;
    let mut out = anstream::stdout();
    writeln!(out, "added {}", count(handed.added.len(), "problem"))?;
    if !handed.kept.is_empty() {
        writeln!(out, "kept as they were: {}", escape(handed.kept.join(", ")))?;
    }
    anstream::eprintln!(
        "next, {place}: `judge list` shows the problems, and README.md how to solve one"
    );
    Ok(0)
}

/// Prints what was made, and returns the words that say where.
fn describe(args: &Args, outcome: &init::Outcome) -> Result<String> {
    let (mut out, folder) = (anstream::stdout(), show_path(&args.folder));
    let place = if folder == "." { "here".to_owned() } else { format!("in {folder}") };
    for (verb, names) in [("made", &outcome.made), ("kept", &outcome.kept)] {
        if !names.is_empty() {
            writeln!(out, "{verb} {place}: {}", names.join(", "))?;
        }
    }
    match &outcome.library {
        Some(Library::Path(path)) => {
            writeln!(out, "`ripple` comes from {}", escape(path.to_string_lossy().as_ref()))?
        }
        Some(Library::Git(url)) => writeln!(out, "`ripple` comes from {}", escape(url))?,
        None if outcome.lacks_library => report::note(&format!(
            "the template uses std alone; to use `ripple` too, run \
             `cargo add {KIT} --path CLONE` or `cargo add {KIT} --git URL` {place}"
        )),
        None => {}
    }
    Ok(place)
}
