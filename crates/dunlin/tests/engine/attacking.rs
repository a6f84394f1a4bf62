//! Attacks on buildings, and from a range.

use dunlin::{Agent, Avoid, Blocks, Bounds, Kind, Navigate, Shape, Spawn, Status, World2};

use crate::battlefield::{Battlefield, on_battlefields};
use crate::support::{assert_near, assert_within, distance, dot, run, speed};
use crate::towns::{Town, runner, seeds};

fn has_arrived<const D: usize>(agent: Agent<D>, _: [f32; 2]) -> bool {
    agent.status() == Status::Arrived
}

#[test]
fn a_building_is_surrounded_from_the_near_side_and_the_rest_wait() {
    fn trial<const D: usize>(mut field: Battlefield<D>) {
        let (half, angle, count) = (
            [field.between(1.0, 5.0), field.between(1.0, 4.0)],
            field.between(0.0, 90.0),
            field.random.usize(8..70),
        );
        let mut size = field.along(half.map(|side| side * 2.0));
        if D == 3 {
            size[1] = 12.0;
        }
        let keep = field
            .world
            .add_obstacle(Shape::turned_box(field.at([50.0, 30.0]), size, angle))
            .unwrap();
        let (sine, cosine) = (if D == 2 { angle } else { -angle }).to_radians().sin_cos();
        let gap = |[x, y]: [f32; 2]| {
            let (x, y) = (x - 50.0, y - 30.0);
            distance(
                [
                    ((x * cosine + y * sine).abs() - half[0]).max(0.0),
                    ((y * cosine - x * sine).abs() - half[1]).max(0.0),
                ],
                [0.0; 2],
            )
        };
        let kind = field.soldiers(Navigate::new());
        let army = field.ranks(kind, [20.0, 24.0], count, |own| own.with_goal(keep));
        field.run(40.0);
        let (seed, places) = (field.seed, (half[0] + half[1]) * 4.0 + 3.4);
        let there = field.count(&army, has_arrived);
        assert_within(
            there as f32,
            (count as f32).min((places * 0.72).floor())..,
            format!("seed {seed}: at the edge, of {count} and {places} places"),
        );
        assert_eq!(
            field.count(&army, |own, at| has_arrived(own, at) && gap(at) > 0.77),
            0,
            "seed {seed}: arrived away from it"
        );
        // One may be trying a tight gap, and others stepping aside for it.
        assert_within(
            field.count(&army, |own, _| own.status() == Status::Waiting) as f32,
            (count - there) as f32 - 2.0..,
            format!("seed {seed}: waiting"),
        );
        assert_within(
            field.count(&army, |own, _| speed(&own) > 0.1 * field.unit) as f32,
            ..5.0,
            format!("seed {seed}: restless"),
        );
        assert_within(
            field.count(&army, |own, at| has_arrived(own, at) && at[0] < 50.0) as f32,
            there as f32 * 0.42..,
            format!("seed {seed}: on the near side"),
        );
        let faces = |own: Agent<D>, at: [f32; 2]| {
            gap([at[0] + own.heading()[0] * 0.3, at[1] + own.heading()[D - 1] * 0.3])
                < gap(at) - 0.28
        };
        let steps_aside = |own: Agent<D>| speed(&own) > 0.1 * field.unit;
        assert_eq!(
            field.count(&army, |own, at| has_arrived(own, at)
                && (faces(own, at) || steps_aside(own))),
            there,
            "seed {seed}: facing it"
        );

        // As some fall, those who wait take their places.
        let (fallen, rest): (Vec<_>, Vec<_>) =
            army.iter().partition(|&&own| field.agent(own).status() == Status::Arrived);
        fallen.iter().for_each(|&own| field.world.remove(own).unwrap());
        field.run(25.0);
        assert_within(
            field.count(&rest, has_arrived) as f32,
            (rest.len() as f32).min((places * 0.65).floor())..,
            format!("seed {seed}: the second wave"),
        );
        field.world.remove_obstacle(keep).unwrap();
        field.run(2.0);
        assert_eq!(
            field.count(&rest, |own, _| own.status() == Status::Moving),
            rest.len(),
            "seed {seed}"
        );
    }
    on_battlefields!(8, trial);
}

#[test]
fn archers_each_find_a_place_in_range() {
    fn trial<const D: usize>(mut field: Battlefield<D>) {
        let (range, count) = (field.between(5.0, 12.0), field.random.usize(5..45));
        let (foe, kind) = (
            field.kind(field.body(0.5, 3.0)),
            field.soldiers(
                Navigate::new().with_range(range * field.unit).with_min_range(2.5 * field.unit),
            ),
        );
        let foe = field.spawn(foe, [60.0, 30.0], |own| own.with_team(2));
        let army = field.ranks(kind, [25.0, 25.0], count, |own| own.with_team(1).with_goal(foe));
        field.run(35.0);
        let can_shoot = |own: Agent<D>, at| {
            has_arrived(own, at)
                && (2.5..=range)
                    .contains(&(distance(own.position(), field.agent(foe).position()) / field.unit))
        };
        assert_eq!(field.count(&army, can_shoot), count, "seed {}", field.seed);
        assert_eq!(
            field.count(&army, |own, _| speed(&own) > 0.0),
            0,
            "seed {}: restless",
            field.seed
        );
    }
    on_battlefields!(8, trial);
}

