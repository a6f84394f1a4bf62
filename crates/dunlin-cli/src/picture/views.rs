//! Draws what watchers see, and the signs that tell their state.

use dunlin::{Awareness, Figure};
use tiny_skia::{PathBuilder, Pixmap, Point};

use super::colors;
use super::lens::{Lens, add_line};
use super::region::Region;
use super::vector::{Vector, add_scaled};

/// One of the shades that a GIF has of every color.
const VIEW_OPACITY: f32 = 0.2;

/// The least and greatest height of a sign, in pens.
const SIGN_HEIGHTS: [f32; 2] = [7.0, 13.0];

/// The strokes above the dots of `!` and `?`: right and up, in heights of the sign.
const EXCLAMATION: &[[f32; 2]] = &[[0.0, 1.0], [0.0, 0.35]];
const QUESTION: &[[f32; 2]] = &[
    [-0.24, 0.8],
    [-0.12, 0.98],
    [0.12, 0.98],
    [0.24, 0.8],
    [0.18, 0.62],
    [0.0, 0.48],
    [0.0, 0.33],
];

/// All that one agent sees.
pub struct View {
    awareness: Awareness,
    triangles: Vec<[Vector; 3]>,
    /// Rows of tiles.
    strips: Vec<Region>,
}

impl View {
    /// `None` if there are no parts.
    pub fn of(parts: impl Iterator<Item = (Awareness, Figure<3>)>) -> Option<Self> {
        let (mut awareness, mut triangles, mut strips) = (None, Vec::new(), Vec::new());
        for (state, figure) in parts {
            awareness = Some(state);
            match figure {
                Figure::Triangle(a, b, c) => triangles.push([a, b, c]),
                Figure::Box(min, max) => strips.push(Region { min, max }),
                _ => {}
            }
        }
        // A film holds thousands of views, so tiles that lie side by side are joined.
        strips.sort_by(|a, b| a.min[1].total_cmp(&b.min[1]).then(a.min[0].total_cmp(&b.min[0])));
        strips.dedup_by(|next, strip| {
            let touches = next.min[1] == strip.min[1] && next.min[0] == strip.max[0];
            if touches {
                strip.max = next.max;
            }
            touches
        });
        strips.shrink_to_fit();
        triangles.shrink_to_fit();
        Some(Self { awareness: awareness?, triangles, strips })
    }

    fn polygons(&self) -> impl Iterator<Item = Vec<Vector>> {
        let strips = self.strips.iter().map(|strip| Vec::from(strip.far_side(2)));
        self.triangles.iter().map(Vec::from).chain(strips)
    }

    /// Its polygons wherever they show, which across a wrapping edge is in several places.
    fn copies(&self, lens: &Lens) -> impl Iterator<Item = Vec<Vector>> {
        let extent = Region::around(self.polygons().flatten());
        extent.into_iter().flat_map(|extent| lens.copies(extent)).flat_map(move |offset| {
            let shift = move |corner| add_scaled(corner, offset, 1.0);
            self.polygons().map(move |corners| corners.into_iter().map(shift).collect())
        })
    }
}

/// Fills the views of each state as one shape, so that those of a crowd do not pile up to a glare.
pub fn draw(pixmap: &mut Pixmap, lens: &Lens, views: &[View]) {
    for state in [Awareness::Idle, Awareness::Searching, Awareness::Alert] {
        let alike = views.iter().filter(|view| view.awareness == state);
        let paint = colors::paint(colors::of_state(state), VIEW_OPACITY);
        lens.fill_as_one(pixmap, alike.flat_map(|view| view.copies(lens)), &paint);
    }
}

/// `!` over an agent that is alert, and `?` over one that searches. `radius` is its own, in pixels.
pub fn draw_sign(pixmap: &mut Pixmap, lens: &Lens, at: Point, radius: f32, awareness: Awareness) {
    let stroke = match awareness {
        Awareness::Alert => EXCLAMATION,
        Awareness::Searching => QUESTION,
        _ => return,
    };
    let height = (radius * 1.6).clamp(SIGN_HEIGHTS[0] * lens.pen, SIGN_HEIGHTS[1] * lens.pen);
    let foot = at.y - radius * 1.4 - 2.0 * lens.pen;
    let mut path = PathBuilder::new();
    for line in [stroke, &[[0.0, 0.0], [0.0, 0.02]]] {
        let pixel =
            |[right, up]: &[f32; 2]| Point::from_xy(at.x + right * height, foot - up * height);
        add_line(&mut path, line.iter().map(pixel));
    }
    let paint = colors::paint(colors::of_state(awareness), 1.0);
    lens.stroke_pixels(pixmap, path, &paint, height / lens.pen / 6.0);
}
