//! A search from the solution's own items to all that they need.

use std::collections::{HashMap, HashSet};

use super::needs::{Candidate, Condition};
use super::outline::{Id, Kind, Outline};
use super::resolve::{Found, Site};
use crate::bundle::standard;
use crate::bundle::syntax::import::{Path, Role};
use crate::bundle::syntax::item::{Header, Item};
use crate::bundle::syntax::mention::Mention;
use crate::bundle::syntax::token::{descend, find_outside_angles, split_commas};

/// Which nodes are live, given those that are there whatever happens.
pub(crate) fn reach(outline: &Outline, roots: impl Iterator<Item = Id>) -> Vec<bool> {
    let mut search = Search::new(outline);
    roots.for_each(|root| search.mark(root));
    let conditions: Vec<_> = (0..outline.nodes.len()).map(|id| conditions(outline, id)).collect();
    while !search.pending.is_empty() {
        while let Some(site) = search.pending.pop() {
            search.visit(site);
        }
        for id in 0..outline.nodes.len() {
            if search.live[id] {
                search.search_anywhere(id);
            } else if search.is_implied(id, &conditions) {
                search.mark(id);
            }
        }
    }
    search.live
}

/// The conditions under any of which a node can matter though nothing names it.
fn conditions(outline: &Outline, id: Id) -> Vec<Condition> {
    let node = &outline.nodes[id];
    let acts_by_itself = descend(node.item.attributes).any(|token| {
        matches!(
            token.text,
            "global_allocator" | "no_mangle" | "export_name" | "used" | "link_section"
        )
    });
    match node.kind {
        Kind::Value if acts_by_itself => vec![Vec::new()],
        Kind::Impl => vec![outline.condition(id, &Header::of(&node.item), node.krate)],
        Kind::Call(_) => outline.call_conditions(id),
        _ => Vec::new(),
    }
}

struct Search<'a> {
    outline: &'a Outline<'a>,
    live: Vec<bool>,
    pending: Vec<Site>,
    expanded: HashSet<Site>,
    /// Names called as methods, with whether arguments were passed.
    methods: HashSet<(&'a str, bool)>,
    /// Names that followed a type, which is `None` where it is not known.
    members: HashSet<(&'a str, Option<Id>)>,
    /// Names that any trait's member may answer to.
    trait_members: HashSet<&'a str>,
    traits: HashMap<Id, Vec<Candidate>>,
    /// Names that macros may look up in any module, and the pairs that were looked up already.
    anywhere: HashSet<&'a str>,
    searched: HashSet<(Id, &'a str)>,
    arguments: HashSet<&'a str>,
    arguments_go_anywhere: bool,
}

impl<'a> Search<'a> {
    fn new(outline: &'a Outline<'a>) -> Self {
        let (pending, expanded, methods, members, trait_members) = Default::default();
        let (traits, anywhere, searched, arguments) = Default::default();
        Self {
            outline,
            live: vec![false; outline.nodes.len()],
            pending,
            expanded,
            methods,
            members,
            trait_members,
            traits,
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
                Mention::Method(name, arguments) => {
                    self.methods
                        .extend([false, true].map(|guess| (name, arguments.unwrap_or(guess))));
                    self.use_traits(site, name);
                }
                Mention::Member(name) => self.use_member(site, name, None),
                Mention::Definition(name) => self.trait_members.extend([name]),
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
            let is_glob =
                matches!(&outline.nodes[site.node].kind, Kind::Import(leaf) if leaf.name == "*");
            found.targets.retain(|&id| is_glob || !outline.is_module(id));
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
        self.members.insert((name, owner));
        self.use_traits(site, name);
    }

    fn use_traits(&mut self, site: Site, method: &'a str) {
        self.trait_members.insert(method);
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

    /// Whether a node that nothing names has become needed.
    fn is_implied(&self, id: Id, conditions: &[Vec<Condition>]) -> bool {
        let nodes = &self.outline.nodes;
        let holds = |id: Id| {
            let all_live =
                |c: &Condition| c.iter().all(|group| group.iter().any(|&n| self.live[n]));
            self.live[nodes[id].krate] && conditions[id].iter().any(all_live)
        };
        let is_inherent = |id: Id| Header::of(&nodes[id].item).of_trait.is_none();
        let item = &nodes[id].item;
        match (&nodes[id].kind, nodes[id].parent) {
            (Kind::Impl, _) => holds(id) && !is_inherent(id),
            (Kind::Member, Some(owner)) if matches!(nodes[owner].kind, Kind::Trait) => {
                let is_provided = item.keyword == "fn" && item.body().is_some();
                let is_used = item.name().is_some_and(|name| self.trait_members.contains(name));
                self.live[owner] && (is_used || !is_provided)
            }
            (Kind::Member, Some(owner)) if is_inherent(owner) => {
                holds(owner) && self.is_called(item, conditions[owner][0].first())
            }
            (Kind::Member, Some(owner)) => self.live[owner],
            _ => holds(id),
        }
    }

    /// Whether live code may use this member of an inherent `impl` of one of `types`.
    fn is_called(&self, member: &Item<'a>, types: Option<&Vec<Id>>) -> bool {
        let Some(name) = member.name().filter(|_| matches!(member.keyword, "fn" | "const")) else {
            return true;
        };
        let through_type = match types {
            Some(types) => types.iter().any(|&id| self.members.contains(&(name, Some(id)))),
            None => self.trait_members.contains(name),
        };
        let list = find_outside_angles(member.rest, |token| token.opens('('));
        let mut parameters = split_commas(list.map_or(&[], |list| &member.rest[list].inner));
        let takes_self = parameters.next().is_some_and(|first| first.iter().any(|t| t.is("self")));
        through_type
            || self.members.contains(&(name, None))
            || takes_self && self.methods.contains(&(name, parameters.next().is_some()))
    }
}
