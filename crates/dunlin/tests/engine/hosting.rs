//! Planning apart from moving, explanations, and the pure functions beside the world.

use dunlin::steer::{self, Memory, Steering};
use dunlin::*;

use crate::support::*;
use crate::zoo::zoo;

#[test]
fn planning_and_advancing_give_the_bits_of_a_step() {
    let [mut whole, mut halves] = [0, 1].map(|_| zoo(1.0, Bounds::wrap([40.0; 2]), 9));
    for _ in 0..150 {
        whole.step(0.05).unwrap();
        halves.plan(0.05).unwrap();
        halves.advance(0.05).unwrap();
        assert_eq!(whole.checksum(), halves.checksum());
        assert!(whole.events().eq(halves.events()));
        let query = Query::around([20.0, 20.0]).within(6.0);
        assert_eq!(whole.find(query.clone()), halves.find(query));
    }
}

#[test]
fn a_plan_moves_nobody_and_its_force_is_the_sum_of_the_contributions() {
    let mut world = zoo(1.0, Bounds::walls([40.0; 3]), 9);
    let moving = world.obstacles().iter().nth(1).unwrap().0;
    world.remove_obstacle(moving).unwrap();
    run(&mut world, 1.0, 30.0);
    let before: Vec<_> = world.agents().collect();
    world.plan(DT).unwrap();
    let (mut checked, checksum) = (0, world.checksum());
    for (old, new) in before.iter().zip(world.agents()) {
        assert_eq!(old.position(), new.position());
        let parts = world.explain(old.id()).unwrap().contributions;
        // Other bodies add drag or hold a least speed, and at top speed the limit takes a part.
        if world.kind(old.kind()).unwrap().min_speed() == 0.0
            && speed(&new) < new.max_speed() * 0.999
        {
            let sum = [0, 1, 2].map(|axis| parts.iter().map(|part| part.force[axis]).sum());
            assert_near(sum, world.force(old.id()).unwrap(), 1e-3);
            checked += 1;
        }
    }
    assert!(checked > 50 && world.checksum() == checksum);
}

#[test]
fn shapes_show_forces_feelers_and_paths() {
    let path = FollowPath::new(Path::once([[0.0, 0.0], [9.0, 0.0]]).unwrap());
    let (mut world, id) = alone(
        Kind::new().with_behavior(path).with_behavior(AvoidObstacles::new().with_priority(1)),
        [2.0, 0.0],
    );
    assert_eq!(world.explain(id), Ok(Explanation::default()));
    world.add_obstacle(Obstacle::circle([2.0, 0.0], 1.0)).unwrap();
    world.step(DT).unwrap();
    let Explanation { contributions, shapes, .. } = world.explain(id).unwrap();
    let said: Vec<_> =
        contributions.iter().map(|part| (part.behavior, part.change.is_some())).collect();
    assert_eq!(said, [("follow_path", false), ("avoid_obstacles", true)]);
    for role in [DebugRole::Force, DebugRole::Feeler, DebugRole::BlockedFeeler, DebugRole::Aim] {
        assert!(shapes.iter().any(|shape| shape.role == role), "{role:?}");
    }
    assert!(
        shapes.iter().any(|shape| (shape.role, shape.figure)
            == (DebugRole::Path, Figure::Line([0.0; 2], [9.0, 0.0])))
    );
}

type Pure = Box<dyn FnMut(&Body<2>, &Body<2>, &Obstacles<2>) -> Result<Vec<Steering<2>>, Error>>;

