//! The lines of text below the picture on a terminal: what happens, what is in the queue, and the keys.

use crate::animation::Animation;
use crate::lines::count;
use crate::scene::name;
use crate::timeline::{Change, Timeline};
use ripple::Cell;

/// How many lines [`queue_lines`] and [`keys`] take.
pub const LINES: usize = 3;

/// How the animation moves on.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Playing,
    Paused,
    /// It plays, and no key can steer it.
    WithoutKeys,
}

pub fn caption(animation: &Animation, timeline: &Timeline, position: usize) -> String {
    let scene = animation.scene;
    let Some(Change { queue, .. }) = timeline.change(position) else {
        return animation.caption(timeline.frame(position));
    };
    match queue.first().and_then(|&front| scene.visits[front]) {
        Some(front) => animation.search_caption(front.number, queue.len()),
        None => "the queue is empty".to_string(),
    }
}

/// The row of the guide's table, as two lines of at most `width` characters.
pub fn queue_lines(animation: &Animation, change: &Change, width: usize) -> [String; 2] {
    let scene = animation.scene;
    let label = match change.taken.and_then(|cell| Some((name(cell), scene.visits[cell]?))) {
        Some((cell, visit)) if scene.is_maze() => {
            format!("took {cell} at {}, added", count(visit.number as usize, "step"))
        }
        Some((cell, _)) => format!("took {cell}, added"),
        None => "started with".to_string(),
    };
    [list(&label, change.added, "nothing", width), list("queue:", change.queue, "empty", width)]
}

/// `label` and as many of `cells` as fit, from the first on.
fn list(label: &str, cells: &[Cell], if_empty: &str, width: usize) -> String {
    if cells.is_empty() {
        return format!("{label} {if_empty}");
    }
    let rest = |shown: usize| match cells.len() - shown {
        0 => String::new(),
        hidden => format!(" and {hidden} more"),
    };
    let mut text = label.to_string();
    for (shown, &cell) in cells.iter().enumerate() {
        let longer = format!("{text} {}", name(cell));
        if longer.len() + rest(shown + 1).len() > width {
            return text + &rest(shown);
        }
        text = longer;
    }
    text
}

pub fn keys(mode: Mode) -> &'static str {
    match mode {
        Mode::Playing => "Space: pause   Left/Right: one step   Up/Down: one level   q: quit",
        Mode::Paused => "Space: play    Left/Right: one step   Up/Down: one level   q: quit",
        Mode::WithoutKeys => "",
    }
}
