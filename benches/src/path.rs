//! PATH: optimal ways across a grid of eight directions.

use dunlin::tiles::Tile;
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;

use crate::map::{Map, each_tile};
use crate::race::{Entrant, race_in, time_each};

pub fn tables(rounds: u32, map: &Map) {
    let (mut ours, jumps, queries) = (map.prepared(), jump_grid(map), &map.queries);
    let point = |[x, y]: Tile| Point::new(x, y);
    let entrants = vec![
        Entrant::new("Dunlin", || time_each(queries, |&[from, to]| ours.find_route(from, to))),
        Entrant::new("grid_pathfinding 0.3, cutting corners", || {
            time_each(queries, |&[from, to]| {
                jumps.get_waypoints_single_goal(point(from), point(to), false)
            })
        }),
        a_star("pathfinding 4.17, A*", map),
    ];
    race_in("µs per query", &format!("PATH on {}", map.name), rounds, entrants);

    let (mut edited, [from, to]) = (map.prepared(), queries[0]);
    let doors: Vec<_> = queries.iter().flat_map(|&[door, _]| [(door, 0), (door, 1)]).collect();
    let entrants = vec![
        Entrant::new("Prepare it", || time_each(&[()], |()| map.prepared())),
        Entrant::new("Change a tile, and ask what is connected", || {
            time_each(&doors, |&(door, cost)| {
                (edited.set_cost(door, cost), edited.connects(from, to))
            })
        }),
    ];
    race_in("µs", &format!("The map of {}", map.name), rounds, entrants);
}

fn jump_grid(map: &Map) -> PathingGrid {
    let mut grid = PathingGrid::new(map.size[0] as usize, map.size[1] as usize, false);
    // With it, its ways are not always the shortest.
    grid.improved_pruning = false;
    each_tile(map.size).for_each(|[x, y]| grid.set(x, y, !map.is_floor([x, y])));
    grid.initialize();
    grid.generate_components();
    grid
}

/// The `pathfinding` crate on the map's queries.
pub fn a_star<'a>(name: &str, map: &'a Map) -> Entrant<'a> {
    const STRAIGHT: i32 = 2378;
    const DIAGONAL: i32 = 3363;
    const MOVES: [Tile; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
    let onward = move |&[x, y]: &Tile| {
        MOVES.into_iter().filter_map(move |[dx, dy]| {
            let (next, straight) = ([x + dx, y + dy], dx * dy == 0);
            let beside = straight || (map.is_floor([x + dx, y]) && map.is_floor([x, y + dy]));
            (map.is_floor(next) && beside)
                .then_some((next, if straight { STRAIGHT } else { DIAGONAL }))
        })
    };
    let search = move |&[from, to]: &[Tile; 2]| {
        let estimate = |&[x, y]: &Tile| {
            let [dx, dy] = [(x - to[0]).abs(), (y - to[1]).abs()];
            dx.max(dy) * STRAIGHT + dx.min(dy) * (DIAGONAL - STRAIGHT)
        };
        pathfinding::prelude::astar(&from, onward, estimate, |&tile| tile == to)
    };
    Entrant::new(name, move || time_each(&map.queries, search))
}
