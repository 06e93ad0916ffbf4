//! A walk from the solution's own items to all that they need.

use std::collections::{HashMap, HashSet};

use super::implied::{Rules, Used};
use super::needs::Candidate;
use super::outline::{Id, Kind, Outline};
use super::resolve::{Found, Site};
use crate::bundle::rust::standard;
use crate::bundle::rust::syntax::import::{Path, Role};
use crate::bundle::rust::syntax::mention::Mention;

/// Which nodes are live, given those that are there whatever happens.
pub(crate) fn reach(outline: &Outline, roots: impl Iterator<Item = Id>) -> Vec<bool> {
    let mut walk = Walk::new(outline);
    roots.for_each(|root| walk.mark(root));

    // What becomes live can make any other node needed, so all are looked at until none changes.
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for id in 0..outline.nodes.len() {
            if walk.live[id] {
                walk.search_anywhere(id);
            } else if walk.rules.imply(id, &walk.live, &walk.used) {
                walk.mark(id);
            }
            while let Some(site) = walk.pending.pop() {
                walk.visit(site);
                changed = true;
            }
        }
    }
    walk.live
}

struct Walk<'a> {
    outline: &'a Outline<'a>,
    live: Vec<bool>,
    pending: Vec<Site>,
    expanded: HashSet<Site>,
    rules: Rules<'a>,
    used: Used<'a>,
    /// What may be a trait in each module, and the methods that it was searched for.
    traits: HashMap<Id, Vec<Candidate>>,
    asked: HashSet<(Id, &'a str)>,
    /// Names that macros may look up in any module, and the pairs that were looked up already.
    anywhere: HashSet<&'a str>,
    searched: HashSet<(Id, &'a str)>,
    arguments: HashSet<&'a str>,
    arguments_go_anywhere: bool,
}

impl<'a> Walk<'a> {
    fn new(outline: &'a Outline<'a>) -> Self {
        let (pending, expanded, used) = Default::default();
        let (traits, asked, anywhere, searched, arguments) = Default::default();
        Self {
            outline,
            live: vec![false; outline.nodes.len()],
            pending,
            expanded,
            rules: Rules::new(outline),
            used,
            traits,
            asked,
            anywhere,
            searched,
            arguments,
            arguments_go_anywhere: false,
        }
    }

    fn mark(&mut self, id: Id) {
        if !std::mem::replace(&mut self.live[id], true) {
            self.pending.push(id.into());
            let node = &self.outline.nodes[id];
            match node.parent {
                Some(_) if self.outline.is_exported_macro(id) => self.mark(node.krate),
                Some(parent) if !self.outline.nodes[parent].locals.contains(&id) => {
                    self.mark(parent)
                }
                _ => {}
            }
        }
    }

    fn mark_found(&mut self, found: &Found) {
        found.via.iter().chain(&found.targets).for_each(|&id| self.mark(id));
    }

    fn visit(&mut self, site: Site) {
        let node = &self.outline.nodes[site.through.unwrap_or(site.node)];
        match &node.kind {
            Kind::Import(leaf) => return self.follow(site, &leaf.path),
            Kind::ExternCrate => return self.mark(node.targets[0]),
            // A macro's body means something only where it is called.
            Kind::Macro if site.through.is_none() => return,
            _ => {}
        }
        for &local in &node.locals {
            if let Kind::Import(leaf) = &self.outline.nodes[local].kind {
                self.mark(local);
                self.follow(site, &leaf.path);
            }
        }
        for mention in &node.mentions.list {
            match *mention {
                Mention::Path(ref path) => self.follow(site, path),
                Mention::Method(name) => {
                    self.used.methods.insert(name);
                    self.use_traits(site, name);
                }
                Mention::Member(name) => self.use_member(site, name, None),
                Mention::Definition(name) => self.used.of_traits.extend([name]),
                Mention::Anywhere(name) => self.anywhere.extend([name]),
                Mention::AnyArgument => self.arguments_go_anywhere = true,
            }
        }
    }

    fn follow(&mut self, site: Site, path: &'a Path<'a>) {
        let outline = self.outline;
        let (mut found, members) = outline.resolve(site, path);
        // An import of a function and a module of one name is whole with the function alone.
        if path.role == Role::Import && !found.targets.iter().all(|&id| outline.is_module(id)) {
            found.targets.retain(|&id| outline.is_glob(site.node) || !outline.is_module(id));
        }
        self.mark_found(&found);
        if path.role == Role::Argument {
            self.arguments.insert(path.segments[0]);
            self.use_member(site, path.segments[0], None);
        }
        for &target in &found.targets {
            let call = Site { through: Some(target), ..site };
            let is_macro = matches!(outline.nodes[target].kind, Kind::Macro);
            if is_macro && path.role != Role::Import && self.expanded.insert(call) {
                self.pending.push(call);
            }
        }
        // Imports inside a module that a macro makes are not known, so they may lead anywhere.
        if found.targets.iter().any(|&id| matches!(outline.nodes[id].kind, Kind::Call(_))) {
            self.anywhere.extend(members);
        }
        let is_std = found.targets.is_empty() && standard::is_prelude(path.segments[0]);
        for (index, name) in members.iter().enumerate() {
            match found.targets.as_slice() {
                [] if is_std => self.use_traits(site, name),
                &[only] if matches!(outline.nodes[only].kind, Kind::Std) => {
                    self.use_traits(site, name)
                }
                &[only] if index == 0 && matches!(outline.nodes[only].kind, Kind::Type) => {
                    self.use_member(site, name, Some(only));
                }
                _ => self.use_member(site, name, None),
            }
        }
    }

    fn use_member(&mut self, site: Site, name: &'a str, owner: Option<Id>) {
        self.used.members.insert((name, owner));
        self.use_traits(site, name);
    }

    fn use_traits(&mut self, site: Site, method: &'a str) {
        self.used.of_traits.insert(method);
        let module = self.outline.nodes[site.node].module;
        if !self.asked.insert((module, method)) && self.outline.locals(site).next().is_none() {
            return;
        }
        let needed: Vec<Id> = (self.outline.traits_in_scope(site, &mut self.traits))
            .filter(|it| !(self.live[it.id] && it.globs.iter().all(|&glob| self.live[glob])))
            .filter(|it| self.outline.offers(it.id, method))
            .flat_map(|it| it.globs.iter().copied().chain([it.id]))
            .collect();
        needed.into_iter().for_each(|id| self.mark(id));
    }

    fn search_anywhere(&mut self, module: Id) {
        if !self.outline.is_module(module) {
            return;
        }
        let arguments = self.arguments.iter().filter(|_| self.arguments_go_anywhere);
        let mut found = Found::default();
        for &name in self.anywhere.iter().chain(arguments) {
            if self.searched.insert((module, name)) {
                self.outline.search(module, name, Role::Argument, module, &mut found);
            }
        }
        self.mark_found(&found);
    }
}
