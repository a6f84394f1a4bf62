//! Obstacles that are open to some.

use dunlin::{Blocks, Navigate, Obstacle, Probe, Spawn, Status, Whom};

use crate::battlefield::{Battlefield, on_battlefields};
use crate::support::{assert_within, distance, run};
use crate::towns::{Town, runner, seeds};

#[test]
fn a_gate_lets_its_own_through_and_is_solid_to_the_rest() {
    fn trial<const D: usize>(mut field: Battlefield<D>) {
        field.cliff(&[[28.0, 32.0]]);
        let ([soldier, worker], goal) =
            ([(); 2].map(|()| field.soldiers(Navigate::new())), field.at([70.0, 30.0]));
        let gate = field.block([48.0, 28.0], [52.0, 32.0]).open_to(Whom::team(1)).open_to(worker);
        let gate = field.world.add_obstacle(gate).unwrap();
        let blue = field.ranks(soldier, [36.0, 36.0], 9, |own| own.with_team(1).with_goal(goal));
        let workers = field.ranks(worker, [36.0, 20.0], 4, |own| own.with_goal(goal));
        field.run(25.0);
        let red = field.ranks(soldier, [40.0, 28.0], 4, |own| own.with_team(2).with_goal(goal));
        let player = field.spawn(soldier, [45.0, 31.0], |own| own.with_team(2));
        field.world.drive(player, field.along([9.0, 0.0])).unwrap();
        field.run(6.0);
        let is_through =
            |own: dunlin::Agent<D>, [x, _]: [f32; 2]| own.status() == Status::Arrived && x > 60.0;
        assert_eq!(
            [&blue, &workers].map(|own| field.count(own, is_through)),
            [9, 4],
            "seed {}",
            field.seed
        );
        assert_eq!(
            field.count(&red, |own, [x, _]| own.status() == Status::Unreachable && x < 48.0),
            4,
            "seed {}",
            field.seed
        );
        assert_within(field.place(player)[0], 47.4..47.51, "the player's x");
        field.world.set_team(red[0], 1).unwrap();
        field.world.set_team(player, 1).unwrap();
        field.run(15.0);
        assert_eq!(field.count(&[red[0], player], |_, [x, _]| x > 60.0), 2, "seed {}", field.seed);
        field.world.set_blocks(gate, Blocks::Nothing).unwrap();
        field.run(20.0);
        assert_eq!(field.count(&red, |_, [x, _]| x > 55.0), 4, "seed {}", field.seed);
    }
    on_battlefields!(4, trial);
}

/// The independent answer is a town in which the gates of one team are simply gone.
#[test]
fn in_random_towns_a_team_walks_as_if_its_gates_were_not_there() {
    for seed in seeds(6) {
        let mut towns = [(); 4].map(|()| Town::new(seed));
        for (nth, &door) in towns[0].doors.clone().iter().enumerate().filter(|(nth, _)| nth % 4 < 2)
        {
            let team = 1 + nth % 4;
            let gate: Obstacle<2> = towns[0].world.obstacles().get(door).unwrap().clone();
            towns[0].world.update_obstacle(door, gate.open_to(Whom::team(team as u8))).unwrap();
            towns[team].world.remove_obstacle(door).unwrap();
        }
        let [gated, plain @ ..] = &mut towns;
        let (unit, mut walkers) = (gated.unit, Vec::new());
        let kind = gated.world.add_kind(runner(0.4, unit)).unwrap();
        for nth in 0..18 {
            let (from, to) = (gated.point(), gated.point());
            let agent = gated
                .world
                .spawn(Spawn::at(kind, from).with_team(1 + nth % 3).with_goal(to))
                .unwrap();
            let from = gated.world.agent(agent).unwrap().position();
            walkers.push((
                agent,
                plain[usize::from(nth % 3)].world.find_route(from, to, 0.4 * unit).unwrap(),
                from,
                0.0,
            ));
        }
        for _ in 0..40 * 30 {
            run(&mut gated.world, 1.0 / 30.0, 30.0);
            for (agent, _, last, length) in &mut walkers {
                let here = gated.world.agent(*agent).unwrap().position();
                *length += distance(std::mem::replace(last, here), here);
            }
        }
        for (agent, route, last, length) in walkers {
            let status = if route.reaches_goal() { Status::Arrived } else { Status::Unreachable };
            assert_eq!(gated.world.agent(agent).unwrap().status(), status, "seed {seed}");
            assert_within(
                distance(last, route.points().last().unwrap()),
                ..unit,
                format!("seed {seed}: off its end"),
            );
            assert_within(
                length,
                route.length() * 0.97 - unit..route.length() * 1.1 + unit,
                format!("seed {seed}: walked"),
            );
        }
    }
}

#[test]
fn a_gate_must_name_a_team_or_kinds() {
    let mut field = Battlefield::plane(0);
    for whom in [Whom::enemies(), Whom::anybody(), Whom::team(0), Whom::enemies_of(1)] {
        let refusal = field
            .world
            .add_obstacle(field.block([1.0, 1.0], [2.0, 2.0]).open_to(whom))
            .unwrap_err();
        assert_eq!(refusal.setting(), Some("open_to"));
    }
    assert!(field.world.obstacles().is_empty());
}

#[test]
fn a_gate_that_names_a_kind_is_saved() {
    let mut field = Battlefield::plane(0);
    let kind = field.soldiers(Navigate::new());
    field.world.add_obstacle(field.block([1.0, 1.0], [2.0, 2.0]).open_to(kind)).unwrap();
    let mut loaded = crate::support::open::<2>();
    loaded.load(&field.world.save()).unwrap();
    assert_eq!(loaded.checksum(), field.world.checksum());
}

#[test]
fn a_gate_stops_the_rays_and_the_sight_of_its_own_team() {
    let mut field = Battlefield::plane(0);
    let gate = field.block([48.0, 28.0], [50.0, 32.0]).open_to(Whom::team(1));
    let (gate, kind) = (field.world.add_obstacle(gate).unwrap(), field.soldiers(Navigate::new()));
    let [one, other] = [47.0, 51.0].map(|x| field.spawn(kind, [x, 30.0], |own| own.with_team(1)));
    let mut hits = Vec::new();
    field.world.probe(&[Probe::ray([47.0, 30.0], [51.0, 30.0]).by(one)], &mut hits).unwrap();
    assert_eq!(hits[0].obstacle(), Some(gate));
    assert!(!field.world.can_see(one, other).unwrap());
    field.world.remove_obstacle(gate).unwrap();
    assert!(field.world.can_see(one, other).unwrap());
}
