use super::evade;
use crate::agents::target::Target;
use crate::base::check::{NOT_NEGATIVE, POSITIVE};
use crate::base::codec::saved;
use crate::base::error::Result;
use crate::base::math::random::mix;
use crate::base::math::{DVec2, Extent, Extremes, Point, Real, height};
use crate::body::Body;
use crate::level::ground::Underfoot;
use crate::level::obstacle::{Hull, Obstacles, Piece, Sweep};
use crate::steer::approach::stop_at;
use crate::steer::context::Context;
use crate::steer::output::SteeringOutput;
use crate::steer::rule::{Common, Needs, Rule, Situation, target_setting};
use crate::steer::senses::{Detail, Senses};
use crate::steer::standalone::Standalone;
use crate::steer::target::TargetLanes;
use crate::steer::{Memory, Steering};

/// Gets behind an obstacle, as seen from a threat.
///
/// Each opaque obstacle within `range` offers the spot just behind it, on the line from the threat through
/// its middle; polygons and walls offer one for each edge, and on ground so do the walls of the level. It [arrives](crate::Arrive) at the
/// nearest spot where its body fits, counts one that is nearer the threat than itself as further,
/// and keeps its choice until another is clearly better. With no cover in range it
/// [evades](crate::Evade).
///
/// The spot is on the far side, so add [`AvoidObstacles`](crate::AvoidObstacles) to get round.
///
/// It is the hide that Reynolds 1999 outlines, with the choice among spots added.
///
/// ```
/// use dunlin::{AvoidObstacles, Hide, Kind};
///
/// let mouse = Kind::new()
///     .with_behavior(Hide::new().with_target([0.0, 0.0]).with_range(15.0))
///     .with_behavior(AvoidObstacles::new());
/// # mouse.validate().unwrap();
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Hide<const D: usize> {
    pub(super) common: Common,
    target: Option<Target<D>>,
    radius: Option<f32>,
    range: Option<f32>,
}

/// Scales the cost of the last tick's spot, so that the agent does not dither between two.
const HYSTERESIS: f32 = 0.7;

/// A spot to hide at, behind one piece of an obstacle.
#[derive(Clone, Copy)]
struct Cover<const D: usize> {
    cost: f32,
    spot: Point<D>,
    /// The obstacle's slot plus one and the piece's number, as they are kept in memory.
    id: [f32; 2],
    /// `None` is a wall of the level.
    piece: Option<Piece<D>>,
}

impl<const D: usize> Hide<D> {
    target_setting!();

    /// The panic radius: it hides only from a threat whose center is this near.
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius: Some(radius), ..self }
    }

    /// How far it looks for cover. The default is 40 radii, or its view range if that is more.
    pub fn with_range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }

    #[inline(never)]
    fn take_cover(
        &self,
        now: &Situation<f32, D>,
        threat: &TargetLanes<f32, D>,
        obstacles: &Obstacles<D>,
        context: &mut Context<D>,
    ) -> SteeringOutput<f32, D> {
        let (position, params) = (now.agent.position, now.agent.params);
        let range = self.range.unwrap_or(params.view.range.greater(params.radius * 40.0));
        let (eye, radius) = (position + threat.offset, params.radius);
        let (memory, scratch) = context.memory_and_scratch();
        let [spare, covers] = &mut scratch.nearby;
        covers.gather_opaque(obstacles, Extent::around(position, range));

        let (hull, mut best) = (params.hull(obstacles), None::<Cover<D>>);
        let mut offer =
            |spot: Point<D>, id: [f32; 2], piece: Option<Piece<D>>, hides: &dyn Fn() -> bool| {
                let exposure = (threat.offset.length() - (spot - eye).length()).greater(0.0);
                let cost = ((spot - position).length() + exposure + radius * 4.0)
                    * if memory[..2] == id { HYSTERESIS } else { 1.0 };
                if best.is_none_or(|best| cost < best.cost)
                    && hides()
                    && obstacles.is_free(spare, spot, &hull)
                {
                    best = Some(Cover { cost, spot, id, piece });
                }
            };
        for part in covers.parts.iter().filter(|part| part.piece.gap(position).0 <= range) {
            let Some(piece) = hull.section(position, part.piece) else { continue };
            let Some(spot) = spot_behind(&piece, level_with(position, eye, &hull), radius) else {
                continue;
            };
            offer(spot, [part.slot as f32 + 1.0, part.number as f32], Some(piece), &|| true);
        }
        if let (Some(ground), Some(underfoot)) = (obstacles.ground.as_ref(), hull.underfoot) {
            underfoot.edges_near(position, range.into(), &mut covers.polygons, |edge, polygon| {
                let Some(at) = spot_beside(edge, &underfoot, [position, eye].map(DVec2::of)) else {
                    return;
                };
                let spot: Point<D> =
                    at.at_height(underfoot.mesh.height(polygon, at, height(position)));
                let across = (at - DVec2::of(eye)).unit().left().at_height::<D>(0.0) * radius;
                let hides = || {
                    [spot + across, spot - across]
                        .into_iter()
                        .all(|side| ground.hides(eye, side - eye))
                };
                let name = edge[0].order().into_iter().fold(0, mix) as u16;
                offer(spot, [-1.0, name.into()], None, &hides);
            });
        }
        memory[..2].copy_from_slice(&best.map_or([0.0; 2], |best| best.id));
        let Some(Cover { spot, piece, .. }) = best else {
            return evade::steering(&now.agent, now.speed, threat);
        };
        context.draw_aim(&now.agent, spot - position, true);
        // Going along with the spot as the threat moves keeps it from stopping and starting.
        let later = level_with(position, eye + threat.velocity * params.response, &hull);
        let later = piece.and_then(|piece| spot_behind(&piece, later, radius)).unwrap_or(spot);
        stop_at(now, spot - position, (later - spot) * (1.0 / params.response), now.speed.zero()).0
    }
}

