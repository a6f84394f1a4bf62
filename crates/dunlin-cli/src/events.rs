//! The CSV log of events: a row for each thing that happened to an agent.

use std::io::{self, Write};

use dunlin_scene::Scene;

use crate::cells::{AgentCell, write_number};
use crate::failure::Result;
use crate::output::Output;
use crate::simulation::{Happening, Simulation};

pub struct EventLog {
    output: Output,
}

impl EventLog {
    /// Writes the header.
    pub fn new<W: Simulation>(mut output: Output) -> Result<Self> {
        let third_axis = if W::AXES == 3 { ",z" } else { "" };
        output
            .write_with(|out| writeln!(out, "tick,event,agent,index,other,time,x,y{third_axis}"))?;
        Ok(Self { output })
    }

    /// Writes the events of the last step.
    pub fn record<W: Simulation>(&mut self, scene: &Scene<W>) -> Result<()> {
        self.output.write_with(|out| {
            scene.world().happenings().try_for_each(|event| write_row(out, scene, event))
        })
    }

    pub fn into_output(self) -> Output {
        self.output
    }
}

fn write_row<W: Simulation>(
    out: &mut impl Write,
    scene: &Scene<W>,
    event: Happening,
) -> io::Result<()> {
    write!(out, "{},{},{},", scene.world().tick(), event.name, AgentCell(scene, event.agent))?;
    event.index.map_or(Ok(()), |index| write!(out, "{index}"))?;
    out.write_all(b",")?;
    event.other.map_or(Ok(()), |other| write!(out, "{}", AgentCell(scene, other)))?;
    let position = (0..W::AXES).map(|axis| event.position.map(|position| position[axis]));
    for number in [event.time].into_iter().chain(position) {
        match number {
            Some(number) => write_number::<W>(out, number)?,
            None => out.write_all(b",")?,
        }
    }
    writeln!(out)
}
