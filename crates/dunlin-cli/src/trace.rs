//! The CSV trace: a row for each agent and tick.

use std::io::{self, Write};

use dunlin_scene::Scene;

use crate::cells::{AgentCell, text_cell, write_number};
use crate::failure::Result;
use crate::output::Output;
use crate::simulation::Simulation;

pub struct Trace {
    output: Output,
    every: u64,
    /// Each kind's name as a cell, by the kind's index.
    kind_cells: Vec<String>,
}

impl Trace {
    /// Writes the header. The trace will hold the ticks that are multiples of `every`.
    pub fn new<W: Simulation>(mut output: Output, scene: &Scene<W>, every: u64) -> Result<Self> {
        let (third_axis, up) = if W::AXES == 3 { ("z,vz,hz,", ",ux,uy,uz") } else { ("", "") };
        output.write_with(|out| {
            writeln!(out, "tick,agent,kind,x,y,vx,vy,hx,hy,{third_axis}awareness,status{up}")
        })?;
        let kind_cells = scene.kinds().map(|(_, name)| text_cell(name).into_owned()).collect();
        Ok(Self { output, every, kind_cells })
    }

    pub fn record<W: Simulation>(&mut self, scene: &Scene<W>) -> Result<()> {
        if !scene.world().tick().is_multiple_of(self.every) {
            return Ok(());
        }
        self.output.write_with(|out| write_rows(out, scene, &self.kind_cells))
    }

    pub fn into_output(self) -> Output {
        self.output
    }
}

fn write_rows<W: Simulation>(
    out: &mut impl Write,
    scene: &Scene<W>,
    kind_cells: &[String],
) -> io::Result<()> {
    let tick = scene.world().tick();
    for agent in scene.world().states() {
        write!(out, "{tick},{},{}", AgentCell(scene, agent.id), kind_cells[agent.kind.index()])?;
        // The third axis comes last, so that 2D and 3D traces share their first columns.
        let vectors = [agent.tile.unwrap_or(agent.position), agent.velocity, agent.heading];
        let planar = vectors.iter().flat_map(|vector| &vector[..2]);
        for &coordinate in planar.chain(vectors.iter().flat_map(|vector| &vector[2..W::AXES])) {
            write_number::<W>(out, coordinate)?;
        }
        write!(out, ",{},{}", agent.awareness.name(), agent.status.name())?;
        for coordinate in agent.up.into_iter().flatten() {
            write_number::<W>(out, coordinate)?;
        }
        writeln!(out)?;
    }
    Ok(())
}
