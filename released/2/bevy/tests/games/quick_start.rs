//! The manual's first program walks up the glTF level in `assets`.

use std::sync::{Mutex, mpsc};
use std::time::Duration;

use bevy_0_19::prelude::*;
use bevy_dunlin::v0_19::{Agent, Problem};

/// Where the hound was in each frame.
static TRACK: Mutex<Vec<Vec3>> = Mutex::new(Vec::new());

mod program {
    /// With what the `bevy` crate has only together with a window.
    mod bevy {
        pub mod prelude {
            pub use bevy_0_19::prelude::*;
            pub use bevy_camera_0_19::Camera3d;
            pub use bevy_light_0_19::DirectionalLight;

            pub struct DefaultPlugins;

            impl Plugin for DefaultPlugins {
                fn build(&self, app: &mut App) {
                    app.add_plugins((bevy_0_19::DefaultPlugins, bevy_gizmos_0_19::GizmoPlugin))
                        .insert_resource(bevy_0_19::time::TimeUpdateStrategy::FixedTimesteps(1))
                        .add_systems(Last, crate::quick_start::watch);
                }
            }
        }
    }

    include!("level.rs");
}

fn watch(hound: Single<&Transform, With<Agent>>, mut problems: MessageReader<Problem>) {
    assert_eq!(problems.read().map(Problem::to_string).next(), None);
    TRACK.lock().unwrap().push(hound.translation);
}

#[test]
fn the_hound_takes_the_ramp_to_the_terrace() {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(program::main().is_ok()));
    assert_eq!(receiver.recv_timeout(Duration::from_secs(120)), Ok(true));
    let track = TRACK.lock().unwrap();
    assert!(track.last().unwrap().distance(Vec3::new(6.0, 2.0, -3.0)) < 0.5);
    assert!(track.iter().any(|place| place.z > 2.0 && (place.y - 1.0).abs() < 0.2));
}

#[test]
fn the_manual_shows_this_program() {
    assert!(super::MANUAL.contains(include_str!("level.rs")));
}
