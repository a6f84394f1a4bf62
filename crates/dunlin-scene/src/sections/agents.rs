//! `[[agents]]`: single agents and crowds.

use dunlin::limits::MAX_AGENTS;
use dunlin::{AgentId, Edges, KindId, Spawn};

use crate::Scene;
use crate::error::Result;
use crate::names::Names;
use crate::syntax::{Table, Value};

const KEYS: &[&str] = &[
    "kind",
    "name",
    "count",
    "position",
    "area",
    "velocity",
    "speed",
    "heading",
    "goal",
    "max_speed",
    "driven",
    "tag",
];

pub(super) fn spawn_all<const D: usize>(root: &Table, scene: &mut Scene<D>) -> Result<()> {
    let Some(list) = root.get("agents") else { return Ok(()) };
    // A goal may name an agent that comes later in the file.
    let mut goals = Vec::new();
    for entry in list.tables()? {
        let entry = entry?.allow(KEYS)?;
        let agents = spawn_entry(&entry, scene)?;
        if let Some(goal) = entry.get("goal") {
            goals.push((goal, agents));
        }
    }
    for (goal, agents) in goals {
        let target = scene.names.target(goal)?;
        for agent in agents {
            scene.world.set_goal(agent, Some(target)).map_err(|error| goal.mistake(error))?;
        }
    }
    Ok(())
}

fn spawn_entry<const D: usize>(entry: &Table, scene: &mut Scene<D>) -> Result<Vec<AgentId>> {
    let kind = scene.names.kind(entry.require("kind")?)?;
    let count = entry.get("count").map_or(Ok(1), |count| count.read_within(0..=MAX_AGENTS))?;
    let name = entry.get("name").map(|name| read_name(name, count, &scene.names)).transpose()?;

    let mut spawn = read_place(entry, kind, scene)?;
    spawn = entry.apply::<_, [f32; D]>("velocity", spawn, Spawn::with_velocity)?;
    spawn = entry.apply::<_, [f32; D]>("heading", spawn, Spawn::with_heading)?;
    spawn = entry.apply("speed", spawn, Spawn::with_speed)?;
    spawn = entry.apply("max_speed", spawn, Spawn::with_max_speed)?;
    spawn = entry.apply("tag", spawn, Spawn::with_tag)?;
    if entry.read("driven")? == Some(true) {
        spawn = spawn.driven();
    }

    let agents = scene.world.spawn_many(spawn, count).map_err(|error| entry.blame(error))?;
    if let Some(name) = name {
        scene.names.agents.insert(name, agents[0]);
    }
    Ok(agents)
}

fn read_place<const D: usize>(entry: &Table, kind: KindId, scene: &Scene<D>) -> Result<Spawn<D>> {
    entry.exclude("position", "area")?;
    if let Some(position) = entry.get("position") {
        return Ok(Spawn::at(kind, scene.names.point::<D>(position)?));
    }
    if let Some(area) = entry.table("area", &["min", "max"])? {
        return Ok(Spawn::within(kind, area.point::<D>("min")?, area.point::<D>("max")?));
    }
    match (scene.size, scene.world.bounds().edges()) {
        (Some(size), Edges::Open) => Ok(Spawn::within(kind, [0.0; D], size)),
        (Some(_), _) => Ok(Spawn::anywhere(kind)),
        (None, _) => {
            let mistake = match entry.get("count") {
                Some(count) => count.key_mistake("`count` needs an `area` to spawn in"),
                None => entry.mistake("this agent needs a `position`"),
            };
            Err(mistake.with_help("give a `position` or an `area` here, or a `size` in [world]"))
        }
    }
}

fn read_name<'a>(value: Value<'a>, count: usize, names: &Names) -> Result<&'a str> {
    let name = value.text()?;
    let problem = if count != 1 {
        format!("a `name` is for one agent, but `count` is {count}")
    } else if name.bytes().all(|byte| byte.is_ascii_digit()) {
        "a `name` needs more than digits, because unnamed agents go by number".into()
    } else if names.agents.id(name).is_some() {
        format!("the `name` `{name}` is taken by an earlier agent")
    } else if names.kinds.id(name).is_some() {
        format!("the `name` `{name}` is taken by a kind, so a target could mean either")
    } else {
        return Ok(name);
    };
    Err(value.mistake(problem))
}
