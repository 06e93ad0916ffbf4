//! A grid as text.

use super::Grid;
use std::any::Any;
use std::fmt::{self, Display, Formatter};

/// One row a line, with no line end after the last.
///
/// Characters are packed, and so are bytes if all of them are printable. Other values have a space
/// between them. With a width, as in `{grid:<5}`, each cell takes exactly that width; the space is
/// added only if some value fills the width, so that two numbers never run together.
///
/// ```
/// use ripple::Grid;
/// assert_eq!(Grid::new((2, 2), b"A#.B".to_vec()).to_string(), "A#\n.B");
/// assert_eq!(Grid::new((1, 3), vec![1u8, 0, 65]).to_string(), "1 0 65");
/// let numbers = Grid::new((2, 2), vec![1, 20, -3, 4]);
/// assert_eq!(format!("{numbers:<3}"), "1  20 \n-3 4  ");
/// assert_eq!(format!("{numbers:2}"), " 1 20\n-3  4");
/// ```
impl<T: Display + Any> Display for Grid<T> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let is_text = self.values.iter().all(|value| character(value).is_some());
        let needs_gaps = !is_text && !self.values.iter().all(|value| gets_padding(value, out));
        for (row, col) in self.cells() {
            if col == 0 && row > 0 {
                out.write_str("\n")?;
            } else if col > 0 && needs_gaps {
                out.write_str(" ")?;
            }
            let value = &self[(row, col)];
            match character(value).filter(|_| is_text) {
                Some(character) => character.fmt(out)?,
                None => value.fmt(out)?,
            }
        }
        Ok(())
    }
}

/// The value as a character, if it is one or is a printable byte.
fn character(value: &dyn Any) -> Option<char> {
    let byte = value.downcast_ref::<u8>().filter(|byte| (b' '..=b'~').contains(byte));
    byte.map(|&byte| char::from(byte)).or(value.downcast_ref().copied())
}

/// Whether `format` pads the value, with something other than zeros.
fn gets_padding(value: &impl Display, format: &Formatter<'_>) -> bool {
    let Some(width) = format.width().filter(|_| !format.sign_aware_zero_pad()) else {
        return false;
    };
    let text = match format.precision() {
        Some(digits) => format!("{value:.digits$}"),
        None => value.to_string(),
    };
    let plus = usize::from(format.sign_plus() && !text.starts_with('-'));
    // A user's own `Display` may ignore the width.
    let heeds_width = || format!("{value:width$}").chars().count() >= width;
    plus + text.chars().count() < width && heeds_width()
}
