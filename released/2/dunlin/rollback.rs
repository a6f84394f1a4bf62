//! Rollback with `ggrs`: two players run from a horde, and work a door.
//!
//! A sync test goes back seven frames in every frame, plays them again, and fails if a checksum
//! differs. A game over a network handles the same three requests.

use std::error::Error;

use dunlin::{
    AgentId, Avoid, Awareness, Blocks, Bounds, Kind, Navigate, Obstacle, ObstacleId, Snapshot,
    Spawn, Target, Wander, Watch, World2,
};
use ggrs::{Config, GgrsRequest, PredictRepeatLast, SessionBuilder};

/// Which way to run on each axis, and whether to hold the door shut.
type Input = ([i8; 2], bool);

struct Rules;

impl Config for Rules {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = Snapshot<2>;
    type Address = ();
}

/// All that changes is in the world, so its snapshot is the whole state.
struct Game {
    world: World2,
    players: Vec<AgentId>,
    door: ObstacleId,
}

fn door(shut: bool) -> Obstacle<2> {
    Obstacle::box_between([29.0, 18.0], [31.0, 22.0]).with_blocks(if shut {
        Blocks::All
    } else {
        Blocks::Nothing
    })
}

impl Game {
    fn new() -> Result<Self, dunlin::Error> {
        let mut world = World2::new(Bounds::walls([60.0, 40.0]))?;
        world.add_obstacle(Obstacle::box_between([29.0, 4.0], [31.0, 18.0]))?;
        world.add_obstacle(Obstacle::box_between([29.0, 22.0], [31.0, 40.0]))?;
        let door = world.add_obstacle(door(false))?;
        let human = world.add_kind(Kind::new())?;
        let players = world.spawn_many(Spawn::within(human, [32.0, 15.0], [38.0, 25.0]), 2)?;
        let zombie = Kind::new()
            .with_view_range(15.0)
            .with_watch(Watch::new().with_target(human).with_call(8.0))
            .with_avoid(Avoid::new())
            .with_behavior(Wander::new().when([Awareness::Idle]))
            .with_behavior(Navigate::new().with_target(Target::Noticed));
        let zombie = world.add_kind(zombie)?;
        world.spawn_many(Spawn::anywhere(zombie), 200)?;
        Ok(Self { world, players, door })
    }

    fn advance(&mut self, inputs: &[Input]) -> Result<(), dunlin::Error> {
        for (&player, (way, _)) in self.players.iter().zip(inputs) {
            self.world.drive(player, way.map(|part| f32::from(part) * 5.0))?;
        }
        let wanted = door(inputs.iter().any(|&(_, shut)| shut));
        if *self.world.obstacles().get(self.door)? != wanted {
            self.world.update_obstacle(self.door, wanted)?;
        }
        self.world.step(1.0 / 60.0)
    }
}

/// Plays a sync test. `after_load` may tamper with the world after each rollback.
fn sync_test(frames: u64, after_load: impl Fn(&mut World2)) -> Result<Game, Box<dyn Error>> {
    let mut session = SessionBuilder::<Rules>::new()
        .with_num_players(2)?
        .with_check_distance(7)
        .start_synctest_session()?;
    let mut game = Game::new()?;
    for frame in 0..frames {
        for player in 0..2 {
            let mut hands = fastrand::Rng::with_seed(frame / 20 * 2 + player as u64);
            session.add_local_input(
                player,
                ([hands.i8(-1..=1), hands.i8(-1..=1)], hands.u8(..4) == 0),
            )?;
        }
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(
                        frame,
                        Some(game.world.snapshot()),
                        Some(game.world.checksum().into()),
                    );
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    game.world.restore(&cell.load().ok_or("no state was saved")?);
                    after_load(&mut game.world);
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    game.advance(&inputs.iter().map(|input| input.0).collect::<Vec<_>>())?;
                }
            }
        }
    }
    Ok(game)
}

fn main() -> Result<(), Box<dyn Error>> {
    let world = sync_test(600, |_| ())?.world;
    println!("{} frames stayed in sync, and end at {:016x}", world.ticks(), world.checksum());
    Ok(())
}

#[test]
fn every_frame_repeats_after_a_rollback() {
    assert_eq!(sync_test(300, |_| ()).unwrap().world.ticks(), 300);
}

#[test]
fn the_sync_test_finds_a_difference() {
    assert!(sync_test(30, |world| world.set_seed(world.ticks())).is_err());
}
