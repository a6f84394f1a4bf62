//! Probes against brute force, which tries every body by its distance from the probe's shape.

use std::array;

use dunlin::{Agent, Blocks, Bounds, Hit, Kind, Obstacle, Probe, Spawn, Whom, World, World2};

use crate::battlefields::{Battlefield, HEIGHT, SIDE, floor_at, has_floor};
use crate::support::*;
use crate::towns::seeds;

fn hits_of<const D: usize>(world: &World<D>, probe: Probe<D>) -> Vec<Hit<D>> {
    let mut hits = Vec::new();
    world.probe(&[probe], &mut hits).unwrap();
    hits
}

fn length<const D: usize>(vector: [f32; D]) -> f32 {
    dot(vector, vector).sqrt()
}

fn along<const D: usize>(from: [f32; D], way: [f32; D], times: f32) -> [f32; D] {
    array::from_fn(|axis| from[axis] + way[axis] * times)
}

/// A body's radius, and the heights of the ends of its spine.
fn body<const D: usize>(world: &World<D>, agent: &Agent<D>) -> (f32, [f32; 2]) {
    let kind = world.kind(agent.kind()).unwrap();
    let (radius, height) = (kind.radius(), kind.height().unwrap_or(HEIGHT));
    (radius, if has_floor(world) { [radius, height - radius] } else { [0.0; 2] })
}

/// From a point to the surface of a body.
fn gap<const D: usize>(field: &Battlefield<D>, agent: &Agent<D>, point: [f32; D]) -> f32 {
    let (radius, [low, high]) = body(&field.world, agent);
    let mut offset = field.between(agent.position(), point);
    offset[1] -= offset[1].clamp(low, high);
    length(offset) - radius
}

/// What a trial has seen, so that it cannot pass by finding nothing.
#[derive(Debug, Default)]
struct Tally {
    bodies: usize,
    walls: usize,
    behind_walls: usize,
}

/// Gives a probe a random filter, and returns all its hits and all whom it may hit.
fn ask<const D: usize>(
    field: &mut Battlefield<D>,
    probe: Probe<D>,
    tally: &mut Tally,
) -> (Vec<Hit<D>>, Vec<Agent<D>>) {
    let (by, choice) = (field.somebody(), field.random.usize(..6));
    let (team, kinds) = (field.world.agent(by).unwrap().team(), [field.kinds[1], field.kinds[3]]);
    let counts = |other: &Agent<D>| match choice {
        0 => team != 0 && ![0, team].contains(&other.team()),
        1 => kinds.contains(&other.kind()),
        2 => other.team() == 1,
        _ => true,
    };
    let filters = [Whom::enemies(), Whom::anybody().of(kinds), Whom::team(1), Whom::anybody()];
    let probe = probe.by(by).among(filters[choice.min(3)]);
    let (world, most) = (&field.world, field.random.usize(1..5));
    let all = hits_of(world, probe.with_max_hits(usize::MAX));
    assert!(all.is_sorted_by_key(Hit::distance));
    assert_eq!(hits_of(world, probe.with_max_hits(most)), all[..most.min(all.len())]);
    let candidates: Vec<_> =
        world.agents().filter(|other| other.id() != by && counts(other)).collect();
    for (nth, hit) in all.iter().enumerate() {
        assert!(all[..nth].iter().all(|other| other.agent() != hit.agent()), "{hit:?} comes twice");
        assert!(hit.agent().is_none_or(|id| candidates.iter().any(|other| other.id() == id)));
        assert!((length(hit.normal()) - 1.0).abs() < 1e-3, "{hit:?}");
        *if hit.agent().is_some() { &mut tally.bodies } else { &mut tally.walls } += 1;
        tally.behind_walls += usize::from(hit.is_behind_wall());
    }
    (all, candidates)
}

