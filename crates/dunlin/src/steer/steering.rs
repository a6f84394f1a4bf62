//! Blending and moving outside a world.

use super::blend::Blend;
use super::output::SteeringOutput;
use crate::base::check::{self, COORDINATE, STEP, WEIGHT};
use crate::base::error::Result;
use crate::base::limits::MAX_BEHAVIORS;
use crate::base::math::Point;
use crate::body::{Body, Drive, Mover, Solids};
use crate::level::obstacle::{Nearby, Obstacles};
use crate::spatial::Bounds;

/// What a behavior asks of one body: a change of velocity, or nothing.
#[derive(Clone, Copy, Debug)]
#[must_use = "a steering does nothing until it is passed to `advance`"]
pub struct Steering<const D: usize> {
    pub(super) output: SteeringOutput<f32, D>,
    pub(super) weight: f32,
    pub(super) priority: i32,
    /// The output is a direction to face, and not a change of velocity.
    pub(super) faces: bool,
    pub(super) arrived: bool,
    pub(super) waypoint: Option<usize>,
}

impl<const D: usize> Steering<D> {
    pub(super) fn new(output: SteeringOutput<f32, D>) -> Self {
        Self { output, weight: 1.0, priority: 0, faces: false, arrived: false, waypoint: None }
    }

    /// No opinion.
    pub fn none() -> Self {
        Self::new(SteeringOutput::none(0.0))
    }

    /// Asks for a change of velocity whatever the velocity is, so it never brakes. To ask for a
    /// velocity, use [`match_velocity`](super::match_velocity).
    pub fn push(change: impl Into<[f32; D]>) -> Result<Self> {
        Ok(Self::new(SteeringOutput::push(COORDINATE.vector("change", change)?)))
    }

    /// The change of velocity that it asks for, before its weight. `None` is no opinion.
    pub fn change(&self) -> Option<[f32; D]> {
        (self.output.opinion && !self.faces).then_some(self.output.change.0)
    }

    /// Whether the body is at the end of its way, for [`arrive`](super::arrive) and
    /// [`follow_path`](super::follow_path).
    pub fn has_arrived(&self) -> bool {
        self.arrived
    }

    /// The last waypoint that [`follow_path`](super::follow_path) reached in this tick.
    pub fn waypoint(&self) -> Option<usize> {
        self.waypoint
    }

    /// How much it counts beside others of its priority. The default is 1.
    pub fn with_weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Higher priorities spend the force budget first. The default is 0.
    pub fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }
}

/// Blends `steerings` and moves `body` on by `dt` seconds, as a world's step does.
///
/// For a group, work out every body's steerings before advancing any of them.
pub fn advance<const D: usize>(
    body: &mut Body<D>,
    steerings: &[Steering<D>],
    dt: f32,
) -> Result<()> {
    advance_on(
        body,
        steerings,
        Solids { bounds: &Bounds::open(), obstacles: None, ground: None, unsettled: false },
        dt,
    )
}

/// [`advance`], among obstacles that are solid. A body that is inside one is moved out first.
pub fn advance_among<const D: usize>(
    body: &mut Body<D>,
    steerings: &[Steering<D>],
    obstacles: &Obstacles<D>,
    dt: f32,
) -> Result<()> {
    advance_on(body, steerings, Solids::new(obstacles, true), dt)
}

fn advance_on<const D: usize>(
    body: &mut Body<D>,
    steerings: &[Steering<D>],
    solids: Solids<D>,
    dt: f32,
) -> Result<()> {
    check::count("behaviors", steerings.len(), MAX_BEHAVIORS)?;
    for steering in steerings {
        WEIGHT.number("weight", steering.weight)?;
    }
    if STEP.number("dt", dt)? == 0.0 {
        return Ok(());
    }
    let priorities = || steerings.iter().map(|steering| steering.priority);
    let faces = steerings.iter().any(|steering| steering.faces);
    let mut blend = Blend::new(0.0, &body.params, faces, dt);
    let mut next = priorities().max();
    while let Some(priority) = next {
        for Steering { output, weight, faces, .. } in
            steerings.iter().filter(|steering| steering.priority == priority)
        {
            match faces {
                true => blend.add_facing(output, *weight),
                false => blend.add(output, *weight),
            }
        }
        blend.next_priority();
        next = priorities().filter(|&lower| lower < priority).max();
    }
    let (agent, drive) = (body.mover(), Drive::new(&body.params, dt));
    let demand = blend.finish();
    let mut planned = drive.apply(&agent, &demand);
    if let Some(car) = &body.params.car {
        let pushes = [Point::ZERO, demand.wanted(agent.velocity)];
        planned = car.within((&solids, &mut Nearby::default()), &agent, planned, pushes, dt);
    }
    let up = if body.params.rolls::<D>() { drive.roll(&agent, &planned, body.up) } else { body.up };
    let moving = Mover::new(&body.params, planned, agent.max_speed, agent.identity);
    (body.motion, body.up) = (solids.travel(&mut Nearby::default(), &moving, 1, faces, dt), up);
    body.flying_out = steerings.iter().any(|steering| steering.output.flies_out);
    Ok(())
}
