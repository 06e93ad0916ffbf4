//! Adjacency lists. The edges given at the start share one flat array, which is the quickest to
//! search. Those added later go into a vector for each node.

use std::collections::HashMap;
use std::ops::Range;

/// A graph on the nodes `0..n`. A node's neighbours keep the order of the edges given.
///
/// ```
/// use ripple::{shortest_path, Dense, Graph};
/// let mut graph = Graph::undirected(4, &[(0, 1), (2, 1)]);
/// graph.add_edge(2, 3);
/// let path = shortest_path(Dense::new(graph.nodes()), [0], |at| graph.neighbours(at), |&at| at == 3);
/// assert_eq!(path, Some(vec![0, 1, 2, 3]));
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    ways: Ways,
    /// The first edges of node n lead to targets[starts[n]..starts[n + 1]].
    starts: Vec<u32>,
    targets: Vec<u32>,
    /// The weight of each of `targets`. It is empty if they were given without weights.
    weights: Vec<u64>,
    /// The later edges with their weights, as far as the last node that has one.
    added: Vec<Vec<(usize, u64)>>,
    nodes_by_name: HashMap<String, usize>,
    names: HashMap<usize, String>,
}

/// Which ways an edge leads.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Ways {
    One,
    Both,
}

impl Graph {
    /// Each edge leads from its first node to its second, as do those added later. O(nodes + edges).
    ///
    /// Panics if an edge names a node from `nodes` up, or if there are 2^32 nodes or edges.
    ///
    /// ```
    /// let graph = ripple::Graph::directed(3, &[(0, 2), (1, 0), (0, 1)]);
    /// assert!(graph.neighbours(0).eq([2, 1]));
    /// ```
    pub fn directed(nodes: usize, edges: &[(usize, usize)]) -> Self {
        Self::build(Ways::One, nodes, edges.iter().map(|&(from, to)| (from, to, ()))).0
    }

    /// Each edge leads both ways. Cost and panics are those of [`directed`](Self::directed).
    pub fn undirected(nodes: usize, edges: &[(usize, usize)]) -> Self {
        Self::build(Ways::Both, nodes, edges.iter().map(|&(a, b)| (a, b, ()))).0
    }

    /// Like [`directed`](Self::directed), for edges given as `(from, to, weight)`.
    ///
    /// ```
    /// let flights = ripple::Graph::weighted_directed(3, &[(0, 2, 70), (1, 0, 5), (0, 1, 30)]);
    /// assert!(flights.edges(0).eq([(2, 70), (1, 30)]));
    /// ```
    pub fn weighted_directed(nodes: usize, edges: &[(usize, usize, u64)]) -> Self {
        let (graph, weights) = Self::build(Ways::One, nodes, edges.iter().copied());
        Graph { weights, ..graph }
    }

    /// Like [`undirected`](Self::undirected), for edges given as `(a, b, weight)`.
    pub fn weighted_undirected(nodes: usize, edges: &[(usize, usize, u64)]) -> Self {
        let (graph, weights) = Self::build(Ways::Both, nodes, edges.iter().copied());
        Graph { weights, ..graph }
    }

    /// A counting sort by the node that an edge leaves. Returns the weights in the new order too.
    fn build<W: Copy + Default>(
        ways: Ways,
        nodes: usize,
        edges: impl DoubleEndedIterator<Item = (usize, usize, W)> + ExactSizeIterator + Clone,
    ) -> (Self, Vec<W>) {
        let count = if ways == Ways::Both { 2 * edges.len() } else { edges.len() };
        assert!(u32::try_from(nodes.max(count)).is_ok(), "the graph is too large");
        let mut starts = vec![0; nodes + 1];
        for (from, to, _) in edges.clone() {
            assert!(from < nodes && to < nodes, "edge ({from}, {to}) leaves the nodes 0..{nodes}");
            starts[from] += 1;
            if ways == Ways::Both {
                starts[to] += 1;
            }
        }
        for node in 0..nodes {
            starts[node + 1] += starts[node];
        }

        let mut targets = vec![0; count];
        let mut weights = vec![W::default(); count];
        let mut put = |from: usize, to: usize, weight| {
            starts[from] -= 1;
            targets[starts[from] as usize] = to as u32;
            weights[starts[from] as usize] = weight;
        };
        for (from, to, weight) in edges.rev() {
            put(from, to, weight);
            if ways == Ways::Both {
                put(to, from, weight);
            }
        }
        let graph = Graph {
            ways,
            starts,
            targets,
            weights: Vec::new(),
            added: Vec::new(),
            nodes_by_name: HashMap::new(),
            names: HashMap::new(),
        };
        (graph, weights)
    }

