//! Awareness: noticing, losing, searching, hearing, calling, and choosing between prey and threat.

use dunlin::Awareness::*;
use dunlin::*;

use crate::same_bits::one_checksum;
use crate::support::*;

fn guard<const D: usize>(angle: f32, watch: Watch) -> Kind<D> {
    walker(2.0, 20.0).with_view_range(10.0).with_view_angle(angle).with_watch(watch)
}

fn still<const D: usize>(world: &mut World<D>, position: [f32; D]) -> AgentId {
    add(world, Kind::new().with_radius(0.1), position, [0.0; D])
}

fn awareness<const D: usize>(world: &World<D>, agent: AgentId) -> Awareness {
    world.perception(agent).unwrap().awareness()
}

/// Each state that an agent goes through, with the second at which it began.
fn states<const D: usize>(
    world: &mut World<D>,
    agent: AgentId,
    seconds: f32,
    mut each: impl FnMut(&mut World<D>, f32),
) -> (Vec<Awareness>, Vec<f32>) {
    let mut states: Vec<_> = (0..(seconds * 60.0) as usize)
        .map(|tick| {
            each(world, tick as f32 * DT);
            world.step(DT).unwrap();
            (awareness(world, agent), tick as f32 * DT)
        })
        .collect();
    states.dedup_by_key(|state| state.0);
    states.into_iter().unzip()
}

#[test]
fn the_cone_and_the_walls_decide() {
    for (place, wanted) in [
        ([0.7, 0.0], Alert),
        ([7.0, 6.0], Alert),
        ([6.0, 7.0], Idle),
        ([6.0, 6.1], Alert),
        ([10.05, 0.0], Alert),
        ([-3.0, 0.0], Idle),
        ([11.0, 0.0], Idle),
        ([9.0, -4.0], Idle),
        ([9.0, -1.0], Alert),
    ] {
        let mut world = open();
        world.add_obstacle(Obstacle::box_between([4.0, -2.5], [5.0, -1.5])).unwrap();
        let thief = still(&mut world, place);
        let guard =
            add(&mut world, guard(90.0, Watch::new().with_target(thief)), [0.0; 2], [0.0; 2]);
        world.step(DT).unwrap();
        assert_eq!(awareness(&world, guard), wanted, "{place:?}");
    }
}

fn chases_searches_and_gives_up<const D: usize>(unit: f32) {
    let mut world = open::<D>();
    let way = Path::once(
        [[6.0, 0.0], [14.0, 0.0], [14.0, 60.0]].map(|[x, y]| flat::<D>(x * unit, y * unit)),
    )
    .unwrap();
    let runner = walker(12.0 * unit, 200.0 * unit)
        .with_radius(0.5 * unit)
        .with_behavior(FollowPath::new(way));
    let thief = add(&mut world, runner, flat(6.0 * unit, 0.0), [0.0; D]);
    let kind = walker(2.0 * unit, 20.0 * unit)
        .with_radius(0.5 * unit)
        .with_view_range(10.0 * unit)
        .with_watch(Watch::new().with_target(thief).with_memory(10.0))
        .with_behavior(Arrive::new().with_target([0.0; D]).when([Idle]))
        .with_behavior(Arrive::new().with_target(Target::Noticed));
    let guard = add(&mut world, kind, [0.0; D], [0.0; D]);
    let (mut seen, mut news) = (Vec::new(), Vec::new());
    let (states, times) = states(&mut world, guard, 25.0, |world, _| {
        seen.push(world.agent(guard).unwrap());
        news.extend(world.events().filter(|event| event.agent() == guard));
    });
    assert_eq!(states, [Alert, Searching, Idle]);
    assert_within(times[2] - times[1], 9.95..10.05, "searching");
    assert!(
        matches!(
            news[..],
            [
                Event::Noticed { .. },
                Event::Lost { .. },
                Event::Arrived { .. },
                Event::GaveUp { .. },
                Event::Arrived { .. }
            ]
        ),
        "{news:?}"
    );
    assert_within(most(seen.iter().map(|at| at.position()[1].abs() / unit)), ..0.01, "cheating");
    assert_within(most(seen.iter().map(|at| at.position()[0] / unit)), 10.0..12.5, "advance");
    for side in [-1.0, 1.0] {
        assert_within(
            most(seen.iter().map(|at| at.heading()[D - 1] * side)),
            0.99..,
            "looking around",
        );
    }
    assert_near(seen[seen.len() - 1].position(), [0.0; D], 0.01 * unit);
}

