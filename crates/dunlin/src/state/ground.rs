//! Changing the ground under agents, and throwing them off it.

use super::State;
use crate::agents::status::Status;
use crate::agents::table::Motion;
use crate::agents::target::Target;
use crate::base::check::COORDINATE;
use crate::base::error::{Error, Result};
use crate::base::id::AgentId;
use crate::base::math::{DVec2, Extremes, Point, Rect, Vector};
use crate::body::Fall;
use crate::level::change::Change;
use crate::level::ground::{Abilities, Ground};

/// A tile that is baked again may move its edges by about this share of a radius. Nobody falls for that.
const PLAY: f64 = 0.25;

impl<const D: usize> State<D> {
    pub fn set_ground(&mut self, mut ground: Option<Ground>) -> Result<()> {
        if ground.is_some() && self.bounds().size().is_some() {
            return Err(Error::Invalid {
                setting: "ground",
                problem: "needs a world with open edges: it has edges of its own",
            });
        }
        let mut kinds = self.kinds.iter().zip(&self.frame.kind_members.population);
        if D == 3
            && ground.is_none()
            && kinds.any(|(kind, &count)| count > 0 && kind.turn_radius().is_some())
        {
            return Err(Error::Invalid {
                setting: "ground",
                problem: "is needed by agents that have a turn_radius",
            });
        }
        if let Some(ground) = &mut ground {
            self.kinds.iter().try_for_each(|kind| {
                ground.provide_for(&kind.abilities, self.level.obstacles.ground.as_ref())
            })?;
        }
        let old = self.level.obstacles.ground.replace(ground.clone());
        self.wake_everybody();
        let changes = Change::of_ground(old.as_ref(), ground.as_ref());
        changes.iter().for_each(|&change| self.navigation.note_change(change));
        let Some(ground) = ground else {
            self.navigation.falls.clear();
            return Ok(());
        };
        let regions: Option<Vec<_>> = changes.iter().map(|change| change.region).collect();
        let around =
            regions.as_ref().map(|regions| regions.iter().copied().fold(Rect::EMPTY, Rect::union));
        let is_near = |dense: &usize| {
            around.is_none_or(|around| {
                around.meets(&Rect::around([DVec2::of(self.table.position(*dense))]))
            })
        };
        let near = self
            .registry
            .indices()
            .filter(is_near)
            .map(|dense| self.registry.id(self.table.headers[dense].slot));
        let old = old.filter(|old| old.is_like(&ground));
        for agent in near.collect::<Vec<_>>() {
            match &old {
                _ if self.navigation.traversals.contains_key(&agent.slot) => {}
                Some(old) => self.follow_ground(self.registry.dense(agent)?, old, &ground),
                // It is another level.
                None => self.teleport(agent, self.table.position(self.registry.dense(agent)?).0)?,
            }
        }
        Ok(())
    }

    /// Carries the agent at `dense` along with the piece that it stands on, or has it fall if that is gone.
    fn follow_ground(&mut self, dense: usize, old: &Ground, new: &Ground) {
        let (slot, params, mut motion) =
            (self.table.headers[dense].slot, *self.params_at(dense), self.table.motion(dense));
        self.unsettled |= params.abilities.flies;
        if self.navigation.falls.contains_key(&slot) || params.abilities.flies {
            return;
        }
        if let Some(ride) = old.ride(motion.position, new) {
            if let Some(Target::Point(goal)) = self.table.goal(dense)
                && old.ride(Vector(goal), new) == Some(ride)
            {
                self.table.set_goal(dense, Some(Target::Point(ride.point(Vector(goal)).0)));
            }
            let [velocity, heading] =
                [motion.velocity, motion.heading].map(|way| ride.direction(way));
            motion = Motion { position: ride.point(motion.position), velocity, heading };
            self.put(dense, motion);
            self.unsettled = true;
        }
        let underfoot = new.underfoot(params.radius, &params.abilities);
        if underfoot.snap(motion.position, underfoot.berth() * PLAY).is_none() {
            self.navigation.falls.insert(slot, Fall::new(motion.position, Point::ZERO));
        }
    }

    /// Has the agent at `dense` fall, if it `flew` and its kind no longer does.
    pub(super) fn come_down(&mut self, dense: usize, flew: bool) {
        if flew && self.level.obstacles.ground_under(&self.params_at(dense).abilities).is_some() {
            let Motion { position, velocity, .. } = self.table.motion(dense);
            self.navigation
                .falls
                .insert(self.table.headers[dense].slot, Fall::new(position, velocity));
        }
    }

    /// Bakes the ground for a kind that is new, or that had the `old` abilities.
    pub(super) fn provide_ground(
        &mut self,
        abilities: &Abilities,
        old: Option<usize>,
    ) -> Result<()> {
        let Some(ground) = self.level.obstacles.ground.as_mut() else { return Ok(()) };
        ground.provide_for(abilities, None)?;
        if let Some(old) = old {
            let others = self
                .kinds
                .iter()
                .enumerate()
                .filter(|own| own.0 != old)
                .map(|own| &own.1.abilities);
            ground.release(&self.kinds[old].abilities, others.chain([abilities]));
        }
        Ok(())
    }

    /// That of any kind above its position, which is 0 without ground.
    pub fn greatest_height(&self) -> f32 {
        let ground = self.level.obstacles.ground.iter();
        let gaits = ground
            .flat_map(|ground| self.kinds.iter().map(|kind| ground.options.gait(&kind.abilities)));
        gaits.map(|gait| gait.stature.height).fold(0.0, f32::greater)
    }

    pub fn throw(&mut self, agent: AgentId, velocity: [f32; D]) -> Result<()> {
        let (dense, velocity) =
            (self.registry.dense(agent)?, COORDINATE.vector("velocity", velocity)?);
        if self.level.obstacles.ground.is_none() {
            return Err(Error::Invalid {
                setting: "ground",
                problem: "is needed to throw an agent",
            });
        }
        if self.params_at(dense).abilities.flies {
            return Err(Error::Invalid {
                setting: "agent",
                problem: "flies, so it cannot be thrown: give it an impulse",
            });
        }
        self.table.header_mut(dense).status = Status::Falling;
        self.navigation.traversals.remove(&agent.slot);
        self.navigation.falls.insert(agent.slot, Fall::new(self.table.position(dense), velocity));
        Ok(())
    }
}
