//! Telling the world of goals, waypoints and drives.

use dunlin::AgentId;

use super::applied::tell;
use super::bevy::bevy_ecs::prelude::*;
use super::bevy::bevy_transform::helper::TransformHelper;
use super::components::{Agent, Drive, Goal, Waypoints};
use super::layout::Layout;
use super::link::Link;
use super::roster::grow_to;
use super::simulation::Simulation;
use crate::error::Result;
use crate::space::{Aim, Space};

pub fn apply_orders<W: Space>(
    mut simulation: ResMut<Simulation<W>>,
    entities: Query<
        (Entity, &Link, Option<&Goal>, Option<&Waypoints>, Option<&Drive>),
        With<Agent>,
    >,
    transforms: TransformHelper,
) {
    let simulation = &mut *simulation;
    for (entity, link, goal, waypoints, drive) in &entities {
        let Some(agent) = simulation.roster.linked(entity, link) else { continue };
        let aim = goal.and_then(|goal| look_up(*goal, simulation, &transforms));
        let drive = drive.map(|drive| simulation.layout.to_world(drive.0));
        let waypoints = waypoints.filter(|waypoints| !waypoints.points.is_empty());

        let layout = simulation.layout;
        let told = grow_to(&mut simulation.applied.orders, agent.index());
        let world = simulation.scene.world_mut();
        let sent = match waypoints {
            Some(waypoints) => send_along(world, agent, waypoints, &mut told.waypoints, layout),
            None if told.waypoints.points.is_empty() => {
                tell(&mut told.aim, aim, |aim| world.aim(agent, aim))
            }
            // A goal, or none, ends the waypoints.
            None => world
                .aim(agent, aim)
                .map(|()| (told.aim, told.waypoints) = (aim, Waypoints::default())),
        };
        let driven = tell(&mut told.drive, drive, |drive| world.drive(agent, drive));
        simulation.check(Some(entity), sent);
        simulation.check(Some(entity), driven);
    }
}

fn send_along<W: Space>(
    world: &mut W,
    agent: AgentId,
    wanted: &Waypoints,
    told: &mut Waypoints,
    layout: Layout,
) -> Result {
    let goes_on = !told.points.is_empty() && told.looped == wanted.looped;
    let Some(more) = wanted.points.strip_prefix(&told.points[..]).filter(|_| goes_on) else {
        let points: Vec<_> = wanted.points.iter().map(|&point| layout.to_world(point)).collect();
        return world
            .set_waypoints(agent, &points, wanted.looped)
            .map(|()| told.clone_from(wanted));
    };
    more.iter().try_for_each(|&point| {
        world.add_waypoint(agent, layout.to_world(point)).map(|()| told.points.push(point))
    })
}

fn look_up<W: Space>(
    goal: Goal,
    simulation: &Simulation<W>,
    transforms: &TransformHelper,
) -> Option<Aim> {
    let point = match goal {
        Goal::Point(point) => point,
        Goal::Among(whom) => return Some(Aim::Among(whom)),
        Goal::Obstacle(target) => return simulation.obstacle(target).map(Aim::Obstacle),
        Goal::Entity(target) => match simulation.agent(target) {
            Some(agent) => return Some(Aim::Agent(agent)),
            // `GlobalTransform` is a frame old, and at the origin on a new entity.
            None => transforms.compute_global_transform(target).ok()?.translation(),
        },
    };
    Some(Aim::Point(simulation.layout.to_world(point)))
}