fn try_sweep<const D: usize>(field: &mut Battlefield<D>, tally: &mut Tally) {
    let (from, slack, most) = (field.point(), field.unit * 2e-3, field.random.usize(..4));
    let mut way = field.offset([0.0, 1.0, 10.0, SIDE * 1.5][most]);
    way[field.random.usize(..D)] *= [0.0, 0.1, 1.0][field.random.usize(..3)];
    let (to, radius) =
        (along(from, way, 1.0), [0.0, field.random.f32() * 2.0][field.random.usize(..2)]);
    let (radius, whole) = (radius * field.unit, length(way));
    let (hits, candidates) = ask(field, Probe::sweep(from, to, radius), tally);
    let wall = field.world.obstacles().sweep(from, to, radius).unwrap();
    let hit_wall = hits.iter().find(|hit| hit.agent().is_none());
    assert_eq!(
        hit_wall.map(|own| (own.obstacle(), own.distance(), own.position(), own.normal())),
        wall.map(|own| (own.obstacle(), own.distance(), own.position(), own.normal())),
    );
    let at = |gone: f32| along(from, way, gone / whole.max(1e-9));
    for agent in &candidates {
        // By sphere tracing: how far it goes until it is surely inside.
        let mut gone = 0.0;
        while gone <= whole && gap(field, agent, at(gone)) - radius > -slack {
            gone += gap(field, agent, at(gone)) - radius + slack * 2.0;
        }
        let Some(hit) = hits.iter().find(|hit| hit.agent() == Some(agent.id())) else {
            assert!(gone > whole, "{agent:?} is missed from {from:?} to {to:?}");
            continue;
        };
        let left = gap(field, agent, hit.position()) - radius;
        assert!(hit.distance() <= gone.min(whole) + slack, "{hit:?} is late");
        assert!(left < slack && (left > -slack || hit.distance() == 0.0), "{hit:?} is {left} off");
        assert!(length(field.between(at(hit.distance()), hit.position())) < slack);
        let outside = gap(field, agent, along(hit.position(), hit.normal(), slack * 50.0)) - radius;
        assert!((outside - left - slack * 50.0).abs() < slack, "{hit:?} has a wrong normal");
        assert_eq!(hit.is_behind_wall(), wall.is_some_and(|wall| wall.distance() < hit.distance()));
    }
}

fn try_overlap<const D: usize>(field: &mut Battlefield<D>, tally: &mut Tally) {
    let (origin, slack, form) = (field.point(), field.unit * 0.02, field.random.usize(..3));
    let (size, heading) = (field.offset(14.0).map(f32::abs), field.offset(1.0));
    let (range, angle) = (size[0], field.random.f32() * 360.0);
    let probe = [
        Probe::ball(origin, range),
        Probe::turned_box(origin, size, angle),
        Probe::cone(origin, heading, range, angle),
    ][form];
    let to_shape = |mut offset: [f32; D]| match form {
        0 => length(offset) - range,
        1 => {
            let (sine, cosine) = (if D == 2 { angle } else { -angle }).to_radians().sin_cos();
            let (x, y) = (offset[0], offset[D - 1]);
            (offset[0], offset[D - 1]) = (x * cosine + y * sine, y * cosine - x * sine);
            length::<D>(array::from_fn(|axis| (offset[axis].abs() - size[axis] * 0.5).max(0.0)))
        }
        _ => {
            let cosine = dot(offset, heading) / (length(offset) * length(heading));
            let beyond = (cosine.clamp(-1.0, 1.0).acos() - angle.to_radians() * 0.5).max(0.0);
            let [ahead, aside] = [beyond.cos(), beyond.sin()].map(|part| part * length(offset));
            length([ahead - ahead.clamp(0.0, range), aside])
        }
    };
    let (hits, candidates) = ask(field, probe, tally);
    for agent in &candidates {
        let (radius, [low, high]) = body(&field.world, agent);
        let (offset, up) = (field.between(origin, agent.position()), flat(0.0, 1.0));
        let spine = (0..=((high - low) * 50.0) as usize).map(|nth| low + nth as f32 / 50.0);
        let apart = least(spine.map(|height| to_shape(along(offset, up, height)))) - radius;
        let Some(hit) = hits.iter().find(|hit| hit.agent() == Some(agent.id())) else {
            assert!(apart > -slack, "{agent:?} is missed by {probe:?}");
            continue;
        };
        assert!(apart < slack, "{agent:?} is {apart} from {probe:?}");
        assert!((hit.distance() - gap(field, agent, origin).max(0.0)).abs() < slack);
        assert!(gap(field, agent, hit.position()) < slack);
        assert!((length(field.between(origin, hit.position())) - hit.distance()).abs() < slack);
        let middle = along(agent.position(), up, (low + high) * 0.5);
        let line = field.between(middle, origin);
        let wall = field.world.obstacles().ray(middle, along(middle, line, 1.0)).unwrap();
        let is_close_call = wall.is_some_and(|wall| wall.distance() > length(line) * 0.998 - slack)
            || (has_floor(&field.world) && origin[1] < floor_at(origin[0]) + radius * 0.25);
        assert!(is_close_call || hit.is_behind_wall() == wall.is_some(), "{hit:?}");
    }
    assert!(hits.iter().all(|hit| hit.agent().is_some()));
}

