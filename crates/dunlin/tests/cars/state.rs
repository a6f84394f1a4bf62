//! The same bits, whatever way a world of cars is run.

use dunlin::*;

use crate::support::*;

const DT: f32 = 1.0 / 20.0;

/// Cars that have to turn round, pass each other and wait for the planner.
fn yard() -> World2 {
    let mut world = room([60.0, 40.0]);
    world.set_planning_budget(4000).unwrap();
    block(&mut world, [27.0, 0.0], [33.0, 28.0]);
    let kind = world.add_kind(car(2.0)).unwrap();
    for nth in 0..6 {
        let ([from, to], y) =
            (if nth % 2 == 0 { [10.0, 45.0] } else { [50.0, 15.0] }, 6.0 + nth as f32 * 5.0);
        world.spawn(Spawn::at(kind, [from, y]).with_goal([to, y])).unwrap();
    }
    world
}

fn run(world: &mut World2, ticks: usize) -> u64 {
    (0..ticks).for_each(|_| world.step(DT).unwrap());
    world.checksum()
}

#[test]
fn snapshots_and_saves_go_on_to_the_bit() {
    let mut world = yard();
    for ticks in [1, 2, 20, 50] {
        run(&mut world, ticks);
        let (snapshot, mut loaded) = (world.snapshot(), open());
        loaded.load(&world.save()).unwrap();
        let sum = run(&mut world, 40);
        world.restore(&snapshot);
        assert_eq!([run(&mut loaded, 40), run(&mut world, 40)], [sum; 2]);
        world.restore(&snapshot);
    }
}

#[test]
fn threads_vectors_split_steps_and_questions_change_nothing() {
    let (mut plain, mut other) = (yard(), yard());
    plain.set_simd(Simd::Scalar).unwrap();
    other.set_threads(3).unwrap();
    for _ in 0..160 {
        other.plan(DT).unwrap();
        other.advance(DT).unwrap();
        let agent = other.agents().next().unwrap().id();
        other.explain(agent).unwrap();
    }
    assert_eq!(run(&mut plain, 160), other.checksum());
}

#[test]
fn a_car_keeps_its_course_when_the_origin_shifts() {
    let [mut world, mut shifted] = [open(), open()];
    let [agent, _] = [&mut world, &mut shifted]
        .map(|world| send(world, car(0.0), [[0.0; 2], [1.0, 0.0], [-20.0, 5.0]]));
    run(&mut world, 60);
    run(&mut shifted, 30);
    shifted.shift_origin([100.0, 0.0]).unwrap();
    run(&mut shifted, 30);
    let [[x, y], moved] = [&world, &shifted].map(|world| world.agent(agent).unwrap().position());
    assert!(distance([(moved[0] - x).abs(), moved[1]], [100.0, y]) < 1e-3, "{x} {y} {moved:?}");
}
