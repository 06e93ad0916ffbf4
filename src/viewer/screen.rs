//! Draws one position of an animation for a terminal, with the largest tiles that fit.
//!
//! A drawing is one piece of text that ends with the colours reset and the cursor shown below the
//! picture, so the program can stop after any of them.

use crate::animation::{Animation, Fill, SHADE};
use crate::palette::{self, Colour};
use crate::scene::Scene;
use crate::status::{self, Mode};
use crate::timeline::Timeline;
use anstyle::{Color, Reset, Style};
use ripple::Cell;
use std::ops::Range;

const HOME: &str = "\x1b[H";
const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";
const CLEAR_RIGHT: &str = "\x1b[K";
const CLEAR_BELOW: &str = "\x1b[J";
/// While it reads keys, a terminal does not return to the first column by itself.
const NEW_LINE: &str = "\r\n";

pub struct Screen<'a> {
    pub animation: Animation<'a>,
    pub window: Cell,
    /// The rows that the picture may take.
    height: usize,
    /// The rows and columns of characters for a tile, or none if two tiles share a character.
    tile: Option<Cell>,
    has_numbers: bool,
    has_all_colours: bool,
}

/// A character, its colour and its background.
type Glyph = (char, Option<Colour>, Option<Colour>);

/// How far the animation has come.
struct Moment {
    frame: usize,
    /// The cells in the queue, by their index.
    queue: Range<usize>,
    /// The tile to point out, whose cell has just left the queue.
    taken: Option<Cell>,
}

impl Moment {
    fn has_reached(&self, fill: &Fill) -> bool {
        fill.index < self.queue.end
    }
}

impl<'a> Screen<'a> {
    pub fn fit(scene: &'a Scene, window: Cell, notes: &[String]) -> Self {
        // Below the picture are the caption, the legend (under 50 characters) and a prompt. Between
        // them is the status at first, and in the end the notes.
        let lines = |length: usize| length.div_ceil(window.1);
        let note_lines: usize = notes.iter().map(|note| lines(note.len())).sum();
        let between = note_lines.max(status::LINES);
        let below = lines(scene.answer.len().max(40)) + lines(50) + between + 1;
        let room = (window.0.saturating_sub(below).max(1), window.1.saturating_sub(1).max(1));

        let (rows, cols) = scene.open.size();
        let digits = scene.levels.last().map_or(1, |level| level.0.to_string().len());
        let fits = |&(tall, wide): &Cell| rows * tall <= room.0 && cols * wide <= room.1;
        let numbered = [(5, 10), (3, 6), (2, 4), (1, digits.max(2) + 1), (1, 2)];
        let numbered = numbered.into_iter().filter(|tile| tile.1 > digits).find(fits);
        let tile = numbered.or(Some((1, 2)).filter(fits));
        Screen {
            animation: Animation::new(scene, (room.0 * 2, room.1)),
            window,
            height: room.0,
            tile,
            has_numbers: numbered.is_some(),
            has_all_colours: anstyle_query::truecolor(),
        }
    }

    pub fn draw(&self, timeline: &Timeline, position: usize, mode: Mode) -> String {
        let taken = timeline.change(position).and_then(|change| change.taken);
        let moment = &Moment {
            frame: timeline.frame(position),
            queue: timeline.queue(position),
            taken: taken.filter(|_| mode == Mode::Paused).map(|cell| self.animation.place(cell)),
        };
        let (rows, cols) = self.animation.tiles.size();
        let size =
            self.tile.map_or((rows.div_ceil(2), cols), |tile| (rows * tile.0, cols * tile.1));
        let mut text = format!("{HIDE_CURSOR}{HOME}");
        for y in 0..size.0 {
            let mut pen = (None, None);
            for x in 0..size.1 {
                let (symbol, foreground, background) = match self.tile {
                    Some(tile) => self.part_of_tile((y, x), tile, moment),
                    None => self.two_tiles((y, x), moment),
                };
                if (foreground, background) != pen {
                    pen = (foreground, background);
                    let style = Style::new()
                        .fg_color(self.shown(foreground))
                        .bg_color(self.shown(background));
                    text += &format!("{Reset}{style}");
                }
                text.push(symbol);
            }
            text += &format!("{Reset}{CLEAR_RIGHT}{NEW_LINE}");
        }
        text += CLEAR_BELOW;
        if size.0 < self.height {
            text += NEW_LINE;
        }
        for line in self.lines_below(timeline, position, mode) {
            text += &line;
            text += NEW_LINE;
        }
        text + SHOW_CURSOR
    }

