//! The agent that the user plays.

use dunlin::AgentId;
use dunlin_scene::Scene;
use toml_edit::Item;

use super::playable::Playable;
use super::source::Source;
use crate::simulation::Vector;

/// The keys whose values name what agents chase or shun.
const AIMS: [&str; 5] = ["target", "goal", "for", "fear", "threat"];

#[derive(Clone, Copy)]
pub struct Player {
    pub agent: AgentId,
    /// How the scene drove it before, to give it back.
    pub drive: Option<Vector>,
}

/// The agent that most others aim at: a named one if any is, or else the first of a kind.
pub fn likeliest<W: Playable>(scene: &Scene<W>, source: &Source) -> Option<AgentId> {
    let mut names = Vec::new();
    collect_aims(source.tuned().as_item(), false, &mut names);
    let mentions = |name: Option<&str>| names.iter().filter(|other| Some(**other) == name).count();
    let kinds: Vec<_> = scene.kinds().map(|(_, name)| mentions(Some(name))).collect();
    let ranked = scene.world().states().map(|agent| {
        let name = scene.agent_name(agent.id);
        let own = name.map_or(0, |_| mentions(name));
        (std::cmp::Reverse((own, kinds[agent.kind.index()], name.is_some())), agent.id)
    });
    ranked.min().map(|(_, agent)| agent)
}

fn collect_aims<'a>(item: &'a Item, is_aim: bool, names: &mut Vec<&'a str>) {
    names.extend(item.as_str().filter(|_| is_aim));
    (0..).map_while(|nth| item.get(nth)).for_each(|item| collect_aims(item, is_aim, names));
    for (key, item) in item.as_table_like().into_iter().flat_map(|table| table.iter()) {
        names.extend(is_aim.then_some(key));
        collect_aims(item, AIMS.contains(&key), names);
    }
}
