//! Blending and moving outside a world.

use super::blend::Blend;
use super::wish::Wish;
use crate::body::Body;
use crate::check::{self, STEP, WEIGHT};
use crate::error::Result;
use crate::limits::MAX_BEHAVIORS;
use crate::space::Bounds;

/// What a behavior asks of one body: a change of velocity, or nothing.
#[derive(Clone, Copy, Debug)]
#[must_use = "a steering does nothing until it is passed to `advance`"]
pub struct Steering<const D: usize> {
    wish: Wish<f32, D>,
    weight: f32,
    priority: i32,
}

impl<const D: usize> Steering<D> {
    pub(super) fn new(wish: Wish<f32, D>) -> Self {
        Self { wish, weight: 1.0, priority: 0 }
    }

    /// The change of velocity that it asks for, before its weight. `None` is no opinion.
    pub fn change(&self) -> Option<[f32; D]> {
        self.wish.opinion.then_some(self.wish.change.0)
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
    check::count("behaviors", steerings.len(), MAX_BEHAVIORS)?;
    for steering in steerings {
        WEIGHT.number("weight", steering.weight)?;
    }
    if STEP.number("dt", dt)? == 0.0 {
        return Ok(());
    }
    let priorities = || steerings.iter().map(|steering| steering.priority);
    let mut blend = Blend::new(0.0, &body.physique, dt);
    let mut next = priorities().max();
    while let Some(priority) = next {
        for steering in steerings.iter().filter(|steering| steering.priority == priority) {
            blend.add(&steering.wish, steering.weight);
        }
        next = priorities().filter(|&lower| lower < priority).max();
        if next.is_some() {
            blend.next_priority();
        }
    }
    let mover = body.mover();
    let mut motion = mover.moved(mover.accelerated(blend.finish()), dt);
    Bounds::open().confine(body.physique.radius, &mut motion.position, &mut motion.velocity);
    body.motion = motion;
    Ok(())
}
