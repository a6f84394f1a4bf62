//! Maps drawn as text, and runs whose every move is checked.

use dunlin::AgentId;
use dunlin::tiles::*;
use fastrand::Rng;

pub const ALL_MOVES: [Moves; 3] = [Moves::Eight, Moves::EightCuttingCorners, Moves::Four];

pub const HEXES: [Moves; 4] = [Moves::Hex, Moves::HexEven, Moves::HexFlat, Moves::HexFlatEven];

/// Each sort of squares and hexagons in turn.
pub fn moves_for(seed: u64) -> Moves {
    ALL_MOVES.into_iter().chain(HEXES).cycle().nth(seed as usize % 7).unwrap()
}

/// `#` is wall, a digit is its cost, and anything else costs 1.
pub fn drawn(rows: &[&str], moves: Moves) -> TileMap {
    let cost = |mark| match mark {
        '#' => 0,
        '1'..='9' => mark as u8 - b'0',
        _ => 1,
    };
    TileMap::from_rows(rows, moves, cost).unwrap()
}

pub fn field(moves: Moves) -> TileWorld {
    TileWorld::new(TileMap::new(&grid([21, 21], moves, |_| 1)).unwrap())
}

pub fn random_map(random: &mut Rng, moves: Moves, most_cost: u8) -> TileMap {
    let (size, walls) = ([random.i32(1..140), random.i32(1..40)], random.f32().powi(2) * 0.45);
    let costs: Vec<_> = (0..size[0] * size[1])
        .map(|_| if random.f32() < walls { 0 } else { random.u8(1..=most_cost) })
        .collect();
    TileMap::new(&grid(size, moves, |[x, y]| costs[(y * size[0] + x) as usize])).unwrap()
}

pub fn random_tile(random: &mut Rng, map: &TileMap) -> Tile {
    map.size().map(|side| random.i32(0..side))
}

pub fn apart(one: Tile, other: Tile) -> i32 {
    (one[0] - other[0]).abs().max((one[1] - other[1]).abs())
}

pub fn is_move(map: &TileMap, from: Tile, to: Tile) -> bool {
    let (diagonal, beside) =
        (from[0] != to[0] && from[1] != to[1], [[from[0], to[1]], [to[0], from[1]]]);
    let allowed = match map.moves() {
        Moves::Four => false,
        Moves::Eight => beside.iter().all(|&tile| map.cost(tile) > 0),
        Moves::EightCuttingCorners => true,
        _ => gap(map, from, to) < 1.1,
    };
    apart(from, to) == 1
        && map.cost(to) > 0
        && (!diagonal || allowed)
        && map.toll(from, to).is_some()
}

/// The cheapest cost from `from` to each tile, by relaxing every move until nothing changes.
pub fn cheapest(map: &TileMap, from: Tile, diagonal: f64) -> impl Fn(Tile) -> f64 + use<> {
    let [width, height] = map.size();
    let index = move |[x, y]: Tile| (y * width + x) as usize;
    let (mut costs, mut changed) =
        (vec![f64::INFINITY; (width * height) as usize], std::collections::VecDeque::new());
    if map.cost(from) > 0 {
        costs[index(from)] = 0.0;
        changed.push_back(from);
    }
    while let Some(tile) = changed.pop_front() {
        for next in (0..9)
            .map(|nth| [tile[0] + nth % 3 - 1, tile[1] + nth / 3 - 1])
            .filter(|&next| is_move(map, tile, next))
        {
            let cost = costs[index(tile)]
                + (f64::from(map.cost(next)) + f64::from(map.toll(tile, next).unwrap()))
                    * if next[0] != tile[0] && next[1] != tile[1] && !map.moves().is_hex() {
                        diagonal
                    } else {
                        1.0
                    };
            if cost < costs[index(next)] - 1e-9 {
                costs[index(next)] = cost;
                changed.push_back(next);
            }
        }
    }
    move |tile| costs[index(tile)]
}

/// Adds an agent with a kind of its own.
pub fn add(
    world: &mut TileWorld,
    behaviors: impl IntoIterator<Item = Behavior>,
    tile: Tile,
) -> AgentId {
    let kind =
        world.add_kind(behaviors.into_iter().fold(Kind::new(), Kind::with_behavior)).unwrap();
    world.spawn(Spawn::at(kind, tile)).unwrap()
}

pub fn chase(style: Style, target: impl Into<Target>) -> [Behavior; 1] {
    [Behavior::chase(style).with_target(target)]
}

/// Each agent's tile at the start and after each turn. None may make more than one legal move in a
/// turn, or share a tile.
pub fn play(world: &mut TileWorld, turns: usize) -> Vec<Vec<Tile>> {
    let mut tracks: Vec<_> = world.agents().map(|agent| vec![agent.position()]).collect();
    for _ in 0..turns {
        world.step();
        for (track, agent) in tracks.iter_mut().zip(world.agents()) {
            let (from, to) = (track[track.len() - 1], agent.position());
            assert!(from == to || is_move(world.map(), from, to), "from {from:?} to {to:?}");
            assert_eq!(world.agent_at(to), Some(agent), "two on one tile");
            track.push(to);
        }
    }
    tracks
}

pub fn first_on(track: &[Tile], tile: Tile) -> Option<usize> {
    track.iter().position(|&at| at == tile)
}

/// `usual` seeds, or as many as the variable `SEEDS` says.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(usual, |count| count.parse().expect("SEEDS is a count"))
}

pub fn all_tiles(map: &TileMap) -> impl Iterator<Item = Tile> + use<> {
    let [width, height] = map.size();
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}

/// The straight line between the middles of two tiles.
pub fn gap(map: &TileMap, one: Tile, other: Tile) -> f32 {
    let [one, other] = [one, other].map(|tile| middle(map.moves(), tile));
    (one[0] - other[0]).hypot(one[1] - other[1]) as f32
}

/// Where a tile is drawn.
pub fn middle(moves: Moves, [x, y]: Tile) -> [f64; 2] {
    let (half, pitch) = (|line: i32| f64::from(line.rem_euclid(2)) / 2.0, 0.75_f64.sqrt());
    let [column, row] = [x, y].map(f64::from);
    match moves {
        Moves::Hex => [column + half(y), row * pitch],
        Moves::HexEven => [column - half(y), row * pitch],
        Moves::HexFlat => [column * pitch, row + half(x)],
        Moves::HexFlatEven => [column * pitch, row - half(x)],
        _ => [column, row],
    }
}
