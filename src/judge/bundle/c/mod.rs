//! Makes one file of a C or C++ solution, by writing each of the user's headers where it is included.

mod conditions;
mod headers;
mod standard;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use self::conditions::{Conditions, defined, evaluate, guard, is_pragma_once};
use self::headers::{AC_LIBRARY, Header, IncludePath, folder_of};
pub(super) use self::standard::Standards;
use super::bytes;
use super::file::{Bundle, Joined, Options};
use crate::language::c::lines::{Line, lines, split_name};
use crate::text::{escape, real_path, show_path};

/// gcc's own limit.
const DEEPEST: usize = 200;
/// Headers without guards can double the text at each level. No judge takes a tenth of this.
const MOST_BYTES: usize = 16 << 20;

/// `folders` are the include folders.
pub(super) fn inline(file: &Path, folders: &[PathBuf], options: &Options) -> Result<Joined> {
    let mut inliner = Inliner {
        include_path: IncludePath { folders, home: folder_of(file), options },
        options,
        conditions: Conditions::default(),
        text: String::new(),
        files: vec![real_path(file)?],
        kept: BTreeSet::new(),
    };
    inliner.write(file, &lines(&read(file)?), 0)?;
    let Inliner { text, files, kept, .. } = inliner;
    Ok(Joined { bundle: Bundle::new(options.language, bytes::from_text(&text), files), kept })
}

/// Compilers take CRLF and CR for LF, even in a raw string.
fn read(file: &Path) -> Result<String> {
    Ok(bytes::to_text(&bytes::read(file)?).replace("\r\n", "\n").replace('\r', "\n"))
}

struct Inliner<'a> {
    include_path: IncludePath<'a>,
    options: &'a Options<'a>,
    conditions: Conditions,
    text: String,
    files: Vec<PathBuf>,
    kept: BTreeSet<PathBuf>,
}

