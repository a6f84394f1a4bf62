//! Chooses the part of the world that a picture shows.

use std::array::from_fn;

use super::film::{Film, Frame};
use super::reasons::Mark;
use super::region::Region;
use super::vector::Vector;
use super::zones::Zone;

/// Positions this many times farther from the middle than the median are left out of the frame.
const OUTLIER_DISTANCE: f32 = 10.0;

/// The least room around the agents, in radii of a typical one.
const PADDING: f32 = 8.0;

/// The world's box if it has a size; else a box around the agents in these frames, and the
/// scenery, paths and regions near them.
pub fn region(film: &Film, frames: &[Frame]) -> Region {
    if let Some(region) = film.setting.region() {
        return region;
    }
    let positions = || frames.iter().flat_map(|frame| &frame.poses).map(|pose| pose.position);
    let middle: Vector = from_fn(|axis| median(positions().map(|position| position[axis])));
    let distance = |position: Vector| {
        (0..3).map(|axis| (position[axis] - middle[axis]).abs()).fold(0.0, f32::max)
    };
    let padding = PADDING * median(film.cast.iter().map(|actor| actor.build.radius));
    let reach = OUTLIER_DISTANCE * median(positions().map(distance)).max(2.0 * padding);

    let agents = Region::around(positions().filter(|&position| distance(position) <= reach));

    // A wall without end must not shrink the agents either.
    let near = Region::at(middle).grown(if agents.is_some() { reach } else { f32::INFINITY });
    let ends = || frames.first().into_iter().chain(frames.last());
    let props = film
        .setting
        .props
        .iter()
        .chain(&film.setting.doors)
        .flat_map(|prop| ends().map(|frame| prop.extent(frame.seconds_left, middle)));
    let guides = film.sketcher.guides.iter().filter_map(Mark::extent);
    let zones = film.setting.zones.iter().map(Zone::extent);
    let links = film.setting.passages.iter().filter_map(|passage| Region::around(passage.ends));
    let scenery =
        props.chain(guides).chain(zones).chain(links).filter_map(|extent| extent.overlap(near));
    // In 3D scenery gets no padding, so that a box or the ground may be the floor.
    let scenery =
        scenery.map(|extent| extent.grown(if film.setting.is_3d { 0.0 } else { padding }));
    let whole = scenery.chain(agents.map(|agents| agents.grown(padding))).reduce(Region::union);
    whole.unwrap_or(Region::at(middle))
}

/// The upper median, so that neither of two agents is an outlier; 0 of nothing.
fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    match values.len() {
        0 => 0.0,
        count => *values.select_nth_unstable_by(count / 2, f32::total_cmp).1,
    }
}
