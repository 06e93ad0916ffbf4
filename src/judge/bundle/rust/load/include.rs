//! The macros that read the machine they are compiled on, which will be the judge's.

use std::path::Path;

use anyhow::{Context, Result, bail};
use proc_macro2::Literal;

use super::crates::Crate;
use crate::bundle::rust::syntax::token::{Token, lex, macro_around, split_commas};
use crate::text::show_path;

/// The string that a literal, or `concat!` and `env!` of such, comes to.
pub(super) fn constant(tokens: &[Token], krate: &Crate) -> Option<String> {
    match tokens {
        [literal] => literal.string(),
        [name, _, group] if name.is("concat") => {
            split_commas(&group.inner).map(|part| constant(part, krate)).collect()
        }
        [name, _, group] if name.is("env") => {
            krate.environment.get(group.inner.first()?.string()?.as_str()).cloned()
        }
        _ => None,
    }
}

/// The literal that `include_str!` or `include_bytes!` makes of a file.
pub(super) fn literal(macro_name: &str, file: &Path) -> Result<String> {
    let literal = match macro_name {
        "include_str" => fs_err::read_to_string(file).map(|text| Literal::string(&text)),
        _ => fs_err::read(file).map(|bytes| Literal::byte_string(&bytes)),
    };
    Ok(literal?.to_string())
}

/// Reads source as rustc does: without a byte-order mark or a `#!` line, and with CRLF as LF.
pub(super) fn read_source(file: &Path) -> Result<String> {
    let text = std::fs::read_to_string(file)
        .with_context(|| format!("cannot read {} as UTF-8 text", show_path(file)))?;
    let text = text.trim_start_matches('\u{feff}');
    let has_shebang =
        text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
    let start = if has_shebang { text.find('\n').unwrap_or(text.len()) } else { 0 };
    Ok(text[start..].replace("\r\n", "\n"))
}

/// Refuses a bundle that still reads a file when compiled: that could work here, but never there.
pub(crate) fn refuse_leftovers(bundle: &str) -> Result<()> {
    fn search(tokens: &[Token]) -> Result<()> {
        for (index, token) in tokens.iter().enumerate() {
            if let Some(name @ ("include" | "include_str" | "include_bytes")) =
                macro_around(tokens, index)
                && !token.text.contains('$')
            {
                bail!(
                    "cannot tell which file `{name}!{}` reads; name it by a plain string",
                    token.text
                );
            }
            search(&token.inner)?;
        }
        Ok(())
    }
    search(&lex(bundle)?)
}
