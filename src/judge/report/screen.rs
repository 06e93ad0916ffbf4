//! Cuts a compiler's message to the size of the terminal, so that its first error stays in sight.

use unicode_width::UnicodeWidthStr;

use crate::text::crop;

/// For the lines around the message: what has changed, the verdict, and that the judge is waiting.
const OTHER_ROWS: usize = 7;
const MOST_ROWS_OF_A_LINE: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Screen {
    rows: usize,
    columns: usize,
}

impl Screen {
    pub(crate) fn of_stdout() -> Option<Self> {
        let (rows, columns) = console::Term::stdout().size_checked()?;
        Some(Self { rows: rows.into(), columns: usize::from(columns).max(1) })
    }

    /// The start of `message`. Warnings that would push the first error out are left out too.
    pub(super) fn fit(self, message: &str) -> String {
        let longest = MOST_ROWS_OF_A_LINE * self.columns - 1;
        let lines: Vec<_> = message.lines().map(|line| crop(line, longest)).collect();
        let room = self.rows.saturating_sub(OTHER_ROWS);
        let is_error =
            |line: &String| ["error:", "error[", "Error:"].iter().any(|it| line.contains(it));
        let error = lines.iter().position(is_error).unwrap_or(0);
        let first = error - self.fitting(lines[..error].iter().rev(), room / 2);
        let fitting = self.fitting(lines[first..].iter(), room);
        let end = (first + fitting).max(error + 1).min(lines.len());
        let mut shown = lines[first..end].to_vec();
        if let more @ 1.. = lines.len() - shown.len() {
            shown.push(format!("… and {more} more lines"));
        }
        shown.join("\n")
    }

    /// How many of `lines` fit into so many `rows`.
    fn fitting<'a>(self, lines: impl Iterator<Item = &'a String>, rows: usize) -> usize {
        let mut used = 0;
        let fits = |line: &&String| {
            used += line.replace('\t', "        ").width().div_ceil(self.columns).max(1);
            used <= rows
        };
        lines.take_while(fits).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_error_is_kept_and_the_whole_fits() {
        let screen = Screen { rows: 17, columns: 20 };
        let warnings = "a.cpp:1: warning: unused\n".repeat(30);
        let later = "a.cpp:9: error: b\n".repeat(30);
        let shown = screen.fit(&format!("{warnings}a.cpp:5: error: a\n{later}"));
        // Two warnings of two rows each fit into half of the ten rows, which leaves six.
        let expected = "a.cpp:1: warning: unused\n".repeat(2)
            + "a.cpp:5: error: a\n"
            + &"a.cpp:9: error: b\n".repeat(5)
            + "… and 53 more lines";
        assert_eq!(shown, expected);
        assert_eq!(screen.fit("short\nerror: a"), "short\nerror: a");
        assert_eq!(screen.fit(""), "");
    }
}
