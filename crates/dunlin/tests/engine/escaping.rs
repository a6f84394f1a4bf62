//! Escape and cover by routes.

use dunlin::*;
use fastrand::Rng;

use crate::landscapes::Soup;
use crate::support::*;
use crate::towns::seeds;

/// Boxes in a walled yard, to be built in 2D or on ground, in any unit.
#[derive(Clone)]
struct Plan {
    size: [f32; 2],
    boxes: Vec<[[f32; 2]; 2]>,
    unit: f32,
}

trait Build<const D: usize> {
    fn world(&self) -> World<D>;
}

impl Build<2> for Plan {
    fn world(&self) -> World2 {
        let mut world = World::new(Bounds::walls(self.at(self.size))).unwrap();
        for &[min, max] in &self.boxes {
            world.add_obstacle(Obstacle::box_between(self.at(min), self.at(max))).unwrap();
        }
        world
    }
}

impl Build<3> for Plan {
    fn world(&self) -> World3 {
        let floor = Soup::default().floor([0.0; 2], self.size, 0.0);
        let add = |soup: Soup, &[[x0, z0], [x1, z1]]: &[[f32; 2]; 2]| {
            soup.solid([x0, 0.0, z0], [x1, 3.0, z1])
        };
        let soup = self.boxes.iter().fold(floor, add).map(|corner| corner * self.unit);
        soup.world(GroundOptions::new(0.5 * self.unit))
    }
}

impl Plan {
    /// A room with a door, in a yard with a block.
    fn hutch() -> Self {
        let boxes = vec![
            [[20.0, 0.0], [21.0, 14.0]],
            [[20.0, 17.0], [21.0, 20.0]],
            [[0.0, 20.0], [21.0, 21.0]],
            [[45.0, 20.0], [60.0, 40.0]],
        ];
        Self { size: [100.0, 60.0], boxes, unit: 1.0 }
    }

    /// A grid of rooms. Doors join them in a tree, and every third of the other walls has one too.
    fn grid(rng: &mut Rng, [columns, rows]: [usize; 2], pitch: f32, door: f32) -> Self {
        let mut sides: Vec<_> =
            (0..columns * rows).flat_map(|room| [(room, 0), (room, 1)]).collect();
        sides.retain(|&(room, axis)| {
            [room % columns + 1 < columns, room / columns + 1 < rows][axis]
        });
        rng.shuffle(&mut sides);
        let (mut parts, mut loops, mut boxes) = (Vec::from_iter(0..columns * rows), 0, Vec::new());
        for (room, axis) in sides {
            let (one, other) = (parts[room], parts[room + [1, columns][axis]]);
            parts.iter_mut().filter(|part| **part == other).for_each(|part| *part = one);
            loops += i32::from(one == other);
            let start = 0.5 + rng.f32() * (pitch - 1.0 - door);
            let spans = match one != other || loops % 3 == 0 {
                true => vec![[-0.5, start], [start + door, pitch + 0.5]],
                false => vec![[-0.5, pitch + 0.5]],
            };
            let corner = [room % columns, room / columns].map(|nth| nth as f32 * pitch);
            let place = |across: f32, along: f32| {
                [0, 1].map(|own| corner[own] + if own == axis { pitch + across } else { along })
            };
            boxes.extend(spans.iter().map(|&[from, to]| [place(-0.5, from), place(0.5, to)]));
        }
        Self { size: [columns, rows].map(|count| count as f32 * pitch), boxes, unit: 1.0 }
    }

    /// Rooms, a maze or scattered blocks, by the seed.
    fn random(seed: u64, rng: &mut Rng) -> Self {
        let mut block = |_| {
            let min = [3.0 + rng.f32() * 44.0, 3.0 + rng.f32() * 26.0];
            [min, min.map(|low| low + 2.0 + rng.f32() * 7.0)]
        };
        let plan = match seed % 3 {
            0 => Self { size: [60.0, 42.0], boxes: (0..8).map(&mut block).collect(), unit: 1.0 },
            1 => Self::grid(rng, [4, 3], 13.0, 3.0),
            _ => Self::grid(rng, [7, 5], 5.0, 4.0),
        };
        Self { unit: [1.0, 32.0, 1.0, 0.05][seed as usize % 4], ..plan }
    }

    fn at<const D: usize>(&self, [x, y]: [f32; 2]) -> [f32; D] {
        let mut point = [0.0; D];
        (point[0], point[D - 1]) = (x * self.unit, y * self.unit);
        point
    }

