//! The colours: pale floor, dark walls, blue for what the search has reached, and an amber path.
//!
//! Blue and amber stay apart under each common kind of colour blindness. Every tile and every
//! letter on it has a colour of its own, so nothing depends on the background.

pub use anstyle::RgbColor as Colour;

const fn hex(rgb: u32) -> Colour {
    Colour((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

pub const WALL: Colour = hex(0x414a59);
pub const FLOOR: Colour = hex(0xe9e3d3);
pub const PATH: Colour = hex(0xffb021);
pub const END: Colour = hex(0x9c1458);
pub const FRONTIER: Colour = hex(0x2b7bff);
/// The cell that has just left the queue.
pub const TAKEN: Colour = hex(0x0b2f9e);
pub const BLACK: Colour = hex(0x0c1a2b);
pub const WHITE: Colour = hex(0xffffff);
/// For text straight on the page, be it light or dark.
pub const GREY: Colour = hex(0x768190);

const NEAR: Colour = hex(0xaee6f7);
const FAR: Colour = hex(0x4b9be6);

// Okabe and Ito's seven colours, then five of Paul Tol's.
const REGIONS: [u32; 12] = [
    0x56b4e9, 0xe69f00, 0x009e73, 0xf0e442, 0xcc79a7, 0x0072b2, 0xd55e00, 0x99ddff, 0xffaabb,
    0xaaaa00, 0xaa4499, 0x44bb99,
];

/// The colour that lies `share` of the way from one to another.
pub fn mix(from: Colour, to: Colour, share: f64) -> Colour {
    let part = |a: u8, b: u8| (a as f64 + (b as f64 - a as f64) * share).round() as u8;
    Colour(part(from.0, to.0), part(from.1, to.1), part(from.2, to.2))
}

/// The blue deepens from frame to frame. Where frames are many, paler bands show the levels' shape.
pub fn distance(frame: usize, frames: usize) -> Colour {
    let colour = mix(NEAR, FAR, frame as f64 / frames as f64);
    mix(colour, WHITE, if frames > 30 && frame % 4 < 2 { 0.2 } else { 0.0 })
}

/// The nearest of three blues that a 256-colour terminal has. Its other near colours are green or violet.
pub fn plain_blue(blue: Colour) -> Colour {
    hex(match blue.0 {
        156.. => 0xafd7ff,
        116.. => 0x87d7ff,
        _ => 0x5fafff,
    })
}

pub fn region(number: u32) -> Colour {
    hex(REGIONS[(number as usize - 1) % REGIONS.len()])
}

/// The colour for text on `background`.
pub fn text_on(background: Colour) -> Colour {
    let lightness =
        0.3 * background.0 as f64 + 0.59 * background.1 as f64 + 0.11 * background.2 as f64;
    if lightness < 104.0 {
        WHITE
    } else {
        BLACK
    }
}