#[test]
fn a_guard_chases_looks_around_and_gives_up_without_cheating() {
    chases_searches_and_gives_up::<2>(1.0);
    chases_searches_and_gives_up::<2>(32.0);
    chases_searches_and_gives_up::<3>(1.0);
}

#[test]
fn a_guard_rejoins_its_patrol_at_the_nearest_point() {
    // Outside the focus, it seldom thinks in the very tick in which it gives up.
    for interval in [0.0, 0.1, 0.15, 0.2] {
        let mut world = open();
        world.set_focus([[900.0, 0.0]], 10.0, interval).unwrap();
        let beat = Path::looped([[0.0, 0.0], [30.0, 0.0], [30.0, 12.0], [0.0, 12.0]]).unwrap();
        let kind = guard(90.0, Watch::new().with_memory(1.0))
            .with_behavior(FollowPath::new(beat).when([Idle]))
            .with_behavior(Arrive::new().with_target(Target::Noticed));
        let guard = add(&mut world, kind, [0.0; 2], [0.0; 2]);
        run(&mut world, 5.0, 60.0);
        world.make_noise([15.0, 9.0], 20.0).unwrap();
        let news = events(&mut world, 20.0, 60.0);
        let waypoints = news.iter().filter_map(|(_, event)| match event {
            Event::Waypoint { index, .. } => Some(*index),
            _ => None,
        });
        assert_eq!(waypoints.collect::<Vec<_>>(), [3], "{interval}");
        assert_within(world.agent(guard).unwrap().position()[0], -0.5..0.5, "x");
    }
}

#[test]
fn noticing_takes_longer_from_afar_and_a_glimpse_fades() {
    for (away, wanted) in [(10.0, 2.0), (5.0, 1.0), (0.5, 0.2)] {
        let mut world = open();
        let thief = still(&mut world, [away, 0.0]);
        let guard = add(
            &mut world,
            guard(90.0, Watch::new().with_target(thief).with_delay(2.0)),
            [0.0; 2],
            [0.0; 2],
        );
        let glimpse = |world: &mut World2, time: f32| {
            world
                .teleport(
                    thief,
                    [if time < wanted * 0.8 || time > 3.99 { away } else { -9.0 }, 0.0],
                )
                .unwrap()
        };
        let (states, times) = states(&mut world, guard, 7.0, glimpse);
        assert_eq!(states, [Idle, Alert]);
        assert_within(times[1] - 4.0 - wanted, -0.04..0.04, "delay");
    }
}

#[test]
fn nothing_flickers_at_the_edge_of_the_cone_or_behind_a_post() {
    let ways: [fn(f32) -> [f32; 2]; 3] = [
        |time| [10.1 - (time * 2.0).cos() * 0.2, 0.0],
        |time| [5.0, 5.14 - (time * 2.0).cos() * 0.15],
        |time| [8.0, -3.0 + (time * 2.0).cos() * 2.0],
    ];
    for way in ways {
        let mut world = open();
        world.add_obstacle(Obstacle::circle([4.0, -1.5], 0.1)).unwrap();
        let thief = still(&mut world, way(0.0));
        let guard =
            add(&mut world, guard(90.0, Watch::new().with_target(thief)), [0.0; 2], [0.0; 2]);
        assert_eq!(
            states(&mut world, guard, 9.0, |world, time| world.teleport(thief, way(time)).unwrap())
                .0,
            [Alert]
        );
    }
}

#[test]
fn it_keeps_its_target_until_another_is_clearly_nearer_or_that_one_is_removed() {
    let mut world = open();
    let thieves = world.add_kind(Kind::new()).unwrap();
    let [one, other] = [8.0, -9.0].map(|x| world.spawn(Spawn::at(thieves, [x, 0.0])).unwrap());
    let guard =
        add(&mut world, guard(360.0, Watch::new().with_target(thieves)), [0.0; 2], [0.0; 2]);
    for (x, wanted, events) in [(-9.0, one, 1), (-6.5, one, 0), (-5.5, other, 2), (-9.0, other, 0)]
    {
        world.teleport(other, [x, 0.0]).unwrap();
        world.step(DT).unwrap();
        assert_eq!(
            (world.perception(guard).unwrap().target(), world.events().count()),
            (Some(wanted), events)
        );
    }
    for (removed, wanted) in [(other, Alert), (one, Idle)] {
        world.remove(removed).unwrap();
        world.step(DT).unwrap();
        assert_eq!(awareness(&world, guard), wanted);
    }
}

