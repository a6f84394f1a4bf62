//! The CSV log of events: a row for each waypoint, arrival and hit.

use std::io::{self, Write};

use dunlin::Event;
use dunlin_scene::Scene;

use crate::cells::AgentCell;
use crate::failure::Result;
use crate::output::Output;

pub struct EventLog {
    output: Output,
}

impl EventLog {
    /// Writes the header.
    pub fn new<const D: usize>(mut output: Output) -> Result<Self> {
        let third_axis = if D == 3 { ",z" } else { "" };
        output.write_with(|out| {
            writeln!(out, "tick,event,agent,index,target,time,x,y{third_axis}")
        })?;
        Ok(Self { output })
    }

    /// Writes the events of the last step.
    pub fn record<const D: usize>(&mut self, scene: &Scene<D>) -> Result<()> {
        self.output.write_with(|out| {
            scene.world().events().try_for_each(|event| write_row(out, scene, event))
        })
    }

    pub fn into_output(self) -> Output {
        self.output
    }
}

fn write_row<const D: usize>(
    out: &mut impl Write,
    scene: &Scene<D>,
    event: Event<D>,
) -> io::Result<()> {
    let (name, index) = match event {
        Event::Waypoint { index, .. } => ("waypoint", Some(index)),
        Event::Arrived { .. } => ("arrived", None),
        Event::Hit { .. } => ("hit", None),
        Event::Fault { behavior, .. } => ("fault", Some(behavior)),
        _ => ("other", None),
    };
    write!(out, "{},{name},{},", scene.world().ticks(), AgentCell(scene, event.agent()))?;
    index.map_or(Ok(()), |index| write!(out, "{index}"))?;
    out.write_all(b",")?;
    let Event::Hit { target, position, time, .. } = event else {
        return writeln!(out, "{}", ",".repeat(1 + D));
    };
    target.map_or(Ok(()), |target| write!(out, "{}", AgentCell(scene, target)))?;
    let mut digits = zmij::Buffer::new();
    for number in [time].into_iter().chain(position) {
        write!(out, ",{}", digits.format(number))?;
    }
    writeln!(out)
}