#[test]
fn an_archer_shoots_over_a_fence_and_goes_round_a_wall() {
    for (blocks, walk) in [(Blocks::Movement, 0.0..0.1), (Blocks::All, 40.0..70.0)] {
        let mut field = Battlefield::plane(0);
        field
            .world
            .add_obstacle(field.block([49.0, 3.0], [51.0, 60.0]).with_blocks(blocks))
            .unwrap();
        let kind = field.soldiers(Navigate::new().with_range(6.0));
        let foe = field.spawn(kind, [52.5, 30.0], |own| own);
        let archer = field.spawn(kind, [48.0, 30.0], |own| own.with_goal(foe));
        let (mut last, mut walked) = ([48.0, 30.0], 0.0);
        field.watch(25.0, |field| {
            walked +=
                distance(std::mem::replace(&mut last, field.place(archer)), field.place(archer))
        });
        assert_within(walked, walk, format!("{blocks:?}"));
        assert_eq!(field.agent(archer).status(), Status::Arrived);
    }
}

#[test]
fn an_archer_with_a_range_of_its_own_keeps_its_distance_from_a_slower_enemy() {
    fn trial<const D: usize>(mut field: Battlefield<D>) {
        let (kind, ogre) = (
            field.soldiers(Navigate::new()),
            field.kind(field.body(0.5, 1.2).with_behavior(Navigate::new())),
        );
        let archer = field.spawn(kind, [30.0, 30.0], |own| own.with_team(1));
        let ogre = field.spawn(ogre, [15.0, 28.0], |own| own.with_team(2).with_goal(archer));
        field.world.set_goal(archer, ogre).unwrap();
        field.world.set_range(archer, Some([5.0, 9.0].map(|own| own * field.unit))).unwrap();
        let (mut nearest, mut shooting) = (f32::MAX, 0.0);
        field.watch(30.0, |field| {
            nearest = nearest.min(distance(field.place(archer), field.place(ogre)));
            shooting += f32::from(field.agent(archer).status() == Status::Arrived) / field.rate;
        });
        assert_within(nearest, 4.2.., format!("seed {}: the least distance", field.seed));
        assert_within(shooting, 10.0.., format!("seed {}: seconds in range", field.seed));
    }
    on_battlefields!(4, trial);
}

/// The independent answer is a lattice of places: is any of them in reach, and joined to the start?
#[test]
fn in_random_towns_an_attacker_arrives_only_in_reach_and_wherever_it_can() {
    for seed in seeds(6) {
        let mut town = Town::new(seed);
        let (unit, mut attackers) = (town.unit, Vec::new());
        let (kind, range) = (town.world.add_kind(runner(0.4, unit)).unwrap(), 5.0 * unit);
        for _ in 0..16 {
            let (from, to) = (town.point(), town.point());
            let [agent, foe] = [from, to].map(|at| town.world.spawn(Spawn::at(kind, at)).unwrap());
            town.world
                .set_goal(agent, foe)
                .and(town.world.set_range(agent, Some([0.0, range])))
                .unwrap();
            attackers.push((agent, town.world.agent(foe).unwrap().position()));
        }
        crate::support::run(&mut town.world, 40.0, 30.0);
        let mesh = town.world.navmesh(kind).unwrap();
        for (agent, foe) in attackers {
            let (agent, obstacles) = (town.world.agent(agent).unwrap(), town.world.obstacles());
            let can_shoot = |at: [f32; 2], range: f32| {
                distance(at, foe) <= range && obstacles.line_of_sight(at, foe).unwrap()
            };
            let lattice = (0..121).map(|nth| {
                [foe[0] + (nth % 11 - 5) as f32 * unit, foe[1] + (nth / 11 - 5) as f32 * unit]
            });
            let places: Vec<_> = lattice
                .filter(|&at| {
                    can_shoot(at, range * 0.9) && mesh.nearest(at, 0.0).unwrap().is_some()
                })
                .collect();
            let could = places
                .iter()
                .filter(|&&at| mesh.route_to_any(agent.position(), [at]).unwrap().is_some())
                .count()
                > 2;
            assert_eq!(
                agent.status() == Status::Arrived,
                can_shoot(agent.position(), range),
                "seed {seed}"
            );
            assert!(
                agent.status() == Status::Arrived
                    || (!could && agent.status() == Status::Unreachable),
                "seed {seed}: {agent:?}"
            );
        }
    }
}

