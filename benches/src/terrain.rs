//! TERRAIN: baking, loading and changing a km² of countryside, and streaming 4 km of it.

use std::collections::VecDeque;

use dunlin::{
    AgentId, Avoid, Bounds, Error, Ground, GroundOptions, Kind, KindId, Navigate, Spawn, World3,
};
use glam::{Vec2, vec2};

use crate::countryside::{House, Mesh, Region, on_hills};
use crate::flock::workload::DT;
use crate::heap::held_bytes;
use crate::programs::recast_seconds;
use crate::race::{median, seconds};
use crate::spikes::flock_tick;
use crate::targets::{Row, report};

const RADIUS: f32 = 0.5;
/// The side of a region that is streamed, and how many the window has each way.
const REGION: f32 = 64.0;
const WINDOW: usize = 5;
const AGENTS_PER_REGION: usize = 100;
const TICKS_PER_REGION: usize = 12;

fn empty(threads: usize) -> Result<Ground, Error> {
    let mut ground = Ground::new(&GroundOptions::new(RADIUS))?;
    ground.set_threads(threads).map(|()| ground)
}

fn world_on(ground: Ground) -> Result<(World3, KindId), Error> {
    let mut world = World3::new(Bounds::open())?;
    world.set_threads(1)?;
    world.set_ground(Some(ground))?;
    let kind = Kind::new().with_radius(RADIUS).with_max_speed(3.0).with_max_force(24.0);
    let kind = world.add_kind(kind.with_avoid(Avoid::new()).with_behavior(Navigate::new()))?;
    Ok((world, kind))
}

/// With its seconds. Piece 0 is the land, and each house is another.
pub fn bake(region: &Region, threads: usize) -> Result<(Ground, f64), Error> {
    let mut ground = empty(threads)?;
    let time = seconds(|| {
        let pieces = [region.land.piece()]
            .into_iter()
            .chain(region.houses.iter().map(|house| alone(house).piece()));
        ground.set_pieces(
            (0..).zip(pieces.map(|piece| piece.map(Some)).collect::<Result<Vec<_>, _>>()?),
        )
    })?;
    Ok((ground, time))
}

fn alone(house: &House) -> Mesh {
    let mut mesh = Mesh::default();
    house.add_to(&mut mesh);
    mesh
}

fn baking(region: &Region) -> Result<Vec<Row>, Error> {
    let before = held_bytes();
    let (mut ground, one) = bake(region, 1)?;
    let (held, bytes) = (held_bytes() - before, ground.save());
    let loading = seconds(|| Ground::load(&bytes))?;
    let (mut world, kind) = world_on(ground.clone())?;
    let middle = on_hills(Vec2::splat(500.0));
    let meshing = seconds(|| world.find_route_for(kind, middle, middle))?;
    let (all, mut shut) = (held_bytes() - before - bytes.capacity() as f64, 0);
    for house in &region.houses {
        let route =
            world.find_route_for(kind, on_hills(house.doorstep()), on_hills(house.middle))?;
        shut += usize::from(!route.reaches_goal() || route.length() > 7.0);
    }
    world.spawn(Spawn::at(kind, middle).with_goal(on_hills(region.houses[0].middle)))?;
    world.step(DT)?;
    let changes = (1..).zip(&region.houses).take(7).map(|(number, house)| {
        let turned = alone(&House { turn: house.turn.perp(), ..*house });
        seconds(|| {
            ground.set_pieces([(number, Some(turned.piece()?))])?;
            world.set_ground(Some(ground.clone()))?;
            world.step(DT)
        })
    });
    let change = median(changes.collect::<Result<_, _>>()?);
    let mut rows = vec![
        Row::new("Houses that cannot be entered", shut as f64).at_most(0.0),
        Row::new("Baking, s", one),
        Row::new("It then holds, MB", held / 1e6).at_most(100.0),
        Row::new("With a kind's navmesh, MB", all / 1e6).at_most(100.0),
        Row::new("Making that navmesh, s", meshing),
        Row::new("The baked file, MB", bytes.len() as f64 / 1e6),
        Row::new("Loading it, over baking", loading / one).at_most(0.05),
        Row::new("A changed house with the next step, in flock ticks", change / flock_tick())
            .at_most(5.0),
    ];
    if let Some(theirs) = recast_seconds(&region.whole(), RADIUS) {
        rows.push(Row::new("Recast: times as long as our baking", theirs / one).at_least(1.0));
        rows.push(Row::new("Our loading, over Recast's baking", loading / theirs));
    }
    Ok(rows)
}

/// Regions come in ahead and go behind, with their agents. Baking is not timed, since a game does that on another thread.
fn streaming() -> Result<Vec<Row>, Error> {
    let (mut ground, mut random) = (empty(1)?, fastrand::Rng::with_seed(14));
    let (mut world, kind) = world_on(ground.clone())?;
    let (mut residents, mut ticks, mut sizes) =
        (VecDeque::<Vec<AgentId>>::new(), Vec::new(), Vec::new());
    let (count, before) = ((4000.0 / REGION) as usize * WINDOW, held_bytes());
    for nth in 0..count {
        let corner = vec2((nth / WINDOW) as f32, (nth % WINDOW) as f32) * REGION;
        ground.set_pieces([(
            (nth % (WINDOW * WINDOW)) as u32,
            Some(Region::new(corner, REGION).whole().piece()?),
        )])?;
        let mut place = || on_hills(corner + vec2(random.f32(), random.f32()) * REGION);
        let mut calls = seconds(|| {
            let gone = residents.drain(..usize::from(nth >= WINDOW * WINDOW));
            gone.flatten().try_for_each(|agent| world.remove(agent))?;
            world.set_ground(Some(ground.clone()))?;
            let agents = (0..AGENTS_PER_REGION)
                .map(|_| world.spawn(Spawn::at(kind, place()).with_goal(place())));
            agents.collect::<Result<_, _>>().map(|agents| residents.push_back(agents))
        })?;
        for _ in 0..TICKS_PER_REGION {
            let time = std::mem::take(&mut calls) + seconds(|| world.step(DT))?;
            ticks.extend((nth >= WINDOW * WINDOW).then_some(time));
        }
        sizes.push(held_bytes() - before);
    }
    ticks.sort_by(f64::total_cmp);
    let [usual, high, worst] =
        [50, 99, 100].map(|percent| ticks[(ticks.len() - 1) * percent / 100]);
    Ok(vec![
        Row::new("Streaming: an agent's median step, ns", usual * 1e9 / world.len() as f64),
        Row::new("Memory after 4 km, over that after 1", sizes[count - 1] / sizes[count / 4])
            .at_most(1.2),
        Row::new("The 99th-percentile tick over the median", high / usual),
        Row::new("The worst tick over the median", worst / usual).at_most(3.0),
    ])
}

pub fn table(rounds: u32) {
    let region = Region::new(Vec2::ZERO, 1000.0);
    let round = || {
        [baking(&region), streaming()]
            .into_iter()
            .flat_map(|rows| rows.expect("the workload is valid"))
            .collect()
    };
    report("TERRAIN", rounds, round);
}
