//! What reaches Bevy's gizmo buffers.

use super::prelude::bevy_asset::{AssetPlugin, Assets};
use super::prelude::bevy_gizmos::{GizmoAsset, GizmoPlugin};
use super::prelude::*;
use super::shared::{Game2, KINDS};

fn drawn(game: &mut Game2) -> Vec<Vec3> {
    game.run(2);
    let assets = game.app.world().resource::<Assets<GizmoAsset>>();
    let buffers = assets.iter().map(|(_, asset)| asset.buffer());
    let points = buffers.flat_map(|one| one.list_positions.iter().chain(&one.strip_positions));
    // NaN parts one strip from the next.
    points.copied().filter(|point| point.is_finite()).collect()
}

#[test]
fn bodies_and_reasons_lie_in_the_plane() {
    let simulation = Simulation2::from_text("", KINDS).unwrap().with_plane(Plane::Xz);
    let mut game = Game2::of(simulation);
    game.app.add_plugins((AssetPlugin::default(), GizmoPlugin, DunlinGizmosPlugin::new()));
    let start = Vec3::new(5.0, 0.0, 7.0);
    let goal = Goal::Point(start + Vec3::X * 20.0);
    let hound = game.spawn((Agent::new("hound"), Transform::from_translation(start), goal));

    let body = drawn(&mut game);
    assert!(body.len() > 8);
    assert!(body.iter().all(|point| point.y.abs() < 1e-4 && point.distance(start) < 1.0));

    game.app.world_mut().resource_mut::<DunlinGizmos>().bodies = false;
    assert_eq!(drawn(&mut game), []);
    game.entity(hound).insert(Explain);
    assert!(drawn(&mut game).iter().any(|point| point.x > start.x + 2.0));
}
