//! Arrays, strings, queries and graphs.

use super::*;

fn array(reader: &mut Strict, range: RangeInclusive<usize>) -> Vec<usize> {
    let [count] = reader.header();
    assert!(count > 0);
    reader.numbers(count, range)
}

#[test]
fn an_array_gets_short_and_its_numbers_small() {
    let generate = |rng: &mut Rng| {
        let count = rng.range(50..=100);
        line([count]) + &line(rng.numbers(count, 1..=1_000_000_000))
    };
    let falls = |reader: &mut Strict| !array(reader, 1..=1_000_000_000).is_sorted();
    assert_eq!(shrunk(generate, falls), "2\n2 1\n");
    let is_large =
        |reader: &mut Strict| array(reader, 1..=1_000_000_000).iter().any(|&n| n >= 46_341);
    assert_eq!(shrunk(generate, is_large), "1\n50000\n");
}

#[test]
fn a_sorted_array_stays_sorted_and_k_stays_within_it() {
    let generate = |rng: &mut Rng| {
        let count = rng.range(30..=60);
        let mut items = rng.numbers(count, 100..=200);
        items.sort();
        line([count, rng.range(1..=5)]) + &line(items)
    };
    let text = shrunk(generate, |reader| {
        let [count, k] = reader.header();
        let items = reader.numbers(count, 100..=200);
        assert!(items.is_sorted() && (1..=count).contains(&k));
        k > 1 && items[0] != items[count - 1]
    });
    assert_eq!(text, "2 2\n100 101\n");
}

#[test]
fn a_permutation_stays_one() {
    let generate = |rng: &mut Rng| {
        let count = rng.range(20..=40);
        line([count]) + &line(rng.shuffled(count))
    };
    let text = shrunk(generate, |reader| {
        let items = array(reader, 1..=40);
        assert!((1..=items.len()).all(|item| items.contains(&item)));
        items.windows(3).any(|run| run[0] > run[1] && run[1] > run[2])
    });
    assert_eq!(text, "3\n3 2 1\n");
}

fn bits(rng: &mut Rng, length: usize) -> String {
    packed(&rng.grid(1, length, b"01")).trim_end().to_owned()
}

#[test]
fn padding_does_not_hide_the_length_of_a_string() {
    for (before, after) in [("", " "), ("  ", ""), ("\t", " \t\r")] {
        let generate = |rng: &mut Rng| {
            let length = rng.range(2..=20);
            format!("{length}{after}\n{before}{}{after}\n", bits(rng, length))
        };
        let text = shrunk(generate, |reader| {
            let [length] = reader.header();
            let word = reader.0.next().unwrap().trim();
            assert_eq!(word.len(), length);
            word.contains("11")
        });
        // The padding goes, and the line ends stay.
        assert_eq!(text, if after.ends_with('\r') { "2\r\n11\r\n" } else { "2\n11\n" });
    }
}

#[test]
fn a_string_that_shares_its_line_keeps_its_length() {
    for layout in ["N S\n", "S N\n", "N\nS S\n", "N\n7 S\n"] {
        let generate = |rng: &mut Rng| {
            let length = rng.range(3..=15);
            let word = format!("1{}", bits(rng, length - 1));
            layout.replace('N', &length.to_string()).replace('S', &word)
        };
        shrunk(generate, |reader| {
            let words: Vec<_> = reader.0.by_ref().flat_map(str::split_whitespace).collect();
            let length: usize = words.iter().find(|word| word.len() < 3).unwrap().parse().unwrap();
            let mut strings = words.iter().filter(|word| word.len() >= 3).peekable();
            assert!(strings.peek().is_some() && strings.all(|word| word.len() == length));
            true
        });
    }
}

#[test]
fn a_string_is_cut_with_or_without_its_length() {
    let word = |rng: &mut Rng| {
        let length = rng.range(20..=40);
        packed(&rng.grid(1, length, b"abc"))
    };
    assert_eq!(shrunk(word, |reader| reader.0.next().unwrap().contains("cb")), "cb\n");
    let counted = |rng: &mut Rng| {
        let word = word(rng);
        line([word.len() - 1]) + &word
    };
    let text = shrunk(counted, |reader| {
        let [length] = reader.header();
        reader.grid(1, length)[0].ends_with(b"cb")
    });
    assert_eq!(text, "2\ncb\n");
}

