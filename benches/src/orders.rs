//! ORDERS: everybody in a crowd gets a far goal in the same tick.

use dunlin::Error;

use crate::flock::workload::DT;
use crate::map::Map;
use crate::programs::{DETOUR, Peer};
use crate::race::{median, seconds};
use crate::targets::{Row, report};
use crate::walkers::{Crowd, WALKERS};

const MOST_TICKS: usize = 900;
/// The ticks in which all should be under way.
const PROMPT: usize = 60;
/// The orders that a peer plans one by one.
const PEER_ROUTES: usize = 500;

pub struct Outcome {
    ticks: usize,
    /// Those that still wait after `MOST_TICKS`.
    waiting: usize,
    worst_tick: f64,
    /// Seconds, for all.
    pub planning: f64,
}

impl Outcome {
    fn seconds_per_order(&self) -> f64 {
        self.planning / (WALKERS - self.waiting) as f64
    }
}

pub fn ours(crowd: &mut Crowd) -> Result<Outcome, Error> {
    let resting = (0..9).map(|_| seconds(|| crowd.world.step(DT)));
    let resting = median(resting.collect::<Result<_, _>>()?);
    let (calls, mut times) = (seconds(|| crowd.give_orders())?, Vec::new());
    // Agents ask in one tick, and can be answered in the next.
    while times.len() < 2 || crowd.waiting() > 0 && times.len() < MOST_TICKS {
        times.push(seconds(|| crowd.world.step(DT))?);
    }
    // No call times the planner alone, so this also holds the walking of those who set off early.
    let planning = calls + times.iter().map(|time| time - resting).sum::<f64>();
    Ok(Outcome {
        ticks: times.len(),
        waiting: crowd.waiting(),
        worst_tick: times.iter().copied().fold(0.0, f64::max),
        planning,
    })
}

fn round(map: &Map, peers: &[Peer]) -> Vec<Row> {
    let one = Crowd::new(map, 1).and_then(|mut crowd| ours(&mut crowd));
    let one = one.expect("the workload is valid");
    let mut rows = vec![
        Row::new("Ticks until all are under way", one.ticks as f64).at_most(PROMPT as f64),
        Row::new("Still waiting then", one.waiting as f64).at_most(0.0),
        Row::new("The worst of those ticks, ms", one.worst_tick * 1e3),
        Row::new("Planning for one order, µs", one.seconds_per_order() * 1e6),
    ];
    for peer in peers {
        let (name, run) = (peer.name, peer.run(PEER_ROUTES, PROMPT));
        let share = one.seconds_per_order() / run.seconds_per_route;
        let share = Row::new(format!("{name}: our planning over its"), share);
        let worst = run.ticks.iter().map(|tick| tick.seconds).fold(0.0, f64::max);
        let waiting = run.ticks.last().map_or(WALKERS, |tick| tick.waiting);
        rows.extend([
            Row::new(format!("{name}: planning for one order, µs"), run.seconds_per_route * 1e6),
            if name == DETOUR { share.at_most(0.25) } else { share },
            Row::new(format!("{name}: the worst tick, ms"), worst * 1e3),
            Row::new(format!("{name}: without a whole route after {PROMPT} ticks"), waiting as f64),
        ]);
    }
    rows
}

pub fn table(rounds: u32, map: &Map) {
    let peers = Peer::all(map);
    report(&format!("ORDERS on {}", map.name), rounds, || round(map, &peers));
}
