//! Patrols, wandering and flocks.

use dunlin::Path;
use dunlin::tiles::*;

use crate::support::*;

const CORNERS: [[f32; 2]; 4] = [[2.0, 2.0], [8.0, 2.0], [8.0, 6.0], [2.0, 6.0]];

fn waypoints(world: &mut TileWorld, turns: usize) -> Vec<usize> {
    let turn = |_| {
        play(world, 1);
        world
            .events()
            .filter_map(
                |event| if let Event::Waypoint { index, .. } = event { Some(index) } else { None },
            )
            .collect::<Vec<_>>()
    };
    (0..turns).flat_map(turn).collect()
}

#[test]
fn a_patrol_repeats_on_time_and_keeps_to_its_lines() {
    let mut world = field(Moves::Eight);
    add(&mut world, [Behavior::follow_path(Path::looped(CORNERS).unwrap())], [2, 2]);
    let track = play(&mut world, 40).remove(0);
    assert_eq!(
        [0, 6, 10, 16, 20, 26, 40].map(|turn| track[turn].map(|part| part as f32)),
        [0, 1, 2, 3, 0, 1, 0].map(|nth| CORNERS[nth])
    );

    let mut world = field(Moves::Eight);
    add(
        &mut world,
        [Behavior::follow_path(Path::ping_pong([[1.0, 1.0], [15.0, 6.0]]).unwrap())],
        [1, 1],
    );
    assert!(
        line([1, 1], [15, 6])
            .chain(line([15, 6], [1, 1]).skip(1))
            .eq(play(&mut world, 28).remove(0))
    );
}

#[test]
fn a_patrol_goes_round_walls_and_agents_that_stand() {
    for moves in ALL_MOVES {
        let mut world = field(moves);
        add(&mut world, [Behavior::follow_path(Path::looped(CORNERS).unwrap())], [0, 0]);
        for tile in [[5, 1], [5, 2], [5, 3], [8, 6]] {
            add(&mut world, [], tile);
        }
        world.set_cost([2, 4], 0).unwrap();
        assert_eq!(waypoints(&mut world, 70)[..6], [0, 1, 2, 3, 0, 1], "{moves:?}");
    }
}

#[test]
fn forks_and_wandering_follow_the_seed() {
    let star = Path::network(
        [[10.0, 10.0], [13.0, 10.0], [10.0, 13.0], [7.0, 10.0]],
        [[0, 1], [0, 2], [0, 3]],
    )
    .unwrap();
    let [one, again, other] = [1, 1, 2].map(|seed| {
        let mut world = field(Moves::Eight);
        world.set_seed(seed);
        add(&mut world, [Behavior::follow_path(star.clone())], [10, 10]);
        add(&mut world, [Behavior::wander()], [0, 0]);
        (waypoints(&mut world, 100), play(&mut world, 300).remove(1))
    });
    assert!(one == again && one.0 != other.0 && one.1 != other.1);
    assert!((0..4).all(|index| one.0.contains(&index)));
    assert!(one.1.iter().collect::<std::collections::BTreeSet<_>>().len() > 120);
}

fn flock(behaviors: Vec<Behavior>, turns: usize) -> Vec<Agent> {
    let mut world = field(Moves::Eight);
    let kind = world
        .add_kind(
            behaviors.into_iter().fold(Kind::new().with_view_range(30.0), Kind::with_behavior),
        )
        .unwrap();
    for nth in 0..9 {
        world.spawn(Spawn::at(kind, [nth % 3 * 10, nth / 3 * 10])).unwrap();
    }
    play(&mut world, turns);
    world.agents().collect()
}

#[test]
fn a_flock_gathers_and_chases_together() {
    let rules = || vec![Behavior::cohesion(), Behavior::separation().with_radius(1.5)];
    assert!(flock(rules(), 30).iter().all(|agent| apart(agent.position(), [10, 10]) <= 3));
    let mut hunting = rules();
    hunting.push(Behavior::chase(Style::Line).with_target([18, 3]).with_weight(1.5));
    assert!(flock(hunting, 40).iter().all(|agent| apart(agent.position(), [18, 3]) <= 4));
}

#[test]
fn only_neighbors_in_the_cone_count() {
    for (heading, moves_to) in [([0, 1], [10, 9]), ([0, -1], [10, 10])] {
        let mut world = field(Moves::Eight);
        let model = world.add_kind(Kind::new()).unwrap();
        world.spawn(Spawn::at(model, [10, 13]).with_heading([0, -1])).unwrap();
        let kind = world
            .add_kind(
                Kind::new().with_view_angle(90.0).with_behavior(Behavior::alignment().of([model])),
            )
            .unwrap();
        world.spawn(Spawn::at(kind, [10, 10]).with_heading(heading)).unwrap();
        assert_eq!(play(&mut world, 1)[1][1], moves_to);
    }
}
