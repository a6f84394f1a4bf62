//! `[[orders]]`: who marches where, in what shape, and when.

use std::collections::{BTreeMap, BTreeSet};

use dunlin::limits::MAX_GROUP;
use dunlin::{AgentId, KindId, Order, World};

use crate::Scene;
use crate::error::Result;
use crate::names::Names;
use crate::order::Command;
use crate::schema::orders::{ORDER, set_order};
use crate::schema::{Given, check};
use crate::sections::clock;
use crate::syntax::{Table, Value};
use crate::whom::Selection;

/// The scene must have its agents.
pub(super) fn read_all<const D: usize>(
    root: &Table,
    scene: &Scene<World<D>>,
) -> Result<Vec<Command>> {
    let Some(list) = root.get("orders") else { return Ok(Vec::new()) };
    let roster = Roster::of(root, scene)?;
    list.tables()?.map(|entry| read(&entry?, &roster, scene)).collect()
}

fn read<const D: usize>(
    entry: &Table,
    roster: &Roster,
    scene: &Scene<World<D>>,
) -> Result<Command> {
    check::keys::<World<D>>(entry, ORDER)?;
    let members = roster.muster(entry.require("members")?, scene)?;
    let order = Order::to(scene.names.point::<D>(entry.require("goal")?)?);
    let order = set_order(order, &Given { table: entry, scene })?;
    rehearse(entry, &order, members.len(), &scene.world)?;
    let tick = clock::tick_of::<World<D>>(entry, scene.tick_rate)?;
    Ok(Command::new(order, members, tick))
}

/// The engine checks an order only as it is given, so this gives it to nobody in an empty world.
fn rehearse<const D: usize>(
    entry: &Table,
    order: &Order<D>,
    members: usize,
    world: &World<D>,
) -> Result<()> {
    let formation = entry.get("formation");
    if let Some(formation) = formation
        && let Ok(slots) = formation.list().map(Iterator::count)
        && slots < members
    {
        return Err(formation.must_be(format_args!("a slot for each of the {members} members")));
    }
    let rehearsal = World::new(world.bounds()).and_then(|mut empty| empty.order([], order.clone()));
    rehearsal.map_err(|error| match formation {
        Some(slots) if error.setting() == Some("slots") => {
            slots.mistake(format_args!("in `formation`, {error}"))
        }
        _ => entry.blame(error),
    })
}

/// Who there is to be ordered.
struct Roster {
    /// By kind and team.
    agents: BTreeMap<(KindId, u8), Vec<AgentId>>,
    /// The kinds that navigate to their own goal, which an order sets.
    obedient: BTreeSet<KindId>,
}

impl Roster {
    fn of<const D: usize>(root: &Table, scene: &Scene<World<D>>) -> Result<Self> {
        let mut agents = BTreeMap::<_, Vec<_>>::new();
        for agent in scene.world.agents() {
            agents.entry((agent.kind(), agent.team())).or_default().push(agent.id());
        }
        let mut obedient = BTreeSet::new();
        for kind in root.get("kinds").map(Value::table).transpose()?.iter().flat_map(Table::values)
        {
            kind.table()?.each("behaviors", |behavior| {
                let navigates = behavior.require("type")?.text()?.eq_ignore_ascii_case("navigate");
                if navigates && behavior.get("target").is_none() {
                    obedient.insert(scene.names.kind_of_key(kind)?);
                }
                Ok(())
            })?;
        }
        Ok(Self { agents, obedient })
    }

    /// The agents that a name or a list of names means, each once.
    fn muster<const D: usize>(
        &self,
        value: Value,
        scene: &Scene<World<D>>,
    ) -> Result<Vec<AgentId>> {
        let (mut members, mut named) = (BTreeSet::new(), BTreeSet::new());
        for name in value.one_or_more()? {
            let text = name.text().map_err(|_| name.must_be("the name of an agent or kind"))?;
            if !named.insert(text) {
                continue;
            }
            let agent = scene.agent_named(text).and_then(|id| scene.world.agent(id).ok());
            let kind = agent.map(|agent| agent.kind()).or(scene.kind_named(text));
            let some = match kind {
                Some(kind) => Some(Selection { side: None, kinds: vec![kind] }),
                None => Selection::named(text, &scene.names),
            };
            let some = some.ok_or_else(|| {
                name.mistake(format_args!("unknown agent or kind `{text}` in `members`"))
                    .with_help(scene.names.suggest_agent_or_kind(text))
            })?;
            some.kinds
                .iter()
                .try_for_each(|&kind| self.check_obedient(name, kind, &scene.names))?;
            match agent {
                Some(agent) => members.extend([agent.id()]),
                None => members.extend(self.agents_of(name, &some, &scene.names)?),
            }
            if members.len() > MAX_GROUP {
                let count = members.len();
                return Err(name
                    .mistake(format_args!(
                        "`members` come to {count}, but the limit is {MAX_GROUP}"
                    ))
                    .with_help("split them into several kinds, each with its own order"));
            }
        }
        Ok(members.into_iter().collect())
    }

    /// All of a kind, of a team, or of both.
    fn agents_of(&self, name: Value, some: &Selection, names: &Names) -> Result<Vec<AgentId>> {
        let (kinds, teams) = (some.kinds.first(), some.team(name, "an order")?);
        let mut agents = Vec::new();
        for (&(kind, team), all) in &self.agents {
            if kinds.is_none_or(|&wanted| wanted == kind)
                && teams.is_none_or(|wanted| wanted == team)
            {
                self.check_obedient(name, kind, names)?;
                agents.extend(all);
            }
        }
        if agents.is_empty() {
            let what = if teams.is_none() { "the kind " } else { "" };
            return Err(name.mistake(format_args!("{what}`{}` has no agents", name.text()?)));
        }
        Ok(agents)
    }

    /// Another kind would stand still in silence, and hold its group back.
    fn check_obedient(&self, name: Value, kind: KindId, names: &Names) -> Result<()> {
        if self.obedient.contains(&kind) {
            return Ok(());
        }
        let kind = names.kinds.name(kind).unwrap_or_default();
        Err(name
            .mistake(format_args!("the kind `{kind}` has no behavior that follows an order"))
            .with_help(r#"add `{ type = "navigate" }`, with no `target`, to its `behaviors`"#))
    }
}
