//! Sight, hearing and awareness on tiles.

use dunlin::Awareness::*;
use dunlin::tiles::*;
use dunlin::{AgentId, Path, Watch};
use fastrand::Rng;

use crate::support::*;

fn watcher(
    world: &mut TileWorld,
    angle: f32,
    watch: Watch,
    behaviors: Vec<Behavior>,
    tile: Tile,
) -> AgentId {
    let kind = Kind::new().with_view_range(12.0).with_view_angle(angle).with_watch(watch);
    let kind = world.add_kind(behaviors.into_iter().fold(kind, Kind::with_behavior)).unwrap();
    world.spawn(Spawn::at(kind, tile)).unwrap()
}

#[test]
fn sight_is_symmetric_and_the_field_agrees_with_single_lines() {
    let (mut random, mut outcomes) = (Rng::with_seed(1), [0; 2]);
    for moves in ALL_MOVES.into_iter().cycle().take(240) {
        let mut map = random_map(&mut random, moves, 1);
        for _ in 0..20 {
            map.set_opaque(random_tile(&mut random, &map), random.bool()).unwrap();
        }
        let (from, range) = (random_tile(&mut random, &map), random.f32() * 25.0);
        let field = field_of_view(&map, from, range).unwrap();
        let seen: std::collections::HashSet<_> = field.iter().copied().collect();
        assert_eq!(seen.len(), field.len(), "a tile is listed twice");
        for to in (0..map.size()[1]).flat_map(|y| (0..map.size()[0]).map(move |x| [x, y])) {
            let clear = line_of_sight(&map, from, to).unwrap();
            assert_eq!(line_of_sight(&map, to, from), Ok(clear), "{moves:?} {from:?} {to:?}");
            let near = ((to[0] - from[0]) as f32).hypot((to[1] - from[1]) as f32) <= range + 0.5;
            let may_show = near && (clear || map.cost(to) == 0);
            assert!(
                if seen.contains(&to) { may_show } else { !(clear && near) },
                "{moves:?} {from:?} {to:?}"
            );
            outcomes[usize::from(clear)] += usize::from(near);
        }
    }
    assert!(outcomes[0] > 10_000 && outcomes[1] > 10_000, "{outcomes:?}");
}

#[test]
fn a_room_shows_all_its_walls_and_a_diagonal_wall_does_not_leak() {
    let room = drawn(&["#######.", "#.....#.", "#.....#.", "#.....#.", "#######."], Moves::Eight);
    for from in [[1, 1], [3, 2], [5, 3]] {
        assert_eq!(field_of_view(&room, from, 20.0).unwrap().len(), 35);
    }
    let halves = grid([12, 12], Moves::Eight, |[x, y]| u8::from(x + y != 11));
    for from in [[0, 0], [2, 7], [5, 5]] {
        assert!(field_of_view(&halves, from, 20.0).unwrap().iter().all(|[x, y]| x + y <= 11));
    }
}

#[test]
fn the_cone_the_near_sense_smoke_and_windows_decide() {
    for (place, wanted) in [
        ([15, 10], Alert),
        ([14, 14], Alert),
        ([13, 14], Idle),
        ([8, 10], Idle),
        ([9, 10], Alert),
        ([14, 6], Idle),
        ([18, 14], Alert),
    ] {
        let mut world = field(Moves::Eight);
        world.set_opaque([12, 8], true).unwrap();
        world.set_cost([14, 12], 0).unwrap();
        world.set_opaque([14, 12], false).unwrap();
        let thief = add(&mut world, [], place);
        let guard = watcher(
            &mut world,
            90.0,
            Watch::new().with_target(thief).with_near(1.0),
            vec![],
            [10, 10],
        );
        world.step();
        assert_eq!(world.perception(guard).unwrap().awareness(), wanted, "{place:?}");
        assert_eq!(world.can_see(guard, thief), Ok(wanted == Alert));
        assert_eq!(world.seen_by(guard).unwrap().len(), usize::from(wanted == Alert));
    }
}

#[test]
fn a_guard_follows_round_the_corner_and_catches_once() {
    let mut world =
        TileWorld::new(drawn(&[vec![".........."], vec!["#########."; 8]].concat(), Moves::Eight));
    let thief = add(
        &mut world,
        [Behavior::follow_path(Path::once([[9.0, 0.0], [9.0, 8.0]]).unwrap())],
        [7, 0],
    );
    let guard = watcher(
        &mut world,
        360.0,
        Watch::new().with_target(thief).with_memory(10.0),
        chase(Style::Path, Target::Noticed).into(),
        [0, 0],
    );
    let mut news = Vec::new();
    for _ in 0..25 {
        play(&mut world, 1);
        news.extend(world.events().filter(|event| event.agent() == guard));
    }
    assert!(
        matches!(
            news[..],
            [
                Event::Noticed { .. },
                Event::Lost { .. },
                Event::Arrived { .. },
                Event::Noticed { .. },
                Event::Caught { .. }
            ]
        ),
        "{news:?}"
    );
    assert_eq!(world.agent(guard).unwrap().position(), [9, 7]);
}

