//! Holds the game to nobody lost, stuck or in a wall. Of the engine it asks only where each agent is and how large:
//! the rest follows from the level's own plan and the game's own orders.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use dunlin::{Agent, AgentId, World3};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::block::{Block, Part};
use crate::game::{Game, RATE, Task, Unit};
use crate::roles::{Role, SIGHT, TOWN, TROOPS};
use crate::terrain::{RIVER_BED, SIZE};
use crate::works::Work;

/// How far feet may be from their floor, in meters. They glide over a step.
const FOOTING: f32 = 0.25;
/// The share of its radius that a body must keep from a wall. Baking is exact to a fifth.
const CLEARANCE: f32 = 0.75;
/// Seconds that one may be off its floor or in rubble, as after it was thrown or buried.
const SCRAMBLE: u64 = 3;
/// One with somewhere to go must get so many meters from where it stands in so many seconds.
const STRIDE: f32 = 3.0;
const PATIENCE: u64 = 30;
/// The seconds in which it must be there, however it circles. That is twice what the longest errand takes.
const DEADLINE: u64 = 240;

pub struct Foul {
    pub second: u64,
    pub what: &'static str,
    pub agent: AgentId,
    pub unit: Unit,
    pub at: Vec3,
}

/// Times are ticks.
struct Record {
    task: Task,
    /// When it got that task, or last had nothing to do for it.
    set_out: u64,
    /// Where it has been lingering, and since when.
    anchor: (Vec3, u64),
    last_footing: u64,
}

#[derive(Default)]
pub struct Referee {
    records: BTreeMap<AgentId, Record>,
    /// The first of each agent.
    pub fouls: Vec<Foul>,
}

impl Referee {
    /// Call it after every tick.
    pub fn watch(&mut self, game: &Game, world: &World3) {
        assert_eq!(world.len(), game.units.len(), "the world has all units, and no others");
        let now = world.ticks();
        let blocks =
            Vec::from_iter(game.level.blocks.iter().filter(|block| game.works.stands(block)));
        let everybody = Vec::from_iter(
            world.agents().map(|it| (game.units[&it.id()], Vec3::from(it.position()))),
        );
        for (agent, &(unit, at)) in world.agents().zip(&everybody) {
            let fresh =
                Record { task: unit.task, set_out: now, anchor: (at, now), last_footing: now };
            let record = self.records.entry(agent.id()).or_insert(fresh);
            let wall = wall_at(game, &blocks, &unit, &agent);
            if wall.is_none() && is_on_floor(game, &blocks, &unit, at) {
                record.last_footing = now;
            }
            if unit.task != record.task
                || now.is_multiple_of(RATE) && may_stay(game, &everybody, &unit, at)
            {
                (record.task, record.set_out, record.anchor) = (unit.task, now, (at, now));
            } else if at.distance(record.anchor.0) > STRIDE {
                record.anchor = (at, now);
            }
            let what = if wall.is_some_and(|part| part != Part::Rubble) {
                "in a wall"
            } else if now > record.last_footing + SCRAMBLE * RATE {
                "lost"
            } else if now > record.anchor.1 + PATIENCE * RATE {
                "stuck"
            } else if unit.task != Task::Roam && now > record.set_out + DEADLINE * RATE {
                "overdue"
            } else {
                continue;
            };
            if self.fouls.iter().all(|foul| foul.agent != agent.id()) {
                self.fouls.push(Foul { second: now / RATE, what, agent: agent.id(), unit, at });
            }
        }
    }
}

/// The part that a body is in.
fn wall_at(game: &Game, blocks: &[&Block], unit: &Unit, agent: &Agent<3>) -> Option<Part> {
    let (at, room) = (Vec3::from(agent.position()), agent.radius() * CLEARANCE);
    let is_inside = |block: &Block| {
        let (beside, above) = (block.distance(at.xz()), at.y - block.top);
        match unit.role.flies() {
            true => Vec2::new(beside, above.max(0.0)).length() < room,
            false => beside < room && above < -FOOTING,
        }
    };
    let is_open =
        |block: &Block| block.part == Part::Gate && [TOWN, game.holder].contains(&unit.team);
    let is_near = |block: &Block| (block.center.x - at.x).abs() < block.half.element_sum() + room;
    blocks
        .iter()
        .find(|block| is_near(block) && is_inside(block) && !is_open(block))
        .map(|block| block.part)
}

