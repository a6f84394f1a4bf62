//! Sight agrees with a slow f64 version, whichever way the engine finds its candidates.

use dunlin::*;
use fastrand::Rng;

use crate::support::*;

/// How far `point` is inside a shape, or outside it if negative. Thin walls have no inside.
fn depth<const D: usize>(shape: &Shape<D>, point: [f64; D]) -> f64 {
    let each = |value: &dyn Fn(usize) -> f64| (0..D).map(value).collect::<Vec<_>>().into_iter();
    match shape {
        Shape::Ball { center, radius } => {
            *radius as f64 - each(&|n| (point[n] - center[n] as f64).powi(2)).sum::<f64>().sqrt()
        }
        Shape::Box { min, max } => {
            each(&|n| (point[n] - min[n] as f64).min(max[n] as f64 - point[n]))
                .fold(f64::MAX, f64::min)
        }
        _ => unreachable!(),
    }
}

/// Whether `me` sees `other`, or `None` if that is too close to call.
fn sees<const D: usize>(
    world: &World<D>,
    me: &Agent<D>,
    other: &Agent<D>,
    near: f64,
) -> Option<bool> {
    let (kind, size) = (world.kind(me.kind()).unwrap(), world.bounds().size().unwrap()[0] as f64);
    let wraps = world.bounds().edges() == Edges::Wrap;
    let line: [f64; D] = std::array::from_fn(|n| {
        let direct = (other.position()[n] - me.position()[n]) as f64;
        if wraps { direct - (direct / size).round() * size } else { direct }
    });
    let distance = line.iter().map(|c| c * c).sum::<f64>().sqrt();
    let ahead: f64 = (0..D).map(|n| line[n] * me.heading()[n] as f64).sum();
    let beyond = ((ahead / distance).clamp(-1.0, 1.0).acos()
        - (kind.view_angle() as f64).to_radians() / 2.0)
        .max(0.0);
    let along = (distance * beyond.cos()).clamp(0.0, kind.view_range() as f64);
    let to_cone = (distance * beyond.cos() - along).hypot(distance * beyond.sin());
    let inside = other.radius() as f64 - to_cone.min(distance - near);
    if inside < 1e-3 {
        return (inside < -1e-3).then_some(false);
    }
    let mut deepest = f64::MIN;
    for (_, obstacle) in world.obstacles().iter().filter(|(_, o)| o.blocks() != Blocks::Movement) {
        let at = |step: usize| {
            let point =
                std::array::from_fn(|n| me.position()[n] as f64 + line[n] * step as f64 / 200.0);
            depth(obstacle.shape(), point.map(|c| if wraps { c.rem_euclid(size) } else { c }))
        };
        let shelter = at(0).min(at(200));
        if shelter.abs() < 1e-3 {
            return None;
        }
        if shelter < 0.0 {
            deepest = (0..=200).map(at).fold(deepest, f64::max);
        }
    }
    (!(-0.04..1e-3).contains(&deepest)).then_some(deepest < 0.0)
}

