//! A scene scaled down, for the terminal and the SVG alike: cells to tiles, levels to frames.
//!
//! Frame 0 shows the grid alone. Then come the search's frames, the path's, and one for the answer.

use crate::lines::count;
use crate::palette::{self, Colour};
use crate::scene::Scene;
use ripple::{Cell, Grid};
use std::cmp::Reverse;

const MAX_SEARCH_FRAMES: usize = 60;
const MAX_PATH_FRAMES: usize = 24;

/// One cell, or a square block of them.
#[derive(Clone, Copy)]
pub struct Tile {
    pub is_wall: bool,
    /// The share of wall in a mixed block, in quarters. It is 0 if all of the block is wall.
    pub wall_quarters: usize,
    pub fill: Option<Fill>,
    /// The frame in which the path, traced back from the target, gets here.
    pub path: Option<usize>,
}

/// When the search reaches a tile, and how the tile looks from then on.
#[derive(Clone, Copy)]
pub struct Fill {
    pub frame: usize,
    /// How many cells entered the queue before the one that gives the tile its colour.
    pub index: usize,
    pub colour: Colour,
    pub number: u32,
}

/// How much a quarter of wall darkens a tile.
pub const SHADE: f64 = 0.14;

pub struct Animation<'a> {
    pub scene: &'a Scene,
    /// The cells along a tile's side.
    pub scale: usize,
    pub tiles: Grid<Tile>,
    pub search_frames: usize,
    path_frames: usize,
}

impl<'a> Animation<'a> {
    /// Scales the scene down until it has at most `room` rows and columns of tiles.
    pub fn new(scene: &'a Scene, room: Cell) -> Self {
        let (rows, cols) = scene.open.size();
        let scale = rows.div_ceil(room.0).max(cols.div_ceil(room.1));
        let blank = Tile { is_wall: false, wall_quarters: 0, fill: None, path: None };
        let mut animation = Animation {
            scene,
            scale,
            tiles: Grid::filled((rows.div_ceil(scale), cols.div_ceil(scale)), blank),
            search_frames: scene.levels.len().min(MAX_SEARCH_FRAMES),
            path_frames: scene.path.len().min(MAX_PATH_FRAMES),
        };
        for place in animation.tiles.cells() {
            animation.tiles[place] = animation.tile(place);
        }
        for (index, &cell) in scene.path.iter().rev().enumerate() {
            let frame =
                1 + animation.search_frames + index * animation.path_frames / scene.path.len();
            let place = animation.place(cell);
            animation.tiles[place].path.get_or_insert(frame);
        }
        animation
    }

    // A block takes the colour of its largest region, or in a maze of the cell reached first.
    fn tile(&self, place: Cell) -> Tile {
        let (scene, (rows, cols)) = (self.scene, self.scene.open.size());
        let span = |at: usize, end: usize| at * self.scale..end.min((at + 1) * self.scale);
        let block =
            || span(place.0, rows).flat_map(|row| span(place.1, cols).map(move |col| (row, col)));
        let (cells, walls) = (block().count(), block().filter(|&cell| !scene.open[cell]).count());
        let region_size = |number: u32| scene.region_sizes.get((number as usize).wrapping_sub(1));
        let visits = block().filter_map(|cell| scene.visits[cell]);
        let fill = visits
            .min_by_key(|visit| (Reverse(region_size(visit.number)), visit.index))
            .map(|visit| {
                let earlier_frames = visit.level as usize * self.search_frames / scene.levels.len();
                let colour = match scene.is_maze() {
                    true => palette::distance(earlier_frames, self.search_frames),
                    false => palette::region(visit.number),
                };
                Fill {
                    frame: 1 + earlier_frames,
                    index: visit.index as usize,
                    colour,
                    number: visit.number,
                }
            });
        let wall_quarters = if walls == cells { 0 } else { (4 * walls + cells / 2) / cells };
        Tile { is_wall: walls == cells, wall_quarters, fill, path: None }
    }

    /// The tile that holds `cell`.
    pub fn place(&self, (row, col): Cell) -> Cell {
        (row / self.scale, col / self.scale)
    }

    /// The colour of a tile in the frame in which the search reaches it.
    pub fn frontier(&self, colour: Colour) -> Colour {
        if self.scene.is_maze() {
            palette::FRONTIER
        } else {
            palette::mix(colour, palette::WHITE, 0.5)
        }
    }

    pub fn last_frame(&self) -> usize {
        self.search_frames + self.path_frames + 1
    }

    /// How many seconds `frame` lasts: long enough to follow a small search, and a large one ends soon.
    pub fn seconds(&self, frame: usize) -> f64 {
        match frame {
            0 => 0.7,
            _ if frame <= self.search_frames => (6.0 / self.search_frames as f64).min(0.45),
            _ => (1.5 / self.path_frames.max(1) as f64).min(0.13),
        }
    }

    /// What happens in `frame`, in a few words.
    pub fn caption(&self, frame: usize) -> String {
        let scene = self.scene;
        if frame == self.last_frame() {
            return scene.answer.clone();
        } else if frame > self.search_frames {
            return "tracing the path back".to_string();
        } else if frame == 0 {
            return if scene.is_maze() { "starting at S" } else { "looking for regions" }.into();
        }
        let (number, cells) = scene.levels[self.last_level(frame)];
        self.search_caption(number, cells)
    }

    /// The newest level that one of the search's frames shows.
    pub fn last_level(&self, frame: usize) -> usize {
        (frame * self.scene.levels.len()).div_ceil(self.search_frames) - 1
    }

    /// The caption while so many `cells` are in the queue, of which the first has `number`.
    pub fn search_caption(&self, number: u32, cells: usize) -> String {
        match self.scene.is_maze() {
            true => format!("level {number}: {} in the queue", count(cells, "cell")),
            false => format!("filling region {number}"),
        }
    }

    /// How to read the picture, with or without numbers on its tiles.
    pub fn legend(&self, has_numbers: bool) -> String {
        let ((rows, cols), scale) = (self.scene.open.size(), self.scale);
        let meaning = match (self.scene.is_maze(), has_numbers) {
            _ if scale > 1 => format!("each square is {scale} x {scale} cells"),
            (true, true) => "numbers are steps from S".to_string(),
            (true, false) => "deeper blue is farther from S".to_string(),
            (false, _) => "one search fills each region".to_string(),
        };
        format!("{rows} x {cols}, {meaning}")
    }
}
