//! Queries agree with brute force, in a crowd and among few.

use dunlin::Error;
use dunlin::tiles::*;
use fastrand::Rng;

use crate::support::*;

#[test]
fn queries_match_brute_force() {
    let mut random = Rng::with_seed(1);
    for each in [1, 12, 130] {
        let mut world = field(Moves::Eight);
        let kinds = [0, 1, 2].map(|_| world.add_kind(Kind::new()).unwrap());
        let spawned = kinds.map(|kind| world.spawn_many(Spawn::anywhere(kind), each).unwrap());
        for _ in 0..200 {
            let ([x, y], radius) = (random_tile(&mut random, world.map()), random.i32(0..24));
            let (of, except) = (&kinds[random.usize(..3)..], spawned[2][random.usize(..each)]);
            let (is_bounded, faces_right) = (random.bool(), random.bool());
            let mut query = Query::around([x, y]).of(of.iter().copied()).except(except);
            query = if is_bounded { query.within(radius as f32) } else { query };
            query = if faces_right { query.facing([2, 0], 90.0) } else { query };

            let measure = |agent: Agent| {
                let [right, down] = [agent.position()[0] - x, agent.position()[1] - y];
                let squared = right * right + down * down;
                let counts = of.contains(&agent.kind())
                    && agent.id() != except
                    && (!is_bounded || squared <= radius * radius)
                    && (!faces_right || right >= down.abs());
                counts.then_some((squared, agent.id()))
            };
            let wanted: Vec<_> = world.agents().filter_map(measure).collect();
            assert_eq!(world.find(query.clone()), Ok(wanted.iter().map(|one| one.1).collect()));
            assert_eq!(world.nearest(query), Ok(wanted.iter().min().map(|one| one.1)));
        }
    }
}

#[test]
fn bad_queries_are_refused_and_the_removed_are_gone() {
    let mut world = field(Moves::Eight);
    let (agent, here) = (add(&mut world, [], [3, 3]), || Query::around([3, 3]));
    for (setting, query) in [
        ("center", Query::around([21, 0])),
        ("radius", here().within(f32::NAN)),
        ("heading", here().facing([0, 0], 90.0)),
        ("of", here().of([])),
    ] {
        assert_eq!(world.find(query).unwrap_err().setting(), Some(setting));
    }
    assert!(world.contains(agent));
    world.remove(agent).unwrap();
    assert_eq!((world.contains(agent), world.nearest(here())), (false, Ok(None)));
    assert_eq!(world.nearest(here().except(agent)), Err(Error::StaleAgent(agent)));
}

#[test]
fn any_vector_that_converts_is_a_tile() {
    let mut world = field(Moves::Eight);
    let kind = Kind::new().with_behavior(Behavior::chase(Style::Path).with_target((5, 1)));
    let kind = world.add_kind(kind).unwrap();
    let agent = world.spawn(Spawn::at(kind, (1, 1)).with_heading((0, 1))).unwrap();
    world.teleport(agent, (2, 1)).unwrap();
    assert_eq!(world.nearest(Query::around((0, 0))), Ok(Some(agent)));
    assert_eq!(world.route(agent), world.find_route((2, 1), (5, 1)));
}

#[test]
fn queries_around_agents_match_brute_force() {
    let mut world = field(Moves::Eight);
    (4..17).for_each(|y| world.set_cost([10, y], 0).unwrap());
    let kind = Kind::new().with_view_range(4.6).with_view_angle(120.0);
    let kinds = [0, 1].map(|_| world.add_kind(kind.clone()).unwrap());
    let [_, foes] = kinds.map(|kind| world.spawn_many(Spawn::anywhere(kind), 90).unwrap());
    assert!(world.agents_of(kinds[1]).map(|foe| foe.id()).eq(foes.iter().copied()));
    for me in world.agents() {
        let (id, away) = (me.id(), |other| world.distance(me.id(), other).unwrap());
        let around = Query::around(me.position()).except(id).within(3.0);
        assert_eq!(world.find(Query::near(id).within(3.0)), world.find(around));
        assert_eq!(world.find(Query::seen_by(id)), world.seen_by(id));
        let seen = foes.iter().copied().filter(|&foe| world.can_see(id, foe).unwrap());
        let nearest = seen.min_by(|&a, &b| away(a).total_cmp(&away(b)));
        assert_eq!(world.nearest(Query::seen_by(id).of([kinds[1]])), Ok(nearest));
    }
}

#[test]
fn a_chase_of_a_kind_has_its_route_between_any_turns() {
    let mut world = field(Moves::Eight);
    let [deer, rock] = [0, 1].map(|_| world.add_kind(Kind::new()).unwrap());
    let wolf = add(&mut world, chase(Style::Path, deer), [0, 0]);
    let far = world.spawn(Spawn::at(deer, [12, 9])).unwrap();
    let end = |world: &TileWorld| {
        let end = world.route(wolf).unwrap().and_then(|route| route.corners().last());
        assert_eq!(world.flow_shapes([[1, 1]]).unwrap().is_empty(), end.is_none());
        end
    };
    assert_eq!((end(&world), world.distance(wolf, far)), (Some([12, 9]), Ok(15.0)));

    let (snapshot, saved) = (world.snapshot(), world.save());
    let near = world.spawn(Spawn::at(deer, [5, 0])).unwrap();
    assert_eq!(end(&world), Some([5, 0]));
    world.step();
    world.restore(&snapshot);
    assert_eq!((end(&world), world.contains(near)), (Some([12, 9]), false));
    world.set_kind(far, rock).unwrap();
    assert_eq!(end(&world), None);
    world.load(&saved).unwrap();
    assert_eq!(end(&world), Some([12, 9]));
}
