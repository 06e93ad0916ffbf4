//! Tells the type of `self`, of a parameter, and of their fields, where it is written down.
//! That keeps a call such as `self.queue.len()` from holding on to every `len` in the library.

use super::outline::{Id, Kind, Outline};
use crate::bundle::standard;
use crate::bundle::syntax::import::Path;
use crate::bundle::syntax::item::Header;
use crate::bundle::syntax::mention::is_lower_case;
use crate::bundle::syntax::token::{self, Token, descend, find_outside_angles};

#[derive(Clone, Copy)]
pub(super) enum Receiver {
    /// A bundled struct or enum.
    Ours(Id),
    /// A type of std that cannot lead to one of ours by `Deref`.
    Std,
}

impl<'a> Outline<'a> {
    /// The type of `variable.field.field` in the function `at`, if it is certain.
    pub(super) fn receiver(&self, at: Id, chain: &[&str]) -> Option<Receiver> {
        let (&variable, fields) = chain.split_first()?;
        let item = &self.nodes[at].item;
        let body = &item.body().filter(|_| item.keyword == "fn")?.inner;
        if descend(body).any(|token| token.is("fn")) {
            return None;
        }
        let mut receiver = if matches!(variable, "self" | "Self") {
            let owner =
                self.nodes[at].parent.filter(|&id| matches!(self.nodes[id].kind, Kind::Impl))?;
            self.read_type(owner, Header::of(&self.nodes[owner].item).of_type)?
        } else if may_rebind(body, variable, false) {
            return None;
        } else {
            let list = find_outside_angles(item.rest, |token| token.opens('('))?;
            self.read_type(at, declared_type(&item.rest[list].inner, variable)?)?
        };
        for field in fields {
            let Receiver::Ours(owner) = receiver else { return None };
            receiver = self
                .read_type(owner, declared_type(&self.nodes[owner].item.body()?.inner, field)?)?;
        }
        Some(receiver)
    }

    fn read_type(&self, at: Id, tokens: &'a [Token<'a>]) -> Option<Receiver> {
        let is_reference = |t: &&Token| t.is("&") || t.is("mut") || t.kind == token::Kind::Lifetime;
        let tokens = &tokens[tokens.iter().take_while(is_reference).count()..];
        if tokens.first()?.opens('[') {
            return Some(Receiver::Std);
        }
        let mut path = Path { krate: self.nodes[at].krate, ..Path::default() };
        let rest = path.extend(tokens);
        let head = *path.segments.first()?;
        let mut owners = self.ancestors(at).map(|id| &self.nodes[id].item);
        if owners.any(|item| Header::of(item).declares(head)) {
            return None;
        }
        let is_std = |path: &Path<'a>| match *self.resolve(at.into(), path).0.targets {
            [] => standard::is_prelude(path.segments[0]),
            [only] => matches!(self.nodes[only].kind, Kind::Std),
            _ => false,
        };
        let (found, members) = self.resolve(at.into(), &path);
        if let ([only], []) = (found.targets.as_slice(), members)
            && matches!(self.nodes[*only].kind, Kind::Type)
        {
            return Some(Receiver::Ours(*only));
        }
        let mut arguments = descend(rest).filter_map(Token::name);
        let is_opaque = matches!(head, "Vec" | "VecDeque" | "Option" | "HashMap" | "BTreeMap")
            || arguments.all(|name| is_std(&Path { segments: vec![name], ..path.clone() }));
        (is_opaque && is_std(&path)).then_some(Receiver::Std)
    }
}

/// The type after `name:` in a list of parameters or fields, unless two `cfg`s give it two.
fn declared_type<'a>(list: &'a [Token<'a>], name: &str) -> Option<&'a [Token<'a>]> {
    let mut places = (2..list.len()).filter(|&at| list[at - 2].is(name) && list[at - 1].is(":"));
    let rest = &list[places.next().filter(|_| places.next().is_none())?..];
    Some(&rest[..find_outside_angles(rest, |token| token.is(",")).unwrap_or(rest.len())])
}

/// Whether `variable` stands anywhere that could be a pattern. A function's arguments cannot.
fn may_rebind(tokens: &[Token], variable: &str, are_arguments: bool) -> bool {
    let has_closure = tokens.iter().any(|token| token.is("|"));
    tokens.iter().enumerate().any(|(index, token)| {
        let before = index.checked_sub(1).map(|before| &tokens[before]);
        let is_call = token.opens('(') && before.and_then(Token::name).is_some_and(is_lower_case);
        let is_used = tokens.get(index + 1).is_some_and(|next| next.is(".") || next.opens('['))
            || before.is_some_and(|dot| dot.is("."))
            || are_arguments && !has_closure;
        token.is(variable) && !is_used || may_rebind(&token.inner, variable, is_call)
    })
}
