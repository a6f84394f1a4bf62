//! Bad numbers and stale handles are errors that name the cause and change nothing.

use dunlin::*;
use proptest::prelude::*;

use crate::support::*;

#[test]
fn bad_numbers_are_named_and_change_nothing() {
    let mut world = crowd(Bounds::walls([20.0, 20.0]), boid(270.0), 20, 0);
    let mut twin = crowd(Bounds::walls([20.0, 20.0]), boid(270.0), 20, 0);
    let (agent, kind) = world.agents().next().map(|agent| (agent.id(), agent.kind())).unwrap();
    let body = Kind::new().body(0, [0.0; 2]).unwrap();
    for bad in [f32::NAN, f32::INFINITY, -2e9] {
        let (new, with, at) = (
            Kind::new,
            |b: Behavior<2>| Kind::new().with_behavior(b),
            || Spawn::at(kind, [1.0; 2]),
        );
        let refusals = [
            ("size", World2::new(Bounds::wrap([1.0, bad])).err()),
            ("radius", world.add_kind(new().with_radius(bad)).err()),
            ("mass", world.update_kind(kind, new().with_mass(bad)).err()),
            ("max_speed", world.update_kind(kind, new().with_max_speed(bad)).err()),
            ("max_force", world.update_kind(kind, new().with_max_force(bad)).err()),
            ("response", world.update_kind(kind, new().with_response(bad)).err()),
            ("view.range", world.update_kind(kind, new().with_view_range(bad)).err()),
            ("view.angle", world.update_kind(kind, new().with_view_angle(bad)).err()),
            (
                "weight",
                world.update_kind(kind, with(Cohesion::new().with_weight(bad).into())).err(),
            ),
            ("speed", world.update_kind(kind, with(Alignment::new().with_speed(bad).into())).err()),
            (
                "radius",
                world.update_kind(kind, with(Separation::new().with_radius(bad).into())).err(),
            ),
            ("radius", world.update_kind(kind, with(Flee::new().with_radius(bad).into())).err()),
            (
                "target",
                world.update_kind(kind, with(Seek::new().with_target([bad; 2]).into())).err(),
            ),
            ("position", world.spawn(Spawn::at(kind, [bad, 0.0])).err()),
            ("position", world.spawn(Spawn::at(kind, [21.0, 0.0])).err()),
            ("area", world.spawn(Spawn::within(kind, [0.0; 2], [bad; 2])).err()),
            ("area", world.spawn(Spawn::within(kind, [30.0; 2], [40.0; 2])).err()),
            ("velocity", world.spawn(at().with_velocity([bad; 2])).err()),
            ("heading", world.spawn(at().with_heading([0.0; 2])).err()),
            ("goal", world.spawn(at().with_goal([bad; 2])).err()),
            ("count", world.spawn_many(at(), usize::MAX).err()),
            ("position", world.teleport(agent, [bad; 2]).err()),
            ("velocity", world.drive(agent, [bad; 2]).err()),
            ("max_speed", world.set_max_speed(agent, Some(bad)).err()),
            ("radius", world.find(Query::around([0.0; 2]).within(bad)).err()),
            ("of", world.find(Query::around([0.0; 2]).of([])).err()),
            ("speed", world.update_kind(kind, with(Face::new().with_speed(1.0).into())).err()),
            ("speed", world.add_kind(with(AvoidObstacles::new().with_speed(1.0).into())).err()),
            ("dt", world.step(bad).err()),
            ("threads", world.set_threads(0).err()),
            ("target", steer::seek(&body, [bad; 2]).err()),
            ("dt", steer::advance(&mut { body }, &[], bad).err()),
        ];
        for (setting, error) in refusals {
            let error = error.unwrap_or_else(|| panic!("a {setting} of {bad} was accepted"));
            assert_eq!(error.setting(), Some(setting));
            assert!(error.to_string().starts_with(setting));
        }
    }
    run(&mut world, 0.2, 60.0);
    run(&mut twin, 0.2, 60.0);
    assert_eq!(world.checksum(), twin.checksum());
}

#[test]
fn a_stale_handle_never_reaches_the_agent_that_took_its_slot() {
    let (mut world, old) = alone(Kind::new(), [0.0; 2]);
    let kind = world.agent(old).unwrap().kind();
    let chaser = Kind::new().with_behavior(Seek::new().with_target(old));
    let chasers = world.add_kind(chaser.clone()).unwrap();
    world.remove(old).unwrap();
    let new = world.spawn(Spawn::at(kind, [1.0; 2])).unwrap();
    assert_eq!(new.index(), old.index());
    let before = world.checksum();
    let refusals = [
        world.agent(old).err(),
        world.remove(old).err(),
        world.teleport(old, [0.0; 2]).err(),
        world.set_kind(old, kind).err(),
        world.set_tag(old, 1).err(),
        world.drive(old, [1.0; 2]).err(),
        world.set_goal(new, old).err(),
        world.add_kind(chaser.clone()).err(),
    ];
    assert!(refusals.into_iter().all(|error| error == Some(Error::StaleAgent(old))));
    assert_eq!(world.checksum(), before);
    assert_eq!(world.update_kind(chasers, chaser.with_mass(2.0)), Ok(()));
    assert_eq!(open::<2>().spawn(Spawn::at(kind, [0.0; 2])), Err(Error::UnknownKind(kind)));
}

pub fn extreme() -> impl Strategy<Value = f32> {
    prop::sample::select(vec![1e-6, 1e-3, 1.0, 1e4, 1e9])
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn the_extremes_that_are_allowed_stay_finite(
        [size, radius, mass, top, response, range, room, area] in prop::array::uniform8(extreme()),
        weight in prop::sample::select(vec![0.0, 1e-9, 1.0, 1e6]),
        dt in prop::sample::select(vec![1e-20, DT, 60.0]),
        edges in 0..3_usize,
    ) {
        let mut world = World::new([Bounds::open(), Bounds::wrap([size; 3]), Bounds::walls([size; 3])][edges]).unwrap();
        let id = world.add_kind(Kind::new()).unwrap();
        let kind = (Kind::new().with_radius(radius).with_mass(mass).with_max_speed(top))
            .with_response(response)
            .with_view_range(range)
            .with_behavior(Separation::new().with_radius(room).with_weight(weight).with_priority(2))
            .with_behavior(Flee::new().with_target(id).with_priority(1))
            .with_behavior(Alignment::new().with_weight(weight))
            .with_behavior(Cohesion::new());
        world.update_kind(id, kind).unwrap();
        world.spawn_many(Spawn::within(id, [-area; 3], [area; 3]).with_speed(room), 20).unwrap();
        for _ in 0..5 {
            world.step(dt).unwrap();
            for agent in world.agents() {
                prop_assert!(agent.position().iter().all(|c| c.abs() <= 1e9), "{agent:?}");
                prop_assert!(speed(&agent) <= top * 1.001, "{agent:?}");
                prop_assert!((dot(agent.heading(), agent.heading()) - 1.0).abs() < 1e-3, "{agent:?}");
            }
        }
    }
}
