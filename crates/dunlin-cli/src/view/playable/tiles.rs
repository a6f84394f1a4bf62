//! A tile world in the playground.

use std::time::Duration;

use dunlin::tiles::{Grid, Moves, Snapshot, Spawn, Target, Tile, TileWorld};
use dunlin::{AgentId, Error, KindId};
use dunlin_scene::schema::Measures;
use dunlin_scene::{Loader, Scene, SceneError};

use super::{Insight, Intent, Playable, clock};
use crate::draw::DebugShape;
use crate::simulation::{Vector, widen};

/// The tile under a point of the picture.
fn tile(world: &TileWorld, [x, y, _]: Vector) -> Tile {
    world.map().moves().tile_at([x, y])
}

fn direction([x, y, _]: Vector) -> [i32; 2] {
    [x.round() as i32, y.round() as i32]
}

/// The move to a free neighbor that is nearest to a direction on the screen, if any leads that way.
fn hex_move(world: &TileWorld, from: Tile, [right, down]: [f32; 2]) -> [i32; 2] {
    let (moves, mut best) = (world.map().moves(), (0.0, [0, 0]));
    for next in (0..9).map(|nth| [from[0] + nth % 3 - 1, from[1] + nth / 3 - 1]) {
        let [x, y] = [0, 1].map(|axis| moves.center(next)[axis] - moves.center(from)[axis]);
        if x.hypot(y) < 1.1 && is_floor(world, next) && x * right + y * down > best.0 {
            best = (x * right + y * down, direction([x * 1.5, y * 1.5, 0.0]).map(i32::signum));
        }
    }
    best.1
}

fn is_on_map(world: &TileWorld, tile: Tile) -> bool {
    tile.into_iter().zip(world.map().size()).all(|(at, side)| (0..side).contains(&at))
}

fn is_floor(world: &TileWorld, tile: Tile) -> bool {
    is_on_map(world, tile) && world.map().cost(tile) > 0
}

impl Playable for TileWorld {
    type Snapshot = Snapshot;

    fn capture(&self) -> Snapshot {
        self.snapshot()
    }

    fn go_back(&mut self, snapshot: &Snapshot) {
        self.restore(snapshot);
    }

    fn retune(scene: &mut Scene<Self>, name: &str, text: &str) -> Result<(), SceneError> {
        scene.retune(&Loader::new(), name, text)
    }

    fn start_timing(&mut self) {
        self.set_clock(Some(clock));
    }

    fn costs(&self) -> Vec<(&'static str, Duration)> {
        self.stage_times().collect()
    }

    fn planner_queue(&self) -> Option<usize> {
        None
    }

    fn measures(&self, kind: KindId) -> Result<Measures, Error> {
        self.kind(kind).map(|kind| Measures {
            axes: 0,
            radius: 0.5,
            mass: 1.0,
            speed: kind.max_speed(),
            force: 0.0,
            sight: kind.view_range(),
            opening: kind.view_angle(),
        })
    }

    fn insight(&self, agent: AgentId) -> Result<Insight, Error> {
        let perception = self.perception(agent)?;
        let noticed = perception.target().map(|target| (target, perception.age()));
        Ok(Insight { seen: self.seen_by(agent)?, noticed, forces: Vec::new() })
    }

    fn way(&self, agent: AgentId) -> Result<Vec<Vector>, Error> {
        Ok(self
            .route(agent)?
            .iter()
            .flat_map(|route| route.tiles())
            .map(|tile| widen(self.map().moves().center(tile)))
            .collect())
    }

    fn mesh(&self, _: KindId) -> Result<Vec<DebugShape>, Error> {
        Ok(Vec::new())
    }

    fn flows(&self, points: &[Vector], _: f32) -> Result<Vec<DebugShape>, Error> {
        let tiles =
            points.iter().map(|&point| tile(self, point)).filter(|&tile| is_floor(self, tile));
        Ok(DebugShape::of_tiles(&self.flow_shapes(tiles)?))
    }

    fn drive_of(&self, agent: AgentId) -> Result<Option<Vector>, Error> {
        self.agent(agent).map(|agent| {
            let last_move = if agent.velocity() == [0, 0] { [0, 0] } else { agent.heading() };
            agent.is_driven().then(|| widen(last_move.map(|part| part as f32)))
        })
    }

    fn set_drive(&mut self, agent: AgentId, velocity: Option<Vector>) -> Result<(), Error> {
        match velocity {
            Some(velocity) => self.drive(agent, direction(velocity)),
            None => self.release(agent),
        }
    }

    fn play(&mut self, agent: AgentId, intent: Intent, _: f32, _: f32) -> Result<(), Error> {
        let [x, y] = self.agent(agent)?.position();
        let moves = self.map().moves();
        let way = match intent {
            Intent::Along(along) => direction(along).map(|part| part as f32),
            Intent::Toward(goal) => {
                let goal = tile(self, goal);
                let route =
                    is_floor(self, goal).then(|| self.find_route([x, y], goal)).transpose()?;
                let next = route.flatten().and_then(|route| route.tiles().nth(1)).unwrap_or(goal);
                [0, 1].map(|axis| moves.center(next)[axis] - moves.center([x, y])[axis])
            }
        };
        if moves.is_hex() {
            return self.drive(agent, hex_move(self, [x, y], way));
        }
        let [right, down] = direction(widen(way)).map(i32::signum);
        // It slides along a wall.
        let is_open = |&[right, down]: &Tile| {
            is_floor(self, [x + right, y + down])
                && match self.map().moves() {
                    _ if right == 0 || down == 0 => right != down,
                    Moves::Four => false,
                    Moves::Eight => is_floor(self, [x + right, y]) && is_floor(self, [x, y + down]),
                    _ => true,
                }
        };
        self.drive(
            agent,
            [[right, down], [right, 0], [0, down]].into_iter().find(is_open).unwrap_or([0, 0]),
        )
    }

    fn send(&mut self, agent: AgentId, goal: Vector) -> Result<(), Error> {
        self.set_goal(agent, Target::Point(tile(self, goal)))
    }

    fn add(&mut self, kind: KindId, near: Vector, count: usize) -> Result<(), Error> {
        let (near, reach) = (tile(self, near), (count as f32).sqrt().ceil() as i32);
        let corner = |reach: i32| {
            [0, 1]
                .map(|axis| near[axis].saturating_add(reach).clamp(0, self.map().size()[axis] - 1))
        };
        let spawn = if count == 1 {
            Spawn::at(kind, near)
        } else {
            Spawn::within(kind, corner(-reach), corner(reach))
        };
        self.spawn_many(spawn, count).map(drop)
    }

    fn dismiss(&mut self, agent: AgentId) -> Result<(), Error> {
        self.remove(agent)
    }

    fn sound(&mut self, at: Vector, range: f32) -> Result<(), Error> {
        self.make_noise(tile(self, at), range)
    }

    fn wall_up(&mut self, at: Vector, _: f32) -> Result<bool, Error> {
        let tile = tile(self, at);
        let is_free = is_floor(self, tile) && self.agent_at(tile).is_none();
        if is_free {
            self.set_cost(tile, 0)?;
            self.set_opaque(tile, true)?;
        }
        Ok(is_free)
    }

    fn tear_down(&mut self, at: Vector, _: f32) -> Result<bool, Error> {
        let (tile, map) = (tile(self, at), self.map());
        let is_built = is_on_map(self, tile) && (map.cost(tile) != 1 || map.is_opaque(tile));
        if is_built {
            self.set_cost(tile, 1)?;
            self.set_opaque(tile, false)?;
        }
        Ok(is_built)
    }
}
