//! Puts a picture together, and draws its agents, their trails and, in 3D, their shadows.

use std::collections::BTreeMap;

use tiny_skia::{FillRule, PathBuilder, Pixmap, Point, Stroke, Transform};

use super::backdrop::Backdrop;
use super::camera::Seen;
use super::cast::Actor;
use super::colors::{self, BACKGROUND, GROUND, Rgb};
use super::film::{Film, Frame};
use super::vector::Vector;
use super::{dart, framing, overlay, scenery, views};

/// An agent with a smaller radius in pixels is a dot: quicker to draw, and as clear.
const MIN_GLYPH_RADIUS: f32 = 1.3;
const MIN_WIDE_DOT_RADIUS: f32 = 0.4;
const DOT_OPACITY: f32 = 0.65;

/// In pens. Signs over smaller agents would hide the crowd.
const MIN_SIGNED_RADIUS: f32 = 2.4;

/// Trails are drawn in batches of one shade: so many by age, and in 3D so many by depth.
const AGE_SHADES: usize = 12;
const DEPTH_SHADES: f32 = 5.0;
const TRAIL_OPACITY: f32 = 0.55;

/// On tiles, trails must stand out from the grid: their width in tiles, and the share of its
/// opacity that the oldest stretch keeps.
const TILE_TRAIL_WIDTH: f32 = 0.1;
const TILE_TRAIL_FLOOR: f32 = 0.25;

/// Agents keep to their tiles, unless that would make their radius less than this many pens.
const MIN_TILE_AGENT: f32 = 2.5;

pub struct Painter<'a> {
    film: &'a Film,
    backdrop: Backdrop,
    /// Pixels: the width of a trail, and the radius that even the smallest agent is drawn with.
    trail_width: f32,
    min_radius: f32,
}

impl<'a> Painter<'a> {
    /// A painter whose camera holds these frames, for pictures whose longer side is `side` pixels.
    pub fn new(film: &'a Film, frames: &[Frame], side: u32) -> Self {
        let mut backdrop = Backdrop::new(&film.setting, framing::region(film, frames), side);
        let (camera, pen) = (&backdrop.lens.camera, backdrop.lens.pen);
        // Crowds shrink to fit the room that each agent has.
        let room = ((camera.width * camera.height) as f32 / film.cast.len() as f32).sqrt();
        let min_radius = (room / 10.0).min(5.0 * pen);
        let trail_width = pen.min(min_radius / 2.5);
        let (min_radius, trail_width) =
            match camera.project([0.0; 3]).filter(|_| film.is_on_tiles()) {
                Some(tile) => (
                    min_radius.min(MIN_TILE_AGENT * pen),
                    trail_width.max(tile.scale * TILE_TRAIL_WIDTH).min(4.0 * pen),
                ),
                None => (min_radius, trail_width),
            };
        overlay::draw_marks(&mut backdrop.pixmap, &backdrop.lens, &film.sketcher.guides);
        Self { film, backdrop, trail_width, min_radius }
    }

    /// The last of the frames, with trails through the others.
    pub fn paint(&self, frames: &[Frame]) -> Pixmap {
        let mut pixmap = self.backdrop.pixmap.clone();
        let Some(now) = frames.last() else { return pixmap };
        let moving = self.film.setting.props.iter().filter(|prop| prop.moves());
        scenery::draw(&mut pixmap, &self.backdrop.lens, moving, now.seconds_left);
        scenery::draw_doors(&mut pixmap, &self.backdrop.lens, &self.film.setting.doors, &now.shut);
        views::draw(&mut pixmap, &self.backdrop.lens, &now.sketch.views);
        if self.film.setting.is_3d && self.film.setting.ground.is_none() {
            self.draw_shadows(&mut pixmap, now);
        }
        self.draw_trails(&mut pixmap, frames);
        self.draw_agents(&mut pixmap, now);
        overlay::draw_marks(&mut pixmap, &self.backdrop.lens, &now.sketch.marks);
        for frame in frames {
            let age = frame.seconds_left - now.seconds_left;
            // A pack catches its prey again at every step, so those flashes must not stay.
            if age < overlay::FLASH_SECONDS || !self.film.is_on_tiles() {
                frame.hits.iter().for_each(|&hit| {
                    overlay::draw_flash(&mut pixmap, &self.backdrop.lens, hit, age)
                });
            }
        }
        pixmap
    }

    fn draw_shadows(&self, pixmap: &mut Pixmap, frame: &Frame) {
        for (actor, pose) in self.film.cast.iter().zip(&frame.poses) {
            let ([x, _, z], [heading_x, _, heading_z]) = (pose.position, pose.heading);
            if let Some(seen) =
                self.backdrop.lens.camera.see([x, self.backdrop.lens.region.min[1], z])
            {
                let color = colors::mix(GROUND, actor.color, 0.14);
                self.draw_agent(pixmap, seen, [heading_x, 0.0, heading_z], actor, color);
            }
        }
    }

