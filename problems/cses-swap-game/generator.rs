//! `SEED SIZE` makes a board that is at most SIZE swaps from the sorted one.
//!
//! `SEED SIZE shuffled` makes any board, each as likely as any other.

fn main() {
    ripple::generate_shaped(|random, size, shape, out| {
        let mut board = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        if shape.at_end()? {
            let sideways = (0..9).filter(|place| place % 3 < 2).map(|place| (place, place + 1));
            let swaps: Vec<_> = sideways.chain((0..6).map(|place| (place, place + 3))).collect();
            for _ in 0..random.range(0..=size.min(1000)) {
                let (a, b) = random.pick(&swaps);
                board.swap(a, b);
            }
        } else if shape.word()? == "shuffled" {
            random.shuffle(&mut board);
        } else {
            return Err("the only shape is `shuffled`".into());
        }
        board.chunks(3).try_for_each(|row| ripple::write_words(out, row))
    });
}
