//! One car finding its way.

use std::collections::{BTreeSet, VecDeque};
use std::f32::consts::TAU;

use dunlin::*;

use crate::support::*;

#[test]
fn a_car_backs_up_to_turn_in_a_lane_in_any_unit_and_at_any_rate() {
    for (unit, rate) in [(1.0, 60.0), (1.0, 10.0), (1.0, 240.0), (32.0, 30.0), (0.01, 30.0)] {
        let mut world = room([40.0 * unit, 8.0 * unit]);
        let kind = car(2.0 * unit)
            .with_radius(unit)
            .with_max_speed(6.0 * unit)
            .with_turn_radius(5.0 * unit);
        let goal = [5.0 * unit, 4.0 * unit];
        let agent = send(&mut world, kind, [[30.0 * unit, 4.0 * unit], [1.0, 0.0], goal]);
        world.set_facing(agent, Some([-1.0, 0.0])).unwrap();
        let log = arrive(&mut world, agent, goal, 20.0, rate);
        assert!(log.ticks_in_reverse > 0, "{log:?}");
        assert!(
            distance(world.agent(agent).unwrap().heading(), [-1.0, 0.0]) < 0.05,
            "{unit} {rate}"
        );
    }
}

fn corner(kind: Kind<2>) -> (World2, AgentId) {
    let mut world = room([40.0; 2]);
    block(&mut world, [0.0, 8.0], [32.0, 40.0]);
    let agent = send(&mut world, kind, [[4.0, 4.0], [1.0, 0.0], [36.0, 36.0]]);
    (world, agent)
}

#[test]
fn a_car_swings_wide_for_a_corner() {
    // From the middle of the lane, this circle would cut the corner.
    for turn_radius in [6.0, 15.0] {
        let (mut world, agent) = corner(car(0.0).with_turn_radius(turn_radius));
        arrive(&mut world, agent, [36.0, 36.0], 12.0, 60.0);
    }
}

#[test]
fn a_car_slows_for_a_bend_that_its_force_cannot_take() {
    let (mut world, agent) = corner(car(0.0).with_max_speed(12.0).with_max_force(6.0));
    let (mut last, mut fastest, mut at_corner) = ([0.0; 2], 0.0, 0.0);
    watch(&mut world, 20.0, 60.0, |world| {
        let now = world.agent(agent).unwrap();
        assert!(distance(last, now.velocity()) * 60.0 < 6.01, "{now:?}");
        (last, fastest) = (now.velocity(), speed(&now).clamp(fastest, f32::MAX));
        at_corner = if now.heading()[0] > 0.7 { speed(&now) } else { at_corner };
        all_arrived(world)
    });
    assert!(all_arrived(&world) && fastest > 8.0 && at_corner < 4.5, "{fastest} {at_corner}");
}

#[test]
fn a_car_with_no_drivable_way_says_so() {
    let mut lane = room([40.0, 8.0]);
    let turning = send(&mut lane, car(0.0), [[30.0, 4.0], [1.0, 0.0], [5.0, 4.0]]);
    for (mut world, agent) in [(lane, turning), corner(car(0.0).with_turn_radius(30.0))] {
        watch(&mut world, 12.0, 30.0, |_| false);
        let now = world.agent(agent).unwrap();
        assert_eq!((now.status(), speed(&now)), (Status::Unreachable, 0.0));
        assert!(!world.route(agent).unwrap().unwrap().reaches_goal());
    }
}

#[test]
fn a_car_takes_the_long_way_if_the_short_one_is_too_crooked() {
    let mut world = room([70.0, 60.0]);
    for [min, max] in [
        [[30.0, 0.0], [32.0, 14.0]],
        [[30.0, 17.0], [38.0, 45.0]],
        [[35.0, 6.0], [38.0, 17.0]],
        [[32.0, 0.0], [38.0, 3.0]],
    ] {
        block(&mut world, min, max);
    }
    assert!(world.find_route([10.0, 15.0], [55.0, 5.0], 1.0).unwrap().length() < 60.0);
    let agent = send(&mut world, car(0.0), [[10.0, 15.0], [1.0, 0.0], [55.0, 5.0]]);
    assert!(arrive(&mut world, agent, [55.0, 5.0], 25.0, 30.0).driven > 80.0);
}

