//! Friends make way, enemies and those who hold do not, and all that names agents can name teams.

use dunlin::{
    Awareness, Bounds, DebugRole, Error, Event, Figure, Kind, KindId, Navigate, Order, Query, Seek,
    Separation, Spawn, Status, Watch, Whom, World, steer,
};
use fastrand::Rng;

use crate::battlefield::{Battlefield, on_battlefields};
use crate::support::{DT, assert_near, assert_within, distance, most, open};
use crate::towns::seeds;

#[test]
fn a_line_of_enemies_stands_firm_and_one_of_friends_makes_way() {
    fn trial<const D: usize>(mut field: Battlefield<D>) {
        let (guards, count, team) =
            (field.random.usize(2..7), field.random.usize(4..40), 1 + field.random.u8(..2));
        field.cliff(&[[28.0, 28.0 + guards as f32 * 1.1]]);
        let (kind, goal) = (field.soldiers(Navigate::new()), field.at([80.0, 30.0]));
        let posts: Vec<_> = (0..guards).map(|nth| [50.0, 28.55 + nth as f32 * 1.1]).collect();
        let line: Vec<_> =
            posts.iter().map(|&post| field.spawn(kind, post, |own| own.with_team(team))).collect();
        let army = field.ranks(kind, [34.0, 27.0], count, |own| own.with_team(1).with_goal(goal));
        field.run(if team == 1 { 60.0 } else { 30.0 });
        assert_eq!(
            field.count(&army, |_, [x, _]| x > 52.0),
            if team == 1 { count } else { 0 },
            "seed {}",
            field.seed
        );
        if team == 2 {
            let moved = most(
                line.iter().zip(posts).map(|(&guard, post)| distance(field.place(guard), post)),
            );
            assert_within(moved, ..0.1, format!("seed {}: a guard's move", field.seed));
            assert_eq!(
                field.count(&army, |own, _| own.status() == Status::Arrived),
                0,
                "seed {}",
                field.seed
            );
        }
    }
    on_battlefields!(8, trial);
}

#[test]
fn attackers_surround_an_enemy_and_do_not_herd_it() {
    fn trial<const D: usize>(mut field: Battlefield<D>) {
        let (radius, count) = (field.between(0.8, 2.5), field.random.usize(20..50));
        let (ogre, kind) = (
            field.kind(field.body(radius, 2.0).with_behavior(Navigate::new())),
            field.soldiers(Navigate::new().with_target(Whom::enemies())),
        );
        let ogre = field.spawn(ogre, [50.0, 30.0], |own| own.with_team(2));
        let corner = [30.0, field.between(15.0, 40.0)];
        let army = field.ranks(kind, corner, count, |own| own.with_team(1));
        field.run(25.0);
        assert_within(
            distance(field.place(ogre), [50.0, 30.0]),
            ..0.1,
            format!("seed {}: the ogre's move", field.seed),
        );
        let (in_reach, places) = (
            field.count(&army, |_, at| distance(at, [50.0, 30.0]) < radius + 0.9),
            std::f32::consts::TAU * (radius + 0.5),
        );
        assert_within(
            in_reach as f32,
            (places * 0.78).floor()..,
            format!("seed {}: in reach, of {places} places", field.seed),
        );
    }
    on_battlefields!(8, trial);
}

#[test]
fn those_who_hold_stand_fast_and_routes_go_round_them_from_afar() {
    fn trial<const D: usize>(mut field: Battlefield<D>) {
        let (other, count) = (field.between(38.0, 52.0), field.random.usize(1..25));
        field.cliff(&[[28.0, 32.0], [other, other + 4.0]]);
        let (kind, goal) = (field.soldiers(Navigate::new()), field.at([80.0, 30.0]));
        let line: Vec<_> = (0..4)
            .map(|nth| {
                field.spawn(kind, [50.0, 28.5 + nth as f32], |own| own.with_goal(goal).holding())
            })
            .collect();
        let before: Vec<_> = line.iter().map(|&own| field.place(own)).collect();
        let army = field.ranks(kind, [20.0, 27.0], count, |own| own.with_goal(goal));
        let mut at_line = 0;
        field.watch(45.0, |field| {
            at_line = at_line.max(field.count(&army, |_, at| distance(at, [49.0, 30.0]) < 3.0))
        });
        assert_eq!(
            line.iter().map(|&own| field.place(own)).collect::<Vec<_>>(),
            before,
            "seed {}",
            field.seed
        );
        assert_eq!(
            (field.count(&army, |_, [x, _]| x > 52.0), at_line),
            (count, 0),
            "seed {}: through, and up to the line",
            field.seed
        );
        assert_eq!(field.count(&line, |own, _| own.status() == Status::Moving), 4);
        line.iter().for_each(|&own| field.world.set_hold(own, false).unwrap());
        field.run(15.0);
        assert_eq!(field.count(&line, |_, [x, _]| x > 70.0), 4, "seed {}", field.seed);
    }
    on_battlefields!(8, trial);
}

