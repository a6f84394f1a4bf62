//! Keeping one entity for each agent, whichever side adds or removes one.

use super::applied::Orders;
use super::bevy::bevy_ecs::{self, prelude::*};
use super::bevy::bevy_transform::components::Transform;
use super::components::{Agent, AgentVelocity, KeepRotation, Team};
use super::link::Link;
use super::roster::{Member, grow_to};
use super::simulation::Simulation;
use crate::error::Result;
use crate::space::{Space, Start, State};

/// On an entity that the plugin spawned, and so may despawn.
#[derive(Component)]
pub struct Adopted;

pub fn despawn_last_level<W: Space>(
    simulation: Res<Simulation<W>>,
    adopted: Query<Entity, (With<Adopted>, With<Agent>)>,
    mut commands: Commands,
) {
    if simulation.news.began {
        adopted.iter().for_each(|entity| commands.entity(entity).try_despawn());
    }
}

/// Follows what the game did to the world itself.
pub fn follow_world<W: Space>(
    mut simulation: ResMut<Simulation<W>>,
    entities: Query<Has<Adopted>, With<Agent>>,
    mut commands: Commands,
) {
    if !simulation.news.edited {
        return;
    }
    simulation.tag_the_untagged();
    let Simulation { scene, roster, news, .. } = &mut *simulation;
    let lost = roster.remove_where(|member| {
        let revived = news.restored && !entities.contains(member.entity);
        revived || scene.world().state(member.agent).is_none_or(|state| state.tag != member.tag)
    });
    for Member { entity, .. } in lost {
        match entities.get(entity) {
            Ok(true) => commands.entity(entity).try_despawn(),
            Ok(false) => _ = commands.entity(entity).try_remove::<Agent>(),
            Err(_) => {}
        }
    }

    let states = scene.world().states();
    let mut strangers: Vec<_> = states.filter(|state| roster.entity(state.id).is_none()).collect();
    strangers.sort_unstable_by_key(|state| state.id);
    for state in strangers {
        adopt(&mut simulation, &state, &mut commands);
    }
}

fn adopt<W: Space>(simulation: &mut Simulation<W>, state: &State, commands: &mut Commands) {
    let pose = simulation.layout.pose(state);
    let transform = Transform::from_translation(pose.position).with_rotation(pose.rotation);
    let velocity = simulation.layout.to_bevy(state.velocity);
    let parts = (
        Agent::describing(&simulation.scene, state.kind),
        Link::new(state.id, pose, &transform, velocity),
        AgentVelocity(velocity),
        transform,
        Adopted,
    );
    // First, so that an observer of `Agent` finds the name and the team.
    let mut entity = commands.spawn_empty();
    if let Some(name) = simulation.scene.agent_name(state.id) {
        entity.insert(Name::new(name.to_owned()));
    }
    let team = simulation.world().team(state.id);
    if team != 0 {
        entity.insert(Team(team));
    }
    let entity = entity.insert(parts).id();
    enroll(simulation, Member { agent: state.id, tag: state.tag, entity });
    simulation.applied.orders[state.id.index()].team = team;
}

/// Follows what the game did to entities.
///
/// Leavers are found by counting, since Bevy forgets removals after two frames, and many frames may
/// pass between fixed ticks.
pub fn follow_entities<W: Space>(
    mut simulation: ResMut<Simulation<W>>,
    mut entities: Query<(Entity, &Agent, &Transform, &AgentVelocity, &mut Link, Has<KeepRotation>)>,
) {
    let simulation = &mut *simulation;
    let newcomers: Vec<_> = entities
        .iter()
        .filter(|&(entity, .., link, _)| simulation.roster.linked(entity, link).is_none())
        .map(|(entity, ..)| entity)
        .collect();

    // They go first, so that a newcomer can take a leaver's tile.
    if entities.iter().len() - newcomers.len() < simulation.roster.len() {
        let gone = simulation.roster.remove_where(|member| {
            let link = entities.get(member.entity).map(|(.., link, _)| link.agent);
            link != Ok(Some(member.agent))
        });
        for member in gone {
            let removed = simulation.scene.world_mut().remove(member.agent);
            simulation.check(Some(member.entity), removed);
        }
    }

    for entity in newcomers {
        let Ok((_, agent, transform, velocity, mut link, upright)) = entities.get_mut(entity)
        else {
            continue;
        };
        let layout = simulation.layout;
        let joined = agent.kind_in(&simulation.scene).and_then(|kind| {
            let start = Start {
                kind,
                position: layout.to_world(transform.translation),
                velocity: layout.to_world(velocity.0),
                heading: layout.heading(transform.rotation).filter(|_| !upright),
            };
            join(simulation, entity, start)
        });
        // One that was refused tries again in every tick: its kind or its tile may yet turn up.
        if let Some(state) = simulation.check(Some(entity), joined) {
            *link = Link::new(state.id, layout.pose(&state), transform, velocity.0);
        }
    }
}

fn join<W: Space>(simulation: &mut Simulation<W>, entity: Entity, start: Start) -> Result<State> {
    let world = simulation.scene.world_mut();
    let (agent, tag) = (world.spawn(start)?, simulation.roster.new_tag());
    world.set_tag(agent, tag)?;
    let state = world.state(agent).ok_or(dunlin::Error::StaleAgent(agent))?;
    enroll(simulation, Member { agent, tag, entity });
    Ok(state)
}

fn enroll<W: Space>(simulation: &mut Simulation<W>, member: Member) {
    simulation.roster.insert(member);
    *grow_to(&mut simulation.applied.orders, member.agent.index()) = Orders::default();
}

/// A kind that the game set on the entity goes to the world, and else the world's to the entity.
pub fn match_kinds<W: Space>(
    mut simulation: ResMut<Simulation<W>>,
    mut entities: Query<(Entity, &mut Agent, &Link)>,
) {
    let simulation = &mut *simulation;
    for (entity, mut agent, link) in &mut entities {
        if !(agent.is_changed() || simulation.news.edited) {
            continue;
        }
        let id = simulation.roster.linked(entity, link);
        let Some(state) = id.and_then(|id| simulation.world().state(id)) else { continue };
        let wanted = agent.kind_in(&simulation.scene);
        if wanted.as_ref().is_ok_and(|&kind| kind == state.kind) {
            continue;
        }
        if agent.is_changed() {
            let set = wanted.and_then(|kind| simulation.scene.world_mut().set_kind(state.id, kind));
            if simulation.check(Some(entity), set).is_some() {
                continue;
            }
        }
        *agent = Agent::describing(&simulation.scene, state.kind);
    }
}
