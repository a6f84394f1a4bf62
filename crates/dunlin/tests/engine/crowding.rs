//! Beyond the crowding limit, agents heed a sample that leans in no direction.

use dunlin::{Cohesion, Kind, Separation, Spawn};

use crate::support::*;

#[test]
fn a_pile_coheres_toward_its_true_middle() {
    let random = |nth: usize| {
        [fastrand::Rng::with_seed(nth as u64).f32(), fastrand::Rng::with_seed(!nth as u64).f32()]
    };
    let lattice = |nth: usize| [(nth / 128) as f32 / 128.0, (nth % 128) as f32 / 128.0];
    for place in [&random as &dyn Fn(usize) -> [f32; 2], &lattice] {
        let mut world = open::<2>();
        let kind = world.add_kind(Kind::new().with_behavior(Cohesion::new())).unwrap();
        // The pile lies across two rows of the index.
        let starts: Vec<_> = (0..128 * 128).map(|nth| place(nth).map(|c| c * 3.0 - 1.0)).collect();
        for &start in &starts {
            world.spawn(Spawn::at(kind, start)).unwrap();
        }
        world.step(0.25).unwrap();
        for (start, agent) in starts.into_iter().zip(world.agents()) {
            let aim = [0, 1].map(|axis| start[axis] + agent.velocity()[axis] * 5.0 / 2.0);
            assert_near(aim, [0.5, 0.5], 0.2);
        }
    }
}

#[test]
fn thousands_on_one_point_spread_evenly() {
    let mut world = open::<2>();
    let kind = world.add_kind(Kind::new().with_behavior(Separation::new())).unwrap();
    world.spawn_many(Spawn::at(kind, [0.0, 0.0]), 5000).unwrap();
    run(&mut world, 2.0, 20.0);
    let moment = |of: fn([f32; 2]) -> f32| mean(world.agents().map(|agent| of(agent.position())));
    assert_near([moment(|p| p[0]), moment(|p| p[1])], [0.0; 2], 0.2);
    let spread = [moment(|p| p[0] * p[0]), moment(|p| p[1] * p[1])];
    assert!(spread[0] > 2.0 && (spread[0] / spread[1] - 1.0).abs() < 0.15, "{spread:?}");
}
