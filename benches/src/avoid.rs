//! AVOID: a dense crowd in which everybody crosses everybody's way.

use std::borrow::Cow;
use std::cell::Cell;

use dodgy_2d::{AvoidanceOptions, Vec2};
use dunlin::{Arrive, Avoid, Bounds, Error, Kind, Spawn, World2};

use crate::race::{Entrant, median, race, time_each};

const ACROSS: usize = 100;
const SPACING: f32 = 2.0;
const SIDE: f32 = ACROSS as f32 * SPACING;
const RADIUS: f32 = 0.5;
const SPEED: f32 = 2.0;
const RANGE: f32 = 5.0;
const NEIGHBORS: usize = 10;
const HORIZON: f32 = 2.0;
const DT: f32 = 0.1;
const TICKS: usize = 50;

/// Each agent's start and goal.
fn trips() -> Vec<[Vec2; 2]> {
    let mut rng = fastrand::Rng::with_seed(7);
    let trip = |nth: usize| {
        let start = [nth % ACROSS, nth / ACROSS]
            .map(|cell| (cell as f32 + 0.5) * SPACING + rng.f32() * 0.8 - 0.4);
        [start, [(); 2].map(|()| rng.f32() * SIDE)].map(Vec2::from)
    };
    (0..ACROSS * ACROSS).map(trip).collect()
}

/// Agents sorted into square cells as wide as the range.
#[derive(Default)]
struct Grid {
    starts: Vec<usize>,
    members: Vec<(Vec2, usize)>,
}

impl Grid {
    const CELLS: usize = (SIDE / RANGE) as usize;

    fn cell(at: Vec2) -> [usize; 2] {
        at.to_array().map(|part| ((part / RANGE) as usize).min(Self::CELLS - 1))
    }

    fn fill(&mut self, points: impl ExactSizeIterator<Item = Vec2> + Clone) {
        let key = |at| Self::cell(at)[1] * Self::CELLS + Self::cell(at)[0];
        self.starts.clear();
        self.starts.resize(Self::CELLS * Self::CELLS + 1, 0);
        points.clone().for_each(|at| self.starts[key(at)] += 1);
        (1..self.starts.len()).for_each(|cell| self.starts[cell] += self.starts[cell - 1]);
        self.members.resize(points.len(), (Vec2::ZERO, 0));
        for (agent, at) in points.enumerate() {
            self.starts[key(at)] -= 1;
            self.members[self.starts[key(at)]] = (at, agent);
        }
    }

    /// The squared distance to each other agent within the range.
    fn near(&self, (at, own): (Vec2, usize), found: &mut Vec<(f32, usize)>) {
        let [columns, rows] =
            Self::cell(at).map(|cell| cell.saturating_sub(1)..(cell + 2).min(Self::CELLS));
        found.clear();
        for row in rows.map(|row| &self.starts[row * Self::CELLS..]) {
            let others = self.members[row[columns.start]..row[columns.end]].iter();
            let others = others.map(|&(other, agent)| (other.distance_squared(at), agent));
            found
                .extend(others.filter(|&(squared, agent)| squared < RANGE * RANGE && agent != own));
        }
    }
}

trait Crowd {
    fn step(&mut self);
    fn positions(&self) -> Vec<Vec2>;
}

struct Dodgy {
    agents: Vec<dodgy_2d::Agent>,
    goals: Vec<Vec2>,
    next: Vec<Vec2>,
    grid: Grid,
}

impl Dodgy {
    fn new() -> Self {
        let agent = |&[position, _]: &[Vec2; 2]| dodgy_2d::Agent {
            position,
            velocity: Vec2::ZERO,
            radius: RADIUS,
            avoidance_responsibility: 1.0,
        };
        let (agents, goals): (Vec<_>, _) =
            trips().iter().map(|trip| (agent(trip), trip[1])).unzip();
        Self { next: vec![Vec2::ZERO; agents.len()], agents, goals, grid: Grid::default() }
    }
}