fn trial<const D: usize>(count: u64, field: impl Fn(u64) -> Battlefield<D>) {
    let mut tally = Tally::default();
    for seed in seeds(count) {
        let mut field = field(seed);
        (0..60).for_each(|_| field.spawn());
        for _ in 0..40 {
            field.play();
            for _ in 0..2 {
                try_sweep(&mut field, &mut tally);
                try_overlap(&mut field, &mut tally);
            }
        }
        // A loaded world has no index yet, and must give the same bits.
        let probes = [(); 30]
            .map(|()| Probe::sweep(field.point(), field.point(), field.unit).with_max_hits(3));
        let [mut before, mut after] = [Vec::new(), Vec::new()];
        field.world.probe(&probes, &mut before).unwrap();
        field.world.load(&field.world.save()).unwrap();
        field.world.probe(&probes, &mut after).unwrap();
        assert!(before == after && before.is_sorted_by_key(Hit::probe));
    }
    assert!(tally.bodies > 500 && tally.walls > 20 && tally.behind_walls > 50, "{tally:?}");
}

#[test]
fn probes_match_brute_force_in_2d() {
    trial(18, Battlefield::<2>::new);
}

#[test]
fn probes_match_brute_force_in_3d() {
    trial(18, Battlefield::<3>::new);
}

#[test]
fn probes_match_brute_force_on_ground() {
    trial(4, Battlefield::on_ground);
}

#[test]
fn a_bullet_inside_a_boss_hits_it_and_a_ray_crosses_any_void() {
    let (mut world, boss) = alone(Kind::<2>::new().with_radius(5.0), [0.0; 2]);
    world.step(DT).unwrap();
    let inside = hits_of(&world, Probe::ray([3.0, 0.0], [3.5, 0.0]));
    assert_eq!((inside[0].agent(), inside[0].distance()), (Some(boss), 0.0));
    let far = hits_of(&world, Probe::ray([-1e9, 0.0], [1e9, 0.0]));
    assert_eq!(far[0].agent(), Some(boss));
    assert!(hits_of(&world, Probe::ray([-1e9, -1e9], [1e9, 1e8])).is_empty());
}

#[test]
fn a_blast_where_a_ray_met_a_wall_reaches_those_in_front_of_it() {
    let mut world = World2::new(Bounds::open()).unwrap();
    let wall =
        world.add_obstacle(dunlin::Shape::turned_box([100.0, 70.0], [1.0, 30.0], 10.0)).unwrap();
    world.add_obstacle(Obstacle::circle([97.0, 70.0], 1.0).with_blocks(Blocks::Sight)).unwrap();
    let [front, back] = [95.0, 105.0].map(|x| add(&mut world, Kind::new(), [x, 70.0], [0.0; 2]));
    for nth in 0..100 {
        let shot = Probe::ray([95.0, 70.0], [110.0, 60.0 + nth as f32 * 0.2]).by(front);
        let impact = hits_of(&world, shot)[0];
        assert_eq!((impact.agent(), impact.obstacle()), (None, Some(wall)));
        let blast = hits_of(&world, Probe::ball(impact.position(), 12.0));
        assert_eq!(blast.len(), 2);
        assert!(blast.iter().all(|hit| hit.is_behind_wall() == (hit.agent() == Some(back))));
    }
}

#[test]
fn a_swing_from_the_feet_is_not_stopped_by_the_floor() {
    let mut world = crate::battlefields::hillside(2.0).world(dunlin::GroundOptions::new(0.4));
    let kind = world.add_kind(Kind::new().with_radius(0.4)).unwrap();
    let all =
        world.spawn_many(Spawn::within(kind, [13.0, 0.0, 2.0], [22.0, 4.0, 22.0]), 30).unwrap();
    for agent in world.agents() {
        let hits = hits_of(&world, Probe::ball(agent.position(), 40.0));
        assert!(hits.len() == all.len() && !hits.iter().any(Hit::is_behind_wall));
    }
}

#[test]
fn a_bad_probe_is_refused_and_leaves_the_hits() {
    let (mut world, agent) = alone(Kind::<2>::new(), [0.0; 2]);
    let gone = add(&mut world, Kind::new(), [9.0; 2], [0.0; 2]);
    world.remove(gone).unwrap();
    let good = Probe::ball([0.0; 2], 1.0);
    let mut hits = hits_of(&world, good);
    for (bad, setting) in [
        (Probe::ray([f32::NAN, 0.0], [0.0; 2]), Some("from")),
        (Probe::sweep([0.0; 2], [1.0; 2], -1.0), Some("radius")),
        (Probe::turned_box([0.0; 2], [-1.0; 2], 0.0), Some("size")),
        (Probe::cone([0.0; 2], [0.0; 2], 1.0, 90.0), Some("heading")),
        (good.with_max_hits(0), Some("max_hits")),
        (good.among(Whom::enemies()), Some("among")),
        (good.by(gone), None),
    ] {
        assert_eq!(world.probe(&[good.by(agent), bad], &mut hits).unwrap_err().setting(), setting);
        assert_eq!(hits.len(), 1);
    }
}
