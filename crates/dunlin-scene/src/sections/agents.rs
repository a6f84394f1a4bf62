//! `[[agents]]`: single agents and crowds.

use super::kinds::Body;
use super::{Space, limits, watch};
use crate::Scene;
use crate::error::Result;
use crate::names::Names;
use crate::schema::agents::AGENT;
use crate::schema::check;
use crate::syntax::{Table, Value};

/// Each agent has its own, so this bounds the memory that a short file can ask for.
const MAX_WAYPOINTS: u64 = 20_000_000;

pub(super) fn spawn_all<W: Space>(
    root: &Table,
    kinds: &[Body<W>],
    scene: &mut Scene<W>,
) -> Result<()> {
    let Some(list) = root.get("agents") else { return Ok(()) };
    let entries = list.tables()?.collect::<Result<Vec<_>>>()?;
    let mut reserved = W::reserve(&entries, scene);
    // A goal may name an agent that comes later in the file.
    let (mut goals, mut waypoints) = (Vec::new(), 0);
    for entry in entries {
        check::keys::<W>(&entry, AGENT)?;
        let kind = scene.names.kind(entry.require("kind")?)?;
        let count = limits::count_of(&entry)?;
        let name =
            entry.get("name").map(|name| read_name(name, count, &scene.names)).transpose()?;
        entry.exclude("position", "area")?;
        entry.exclude("goal", "waypoints")?;
        if let (Some(looped), None) = (entry.get("looped"), entry.get("waypoints"))
            && looped.read()?
        {
            let mistake = looped.key_mistake("`looped` needs `waypoints` to go round");
            return Err(mistake.with_help("add `waypoints`, a list of two or more points"));
        }
        if let Some(points) = entry.get("waypoints") {
            points.one_or_more()?;
            waypoints += W::read_waypoints(points, scene)?.len() as u64 * count as u64;
            if waypoints > MAX_WAYPOINTS {
                return Err(points.key_mistake(format_args!(
                    "the `waypoints` of all agents come to {waypoints}, but the limit is {MAX_WAYPOINTS}"
                )));
            }
        }
        // A refused scene shows no warnings, and those of its level may say why there is no room.
        let agents = W::spawn_entry(&entry, kind, count, scene, &mut reserved)
            .map_err(|mistake| mistake.with_notes(&scene.warnings))?;
        if let Some(name) = name {
            scene.names.agents.insert(name, agents[0]);
        }
        if let Some(goal) = entry.get("goal") {
            watch::check_target(goal, kinds[kind.index()].watch.as_ref())?;
            goals.push((goal, agents));
        }
    }
    for (goal, agents) in goals {
        let target = W::read_target(goal, scene)?;
        for agent in agents {
            scene.world.aim(agent, target).map_err(|error| goal.mistake(error))?;
        }
    }
    Ok(())
}

fn read_name<'a>(value: Value<'a>, count: usize, names: &Names) -> Result<&'a str> {
    let name = value.text()?;
    let problem = if count != 1 {
        format!("a `name` is for one agent, but `count` is {count}")
    } else if let Some(problem) = names.why_unfit_for_an_agent(name) {
        problem
    } else if names.agents.id(name).is_some() {
        format!("the `name` `{name}` is taken by an earlier agent")
    } else {
        return Ok(name);
    };
    Err(value.mistake(problem))
}