#[test]
fn a_stun_upsets_neither_a_group_nor_a_route() {
    let mut field = Battlefield::plane(0);
    field.cliff(&[[20.0, 40.0]]);
    let kind = field.soldiers(Navigate::new());
    let squad = field.ranks(kind, [10.0, 10.0], 9, |own| own);
    field.world.order(squad.iter().copied(), Order::to([90.0, 10.0])).unwrap();
    field.run(2.0);
    field.world.set_max_speed(squad[4], Some(0.0)).unwrap();
    let (start, mut upsets) = (field.place(squad[0]), 0);
    field
        .watch(6.0, |field| upsets += field.count(&squad, |own, _| own.status() != Status::Moving));
    assert_eq!(upsets, 0);
    assert_within(distance(field.place(squad[0]), start), 14.0.., "the way of the rest");
    assert!(field.world.route(squad[4]).unwrap().is_some());
    field.world.set_max_speed(squad[4], None).unwrap();
    field.run(40.0);
    assert_eq!(field.count(&squad, |own, [x, _]| own.status() == Status::Arrived && x > 85.0), 9);
}

/// Agents of three kinds and four teams, of which one is none.
fn mixed<const D: usize>(seed: u64, kind: impl Fn(&[KindId]) -> Kind<D>) -> World<D> {
    let mut random = Rng::with_seed(seed);
    let mut world =
        World::new([Bounds::open(), Bounds::wrap([60.0; D])][random.usize(..2)]).unwrap();
    let kinds = [(); 3].map(|()| world.add_kind(Kind::new()).unwrap());
    kinds.iter().for_each(|&id| world.update_kind(id, kind(&kinds)).unwrap());
    for _ in 0..random.usize(2..700) {
        let (team, spread) = (random.u8(..4), random.f32() * 30.0);
        let at = [(); D].map(|()| f32::from(team) * 9.0 + random.f32() * spread);
        world.spawn(Spawn::at(kinds[random.usize(..3)], at).with_team(team)).unwrap();
    }
    world
}

#[test]
fn the_nearest_enemy_or_friend_is_that_of_brute_force() {
    fn trial<const D: usize>(seed: u64) {
        let whom = |kinds: &[KindId]| {
            [
                Whom::enemies(),
                Whom::friends(),
                Whom::enemies().of(kinds[..2].to_vec()),
                Whom::team(3),
                Whom::enemies_of(1),
            ][seed as usize % 5]
        };
        let mut world = mixed::<D>(seed, |kinds| {
            Kind::new().with_max_speed(0.0).with_behavior(Seek::new().with_target(whom(kinds)))
        });
        world.step(DT).unwrap();
        let kinds = [0, 1, 2].map(|nth| KindId::from_index(nth).unwrap());
        for me in world.agents().step_by(7) {
            let counts = |other: &dunlin::Agent<D>| {
                let is_enemy_of = |team| team != 0 && other.team() != 0 && other.team() != team;
                other.id() != me.id()
                    && match seed % 5 {
                        0 => is_enemy_of(me.team()),
                        1 => me.team() != 0 && other.team() == me.team(),
                        2 => is_enemy_of(me.team()) && other.kind().index() < 2,
                        3 => other.team() == 3,
                        _ => is_enemy_of(1),
                    }
            };
            let all: Vec<_> = world.agents().filter(counts).map(|own| own.id()).collect();
            let wanted =
                all.iter().map(|&other| world.distance(me.id(), other).unwrap()).reduce(f32::min);
            let aim = world.explain(me.id()).unwrap().shapes.into_iter().find_map(|shape| {
                match shape.figure {
                    Figure::Ball(at, _) if shape.role == DebugRole::Aim => {
                        Some(distance(at, me.position()))
                    }
                    _ => None,
                }
            });
            assert_near([aim.unwrap_or(-1.0)], [wanted.unwrap_or(-1.0)], 1e-3);
            assert_eq!(
                world.find(Query::near(me.id()).among(whom(&kinds))).unwrap(),
                all,
                "seed {seed}"
            );
        }
    }
    seeds(15).for_each(|seed| (trial::<2>(seed), trial::<3>(seed)).0);
}

