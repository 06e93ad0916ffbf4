//! Finds code that takes effect although no path leads to it, such as an `impl Drop` in the body
//! of a function that nothing calls. Without it the bundle may compile, and behave differently.

use std::collections::HashSet;

use super::outline::{Id, Kind, Outline};
use crate::bundle::rust::syntax::item::{Header, Item};
use crate::bundle::rust::syntax::token::{self, Token, descend, macro_around};

/// The attributes by which the linker or the compiler finds an item.
const MARKS: [&str; 5] = ["global_allocator", "no_mangle", "export_name", "used", "link_section"];

impl<'a> Outline<'a> {
    pub(super) fn acts_by_itself(&self, id: Id) -> bool {
        let node = &self.nodes[id];
        let mut finder = CallFinder { outline: self, called: HashSet::new() };
        match node.kind {
            Kind::Value | Kind::Type | Kind::Alias => finder.finds(node.item.tokens, true, &[]),
            // The `impl` blocks that a call makes in its own place have conditions of their own.
            Kind::Call(_) | Kind::Member => finder.finds(node.item.tokens, false, &[]),
            _ => false,
        }
    }
}

struct CallFinder<'o, 'a> {
    outline: &'o Outline<'a>,
    /// The macros that were looked into, each with whether the call was in a body.
    called: HashSet<(&'a str, bool)>,
}

impl<'a> CallFinder<'_, 'a> {
    /// `locals` are the types and traits that the enclosing blocks declare.
    fn finds(&mut self, tokens: &'a [Token<'a>], in_body: bool, locals: &[&'a str]) -> bool {
        let declares = |word: &Token| matches!(word.text, "struct" | "enum" | "union" | "trait");
        let declared = tokens.windows(2).filter(|pair| in_body && declares(&pair[0]));
        let locals: Vec<&str> = declared.map(|pair| pair[1].text).chain(locals.to_vec()).collect();
        let mut after_keyword = false;
        tokens.iter().enumerate().any(|(index, token)| {
            after_keyword |= matches!(token.text, "fn" | "const" | "static");
            let in_body = in_body || after_keyword;
            after_keyword &= !token.is(";") && !token.opens('{');
            let is_attribute = token.opens('[') && index > 0 && tokens[index - 1].is("#");
            is_attribute && descend(&token.inner).any(|word| MARKS.contains(&word.text))
                || in_body && impl_at(tokens, index).is_some_and(|it| !is_local(&it, &locals))
                || macro_around(tokens, index).is_some_and(|it| self.finds_in_macro(it, in_body))
                || !token.inner.is_empty() && self.finds(&token.inner, in_body, &locals)
        })
    }

    fn finds_in_macro(&mut self, name: &'a str, in_body: bool) -> bool {
        let outline = self.outline;
        self.called.insert((name, in_body))
            && outline.macros_named(name).any(|node| self.finds(node.item.rest, in_body, &[]))
    }
}

/// The `impl` block that starts at `index`. After `->`, `:` or `&`, the word starts a type.
fn impl_at<'a>(tokens: &'a [Token<'a>], index: usize) -> Option<Header<'a>> {
    let starts_item = tokens[..index].last().is_none_or(|before| {
        matches!(before.text, ";" | "unsafe" | "*" | "+" | "?")
            || matches!(before.kind, token::Kind::Group | token::Kind::DocComment)
    });
    let item =
        (tokens[index].is("impl") && starts_item).then(|| Item::first(&tokens[index..]))??;
    item.body().map(|_| Header::of(&item))
}

/// Whether an `impl` is about a type or trait that cannot be named outside its block.
fn is_local(header: &Header, locals: &[&str]) -> bool {
    [header.of_type, header.of_trait.unwrap_or_default()].iter().any(|tokens| {
        let is_qualified = |index: usize| index > 0 && tokens[index - 1].is("::");
        (0..tokens.len()).any(|index| locals.contains(&tokens[index].text) && !is_qualified(index))
    })
}
