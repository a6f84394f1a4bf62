//! Telling the world of teams, holds, ranges, facings and blows.

use super::applied::tell;
use super::bevy::bevy_ecs::prelude::*;
use super::components::{
    Agent, ArrivalFacing, AttackRange, DesiredVelocity, HoldPosition, Impulse, Team,
};
use super::link::Link;
use super::roster::grow_to;
use super::simulation::Simulation;
use crate::space::Space;

pub fn apply_duties<W: Space>(
    mut simulation: ResMut<Simulation<W>>,
    entities: Query<
        (
            Entity,
            &Link,
            Option<&Team>,
            Has<HoldPosition>,
            Option<&AttackRange>,
            Option<&ArrivalFacing>,
        ),
        With<Agent>,
    >,
) {
    let simulation = &mut *simulation;
    let layout = simulation.layout;
    for (entity, link, team, holds, range, facing) in &entities {
        let Some(agent) = simulation.roster.linked(entity, link) else { continue };
        let range = range.map(|range| [range.min, range.max].map(|far| far / layout.scale));
        let facing = facing.map(|facing| layout.to_world(facing.0));
        let told = grow_to(&mut simulation.applied.orders, agent.index());
        let world = simulation.scene.world_mut();
        let results = [
            tell(&mut told.team, team.map_or(0, |team| team.0), |team| world.set_team(agent, team)),
            tell(&mut told.holds, holds, |holds| world.set_hold(agent, holds)),
            tell(&mut told.range, range, |range| world.set_range(agent, range)),
            tell(&mut told.facing, facing, |facing| world.set_facing(agent, facing)),
        ];
        for result in results {
            simulation.check(Some(entity), result);
        }
    }
}

pub fn deal_blows<W: Space>(
    mut simulation: ResMut<Simulation<W>>,
    mut entities: Query<(Entity, &mut Link, &Impulse), With<Agent>>,
    mut commands: Commands,
) {
    for (entity, mut link, impulse) in &mut entities {
        let Some(agent) = simulation.roster.linked(entity, &link) else { continue };
        let velocity = simulation.layout.to_world(impulse.0);
        let result = simulation.scene.world_mut().impulse(agent, velocity);
        simulation.check(Some(entity), result);
        // On tiles it has moved already, and no turn may be due.
        if let Some(state) = simulation.world().state(agent).filter(|_| W::TURN_BASED) {
            link.jump_to(simulation.layout.pose(&state));
        }
        commands.entity(entity).try_remove::<Impulse>();
    }
}

pub fn read_desires<W: Space>(
    mut simulation: ResMut<Simulation<W>>,
    mut entities: Query<(Entity, &Link, &mut DesiredVelocity), With<Agent>>,
) {
    for (entity, link, mut desired) in &mut entities {
        let Some(agent) = simulation.roster.linked(entity, link) else { continue };
        // The game may have removed it from the world since the step.
        if simulation.world().state(agent).is_none() {
            continue;
        }
        let velocity = simulation.world().desired_velocity(agent);
        if let Some(velocity) = simulation.check(Some(entity), velocity) {
            desired.set_if_neq(DesiredVelocity(simulation.layout.to_bevy(velocity)));
        }
    }
}