#[test]
fn neighbors_can_be_friends_or_enemies_of_any_kind() {
    for seed in seeds(6) {
        let wants_friends = seed % 2 == 0;
        let kind = Kind::<2>::new().with_behavior(Separation::new().among(if wants_friends {
            Whom::friends()
        } else {
            Whom::enemies()
        }));
        let mut world = open();
        // The second kind is added after the first has named all kinds.
        let (kinds, mut random) =
            ([(); 2].map(|()| world.add_kind(kind.clone()).unwrap()), Rng::with_seed(seed));
        for _ in 0..200 {
            world
                .spawn(
                    Spawn::at(kinds[random.usize(..2)], [random.f32() * 20.0, random.f32() * 20.0])
                        .with_team(1 + random.u8(..3)),
                )
                .unwrap();
        }
        let before: Vec<_> = world
            .agents()
            .map(|own| (own, kind.body(own.id().index() as u32, own.position()).unwrap()))
            .collect();
        world.step(DT).unwrap();
        for (me, body) in &before {
            let others = before
                .iter()
                .filter(|(other, _)| (other.team() == me.team()) == wants_friends)
                .map(|own| &own.1);
            let mut body = *body;
            let push = steer::separation(&body, others, 2.0).unwrap();
            steer::advance(&mut body, &[push], DT).unwrap();
            assert_near(world.agent(me.id()).unwrap().velocity(), body.velocity(), 1e-4);
        }
    }
}

#[test]
fn a_watch_notices_enemies_and_its_call_reaches_only_its_own_side() {
    for friends in [0, 300] {
        let mut world = open();
        let kind = world
            .add_kind(
                Kind::new().with_watch(Watch::new().with_target(Whom::enemies()).with_call(30.0)),
            )
            .unwrap();
        let mut spawn =
            |at: [f32; 2], team| world.spawn(Spawn::at(kind, at).with_team(team)).unwrap();
        let [guard, raider, comrade, third, _nobody] = [
            spawn([0.0, 0.0], 1),
            spawn([4.0, 0.0], 2),
            spawn([-20.0, 0.0], 1),
            spawn([0.0, 20.0], 3),
            spawn([1.0, 0.0], 0),
        ];
        (0..friends).for_each(|nth| _ = spawn([-1.0 - nth as f32 * 0.01, 0.0], 1));
        world.step(DT).unwrap();
        assert!(world.events().any(|event| matches!(event, Event::Noticed { agent, target, .. } if (agent, target) == (guard, raider))));
        assert_eq!(
            [comrade, third].map(|own| world.perception(own).unwrap().awareness()),
            [Awareness::Searching, Awareness::Idle]
        );
        world.set_team(raider, 1).unwrap();
        crate::support::run(&mut world, 0.5, 60.0);
        assert_ne!(world.perception(guard).unwrap().awareness(), Awareness::Alert);
    }
}

#[test]
fn bad_names_of_agents_are_refused() {
    let mut world = open::<2>();
    let kind = world.add_kind(Kind::new()).unwrap();
    let (agent, stranger) =
        (world.spawn(Spawn::at(kind, [0.0, 0.0])).unwrap(), KindId::from_index(9).unwrap());
    assert_eq!(world.set_goal(agent, Whom::from(stranger)), Err(Error::UnknownKind(stranger)));
    assert!(
        world
            .set_goal(agent, Whom::enemies().of([]))
            .unwrap_err()
            .to_string()
            .contains("lists no kind")
    );
    assert!(matches!(
        world.set_goal(agent, Whom::anybody().of([kind; 9])),
        Err(Error::TooMany { .. })
    ));
    assert!(
        world
            .find(Query::around([0.0, 0.0]).among(Whom::enemies()))
            .unwrap_err()
            .to_string()
            .contains("has no team")
    );
    assert!(world.add_kind(Kind::new().with_touch(stranger)).is_err());
    assert_eq!(world.agent(agent).unwrap().goal(), None);
}