#[test]
fn a_long_trip_is_planned_a_stretch_at_a_time_without_stopping() {
    let (mut world, mut dice) = (open(), dice(1));
    for nth in 0..150 {
        let center =
            [20.0 + (nth / 3) as f32 * 20.0, (nth % 3) as f32 * 20.0 - 26.0 + dice() * 12.0];
        world.add_obstacle(Obstacle::circle(center, 2.0 + dice() * 2.0)).unwrap();
    }
    let agent = send(&mut world, car(0.0), [[0.0; 2], [1.0, 0.0], [1020.0, 0.0]]);
    watch(&mut world, 1.0, 15.0, |_| false);
    let route = world.route(agent).unwrap().unwrap();
    let points: Vec<_> = route.points().collect();
    assert!(route.reaches_goal() && points[points.len() - 2][0] < 300.0, "{points:?}");
    assert!(arrive(&mut world, agent, [1020.0, 0.0], 180.0, 15.0).driven < 1060.0);
}

#[test]
fn a_car_goes_round_a_long_alley_that_only_a_walker_fits() {
    let mut world = room([320.0, 60.0]);
    block(&mut world, [100.0, 0.0], [260.0, 9.0]);
    block(&mut world, [100.0, 11.02], [260.0, 45.0]);
    let agent = send(&mut world, car(0.0), [[10.0, 10.0], [1.0, 0.0], [300.0, 10.0]]);
    arrive(&mut world, agent, [300.0, 10.0], 70.0, 15.0);
}

#[test]
fn a_car_heeds_the_costs_of_areas_and_takes_no_link() {
    let mut world = room([80.0, 50.0]);
    let mud = Shape::Box { min: [25.0, 0.0], max: [45.0, 30.0] };
    world.add_area(Area::new(mud).with_cost(8.0)).unwrap();
    world.add_link(Link::between([15.0, 10.0], [60.0, 10.0]).with_cost(0.1)).unwrap();
    let agent = send(&mut world, car(0.0), [[5.0, 10.0], [1.0, 0.0], [70.0, 10.0]]);
    assert!(arrive(&mut world, agent, [70.0, 10.0], 20.0, 30.0).driven > 75.0);
}

/// A floor, a deck above its near end, and a ramp down from that.
pub fn garage() -> World3 {
    let slab = |x: [f32; 2], y: [f32; 2], z: [f32; 2]| {
        [[x[0], y[0], z[0]], [x[0], y[0], z[1]], [x[1], y[1], z[1]], [x[1], y[1], z[0]]]
    };
    let quads = [
        slab([0.0, 70.0], [0.0; 2], [0.0, 24.0]),
        slab([0.0, 20.0], [6.0; 2], [0.0, 24.0]),
        slab([20.0, 45.0], [6.0, 0.0], [0.0, 7.0]),
    ];
    let triangles =
        (0..3).flat_map(|nth| [[0, 1, 2], [0, 2, 3]].map(|own| own.map(|corner| nth * 4 + corner)));
    let mut world = World3::new(Bounds::open()).unwrap();
    world
        .set_ground(Some(
            Ground::bake(quads.concat(), triangles, &GroundOptions::new(1.0)).unwrap(),
        ))
        .unwrap();
    world
}

#[test]
fn a_car_takes_the_ramp_to_the_deck_above_it() {
    for reverse_speed in [0.0, 2.0] {
        let (mut world, goal) = (garage(), [8.0, 6.0, 18.0]);
        let agent = send(&mut world, car(reverse_speed), [[8.0, 0.0, 18.0], [1.0, 0.0, 0.0], goal]);
        world.set_facing(agent, Some([0.0, 0.0, 1.0])).unwrap();
        assert!(arrive(&mut world, agent, goal, 30.0, 30.0).driven > 80.0);
        assert!(distance(world.agent(agent).unwrap().heading(), [0.0, 0.0, 1.0]) < 0.05);
    }
}

const SIDE: f32 = 50.0;

/// Boxes with round corners, each as its center, its half size and its rounding. One with no size is a circle.
struct Yard(Vec<([f32; 2], [f32; 2], f32)>);

impl Yard {
    fn clearance(&self, [x, y]: [f32; 2]) -> f32 {
        let gaps = self.0.iter().map(|&(center, half, round)| {
            let outside = [(x - center[0]).abs() - half[0], (y - center[1]).abs() - half[1]];
            distance(outside.map(|own| own.clamp(0.0, SIDE)), [0.0; 2]) - round
        });
        gaps.chain([x, y, SIDE - x, SIDE - y]).min_by(f32::total_cmp).unwrap()
    }

