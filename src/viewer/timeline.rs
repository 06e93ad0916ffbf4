//! Every position at which the animation can be paused.
//!
//! There is one for each change to the queue, and after those one for each of the remaining frames.
//! Cells leave the queue in the order in which they entered it. So with the cells listed in that
//! order, the queue is always one stretch of the list.

use crate::animation::Animation;
use crate::scene::Scene;
use ripple::Cell;
use std::ops::Range;

pub struct Timeline {
    /// The cells in the order in which they entered the queue.
    order: Vec<Cell>,
    /// The stretch of `order` that is in the queue, after each change. The first is empty.
    queues: Vec<Range<usize>>,
    /// The positions at which the queue holds just one level.
    levels: Vec<usize>,
    /// The position of each frame.
    frames: Vec<usize>,
    search_frames: usize,
}

/// One change to the queue, as a row of the guide's table has it.
pub struct Change<'a> {
    /// `None` when a search starts.
    pub taken: Option<Cell>,
    pub added: &'a [Cell],
    pub queue: &'a [Cell],
}

impl Timeline {
    pub fn new(animation: &Animation) -> Self {
        let scene = animation.scene;
        let mut order = vec![(0, 0); scene.cells_reached];
        for cell in scene.visits.cells() {
            if let Some(visit) = scene.visits[cell] {
                order[visit.index as usize] = cell;
            }
        }
        let queues = queues(scene, &order);

        let mut levels = Vec::new();
        let mut front = 0;
        for &(_, cells) in &scene.levels {
            let level = (front, front + cells);
            levels.push(queues.partition_point(|queue| (queue.start, queue.end) < level));
            front += cells;
        }

        let search_frames = animation.search_frames;
        let mut frames = vec![0];
        frames.extend((1..=search_frames).map(|frame| levels[animation.last_level(frame)]));
        frames.extend((queues.len()..).take(animation.last_frame() - search_frames));
        Timeline { order, queues, levels, frames, search_frames }
    }

    /// The position that shows the answer.
    pub fn end(&self) -> usize {
        self.frames[self.frames.len() - 1]
    }

    /// The frame that `position` is a part of.
    pub fn frame(&self, position: usize) -> usize {
        let frame = self.frames.partition_point(|&shown| shown < position);
        match position < self.queues.len() {
            true => frame.min(self.search_frames),
            false => frame,
        }
    }

    pub fn next_frame(&self, position: usize) -> usize {
        self.frames.iter().copied().find(|&shown| shown > position).unwrap_or(self.end())
    }

    pub fn next_level(&self, position: usize) -> usize {
        let next = self.levels.partition_point(|&level| level <= position);
        self.levels.get(next).copied().unwrap_or(self.end())
    }

    pub fn previous_level(&self, position: usize) -> usize {
        let earlier = self.levels.partition_point(|&level| level < position);
        self.levels[..earlier].last().copied().unwrap_or(0)
    }

    /// Which cells are in the queue, by their index. Those before them have been taken.
    pub fn queue(&self, position: usize) -> Range<usize> {
        self.queues.get(position).cloned().unwrap_or(self.order.len()..self.order.len())
    }

    /// What has just happened to the queue, unless the search has not begun or is over.
    pub fn change(&self, position: usize) -> Option<Change<'_>> {
        let before = self.queues.get(position.checked_sub(1)?)?;
        let after = self.queues.get(position)?;
        Some(Change {
            taken: (after.start > before.start).then(|| self.order[before.start]),
            added: &self.order[before.end..after.end],
            queue: &self.order[after.clone()],
        })
    }
}

fn queues(scene: &Scene, order: &[Cell]) -> Vec<Range<usize>> {
    // A search that finds its target leaves that last level in the queue.
    let last_level = scene.levels.last().filter(|_| !scene.path.is_empty());
    let left_over = last_level.map_or(0, |&(_, cells)| cells);

    let mut queue = 0..0;
    let mut queues = vec![queue.clone()];
    while queue.end < order.len() || queue.len() > left_over {
        if queue.is_empty() {
            queue.end += 1;
        } else {
            // Once a cell has been taken, all its neighbours have entered the queue.
            let neighbours = scene.open.neighbours(order[queue.start], scene.moves);
            let entered =
                neighbours.filter_map(|cell| Some(scene.visits[cell]?.index as usize + 1));
            queue.end = entered.fold(queue.end, usize::max);
            queue.start += 1;
        }
        queues.push(queue.clone());
    }
    queues
}
