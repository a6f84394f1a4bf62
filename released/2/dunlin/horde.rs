//! Survivors run into a house and shoot from it, while waves of zombies break its doors down.
//! It shows teams, doors that are open to one of them, attacks on an obstacle, and lines of sight.

use dunlin::{AgentId, Avoid, Blocks, Bounds, Error, Kind, Navigate, Obstacle, ObstacleId, Probe};
use dunlin::{Query, Spawn, Target, Whom, World2};

const RATE: u64 = 30;
const LIVING: u8 = 1;
const UNDEAD: u8 = 2;
/// The second at which each wave comes, and its size.
const WAVES: [(u64, usize); 3] = [(0, 15), (15, 30), (30, 50)];
/// Each room's door, and where the survivors make their stand in it. The second is behind the first.
const ROOMS: [(&str, [f32; 2], [f32; 2]); 2] =
    [("front", [24.0, 16.0], [30.0, 16.0]), ("cellar", [34.0, 21.0], [41.0, 21.0])];
/// A door holds for so many ticks of one zombie's clawing.
const STRENGTH: usize = 25 * RATE as usize;

/// Builds the house, and returns its doors.
fn build_house(world: &mut World2) -> Result<Vec<ObstacleId>, Error> {
    let outside =
        [[24.0, 13.0], [24.0, 8.0], [44.0, 8.0], [44.0, 24.0], [24.0, 24.0], [24.0, 19.0]];
    world.add_obstacle(Obstacle::wall(outside))?;
    world.add_obstacle(Obstacle::wall([[34.0, 8.0], [34.0, 20.0]]))?;
    world.add_obstacle(Obstacle::wall([[34.0, 22.0], [34.0, 24.0]]))?;
    for y in [13.0, 17.0] {
        let window = Obstacle::wall([[24.0, y], [24.0, y + 2.0]]).with_blocks(Blocks::Movement);
        world.add_obstacle(window)?;
    }
    let doors = ROOMS.map(|(_, [x, y], _)| Obstacle::wall([[x, y - 1.0], [x, y + 1.0]]));
    doors.into_iter().map(|door| world.add_obstacle(door.open_to(Whom::team(LIVING)))).collect()
}

fn members(world: &World2, team: u8) -> Vec<AgentId> {
    world.agents().filter(|it| it.team() == team).map(|it| it.id()).collect()
}

/// How many zombies are within `reach` of a point, with no wall between.
fn zombies_at(world: &World2, point: [f32; 2], reach: f32) -> Result<usize, Error> {
    let mut hits = Vec::new();
    world.probe(&[Probe::ball(point, reach).among(Whom::team(UNDEAD))], &mut hits)?;
    Ok(hits.iter().filter(|hit| !hit.is_behind_wall()).count())
}

/// Plays until one side is gone, or for three minutes. A gun takes `reload` ticks to load.
/// Returns how many doors broke, how many zombies were shot, and how many survivors live.
fn play(seed: u64, reload: u64) -> Result<[usize; 3], Error> {
    let mut world = World2::new(Bounds::walls([50.0, 32.0]))?;
    world.set_seed(seed);
    let doors = build_house(&mut world)?;
    let body =
        Kind::new().with_radius(0.35).with_avoid(Avoid::new()).with_behavior(Navigate::new());
    let zombie = world.add_kind(body.clone().with_max_speed(1.8))?;
    let survivor = world.add_kind(body.with_max_speed(3.5).with_view_range(12.0))?;
    world.spawn_many(Spawn::within(survivor, [12.0, 10.0], [16.0, 22.0]).with_team(LIVING), 4)?;
    let (mut broken, mut damage, mut shot) = (0, 0, 0);

    for tick in 0..180 * RATE {
        let tell = |news: &str| println!("{:3} s  {news}", tick / RATE);
        if let Some(&(_, count)) = WAVES.iter().find(|(second, _)| second * RATE == tick) {
            tell(&format!("{count} zombies come"));
            let wave = Spawn::within(zombie, [1.0, 1.0], [4.0, 31.0]);
            world.spawn_many(wave.with_team(UNDEAD), count)?;
        }
        let (name, door, stand) = ROOMS[broken.min(1)];
        let prey = doors.get(broken).map_or(Whom::enemies().into(), |&door| Target::from(door));
        for (team, goal) in [(UNDEAD, prey), (LIVING, Target::Point(stand))] {
            members(&world, team).into_iter().try_for_each(|id| world.set_goal(id, goal))?;
        }
        world.step(1.0 / RATE as f32)?;

        damage += zombies_at(&world, door, 0.85)?;
        if damage >= STRENGTH && broken < doors.len() {
            tell(&format!("the {name} door breaks"));
            world.remove_obstacle(doors[broken])?;
            (broken, damage) = (broken + 1, 0);
        }
        for id in members(&world, LIVING) {
            // They take turns, so that the fire is steady. Windows let a shot through, and doors do not.
            if (tick + reload / 4 * id.index() as u64).is_multiple_of(reload)
                && let Some(target) = world.nearest(Query::seen_by(id).among(Whom::enemies()))?
            {
                world.remove(target)?;
                shot += 1;
            }
            if zombies_at(&world, world.agent(id)?.position(), 0.55)? > 0 {
                tell("a survivor is bitten");
                world.set_kind(id, zombie)?;
                world.set_team(id, UNDEAD)?;
            }
        }
        let cleared = tick > WAVES[2].0 * RATE && members(&world, UNDEAD).is_empty();
        if cleared || members(&world, LIVING).is_empty() {
            break;
        }
    }
    let alive = members(&world, LIVING).len();
    println!("{shot} zombies are shot, and {alive} survivors live");
    Ok([broken, shot, alive])
}

fn main() -> Result<(), Error> {
    play(1, RATE).map(drop)
}

#[test]
fn quick_guns_win_and_slow_ones_are_overrun() {
    for seed in 0..3 {
        let [_, shot, alive] = play(seed, RATE / 2).unwrap();
        assert_eq!(shot, WAVES.iter().map(|wave| wave.1).sum(), "every zombie came into view");
        assert_eq!(alive, 4);
    }
    for seed in 0..16 {
        let [broken, _, alive] = play(seed, 5 * RATE).unwrap();
        assert_eq!((broken, alive), (2, 0), "seed {seed}: both doors broke");
    }
}
