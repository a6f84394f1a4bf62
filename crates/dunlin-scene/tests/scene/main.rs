//! The scene reader, through its public API.

mod encodings;
mod mistakes;
mod settings;

use dunlin_scene::{AnyScene, Loader, Scene, SceneError};

fn load_2d(content: impl AsRef<[u8]>) -> Scene<2> {
    match Loader::new().load("test.toml", content) {
        Ok(AnyScene::TwoD(scene)) => *scene,
        Ok(_) => panic!("the scene is not 2D"),
        Err(error) => panic!("{error}"),
    }
}

fn refusal(content: impl AsRef<[u8]>) -> SceneError {
    Loader::new().load("test.toml", content).err().expect("the scene should be refused")
}

fn checksum_after_ticks(mut scene: Scene<2>) -> u64 {
    let dt = scene.dt();
    (0..20).for_each(|_| scene.world_mut().step(dt).unwrap());
    scene.world().checksum()
}
