//! Any bytes as a scene: it is refused, or else it steps and stays finite.

#![no_main]

use dunlin::World;
use dunlin_fuzz::{FOLDER, check_error, keep_if_quick, mutate_text};
use dunlin_scene::{AnyScene, Loader, Scene};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};

const TICKS: usize = 3;
const MOST_STEPPED_AGENTS: usize = 300;

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_text(data, size, max_size, seed)
});
fuzz_target!(|bytes: &[u8]| -> Corpus { keep_if_quick(|| load_and_step(bytes)) });

fn load_and_step(bytes: &[u8]) {
    let name = FOLDER.join("input.toml");
    match Loader::new().with_root(&*FOLDER).load(name.to_str().unwrap(), bytes) {
        Ok(AnyScene::TwoD(mut scene)) => step(&mut scene),
        Ok(AnyScene::ThreeD(mut scene)) => step(&mut scene),
        Ok(AnyScene::Tiles(mut scene)) if scene.world().len() <= MOST_STEPPED_AGENTS => {
            (0..TICKS).for_each(|_| scene.step().unwrap());
        }
        Ok(_) => {}
        Err(error) => check_error(&error),
    }
}

fn step<const D: usize>(scene: &mut Scene<World<D>>) {
    if scene.world().len() > MOST_STEPPED_AGENTS {
        return;
    }
    (0..TICKS).for_each(|_| scene.step().unwrap());
    for agent in scene.world().agents() {
        let motion = [agent.position(), agent.velocity(), agent.heading()];
        assert!(motion.as_flattened().iter().all(|number| number.is_finite()), "{motion:?}");
    }
}
