//! Holds an input to the statement in README.md.

fn main() {
    ripple::validator::run(|lines| {
        let mut dungeons = 0;
        while !lines.skip("0 0 0") {
            let names = ["the levels", "the rows", "the columns"];
            let [levels, rows, cols] = lines.numbers(names.map(|name| (1..=30, name)))?;
            let mut cells = Vec::new();
            for _ in 0..levels {
                cells.extend_from_slice(lines.grid((rows, cols), ".#SE", "")?.values());
                let has_gap = lines.skip("");
                lines.require(has_gap, "an empty line must follow each level")?;
            }
            let count = |mark: u8| cells.iter().filter(|&&cell| cell == mark).count();
            lines.require(count(b'S') == 1, "a dungeon must have one S")?;
            lines.require(count(b'E') == 1, "a dungeon must have one E")?;
            dungeons += 1;
        }
        lines.require((1..=100).contains(&dungeons), "there must be from 1 to 100 dungeons")
    });
}
