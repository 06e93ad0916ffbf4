//! What can be told of `#if` and `#define` without the judge's compiler. Most conditions stay
//! open, since that compiler may be another than ours, on another system.

use std::collections::HashMap;

use crate::language::c::lines::{Line, split_name};

/// One `#if` whose `#endif` has not come yet.
struct Group {
    /// A number that only the current branch has.
    branch: usize,
    /// Whether the judge takes this branch, and whether it took one before. `None` is unknown.
    is_taken: Option<bool>,
    was_taken: Option<bool>,
}

#[derive(Default)]
pub(super) struct Conditions {
    open: Vec<Group>,
    branches: usize,
    /// For each `#define` of a macro, the branches of unknown fate that it stood in.
    definitions: HashMap<String, Vec<Vec<usize>>>,
}

impl Conditions {
    /// Starts the next branch: of a new group for `#if`, `#ifdef` and `#ifndef`, else of the innermost one.
    pub fn branch(&mut self, is_new_group: bool, holds: Option<bool>) {
        let before = if is_new_group { None } else { self.open.pop() };
        let was_taken = before.map_or(Some(false), |it| either(it.was_taken, it.is_taken));
        let is_taken = both(not(was_taken), holds);
        self.branches += 1;
        self.open.push(Group { branch: self.branches, is_taken, was_taken });
    }

    pub fn end(&mut self) {
        self.open.pop();
    }

    /// Whether the judge's compiler reads the current line.
    pub fn is_read(&self) -> Option<bool> {
        self.open.iter().map(|group| group.is_taken).fold(Some(true), both)
    }

    fn unknown_branches(&self) -> Vec<usize> {
        self.open.iter().filter(|it| it.is_taken.is_none()).map(|it| it.branch).collect()
    }

    pub fn define(&mut self, name: &str) {
        let branches = self.unknown_branches();
        self.definitions.entry(name.to_owned()).or_default().push(branches);
    }

    pub fn undefine(&mut self, name: &str) {
        if self.is_read() == Some(true) {
            self.definitions.remove(name);
        } else if let Some(definitions) = self.definitions.get_mut(name) {
            definitions.clear();
        }
    }

    /// Whether a `#define` of the macro came after its last `#undef`.
    pub fn has_definition(&self, name: &str) -> bool {
        self.definitions.get(name).is_some_and(|definitions| !definitions.is_empty())
    }

    pub fn may_be_defined(&self, name: &str) -> bool {
        self.definitions.contains_key(name)
    }

    /// Whether every way to the current line leads through a `#define` of the macro.
    pub fn is_defined(&self, name: &str) -> bool {
        let here = self.unknown_branches();
        self.definitions.get(name).is_some_and(|all| all.iter().any(|it| here.starts_with(it)))
    }
}

fn either(left: Option<bool>, right: Option<bool>) -> Option<bool> {
    match (left, right) {
        (Some(true), _) | (_, Some(true)) => Some(true),
        _ => left.and(right),
    }
}

fn both(left: Option<bool>, right: Option<bool>) -> Option<bool> {
    not(either(not(left), not(right)))
}

fn not(value: Option<bool>) -> Option<bool> {
    value.map(|value| !value)
}

/// Evaluates `!`, `&&` and `||` over `0`, `1` and whatever `term` knows.
pub(super) fn evaluate(condition: &str, term: &dyn Fn(&str) -> Option<bool>) -> Option<bool> {
    // Brackets that group, and `?:`, would change what the operators join.
    let is_call = |(at, _): (usize, &str)| {
        ["defined", "__has_include"].iter().any(|name| condition[..at].trim_end().ends_with(name))
    };
    if !condition.match_indices('(').all(is_call) || condition.contains('?') {
        return None;
    }
    let factors = |text: &str| text.split("&&").map(|it| factor(it, term)).fold(Some(true), both);
    condition.split("||").map(factors).fold(Some(false), either)
}

fn factor(text: &str, term: &dyn Fn(&str) -> Option<bool>) -> Option<bool> {
    let (signs, rest) = text.split_at(text.find(|c| !"! \t".contains(c)).unwrap_or(text.len()));
    let value = match rest.trim_end() {
        "0" => Some(false),
        "1" => Some(true),
        rest => term(rest),
    };
    signs.matches('!').fold(value, |value, _| not(value))
}

/// The macro in `defined(NAME)` or `defined NAME`.
pub(super) fn defined(term: &str) -> Option<&str> {
    let ("defined", rest) = split_name(term) else { return None };
    let (name, rest) = split_name(rest.trim_matches(['(', ')', ' ', '\t']));
    rest.is_empty().then_some(name)
}

/// The macro of an `#ifndef`, `#define`, `#endif` around the whole of a header.
pub(super) fn guard<'l>(lines: &'l [Line]) -> Option<&'l str> {
    let is_code = |line: &&Line| !line.code.is_empty() && !is_pragma_once(line);
    let mut code = lines.iter().filter(is_code).map(Line::directive);
    let name = match code.next()?? {
        ("ifndef", name) => name,
        ("if", condition) => defined(condition.strip_prefix('!')?.trim_start())?,
        _ => return None,
    };
    let (mut depth, mut is_defined) = (1, false);
    while depth > 0 {
        match code.next()?.unwrap_or_default() {
            ("if" | "ifdef" | "ifndef", _) => depth += 1,
            ("endif", _) => depth -= 1,
            ("else" | "elif" | "elifdef" | "elifndef", _) if depth == 1 => return None,
            ("define", rest) if depth == 1 => is_defined |= split_name(rest).0 == name,
            _ => {}
        }
    }
    (is_defined && code.next().is_none()).then_some(name)
}

pub(super) fn is_pragma_once(line: &Line) -> bool {
    line.directive() == Some(("pragma", "once"))
}
