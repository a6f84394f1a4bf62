//! A thief sneaks past patrolling guards to the loot, and runs for the exit when they see him.
//! It shows a tile world: patrols, sight, hearing, searching, and a player whom the game drives.

use dunlin::tiles::{self, Behavior, DistanceMap, Event, Grid, Kind, Moves, Spawn, Style, Target};
use dunlin::tiles::{Tile, TileMap, TileWorld};
use dunlin::{AgentId, Awareness::*, Error, Path, Watch};

/// `<` is the way in and out, and `$` the loot.
const MAP: [&str; 15] = [
    "#################################",
    "#<....#...............#.........#",
    "#.....#...............#.........#",
    "#........###.....###......###...#",
    "#........###.....###......###...#",
    "#.....#..###.....###..#.........#",
    "###..##...............#.........#",
    "#.....#...............####...####",
    "#.....#...............#.........#",
    "#.....#..###.....###..#.........#",
    "#........###.....###.......$....#",
    "#........###.....###............#",
    "#.....#...............#.........#",
    "#.....#...............#.........#",
    "#################################",
];
/// The opposite corners of each guard's round.
const BEATS: [(&str, Tile, Tile); 3] =
    [("Ada", [8, 2], [21, 7]), ("Bram", [8, 7], [21, 13]), ("Cole", [24, 8], [30, 13])];

fn find(mark: char) -> Tile {
    let at = |y: usize| Some([MAP[y].find(mark)? as i32, y as i32]);
    (0..MAP.len()).find_map(at).expect("the mark is on the map")
}

/// A path belongs to a kind, so each guard is a kind of its own.
fn guard(thief: AgentId, [left, top]: Tile, [right, bottom]: Tile) -> Result<Kind, Error> {
    let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
    let beat = Path::looped(tiles::waypoints(corners))?;
    Ok(Kind::new()
        .with_max_speed(0.5)
        .with_view_range(7.0)
        .with_view_angle(100.0)
        .with_watch(Watch::new().with_target(thief).with_near(1.5).with_memory(10.0))
        .with_behavior(Behavior::follow_path(beat).when([Idle]))
        .with_behavior(Behavior::chase(Style::Path).with_target(Target::Noticed)))
}

struct Game {
    world: TileWorld,
    thief: AgentId,
    guards: Vec<AgentId>,
    has_loot: bool,
    /// What the guards did.
    log: Vec<Event>,
}

impl Game {
    fn new(seed: u64) -> Result<Self, Error> {
        let map = TileMap::from_rows(MAP, Moves::Eight, |mark| u8::from(mark != '#'))?;
        let mut world = TileWorld::new(map);
        world.set_seed(seed);
        let thief = world.add_kind(Kind::new())?;
        let thief = world.spawn(Spawn::at(thief, find('<')).driven())?;
        let mut guards = Vec::new();
        for (tag, (_, min, max)) in (0..).zip(BEATS) {
            let kind = world.add_kind(guard(thief, min, max)?)?;
            guards.push(world.spawn(Spawn::within(kind, min, max).with_tag(tag))?);
        }
        Ok(Self { world, thief, guards, has_loot: false, log: Vec::new() })
    }

    fn tell(&self, news: &str) {
        println!("turn {:3}  {news}", self.world.ticks());
    }

    /// The thief's move on the way to `goal`. He shuns what guards see, and their reach far more.
    fn sneak(&self, goal: Tile) -> Result<[i32; 2], Error> {
        let (mut watched, mut guards) = (Vec::new(), Vec::new());
        for &guard in &self.guards {
            watched.extend(self.world.visible_tiles(guard)?);
            guards.push(self.world.agent(guard)?.position());
        }
        let map = self.world.map();
        let danger = tiles::grid(map.size(), map.moves(), |tile @ [x, y]| {
            let gap = guards.iter().map(|[u, v]| (u - x).abs().max((v - y).abs())).min();
            match gap {
                _ if map.cost(tile) == 0 => 0,
                Some(0..=1) => 250,
                Some(2) => 80,
                _ if watched.contains(&tile) => 6,
                _ => 1,
            }
        });
        let here = self.world.agent(self.thief)?.position();
        let next = DistanceMap::new(&danger, [goal])?.next_step(&danger, here)?.unwrap_or(here);
        Ok([next[0] - here[0], next[1] - here[1]])
    }

    /// Plays a turn, and tells what the guards did.
    fn turn(&mut self) -> Result<(), Error> {
        self.world.step();
        for event in self.world.events() {
            let news = match event {
                Event::Heard { .. } => "hears something",
                Event::Noticed { .. } => "sees the thief",
                Event::Lost { .. } => "loses him, and searches",
                Event::GaveUp { .. } => "gives up",
                Event::Caught { .. } => "catches him",
                _ => continue,
            };
            let (name, ..) = BEATS[self.world.agent(event.agent())?.tag() as usize];
            self.tell(&format!("{name} {news}"));
            self.log.push(event);
        }
        Ok(())
    }

    /// Whether the thief gets out with the loot.
    fn heist(&mut self) -> Result<bool, Error> {
        while self.world.ticks() < 300 {
            let goal = find(if self.has_loot { '<' } else { '$' });
            self.world.drive(self.thief, self.sneak(goal)?)?;
            self.turn()?;
            if self.log.iter().any(|event| matches!(event, Event::Caught { .. })) {
                break;
            } else if self.world.agent(self.thief)?.position() != goal {
                continue;
            } else if self.has_loot {
                self.tell("the thief is out");
                self.world.remove(self.thief)?;
                return Ok(true);
            }
            self.tell("the thief takes the loot, and a bell rings");
            self.world.make_noise(goal, 40.0)?;
            self.has_loot = true;
        }
        Ok(false)
    }
}

fn main() -> Result<(), Error> {
    let mut game = Game::new(1)?;
    game.heist()?;
    (0..100).try_for_each(|_| game.turn())
}

#[test]
fn the_thief_is_seen_and_mostly_gets_away() -> Result<(), Error> {
    let mut close_calls = 0;
    for seed in 0..10 {
        let mut game = Game::new(seed)?;
        if !game.heist()? {
            continue;
        }
        (0..100).try_for_each(|_| game.turn())?;
        for &guard in &game.guards {
            assert_eq!(game.world.perception(guard)?.awareness(), Idle, "all give up in the end");
        }
        let seen = game.log.iter().any(|event| matches!(event, Event::Noticed { .. }));
        let heard = game.log.iter().any(|event| matches!(event, Event::Heard { .. }));
        close_calls += usize::from(seen && heard);
    }
    assert!(close_calls >= 5, "he was seen and heard, and escaped, {close_calls} times in 10");
    Ok(())
}
