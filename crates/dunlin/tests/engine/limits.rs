//! A count at its limit is taken. One more is refused, and changes nothing.

use dunlin::limits::*;
use dunlin::steer::Steering;
use dunlin::*;

use crate::support::open;
use crate::trips::person;

#[track_caller]
fn assert_limit<const D: usize, T>(
    limit: usize,
    call: impl Fn(&mut World<D>, AgentId, usize) -> Result<T, Error>,
) {
    let mut world = open::<D>();
    let kind = world.add_kind(person(0.5, 2.0)).unwrap();
    let agent = world.spawn(Spawn::at(kind, [0.0; D])).unwrap();
    let before = world.save();
    let refusal = call(&mut world, agent, limit + 1).err();
    assert!(
        matches!(refusal, Some(Error::TooMany { limit: named, .. }) if named == limit),
        "{refusal:?}"
    );
    assert!(world.save() == before);
    assert_eq!(call(&mut world, agent, limit).err(), None);
}

fn ring(count: usize) -> impl Iterator<Item = [f32; 2]> {
    let turns = (0..count).map(move |nth| nth as f32 / count as f32 * std::f32::consts::TAU);
    turns.map(|turn| [turn.cos() * 900.0, turn.sin() * 900.0])
}

#[test]
fn of_a_kind() {
    assert_limit::<2, _>(MAX_BEHAVIORS, |world, _, count| {
        world.add_kind((0..count).fold(Kind::new(), |kind, _| kind.with_behavior(Seek::new())))
    });
    assert_limit::<2, _>(MAX_AVOIDED, |world, _, count| {
        world.add_kind(Kind::new().with_avoid(Avoid::new().with_neighbors(count)))
    });
    assert_limit::<2, _>(MAX_STATE, |world, _, count| {
        world.add_kind(Kind::new().with_behavior(Custom::from_fn(count, |_| Ok(Steering::none()))))
    });
}

#[test]
fn of_points() {
    assert_limit::<2, _>(MAX_POINTS, |world, agent, count| {
        world.set_waypoints(agent, ring(count), false)
    });
    assert_limit::<2, _>(MAX_POINTS, |_, _, count| Path::once(ring(count)));
    assert_limit::<2, _>(MAX_POINTS, |world, agent, count| {
        world.navmesh(world.agent(agent)?.kind())?.route_to_any([0.0; 2], vec![[1.0; 2]; count])
    });
    assert_limit::<2, _>(MAX_FOCUS_POINTS, |world, _, count| {
        world.set_focus(ring(count), 1.0, 0.1)
    });
    assert_limit::<3, _>(MAX_PRISM_POINTS, |world, _, count| {
        world.add_obstacle(Shape::prism(ring(count), 5.0, 6.0))
    });
}

#[test]
fn of_a_fog() {
    assert_limit::<2, _>(MAX_SIDE, |_, _, count| Fog::new([0.0; 2], [count as f32, 1.0], 1.0));
    assert_limit::<2, _>(MAX_TILES, |_, _, count| {
        Fog::new([0.0; 2], [8192.0, count.div_ceil(8192) as f32], 1.0)
    });
}

#[test]
fn of_a_group() {
    let mut world = open::<2>();
    let kind = world.add_kind(person(0.5, 2.0)).unwrap();
    let all = world.spawn_many(Spawn::at(kind, [0.0; 2]), MAX_GROUP + 1).unwrap();
    let before = world.save();
    let refusal = world.order(all.clone(), Order::to([9.0; 2]));
    assert!(matches!(refusal, Err(Error::TooMany { limit: MAX_GROUP, .. })));
    assert!(world.save() == before);
    world.order(all[1..].to_vec(), Order::to([9.0; 2])).unwrap();
}

#[test]
fn of_what_is_added_one_by_one() {
    #[track_caller]
    fn assert_fills<T>(limit: usize, add: impl Fn(&mut World2) -> Result<T, Error>) {
        let mut world = open();
        (0..limit).for_each(|_| assert_eq!(add(&mut world).err(), None));
        let full = world.save();
        assert!(
            matches!(add(&mut world), Err(Error::TooMany { limit: named, .. }) if named == limit)
        );
        assert!(world.save() == full);
    }
    assert_fills(MAX_KINDS, |world| world.add_kind(Kind::new()));
    assert_fills(MAX_LINKS, |world| world.add_link(Link::between([0.0; 2], [1.0; 2])));
    assert_fills(MAX_AREAS, |world| world.add_area(Area::new(Shape::circle([0.0; 2], 1.0))));
    assert_fills(MAX_NOISES, |world| world.make_noise([0.0; 2], 1.0));
}
