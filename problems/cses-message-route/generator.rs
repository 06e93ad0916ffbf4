//! A network of up to SIZE computers: a tree, for long routes, or any sparse graph.

fn main() {
    ripple::generate(|random, size, out| {
        let nodes = random.range(2..=size);
        let count = random.range(1..=2 * nodes);
        let edges = if random.chance(25) { random.tree(nodes) } else { random.graph(nodes, count) };
        writeln!(out, "{nodes} {}", edges.len())?;
        edges.iter().try_for_each(|(a, b)| ripple::write_words(out, [a + 1, b + 1]))
    });
}