    fn lines_below(&self, timeline: &Timeline, position: usize, mode: Mode) -> Vec<String> {
        let bold = Style::new().bold();
        let caption = status::caption(&self.animation, timeline, position);
        let caption = format!("{bold}{caption}{bold:#}");
        let legend = self.animation.legend(self.has_numbers);
        if position == timeline.end() && mode != Mode::Paused {
            return vec![caption, legend];
        }
        let width = self.window.1 - 1;
        let clip = |line: &str| line.chars().take(width).collect::<String>();
        let change = timeline.change(position);
        let queue_lines = change.map(|change| status::queue_lines(&self.animation, &change, width));
        let [change, queue] = queue_lines.unwrap_or_default();
        vec![caption, clip(&change), clip(&queue), legend, clip(status::keys(mode))]
    }

    fn shown(&self, colour: Option<Colour>) -> Option<Color> {
        colour.map(|rgb| match self.has_all_colours {
            true => rgb.into(),
            false => anstyle_lossy::rgb_to_xterm(rgb).into(),
        })
    }

    fn has_few_blues(&self) -> bool {
        !self.has_all_colours && self.animation.scene.is_maze()
    }

    fn colour(&self, place: Cell, moment: &Moment) -> Colour {
        let tile = self.animation.tiles[place];
        let colour = match tile.fill.filter(|fill| moment.has_reached(fill)) {
            _ if tile.path.is_some_and(|traced| traced <= moment.frame) => return palette::PATH,
            _ if moment.taken == Some(place) => return palette::TAKEN,
            Some(fill) if self.is_frontier(fill, moment) => {
                return self.animation.frontier(fill.colour)
            }
            Some(fill) if self.has_few_blues() && tile.wall_quarters < 3 => {
                return palette::plain_blue(fill.colour)
            }
            Some(fill) => fill.colour,
            _ if tile.is_wall => palette::WALL,
            _ => palette::FLOOR,
        };
        palette::mix(colour, palette::WALL, SHADE * tile.wall_quarters as f64)
    }

    // One cell cannot stand for a whole block, so a block also stays bright for its first frame.
    fn is_frontier(&self, fill: Fill, moment: &Moment) -> bool {
        let is_new_block = self.animation.scale > 1 && fill.frame == moment.frame;
        is_new_block || moment.queue.contains(&fill.index)
    }

    fn letter(&self, is_here: impl Fn(Cell) -> bool) -> Option<char> {
        self.animation
            .scene
            .ends
            .iter()
            .find(|end| is_here(self.animation.place(end.1)))
            .map(|end| end.0)
    }

    // A tall tile leaves its last column and the upper half of its first row as a gap.
    fn part_of_tile(&self, (y, x): Cell, (tall, wide): Cell, moment: &Moment) -> Glyph {
        let (place, y, x) = ((y / tall, x / wide), y % tall, x % wide);
        let wide = if tall > 1 { wide - 1 } else { wide };
        let colour = self.colour(place, moment);
        if x == wide {
            return (' ', None, None);
        } else if tall > 1 && y == 0 {
            return ('▄', Some(colour), None);
        }
        let fill = self.animation.tiles[place].fill.filter(|fill| moment.has_reached(fill));
        let (text, background) = match (self.letter(|end| end == place), fill) {
            (Some(letter), _) if y == tall - 1 => (letter.to_string(), palette::END),
            (_, Some(fill)) if y == tall / 2 && self.has_numbers => {
                (fill.number.to_string(), colour)
            }
            _ => (String::new(), colour),
        };
        let symbol = format!("{text:^wide$}").as_bytes()[x] as char;
        (symbol, Some(palette::text_on(background)), Some(background))
    }

    fn two_tiles(&self, (y, x): Cell, moment: &Moment) -> Glyph {
        if let Some(letter) = self.letter(|end| (end.0 / 2, end.1) == (y, x)) {
            return (letter, Some(palette::WHITE), Some(palette::END));
        }
        let half =
            |row| (row < self.animation.tiles.size().0).then(|| self.colour((row, x), moment));
        ('▀', half(2 * y), half(2 * y + 1))
    }
}