/// Whether it is where it belongs: a flyer over the land, a sentry on a tower, and the rest on the land or the bridge.
fn is_on_floor(game: &Game, blocks: &[&Block], unit: &Unit, at: Vec3) -> bool {
    let land = game.level.terrain.point(at.xz()).y;
    let is_on = |part| {
        let carries =
            |block: &Block| block.distance(at.xz()) < FOOTING && (at.y - block.top).abs() < FOOTING;
        blocks.iter().any(|block| block.part == part && carries(block))
    };
    let is_on_map = at.xz().clamp(Vec2::ZERO, SIZE) == at.xz();
    is_on_map
        && match unit.role {
            role if role.flies() => (land..land + 50.0).contains(&at.y),
            Role::Sentry => is_on(Part::Tower),
            _ => (at.y - land).abs() < FOOTING && land > RIVER_BED / 2.0 || is_on(Part::Bridge),
        }
}

/// Whether it has a reason to get nowhere.
fn may_stay(game: &Game, everybody: &[(Unit, Vec3)], unit: &Unit, at: Vec3) -> bool {
    let is_enemy_within = |distance: f32, roles: &[Role]| {
        everybody.iter().any(|(other, place)| {
            other.team != unit.team && roles.contains(&other.role) && place.distance(at) < distance
        })
    };
    // Those who find no free place to strike from wait this far behind the others.
    let reach = unit.role.reach() + 8.0;
    let is_west = |point: Vec3| game.level.terrain.east_of_river(point.xz()) < 0.0;
    // Townsfolk fight or hide from those whom they see. A rider goes some way between two looks of the referee.
    let is_at_bay = unit.team == TOWN && is_enemy_within(SIGHT + 4.0, &TROOPS);
    is_at_bay
        || match unit.task {
            Task::Stand => true,
            Task::Roam => false,
            Task::Go { place, room } => {
                place.distance(at) < room
                    || is_west(place) != is_west(at) && !game.works.is_done(Work::Bridge)
            }
            Task::Fight => is_enemy_within(reach, unit.role.prey()),
            Task::Break(work) => game.works.site(work).distance(at.xz()) < reach,
        }
}

impl Display for Foul {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self { second, what, agent, unit: Unit { role, task, .. }, at } = self;
        write!(
            out,
            "{second:3} s  {role:?} {} is {what} at {at:.2}, with the task {task:.1?}",
            agent.index()
        )
    }
}

#[test]
fn it_sees_each_kind_of_foul() {
    let (mut game, mut world) = crate::rules::begin(0).unwrap();
    let (level, villagers) = (game.level.clone(), game.members(TOWN, &[Role::Villager]));
    let [wall, bridge] = [Work::Wall, Work::Bridge].map(|work| game.works.site(work).center);
    world.set_blocks(game.works.obstacle(Work::Wall), dunlin::Blocks::Nothing).unwrap();
    world.teleport(villagers[0], level.terrain.point(wall)).unwrap();
    world.teleport(villagers[1], level.terrain.point(bridge)).unwrap();
    world.set_max_speed(villagers[2], Some(0.0)).unwrap();
    let mut referee = Referee::default();
    for _ in 0..(PATIENCE + 2) * RATE {
        crate::rules::tick(&mut game, &mut world).unwrap();
        referee.watch(&game, &world);
    }
    for (id, what) in villagers.into_iter().zip(["in a wall", "lost", "stuck"]) {
        assert!(referee.fouls.iter().any(|foul| (foul.agent, foul.what) == (id, what)), "{what}");
    }
}
