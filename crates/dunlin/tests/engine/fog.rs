//! Fog of war against a line of sight from every member to every cell.

use dunlin::{Agent, Fog, Obstacle, World2};

use crate::battlefields::{Battlefield, SIDE, floor_at, has_floor, hillside};
use crate::landscapes::set_piece;
use crate::support::*;
use crate::towns::seeds;

fn cells<const D: usize>(fog: &Fog<D>) -> Vec<u8> {
    let mut cells = vec![9; fog.size()[0] * fog.size()[1]];
    fog.read(&mut cells).unwrap();
    cells
}

/// A fog's least corner and the size of its cells.
#[derive(Clone, Copy)]
struct Grid(f32, f32);

impl Grid {
    /// The center of a cell, at the height of the floor or else of `viewer`.
    fn center<const D: usize>(
        self,
        field: &Battlefield<D>,
        cell: [f32; 2],
        viewer: [f32; D],
    ) -> [f32; D] {
        let mut point = viewer;
        [point[0], point[D - 1]] = cell.map(|nth| self.0 + (nth + 0.5) * self.1);
        if has_floor(&field.world)
            && [point[0], point[D - 1]].iter().all(|at| (0.0..SIDE).contains(at))
        {
            point[1] = floor_at(point[0]);
        }
        point
    }

    /// Whether an agent sees a cell, if its view is wider by `slack`.
    fn sees<const D: usize>(
        self,
        field: &Battlefield<D>,
        agent: &Agent<D>,
        cell: [f32; 2],
        slack: f32,
    ) -> bool {
        let (here, kind) = (agent.position(), field.world.kind(agent.kind()).unwrap());
        let target = self.center(field, cell, here);
        let offset = field.between(here, target);
        let (way, heading) =
            ([offset[0], offset[D - 1]], [agent.heading()[0], agent.heading()[D - 1]]);
        if way.iter().all(|part| part.abs() < self.1 * (0.5 + slack)) {
            return true;
        }
        let [far, level] = [way, heading].map(|own| dot(own, own).sqrt());
        let off = (dot(way, heading) / (far * level)).clamp(-1.0, 1.0).acos();
        let in_cone =
            kind.view_angle() == 360.0 || off < kind.view_angle().to_radians() * 0.5 + slack;
        let range = (kind.view_range() * f32::from(in_cone)).max(field.nears[agent.kind().index()]);
        if far > range * (1.0 + slack) {
            return false;
        }
        let is_clear = |from, to| field.world.obstacles().line_of_sight(from, to).unwrap();
        let own = [0, 1].map(|axis| cell[axis] - (way[axis] / self.1).round());
        let center = self.center(field, own, here);
        let is_steady = is_clear(here, center) && (D == 2 || (center[1] - here[1]).abs() <= self.1);
        is_clear(if is_steady { center } else { here }, target)
    }
}

fn trial<const D: usize>(
    count: u64,
    field: impl Fn(u64) -> Battlefield<D>,
    rebuild: impl Fn(&mut Battlefield<D>),
) {
    let (mut seen, mut hidden, mut wrong) = (0, 0, Vec::new());
    for seed in seeds(count) {
        let mut field = field(seed);
        (0..12).for_each(|_| field.spawn());
        // Every third has rows of more than one word.
        let grid = Grid(0.37 * field.unit, [1.1, 0.9, 0.3][seed as usize / 3 % 3] * field.unit);
        let blank = Fog::new([grid.0; D], [22.0 * field.unit; D], grid.1).unwrap();
        let (mut fog, mut snapshot) = (blank.clone(), field.world.snapshot());
        for round in 0..60 {
            match round % 20 {
                5 => snapshot = field.world.snapshot(),
                9 => rebuild(&mut field),
                15 => field.world.restore(&snapshot),
                _ => field.play(),
            }
            let (team, mut fresh) = (1 + u8::from(round % 7 == 0), blank.clone());
            field.world.reveal(team, &mut fog).and(field.world.reveal(team, &mut fresh)).unwrap();
            let shown = cells(&fog);
            assert!(shown == cells(&fresh), "history shows in round {round} of seed {seed}");
            let members: Vec<_> = field.world.agents().filter(|own| own.team() == team).collect();
            for (nth, &shown) in shown.iter().enumerate().filter(|_| round % 15 == 0) {
                let cell = [nth % fog.size()[0], nth / fog.size()[0]].map(|own| own as f32);
                assert_eq!(fog.is_visible(grid.center(&field, cell, [0.0; D])), shown == 1);
                let slack = if shown == 1 { 1e-3 } else { -1e-3 };
                if members.iter().any(|own| grid.sees(&field, own, cell, slack)) != (shown == 1) {
                    wrong.push((seed, round, cell));
                }
                *if shown == 1 { &mut seen } else { &mut hidden } += 1;
            }
        }
    }
    // Rounding decides a line that grazes a corner.
    assert!(wrong.len() * 20_000 <= seen + hidden, "{} are wrong: {wrong:?}", wrong.len());
    assert!(seen > 500 && hidden > 500);
}

#[test]
fn fog_matches_lines_of_sight_in_2d() {
    trial(9, Battlefield::<2>::new, |field| {
        let edge = Obstacle::plane([field.unit * 3.0, 0.0], [1.0, 0.1]);
        if field.wrapping_size().is_none() {
            field.world.add_obstacle(edge.with_blocks(dunlin::Blocks::Sight)).unwrap();
        }
    });
}

#[test]
fn fog_matches_lines_of_sight_in_3d() {
    trial(6, Battlefield::<3>::new, Battlefield::play);
}

#[test]
fn fog_matches_lines_of_sight_on_ground() {
    trial(2, Battlefield::on_ground, |field| {
        // No cell's center is on the wall, whose top would be a floor.
        let x = [4.3, 14.3, 8.3][field.random.usize(..3)];
        set_piece(&mut field.world, 0, Some(hillside(x).piece()));
    });
}

#[test]
fn a_fog_may_serve_another_world() {
    let mut fog = Fog::new([-5.0; 2], [5.0; 2], 1.0).unwrap();
    for has_wall in [true, false, true] {
        let (mut world, scout): (World2, _) = alone(dunlin::Kind::new(), [0.0; 2]);
        world.set_team(scout, 1).unwrap();
        if has_wall {
            world.add_obstacle(Obstacle::wall([[2.0, -9.0], [2.0, 9.0]])).unwrap();
        }
        world.reveal(1, &mut fog).unwrap();
        assert_eq!(fog.is_visible([3.0, 0.0]), !has_wall);
    }
}

#[test]
fn a_bad_fog_is_refused() {
    for (max, cell_size) in [(-1.0, 1.0), (9.0, 0.0), (1e9, 1e-6), (16_000.0, 1.0), (f32::NAN, 1.0)]
    {
        assert!(Fog::new([0.0; 2], [max; 2], cell_size).is_err());
    }
    let mut fog = Fog::new([0.0; 2], [0.9, 1.0], 0.3).unwrap();
    assert_eq!(fog.size(), [3, 4]);
    assert_eq!(fog.read(&mut [0; 11]).unwrap_err().setting(), Some("cells"));
    assert_eq!(open::<2>().reveal(0, &mut fog).unwrap_err().setting(), Some("team"));
    assert!(!fog.is_visible([f32::NAN; 2]));
}