impl Crowd for Dodgy {
    fn step(&mut self) {
        let options = AvoidanceOptions {
            obstacle_margin: 0.0,
            time_horizon: HORIZON,
            obstacle_time_horizon: HORIZON,
        };
        self.grid.fill(self.agents.iter().map(|agent| agent.position));
        let (mut found, mut neighbors) = (Vec::new(), Vec::new());
        for &(at, own) in &self.grid.members {
            self.grid.near((at, own), &mut found);
            if found.len() > NEIGHBORS {
                found.select_nth_unstable_by(NEIGHBORS, |a, b| a.0.total_cmp(&b.0));
            }
            neighbors.clear();
            neighbors.extend(
                found.iter().take(NEIGHBORS).map(|&(_, other)| Cow::Borrowed(&self.agents[other])),
            );
            let wish = ((self.goals[own] - at) / DT).clamp_length_max(SPEED);
            self.next[own] = self.agents[own].compute_avoiding_velocity(
                &neighbors,
                &[],
                wish,
                SPEED,
                DT,
                &options,
            );
        }
        for (agent, &velocity) in self.agents.iter_mut().zip(&self.next) {
            (agent.velocity, agent.position) = (velocity, agent.position + velocity * DT);
        }
    }

    fn positions(&self) -> Vec<Vec2> {
        self.agents.iter().map(|agent| agent.position).collect()
    }
}

fn world() -> Result<World2, Error> {
    let mut world = World2::new(Bounds::open())?;
    world.set_threads(1)?;
    let avoid = Avoid::new().with_range(RANGE).with_neighbors(NEIGHBORS).with_horizon(HORIZON);
    let body =
        Kind::new().with_radius(RADIUS).with_max_speed(SPEED).with_max_force(1e6).with_response(DT);
    let kind = world.add_kind(body.with_avoid(avoid).with_behavior(Arrive::new()))?;
    for [start, goal] in trips() {
        world.spawn(Spawn::at(kind, start).with_goal(goal.to_array()))?;
    }
    Ok(world)
}

impl Crowd for World2 {
    fn step(&mut self) {
        World2::step(self, DT).expect("the tick is valid");
    }

    fn positions(&self) -> Vec<Vec2> {
        self.agents().map(|agent| agent.position().into()).collect()
    }
}

/// The median tick in nanoseconds for each agent. `outcome` gets the deepest overlap and the mean progress.
fn run(mut crowd: impl Crowd, outcome: &Cell<[f32; 2]>) -> f64 {
    let (mut times, mut closest, mut grid, mut found) =
        (Vec::new(), f32::INFINITY, Grid::default(), Vec::new());
    for _ in 0..TICKS {
        times.push(time_each(&[()], |()| crowd.step()) * 1e3 / (ACROSS * ACROSS) as f64);
        grid.fill(crowd.positions().into_iter());
        for &member in &grid.members {
            grid.near(member, &mut found);
            closest = found.iter().fold(closest, |closest, near| closest.min(near.0));
        }
    }
    let gains = trips()
        .into_iter()
        .zip(crowd.positions())
        .map(|([start, goal], end)| start.distance(goal) - end.distance(goal));
    outcome.set([
        (RADIUS * 2.0 - closest.sqrt()).max(0.0),
        gains.sum::<f32>() / (ACROSS * ACROSS) as f32,
    ]);
    median(times)
}

pub fn dodgy() -> Entrant<'static> {
    Entrant::new("dodgy_2d on AVOID", || run(Dodgy::new(), &Cell::default()))
}

pub fn tables(rounds: u32) {
    let outcomes = [("Dunlin", Cell::default()), ("dodgy_2d", Cell::default())];
    let [(ours, our_outcome), (theirs, their_outcome)] = &outcomes;
    let entrants = vec![
        Entrant::new(*ours, || run(world().expect("the workload is valid"), our_outcome)),
        Entrant::new(*theirs, || run(Dodgy::new(), their_outcome)),
    ];
    race("AVOID", rounds, entrants);
    println!("\n| AVOID | Deepest overlap | Mean progress, of 10 |\n|---|--:|--:|");
    for (name, outcome) in &outcomes {
        let [overlap, progress] = outcome.get();
        println!("| {name} | {overlap:.3} | {progress:.2} |");
    }
}
