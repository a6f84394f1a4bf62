//! Routes are the shortest, and exist whenever a way does.

use dunlin::*;
use fastrand::Rng;

use crate::support::*;

/// A walled world of tiles, in which `#` is a box.
pub fn layout(rows: &[impl AsRef<str>], unit: f32) -> World2 {
    let size = [rows[0].as_ref().len(), rows.len()].map(|count| count as f32 * unit);
    let mut world = World2::new(Bounds::walls(size)).unwrap();
    for (y, row) in rows.iter().enumerate() {
        for (x, _) in row.as_ref().match_indices('#') {
            let min = [x as f32 * unit, y as f32 * unit];
            world.add_obstacle(Obstacle::box_between(min, min.map(|c| c + unit))).unwrap();
        }
    }
    world
}

pub fn random_rows(random: &mut Rng, size: usize, walls: f32) -> Vec<String> {
    (0..size)
        .map(|_| (0..size).map(|_| if random.f32() < walls { '#' } else { '.' }).collect())
        .collect()
}

/// Circles, boxes, thin walls and concave polygons, overlapping as they fall, in a square of 30.
pub fn clutter(random: &mut Rng, count: usize, unit: f32) -> World2 {
    let bounds = if random.bool() { Bounds::open() } else { Bounds::walls([30.0 * unit; 2]) };
    let mut world = World2::new(bounds).unwrap();
    for nth in 0..count {
        let at = [(); 2].map(|()| random.f32() * 30.0 * unit);
        let mut near = || at.map(|c| c + (random.f32() - 0.5) * 10.0 * unit);
        let obstacle = match nth % 4 {
            0 => Obstacle::circle(at, (near()[0] - at[0]).abs() * 0.5 + 0.1 * unit),
            1 => Obstacle::box_between(at, [0, 1].map(|n| at[n] + (near()[n] - at[n]).abs())),
            2 => Obstacle::wall([at, near(), near()]),
            _ => Obstacle::polygon([at, near(), near(), near()]),
        };
        world.add_obstacle(obstacle).unwrap();
    }
    world
}

/// The shortest way through `points` from the first to each, along lines that `is_clear`.
fn shortest(points: &[[f32; 2]], is_clear: impl Fn([f32; 2], [f32; 2]) -> bool) -> Vec<f32> {
    let (mut lengths, mut open) =
        (vec![f32::INFINITY; points.len()], (0..points.len()).collect::<Vec<_>>());
    lengths[0] = 0.0;
    while let Some(nth) =
        (0..open.len()).min_by(|&a, &b| lengths[open[a]].total_cmp(&lengths[open[b]]))
    {
        let from = open.swap_remove(nth);
        for &to in &open {
            let length = lengths[from] + distance(points[from], points[to]);
            if length < lengths[to] && is_clear(points[from], points[to]) {
                lengths[to] = length;
            }
        }
    }
    lengths
}

#[test]
fn a_point_takes_the_shortest_way_between_tiles_and_never_squeezes_between_corners() {
    let (mut random, mut outcomes) = (Rng::with_seed(1), [0; 2]);
    for _ in 0..40 {
        let walls = 0.1 + random.f32() * 0.3;
        let rows = random_rows(&mut random, 14, walls);
        let mut world = layout(&rows, 1.0);
        let floor: Vec<_> = (0..196)
            .filter(|n| rows[n / 14].as_bytes()[n % 14] == b'.')
            .map(|n| [(n % 14) as f32, (n / 14) as f32])
            .collect();
        let mut points: Vec<_> =
            (0..12).map(|_| random.choice(&floor).unwrap().map(|c| c + 0.5)).collect();
        points.extend(floor.iter().flat_map(|&[x, y]| {
            [[0.002, 0.002], [0.998, 0.002], [0.002, 0.998], [0.998, 0.998]]
                .map(|[dx, dy]| [x + dx, y + dy])
        }));
        let lengths = shortest(&points, |from, to| {
            world.obstacles().sweep(from, to, 0.0005).unwrap().is_none()
        });
        for nth in 1..12 {
            let route = world.find_route(points[0], points[nth], 0.0).unwrap();
            assert_eq!(
                route.reaches_goal(),
                lengths[nth].is_finite(),
                "{rows:#?} {:?} {route:?}",
                points[nth]
            );
            assert!(
                !route.reaches_goal() || (route.length() - lengths[nth]).abs() < 0.05,
                "{rows:#?} {} {route:?}",
                lengths[nth]
            );
            outcomes[usize::from(route.reaches_goal())] += 1;
        }
    }
    assert!(outcomes[0] > 20 && outcomes[1] > 200, "{outcomes:?}");
}

