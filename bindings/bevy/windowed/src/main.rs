//! Steer a thief past guards with the arrow keys, while a flock follows it. Space pauses, and M
//! shows the navigation mesh.

use bevy::prelude::*;
use bevy_dunlin::v0_19::*;

const SCENE: &str = include_str!("../yard.toml");
const PIXELS_PER_METER: f32 = 24.0;
const THIEF_SPEED: f32 = 5.0 * PIXELS_PER_METER;

#[derive(Component)]
struct Gate;

fn main() -> Result {
    let simulation = Simulation2::from_text("yard.toml", SCENE)?
        .with_plane(Plane::XyDown)
        .with_scale(PIXELS_PER_METER)?;
    App::new()
        .add_plugins((DefaultPlugins, DunlinPlugin::new(), DunlinGizmosPlugin::new()))
        .insert_resource(simulation)
        .add_systems(Startup, set_up)
        .add_systems(FixedUpdate, turn_gate.before(DunlinSystems::Sync))
        .add_systems(Update, (dress, steer_thief, toggle, print_events))
        .run();
    Ok(())
}

fn set_up(mut commands: Commands) {
    let middle = Transform::from_translation(Vec3::new(24.0, -14.0, 0.0) * PIXELS_PER_METER);
    commands.spawn((Camera2d, middle));
    commands.spawn((Gate, Obstacle::cuboid(Vec3::new(7.0, 0.6, 0.0) * PIXELS_PER_METER), middle));
}

/// The scene's agents arrive as bare entities.
fn dress(agents: Query<(Entity, &Agent), Added<Agent>>, mut commands: Commands) {
    for (entity, agent) in &agents {
        let mut entity = commands.entity(entity);
        match agent.kind_name() {
            Some("guard") => entity.insert(Explain),
            Some("thief") => entity.insert((
                Drive::default(),
                Sprite::from_color(Color::srgb(1.0, 0.8, 0.2), Vec2::splat(PIXELS_PER_METER * 0.6)),
            )),
            _ => continue,
        };
    }
}

fn steer_thief(keys: Res<ButtonInput<KeyCode>>, mut drive: Single<&mut Drive>) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let x = axis(KeyCode::ArrowLeft, KeyCode::ArrowRight);
    let y = axis(KeyCode::ArrowDown, KeyCode::ArrowUp);
    drive.0 = Vec3::new(x, y, 0.0).normalize_or_zero() * THIEF_SPEED;
}

fn turn_gate(
    time: Res<Time>,
    simulation: Res<Simulation2>,
    mut gate: Single<&mut Transform, With<Gate>>,
) {
    if !simulation.is_paused() {
        gate.rotate_z(0.4 * time.delta_secs());
    }
}

fn toggle(
    keys: Res<ButtonInput<KeyCode>>,
    mut simulation: ResMut<Simulation2>,
    mut gizmos: ResMut<DunlinGizmos>,
) {
    if keys.just_pressed(KeyCode::Space) {
        let paused = simulation.is_paused();
        simulation.set_paused(!paused);
    }
    gizmos.meshes ^= keys.just_pressed(KeyCode::KeyM);
}

fn print_events(mut events: MessageReader<AgentEvent2>) {
    for message in events.read() {
        println!("{}: {:?}", message.entity, message.event);
    }
}
