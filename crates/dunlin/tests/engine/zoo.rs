//! One world with every behavior, body and shape. It has the same bits however it is run, and the
//! same motion in any unit of length.

use dunlin::*;
use proptest::prelude::*;

use crate::refusals::extreme;
use crate::same_bits::one_checksum;
use crate::support::*;

fn behaviors<const D: usize>(unit: f32, boss: AgentId, bosses: KindId) -> Vec<Vec<Behavior<D>>> {
    let at = |x: f32, y: f32| std::array::from_fn::<f32, D, _>(|axis| [x, y, 9.0][axis] * unit);
    let square = [at(5.0, 5.0), at(35.0, 5.0), at(35.0, 35.0), at(5.0, 35.0)];
    let restless = Custom::from_fn(1, |member| {
        member.state()[0] += member.random() * member.neighbors().len() as f32;
        let (body, flees) = (*member.body(), member.state()[0] % 8.0 < 4.0);
        let goal = member.goal().unwrap_or(body.position());
        if flees { steer::flee(&body, goal, None) } else { steer::seek(&body, goal) }
    });
    let feel = || AvoidObstacles::new().with_priority(1).into();
    vec![
        vec![Arrive::new().into(), Separation::new().into(), feel()],
        vec![Pursue::new().with_target(bosses).into(), Wander::new().into(), feel()],
        vec![
            Evade::new().with_target(boss).into(),
            Contain::ball(at(20.0, 20.0), 18.0 * unit).into(),
        ],
        vec![Intercept::new().with_target(boss).into()],
        vec![Hide::new().with_target(boss).into(), feel(), Face::new().into()],
        vec![
            FollowPath::new(Path::network(square, [[0, 1], [1, 2], [2, 3], [0, 2]]).unwrap())
                .into(),
            Queue::new().into(),
        ],
        vec![
            FollowLeader::new().with_target(boss).into(),
            Alignment::new().into(),
            Cohesion::new().into(),
        ],
        vec![
            OffsetPursuit::new().with_target(boss).into(),
            Interpose::against(bosses).into(),
            MatchVelocity::new().with_target(boss).into(),
        ],
        vec![
            FollowField::new(|at: [f32; D]| at.map(|c| -c)).into(),
            restless.into(),
            Contain::new().into(),
        ],
    ]
}

pub fn zoo<const D: usize>(unit: f32, bounds: Bounds<D>, each: usize) -> World<D> {
    let at = |x: f32, y: f32| std::array::from_fn::<f32, D, _>(|axis| [x, y, x][axis] * unit);
    let mut world = World::new(bounds).unwrap();
    world.add_obstacle(Shape::Ball { center: at(12.0, 20.0), radius: 4.0 * unit }).unwrap();
    world
        .add_obstacle(
            Obstacle::box_between(at(24.0, 8.0), at(28.0, 16.0)).with_velocity(at(0.0, 1.0)),
        )
        .unwrap();
    match D {
        2 => world.add_obstacle(Shape::Polygon(vec![
            at(25.0, 25.0),
            at(33.0, 26.0),
            at(28.0, 28.0),
            at(27.0, 41.0),
        ])),
        _ => world.add_obstacle(Obstacle::plane(at(0.0, 2.0), flat(0.1, 1.0))),
    }
    .unwrap();
    let body = Kind::new().with_radius(0.5 * unit);
    let bosses = world.add_kind(body.clone().with_behavior(Wander::new())).unwrap();
    let boss = world.spawn_many(Spawn::at(bosses, at(20.0, 20.0)), 3).unwrap()[0];
    let flier = body.clone().with_turn_rate(120.0).with_min_speed(unit);
    let flier = if D == 3 { flier.with_pitch_limit(30.0).with_bank(30.0) } else { flier };
    for body in [body.clone(), flier, body.with_drag(0.5).with_min_speed(0.5 * unit)] {
        for behaviors in behaviors(unit, boss, bosses) {
            let kind = world
                .add_kind(behaviors.into_iter().fold(body.clone(), Kind::with_behavior))
                .unwrap();
            let spawn = Spawn::within(kind, at(0.0, 0.0), at(40.0, 40.0));
            world.spawn_many(spawn.with_speed(unit).with_goal(at(20.0, 10.0)), each).unwrap();
        }
    }
    world
}

#[test]
fn the_same_bits_on_any_lanes_and_threads() {
    one_checksum(30, || zoo(1.0, Bounds::wrap([40.0; 2]), 83));
    one_checksum(30, || zoo(1.0, Bounds::walls([40.0; 3]), 83));
}

#[test]
fn the_same_events_on_any_threads() {
    let [one, many] = [1, 3].map(|threads| {
        let mut world = zoo(1.0, Bounds::walls([40.0; 2]), 120);
        world.set_threads(threads).unwrap();
        events(&mut world, 2.0, 20.0)
    });
    assert!(one.len() > 20 && one == many);
}

#[test]
fn the_same_motion_with_every_length_32_times_larger() {
    fn check<const D: usize>() {
        let [small, large] = [1.0, 32.0].map(|unit| {
            let mut world = zoo::<D>(unit, Bounds::walls([40.0 * unit; D]), 4);
            run(&mut world, 12.0, 30.0);
            world
                .agents()
                .map(|agent| (agent.kind(), agent.position().map(|c| c / unit)))
                .collect::<Vec<_>>()
        });
        for (small, large) in small.into_iter().zip(large) {
            assert!(distance(small.1, large.1) < 1e-3, "{small:?} against {large:?}");
        }
    }
    check::<2>();
    check::<3>();
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn the_extremes_that_are_allowed_stay_finite(
        [radius, mass, top, response, force, turn] in prop::array::uniform6(prop_oneof![4 => extreme(), 1 => Just(0.0)]),
        dt in prop::sample::select(vec![1e-20, 1e-4, DT, 60.0]),
        unit in prop::sample::select(vec![1e-4, 1.0, 1e6]),
    ) {
        let mut world = zoo::<3>(unit, Bounds::open(), 2);
        for id in world.agents().map(|agent| agent.kind()).collect::<Vec<_>>() {
            let kind = world.kind(id).unwrap().clone().with_radius(radius.max(1e-6)).with_mass(mass.max(1e-6));
            let kind = kind.with_max_speed(top).with_response(response.max(1e-6)).with_max_force(force * 1e9);
            let kind = if kind.min_speed() > 0.0 { kind.with_min_speed(top) } else { kind };
            world.update_kind(id, if id.index() % 2 == 0 { kind.with_turn_rate(turn) } else { kind }).unwrap();
        }
        for agent in tracks(&mut world, dt * 4.0, 1.0 / dt).concat() {
            prop_assert!(agent.position().iter().all(|c| c.abs() <= 1e9) && speed(&agent) <= top * 1.001, "{agent:?}");
            prop_assert!((dot(agent.heading(), agent.heading()) - 1.0).abs() < 1e-3 && agent.rotation()[3].is_finite(), "{agent:?}");
        }
    }
}
