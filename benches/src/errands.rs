//! ERRANDS: the crowd of ORDERS gets new goals as it arrives, while a door comes and goes.

use dunlin::{Error, Obstacle, Status};

use crate::flock::workload::DT;
use crate::map::Map;
use crate::programs::{DETOUR, Peer};
use crate::race::seconds;
use crate::targets::{Row, report};
use crate::walkers::{Crowd, Tick, WALKERS};

const TICKS: usize = 600;
const TICKS_PER_DOOR: usize = 30;
/// The first ticks fill buffers, and landmass plans every order in them. They do not count.
const WARM_UP: usize = 2;

fn ours(map: &Map, crowd: &mut Crowd) -> Result<Vec<Tick>, Error> {
    let (mut door, mut ticks, mut random) = (None, Vec::new(), fastrand::Rng::with_seed(10));
    crowd.give_orders()?;
    for tick in 1..=TICKS {
        let world = &mut crowd.world;
        let seconds = seconds(|| {
            if tick % TICKS_PER_DOOR == 0 {
                if let Some(shut) = door.take() {
                    world.remove_obstacle(shut)?;
                } else {
                    let [x, y] = map.any_place(&mut random);
                    let leaf = Obstacle::box_between([x - 3.0, y], [x + 3.0, y + 1.0]);
                    door = Some(world.add_obstacle(leaf)?);
                }
            }
            world.step(DT)
        })?;
        ticks.push(Tick { seconds, waiting: crowd.waiting() });
        for walker in &crowd.walkers {
            if crowd.world.agent(walker.id)?.status() == Status::Arrived {
                crowd.world.set_goal(walker.id, map.any_place(&mut random))?;
            }
        }
    }
    Ok(ticks)
}

struct Summary {
    mean_ns_per_agent: f64,
    p99_over_median: f64,
    waiting_at_the_end: f64,
}

impl Summary {
    fn of(ticks: &[Tick]) -> Self {
        let counted = &ticks[WARM_UP.min(ticks.len() - 1)..];
        let mut times: Vec<_> = counted.iter().map(|tick| tick.seconds).collect();
        times.sort_by(f64::total_cmp);
        let percentile = |percent: usize| times[(times.len() - 1) * percent / 100];
        Self {
            mean_ns_per_agent: times.iter().sum::<f64>() * 1e9 / (times.len() * WALKERS) as f64,
            p99_over_median: percentile(99) / percentile(50),
            waiting_at_the_end: ticks[ticks.len() - 1].waiting as f64,
        }
    }
}

/// An agent's mean step in nanoseconds.
pub fn cost(map: &Map, crowd: &mut Crowd) -> Result<f64, Error> {
    Ok(Summary::of(&ours(map, crowd)?).mean_ns_per_agent)
}

fn round(map: &Map, peers: &[Peer]) -> Vec<Row> {
    let ticks = Crowd::new(map, 1).and_then(|mut crowd| ours(map, &mut crowd));
    let ours = Summary::of(&ticks.expect("the workload is valid"));
    let mut rows = vec![
        Row::new("An agent's mean step, ns", ours.mean_ns_per_agent),
        Row::new("The 99th-percentile tick over the median", ours.p99_over_median).at_most(3.0),
        Row::new("Waiting at the end", ours.waiting_at_the_end).at_most(30.0),
    ];
    for peer in peers {
        let (name, ticks) = (peer.name, peer.run(0, TICKS).ticks);
        let theirs = Summary::of(&ticks);
        let lead = theirs.mean_ns_per_agent / ours.mean_ns_per_agent;
        let lead = Row::new(format!("{name}: times as long as ours"), lead);
        rows.extend([
            Row::new(format!("{name}: an agent's mean step, ns"), theirs.mean_ns_per_agent),
            if name == DETOUR { lead.at_least(5.0) } else { lead },
            Row::new(format!("{name}: ticks run, of {TICKS}"), ticks.len() as f64),
            Row::new(format!("{name}: without a whole route then"), theirs.waiting_at_the_end),
        ]);
    }
    rows
}

pub fn table(rounds: u32, map: &Map) {
    let peers = Peer::all(map);
    report(&format!("ERRANDS on {}", map.name), rounds, || round(map, &peers));
}
