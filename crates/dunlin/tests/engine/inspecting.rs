//! What tools are shown of a world is true, and changes nothing.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use dunlin::tiles::{self, Behavior, Style, TileMap, TileWorld};
use dunlin::{
    AgentId, Avoid, Bounds, DebugShape, Figure, FollowField, Kind, KindId, Navigate, Obstacle,
    Spawn, World2,
};

/// A horde on the left of a wall, whose goal is on the right. The way is round the wall's far end.
fn horde() -> (World2, KindId) {
    let mut world = World2::new(Bounds::walls([60.0, 60.0])).unwrap();
    world.add_obstacle(Obstacle::box_between([29.0, 0.0], [31.0, 50.0])).unwrap();
    let kind = Kind::new().with_avoid(Avoid::new()).with_behavior(Navigate::new());
    let kind = world.add_kind(kind).unwrap();
    let spawn = Spawn::within(kind, [2.0, 2.0], [25.0, 40.0]).with_goal([50.0, 5.0]);
    world.spawn_many(spawn, 200).unwrap();
    (world, kind)
}

fn ends(shape: &DebugShape<2>) -> [[f32; 2]; 2] {
    let (Figure::Arrow(from, to) | Figure::Line(from, to)) = shape.figure else { panic!() };
    [from, to]
}

fn counting_clock() -> Duration {
    static READINGS: AtomicU64 = AtomicU64::new(0);
    Duration::from_millis(READINGS.fetch_add(1, Relaxed))
}

#[test]
fn a_clock_times_every_stage_and_changes_no_bit() {
    let [(mut timed, _), (mut plain, _)] = [horde(), horde()];
    timed.set_clock(Some(counting_clock));
    timed.load(&plain.save()).unwrap();
    for _ in 0..10 {
        [&mut timed, &mut plain].into_iter().for_each(|world| world.step(0.1).unwrap());
    }
    assert_eq!(timed.checksum(), plain.checksum());
    assert!(timed.stage_times().all(|(_, cost)| cost > Duration::ZERO));
    assert_eq!(plain.stage_times().filter(|(_, cost)| cost.is_zero()).count(), 7);
}

#[test]
fn handles_survive_as_numbers_and_either_order_has_every_agent() {
    let (mut world, kind) = horde();
    world.step(0.1).unwrap();
    let gone = world.agents().next().unwrap().id();
    world.remove(gone).unwrap();
    world.spawn(Spawn::anywhere(kind)).unwrap();
    let mut bits: Vec<_> = world.agents_unordered().map(|agent| agent.id().to_bits()).collect();
    bits.sort_by_key(|&bits| bits as u32);
    assert!(bits.into_iter().map(AgentId::from_bits).eq(world.agents().map(|agent| agent.id())));
    assert!(
        [0, gone.to_bits(), u64::MAX].iter().all(|&bits| !world.contains(AgentId::from_bits(bits)))
    );
    assert_eq!([0, 65_535].map(KindId::from_index), [Some(kind), None]);
}

#[test]
fn a_mesh_keeps_a_radius_from_walls_and_a_field_leads_round_them() {
    let (mut world, kind) = horde();
    (0..10).for_each(|_| world.step(0.1).unwrap());
    let corners: Vec<_> = world.mesh_shapes(kind).unwrap().iter().flat_map(ends).collect();
    assert!(corners.len() > 8);
    assert!(corners.iter().all(|&[x, y]| (x - 30.0).abs() > 1.49 || y > 50.0), "{corners:?}");

    let arrows = world.flow_shapes([[28.0, 20.0], [30.0, 20.0], [50.0, 30.0]], 2.0).unwrap();
    let [before, behind] = [0, 1].map(|nth| ends(&arrows[nth])[1]);
    assert_eq!(arrows.len(), 2, "none is in the wall");
    assert!(before[1] > 21.9 && behind == [50.0, 28.0], "{arrows:?}");
    assert!(world.flow_shapes([[f32::NAN, 0.0]], 1.0).is_err());
}

#[test]
fn a_followed_field_is_shown_where_it_is_not_zero() {
    let mut world = World2::new(Bounds::open()).unwrap();
    world.add_kind(Kind::new().with_behavior(FollowField::new(|[x, y]| [-y, x]))).unwrap();
    let arrows = world.flow_shapes([[0.0, 0.0], [4.0, 0.0]], 1.0).unwrap();
    assert_eq!(arrows.iter().map(ends).collect::<Vec<_>>(), [[[4.0, 0.0], [4.0, 1.0]]]);
}

#[test]
fn on_tiles_the_route_and_the_field_go_round_a_wall() {
    let grid = tiles::grid([5, 3], tiles::Moves::Eight, |[x, y]| u8::from(x != 2 || y == 2));
    let mut world = TileWorld::new(TileMap::new(&grid).unwrap());
    world.set_clock(Some(counting_clock));
    let kind = tiles::Kind::new().with_behavior(Behavior::chase(Style::Path));
    let kind = world.add_kind(kind).unwrap();
    let agent = world.spawn(tiles::Spawn::at(kind, [1, 0]).with_goal([3, 0])).unwrap();
    let route = Vec::from_iter(world.route(agent).unwrap().unwrap().tiles());
    assert_eq!(route, [[1, 0], [1, 1], [1, 2], [2, 2], [3, 2], [3, 1], [3, 0]]);
    let arrows = world.flow_shapes([[1, 0], [2, 0]]).unwrap();
    assert_eq!(arrows.iter().map(ends).collect::<Vec<_>>(), [[[1.5, 0.5], [1.5, 0.95]]]);
    world.step();
    assert!(world.stage_times().all(|(_, cost)| cost > Duration::ZERO));
}