    /// How far a point is from the nearest box.
    fn room_at(&self, point: [f32; 2]) -> f32 {
        let nearest = |&[min, max]: &[[f32; 2]; 2]| {
            [0, 1].map(|axis| point[axis].clamp(min[axis], max[axis]))
        };
        least(self.boxes.iter().map(|own| distance(nearest(own), point)))
    }

    fn free_point(&self, rng: &mut Rng) -> [f32; 2] {
        let mut points =
            std::iter::repeat_with(|| self.size.map(|side| 1.0 + rng.f32() * (side - 2.0)));
        points.find(|&point| self.room_at(point) > 1.0).unwrap()
    }

    fn body<const D: usize>(&self, speed: f32) -> Kind<D> {
        walker(speed * self.unit, 20.0 * self.unit).with_radius(0.5 * self.unit)
    }

    /// A hare with a speed of 4 and its wolf.
    fn chase<const D: usize>(
        &self,
        world: &mut World<D>,
        [hare, wolf]: [[f32; 2]; 2],
        wolf_speed: f32,
        fear: fn(AgentId) -> Behavior<D>,
    ) -> [AgentId; 2] {
        let chaser = self.body(wolf_speed).with_behavior(Navigate::new());
        let wolf = add(world, chaser, self.at(wolf), [0.0; D]);
        let hare = add(world, self.body(4.0).with_behavior(fear(wolf)), self.at(hare), [0.0; D]);
        world.set_goal(wolf, hare).unwrap();
        [hare, wolf]
    }
}

fn escape<const D: usize>(wolf: AgentId) -> Behavior<D> {
    Escape::new().with_target(wolf).into()
}

fn flee<const D: usize>(wolf: AgentId) -> Behavior<D> {
    Flee::new().with_target(wolf).into()
}

fn position<const D: usize>(world: &World<D>, agent: AgentId) -> [f32; D] {
    world.agent(agent).unwrap().position()
}

#[test]
fn prey_escapes_by_the_door_and_not_into_the_corner() {
    let plan = Plan::hutch();
    let mut world: World2 = plan.world();
    let [hare, _] = plan.chase(&mut world, [[14.0, 6.0], [4.0, 12.0]], 2.0, escape);
    run(&mut world, 0.1, 60.0);
    let route = world.route(hare).unwrap().unwrap();
    assert!(route.points().last().unwrap()[0] > 21.0, "{route:?}");
    let tracks = tracks(&mut world, 120.0, 60.0);
    assert_within(closest(&tracks[0], &tracks[1]), 3.0.., "the least distance");
    assert!(tracks[1][..300].iter().any(|hare| hare.position()[0] > 21.0));
}

/// What became of the hares of some chases.
#[derive(Debug, Default)]
struct Tally {
    chases: usize,
    caught: usize,
    /// Times that a hare turned back within a second of the last time.
    dithers: usize,
}

impl Tally {
    fn chase<const D: usize>(
        &mut self,
        seed: u64,
        wolf_speed: f32,
        fear: fn(AgentId) -> Behavior<D>,
    ) where
        Plan: Build<D>,
    {
        let mut rng = Rng::with_seed(seed);
        let (plan, rate) =
            (Plan::random(seed, &mut rng), [30.0, 20.0, 60.0, 30.0, 10.0][seed as usize % 5]);
        let mut starts = std::iter::repeat_with(|| [0; 2].map(|_| plan.free_point(&mut rng)));
        let starts = starts.find(|&[hare, wolf]| distance(hare, wolf) > 15.0).unwrap();
        let mut world: World<D> = plan.world();
        let [hare, wolf] = plan.chase(&mut world, starts, wolf_speed, fear);
        let (mut course, mut turned) = ([0.0; D], f32::MIN);
        self.chases += 1;
        for tick in 0..(60.0 * rate) as usize {
            world.step(1.0 / rate).unwrap();
            let (own, time) = (world.agent(hare).unwrap(), tick as f32 / rate);
            if distance(own.position(), position(&world, wolf)) < plan.unit {
                self.caught += 1;
                return;
            }
            if speed(&own) > 2.0 * plan.unit {
                if dot(course, own.velocity()) < 0.0 {
                    self.dithers += usize::from(time - turned < 1.0);
                    turned = time;
                }
                course = own.velocity();
            }
        }
    }
}