fn agrees<const D: usize>(seed: u64, targets: usize) -> [usize; 2] {
    let mut random = Rng::with_seed(seed);
    let bounds =
        if seed.is_multiple_of(2) { Bounds::wrap([30.0; D]) } else { Bounds::walls([30.0; D]) };
    let mut world = World::new(bounds).unwrap();
    world.set_seed(seed);
    for nth in 0..12 {
        let (at, size) = ([(); D].map(|()| 4.0 + random.f32() * 22.0), 0.5 + random.f32() * 3.0);
        let obstacle = match nth % 2 {
            0 => Shape::Ball { center: at, radius: size }.into(),
            _ => Obstacle::box_between(at, at.map(|c| c + size * random.f32())),
        };
        world
            .add_obstacle(
                obstacle.with_blocks([Blocks::All, Blocks::Movement, Blocks::Sight][nth % 3]),
            )
            .unwrap();
    }
    let prey = world.add_kind(Kind::new().with_radius(0.1 + random.f32())).unwrap();
    let near = if random.bool() { 2.0 } else { 0.0 };
    let watcher = Kind::new()
        .with_view_range(2.0 + random.f32() * 10.0)
        .with_view_angle([0.0, 360.0, random.f32() * 360.0, 90.0][random.usize(0..4)])
        .with_watch(Watch::new().with_target(prey).with_near(near));
    let watcher = world.add_kind(watcher).unwrap();
    let watchers = world.spawn_many(Spawn::anywhere(watcher).with_speed(1.0), 37).unwrap();
    world.spawn_many(Spawn::anywhere(prey), targets).unwrap();

    let (before, mut outcomes, mut wanted) =
        (world.agents().collect::<Vec<_>>(), [0; 2], Vec::new());
    for me in &before[..37] {
        let (mut seen, listed) = (Some(Vec::new()), world.seen_by(me.id()).unwrap());
        for other in &before[37..] {
            let Some(visible) = sees(&world, me, other, near as f64) else {
                seen = None;
                continue;
            };
            assert_eq!(world.can_see(me.id(), other.id()), Ok(visible), "{seed}: {me:?} {other:?}");
            assert_eq!(listed.contains(&other.id()), visible);
            outcomes[usize::from(visible)] += 1;
            seen.iter_mut().filter(|_| visible).for_each(|seen| seen.push(other));
        }
        let away = |other: &&Agent<D>| {
            let gaps = (0..D).map(|n| (other.position()[n] - me.position()[n]).abs());
            gaps.map(|gap| if seed.is_multiple_of(2) { gap.min(30.0 - gap) } else { gap }.powi(2))
                .sum::<f32>()
        };
        wanted.push(seen.map(|seen| {
            seen.into_iter().min_by(|a, b| away(a).total_cmp(&away(b))).map(Agent::id)
        }));
    }
    world.step(DT).unwrap();
    for (&watcher, wanted) in watchers.iter().zip(wanted) {
        let noticed = world.perception(watcher).unwrap().target();
        assert!(
            wanted.is_none_or(|wanted| wanted == noticed),
            "{seed}: {noticed:?} for {wanted:?}"
        );
    }
    outcomes
}

#[test]
fn agents_notice_the_nearest_that_a_brute_force_search_sees() {
    let runs = (0..24).flat_map(|seed| {
        [
            agrees::<2>(seed, [1, 12, 130][seed as usize % 3]),
            agrees::<3>(seed, [30, 200][seed as usize / 2 % 2]),
        ]
    });
    let [hidden, visible] = runs.fold([0; 2], |sum, run| [sum[0] + run[0], sum[1] + run[1]]);
    assert!(hidden > 50_000 && visible > 2_000, "{hidden} and {visible}");
}

#[test]
fn no_line_slips_through_a_seam_or_a_joint() {
    let mut level = Obstacles::new();
    level.add(Obstacle::box_between([4.0, 0.0], [5.0, 3.0])).unwrap();
    level.add(Obstacle::box_between([4.0, 3.0], [5.0, 6.0])).unwrap();
    level.add(Obstacle::box_between([5.0, 6.0], [6.0, 7.0])).unwrap();
    level.add(Obstacle::wall([[20.0, 0.0], [21.0, 3.0], [20.0, 6.0]])).unwrap();
    level
        .add(Obstacle::polygon([[30.0, 0.0], [32.0, 3.0], [30.0, 6.0]]).with_blocks(Blocks::Sight))
        .unwrap();
    level.add(Obstacle::plane([0.0, -9.0], [0.0, 1.0]).with_blocks(Blocks::Sight)).unwrap();
    for (from, to, blocked) in [
        ([0.0, 3.0], [9.0, 3.0], true),
        ([3.0, 8.0], [7.0, 4.0], true),
        ([19.0, 3.0], [22.0, 3.0], true),
        ([19.0, 3.0], [20.9, 3.0], false),
        ([22.0, 6.0], [23.0, 9.0], false),
        ([29.0, 3.0], [33.0, 3.0], true),
        ([30.5, 2.0], [30.5, 4.0], false),
        ([0.0, 0.0], [0.0, -10.0], true),
    ] {
        assert_eq!(
            [level.line_of_sight(from, to), level.line_of_sight(to, from)],
            [Ok(!blocked), Ok(!blocked)],
            "{from:?} {to:?}"
        );
    }
}

