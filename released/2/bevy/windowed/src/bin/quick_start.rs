use bevy::prelude::*;
use bevy_dunlin::dunlin::Event;
use bevy_dunlin::v0_19::*;

const KINDS: &str = r#"
    [kinds.hound]
    max_speed = 8
    behaviors = [{ type = "navigate" }]
"#;

pub fn main() -> Result {
    App::new()
        .add_plugins((MinimalPlugins, DunlinPlugin::new()))
        .insert_resource(Simulation2::from_text("kinds.toml", KINDS)?)
        .add_systems(Startup, spawn)
        .add_systems(Update, stop_on_arrival)
        .run();
    Ok(())
}

fn spawn(mut commands: Commands) {
    let bone = commands.spawn(Transform::from_xyz(6.0, 0.0, 0.0)).id();
    commands.spawn((Obstacle::ball(1.0), Transform::from_xyz(3.0, 0.0, 0.0)));
    commands.spawn((Agent::new("hound"), Goal::Entity(bone)));
}

fn stop_on_arrival(mut events: MessageReader<AgentEvent2>, mut exit: MessageWriter<AppExit>) {
    for message in events.read() {
        if let Event::Arrived { .. } = message.event {
            println!("{} has found the bone", message.entity);
            exit.write(AppExit::Success);
        }
    }
}
