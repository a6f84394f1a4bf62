//! The hexagons that a shape blocks: those whose middles it covers, and those that a line runs through.

use dunlin::Shape;
use dunlin::tiles::Moves;

use crate::level::edges::{Edge, LEEWAY};
use crate::level::stamp::{Stamper, checked_extent, points_of};
use crate::level::{Fill, Point};

/// Samples along a line, for each tile of its length.
const SAMPLES: f32 = 8.0;

/// `shape` is in the plane of [`Moves::center`]. A line along an edge closes neither side, unless it `must_close`.
pub(super) fn add(
    stamper: &mut Stamper,
    moves: Moves,
    shape: &Shape<2>,
    must_close: bool,
) -> Result<(), String> {
    let [min, max] = checked_extent(shape)?;
    if let Shape::Wall(points) = shape {
        for ends in points.windows(2) {
            if let Some(edge) = edge_under(moves, ends[0], ends[1]).filter(|_| !must_close) {
                stamper.parted.push(edge);
                continue;
            }
            let way = [0, 1].map(|axis| ends[1][axis] - ends[0][axis]);
            let count = (libm::hypotf(way[0], way[1]) * SAMPLES) as usize + 1;
            stamper.spend(count)?;
            for share in (0..=count).map(|nth| nth as f32 / count as f32) {
                block(stamper, moves.tile_at([0, 1].map(|axis| ends[0][axis] + way[axis] * share)));
            }
        }
        return Ok(());
    }
    let (size, first, last) = (stamper.level.size(), moves.tile_at(min), moves.tile_at(max));
    let span = |axis: usize| (first[axis] - 1).max(0)..(last[axis] + 2).min(size[axis]);
    for y in span(1) {
        stamper.spend((1 + span(0).len()) * (1 + points_of(shape).len()))?;
        span(0)
            .filter(|&x| covers(shape, moves.center([x, y])))
            .for_each(|x| block(stamper, [x, y]));
    }
    Ok(())
}

/// The edge that a segment runs along: it has the same two hexagons beside it near both its ends.
fn edge_under(moves: Moves, a: Point, b: Point) -> Option<Edge> {
    let way = [0, 1].map(|axis| b[axis] - a[axis]);
    let length = Some(libm::hypotf(way[0], way[1])).filter(|&length| length > 0.0)?;
    let aside = [-way[1], way[0]].map(|part| part / length * LEEWAY);
    let [one, other] = [0.2, 0.8].map(|share| {
        [-1.0, 1.0]
            .map(|side| moves.tile_at([0, 1].map(|i| a[i] + way[i] * share + aside[i] * side)))
    });
    (one == other && one[0] != one[1]).then(|| Edge::between(one))
}

fn block(stamper: &mut Stamper, tile: [i32; 2]) {
    if let Some(index) = stamper.level.index(tile) {
        stamper.level.fills[index] = Fill::Wall;
    }
}

fn covers(shape: &Shape<2>, [x, y]: Point) -> bool {
    match shape {
        Shape::Ball { center, radius } => libm::hypotf(x - center[0], y - center[1]) <= *radius,
        Shape::Box { min, max } => (min[0]..=max[0]).contains(&x) && (min[1]..=max[1]).contains(&y),
        // A ray from inside crosses an odd number of edges.
        Shape::Polygon(points) => {
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            let crosses = |(a, b): &(&Point, &Point)| {
                (a[1] <= y) != (b[1] <= y) && x < a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])
            };
            edges.filter(crosses).count() % 2 == 1
        }
        _ => false,
    }
}