/// On ground, `point` at the height of a body's feet, where the sections of obstacles lie.
fn level_with<const D: usize>(feet: Point<D>, point: Point<D>, hull: &Hull) -> Point<D> {
    if hull.underfoot.is_some() { DVec2::of(point).at_height(height(feet)) } else { point }
}

/// The place beside an edge of the ground that is nearest to a body, but not at an end, if the edge faces away from `eye`.
fn spot_beside(
    [a, b]: [DVec2; 2],
    underfoot: &Underfoot,
    [body, eye]: [DVec2; 2],
) -> Option<DVec2> {
    let (along, radius) = ((b - a).unit(), f64::from(underfoot.radius));
    let inset = along * (radius * 3.0).lesser((b - a).length() * 0.5);
    let spot = body.nearest_between(a + inset, b - inset)
        + along.left() * (f64::from(underfoot.extra_radius()) + radius * 0.5);
    (along.left().dot(a - eye) > 0.0).then_some(spot)
}

/// Where a body stands that has `piece` between itself and `eye`, with half its radius to spare.
fn spot_behind<const D: usize>(piece: &Piece<D>, eye: Point<D>, radius: f32) -> Option<Point<D>> {
    let extent = piece.extent()?;
    let away = (extent.center() - eye).unit_or(Point::axis(0));
    let length = (extent.max - extent.min).length() + radius * 2.0;
    let back = Sweep {
        from: extent.center() + away * length,
        direction: -away,
        length,
        radius: radius * 1.5,
    };
    Some(back.from - away * piece.touch(&back)?.distance)
}

/// [`Hide`](crate::Hide) for one body, in ticks of `dt` seconds. The target in `settings` is ignored.
pub fn hide<const D: usize>(
    body: &Body<D>,
    threat: &Body<D>,
    obstacles: &Obstacles<D>,
    settings: &Hide<D>,
    memory: &mut Memory,
    dt: f32,
) -> Result<Steering<D>> {
    let target = TargetLanes::body(body, threat);
    let standalone = Standalone {
        common: settings.checked()?,
        memory: Some(memory),
        ..Standalone::new(body, dt)
    };
    standalone.run(|now, context| {
        settings.take_cover(now, &target, obstacles, context).when(target.within(settings.radius))
    })
}

impl<const D: usize> Rule<D> for Hide<D> {
    fn validate(&self) -> Result<()> {
        NOT_NEGATIVE.optional("radius", self.radius)?;
        POSITIVE.optional("range", self.range)
    }

    fn needs(&self) -> Needs<'_, D> {
        Needs { target: self.target, memory: 2, ..Needs::default() }
    }

    #[inline(always)]
    fn steer<R: Real>(
        &self,
        now: &Situation<R, D>,
        senses: &impl Senses<R, D>,
        context: &mut Context<D>,
    ) -> SteeringOutput<R, D> {
        let target = senses.target(self.target, self.radius, Detail::Velocity);
        now.each_lane(target.within(self.radius), context, |now, context| {
            self.take_cover(now, &target.lane(context.lane), senses.obstacles(), context)
        })
    }
}

saved!(Hide<D> { 1 => common, 2 => target, 3 => radius, 4 => range });