fn compare<const D: usize>(chases: u64, wolf_speed: f32, most_caught: f32)
where
    Plan: Build<D>,
{
    let [mut escaping, mut fleeing] = [Tally::default(), Tally::default()];
    for seed in seeds(chases) {
        escaping.chase::<D>(seed, wolf_speed, escape);

        fleeing.chase::<D>(seed, wolf_speed, flee);
    }
    println!("a wolf at {wolf_speed} in {D}D: escape {escaping:?}, flee {fleeing:?}");
    let share = |count: usize| count as f32 / escaping.chases as f32;
    assert_within(share(escaping.caught), ..=most_caught, "the share that is caught");
    assert_within(share(escaping.dithers), ..=0.5, "dithers in a minute");
    assert_within(
        share(fleeing.caught),
        0.8..,
        "the share of those who flee straight that is caught",
    );
}

#[test]
fn a_slower_chaser_seldom_catches_it() {
    compare::<2>(6, 3.0, 0.17);
}

#[test]
fn it_keeps_to_loops_from_a_chaser_that_is_as_fast() {
    compare::<2>(6, 4.0, 0.34);
}

#[test]
fn it_escapes_on_ground() {
    compare::<3>(3, 3.0, 0.17);
}

#[test]
fn cornered_it_dashes_past() {
    let plan = Plan { size: [60.0, 10.0], boxes: Vec::new(), unit: 1.0 };
    let mut world: World2 = plan.world();
    plan.chase(&mut world, [[8.0, 5.0], [20.0, 5.0]], 1.5, escape);
    let tracks = tracks(&mut world, 25.0, 30.0);
    assert_within(most(tracks[1].iter().map(|hare| hare.position()[0])), 30.0.., "how far it got");
    assert_within(closest(&tracks[0], &tracks[1]), 1.0.., "the least distance");
}

#[test]
fn it_rests_while_the_threat_does_and_leaves_by_a_link() {
    let plan = Plan { size: [60.0, 20.0], boxes: vec![[[14.0, 0.0], [18.0, 20.0]]], unit: 1.0 };
    let mut world: World2 = plan.world();
    world.add_link(Link::one_way([12.0, 17.0], [20.0, 17.0])).unwrap();
    let [hare, _] = plan.chase(&mut world, [[9.0, 8.0], [3.0, 3.0]], 0.0, escape);
    run(&mut world, 20.0, 30.0);
    let rest = track(&mut world, hare, 5.0, 30.0);
    assert!(rest[0].position()[0] > 40.0, "{:?}", rest[0].position());
    assert!(rest.iter().all(|own| own.status() == Status::Arrived && speed(own) == 0.0));
}

#[test]
fn with_nothing_in_the_way_it_flees_straight_until_it_is_calm() {
    let fear = Escape::new().with_target([-3.0, -4.0]);
    let (mut world, calm) =
        alone(walker(4.0, 20.0).with_behavior(fear.clone().with_radius(4.9)), [0.0; 2]);
    let scared = add(
        &mut world,
        walker(4.0, 20.0).with_behavior(fear.with_radius(10.0)),
        [0.0; 2],
        [0.0; 2],
    );
    run(&mut world, 10.0, 60.0);
    assert_eq!(position(&world, calm), [0.0; 2]);
    assert_near(position(&world, scared), [6.0, 8.0], 0.6);
    assert!(Behavior::<2>::from(Escape::new().with_radius(-1.0)).validate().is_err());
}

/// 200 hares round a wolf, who chases the nearest.
fn warren(budget: usize) -> (World2, AgentId) {
    let (plan, mut rng) = (Plan::hutch(), Rng::with_seed(1));
    let mut world: World2 = plan.world();
    world.set_planning_budget(budget).unwrap();
    let wolf =
        add(&mut world, plan.body(2.5).with_behavior(Navigate::new()), [35.0, 30.0], [0.0; 2]);
    let hares = world.add_kind(plan.body(4.0).with_behavior(escape(wolf))).unwrap();
    let points = std::iter::repeat_with(|| plan.free_point(&mut rng));
    for point in points.filter(|&point| distance(point, [35.0, 30.0]) > 4.0).take(200) {
        world.spawn(Spawn::at(hares, point)).unwrap();
    }
    world.set_goal(wolf, hares).unwrap();
    (world, wolf)
}