#[test]
fn a_guard_goes_to_a_noise_looks_around_and_rejoins_its_patrol_at_the_nearest_tile() {
    let mut world = field(Moves::Eight);
    let beat = Path::looped([[0.0, 0.0], [20.0, 0.0], [20.0, 12.0], [0.0, 12.0]]).unwrap();
    let behaviors = vec![
        Behavior::follow_path(beat).when([Idle]),
        Behavior::chase(Style::Path).with_target(Target::Noticed),
    ];
    let guard = watcher(&mut world, 90.0, Watch::new(), behaviors, [0, 0]);
    play(&mut world, 5);
    world.make_noise([10, 9], 12.0).unwrap();
    let (mut headings, mut track) = (std::collections::HashSet::new(), Vec::new());
    for _ in 0..30 {
        track.push(play(&mut world, 1)[0][1]);
        headings.extend(
            world
                .agent(guard)
                .ok()
                .filter(|guard| guard.position() == [10, 9])
                .map(|guard| guard.heading()),
        );
    }
    track.dedup();
    assert_eq!(track[8..14], [[10, 9], [10, 10], [10, 11], [10, 12], [9, 12], [8, 12]]);
    assert_eq!(headings.len(), 4);
}

#[test]
fn walls_muffle_noises_and_calls() {
    for (row, least) in
        [(".........", 8.0), ("........#", 8.0), ("..##.....", 16.0), ("..#..#...", 32.0)]
    {
        let mut world = TileWorld::new(drawn(&[row], Moves::Eight));
        let guard = watcher(&mut world, 90.0, Watch::new(), vec![], [0, 0]);
        for (range, wanted) in [(least - 0.1, Idle), (least, Searching)] {
            world.make_noise([8, 0], range).unwrap();
            world.step();
            assert_eq!(world.perception(guard).unwrap().awareness(), wanted, "{row}");
        }
    }
    let mut world = TileWorld::new(drawn(&["..#........."], Moves::Eight));
    let thief = add(&mut world, [], [11, 0]);
    let caller =
        watcher(&mut world, 90.0, Watch::new().with_target(thief).with_call(8.0), vec![], [5, 0]);
    let kind = world.agent(caller).unwrap().kind();
    let allies = [1, 0].map(|x| world.spawn(Spawn::at(kind, [x, 0])).unwrap());
    world.step();
    assert_eq!(
        allies.map(|ally| world.perception(ally).unwrap().last_position()),
        [Some([11, 0]), None]
    );
}

#[test]
fn weights_decide_between_eating_and_being_eaten() {
    for (fear, ends) in [(1.0, [12, 10]), (4.0, [7, 10])] {
        let mut world = field(Moves::Eight);
        let [hare, wolf] = [[13, 10], [19, 11]].map(|tile| add(&mut world, [], tile));
        let behaviors = vec![
            Behavior::chase(Style::Line).with_target(Target::Noticed),
            Behavior::evade(Style::Line).with_target(Target::Feared),
        ];
        watcher(
            &mut world,
            120.0,
            Watch::new().with_target(hare).with_fear((wolf, fear)),
            behaviors,
            [10, 10],
        );
        assert_eq!(play(&mut world, 3)[2][3], ends);
    }
}

#[test]
fn asking_for_the_next_tile_uses_up_no_noise_and_a_flock_can_ignore_those_behind_walls() {
    for (occlusion, ends) in [(false, [2, 0]), (true, [1, 0])] {
        let mut world = TileWorld::new(drawn(&["...#.."], Moves::Eight));
        let kind = Kind::new().with_view_occlusion(occlusion).with_watch(Watch::new());
        let kind = world.add_kind(kind.with_behavior(Behavior::cohesion())).unwrap();
        let [one, _] = [1, 4].map(|x| world.spawn(Spawn::at(kind, [x, 0])).unwrap());
        world.make_noise([0, 0], 2.0).unwrap();
        let before = world.checksum();
        assert_eq!((world.next_tile(one), world.checksum()), (Ok(ends), before));
        world.step();
        assert_eq!(world.perception(one).unwrap().awareness(), Searching);
    }
}