#[test]
fn agents_walk_through_smoke_and_not_through_glass_and_hide_only_behind_the_smoke() {
    for (blocks, passes) in [(Blocks::Sight, true), (Blocks::Movement, false)] {
        let mut world = open();
        let screen = world
            .add_obstacle(Obstacle::box_between([4.0, -3.0], [5.0, 3.0]).with_blocks(blocks))
            .unwrap();
        let walker = add(&mut world, Kind::new(), [0.0, 0.0], [2.0, 0.0]);
        let hider = add(
            &mut world,
            Kind::new().with_behavior(Hide::new().with_target([-9.0, 0.0])),
            [8.0, 5.0],
            [0.0; 2],
        );
        run(&mut world, 6.0, 60.0);
        assert_eq!(world.agent(walker).unwrap().position()[0] > 5.0, passes);
        assert_eq!(distance(world.agent(hider).unwrap().position(), [5.75, 0.0]) < 0.1, passes);
        let before = world.agent(hider).unwrap().position();
        world.move_obstacle(screen, [3.0, 0.0]).unwrap();
        assert_eq!(world.agent(hider).unwrap().position(), before);
    }
}

#[test]
fn a_flock_can_ignore_neighbors_behind_walls() {
    let velocity = |occlusion: bool, wall: bool, others: &[[f32; 2]]| {
        let mut world = open();
        if wall {
            world.add_obstacle(Obstacle::wall([[1.0, -9.0], [1.0, 9.0]])).unwrap();
        }
        let kind = world.add_kind(boid(300.0).with_view_occlusion(occlusion)).unwrap();
        let me = world.spawn(Spawn::at(kind, [0.0, 0.0])).unwrap();
        for &other in others {
            world.spawn(Spawn::at(kind, other).with_velocity([other[1], 0.5])).unwrap();
        }
        world.step(DT).unwrap();
        world.agent(me).unwrap().velocity()
    };
    let all = [[0.0, 1.5], [-1.0, -3.0], [1.6, 0.0], [3.0, 2.0]];
    assert_near(velocity(true, true, &all), velocity(false, false, &all[..2]), 1e-6);
    assert_eq!(velocity(false, true, &all), velocity(true, false, &all));
    assert!(distance(velocity(true, true, &all), velocity(false, true, &all)) > 0.01);
}

#[test]
fn the_view_that_is_drawn_ends_at_walls() {
    let mut world = open();
    world.add_obstacle(Obstacle::box_between([5.0, 0.0], [6.0, 20.0])).unwrap();
    let guard = Kind::new().with_view_range(10.0).with_view_angle(90.0).with_watch(Watch::new());
    let guard = add(&mut world, guard, [0.0, 0.0], [0.0, 0.0]);
    world.make_noise([-3.0, 0.0], 5.0).unwrap();
    world.step(DT).unwrap();
    let shapes = world.explain(guard).unwrap().shapes;
    let area = |shape: &DebugShape<2>| match (shape.role, shape.figure) {
        (DebugRole::View(Awareness::Searching), Figure::Triangle(_, a, b)) => {
            (a[0] * b[1] - a[1] * b[0]).abs() / 2.0
        }
        _ => 0.0,
    };
    // An eighth of the circle, and a triangle before the wall.
    assert_within(shapes.iter().map(area).sum(), 51.4..52.0, "area");
    assert!(shapes.iter().any(|shape| shape.figure == Figure::Ball([-3.0, 0.0], 0.5)));
}
