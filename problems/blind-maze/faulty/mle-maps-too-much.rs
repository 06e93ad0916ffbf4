//! Fills a map of 20,000 x 20,000 cells before its first move.

fn main() {
    let map = vec![b'?'; 20_000 * 20_000];
    std::hint::black_box(&map);
    std::io::stdin().lines().for_each(drop);
}