#[test]
fn queries_of_two_sorts_stay_within_their_array() {
    let generate = |rng: &mut Rng| {
        let (count, queries) = (rng.range(20..=30), rng.range(20..=30));
        let text = line([count, queries]) + &line(rng.numbers(count, 1..=1000));
        let query = |_| match (rng.range(1..=2), rng.range(1..=count)) {
            (1, at) => line([1, at, rng.range(1..=1000)]),
            (_, left) => line([2, left, rng.range(left..=count)]),
        };
        text + &(0..queries).map(query).collect::<String>()
    };
    let text = shrunk(generate, |reader| {
        let [count, queries] = reader.header();
        reader.numbers(count, 1..=1000);
        let queries: Vec<_> = (0..queries).map(|_| reader.numbers(3, 1..=1000)).collect();
        let is_valid = |q: &Vec<usize>| {
            q[1] <= count && (q[0] == 1 || q[0] == 2 && (q[1]..=count).contains(&q[2]))
        };
        assert!(queries.iter().all(is_valid));
        queries.windows(2).any(|pair| pair[0][0] == 1 && pair[1][0] == 2 && pair[1][1] < pair[1][2])
    });
    assert!(text.starts_with("2 2\n") && text.len() <= 22, "{text}");
}

fn has_fork(edges: &[Vec<usize>]) -> bool {
    let ends = edges.concat();
    ends.iter().any(|node| ends.iter().filter(|&end| end == node).count() >= 3)
}

#[test]
fn a_graph_loses_nodes_and_edges_and_stays_simple() {
    let generate = |rng: &mut Rng| {
        let nodes = rng.range(20..=30);
        let pairs = (0..rng.range(15..=40)).map(|_| rng.numbers(2, 1..=nodes));
        let edges: BTreeSet<_> =
            pairs.map(BTreeSet::from_iter).filter(|pair| pair.len() == 2).collect();
        line([nodes, edges.len()]) + &edges.into_iter().map(line).collect::<String>()
    };
    let text = shrunk(generate, |reader| {
        let [nodes, count] = reader.header();
        has_fork(&reader.edges(nodes, count).0)
    });
    assert!(text.starts_with("4 3\n"), "{text}");
}

#[test]
fn a_tree_stays_a_tree() {
    let generate = |rng: &mut Rng| {
        let nodes = rng.range(20..=40);
        let names = rng.shuffled(nodes);
        let edge = |at: usize| line([names[at], names[rng.range(0..=at - 1)]]);
        line([nodes]) + &(1..nodes).map(edge).collect::<String>()
    };
    let text = shrunk(generate, |reader| {
        let [nodes] = reader.header();
        let (edges, components) = reader.edges(nodes, nodes - 1);
        assert_eq!(components, 1);
        has_fork(&edges)
    });
    assert!(text.starts_with("4\n"), "{text}");
}

#[test]
fn parents_stay_before_their_children() {
    let generate = |rng: &mut Rng| {
        let nodes = rng.range(20..=40);
        line([nodes]) + &line((1..nodes).map(|before| rng.range(1..=before)))
    };
    let text = shrunk(generate, |reader| {
        let [nodes] = reader.header();
        let parents = reader.numbers(nodes - 1, 1..=nodes);
        assert!(parents.iter().zip(2..).all(|(&parent, child)| parent < child));
        parents.iter().any(|&parent| parent > 1 && parents[parent - 2] > 1)
    });
    assert_eq!(text, "4\n1 2 3\n");
}

#[test]
fn twice_as_many_numbers_as_the_header_says_are_left_alone() {
    let generate = |rng: &mut Rng| {
        let count = rng.range(5..=20);
        line([count]) + &line(rng.numbers(2 * count, 1..=100))
    };
    let text = shrunk(generate, |reader| {
        let [count] = reader.header();
        reader.numbers(2 * count, 1..=100)[0] > 50
    });
    assert!(text.split_whitespace().count() > 10, "{text}");
}