#[test]
fn the_pure_functions_give_the_bits_of_the_world() {
    let (goal, path) = (
        [14.0, 0.5],
        FollowPath::new(Path::looped([[0.0, 3.0], [9.0, 4.0], [2.0, -6.0]]).unwrap()),
    );
    let [mut flank, mut place, mut cover, mut detour] = std::array::from_fn(|_| Memory::new());
    let (seek, pen) = (Seek::new().with_target(goal), Contain::ball([0.0; 2], 4.0));
    let swirl = |[x, y]: [f32; 2]| [1.0 - y, x];
    let cases: Vec<(Vec<Behavior<2>>, Pure)> = vec![
        (
            vec![Arrive::new().with_target(goal).into()],
            Box::new(move |me, _, _| Ok(vec![steer::arrive(me, goal, 0.0, DT)?])),
        ),
        (vec![Pursue::new().into()], Box::new(|me, it, _| Ok(vec![steer::pursue(me, it)]))),
        (vec![Evade::new().into()], Box::new(|me, it, _| Ok(vec![steer::evade(me, it, None)?]))),
        (
            vec![Intercept::new().into()],
            Box::new(|me, it, _| Ok(vec![steer::intercept(me, it, DT)?])),
        ),
        (
            vec![FollowLeader::new().into()],
            Box::new(|me, it, _| Ok(vec![steer::follow_leader(me, it, [me], None)?])),
        ),
        (
            vec![OffsetPursuit::new().with_offset([1.0, 2.0]).into()],
            Box::new(move |me, it, _| {
                Ok(vec![steer::offset_pursuit(me, it, [1.0, 2.0], &mut flank, DT)?])
            }),
        ),
        (
            vec![Interpose::against([0.0, 0.0]).into()],
            Box::new(|me, it, _| {
                Ok(vec![steer::interpose(me, it, &Kind::new().body(9, [0.0; 2])?, 0.5, DT)?])
            }),
        ),
        (
            vec![MatchVelocity::new().into(), Face::new().into()],
            Box::new(|me, it, _| {
                Ok(vec![steer::match_velocity(me, it.velocity())?, steer::face(me, it.position())?])
            }),
        ),
        (
            vec![FollowField::new(swirl).into()],
            Box::new(move |me, _, _| Ok(vec![steer::follow_field(me, swirl)?])),
        ),
        (
            vec![path.clone().into()],
            Box::new(move |me, _, _| Ok(vec![steer::follow_path(me, &path, &mut place, DT)?])),
        ),
        (
            vec![Hide::new().into()],
            Box::new(move |me, it, level| {
                Ok(vec![steer::hide(me, it, level, &Hide::new(), &mut cover, DT)?])
            }),
        ),
        (
            vec![seek.clone().into(), pen.clone().into()],
            Box::new(move |me, _, _| Ok(vec![steer::contain(me, steer::seek(me, goal)?, &pen)?])),
        ),
        (
            vec![seek.into(), AvoidObstacles::new().into()],
            Box::new(move |me, _, level| {
                Ok(vec![steer::avoid_obstacles(
                    me,
                    steer::seek(me, goal)?,
                    level,
                    &AvoidObstacles::new(),
                    &mut detour,
                    DT,
                )?])
            }),
        ),
    ];
    for (behaviors, mut pure) in cases {
        let kind = behaviors.into_iter().fold(walker(3.0, 9.0), Kind::with_behavior);
        let (mut world, me) = alone(kind.clone(), [0.0; 2]);
        let it = add(&mut world, Kind::new(), [-6.0, 5.0], [1.0, 0.0]);
        world.set_goal(me, it).unwrap();
        world.add_obstacle(Obstacle::circle([6.0, 0.0], 1.5)).unwrap();
        let (mut body, mut other) =
            (kind.body(0, [0.0; 2]).unwrap(), Kind::new().body(1, [-6.0, 5.0]).unwrap());
        other.set_velocity([1.0, 0.0]).unwrap();
        for _ in 0..400 {
            let steerings = pure(&body, &other, world.obstacles()).unwrap();
            steer::advance_among(&mut body, &steerings, world.obstacles(), DT).unwrap();
            steer::advance(&mut other, &[], DT).unwrap();
            world.step(DT).unwrap();
        }
        let agent = world.agent(me).unwrap();
        assert_eq!(
            (body.position(), body.heading()),
            (agent.position(), agent.heading()),
            "{kind:?}"
        );
    }
}

#[test]
fn pure_wander_differs_by_id_and_pure_queue_slows() {
    let ends = [0, 1].map(|id| {
        let (mut body, mut memory) = (Kind::new().body(id, [0.0; 2]).unwrap(), Memory::new());
        for _ in 0..600 {
            let wander = steer::wander(&body, &Wander::new(), &mut memory, DT).unwrap();
            steer::advance(&mut body, &[wander], DT).unwrap();
        }
        body.position()
    });
    assert!(distance(ends[0], ends[1]) > 1.0);

    let (mut body, ahead) =
        (Kind::new().body(0, [0.0; 2]).unwrap(), Kind::new().body(1, [6.0, 0.0]).unwrap());
    for _ in 0..600 {
        let queue =
            steer::queue(&body, steer::seek(&body, [50.0, 0.0]).unwrap(), [&ahead], None).unwrap();
        steer::advance(&mut body, &[queue], DT).unwrap();
    }
    assert_near(body.position(), [4.75, 0.0], 0.05);
}

#[test]
fn a_body_arrives_until_the_game_puts_it_elsewhere() {
    let mut body = Kind::new().body(0, [0.0; 2]).unwrap();
    let arrive = |body: &Body<2>| steer::arrive(body, [5.0, 0.0], 0.0, DT).unwrap();
    for _ in 0..600 {
        let steering = arrive(&body);
        steer::advance(&mut body, &[steering], DT).unwrap();
    }
    assert!(arrive(&body).has_arrived());
    body.set_position([0.0, 9.0]).unwrap();
    assert!(body.set_position([f32::NAN, 0.0]).is_err());
    assert_eq!((body.position(), arrive(&body).has_arrived()), ([0.0, 9.0], false));
}
