//! The two besiegers. Red comes from the west, over the gorge and through the gate. Blue comes from the east, through the wall.

use dunlin::{AgentId, Error, Formation, Status, World3};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::game::{Game, Task};
use crate::level::RING_ROAD;
use crate::roles::Role::{Archer, Catapult, Footman, Griffin, Rider, Sentry, Wagon};
use crate::roles::{BLUE, RED, TOWN, TROOPS};
use crate::terrain::{between, compass};
use crate::works::Work;

/// The way from the town to a team's camp.
fn side(team: u8) -> Vec2 {
    if team == RED { Vec2::NEG_X } else { Vec2::X }
}

fn camp(game: &Game, team: u8) -> Vec3 {
    game.level.terrain.point(game.level.camps()[usize::from(team == BLUE)])
}

pub fn muster(game: &mut Game, world: &mut World3) -> Result<(), Error> {
    for team in [RED, BLUE] {
        let (camp, catapults) = (camp(game, team), if team == BLUE { 3 } else { 0 });
        let [riders, footmen, archers] = [8..13, 30..45, 12..18].map(|range| game.rng.usize(range));
        for (role, count) in [
            (Catapult, catapults),
            (Wagon, 2),
            (Rider, riders),
            (Footman, footmen),
            (Archer, archers),
        ] {
            game.enlist(world, (role, team), count, (camp, 11.0))?;
        }
        game.enlist(world, (Griffin, team), 3, (camp + Vec3::Y * 14.0, 5.0))?;
    }
    Ok(())
}

/// Gives a team's orders. Call it once a second.
pub fn command(game: &mut Game, world: &mut World3, team: u8) -> Result<(), Error> {
    let [footmen, archers, riders, griffins, catapults, wagons] =
        [Footman, Archer, Rider, Griffin, Catapult, Wagon].map(|role| game.members(team, &[role]));
    let (level, out) = (game.level.clone(), side(team));
    let post = |distance: f32| (level.point(out * distance), -out);
    let breach = if team == RED { Work::Gate } else { Work::Wall };

    supply(game, world, &wagons, team)?;
    if game.holder == team {
        game.march(world, &game.members(team, &TROOPS), Formation::Box, post(0.0))?;
        circle(game, world, &griffins)
    } else if game.works.is_done(breach) {
        catapults.iter().try_for_each(|&id| game.send(world, id, camp(game, team)))?;
        game.attack(world, &[footmen, archers, riders, griffins].concat(), Task::Fight)
    } else if team == RED && !game.works.is_done(Work::Bridge) {
        let bridge = level.terrain.summit.x - game.works.site(Work::Bridge).center.x;
        game.march(world, &footmen, Formation::Box, post(bridge + 10.0))?;
        game.march(world, &archers, Formation::Line, post(bridge + 20.0))?;
        // They have no way there yet, and go on when they have.
        ride(game, world, &riders, team)?;
        circle(game, world, &griffins)
    } else {
        match team {
            RED => game.attack(world, &footmen, Task::Break(breach))?,
            _ => game.march(world, &footmen, Formation::Box, post(RING_ROAD + 22.0))?,
        }
        game.attack(world, &catapults, Task::Break(breach))?;
        game.march(world, &archers, Formation::Line, post(RING_ROAD + 4.0))?;
        ride(game, world, &riders, team)?;
        match game.members(TOWN, &[Sentry]).len() {
            ..5 => circle(game, world, &griffins),
            _ => game.attack(world, &griffins, Task::Fight),
        }
    }
}

fn have_arrived(world: &World3, group: &[AgentId]) -> bool {
    group.iter().all(|&id| world.agent(id).is_ok_and(|it| it.status() == Status::Arrived))
}

/// The cavalry rides round the town in a wedge, an eighth of the way at a time. The two teams go opposite ways.
fn ride(game: &mut Game, world: &mut World3, riders: &[AgentId], team: u8) -> Result<(), Error> {
    let turn = if team == RED { 1.0 } else { -1.0 };
    let out = match riders.first().map(|id| game.units[id].task) {
        Some(Task::Go { place, .. }) if have_arrived(world, riders) => {
            game.tally.rides += 1;
            (place.xz() - game.level.terrain.summit).normalize().rotate(compass(turn / 8.0))
        }
        Some(Task::Stand) => side(team).rotate(compass(turn / 16.0)),
        _ => return Ok(()),
    };
    let place = game.level.point(out * RING_ROAD);
    game.march(world, riders, Formation::Wedge, (place, out.perp() * turn))
}

/// Griffins with nothing to do fly low over the roofs, and round the towers.
fn circle(game: &mut Game, world: &mut World3, griffins: &[AgentId]) -> Result<(), Error> {
    for &id in griffins {
        if game.assign(id, Task::Roam) {
            let first = game.rng.f32();
            let round = [0.0, 0.3, 0.6].map(|turns| compass(first + turns) * RING_ROAD);
            world.set_range(id, None)?;
            world.set_waypoints(id, round.map(|at| game.level.point(at) + Vec3::Y * 7.0), true)?;
        }
    }
    Ok(())
}

/// Wagons ply between the camp and the siege lines.
fn supply(game: &mut Game, world: &mut World3, wagons: &[AgentId], team: u8) -> Result<(), Error> {
    for &id in wagons {
        let camp = camp(game, team);
        let front = game
            .level
            .point(side(team) * (RING_ROAD + 8.0) + Vec2::Y * between(&mut game.rng, -3.0, 3.0));
        match game.units[&id].task {
            Task::Go { place, .. } if have_arrived(world, &[id]) => {
                game.tally.loads += 1;
                game.send(world, id, if place == camp { front } else { camp })?;
            }
            Task::Stand => game.send(world, id, front)?,
            _ => {}
        }
    }
    Ok(())
}
