//! `[[obstacles]]`: the shapes that agents cannot enter or see through, always or at times.

use dunlin::World;

use super::hours::{self, SHUT};
use crate::Scene;
use crate::door::Door;
use crate::error::Result;
use crate::names::Names;
use crate::schema::Given;
use crate::schema::obstacles::{OBSTACLE, set_obstacle};
use crate::schema::shapes::read_shape;
use crate::syntax::{Table, Value};
use crate::whom::Selection;

pub(super) fn add<const D: usize>(entry: &Table, scene: &mut Scene<World<D>>) -> Result<()> {
    let given = Given { table: entry, scene };
    let mut obstacle = set_obstacle(read_shape(&given, &OBSTACLE)?.into(), &given)?;
    for phrase in entry.get("open_to").map(Value::one_or_more).transpose()?.unwrap_or_default() {
        let some = Selection::read_one(phrase, &scene.names)?;
        some.team(phrase, "an obstacle")?;
        obstacle = obstacle.open_to(some.whom(phrase)?);
    }
    let name = entry.get("name").map(|name| read_name(name, &scene.names)).transpose()?;
    entry.exclude("shut", "velocity")?;
    let added = match hours::read::<D>(entry, &SHUT, scene.tick_rate)? {
        Some(hours) => Door::hang(obstacle, hours, &mut scene.world).map(|door| {
            let id = door.id;
            scene.doors.push(door);
            id
        }),
        None => scene.world.add_obstacle(obstacle),
    };
    let id = added.map_err(|error| entry.blame(error))?;
    scene.gates.extend(entry.get("open_to").map(|_| id));
    if let Some(name) = name {
        scene.names.obstacles.insert(name, id);
    }
    Ok(())
}

fn read_name<'a>(value: Value<'a>, names: &Names) -> Result<&'a str> {
    let name = value.text()?;
    if name.is_empty() {
        return Err(value.must_be("a name").with_help("for none, leave it out"));
    }
    names.why_taken(name).map_or(Ok(name), |problem| Err(value.mistake(problem)))
}
