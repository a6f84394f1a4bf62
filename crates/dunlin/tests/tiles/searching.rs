//! Lines are exact, and every search is optimal on any map, also after it changes.

use dunlin::tiles::*;
use fastrand::Rng;

use crate::support::*;

#[test]
fn lines_hug_the_true_line_and_are_the_same_both_ways() {
    for to in (0..625).map(|nth| [nth % 25 - 9, nth / 25 - 14]) {
        let (from, tiles) = ([3, -2], line([3, -2], to).collect::<Vec<_>>());
        let steps = apart(from, to);
        assert_eq!((tiles[0], tiles[steps as usize], tiles.len() as i32), (from, to, steps + 1));
        for (step, tile) in (0..).zip(&tiles) {
            assert!((0..2).all(|axis| 2
                * ((tile[axis] - from[axis]) * steps - (to[axis] - from[axis]) * step).abs()
                <= steps));
        }
        assert!(line(to, from).rev().eq(tiles));
    }
    assert_eq!(line([i32::MIN; 2], [i32::MAX, 0]).next_back(), Some([i32::MAX, 0]));
}

#[test]
fn paths_are_optimal_and_legal() {
    for seed in 0..240 {
        let random = &mut Rng::with_seed(seed);
        let mut map =
            random_map(random, ALL_MOVES[seed as usize % 3], if seed % 4 == 0 { 9 } else { 1 });
        for _ in 0..3 {
            let from = random_tile(random, &map);
            let wanted = cheapest(&map, from, std::f64::consts::SQRT_2);
            for to in [0; 12].map(|_| random_tile(random, &map)) {
                assert_eq!(map.connects(from, to), Ok(wanted(to).is_finite()));
                for path in [map.find_route(from, to).unwrap(), find_route(&map, from, to).unwrap()]
                {
                    assert_eq!(path.is_some(), wanted(to).is_finite(), "seed {seed}");
                    let Some(path) = path else { continue };
                    let tiles: Vec<_> = path.tiles().collect();
                    assert!(
                        (path.cost() - wanted(to)).abs() < 1e-3,
                        "seed {seed}: {path:?} against {}",
                        wanted(to)
                    );
                    assert!(
                        tiles[0] == from
                            && tiles.last() == Some(&to)
                            && tiles.windows(2).all(|pair| is_move(&map, pair[0], pair[1]))
                    );
                }
            }
            for _ in 0..20 {
                map.set_cost(random_tile(random, &map), random.u8(..2)).unwrap();
            }
        }
    }
}

#[test]
fn a_distance_map_counts_the_turns_to_the_nearest_goal() {
    for seed in 0..30 {
        let random = &mut Rng::with_seed(seed);
        let map = random_map(random, ALL_MOVES[seed as usize % 3], 1 + seed as u8 % 5);
        let goals = [0; 3].map(|_| random_tile(random, &map));
        let distances = DistanceMap::new(&map, goals).unwrap();
        for from in [0; 4].map(|_| random_tile(random, &map)) {
            let wanted =
                goals.map(cheapest(&map, from, 1.0)).into_iter().fold(f64::INFINITY, f64::min);
            assert_eq!(distances.turns(from).map_or(f64::INFINITY, |turns| turns as f64), wanted);
            let way =
                std::iter::successors(Some(from), |&tile| distances.next_step(&map, tile).unwrap());
            assert_eq!(
                way.skip(1).map(|tile| u32::from(map.cost(tile))).sum::<u32>(),
                distances.turns(from).unwrap_or(0)
            );
        }
    }
}

#[test]
fn bad_sizes_and_tiles_are_refused() {
    for size in [[0, 5], [5, -1], [i32::MAX; 2], [16_000; 2]] {
        let level = grid(size, Moves::Eight, |_| 1);
        assert_eq!(TileMap::new(&level).unwrap_err().setting(), Some("size"));
        assert!(
            find_route(&level, [0, 0], [0, 0]).is_err()
                && DistanceMap::new(&level, [[0, 0]; 0]).is_err()
        );
    }
    let mut map = drawn(&["..", ".."], Moves::Eight);
    assert_eq!(map.find_route([0, 0], [2, 0]).unwrap_err().setting(), Some("to"));
    assert!(
        map.set_cost([i32::MIN, 0], 1).is_err()
            && Course::new().basic_chase(&map, [0, 0], [i32::MAX; 2]).is_err()
    );
}