    fn draw_trails(&self, pixmap: &mut Pixmap, frames: &[Frame]) {
        let intervals = frames.len() - 1;
        let shades = intervals.min(AGE_SHADES);
        let floor = if self.film.is_on_tiles() { TILE_TRAIL_FLOOR } else { 0.0 };
        for shade in 0..shades {
            let stretch = &frames[shade * intervals / shades..=(shade + 1) * intervals / shades];
            let youth = floor + (1.0 - floor) * (shade as f32 + 0.5) / shades as f32;
            let stroke = Stroke { width: self.trail_width, ..Stroke::default() };
            for ((depth_shade, color), path) in self.trace_stretch(stretch) {
                let opacity = TRAIL_OPACITY * youth * haze(f32::from(depth_shade) / DEPTH_SHADES);
                if let Some(path) = path.finish() {
                    let paint = colors::paint(color, opacity);
                    pixmap.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
                }
            }
        }
    }

    /// Every actor's way through these frames, batched by shade of depth and by color.
    fn trace_stretch(&self, frames: &[Frame]) -> BTreeMap<(u8, Rgb), PathBuilder> {
        let mut paths = BTreeMap::<_, PathBuilder>::new();
        for (index, actor) in self.film.cast.iter().enumerate() {
            let poses = frames.iter().map(|frame| &frame.poses[index]);
            let sightings =
                poses.filter_map(|pose| Some((pose, self.backdrop.see(pose.position)?)));
            let mut previous = None;
            for (pose, seen) in sightings {
                let Some((from, start)) = previous.replace((pose, seen)) else { continue };
                if pose.has_jumped || self.film.wraps_between(from.position, pose.position) {
                    continue;
                }
                let depth_shade = (start.nearness * DEPTH_SHADES).round() as u8;
                let path = paths.entry((depth_shade, actor.color)).or_default();
                if path.last_point() != Some(start.pixel) {
                    path.move_to(start.pixel.x, start.pixel.y);
                }
                path.line_to(seen.pixel.x, seen.pixel.y);
            }
        }
        paths
    }

    fn draw_agents(&self, pixmap: &mut Pixmap, frame: &Frame) {
        let poses = self.film.cast.iter().zip(&frame.poses);
        let mut visible: Vec<_> = poses
            .filter_map(|(actor, pose)| Some((self.backdrop.see(pose.position)?, actor, pose)))
            .collect();
        visible.sort_by(|(one, ..), (other, ..)| one.nearness.total_cmp(&other.nearness));
        for (seen, actor, pose) in visible {
            let radius = self.radius_in_pixels(seen, actor.build.radius);
            if actor.build.banks && radius >= MIN_GLYPH_RADIUS {
                // Its faces are shaded already, so the full haze would lose it.
                let color = colors::mix(BACKGROUND, actor.color, haze(seen.nearness).sqrt());
                dart::draw(pixmap, &self.backdrop.lens.camera, seen.pixel, pose, radius, color);
            } else {
                let color = colors::mix(BACKGROUND, actor.color, haze(seen.nearness));
                self.draw_agent(pixmap, seen, pose.heading, actor, color);
            }
            if radius >= MIN_SIGNED_RADIUS * self.backdrop.lens.pen {
                views::draw_sign(pixmap, &self.backdrop.lens, seen.pixel, radius, pose.awareness);
            }
        }
    }

    fn radius_in_pixels(&self, seen: Seen, radius: f32) -> f32 {
        let smallest = self.min_radius * (0.6 + 0.4 * seen.nearness);
        (radius * seen.scale).max(smallest).min(self.backdrop.lens.camera.width as f32)
    }

    fn draw_agent(
        &self,
        pixmap: &mut Pixmap,
        seen: Seen,
        heading: Vector,
        actor: &Actor,
        color: Rgb,
    ) {
        let radius = self.radius_in_pixels(seen, actor.build.radius);
        if radius < MIN_GLYPH_RADIUS {
            return draw_dot(pixmap, seen.pixel, radius, color);
        }
        let [right, down, _] = self.backdrop.lens.camera.turn(heading);
        // An agent that faces the viewer looks shorter, but must not vanish.
        let length = right.hypot(down).max(0.5);
        let mut path = PathBuilder::new();
        path.move_to(actor.glyph[0][0] * length, actor.glyph[0][1]);
        actor.glyph[1..].iter().for_each(|[ahead, aside]| path.line_to(ahead * length, *aside));
        let placement = Transform::from_rotate(down.atan2(right).to_degrees())
            .post_scale(radius, radius)
            .post_translate(seen.pixel.x, seen.pixel.y);
        if let Some(path) = path.finish() {
            pixmap.fill_path(&path, &colors::paint(color, 1.0), FillRule::Winding, placement, None);
        }
    }
}

/// How much of its color a thing keeps at this nearness.
fn haze(nearness: f32) -> f32 {
    0.3 + 0.7 * nearness
}

/// Tints one pixel, or two by two. Where dots pile up, the crowd shows brighter.
fn draw_dot(pixmap: &mut Pixmap, at: Point, radius: f32, color: Rgb) {
    let side = if radius < MIN_WIDE_DOT_RADIUS { 1 } else { 2 };
    let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
    if at.x < 0.0 || at.y < 0.0 {
        return;
    }
    for y in at.y as usize..height.min(at.y as usize + side) {
        for x in at.x as usize..width.min(at.x as usize + side) {
            let pixel = &mut pixmap.pixels_mut()[y * width + x];
            let under = [pixel.red(), pixel.green(), pixel.blue()];
            *pixel = colors::opaque(colors::mix(under, color, DOT_OPACITY));
        }
    }
}