#[test]
fn a_body_has_a_clear_route_wherever_a_lattice_of_sweeps_finds_one() {
    let (mut random, mut found) = (Rng::with_seed(2), 0);
    for round in 0..30 {
        let (unit, radius) = ([1.0, 32.0, 0.01][round % 3], 0.1 + random.f32() * 0.6);
        let mut world = clutter(&mut random, 10 + round * 2, unit);
        let lattice: Vec<_> = (0..900)
            .map(|n| [(n % 30) as f32, (n / 30) as f32].map(|c| (c + 0.5) * unit))
            .collect();
        let wide = |from: [f32; 2], to: [f32; 2]| {
            world.obstacles().sweep(from, to, radius * 1.09 * unit).unwrap().is_none()
        };
        let is_free = |at: &[f32; 2]| {
            [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]]
                .iter()
                .all(|way| wide(*at, [0, 1].map(|n| at[n] + way[n] * 0.01 * unit)))
        };
        let mut points: Vec<_> = lattice.into_iter().filter(is_free).collect();
        random.shuffle(&mut points);
        let lengths =
            shortest(&points, |from, to| distance(from, to) < 2.3 * unit && wide(from, to));
        for nth in 1..25.min(points.len()) {
            let route = world.find_route(points[0], points[nth], radius * unit).unwrap();
            assert!(
                lengths[nth].is_infinite()
                    || (route.reaches_goal() && route.length() <= lengths[nth] * 1.001),
                "{round}: {} {route:?}",
                lengths[nth]
            );
            for leg in route.points().collect::<Vec<_>>().windows(2) {
                assert_eq!(
                    world.obstacles().sweep(leg[0], leg[1], radius * 0.99 * unit),
                    Ok(None),
                    "{round}: {route:?}"
                );
            }
            found += usize::from(lengths[nth].is_finite());
        }
    }
    assert!(found > 300, "{found}");
}

#[test]
fn every_search_ends_on_degenerate_geometry() {
    let mut random = Rng::with_seed(3);
    for round in 0..300 {
        let mut world = open::<2>();
        let (unit, far) = ([1.0, 1e-5, 1e7][round % 3], if round % 7 == 0 { 1e6 } else { 0.0 });
        let mut point = || [(); 2].map(|()| far + random.i32(0..4) as f32 * unit);
        for _ in 0..3 {
            let (a, b) = (point(), point());
            world.add_obstacle(Obstacle::box_between(a, [0, 1].map(|n| a[n].max(b[n])))).unwrap();
            world.add_obstacle(Obstacle::wall([point(), point(), b, b])).unwrap();
            world
                .add_area(
                    Area::new(Shape::Polygon(vec![point(), point(), point(), a])).with_cost(3.0),
                )
                .unwrap();
        }
        world.add_obstacle(Obstacle::polygon([point(), point(), point(), point()])).unwrap();
        world.add_link(Link::between(point(), point())).unwrap();
        for radius in [0.0, 0.5 * unit, 1e-6, 1e9] {
            let route = world.find_route(point(), point(), radius).unwrap();
            assert!(
                route.length().is_finite() && route.points().flatten().all(f32::is_finite),
                "{round}"
            );
        }
    }
}

#[test]
fn areas_are_shunned_preferred_and_closed_by_kind() {
    let mut world = open::<2>();
    let [man, duck, demon] = [(); 3].map(|()| world.add_kind(Kind::new()).unwrap());
    let pond = Area::new(Shape::Box { min: [5.0, -4.0], max: [15.0, 3.0] })
        .with_cost(4.0)
        .with_cost_for(duck, 1.0)
        .closed_to([demon]);
    let pond = world.add_area(pond).unwrap();
    let highest = |world: &mut World2, kind: KindId, to: [f32; 2]| {
        let route = world.find_route_for(kind, [0.0, 0.0], to).unwrap();
        (most(route.points().map(|point| point[1])), route.points().last().unwrap())
    };
    assert_eq!(
        [man, duck, demon].map(|kind| highest(&mut world, kind, [20.0, 0.0]).0),
        [3.0, 0.0, 3.0]
    );
    assert_eq!(
        [man, demon].map(|kind| highest(&mut world, kind, [6.0, 0.0]).1),
        [[6.0, 0.0], [5.0, 0.0]]
    );
    world.remove_area(pond).unwrap();
    assert_eq!(world.remove_area(pond), Err(Error::StaleArea(pond)));
    world
        .add_area(Area::new(Shape::Box { min: [-5.0, 4.0], max: [45.0, 5.0] }).with_cost(0.2))
        .unwrap();
    assert_within(highest(&mut world, man, [40.0, 0.0]).0, 4.0..=5.0, "the road");
    assert_eq!(highest(&mut world, man, [5.0, 0.0]).0, 0.0);
    for (area, setting) in [
        (Area::new(Shape::Wall(vec![[0.0; 2]; 2])), "shape"),
        (Area::new(Shape::Ball { center: [0.0; 2], radius: 1.0 }).with_cost(f32::NAN), "cost"),
    ] {
        assert_eq!(world.add_area(area).unwrap_err().setting(), Some(setting));
    }
}

#[test]
fn a_mesh_that_was_mended_gives_the_routes_of_a_new_one() {
    let [mended, fresh] = [true, false].map(|asks_early| {
        let mut random = Rng::with_seed(4);
        let mut world = layout(&random_rows(&mut random, 40, 0.2), 1.0);
        for (nth, id) in
            world.obstacles().iter().map(|(id, _)| id).step_by(23).enumerate().collect::<Vec<_>>()
        {
            if asks_early {
                world.find_route([0.5; 2], [39.5; 2], 0.3).unwrap();
            }
            if nth % 2 == 0 {
                world.remove_obstacle(id)
            } else {
                world.move_obstacle(id, [2.5, 0.0])
            }
            .unwrap();
        }
        (0..40)
            .map(|y| world.find_route([0.5, y as f32], [39.5, 20.5], 0.3).unwrap())
            .collect::<Vec<_>>()
    });
    assert_eq!(mended, fresh);
}
