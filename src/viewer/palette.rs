//! Blue water on sand between slate walls, and an amber path.
//!
//! Blue and amber stay apart under each common kind of colour blindness. Every tile and every
//! letter on it has a colour of its own, so nothing depends on the background.

pub use anstyle::RgbColor as Colour;

const fn hex(rgb: u32) -> Colour {
    Colour((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

pub const WALL: Colour = hex(0x414a59);
pub const SAND: Colour = hex(0xe9e3d3);
pub const PATH: Colour = hex(0xffb021);
pub const END: Colour = hex(0x9c1458);
pub const FRONT: Colour = hex(0x2b7bff);
pub const INK: Colour = hex(0x0c1a2b);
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

/// Water deepens from ring to ring. Where rings are many, paler bands show their shape.
pub fn water(ring: usize, rings: usize) -> Colour {
    let colour = mix(NEAR, FAR, ring as f64 / rings as f64);
    mix(colour, WHITE, if rings > 30 && ring % 4 < 2 { 0.2 } else { 0.0 })
}

/// The nearest of three blues that a 256-colour terminal has. Its other near colours are green or violet.
pub fn plain_blue(water: Colour) -> Colour {
    hex(match water.0 {
        156.. => 0xafd7ff,
        116.. => 0x87d7ff,
        _ => 0x5fafff,
    })
}

pub fn region(number: u32) -> Colour {
    hex(REGIONS[(number as usize - 1) % REGIONS.len()])
}

/// The colour for text on `ground`.
pub fn ink(ground: Colour) -> Colour {
    let lightness = 0.3 * ground.0 as f64 + 0.59 * ground.1 as f64 + 0.11 * ground.2 as f64;
    if lightness < 104.0 {
        WHITE
    } else {
        INK
    }
}