    /// Breadth first, all the poses that a car gets to with half its radius, and a quarter of its turning radius, to spare.
    fn poses_from(&self, start: [f32; 3], turn_radius: f32, reverses: bool) -> Vec<[f32; 3]> {
        let (mut seen, mut waiting, mut poses) =
            (BTreeSet::new(), VecDeque::from([start]), Vec::new());
        while let Some(pose) = waiting.pop_front() {
            poses.push(pose);
            for step in [0.5, -0.5].into_iter().take(1 + usize::from(reverses)) {
                for turn in [0.0, 1.0, -1.0].map(|side| side * step / (turn_radius * 1.25)) {
                    let end = (0..4).try_fold(pose, |[x, y, angle], _| {
                        let (sine, cosine) = libm::sincosf(angle + turn * 0.5);
                        let to = [x + cosine * step, y + sine * step];
                        (self.clearance(to) >= 1.5).then_some([
                            to[0],
                            to[1],
                            (angle + turn).rem_euclid(TAU),
                        ])
                    });
                    let cell = |[x, y, angle]: [f32; 3]| {
                        [x / 1.4, y / 1.4, angle / TAU * 32.0].map(|own| own as i32)
                    };
                    waiting.extend(end.filter(|&end| seen.insert(cell(end))));
                }
            }
        }
        poses
    }
}

#[test]
fn cars_arrive_wherever_a_brute_force_search_finds_a_way_with_room_to_spare() {
    let (mut failures, mut trips) = (Vec::new(), 0);
    for seed in seeds(6) {
        let mut dice = dice(seed);
        let yard = Yard(Vec::from_iter((0..10 + seed % 8).map(|nth| {
            let (center, [long, short]) =
                ([dice() * SIDE, dice() * SIDE], [2.0 + dice() * 8.0, 0.3 + dice() * 2.0]);
            [
                (center, [long, short], 0.0),
                (center, [short, long], 0.0),
                (center, [0.0; 2], short * 1.5),
            ][nth as usize % 3]
        })));
        let mut places = std::iter::repeat_with(|| [dice() * SIDE, dice() * SIDE, dice() * TAU]);
        let start = places.find(|own| yard.clearance([own[0], own[1]]) > 3.0).unwrap();
        let (turn_radius, reverses) = (2.0 + dice() * 5.0, seed % 2 == 0);
        let poses = yard.poses_from(start, turn_radius, reverses);
        let heading = |[_, _, angle]: [f32; 3]| [libm::cosf(angle), libm::sinf(angle)];
        // The last is the hardest to get to.
        for (nth, share) in [dice(), dice(), dice(), 1.0].into_iter().enumerate() {
            let end = poses[((poses.len() - 1) as f32 * share) as usize];
            let mut world = room([SIDE; 2]);
            for &([x, y], [wide, high], round) in &yard.0 {
                let shape = Obstacle::box_between([x - wide, y - high], [x + wide, y + high]);
                world
                    .add_obstacle(if round > 0.0 { Obstacle::circle([x, y], round) } else { shape })
                    .unwrap();
            }
            let kind = car(if reverses { 3.0 } else { 0.0 }).with_turn_radius(turn_radius);
            let kind = kind.with_max_force([24.0, 6.0][seed as usize / 2 % 2]);
            let agent =
                send(&mut world, kind, [[start[0], start[1]], heading(start), [end[0], end[1]]]);
            let facing = (nth % 2 == seed as usize / 4 % 2).then(|| heading(end));
            world.set_facing(agent, facing).unwrap();
            watch(&mut world, 120.0, [30.0, 15.0, 60.0][seed as usize % 3], |world| {
                let now = world.agent(agent).unwrap();
                assert!(yard.clearance(now.position()) > 0.99, "seed {seed}: {now:?} is in a wall");
                all_arrived(world) || now.status() == Status::Unreachable
            });
            let now = world.agent(agent).unwrap();
            let is_there = now.status() == Status::Arrived
                && distance(now.position(), [end[0], end[1]]) < 0.3
                && facing.is_none_or(|way| distance(way, now.heading()) < 0.1);
            failures.extend(
                (!is_there)
                    .then(|| format!("seed {seed}, trip {nth} to {end:?} {facing:?}: {now:?}")),
            );
            trips += 1;
        }
    }
    assert!(failures.is_empty(), "{} of {trips}: {failures:#?}", failures.len());
}
