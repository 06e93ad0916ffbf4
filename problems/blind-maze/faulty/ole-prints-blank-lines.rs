//! Prints line ends without end, and never a move.

fn main() {
    let lines = "\n".repeat(1 << 16);
    loop {
        print!("{lines}");
    }
}
