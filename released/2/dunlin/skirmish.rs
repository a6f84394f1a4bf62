//! Two armies march in formation, break ranks to fight, and the winners form up again.
//! It shows teams, group orders, attacks from a range, and hit points that the game keeps beside the world.

use std::collections::BTreeMap;

use dunlin::{AgentId, Avoid, Bounds, Error, Formation, Kind, Navigate, Obstacle, Order, Probe};
use dunlin::{Query, Spawn, Status, Whom, World2};

const DT: f32 = 1.0 / 30.0;
/// A soldier leaves the ranks for an enemy this near, and strikes a body within reach.
const CHARGE: f32 = 7.0;
const REACH: f32 = 1.2;
const HILL: [f32; 2] = [52.0, 25.0];
const RED: u8 = 1;
const BLUE: u8 = 2;

fn army(world: &World2, team: u8) -> Vec<AgentId> {
    world.agents().filter(|it| it.team() == team).map(|it| it.id()).collect()
}

/// Gives an order, and waits until all stand in their places.
fn march(world: &mut World2, team: u8, order: Order<2>) -> Result<(), Error> {
    world.order(army(world, team), order)?;
    for _ in 0..1800 {
        world.step(DT)?;
        if world.agents().all(|it| it.team() != team || it.status() == Status::Arrived) {
            return Ok(());
        }
    }
    panic!("team {team} has not formed up in a minute");
}

/// Each soldier makes for the nearest enemy, and strikes it if it can.
fn fight(world: &mut World2, health: &mut BTreeMap<AgentId, f32>) -> Result<(), Error> {
    let (mut blows, mut hits) = (Vec::new(), Vec::new());
    for &id in health.keys() {
        // A goal of its own takes a soldier out of the formation, which closes ranks.
        if world.nearest(Query::near(id).among(Whom::enemies()).within(CHARGE))?.is_some() {
            world.set_goal(id, Whom::enemies())?;
        }
        let blow = Probe::ball(world.agent(id)?.position(), REACH);
        blows.push(blow.by(id).among(Whom::enemies()).with_max_hits(1));
    }
    // All strike before anybody falls, so that neither side gains by going first.
    world.probe(&blows, &mut hits)?;
    for victim in hits.iter().filter_map(|hit| hit.agent()) {
        health.entry(victim).and_modify(|health| *health -= DT);
    }
    health.extract_if(.., |_, health| *health <= 0.0).try_for_each(|(id, _)| world.remove(id))
}

/// Returns the winner and the world, after three minutes of battle at most.
fn play(seed: u64, reds: usize, blues: usize) -> Result<(u8, World2), Error> {
    // A ridge with one pass, which is narrower than a wedge.
    let mut world = World2::new(Bounds::walls([90.0, 50.0]))?;
    world.set_seed(seed);
    world.add_obstacle(Obstacle::box_between([28.0, 0.0], [32.0, 22.5]))?;
    world.add_obstacle(Obstacle::box_between([28.0, 27.5], [32.0, 50.0]))?;
    let soldier = Kind::new().with_max_speed(3.0).with_avoid(Avoid::new());
    let soldier = world.add_kind(soldier.with_behavior(Navigate::new().with_range(1.5)))?;
    for (team, x, count) in [(RED, 4.0, reds), (BLUE, 76.0, blues)] {
        let camp = Spawn::within(soldier, [x, 15.0], [x + 10.0, 35.0]);
        world.spawn_many(camp.with_team(team), count)?;
    }
    let mut health = world.agents().map(|it| (it.id(), 5.0)).collect();

    let line = Order::to(HILL).with_formation(Formation::Line).with_facing([-1.0, 0.0]);
    march(&mut world, BLUE, line)?;
    println!("{blues} of Blue hold the hill in a line, and {reds} of Red come in a wedge");
    world.order(army(&world, RED), Order::to(HILL).with_formation(Formation::Wedge))?;
    for tick in 0..5400 {
        world.step(DT)?;
        let before = world.len();
        fight(&mut world, &mut health)?;
        let [reds, blues] = [RED, BLUE].map(|team| army(&world, team).len());
        if world.len() / 10 < before / 10 {
            println!("{:3.0} s  Red has {reds}, Blue {blues}", tick as f32 * DT);
        }
        if reds == 0 || blues == 0 {
            break;
        }
    }

    let winner = if army(&world, RED).len() > army(&world, BLUE).len() { RED } else { BLUE };
    march(&mut world, winner, Order::to(HILL).with_formation(Formation::Circle))?;
    println!("{} of {} ring the hill", world.len(), if winner == RED { "Red" } else { "Blue" });
    Ok((winner, world))
}

fn main() -> Result<(), Error> {
    play(1, 28, 20).map(drop)
}

#[test]
fn the_larger_army_wins_with_losses() {
    for seed in 0..3 {
        for (reds, blues, larger) in [(28, 16, RED), (12, 24, BLUE)] {
            let (winner, world) = play(seed, reds, blues).unwrap();
            assert_eq!(winner, larger);
            assert_eq!(world.len(), army(&world, winner).len(), "the battle was fought to its end");
            assert!(world.len() < reds.max(blues), "the losers fought back");
        }
    }
}
