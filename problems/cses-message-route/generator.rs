//! `SEED SIZE` makes a network of up to SIZE computers: a tree, for long routes, or any sparse graph.
//!
//! `SEED COMPUTERS SHAPE` makes one of the shapes in `shaped`.

use ripple::{Random, Result};

type Edges = Vec<(usize, usize)>;

const MOST_EDGES: usize = 200_000;

/// The route is to lead from node 0 to the last node.
fn shaped(random: &mut Random, nodes: usize, shape: &str) -> Result<Edges> {
    let last = nodes - 1;
    let path = |end: usize| (0..end).map(|node| (node, node + 1));
    let mut edges: Edges = match shape {
        "random" => random.graph(nodes, 2 * nodes),
        // The longest route, against recursion and against a copy of the route in each node.
        "path" => path(last).collect(),
        // The ways round differ by one step.
        "ring" => {
            let half = last / 2;
            let back = (half + 1..last).map(|node| (node, node + 1));
            path(half).chain([(half, last), (0, half + 1)]).chain(back).collect()
        }
        // Nearly all nodes are in the queue at once, and the goal is behind one of them.
        "star" => (1..last).map(|node| (0, node)).chain([(last - 1, last)]).collect(),
        // The number of shortest routes doubles with each layer of two nodes.
        "layers" => {
            let next_layer = |node: usize| [node / 2 * 2 + 2, node / 2 * 2 + 3];
            let edges = (0..nodes).flat_map(|node| next_layer(node).map(|to| (node, to)));
            edges.filter(|&(_, to)| to < nodes).collect()
        }
        // A long route with many short cycles, odd ones too.
        "band" => {
            let chords: Edges = (0..last).map(|node| (node, node + random.range(2..=9))).collect();
            path(last).chain(chords.into_iter().filter(|&(_, to)| to < nodes)).collect()
        }
        // Nearly every pair is connected, and the goal is behind one node.
        "dense" => {
            let mut edges = random.graph(last, MOST_EDGES - 1);
            edges.push((last - 1, last));
            edges
        }
        // There is no route, so all of the larger part is searched.
        "cut" => {
            let mut edges = random.graph(last - 1, 2 * nodes - 1);
            edges.push((last - 1, last));
            edges
        }
        _ => return Err(format!("no shape is named {shape:?}").into()),
    };

    // The numbers of the nodes and the order of the edges must give nothing away.
    let mut names: Vec<usize> = (0..nodes).collect();
    random.shuffle(&mut names[1..last]);
    for (a, b) in &mut edges {
        *a = names[*a];
        *b = names[*b];
        if random.chance(50) {
            std::mem::swap(a, b);
        }
    }
    random.shuffle(&mut edges);
    Ok(edges)
}

fn main() {
    ripple::generate_shaped(|random, size, shape, out| {
        let (nodes, edges) = if shape.at_end()? {
            let nodes = random.range(2..=size.min(100_000));
            let count = random.range(1..=2 * nodes);
            (nodes, if random.chance(25) { random.tree(nodes) } else { random.graph(nodes, count) })
        } else {
            (size, shaped(random, size, &shape.word()?)?)
        };
        writeln!(out, "{nodes} {}", edges.len())?;
        edges.iter().try_for_each(|(a, b)| ripple::write_words(out, [a + 1, b + 1]))
    });
}