#[test]
fn each_wall_muffles_a_noise_and_touching_boxes_are_one_wall() {
    let slab = |x: f32| Obstacle::box_between([x, -5.0], [x + 1.0, 5.0]);
    let wedge = Obstacle::polygon([[2.0, -5.0], [4.0, 0.5], [2.0, 5.0]]);
    for (walls, least) in [
        (vec![], 8.0),
        (vec![slab(2.0).with_blocks(Blocks::Sight), slab(7.5)], 8.0),
        (vec![slab(2.0), slab(3.0)], 16.0),
        (vec![wedge], 16.0),
        (
            vec![
                slab(2.0).with_blocks(Blocks::Movement),
                Obstacle::wall([[5.0, -5.0], [5.0, 5.0]]),
            ],
            32.0,
        ),
    ] {
        let mut world = open();
        walls.into_iter().for_each(|wall| assert!(world.add_obstacle(wall).is_ok()));
        let guard = add(&mut world, guard(90.0, Watch::new()), [0.0; 2], [0.0; 2]);
        for (range, wanted) in [(least - 0.1, None), (least + 0.1, Some([8.0, 0.0]))] {
            world.make_noise([8.0, 0.0], range).unwrap();
            world.step(DT).unwrap();
            assert_eq!(world.perception(guard).unwrap().last_position(), wanted, "{least}");
        }
    }
}

#[test]
fn a_call_brings_allies_in_range_and_they_catch_the_thief() {
    let mut world = open();
    let thief = still(&mut world, [8.0, 0.0]);
    let kind = guard(90.0, Watch::new().with_target(thief).with_call(15.0))
        .with_behavior(Arrive::new().with_target(Target::Noticed));
    let guards = world.add_kind(kind.clone()).unwrap();
    let [caller, ally, _far] =
        [0.0, -14.0, -16.0].map(|x| world.spawn(Spawn::at(guards, [x, 0.0])).unwrap());
    let _stranger = add(&mut world, kind, [-5.0, 0.0], [0.0; 2]);
    let news = events(&mut world, 15.0, 60.0);
    assert!(
        matches!(news[1].1, Event::Heard { agent, position: [8.0, 0.0], caller: by, .. } if (agent, by) == (ally, Some(caller)))
    );
    let caught = news.iter().filter(|(_, event)| matches!(event, Event::Caught { .. }));
    assert_eq!(caught.map(|(_, event)| event.agent()).collect::<Vec<_>>(), [caller, ally]);
}

#[test]
fn weights_decide_between_eating_and_being_eaten() {
    for (fear, eats) in [(1.0, true), (3.0, false)] {
        let mut world = open();
        let (hare, wolf) = (still(&mut world, [3.0, 0.0]), still(&mut world, [8.0, 1.0]));
        let kind = guard(120.0, Watch::new().with_target(hare).with_fear((wolf, fear)))
            .with_behavior(Arrive::new().with_target(Target::Noticed))
            .with_behavior(Flee::new().with_target(Target::Feared));
        let fox = add(&mut world, kind, [0.0; 2], [0.0; 2]);
        let caught = events(&mut world, 4.0, 60.0)
            .iter()
            .any(|(_, event)| matches!(event, Event::Caught { .. }));
        let (x, afraid) =
            (world.agent(fox).unwrap().position()[0], world.perception(fox).unwrap().is_afraid());
        assert_eq!((caught, x > -6.0, !afraid), (eats, eats, eats));
    }
}

#[test]
fn prey_grazes_until_it_sees_the_hunter_and_never_catches_it() {
    let mut world = open();
    let wolf = add(&mut world, walker(9.0, 1.0), [-28.0, 0.0], [3.0, 0.0]);
    let kind = guard(360.0, Watch::new().with_target(wolf))
        .with_behavior(Flee::new().with_target(Target::Noticed).when([Alert]));
    add(&mut world, kind, [0.0; 2], [0.0; 2]);
    let news = events(&mut world, 18.0, 60.0);
    assert!(matches!(news[..], [(5.8..5.9, Event::Noticed { .. })]), "{news:?}");
}