impl Inliner<'_> {
    fn write(&mut self, file: &Path, lines: &[Line], depth: usize) -> Result<()> {
        let mut is_guard_new = guard(lines).is_some_and(|it| !self.conditions.may_be_defined(it));
        let (minify, mut number) = (self.options.minify && depth > 0, 1);
        for line in lines {
            let place = || format!("{}:{number}", show_path(file));
            let is_dead = self.conditions.is_read() == Some(false);
            let mut text = if minify { &line.code } else { line.text };
            let (directive, rest) = line.directive().unwrap_or_default();
            let settled = self.settle_has_include(file, line);
            match directive {
                "if" | "ifndef" if std::mem::take(&mut is_guard_new) => {
                    self.conditions.branch(true, Some(true));
                }
                "if" | "ifdef" | "ifndef" | "elif" | "elifdef" | "elifndef" | "else" => {
                    let holds = self.holds(file, directive, rest);
                    self.conditions.branch(directive.starts_with("if"), holds);
                    text = settled.as_deref().unwrap_or(text);
                }
                "endif" => self.conditions.end(),
                "pragma" if is_pragma_once(line) && depth > 0 => text = "",
                _ if is_dead => {}
                "define" => self.conditions.define(split_name(rest).0),
                "undef" => self.conditions.undefine(split_name(rest).0),
                "include" => match Header::parse(rest) {
                    Some(header) if self.include(file, header, depth, &place())? => text = "",
                    _ => {}
                },
                _ => {}
            }
            if !text.is_empty() || line.text.is_empty() && !minify {
                self.text.extend([text, "\n"]);
            }
            number += 1 + line.text.matches('\n').count();
        }
        Ok(())
    }

    /// Writes a header of the user's own, unless it is there already. Returns `false` for any other.
    fn include(&mut self, from: &Path, header: Header, depth: usize, place: &str) -> Result<bool> {
        let name = escape(header.name);
        let found = self.include_path.find(from, header);
        if self.include_path.is_provided(header) {
            let below = Path::new(header.name).components().count() - 1;
            self.kept.extend(found.and_then(|it| Some(it.ancestors().nth(below)?.to_owned())));
            return Ok(false);
        }
        let Some(file) = found else {
            ensure!(
                header.folder() != Some(AC_LIBRARY) || self.conditions.is_read() != Some(true),
                "{place}: {name} is in no include folder; add the library's to `include` under \
                 [cpp] in judge.toml, or pass `--keep {AC_LIBRARY}` if the judge provides it"
            );
            return Ok(false);
        };
        ensure!(
            depth < DEEPEST && self.text.len() < MOST_BYTES,
            "{place}: {name} is included again and again; give it `#pragma once`"
        );
        let source = read(&file).context(place.to_owned())?;
        let lines = lines(&source);
        let real = real_path(&file)?;
        let number = self.files.iter().position(|known| *known == real).unwrap_or_else(|| {
            self.files.push(real);
            self.files.len() - 1
        });
        let once = lines.iter().any(is_pragma_once).then(|| format!("BUNDLED_HEADER_{number}"));
        if once.as_deref().into_iter().chain(guard(&lines)).any(|it| self.conditions.is_defined(it))
        {
            return Ok(true);
        }
        // `#pragma once` means nothing in one file, so a header that may come twice gets a guard.
        let may_repeat = |it: &String| {
            self.conditions.is_read() != Some(true) || self.conditions.may_be_defined(it)
        };
        let (open, close) = match once.as_ref().filter(|it| may_repeat(it)) {
            Some(once) => (format!("#ifndef {once}\n#define {once}\n"), "#endif\n"),
            None => Default::default(),
        };
        once.inspect(|once| self.conditions.define(once));
        self.remark(&format!("begin {name}"));
        self.text += &open;
        self.write(&file, &lines, depth + 1)?;
        self.text += close;
        // The guard is defined now, by this copy or before it.
        if let Some(guard) = guard(&lines).filter(|it| self.conditions.has_definition(it)) {
            self.conditions.define(guard);
        }
        self.remark(&format!("end of {name}"));
        Ok(true)
    }

    fn remark(&mut self, text: &str) {
        if !self.options.minify {
            self.text += &format!("// {text}\n");
        }
    }

    /// Whether a condition holds on the judge, where that can be told.
    fn holds(&self, file: &Path, directive: &str, condition: &str) -> Option<bool> {
        let is_defined = |name: &str| match () {
            () if self.conditions.is_defined(name) => Some(true),
            () => self.is_for_debugging(name).then_some(false),
        };
        match directive {
            "else" => Some(true),
            "ifdef" | "elifdef" => is_defined(condition),
            "ifndef" | "elifndef" => is_defined(condition).map(|is| !is),
            _ => evaluate(condition, &|term| match (defined(term), self.asked_for(file, term)) {
                (Some(name), _) => is_defined(name),
                (_, Some(_)) => Some(!self.options.prune),
                _ => self.is_for_debugging(term).then_some(false),
            }),
        }
    }

    /// Whether this is a macro such as `LOCAL` or `MY_DEBUG`, which only the user's own flags define.
    fn is_for_debugging(&self, name: &str) -> bool {
        self.options.prune
            && split_name(name).1.is_empty()
            && name.split('_').any(|word| matches!(word, "LOCAL" | "DEBUG"))
            && !self.conditions.may_be_defined(name)
    }

    /// The header of the user's own that `__has_include(...)` asks for.
    fn asked_for(&self, file: &Path, term: &str) -> Option<PathBuf> {
        let inside = term.strip_prefix("__has_include")?.trim_start().strip_prefix('(')?;
        let header =
            Header::parse(inside.trim_start()).filter(|&it| !self.include_path.is_provided(it))?;
        self.include_path.find(file, header)
    }

    /// The judge has no file of the user's, so when all is bundled, the question must not reach it.
    fn settle_has_include(&self, file: &Path, line: &Line) -> Option<String> {
        let asked = line.code.match_indices("__has_include").filter(|_| !self.options.prune);
        let calls = asked.filter_map(|(at, _)| line.code[at..].split_inclusive(')').next());
        let own: Vec<_> = calls.filter(|call| self.asked_for(file, call).is_some()).collect();
        (!own.is_empty())
            .then(|| own.iter().fold(line.code.clone(), |code, it| code.replace(it, "1")))
    }
}