#[test]
fn many_share_the_work_of_one_threat() {
    let routed = |budget: usize| {
        let (mut world, _) = warren(budget);
        run(&mut world, 0.1, 20.0);
        world.agents().filter(|own| world.route(own.id()).unwrap().is_some()).count()
    };
    assert_eq!(routed(16_000), 201, "all have a way after one tick of the usual budget");
    assert!(routed(1000) < 100);
    let tracks = tracks(&mut warren(16_000).0, 20.0, 20.0);
    let nearest = least(tracks[1..].iter().map(|hare| closest(&tracks[0], hare)));
    assert_within(nearest, 1.0.., "the least distance of any");
}

#[test]
fn those_who_hide_from_threats_that_stand_leave_the_budget_to_others() {
    let (plan, mut rng) = (Plan::hutch(), Rng::with_seed(1));
    let mut world: World2 = plan.world();
    world.set_planning_budget(4000).unwrap();
    let hare = world.add_kind(plan.body(4.0).with_behavior(Escape::new())).unwrap();
    for _ in 0..20 {
        let [at, threat] = [(); 2].map(|()| plan.free_point(&mut rng));
        world.spawn(Spawn::at(hare, at).with_goal(threat)).unwrap();
    }
    let courier = plan.body(0.1).with_behavior(Navigate::new());
    let courier = add(&mut world, courier, plan.free_point(&mut rng), [0.0; 2]);
    run(&mut world, 5.0, 20.0);
    let is_kept_waiting = |_: &u32| {
        world.set_goal(courier, plan.free_point(&mut rng)).unwrap();
        run(&mut world, 0.1, 20.0);
        world.waiting_routes() > 0
    };
    assert_within((0..100).filter(is_kept_waiting).count() as f32, ..50.0, "unfinished orders");
}

#[test]
fn escapes_keep_their_bits_through_snapshots_and_saves() {
    let ((mut world, wolf), (mut loaded, _)) = (warren(3000), warren(3000));
    run(&mut world, 1.0, 20.0);
    let (snapshot, bytes) = (world.snapshot(), world.save());
    let go_on = |world: &mut World2| {
        run(world, 0.5, 20.0);
        world.add_obstacle(Obstacle::box_between([70.0, 10.0], [72.0, 50.0])).unwrap();
        world.teleport(wolf, [80.0, 30.0]).unwrap();
        run(world, 1.0, 20.0);
        world.checksum()
    };
    let wanted = go_on(&mut world);
    world.restore(&snapshot);
    loaded.load(&bytes).unwrap();
    assert_eq!([go_on(&mut world), go_on(&mut loaded)], [wanted; 2]);
}

/// Whether no point of a ring round `point` can be seen from `threat`.
fn is_hidden<const D: usize>(
    world: &World<D>,
    threat: [f32; D],
    point: [f32; D],
    radius: f32,
) -> bool {
    (0..24).all(|nth| {
        let (mut rim, (sine, cosine)) =
            (point, (nth as f32 * std::f32::consts::TAU / 24.0).sin_cos());
        (rim[0], rim[D - 1]) = (rim[0] + cosine * radius, rim[D - 1] + sine * radius);
        !world.obstacles().line_of_sight(threat, rim).unwrap()
    })
}

/// Returns how many of its queries found cover away from where they began.
fn check_cover<const D: usize>(seed: u64) -> usize
where
    Plan: Build<D>,
{
    let mut rng = Rng::with_seed(seed);
    let plan = Plan::random(seed, &mut rng);
    let (mut world, unit): (World<D>, _) = (plan.world(), plan.unit);
    let (kind, mut found) = (world.add_kind(plan.body(4.0)).unwrap(), 0);
    for _ in 0..6 {
        let (start, within) = (plan.free_point(&mut rng), 2.0 + rng.f32() * 12.0);
        let mut threats = std::iter::repeat_with(|| plan.free_point(&mut rng));
        let threat = plan.at(threats.find(|&threat| distance(threat, start) < 12.0).unwrap());
        let cover = world.find_cover(kind, plan.at(start), threat, within * unit).unwrap();
        let length_to = |world: &mut World<D>, point: [f32; D]| {
            let route = world.find_route_for(kind, plan.at(start), point).unwrap();
            if route.goal_offset() < 0.01 * unit { route.length() / unit } else { f32::INFINITY }
        };
        let length = cover.map_or(within, |cover| length_to(&mut world, cover));
        assert!(length <= within + 0.01, "seed {seed}: {cover:?} is {length} away");
        assert!(
            cover.is_none_or(|cover| is_hidden(&world, threat, cover, 0.48 * unit)),
            "seed {seed}"
        );
        found += usize::from(cover.is_some() && length > 0.01);
        // No place of a fine grid that has half a radius to spare is much nearer.
        for nth in 0..81 * 81 {
            let point = [
                start[0] + (nth % 81 - 40) as f32 * 0.35,
                start[1] + (nth / 81 - 40) as f32 * 0.35,
            ];
            if distance(point, start) < length - 0.3
                && plan.room_at(point) > 0.75
                && is_hidden(&world, threat, plan.at(point), 0.75 * unit)
            {
                let better = length_to(&mut world, plan.at(point));
                assert!(
                    better > length - 0.3,
                    "seed {seed}: {point:?} at {better}, not {cover:?} at {length}"
                );
            }
        }
    }
    found
}