#[test]
fn awareness_outlasts_a_change_of_kind_but_not_of_agent() {
    let mut world = open();
    let agent = add(&mut world, guard(90.0, Watch::new()), [0.0; 2], [0.0; 2]);
    let [watchful, plain] =
        [guard(45.0, Watch::new()), Kind::new()].map(|kind| world.add_kind(kind).unwrap());
    let alarm = |world: &mut World2| {
        world.make_noise([1.0, 0.0], 5.0).and_then(|()| world.step(DT)).unwrap()
    };
    alarm(&mut world);
    for (kind, wanted) in [(watchful, Searching), (plain, Idle), (watchful, Idle)] {
        world.set_kind(agent, kind).unwrap();
        assert_eq!(awareness(&world, agent), wanted);
    }
    alarm(&mut world);
    world.remove(agent).unwrap();
    let heir = world.spawn(Spawn::at(watchful, [0.0; 2])).unwrap();
    assert_eq!((heir.index(), awareness(&world, heir)), (agent.index(), Idle));
}

#[test]
fn mistakes_are_refused() {
    let mut world = open::<2>();
    let gone = still(&mut world, [0.0; 2]);
    world.remove(gone).unwrap();
    let seek = |target: Target<2>| Seek::new().with_target(target);
    for (kind, setting) in [
        (Kind::new().with_behavior(seek(Target::Noticed)), Some("target")),
        (guard(90.0, Watch::new()).with_behavior(seek(Target::Feared)), Some("target")),
        (Kind::new().with_behavior(Wander::new().when([])), Some("when")),
        (guard(90.0, Watch::new().with_memory(f32::NAN)), Some("watch.memory")),
        (guard(90.0, Watch::new().with_fear((gone, 0.0))), Some("watch.fear")),
        (guard(90.0, Watch::new().with_target(gone)), None),
    ] {
        assert_eq!(world.add_kind(kind).unwrap_err().setting(), setting);
    }
    let before = world.checksum();
    assert!(
        world.make_noise([0.0; 2], -1.0).is_err() && world.make_noise([f32::NAN; 2], 1.0).is_err()
    );
    assert_eq!(world.checksum(), before);
}

fn food_chain<const D: usize>(bounds: Bounds<D>) -> World<D> {
    let mut world = World::new(bounds).unwrap();
    for nth in 0..30 {
        let at = std::array::from_fn(|axis| (nth * (17 + axis * 14) % 60) as f32);
        let blocks = [Blocks::All, Blocks::Movement, Blocks::Sight][nth % 3];
        world
            .add_obstacle(Obstacle::box_between(at, at.map(|c| c + 4.0)).with_blocks(blocks))
            .unwrap();
    }
    let kinds = [(); 4].map(|()| world.add_kind(Kind::new()).unwrap());
    for (nth, count) in [1900, 300, 40, 7].into_iter().enumerate() {
        let watch =
            Watch::new().with_target(kinds[(nth + 3) % 4]).with_fear((kinds[(nth + 1) % 4], 2.0));
        let kind = Kind::new()
            .with_view_angle(140.0)
            .with_view_occlusion(nth == 1)
            .with_watch(watch.with_memory(0.2).with_delay(0.1).with_near(1.0).with_call(2.0))
            .with_behavior(Wander::new().when([Idle]))
            .with_behavior(Intercept::new().with_target(Target::Noticed).when([Alert]))
            .with_behavior(Evade::new().with_target(Target::Feared))
            .with_behavior(Separation::new().of(kinds).when([Idle, Searching]));
        world.update_kind(kinds[nth], kind).unwrap();
        world.spawn_many(Spawn::anywhere(kinds[nth]).with_speed(2.0), count).unwrap();
    }
    world.make_noise([30.0; D], 20.0).unwrap();
    world
}

#[test]
fn the_same_bits_and_events_on_any_lanes_and_threads() {
    one_checksum(20, || food_chain(Bounds::wrap([60.0; 2])));
    one_checksum(20, || food_chain(Bounds::walls([60.0; 3])));
    let [one, many] = [1, 2].map(|threads| {
        let mut world = food_chain(Bounds::walls([60.0; 2]));
        world.set_threads(threads).unwrap();
        events(&mut world, 1.0, 30.0)
    });
    assert!(one.len() > 1000 && one == many);
}