    /// Adds an edge of weight 1. O(1). Panics if there is no such node.
    #[track_caller]
    pub fn add_edge(&mut self, from: usize, to: usize) {
        self.add_weighted_edge(from, to, 1);
    }

    /// Like [`add_edge`](Self::add_edge), with a weight for [`edges`](Self::edges) to give.
    ///
    /// ```
    /// let mut roads = ripple::Graph::undirected(3, &[(1, 2)]);
    /// roads.add_weighted_edge(0, 1, 40);
    /// assert!(roads.edges(1).eq([(2, 1), (0, 40)]));
    /// ```
    #[track_caller]
    pub fn add_weighted_edge(&mut self, from: usize, to: usize, weight: u64) {
        let nodes = self.nodes();
        assert!(from < nodes && to < nodes, "edge ({from}, {to}) leaves the nodes 0..{nodes}");
        self.added.resize(self.added.len().max(from.max(to) + 1), Vec::new());
        self.added[from].push((to, weight));
        if self.ways == Ways::Both {
            self.added[to].push((from, weight));
        }
    }

    /// The node called `name`. If there is none yet, it is added, without edges. O(1).
    ///
    /// ```
    /// let mut map = ripple::Graph::undirected(0, &[]);
    /// let (oslo, rome) = (map.node("Oslo"), map.node("Rome"));
    /// map.add_edge(oslo, rome);
    /// assert_eq!((map.node("Rome"), map.name(rome), map.nodes()), (1, "Rome", 2));
    /// ```
    pub fn node(&mut self, name: &str) -> usize {
        if let Some(node) = self.find(name) {
            return node;
        }
        let node = self.nodes();
        self.starts.push(self.targets.len() as u32);
        self.nodes_by_name.insert(name.to_string(), node);
        self.names.insert(node, name.to_string());
        node
    }

    /// The node called `name`, if there is one. O(1).
    ///
    /// ```
    /// let mut map = ripple::Graph::undirected(0, &[]);
    /// let oslo = map.node("Oslo");
    /// assert_eq!((map.find("Oslo"), map.find("Rome"), map.nodes()), (Some(oslo), None, 1));
    /// ```
    pub fn find(&self, name: &str) -> Option<usize> {
        self.nodes_by_name.get(name).copied()
    }

    /// The name of `node`. O(1). Panics unless it was added by [`node`](Self::node).
    #[track_caller]
    pub fn name(&self, node: usize) -> &str {
        self.names.get(&node).expect("the node has no name")
    }

    /// The number of nodes. O(1).
    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    /// The nodes one edge from `node`. O(1) each. Panics if there is no such node.
    #[inline]
    #[track_caller]
    pub fn neighbours(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        let first = self.targets[self.span(node)].iter().map(|&to| to as usize);
        first.chain(self.later_edges(node).iter().map(|&(to, _)| to))
    }

    /// Like [`neighbours`](Self::neighbours), with each edge's weight, as [`dijkstra`](crate::dijkstra)
    /// takes them. An edge that was given without a weight has weight 1.
    #[inline]
    #[track_caller]
    pub fn edges(&self, node: usize) -> impl Iterator<Item = (usize, u64)> + '_ {
        let weight = |index: usize| self.weights.get(index).copied().unwrap_or(1);
        let first = self.span(node).map(move |index| (self.targets[index] as usize, weight(index)));
        first.chain(self.later_edges(node).iter().copied())
    }

    /// Where the first edges of `node` are in `targets`.
    #[inline]
    #[track_caller]
    fn span(&self, node: usize) -> Range<usize> {
        self.starts[node] as usize..self.starts[node + 1] as usize
    }

    #[inline]
    fn later_edges(&self, node: usize) -> &[(usize, u64)] {
        self.added.get(node).map_or(&[], Vec::as_slice)
    }
}
