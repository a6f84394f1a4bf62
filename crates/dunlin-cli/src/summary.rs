//! What a run prints when it is done.

use std::fmt;
use std::time::Duration;

use dunlin::Simd;

use crate::simulation::Simulation;

pub struct Summary {
    agents: usize,
    ticks: u64,
    seed: u64,
    checksum: String,
    simd: &'static str,
    threads: usize,
    /// `None` if there was no tick or no agent to time.
    ns_per_agent_step: Option<f64>,
}

impl Summary {
    pub fn new(
        world: &impl Simulation,
        (simd, threads): (Simd, usize),
        median_tick: Option<Duration>,
    ) -> Self {
        let agents = world.population();
        let (seed, checksum) = world.seed_and_checksum();
        Self {
            agents,
            ticks: world.tick(),
            seed,
            checksum: format!("{checksum:016x}"),
            simd: simd.name(),
            threads,
            ns_per_agent_step: median_tick
                .filter(|_| agents > 0)
                .map(|tick| tick.as_nanos() as f64 / agents as f64),
        }
    }

    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!({
            "agents": self.agents,
            "ticks": self.ticks,
            "seed": self.seed,
            "checksum": self.checksum,
            "simulation_version": dunlin::SIMULATION_VERSION,
            "simd": self.simd,
            "threads": self.threads,
            "ns_per_agent_step": self.ns_per_agent_step,
        })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}, {}", counted(self.agents as u64, "agent"), counted(self.ticks, "tick"))?;
        if let Some(nanoseconds) = self.ns_per_agent_step {
            let threads = counted(self.threads as u64, "thread");
            write!(out, ", {nanoseconds:.1} ns per agent step ({}, {threads})", self.simd)?;
        }
        write!(out, ", checksum {}", self.checksum)
    }
}

/// "1 agent", "2 agents".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
