//! What the game keeps beside the world, and the orders that it gives. A clone of it is its snapshot.

use std::collections::BTreeMap;
use std::rc::Rc;

use dunlin::{AgentId, Error, Formation, Order, Spawn, Whom, World3};
use fastrand::Rng;
use glam::{Vec2, Vec3};

use crate::level::Level;
use crate::roles::{Kinds, Role, TOWN};
use crate::works::{Work, Works};

/// Ticks in a second.
pub const RATE: u64 = 20;

/// What a unit was last told to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    Stand,
    /// Keep moving: round a beat, or with the flock.
    Roam,
    /// Come within `room` meters of a place.
    Go {
        place: Vec3,
        room: f32,
    },
    /// Go for the nearest of its prey.
    Fight,
    Break(Work),
}

#[derive(Clone, Copy, Debug)]
pub struct Unit {
    pub role: Role,
    pub team: u8,
    pub health: u32,
    pub task: Task,
}

/// Counts of what has been seen to happen.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub errands: usize,
    pub loads: usize,
    pub posts_passed: usize,
    pub alarms: usize,
    pub frights: usize,
    pub rides: usize,
    pub fallen: usize,
}

#[derive(Clone)]
pub struct Game {
    pub level: Rc<Level>,
    pub kinds: Kinds,
    pub rng: Rng,
    pub units: BTreeMap<AgentId, Unit>,
    pub works: Works,
    /// The team that has the town.
    pub holder: u8,
    /// The victors stand in formation on the market.
    pub has_paraded: bool,
    pub tally: Tally,
    /// The turning points so far, each with its second.
    pub news: Vec<(u64, &'static str)>,
}

impl Game {
    pub fn tell(&mut self, world: &World3, news: &'static str) {
        self.news.push((world.ticks() / RATE, news));
    }

    /// Spawns `count` within `spread` meters of a point, along x and z.
    pub fn enlist(
        &mut self,
        world: &mut World3,
        (role, team): (Role, u8),
        count: usize,
        (at, spread): (Vec3, f32),
    ) -> Result<Vec<AgentId>, Error> {
        let half = Vec3::new(spread, spread / 2.0, spread);
        let spawn = Spawn::within(self.kinds.of(role), at - half, at + half).with_team(team);
        let ids = world.spawn_many(spawn, count)?;
        let unit = Unit { role, team, health: role.health(), task: Task::Stand };
        self.units.extend(ids.iter().map(|&id| (id, unit)));
        Ok(ids)
    }

    pub fn dismiss(&mut self, world: &mut World3, id: AgentId) -> Result<(), Error> {
        self.units.remove(&id);
        world.remove(id)
    }

    pub fn members(&self, team: u8, roles: &[Role]) -> Vec<AgentId> {
        let is_member = |unit: &Unit| unit.team == team && roles.contains(&unit.role);
        self.units.iter().filter(|(_, unit)| is_member(unit)).map(|(&id, _)| id).collect()
    }

    /// The besiegers keep a truce while the town has guards.
    pub fn has_truce(&self) -> bool {
        self.units.values().any(|unit| unit.role == Role::Guard)
    }

    /// Whom a unit may strike.
    pub fn prey_of(&self, unit: &Unit) -> Whom {
        let sides =
            if unit.team != TOWN && self.has_truce() { Whom::team(TOWN) } else { Whom::enemies() };
        sides.of(unit.role.prey().iter().map(|&role| self.kinds.of(role)))
    }

    /// Notes a unit's task. Returns whether it had another.
    pub fn assign(&mut self, id: AgentId, task: Task) -> bool {
        self.units.get_mut(&id).is_some_and(|unit| std::mem::replace(&mut unit.task, task) != task)
    }

    pub fn send(&mut self, world: &mut World3, id: AgentId, place: Vec3) -> Result<(), Error> {
        // Others may stand on the very place.
        self.assign(id, Task::Go { place, room: 6.0 * world.agent(id)?.radius() + 1.0 });
        world.set_range(id, None)?;
        world.set_goal(id, place)
    }

    /// Orders a group to a place, unless it has that order.
    pub fn march(
        &mut self,
        world: &mut World3,
        group: &[AgentId],
        formation: Formation,
        (place, facing): (Vec3, Vec2),
    ) -> Result<(), Error> {
        let is_bound_there =
            |id| matches!(self.units[id].task, Task::Go { place: own, .. } if own == place);
        if group.iter().all(is_bound_there) {
            return Ok(());
        }
        let mut width = 0.0;
        for &id in group {
            width += 3.0 * world.agent(id)?.radius();
            world.set_range(id, None)?;
        }
        let room =
            3.0 + if formation == Formation::Line { width / 2.0 } else { 2.0 * width.sqrt() };
        group.iter().for_each(|&id| _ = self.assign(id, Task::Go { place, room }));
        let order =
            Order::to(place).with_formation(formation).with_facing([facing.x, 0.0, facing.y]);
        world.order(group.iter().copied(), order)
    }

    /// Has each of a group fight, or break something.
    pub fn attack(
        &mut self,
        world: &mut World3,
        group: &[AgentId],
        task: Task,
    ) -> Result<(), Error> {
        for &id in group {
            self.assign(id, task);
            let unit = &self.units[&id];
            world.set_range(id, Some([0.0, unit.role.reach() * 0.85]))?;
            match task {
                Task::Break(work) => world.set_goal(id, self.works.obstacle(work))?,
                _ => world.set_goal(id, self.prey_of(unit))?,
            }
        }
        Ok(())
    }
}
