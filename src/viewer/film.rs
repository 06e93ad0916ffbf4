//! A scene cut down to size, for the terminal and the SVG alike: cells to tiles, levels to beats.
//!
//! Beat 0 shows the dry grid. Then come the wave's beats, the path's, and one for the answer.

use crate::lines::count;
use crate::palette::{self, Colour};
use crate::scene::Scene;
use ripple::{Cell, Grid};
use std::cmp::Reverse;

const MOST_WAVE_BEATS: usize = 60;
const MOST_PATH_BEATS: usize = 24;

/// One cell, or a square block of them.
#[derive(Clone, Copy)]
pub struct Tile {
    pub is_wall: bool,
    /// How many quarters of a tile that is not all wall are wall.
    pub quarters: usize,
    pub water: Option<Water>,
    /// The beat at which the path, traced back from the target, gets here.
    pub path: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Water {
    pub beat: usize,
    pub colour: Colour,
    pub number: u32,
}

/// How much a quarter of wall darkens a tile.
pub const SHADE: f64 = 0.14;

pub struct Film<'a> {
    pub scene: &'a Scene,
    /// The cells along a tile's side.
    pub scale: usize,
    pub tiles: Grid<Tile>,
    pub wave_beats: usize,
    path_beats: usize,
}

impl<'a> Film<'a> {
    /// Scales the scene down until it has at most `room` rows and columns of tiles.
    pub fn new(scene: &'a Scene, room: Cell) -> Self {
        let (rows, cols) = scene.open.size();
        let scale = rows.div_ceil(room.0).max(cols.div_ceil(room.1));
        let blank = Tile { is_wall: false, quarters: 0, water: None, path: None };
        let mut film = Film {
            scene,
            scale,
            tiles: Grid::filled((rows.div_ceil(scale), cols.div_ceil(scale)), blank),
            wave_beats: scene.levels.len().min(MOST_WAVE_BEATS),
            path_beats: scene.path.len().min(MOST_PATH_BEATS),
        };
        for place in film.tiles.cells() {
            film.tiles[place] = film.tile(place);
        }
        for (index, &cell) in scene.path.iter().rev().enumerate() {
            let beat = 1 + film.wave_beats + index * film.path_beats / scene.path.len();
            let place = film.place(cell);
            film.tiles[place].path.get_or_insert(beat);
        }
        film
    }

    // A block takes the water of its largest region, or in a maze the first to arrive.
    fn tile(&self, place: Cell) -> Tile {
        let (scene, (rows, cols)) = (self.scene, self.scene.open.size());
        let span = |at: usize, end: usize| at * self.scale..end.min((at + 1) * self.scale);
        let block =
            || span(place.0, rows).flat_map(|row| span(place.1, cols).map(move |col| (row, col)));
        let (cells, walls) = (block().count(), block().filter(|&cell| !scene.open[cell]).count());
        let region_size = |number: u32| scene.region_sizes.get((number as usize).wrapping_sub(1));
        let wet = block().filter_map(|cell| scene.water[cell]);
        let water =
            wet.min_by_key(|wet| (Reverse(region_size(wet.number)), wet.level)).map(|wet| {
                let ring = wet.level as usize * self.wave_beats / scene.levels.len();
                let colour = match scene.is_maze() {
                    true => palette::water(ring, self.wave_beats),
                    false => palette::region(wet.number),
                };
                Water { beat: 1 + ring, colour, number: wet.number }
            });
        let quarters = if walls == cells { 0 } else { (4 * walls + cells / 2) / cells };
        Tile { is_wall: walls == cells, quarters, water, path: None }
    }

    /// The tile that holds `cell`.
    pub fn place(&self, (row, col): Cell) -> Cell {
        (row / self.scale, col / self.scale)
    }

    /// The colour of water in the beat in which it arrives.
    pub fn front(&self, water: Colour) -> Colour {
        if self.scene.is_maze() {
            palette::FRONT
        } else {
            palette::mix(water, palette::WHITE, 0.5)
        }
    }

    pub fn last_beat(&self) -> usize {
        self.wave_beats + self.path_beats + 1
    }

    /// How many seconds `beat` lasts: long enough to follow a small search, and a large one ends soon.
    pub fn seconds(&self, beat: usize) -> f64 {
        match beat {
            0 => 0.7,
            _ if beat <= self.wave_beats => (6.0 / self.wave_beats as f64).min(0.45),
            _ => (1.5 / self.path_beats.max(1) as f64).min(0.13),
        }
    }

    /// What happens in `beat`, in a few words.
    pub fn caption(&self, beat: usize) -> String {
        let scene = self.scene;
        if beat == self.last_beat() {
            return scene.answer.clone();
        } else if beat > self.wave_beats {
            return "tracing the path back".to_string();
        } else if beat == 0 {
            return if scene.is_maze() { "a stone drops at S" } else { "looking for regions" }
                .into();
        }
        let (number, cells) =
            scene.levels[(beat * scene.levels.len()).div_ceil(self.wave_beats) - 1];
        match scene.is_maze() {
            true => format!("level {number}: {} in the queue", count(cells, "cell")),
            false => format!("filling region {number}"),
        }
    }

    /// How to read the picture, with or without numbers on its tiles.
    pub fn key(&self, has_numbers: bool) -> String {
        let ((rows, cols), scale) = (self.scene.open.size(), self.scale);
        let meaning = match (self.scene.is_maze(), has_numbers) {
            _ if scale > 1 => format!("{scale} x {scale} cells to a square"),
            (true, true) => "numbers are steps from S".to_string(),
            (true, false) => "deeper blue is farther from S".to_string(),
            (false, _) => "one wave fills each region".to_string(),
        };
        format!("{rows} x {cols}, {meaning}")
    }
}
