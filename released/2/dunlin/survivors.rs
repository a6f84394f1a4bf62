//! One hero holds out against 20,000 enemies and their boss, with bullets and blasts.
//! It shows probes in bulk, knockbacks, a heavy body that ploughs through a crowd, and touches.

use dunlin::{AgentId, Avoid, Bounds, Error, Event, Hit, Kind, Obstacle, Probe, Query, Seek};
use dunlin::{Spawn, Whom, World2};
use glam::Vec2;

const RATE: u64 = 30;
const DT: f32 = 1.0 / RATE as f32;
const HERO: u8 = 1;
const HORDE: u8 = 2;
/// The room that each enemy starts with, and how far from the hero the nearest do.
const ROOM: f32 = 3.0;
const CLEARING: f32 = 12.0;
const BULLET_SPEED: f32 = 30.0;
/// How many bullets the boss takes. The others take one.
const BOSS_HEALTH: usize = 250;

struct Bullet {
    position: Vec2,
    /// In one tick.
    stride: Vec2,
    ticks_left: u64,
}

#[derive(Debug, Default)]
struct Score {
    shot: usize,
    blasted: usize,
    /// Bullets that pillars took.
    wasted: usize,
    boss_wounds: usize,
    bites: usize,
}

/// Returns the world, the hero at its origin, and the boss at the back of the horde.
fn arena(enemies: usize) -> Result<(World2, AgentId, AgentId), Error> {
    let mut world = World2::new(Bounds::open())?;
    for nth in 0..6 {
        world.add_obstacle(Obstacle::circle(Vec2::from_angle(nth as f32 + 0.5) * 8.0, 0.8))?;
    }
    let hero = world.add_kind(Kind::new().with_touch(Whom::enemies()))?;
    let hero = world.spawn(Spawn::at(hero, Vec2::ZERO).with_team(HERO).holding())?;
    let hunter = Kind::new().with_behavior(Seek::new().with_target(hero));
    let grunt = world.add_kind(hunter.clone().with_radius(0.4).with_avoid(Avoid::new()))?;
    // They stand as the seeds of a sunflower do.
    let mut place = Vec2::ZERO;
    for nth in 0..enemies {
        let distance = (CLEARING * CLEARING + nth as f32 * ROOM / std::f32::consts::PI).sqrt();
        place = Vec2::from_angle(nth as f32 * 2.399_963) * distance;
        world.spawn(Spawn::at(grunt, place).with_team(HORDE))?;
    }
    let boss = hunter.with_radius(3.0).with_mass(200.0).with_max_speed(4.0);
    let boss = world.add_kind(boss.with_avoid(Avoid::new().with_push(true)))?;
    let boss = world.spawn(Spawn::at(boss, place + place.normalize() * 5.0).with_team(HORDE))?;
    Ok((world, hero, boss))
}

/// Plays until the boss is dead or the hero is bitten. The hero fires `volley` bullets in each tick.
fn play(enemies: usize, volley: usize) -> Result<Score, Error> {
    let (mut world, hero, boss) = arena(enemies)?;
    let (mut bullets, mut hits, mut score) = (Vec::new(), Vec::new(), Score::default());
    let foes = Whom::enemies_of(HERO);
    while score.boss_wounds < BOSS_HEALTH && score.bites == 0 {
        world.step(DT)?;
        score.bites +=
            world.events().filter(|event| matches!(event, Event::Touched { .. })).count();

        // The first bullet is for the nearest enemy, and the rest go all round.
        let Some(nearest) = world.nearest(Query::near(hero).among(foes))? else { break };
        let aim = Vec2::from(world.agent(nearest)?.position()).to_angle();
        bullets.extend((0..volley).map(|nth| Bullet {
            position: Vec2::ZERO,
            stride: Vec2::from_angle(aim + nth as f32 * 2.399_963) * BULLET_SPEED * DT,
            ticks_left: RATE,
        }));
        // A bullet sweeps its whole move, so none passes through a body between two ticks.
        let sweep =
            |it: &Bullet| Probe::sweep(it.position, it.position + it.stride, 0.1).among(foes);
        world.probe(&bullets.iter().map(sweep).collect::<Vec<_>>(), &mut hits)?;
        for hit in &hits {
            bullets[hit.probe()].ticks_left = 1;
            match hit.agent() {
                None => score.wasted += 1,
                Some(agent) if agent == boss => score.boss_wounds += 1,
                // Another bullet may just have killed it.
                Some(agent) => score.shot += usize::from(world.remove(agent).is_ok()),
            }
        }
        bullets.retain_mut(|it| {
            (it.position, it.ticks_left) = (it.position + it.stride, it.ticks_left - 1);
            it.ticks_left > 0
        });

        // A grenade kills those near it that no pillar shields, and throws back more.
        if world.ticks().is_multiple_of(2 * RATE) {
            let center = Vec2::from_angle(aim) * CLEARING;
            world.probe(&[Probe::ball(center, 4.0).among(foes)], &mut hits)?;
            let victims = hits.iter().filter(|hit| !hit.is_behind_wall()).filter_map(Hit::agent);
            for agent in victims.filter(|&agent| agent != boss) {
                world.remove(agent)?;
                score.blasted += 1;
            }
            world.blast(center, 10.0, 30.0, foes)?;
        }
        if world.ticks().is_multiple_of(5 * RATE) {
            println!("{:3} s  {} enemies are left", world.ticks() / RATE, world.len() - 1);
        }
    }
    let ending = if score.bites == 0 { "the boss is dead" } else { "the hero is bitten" };
    println!("{:3} s  {ending}: {score:?}", world.ticks() / RATE);
    Ok(score)
}

fn main() -> Result<(), Error> {
    let score = play(20_000, 30)?;
    assert!(score.boss_wounds >= BOSS_HEALTH && score.bites == 0, "the hero wins");
    Ok(())
}

#[test]
fn a_hail_of_bullets_kills_the_boss_and_grenades_alone_do_not() {
    let won = play(300, 30).unwrap();
    assert!(won.boss_wounds >= BOSS_HEALTH && won.bites == 0, "{won:?}");
    assert!(won.shot > 250 && won.wasted > 0, "{won:?}");
    let lost = play(300, 0).unwrap();
    assert!(lost.bites > 0 && lost.blasted > 0 && lost.shot == 0, "{lost:?}");
}
