//! Draws what routes heed besides obstacles: areas and links.

use dunlin::{Area, Ground, KindId, World};
use tiny_skia::{Paint, Pixmap};

use super::colors::{self, BLOCKED_FEELER, GROUND, LINK, OBSTACLE_EDGE, Rgb};
use super::lens::Lens;
use super::props::Form;
use super::region::Region;
use super::vector::{Vector, X, Y, Z, add_scaled, circle, cross, dot, sides, widen};
use super::{overlay, scenery};

/// How strongly an area is tinted that is closed, and one that costs next to nothing.
const CLOSED_TINT: f32 = 0.16;
const CHEAP_TINT: f32 = 0.2;

/// An area on ground must let the shading show.
const OPACITY_ON_GROUND: f32 = 0.7;

/// A link bulges by this share of its length, and is drawn in so many pieces, of which every second
/// is a gap.
const BULGE: f32 = 0.25;
const PIECES: usize = 41;
/// In pens.
const END_RADIUS: f32 = 4.0;

/// An area.
pub struct Zone {
    pub form: Form,
    pub color: Rgb,
}

impl Zone {
    /// Each is colored by what it costs the one of `kinds` that pays most, unless all pay 1 or less.
    pub fn all<const D: usize>(world: &World<D>, kinds: &[KindId]) -> Vec<Self> {
        let zone = |area: &Area<D>| {
            let costs = || kinds.iter().map(|&kind| area.cost(Some(kind))).chain([area.cost(None)]);
            let (least, most) = (costs().fold(1.0, f32::min), costs().fold(1.0, f32::max));
            let color = match most {
                f32::INFINITY => colors::mix(GROUND, BLOCKED_FEELER, CLOSED_TINT),
                1.0 => colors::mix(GROUND, OBSTACLE_EDGE, CHEAP_TINT * (1.0 - least)),
                _ => colors::of_cost(most),
            };
            let form = Form::of(area.shape())?;
            let form = world.ground().and_then(|ground| footprint(&form, ground)).unwrap_or(form);
            Some(Self { form, color })
        };
        world.areas().filter_map(|(_, area)| zone(area)).collect()
    }

    pub fn extent(&self) -> Region {
        self.form.extent([0.0; 3])
    }
}

/// The form as seen from above, at the height of the floor nearest its middle.
fn footprint(form: &Form, ground: &Ground) -> Option<Form> {
    let corners = match *form {
        Form::Ball { center, radius } => circle(center, radius, [X, Z], 48),
        Form::Box(region) => region.far_side(1).into(),
        _ => return None,
    };
    let [_, floor, _] = ground.nearest(form.extent([0.0; 3]).point([0.5; 3])).ok()?;
    Some(Form::Polygon(corners.into_iter().map(|[x, _, z]| [x, floor, z]).collect()))
}

pub fn draw_zones(pixmap: &mut Pixmap, lens: &Lens, zones: &[Zone]) {
    for Zone { form, color } in zones {
        let Some(corners) = scenery::outline(lens, form, [0.0; 3]) else { continue };
        let paint = colors::paint(*color, if lens.is_3d { OPACITY_ON_GROUND } else { 1.0 });
        // Smoothed borders alone would leave seams between neighbors.
        if !lens.is_3d {
            lens.fill(pixmap, corners.clone(), &Paint { anti_alias: false, ..paint.clone() });
        }
        lens.stroke(pixmap, sides(&corners), &paint, 0.5);
        lens.fill(pixmap, corners, &paint);
    }
}

/// A link.
pub struct Passage {
    pub ends: [Vector; 2],
    pub one_way: bool,
}

impl Passage {
    pub fn all<const D: usize>(world: &World<D>) -> Vec<Self> {
        let links = world.links();
        links
            .map(|(_, link)| Self { ends: link.ends().map(widen), one_way: link.is_one_way() })
            .collect()
    }

    /// The points of a curve from end to end, of which each pair is a dash.
    pub fn arc(&self, is_3d: bool) -> Vec<Vector> {
        let [from, to] = self.ends;
        let line = add_scaled(to, from, -1.0);
        let bulge = if is_3d { Y.map(|up| up * dot(line, line).sqrt()) } else { cross(line, Z) };
        let along = |nth: usize| {
            let share = nth as f32 / PIECES as f32;
            add_scaled(add_scaled(from, line, share), bulge, 4.0 * BULGE * share * (1.0 - share))
        };
        (0..=PIECES).map(along).collect()
    }
}

/// A dashed arc for each, with a ring where it can be entered and a head where it lets out.
pub fn draw_passages(pixmap: &mut Pixmap, lens: &Lens, passages: &[Passage]) {
    let paint = colors::paint(LINK, 0.9);
    for passage in passages {
        let (&Passage { ends: [from, to], one_way }, arc) = (passage, passage.arc(lens.is_3d));
        let dashes = arc.as_chunks().0.iter().copied();
        lens.stroke(pixmap, dashes, &paint, 1.2);
        let directions = [(from, [arc[PIECES - 4], to]), (to, [arc[4], from])];
        for (entry, last_stretch) in directions.into_iter().take(if one_way { 1 } else { 2 }) {
            overlay::draw_ring(pixmap, lens, entry, END_RADIUS, &paint, 1.2);
            overlay::draw_barbs(pixmap, lens, last_stretch, &paint, 1.5);
        }
    }
}
