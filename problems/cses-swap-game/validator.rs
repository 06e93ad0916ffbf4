//! Holds an input to the statement in README.md.

fn main() {
    ripple::validator::run(|lines| {
        let board = lines.grid((3, 3), "123456789", " ")?;
        (b'1'..=b'9').try_for_each(|number| board.only(number).map(drop))
    });
}
