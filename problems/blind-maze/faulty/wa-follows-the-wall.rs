//! Keeps its right hand on the wall, and so circles for ever where the exit is on no such wall.

fn main() {
    // Clockwise, as places in a view: up, right, down, left.
    const CLOCKWISE: [usize; 4] = [1, 2, 0, 3];
    let mut heading = 0;
    for view in std::io::stdin().lines().skip(1).map_while(Result::ok) {
        if view == "OUT" {
            return;
        }
        let mut turns = [1, 0, 3, 2].into_iter().map(|turn| (heading + turn) % 4);
        heading = turns.find(|&way| view.as_bytes()[CLOCKWISE[way]] != b'#').unwrap();
        println!("{}", b"DURL"[CLOCKWISE[heading]] as char);
    }
}
