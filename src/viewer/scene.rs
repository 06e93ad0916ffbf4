//! Runs the library's search, and records when it reaches each cell.

use crate::lines::count;
use crate::puzzle::{Goal, Puzzle};
use ripple::{picture, Cell, Dense, Grid, Move, Regions, Search, EIGHT};

/// A cell that the search has reached.
#[derive(Clone, Copy)]
pub struct Visit {
    pub level: u32,
    /// How many cells entered the queue before it.
    pub index: u32,
    /// Its steps from the start, or its region, from 1.
    pub number: u32,
}

pub struct Scene {
    pub open: Grid<bool>,
    pub moves: &'static [Move],
    pub visits: Grid<Option<Visit>>,
    pub cells_reached: usize,
    /// For each level, its cells' number and how many they are. Regions' levels follow one another.
    pub levels: Vec<(u32, usize)>,
    /// The cells in each region, in order. A maze has none.
    pub region_sizes: Vec<usize>,
    /// `S` and `T`. Regions have neither.
    pub ends: Vec<(char, Cell)>,
    pub path: Vec<Cell>,
    /// The result, in one line.
    pub answer: String,
}

/// A cell as the maze programs print it.
pub fn name((row, col): Cell) -> String {
    format!("({row},{col})")
}

impl Scene {
    pub fn search(Puzzle { open, moves, goal }: Puzzle) -> Self {
        let mut scene = Scene {
            visits: Grid::filled(open.size(), None),
            open: open.clone(),
            moves,
            cells_reached: 0,
            levels: Vec::new(),
            region_sizes: Vec::new(),
            ends: Vec::new(),
            path: Vec::new(),
            answer: String::new(),
        };
        let next = |cell| open.neighbours(cell, moves).filter(|&to| open[to]);
        scene.answer = match goal {
            Goal::Path { start, target } => scene.find_path(start, target, next),
            Goal::Regions { ones, needs_one } => {
                let regions = Regions::find(open.size(), moves, |cell| open[cell]);
                scene.flood(&regions, ones, needs_one, next)
            }
        };
        if moves == EIGHT {
            scene.answer += " (corners connect)";
        }
        scene
    }

    fn record(&mut self, search: &Search<Cell, Dense<Cell>>, number: usize) {
        let level = self.levels.len() as u32;
        let number = number as u32;
        for &cell in search.level() {
            self.visits[cell] = Some(Visit { level, index: self.cells_reached as u32, number });
            self.cells_reached += 1;
        }
        self.levels.push((number, search.level().len()));
    }

    fn find_path<I: Iterator<Item = Cell>>(
        &mut self,
        start: Cell,
        target: Option<Cell>,
        next: impl Fn(Cell) -> I,
    ) -> String {
        let mut search = Search::new(Dense::new(self.open.size()), [start]);
        loop {
            self.record(&search, search.depth());
            if target.is_some_and(|cell| self.visits[cell].is_some()) || !search.advance(&next) {
                break;
            }
        }
        self.ends = [('S', start)].into_iter().chain(target.map(|cell| ('T', cell))).collect();
        self.path = target.and_then(|cell| search.path_to(cell)).unwrap_or_default();

        let reached = count(self.cells_reached, "cell");
        let (from, steps) = (name(start), count(self.levels.len() - 1, "step"));
        match target.map(name) {
            Some(to) if self.path.is_empty() => {
                format!("no path from {from} to {to}: {reached} reached")
            }
            Some(to) => format!("{steps} from {from} to {to}"),
            None => format!("no target: {reached} within {steps} of {from}"),
        }
    }

    fn flood<I: Iterator<Item = Cell>>(
        &mut self,
        regions: &Regions,
        ones: Option<Grid<bool>>,
        needs_one: bool,
        next: impl Fn(Cell) -> I,
    ) -> String {
        let mut has_one = vec![ones.is_none(); regions.count()];
        let mut search = Search::new(Dense::new(self.open.size()), []);
        for cell in self.open.cells() {
            let Some(label) = regions.label(cell) else { continue };
            has_one[label] |= ones.as_ref().is_some_and(|ones| ones[cell]);
            if (has_one[label] || !needs_one) && search.add_start(cell) {
                self.region_sizes.push(regions.sizes()[label]);
                while !search.level().is_empty() {
                    self.record(&search, self.region_sizes.len());
                    search.advance(&next);
                }
            }
        }
        // Problems differ on regions without a 1, so the answer gives both counts.
        let without = has_one.iter().filter(|&&has| !has).count();
        let drawn = count(self.region_sizes.len(), "region");
        match (without, needs_one) {
            (0, _) => drawn,
            (_, true) => format!("{drawn} with a 1, and {without} without"),
            (_, false) => format!("{drawn}, {without} of them without a 1"),
        }
    }

    pub fn is_maze(&self) -> bool {
        !self.ends.is_empty()
    }

    /// The finished search as plain text.
    pub fn plain_text(&self) -> String {
        let number = |cell| self.visits[cell].map(|visit| visit.number as usize);
        picture(self.open.size(), |cell| !self.open[cell], number, &self.path)
    }
}
