//! The rules of the game: how it begins, what a tick does, and who wins.

use std::rc::Rc;

use dunlin::{Agent, Area, Bounds, Error, Event, Query, Shape, World3};
use fastrand::Rng;
use glam::{Vec3, Vec3Swizzles};

use crate::game::{Game, RATE, Tally, Task, Unit};
use crate::level::Level;
use crate::roles::{BLUE, Kinds, RED, Role, TOWN, TROOPS};
use crate::terrain::ROAD;
use crate::works::{Work, Works};
use crate::{armies, town};

pub fn begin(seed: u64) -> Result<(Game, World3), Error> {
    let (mut rng, mut world) = (Rng::with_seed(seed), World3::new(Bounds::open())?);
    world.set_seed(seed);
    let level = Rc::new(Level::new(&mut rng));
    let mut game = Game {
        works: Works::new(&mut world, &level)?,
        kinds: Kinds::add_to(&mut world)?,
        level,
        rng,
        units: Default::default(),
        holder: TOWN,
        has_paraded: false,
        tally: Tally::default(),
        news: Vec::new(),
    };
    let road = Area::new(Shape::Material(ROAD));
    let wheeled = [Role::Cart, Role::Wagon].map(|role| game.kinds.of(role));
    world.add_area(wheeled.into_iter().fold(road, |road, kind| road.with_cost_for(kind, 0.7)))?;
    town::settle(&mut game, &mut world)?;
    armies::muster(&mut game, &mut world)?;
    // The first tick makes the navmeshes of all kinds and teams, which had better be while the game loads.
    tick(&mut game, &mut world)?;
    Ok((game, world))
}

pub fn tick(game: &mut Game, world: &mut World3) -> Result<(), Error> {
    // Each job has its own tick of the second.
    match world.ticks() % RATE {
        0 => armies::command(game, world, RED)?,
        3 => armies::command(game, world, BLUE)?,
        6 => town::run_errands(game, world)?,
        9 => labor(game, world)?,
        12 => strike(game, world)?,
        _ => {}
    }
    world.step(1.0 / RATE as f32)?;
    for event in world.events() {
        let unit = game.units[&event.agent()];
        match (unit.role, event) {
            (Role::Guard, Event::Waypoint { .. }) => game.tally.posts_passed += 1,
            (Role::Guard, Event::Noticed { .. }) => game.tally.alarms += 1,
            (Role::Villager, Event::Noticed { .. }) => game.tally.frights += 1,
            (_, Event::Formed { .. }) if unit.team == game.holder && !game.has_paraded => {
                game.has_paraded = true;
                game.tell(world, "the victors stand in ranks on the market");
            }
            _ => {}
        }
    }
    Ok(())
}

/// A work goes on while somebody who can do it is in reach.
fn labor(game: &mut Game, world: &mut World3) -> Result<(), Error> {
    for (work, team, role) in [
        (Work::Bridge, RED, Role::Footman),
        (Work::Gate, RED, Role::Footman),
        (Work::Wall, BLUE, Role::Catapult),
    ] {
        let site = game.works.site(work);
        let is_in_reach = |it: Agent<3>| {
            it.team() == team && site.distance(Vec3::from(it.position()).xz()) < role.reach()
        };
        if !game.works.is_done(work)
            && world.agents_of(game.kinds.of(role)).any(is_in_reach)
            && let Some(news) = game.works.labor(world, &game.level, work)?
        {
            game.tell(world, news);
        }
    }
    Ok(())
}

/// Each strikes the nearest of its prey that it sees in reach. All do so before anybody falls.
fn strike(game: &mut Game, world: &mut World3) -> Result<(), Error> {
    let (mut victims, had_truce) = (Vec::new(), game.has_truce());
    for (&id, unit) in game.units.iter().filter(|(_, unit)| !unit.role.prey().is_empty()) {
        let in_reach = Query::seen_by(id).among(game.prey_of(unit)).within(unit.role.reach());
        // Most shots from afar miss.
        if unit.role.reach() < 3.0
            || game.rng.u8(..8) == 0
            || unit.task == Task::Fight && game.rng.bool()
        {
            victims.extend(world.nearest(in_reach)?);
        }
    }
    for id in victims {
        let Some(unit) = game.units.get_mut(&id) else { continue };
        unit.health -= 1;
        if unit.health == 0 {
            game.tally.fallen += 1;
            game.dismiss(world, id)?;
        }
    }
    if had_truce && !game.has_truce() {
        game.tell(world, "the last guard falls, and the besiegers turn on each other");
        game.members(TOWN, &[Role::Sentry])
            .into_iter()
            .try_for_each(|id| game.dismiss(world, id))?;
    }
    for (winner, loser, news) in [(RED, BLUE, "Red has the town"), (BLUE, RED, "Blue has the town")]
    {
        if game.holder == TOWN && !game.has_truce() && game.members(loser, &TROOPS).is_empty() {
            game.tell(world, news);
            hand_over(game, world, winner, loser)?;
        }
    }
    Ok(())
}

/// What is left of the losers leaves, and the townsfolk join the winners.
fn hand_over(game: &mut Game, world: &mut World3, winner: u8, loser: u8) -> Result<(), Error> {
    game.holder = winner;
    for (id, unit) in game.units.clone() {
        if unit.team == loser {
            game.dismiss(world, id)?;
        } else if unit.team == TOWN {
            game.units.insert(id, Unit { team: winner, ..unit });
            world.set_team(id, winner)?;
        }
    }
    game.works.surrender(world, winner)
}
