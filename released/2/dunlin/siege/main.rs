//! Two armies besiege a town on a hill for ten minutes, while life in it goes on.
//! It shows all at once: baked ground that changes, gates, errands, watch and flight, formations, attacks, cars, flyers and a flock.
//!
//! `siege [SEED]` plays a game. `siege SEED SECOND` prints that moment of it as a scene for POV-Ray.

mod armies;
mod block;
mod game;
mod level;
mod picture;
mod referee;
mod replay;
mod roles;
mod rules;
mod terrain;
mod town;
mod works;

use std::time::Instant;

use dunlin::Error;

use game::{Game, RATE};
use referee::Referee;
use replay::Checkpoint;
use roles::TOWN;

const SECONDS: u64 = 600;
/// The game is played in chapters of so many seconds. Each that has news is played again.
const CHAPTER: u64 = 5;

/// Plays a game and prints its story. Panics at a foul, or if the town is not taken.
fn play(seed: u64) -> Result<(), Error> {
    let (mut game, mut world) = rules::begin(seed)?;
    println!("seed {seed}: {} take part", world.len());
    let (mut referee, mut times) = (Referee::default(), Vec::new());
    for _ in 0..SECONDS / CHAPTER {
        let (checkpoint, told) = (Checkpoint::new(&game, &world), game.news.len());
        for _ in 0..CHAPTER * RATE {
            let start = Instant::now();
            rules::tick(&mut game, &mut world)?;
            times.push((start.elapsed(), world.ticks() / RATE));
            referee.watch(&game, &world);
        }
        game.news[told..].iter().for_each(|(second, news)| println!("{second:3} s  {news}"));
        if game.news.len() > told {
            checkpoint.replay(&mut world)?;
        }
    }
    times.sort();
    let ((median, _), (worst, second)) = (times[times.len() / 2], times[times.len() - 1]);
    println!(
        "{:?}\nthe median tick took {median:.2?}, and the worst {worst:.2?}, at {second} s",
        game.tally
    );
    referee.fouls.iter().for_each(|foul| println!("{foul}"));
    assert!(referee.fouls.is_empty(), "seed {seed}: {} fouls", referee.fouls.len());
    check_outcome(&game);
    Ok(())
}

fn check_outcome(game: &Game) {
    assert!(game.holder != TOWN && game.has_paraded, "the town is taken");
    assert_eq!(game.news.len(), 6, "the bridge was built, and both the gate and the wall fell");
    let tally = &game.tally;
    assert!(tally.errands > 200 && tally.loads > 40 && tally.frights > 10, "life went on");
    assert!(tally.posts_passed > 200 && tally.alarms > 10, "the guards kept watch");
    assert!(tally.rides > 8 && tally.fallen > 60, "the armies rode and fought");
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers: Result<Vec<u64>, _> = std::env::args().skip(1).map(|word| word.parse()).collect();
    match numbers.as_deref() {
        Ok([]) => play(0)?,
        Ok(&[seed]) => play(seed)?,
        Ok(&[seed, second @ ..=SECONDS]) => {
            let (mut game, mut world) = rules::begin(seed)?;
            (world.ticks()..second * RATE).try_for_each(|_| rules::tick(&mut game, &mut world))?;
            print!("{}", picture::scene(&game, &world));
        }
        _ => return Err(format!("usage: siege [SEED [SECOND, up to {SECONDS}]]").into()),
    }
    Ok(())
}

/// `SEEDS` in the environment asks for more games.
#[test]
fn the_town_is_taken_and_nobody_is_lost_stuck_or_in_a_wall() {
    for seed in 0..std::env::var("SEEDS").map_or(1, |count| count.parse().unwrap()) {
        play(seed).unwrap();
    }
}