#[test]
fn cover_is_hidden_and_as_near_as_brute_force_finds() {
    let flat: usize = seeds(6).map(check_cover::<2>).sum();
    let on_ground: usize = seeds(2).map(check_cover::<3>).sum();
    assert!(flat >= 10 && on_ground >= 3, "{flat} and {on_ground} were found");
}

#[test]
fn cover_may_be_a_bush_and_is_only_where_the_body_can_go() {
    let mut world: World2 = open();
    let kind = world.add_kind(Kind::new()).unwrap();
    assert_eq!(world.find_cover(kind, [0.0; 2], [5.0, 0.0], 1e9).unwrap(), None);
    world.add_obstacle(Obstacle::circle([0.0, 10.0], 2.0).with_blocks(Blocks::Sight)).unwrap();
    let cover = world.find_cover(kind, [0.0; 2], [0.0, -5.0], 20.0).unwrap();
    assert_near(cover.unwrap(), [0.0, 8.5], 0.1);
    assert_eq!(world.find_cover(kind, [0.0; 2], [0.0, -5.0], 8.0).unwrap(), None);
    for (from, within) in [([f32::NAN, 0.0], 1.0), ([0.0; 2], -1.0)] {
        assert!(world.find_cover(kind, from, [0.0; 2], within).is_err());
    }

    let plan = Plan { size: [30.0, 10.0], boxes: vec![[[14.0, 0.0], [16.0, 10.0]]], unit: 1.0 };
    let mut world: World2 = plan.world();
    let kind = world.add_kind(Kind::new()).unwrap();
    let cover = |world: &mut World2| world.find_cover(kind, [12.0, 5.0], [2.0, 5.0], 1e6).unwrap();
    world.add_link(Link::one_way([18.0, 2.0], [12.0, 2.0])).unwrap();
    assert_eq!(cover(&mut world), None);
    world.add_link(Link::one_way([12.0, 8.0], [18.0, 8.0])).unwrap();
    assert_near(cover(&mut world).unwrap(), [18.0, 8.0], 0.1);
}

#[test]
fn it_flees_up_a_ramp_and_over_the_threat() {
    let ramp =
        [[20.0, 0.0, 0.0], [20.0, 0.0, 4.0], [28.0, 3.0, 4.0], [28.0, 3.0, 0.0]].map(Into::into);
    let soup = Soup::default()
        .floor([0.0, 0.0], [20.0, 8.0], 0.0)
        .quad(ramp)
        .floor([28.0, 0.0], [32.0, 8.0], 3.0)
        .floor([-20.0, 4.0], [28.0, 8.0], 3.0);
    let mut world = soup.world(GroundOptions::new(0.5));
    let kind = walker(4.0, 20.0).with_behavior(Escape::new().with_target([3.0, 0.0, 6.0]));
    let hare = add(&mut world, kind, [12.0, 0.0, 6.0], [0.0; 3]);
    run(&mut world, 25.0, 30.0);
    let [x, y, _] = position(&world, hare);
    assert!(x < -3.0 && y > 2.9, "{x}, {y}");
}

#[test]
fn a_search_for_cover_in_an_open_world_ends() {
    for seed in seeds(20) {
        let (mut world, mut random) = (open::<2>(), Rng::with_seed(seed));
        for _ in 0..12 {
            let [x, y] = [(); 2].map(|()| random.f32() * 60.0);
            world
                .add_obstacle(
                    Obstacle::box_between([x, y], [x + 4.0, y + 3.0]).with_blocks(Blocks::Movement),
                )
                .unwrap();
        }
        let kind = world.add_kind(Kind::new()).unwrap();
        assert_eq!(world.find_cover(kind, [30.0, 30.0], [0.0, 0.0], 15.0).unwrap(), None);
    }
}
