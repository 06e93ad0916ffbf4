//! Reads a crate into one text: module files and includes are pasted in, tests are left out,
//! and a library loses its documentation.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use proc_macro2::Literal;

use super::cfg::{self, Meaning};
use super::crates::Crate;
use super::include;
use crate::bundle::rust::syntax::edit::Edits;
use crate::bundle::rust::syntax::item::{Item, attributes, count_attributes};
use crate::bundle::rust::syntax::token::{Kind, Token, lex, macro_around, span, split_commas};
use crate::language::CompileError;
use crate::text::{real_path, show_path};

#[derive(Default)]
pub(crate) struct Flat {
    pub text: String,
    /// The top-level modules that were in files of their own.
    pub file_modules: Vec<String>,
    /// Every source file that went into it.
    pub files: Vec<PathBuf>,
}

pub(crate) struct Flattener<'a> {
    pub krate: &'a Crate,
    pub is_solution: bool,
    /// The edition that the bundle will be compiled in.
    pub edition: u16,
    /// A macro may insist on the doc comments that it is handed.
    pub keeps_docs_in_macros: bool,
}

/// Where a run of tokens stands.
#[derive(Clone)]
struct Place {
    /// The files being read, the innermost last.
    files: Vec<PathBuf>,
    /// Where the files of child modules lie.
    modules: PathBuf,
    /// What `#[path]` is relative to.
    base: PathBuf,
    is_top_level: bool,
    in_macro: bool,
}

impl Flattener<'_> {
    pub fn flatten(&self) -> Result<Flat> {
        self.read(&self.krate.root, &folder_of(&self.krate.root), &[])
    }

    fn read(&self, file: &Path, modules: &Path, parents: &[PathBuf]) -> Result<Flat> {
        let text = include::read_source(file)?;
        let real = real_path(file)?;
        ensure!(!parents.contains(&real), "{} includes itself", show_path(file));
        let tokens =
            lex(&text).map_err(|error| CompileError(format!("{}:{error}", show_path(file))))?;
        let place = Place {
            files: [parents, std::slice::from_ref(&real)].concat(),
            modules: modules.to_owned(),
            base: folder_of(file),
            is_top_level: parents.is_empty(),
            in_macro: false,
        };
        let mut walk = Walk {
            flattener: self,
            file,
            edits: Edits::new(&text),
            as_written: self.is_solution && parents.is_empty(),
            flat: Flat { files: vec![real], ..Flat::default() },
        };
        walk.tokens(&tokens, 0, &place)?;
        Ok(Flat { text: walk.edits.apply(0..text.len()), ..walk.flat })
    }
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().unwrap_or(file).to_owned()
}

/// One pass over one file.
struct Walk<'a> {
    flattener: &'a Flattener<'a>,
    file: &'a Path,
    edits: Edits<'a>,
    /// The solution's own file keeps its comments and its line numbers.
    as_written: bool,
    flat: Flat,
}

