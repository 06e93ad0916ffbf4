//! Adjacency lists in one flat array: two allocations, however many nodes there are.

/// A graph on the nodes `0..n`. A node's neighbours keep the order of the edges given.
///
/// ```
/// use ripple::{shortest_path, Dense, Graph};
/// let graph = Graph::undirected(4, &[(0, 1), (2, 1), (2, 3)]);
/// let path = shortest_path(Dense::new(graph.nodes()), [0], |at| graph.neighbours(at), |&at| at == 3);
/// assert_eq!(path, Some(vec![0, 1, 2, 3]));
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    /// Node n's neighbours are targets[starts[n]..starts[n + 1]].
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Graph {
    /// Each edge leads from its first node to its second. O(nodes + edges).
    ///
    /// Panics if an edge names a node from `nodes` up, or if there are 2^32 nodes or edges.
    ///
    /// ```
    /// let graph = ripple::Graph::directed(3, &[(0, 2), (1, 0), (0, 1)]);
    /// assert!(graph.neighbours(0).eq([2, 1]));
    /// ```
    pub fn directed(nodes: usize, edges: &[(usize, usize)]) -> Self {
        Self::from_arcs(nodes, edges.iter().copied())
    }

    /// Each edge leads both ways. Cost and panics are those of [`directed`](Self::directed).
    pub fn undirected(nodes: usize, edges: &[(usize, usize)]) -> Self {
        Self::from_arcs(nodes, edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]))
    }

    /// A counting sort by the node that an arc leaves.
    fn from_arcs(
        nodes: usize,
        arcs: impl DoubleEndedIterator<Item = (usize, usize)> + Clone,
    ) -> Self {
        let count = arcs.clone().count();
        assert!(u32::try_from(nodes.max(count)).is_ok(), "the graph is too large");
        let mut starts = vec![0; nodes + 1];
        for (from, to) in arcs.clone() {
            assert!(from < nodes && to < nodes, "edge ({from}, {to}) leaves the nodes 0..{nodes}");
            starts[from] += 1;
        }
        for node in 0..nodes {
            starts[node + 1] += starts[node];
        }
        let mut targets = vec![0; count];
        for (from, to) in arcs.rev() {
            starts[from] -= 1;
            targets[starts[from] as usize] = to as u32;
        }
        Graph { starts, targets }
    }

    /// The number of nodes. O(1).
    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    /// The nodes one edge from `node`. O(1) each. Panics if there is no such node.
    #[inline]
    pub fn neighbours(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        let list = self.starts[node] as usize..self.starts[node + 1] as usize;
        self.targets[list].iter().map(|&to| to as usize)
    }
}
