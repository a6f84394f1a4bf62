//! The walls that bound an agent's swerves.

use super::half_plane::HalfPlane;
use crate::agents::whom::Pass;
use crate::base::id::KindId;
use crate::base::math::{Extent, Extremes, MAX_LANES, Mask, Point, Real, Vector};
use crate::body::Mover;
use crate::level::obstacle::{Nearby, Obstacles};
use crate::nav::NavMeshes;

/// Walls count within this many radii of its body.
const WALL_REACH: f32 = 1.0;

/// The two nearest walls of each of the first `live` lanes, with minus the gap to each as `least`. A `fence` counts as one.
#[inline(always)]
pub(super) fn nearest_walls<R: Real, const D: usize>(
    obstacles: &Obstacles<D>,
    nearby: &mut Nearby<D>,
    agent: &Mover<R, D>,
    fence: Option<&HalfPlane<R, D>>,
    live: usize,
) -> [HalfPlane<R, D>; 2] {
    let (lanes, radius) = (agent.max_speed, agent.params.radius);
    let reach = radius * (1.0 + WALL_REACH);
    let (center, hull) = (agent.position, agent.params.hull(obstacles));
    let near = nearby
        .may_meet(obstacles, &hull.upright(center, Extent::around(center, lanes.splat(reach))));
    let (mut normals, mut gaps) = ([[Point::ZERO; MAX_LANES]; 2], [[0.0; MAX_LANES]; 2]);
    let is_fenced = fence.map_or(lanes.mask(false), |fence| fence.normal.has_direction());
    for lane in (near | is_fenced | lanes.mask(obstacles.ground.is_some())).each(live) {
        let (center, mut two) = (center.lane(lane), [(radius * WALL_REACH, Point::ZERO); 2]);
        let mut note = |gap: f32, normal: Point<D>| {
            // Two pieces of one straight wall are one.
            let replaces = two.iter().position(|known| known.1.dot(normal) > 0.99).unwrap_or(1);
            if gap < two[replaces].0 {
                two[replaces] = (gap, normal);
                two = if two[1].0 < two[0].0 { [two[1], two[0]] } else { two };
            }
        };
        nearby.parts.clear();
        if near.has(lane) || obstacles.triangles_round(&hull).is_some() {
            nearby.lane = lane;
            nearby.gather_for(
                obstacles,
                &agent.hull(obstacles, lane),
                center,
                Extent::around(center, reach),
            );
        }
        if hull.underfoot.is_some() {
            nearby.add_edges(&hull, center, reach);
        }
        nearby.gaps(center).for_each(|(gap, normal)| note(gap - radius, normal));
        if let Some(fence) = fence.filter(|_| is_fenced.has(lane)) {
            note(-fence.least.lane(lane), fence.normal.lane(lane));
        }
        for (nth, (gap, normal)) in two.into_iter().enumerate() {
            (gaps[nth][lane], normals[nth][lane]) = (-gap.greater(0.0), normal);
        }
    }
    [
        HalfPlane { normal: Vector::from_lanes(lanes, &normals[0]), least: lanes.load(&gaps[0]) },
        HalfPlane { normal: Vector::from_lanes(lanes, &normals[1]), least: lanes.load(&gaps[1]) },
    ]
}

/// The same for the nearest area that is closed to `kind`.
#[inline(always)]
pub(super) fn nearest_fence<R: Real, const D: usize>(
    meshes: &NavMeshes,
    kind: KindId,
    agent: &Mover<R, D>,
    live: usize,
    dt: f32,
) -> HalfPlane<R, D> {
    let (lanes, radius) = (agent.max_speed, agent.params.radius);
    let (mut normals, mut gaps) = ([Point::ZERO; MAX_LANES], [0.0; MAX_LANES]);
    for lane in 0..live {
        let reach = radius * WALL_REACH + lanes.lane(lane) * dt * 2.0;
        if let Some((gap, normal)) =
            meshes.fence(Pass { kind, team: agent.teams[lane] }, agent.position.lane(lane), reach)
        {
            // On the very edge, rounding would say which way is out.
            (gaps[lane], normals[lane]) = (-(gap - radius * 0.02).greater(0.0), normal);
        }
    }
    HalfPlane { normal: Vector::from_lanes(lanes, &normals), least: lanes.load(&gaps) }
}
