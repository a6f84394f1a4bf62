//! Life in the town: errands, carts, the watch, and the birds over it.

use dunlin::{AgentId, Awareness, Error, Status, World3};
use glam::{Vec3, Vec3Swizzles, vec2};

use crate::block::Part;
use crate::game::{Game, Task};
use crate::roles::{Role, TOWN};
use crate::terrain::{SIZE, between, compass};

pub fn settle(game: &mut Game, world: &mut World3) -> Result<(), Error> {
    let level = game.level.clone();
    let market = level.point(vec2(0.0, 0.0));
    for (role, count) in [(Role::Cart, 3), (Role::Villager, game.rng.usize(30..40))] {
        for id in game.enlist(world, (role, TOWN), count, (market, 9.0))? {
            next_errand(game, world, id)?;
        }
    }
    // Each guard has a beat of its own: from the market to three doors of the town.
    let count = game.rng.usize(18..24);
    let in_town = Vec::from_iter(level.doors.iter().filter(|door| door.distance(market) < 30.0));
    for id in game.enlist(world, (Role::Guard, TOWN), count, (market, 9.0))? {
        let post = level.point(compass(game.rng.f32()) * 8.0);
        let doors = [(); 3].map(|()| *in_town[game.rng.usize(..in_town.len())]);
        world.set_waypoints(id, doors.into_iter().chain([post]), true)?;
        game.assign(id, Task::Roam);
    }
    for tower in level.all(Part::Tower) {
        game.enlist(world, (Role::Sentry, TOWN), 1, (tower.roof(), 0.5))?;
    }
    for id in game.enlist(world, (Role::Bird, 0), 60, (market.with_y(28.0), 10.0))? {
        game.assign(id, Task::Roam);
    }
    Ok(())
}

/// A villager calls at any door. A cart plies between the market and the south end of the road.
fn next_errand(game: &mut Game, world: &mut World3, id: AgentId) -> Result<(), Error> {
    let (level, rng) = (&game.level, &mut game.rng);
    let offset = Vec3::from(world.agent(id)?.position()).xz() - level.terrain.summit;
    let place = match game.units[&id].role {
        Role::Cart if offset.y > 30.0 => level.point(vec2(between(rng, -4.0, 4.0), 10.0)),
        Role::Cart => {
            level.point(vec2(between(rng, -2.0, 2.0), SIZE.y - level.terrain.summit.y - 8.0))
        }
        _ => level.doors[rng.usize(..level.doors.len())],
    };
    game.send(world, id, place)
}

/// Sends on those who have arrived. Call it once a second.
pub fn run_errands(game: &mut Game, world: &mut World3) -> Result<(), Error> {
    for id in game.members(game.holder, &[Role::Villager, Role::Cart]) {
        let is_calm = world.perception(id)?.awareness() == Awareness::Idle;
        // Each lingers for a few seconds.
        if world.agent(id)?.status() == Status::Arrived && is_calm && game.rng.u8(..4) == 0 {
            match game.units[&id].role {
                Role::Cart => game.tally.loads += 1,
                _ => game.tally.errands += 1,
            }
            next_errand(game, world, id)?;
        }
    }
    Ok(())
}
