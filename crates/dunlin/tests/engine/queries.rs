//! Queries agree with brute force at any moment, whatever edits and steps came before.

use dunlin::{AgentId, Bounds, Error, KindId, Obstacle, Query, Spawn, World};
use fastrand::Rng;
use proptest::prelude::*;

use crate::reference::{depth, length, offset};
use crate::support::*;

const SIDE: f32 = 40.0;

fn point<const D: usize>(random: &mut Rng) -> [f32; D] {
    [(); D].map(|()| random.f32() * SIDE)
}

fn edit<const D: usize>(
    world: &mut World<D>,
    living: &mut Vec<AgentId>,
    kinds: &[KindId],
    random: &mut Rng,
) {
    let (kind, nth) = (kinds[random.usize(..kinds.len())], random.usize(..living.len()));
    let agent = living[nth];
    match random.u8(..8) {
        0 => living.push(world.spawn(Spawn::at(kind, point(random))).unwrap()),
        1 => world.remove(living.swap_remove(nth)).unwrap(),
        2 => world.teleport(agent, point(random)).unwrap(),
        3 => {
            world.teleport(agent, world.agent(agent).unwrap().position().map(|c| c * 0.95)).unwrap()
        }
        4 => world.set_kind(agent, kind).unwrap(),
        5 => world.drive(agent, point(random)).unwrap(),
        6 => {
            world.update_kind(kind, boid(200.0).with_view_range(1.0 + random.f32() * 9.0)).unwrap()
        }
        _ => world.step(random.f32() * 0.3).unwrap(),
    }
}

fn check<const D: usize>(edges: usize, seed: u64) {
    let bounds = [Bounds::open(), Bounds::wrap([SIDE; D]), Bounds::walls([SIDE; D])][edges];
    let (mut world, mut random) = (World::new(bounds).unwrap(), Rng::with_seed(seed));
    let kinds = [0, 1, 2].map(|_| world.add_kind(boid(270.0)).unwrap());
    let mut living = world
        .spawn_many(Spawn::within(kinds[0], [0.0; D], [SIDE; D]).with_speed(4.0), 150)
        .unwrap();
    for _ in 0..100 {
        edit(&mut world, &mut living, &kinds, &mut random);
        living.sort();
        assert_eq!(world.agents().map(|agent| agent.id()).collect::<Vec<_>>(), living);

        let (center, radius) = (point::<D>(&mut random), random.f32().powi(2) * SIDE);
        let heading = point::<D>(&mut random).map(|c| c - SIDE / 2.0);
        let angle = if random.bool() { 360.0 } else { random.f32() * 360.0 };
        let of: Vec<_> = kinds.into_iter().filter(|_| random.u8(..3) == 0).collect();
        let except = living[0];
        let query = Query::around(center).facing(heading, angle).except(except);
        let query = if of.is_empty() { query } else { query.of(of.clone()) };

        let found = world.find(query.clone().within(radius)).unwrap();
        assert!(found.is_sorted());
        let mut least = f64::INFINITY;
        for agent in world.agents() {
            let counts = (of.is_empty() || of.contains(&agent.kind())) && agent.id() != except;
            let way = offset(bounds, center, agent.position());
            let inside = depth(heading, way, radius, angle);
            assert!(inside.abs() < 1e-3 || found.contains(&agent.id()) == (counts && inside > 0.0));
            if counts && depth(heading, way, 1e9, angle) > 1e-3 {
                least = least.min(length(way));
            }
        }
        let nearest = world.nearest(query.clone()).unwrap().map(|id| world.agent(id).unwrap());
        assert!(nearest.is_none_or(|agent| world.find(query).unwrap().contains(&agent.id())));
        let got =
            nearest.map_or(f64::INFINITY, |agent| length(offset(bounds, center, agent.position())));
        assert!(got <= least + 1e-4, "found one at {got}, but one is at {least}");
    }
}

fn check_around_agents<const D: usize>(bounds: Bounds<D>) {
    let mut world = crowd(bounds, boid(120.0).with_view_range(12.0), 40, 1);
    let foes = world.add_kind(boid(270.0).with_radius(1.5)).unwrap();
    world.add_obstacle(Obstacle::box_between([12.0; D], [24.0; D])).unwrap();
    world.step(DT).unwrap();
    let spawned = world.spawn_many(Spawn::anywhere(foes), 40).unwrap();
    assert!(world.agents_of(foes).map(|foe| foe.id()).eq(spawned.iter().copied()));
    for me in world.agents() {
        let (id, away) = (me.id(), |other| world.distance(me.id(), other).unwrap());
        let around = Query::around(me.position()).except(id).within(9.0);
        assert_eq!(world.find(Query::near(id).within(9.0)), world.find(around));
        let mut seen = spawned.clone();
        seen.retain(|&foe| world.can_see(id, foe).unwrap());
        let nearest = seen.iter().copied().min_by(|&a, &b| away(a).total_cmp(&away(b)));
        assert_eq!(world.nearest(Query::seen_by(id).of([foes])), Ok(nearest));
        assert_eq!(world.find(Query::seen_by(id).of([foes])), Ok(seen));
        let way = offset(bounds, me.position(), world.agent(spawned[0]).unwrap().position());
        assert_near([away(spawned[0])], [length(way) as f32], 1e-4);
    }
    world.remove(spawned[0]).unwrap();
    let stale = Some(Error::StaleAgent(spawned[0]));
    assert_eq!(world.find(Query::near(spawned[0])).err(), stale);
    assert_eq!(world.distance(spawned[1], spawned[0]).err(), stale);
}

#[test]
fn queries_around_agents_match_brute_force() {
    check_around_agents(Bounds::wrap([SIDE; 2]));
    check_around_agents(Bounds::walls([SIDE; 3]));
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn queries_match_brute_force(edges in 0..3_usize, seed: u64) {
        check::<2>(edges, seed);
        check::<3>(edges, seed);
    }
}
