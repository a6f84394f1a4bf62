use bevy::prelude::*;
use bevy_dunlin::dunlin::{Event, GroundOptions};
use bevy_dunlin::v0_19::*;

const SCENE: &str = r#"
    world.space = "3d"
    kinds.hound = { radius = 0.4, max_speed = 4, behaviors = [{ type = "navigate" }] }
"#;

pub fn main() -> Result {
    let simulation = Simulation3::from_text("scene.toml", SCENE)?;
    App::new()
        .add_plugins((DefaultPlugins, DunlinPlugin::new(), DunlinGizmosPlugin::new()))
        .insert_resource(simulation.with_ground(&GroundOptions::new(0.4))?)
        .add_systems(Startup, spawn)
        .add_systems(Update, stop_on_arrival)
        .run();
    Ok(())
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((WorldAssetRoot(assets.load("level.gltf#Scene0")), Ground::new()));
    let terrace = Goal::Point(Vec3::new(6.0, 2.0, -3.0));
    commands.spawn((Agent::new("hound"), Transform::from_xyz(-6.0, 0.0, -3.0), terrace, Explain));

    let above = Transform::from_xyz(-4.0, 14.0, 14.0).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((Camera3d::default(), above));
    commands.spawn((DirectionalLight::default(), above));
}

fn stop_on_arrival(mut events: MessageReader<AgentEvent3>, mut exit: MessageWriter<AppExit>) {
    if events.read().any(|message| matches!(message.event, Event::Arrived { .. })) {
        exit.write(AppExit::Success);
    }
}