#[test]
fn a_walled_in_building_is_unreachable_and_bad_ranges_are_refused() {
    let mut field = Battlefield::plane(0);
    field.cliff(&[]);
    let (keep, kind) = (field.build([70.0, 20.0], [75.0, 25.0]), field.soldiers(Navigate::new()));
    let agent = field.spawn(kind, [30.0, 22.0], |own| own.with_goal(keep));
    field.run(10.0);
    assert_eq!(field.agent(agent).status(), Status::Unreachable);
    assert_near(field.place(agent), [47.5, 22.0], 0.1);
    for range in [[0.0, 0.0], [5.0, 4.0], [-1.0, 4.0], [0.0, f32::NAN]] {
        assert!(field.world.set_range(agent, Some(range)).is_err());
    }
    assert!(
        field
            .world
            .add_kind(field.body(0.5, 1.0).with_behavior(Navigate::new().with_min_range(2.0)))
            .is_err()
    );
}

#[test]
fn an_agent_turns_to_face_once_it_has_arrived_and_tells_what_it_wanted() {
    fn trial<const D: usize>(mut field: Battlefield<D>) {
        field.cliff(&[[29.4, 30.6]]);
        let (kind, goal) = (field.soldiers(Navigate::new()), field.at([70.0, 30.0]));
        let guard = field.spawn(kind, [50.0, 30.0], |own| own.with_team(2));
        let agent = field.spawn(kind, [44.0, 30.0], |own| own.with_team(1).with_goal(goal));
        field.world.set_facing(agent, Some(field.along([0.0, -2.0]))).unwrap();
        field.run(3.0);
        assert_within(speed(&field.agent(agent)) / field.unit, ..1.5, "its speed at the guard");
        assert_near(field.flat(field.world.desired_velocity(agent).unwrap()), [3.0, 0.0], 0.5);
        field.world.remove(guard).unwrap();
        field.run(4.0);
        assert_within(field.agent(agent).heading()[0], 0.99.., "its heading on the way");
        field.run(8.0);
        assert_within(
            dot(field.agent(agent).heading(), field.agent(agent).facing().unwrap()),
            0.9999..,
            "its heading at the goal",
        );
        assert_near(field.flat(field.world.desired_velocity(agent).unwrap()), [0.0; 2], 1e-3);
    }
    on_battlefields!(4, trial);
}

#[test]
fn nobody_is_reached_or_touched_through_a_thin_wall() {
    fn trial<const D: usize>(mut field: Battlefield<D>) {
        field.build([50.0, 25.0], [50.02, 35.0]);
        let kind = field.kind(
            field.body(0.5, 3.0).with_touch(dunlin::Whom::enemies()).with_behavior(Navigate::new()),
        );
        let foe = field.spawn(kind, [50.53, 30.0], |own| own.with_team(2).holding());
        let soldier = field.spawn(kind, [49.49, 30.0], |own| own.with_team(1).with_goal(foe));
        field.watch(12.0, |field| {
            let touches =
                field.world.events().any(|event| matches!(event, dunlin::Event::Touched { .. }));
            assert!(
                field.place(soldier)[0] > 50.0
                    || !(touches || field.agent(soldier).status() == Status::Arrived)
            );
        });
        assert_eq!(field.agent(soldier).status(), Status::Arrived);
    }
    on_battlefields!(4, trial);
}

#[test]
fn a_building_is_attacked_across_a_seam() {
    let mut world = dunlin::World2::new(dunlin::Bounds::wrap([60.0, 40.0])).unwrap();
    let keep = world.add_obstacle(Shape::box_between([0.0, 15.0], [4.0, 25.0])).unwrap();
    let soldier = crate::support::add(&mut world, runner(0.5, 1.0), [55.0, 20.0], [0.0; 2]);
    world.set_goal(soldier, keep).unwrap();
    crate::support::run(&mut world, 4.0, 30.0);
    let soldier = world.agent(soldier).unwrap();
    assert_eq!(soldier.status(), Status::Arrived);
    assert_near(soldier.position(), [59.4, 20.0], 0.7);
}

#[test]
fn those_who_wait_for_a_place_do_so_before_their_own_archers_and_not_behind_them() {
    let mut world = World2::new(Bounds::walls([40.0, 8.0])).unwrap();
    let unit = Kind::new().with_radius(0.35).with_max_speed(2.6).with_avoid(Avoid::new());
    let unit = world.add_kind(unit.with_behavior(Navigate::new())).unwrap();
    let foe = world.spawn(Spawn::at(unit, [38.0, 4.0]).with_team(2).holding()).unwrap();
    let mut send = |from: f32, count, range| {
        let camp = Spawn::within(unit, [from, 0.5], [from + 5.0, 7.5]).with_team(1).with_goal(foe);
        let band = world.spawn_many(camp, count).unwrap();
        band.iter().for_each(|&own| world.set_range(own, Some([0.0, range])).unwrap());
        run(&mut world, 30.0, 20.0);
        band
    };
    send(28.0, 14, 1.2);
    send(10.0, 24, 17.0);
    let latecomers = send(2.0, 12, 1.2);
    run(&mut world, 20.0, 20.0);
    for own in latecomers {
        assert_within(world.distance(own, foe).unwrap(), ..10.0, "from the foe");
    }
}