impl Walk<'_> {
    /// `start` is where the text around `tokens` begins.
    fn tokens(&mut self, tokens: &[Token], start: usize, place: &Place) -> Result<()> {
        let mut index = count_attributes(tokens, true);
        if self.attributes(&tokens[..index], place, place.is_top_level) {
            self.remove(start, span(tokens));
            return Ok(());
        }
        while index < tokens.len() {
            let rest = &tokens[index..];
            let previous = index.checked_sub(1).map_or(start, |before| tokens[before].end());
            let run = count_attributes(rest, false);
            let excluded = self.attributes(&rest[..run], place, false);
            let starts_module = rest.iter().skip(run).take(3).any(|token| token.is("mod"));
            index += match (excluded || starts_module).then(|| Item::first(rest)).flatten() {
                Some(item) if excluded => {
                    self.remove(previous, item.range());
                    item.tokens.len()
                }
                Some(item) if item.keyword == "mod" && item.name().is_some() => {
                    self.module(&item, place)?;
                    item.tokens.len()
                }
                _ if run > 0 => run,
                _ => {
                    self.token(tokens, index, place)?;
                    1
                }
            };
        }
        Ok(())
    }

    fn read(&mut self, file: &Path, modules: &Path, place: &Place) -> Result<String> {
        let flat = self.flattener.read(file, modules, &place.files)?;
        self.flat.files.extend(flat.files);
        Ok(flat.text)
    }

    fn remove(&mut self, previous: usize, range: std::ops::Range<usize>) {
        if self.as_written {
            self.edits.blank(previous, range);
        } else {
            self.edits.remove_with_comments(previous, range);
        }
    }

    /// Edits a run of attributes, and tells whether they exclude the code under them.
    fn attributes(&mut self, run: &[Token], place: &Place, of_crate: bool) -> bool {
        let krate = self.flattener.krate;
        if !(self.as_written || place.in_macro && self.flattener.keeps_docs_in_macros) {
            for doc in run.iter().filter(|token| token.kind == Kind::DocComment) {
                self.edits.remove(doc.range());
            }
        }
        let mut excludes = false;
        for (range, inside) in attributes(run) {
            if let [_, group] = inside {
                cfg::spell_out_features(&group.inner, krate, &mut self.edits);
            }
            match cfg::meaning(inside, krate) {
                // A macro may match on an attribute, so there they all stay.
                _ if place.in_macro => {}
                Meaning::Excludes => excludes = true,
                Meaning::Applies(attribute) if self.matters(attribute, of_crate) => {
                    self.edits.replace(span(inside), self.edits.apply(span(attribute)));
                }
                _ if self.as_written => self.edits.blank(range.start, range),
                _ => self.edits.remove(range),
            }
        }
        excludes
    }

    /// Whether an attribute has a use on a judge, and in a crate that has become a module.
    fn matters(&self, attribute: &[Token], of_crate: bool) -> bool {
        match attribute.first().map_or("", |name| name.text) {
            "path" => false,
            "doc" => self.as_written && !attribute.iter().any(|token| token.is("!")),
            _ if self.as_written => true,
            "allow" => {
                split_commas(&attribute[attribute.len() - 1].inner).any(|lint| lint.len() == 1)
            }
            "cfg" => true,
            "warn" | "deny" | "forbid" | "expect" | "must_use" | "rustfmt" | "clippy" => false,
            _ => !of_crate,
        }
    }

    fn module(&mut self, item: &Item, place: &Place) -> Result<()> {
        let name = item.name().unwrap_or_default();
        self.escape_keyword(&item.rest[0]);
        let path = attributes(item.attributes).find_map(|(_, inside)| {
            match cfg::meaning(inside, self.flattener.krate) {
                Meaning::Applies([key, _, value]) if key.is("path") => value.string(),
                _ => None,
            }
        });
        let path = path.map(|path| place.base.join(path));
        if let Some(body) = item.body() {
            let modules = path.unwrap_or_else(|| place.modules.join(name));
            let inside =
                Place { base: modules.clone(), modules, is_top_level: false, ..place.clone() };
            return self.tokens(&body.inner, body.start + 1, &inside);
        }
        let folder = place.modules.join(name);
        let (file, modules) = match (path, place.modules.join(format!("{name}.rs"))) {
            (Some(file), _) => (file.clone(), folder_of(&file)),
            (None, file) if !file.exists() && folder.join("mod.rs").exists() => {
                (folder.join("mod.rs"), folder)
            }
            (None, file) => (file, folder),
        };
        let text = if file.exists() {
            self.read(&file, &modules, place)?
        } else if place.in_macro {
            return Ok(());
        } else if item.has_attribute("cfg") {
            "compile_error!(\"this module had no file to bundle\");".to_owned()
        } else {
            bail!("{}: module `{name}` has no file {}", self.at(&item.rest[0]), show_path(&file));
        };
        let semicolon = &item.rest[item.rest.len() - 1];
        self.edits.replace(semicolon.range(), format!(" {{\n{}\n}}", text.trim()));
        if place.is_top_level {
            self.flat.file_modules.push(name.to_owned());
        }
        Ok(())
    }

    fn token(&mut self, tokens: &[Token], index: usize, place: &Place) -> Result<()> {
        let token = &tokens[index];
        self.escape_keyword(token);
        let called = macro_around(tokens, index);
        match called {
            Some("cfg") => {
                cfg::spell_out_features(&token.inner, self.flattener.krate, &mut self.edits)
            }
            Some("stringify") => {}
            Some("include" | "include_str" | "include_bytes" | "env") => {
                self.include(tokens, index, place).with_context(|| self.at(token))?;
            }
            _ if token.inner.is_empty() => {}
            _ => {
                let in_macro = place.in_macro || called.is_some();
                let inside = Place { in_macro, is_top_level: false, ..place.clone() };
                self.tokens(&token.inner, token.start + 1, &inside)?;
            }
        }
        Ok(())
    }

    /// Replaces the call whose arguments stand at `index` with what it reads.
    fn include(&mut self, tokens: &[Token], index: usize, place: &Place) -> Result<()> {
        let name = tokens[index - 2].text;
        let argument = match name {
            "env" => Some(&tokens[index - 2..=index]),
            _ => split_commas(&tokens[index].inner).next(),
        };
        let Some(value) = argument.and_then(|it| include::constant(it, self.flattener.krate))
        else {
            return Ok(());
        };
        let in_prefix = |token: &&Token| matches!(token.text, "::" | "std" | "core");
        let prefix = tokens[..index - 2].iter().rev().take_while(in_prefix).count();
        let mut call = span(&tokens[index - 2 - prefix..=index]);
        let file = folder_of(self.file).join(&value);
        let text = match name {
            "env" => Literal::string(&value).to_string(),
            "include" => {
                let text = self.read(&file, &folder_of(&file), place)?;
                let included = lex(&text)?;
                let is_items = included.is_empty()
                    || Item::first(&included).is_some_and(|first| {
                        first.tokens.last().is_some_and(|last| last.is(";") || last.opens('{'))
                    });
                match tokens.get(index + 1) {
                    _ if !is_items => format!("({}\n)", text.trim()),
                    next => {
                        call.end = next.filter(|next| next.is(";")).map_or(call.end, Token::end);
                        format!("{}\n", text.trim())
                    }
                }
            }
            _ => include::literal(name, &file)?,
        };
        self.edits.replace(call, text);
        Ok(())
    }

    /// A name from an older edition may be a keyword in the judge's.
    fn escape_keyword(&mut self, token: &Token) {
        let since = match token.text {
            "async" | "await" | "try" => 2018,
            "gen" => 2024,
            _ => return,
        };
        if self.flattener.krate.edition < since && since <= self.flattener.edition {
            self.edits.replace(token.range(), format!("r#{}", token.text));
        }
    }

    fn at(&self, token: &Token) -> String {
        let line = 1 + self.edits.original(0..token.start).matches('\n').count();
        format!("{}:{line}", show_path(self.file))
    }
}
