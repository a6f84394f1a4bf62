//! Games on tiles.

use dunlin::Awareness::{Alert, Idle, Searching};
use dunlin::tiles::{
    self, Behavior, Grid, Kind, Moves, Probe, Query, Snapshot, Spawn, Style, Target, Tile, TileMap,
    TileWorld,
};
use dunlin::{AgentId, Error, KindId, Path, Simd, Watch, Whom};

use crate::{Chance, Game, own_methods};

const VALID: &str = "a game's own calls are valid";
const ROLES: u32 = 10;
const MOVES: [Moves; 7] = [
    Moves::Eight,
    Moves::EightCuttingCorners,
    Moves::Four,
    Moves::Hex,
    Moves::HexFlatEven,
    Moves::HexEven,
    Moves::HexFlat,
];
/// The role whose agents cover four tiles.
const GIANT: u32 = 2;

fn anywhere(chance: &mut Chance, world: &TileWorld) -> Tile {
    world.map().size().map(|side| chance.below(side as u32) as i32)
}

fn kind(chance: &mut Chance, world: &TileWorld, role: u32, hero: AgentId) -> Result<Kind, Error> {
    let (heroes, style) = (
        world.agent(hero)?.kind(),
        [Style::Basic, Style::Line, Style::Path][chance.below(3) as usize],
    );
    let beat = Path::looped(tiles::waypoints([(); 3].map(|()| anywhere(chance, world))))?;
    let behaviors = match role {
        0 => vec![Behavior::wander()],
        1 => vec![Behavior::chase(style)],
        2 => vec![Behavior::chase(Style::Path).with_target(hero)],
        3 => vec![
            Behavior::follow_path(beat).when([Idle]),
            Behavior::chase(style).with_target(Target::Noticed).when([Alert, Searching]),
        ],
        4 => vec![
            Behavior::evade(style).with_target(Target::Feared).with_priority(1),
            Behavior::wander(),
        ],
        5 => vec![
            Behavior::separation(),
            Behavior::alignment(),
            Behavior::cohesion().among(Whom::friends()),
        ],
        6 => vec![
            Behavior::evade(style).with_target(heroes).with_radius(6.0),
            Behavior::follow_path(beat),
        ],
        7 => vec![
            Behavior::chase(style).with_target(Whom::enemies()).with_range(4.0).with_min_range(2.0),
        ],
        8 => vec![
            Behavior::evade(style).with_target(Whom::enemies()).with_radius(3.0),
            Behavior::chase(Style::Path),
        ],
        _ => vec![Behavior::chase(Style::Line).with_target(heroes)],
    };
    let body = Kind::new()
        .with_max_speed([0.5, 1.0, 1.0, 2.5][chance.below(4) as usize])
        .with_view_angle(200.0)
        .with_size(if role == GIANT { 2 } else { 1 })
        .with_zone_of_control(if role == 7 { chance.below(3) as u8 } else { 0 });
    let body = if chance.one_in(4) {
        body.with_cost(2, 1).with_cost(3, chance.below(3) as u8)
    } else {
        body
    };
    let (kind, watch) =
        (behaviors.into_iter().fold(body, Kind::with_behavior), Watch::new().with_call(6.0));
    Ok(match role {
        3 => kind.with_watch(watch.with_target(heroes)),
        4 => kind.with_watch(watch.with_fear(Whom::enemies().of([heroes]))),
        _ => kind,
    })
}

fn spawn(world: &mut TileWorld, chance: &mut Chance, kind: KindId) -> Result<AgentId, Error> {
    let spawn =
        Spawn::anywhere(kind).with_goal(anywhere(chance, world)).with_team(chance.below(3) as u8);
    world.spawn(if chance.one_in(20) { spawn.holding() } else { spawn })
}

fn begin(chance: &mut Chance, variant: u32, agents: u32) -> Result<TileWorld, Error> {
    let side = (agents * 10).isqrt() as i32 + 8;
    let costs: Vec<_> = (0..side * side)
        .map(|_| *[0, 0, 0, 1 + variant as u8 % 2].get(chance.below(12) as usize).unwrap_or(&1))
        .collect();
    let moves = MOVES[variant as usize % MOVES.len()];
    let mut world = TileWorld::new(TileMap::new(&tiles::grid([side; 2], moves, |[x, y]| {
        costs[(y * side + x) as usize]
    }))?);
    world.set_seed(chance.0);
    let roles: Vec<_> =
        (0..ROLES).map(|_| world.add_kind(Kind::new())).collect::<Result<_, _>>()?;
    let hero = spawn(&mut world, chance, roles[0])?;
    for (role, &id) in (0..).zip(&roles) {
        world.update_kind(id, kind(chance, &world, role, hero)?)?;
    }
    for nth in 0..agents {
        spawn(&mut world, chance, roles[(nth % ROLES) as usize])?;
    }
    Ok(world)
}

impl Game for TileWorld {
    type Snapshot = Snapshot;

    fn begin(chance: &mut Chance, variant: u32, agents: u32) -> Self {
        begin(chance, variant, agents).expect(VALID)
    }

    fn empty() -> Self {
        Self::new(TileMap::new(&tiles::grid([1, 1], Moves::Eight, |_| 1)).expect(VALID))
    }

    fn run_on(&mut self, _: Simd, _: usize) {}

    fn meddle(&mut self, chance: &mut Chance) {
        let (Some(agent), Some(other)) = (chance.pick(self.agents()), chance.pick(self.agents()))
        else {
            return;
        };
        let (id, tile, way) = (agent.id(), anywhere(chance, self), other.heading());
        let is_free = self.agent_at(tile).is_none();
        let done = match chance.below(23) {
            0 => self.remove(id).and_then(|()| spawn(self, chance, other.kind())).map(drop),
            // Many tiles are refused, which changes nothing.
            1 => self.teleport(id, tile).or(Ok(())),
            2 => self.set_heading(id, way),
            3 => match chance.below(4) {
                0 => self.set_goal(id, tile),
                1 => self.set_goal(id, other.id()),
                2 => self.set_goal(id, Whom::enemies()),
                _ => self.set_goal(id, other.kind()),
            },
            // There may be no room for a giant.
            4 => self.set_kind(id, other.kind()).or(Ok(())),
            5 => self.set_max_speed(id, chance.pick([None, Some(0.0), Some(3.0)]).flatten()),
            6 if agent.is_driven() => self.release(id),
            6 => self.drive(id, way),
            7 | 8 if is_free => self.set_cost(tile, [0, 1, 1, 3][chance.below(4) as usize]),
            9 => self.set_opaque(tile, chance.one_in(2)),
            10 => self.make_noise(tile, 8.0),
            11 => kind(chance, self, agent.kind().index() as u32, other.id())
                .and_then(|kind| self.update_kind(agent.kind(), kind)),
            12 => self.set_team(id, chance.below(3) as u8),
            13 => self.set_hold(id, chance.one_in(3)),
            14 => self.set_range(id, chance.one_in(2).then_some([1.5, 3.0])),
            15 => {
                self.set_waypoints(id, [tile, other.position(), agent.position()], chance.one_in(2))
            }
            16 => self.add_waypoint(id, tile),
            17 => self.set_open_to(
                tile,
                chance.pick([Whom::team(1), other.kind().into(), Whom::anybody()]),
            ),
            18 => self.impulse(id, way, 3).map(drop),
            19 => self.blast(tile, 4.0, 2, Whom::enemies_of(1)).map(drop),
            20 => match [tile[0] + 1, tile[1]] {
                next if next[0] < self.map().size()[0] => {
                    self.set_toll(tile, next, chance.pick([None, Some(0), Some(2)]).flatten())
                }
                _ => Ok(()),
            },
            _ => {
                assert!(
                    self.teleport(id, [-1, i32::MAX]).is_err()
                        && self.set_cost(agent.position(), 0).is_err()
                );
                self.set_tag(id, chance.0)
            }
        };
        done.expect(VALID);
    }

    fn step(&mut self, _: &mut Chance) -> Vec<String> {
        Self::step(self);
        self.events().map(|event| format!("{event:?}")).collect()
    }

    fn answers(&mut self) -> String {
        let agents: Vec<_> = self.agents().step_by(7).collect();
        let about = |agent: &tiles::Agent| {
            let id = agent.id();
            let shot = Probe::ray(agent.position(), [0, 0]).by(id).among(Whom::enemies());
            let fight = (
                self.probe(shot),
                self.find_cover(id, [0, 0], 5),
                self.nearest(Query::near(id).among(Whom::friends())),
            );
            let ahead = (
                self.route(id),
                self.next_tile(id),
                self.waypoints(id),
                fight,
                self.reachable(id, 3),
            );
            format!("{agent:?} {ahead:?} {:?}\n", (self.perception(id), self.seen_by(id)))
        };
        let agents: String = agents.iter().map(about).collect();
        let mut seen = vec![0; self.map().size().iter().product::<i32>() as usize];
        self.reveal(1, &mut seen).expect(VALID);
        format!("{agents} {seen:?} {:?}", (self.events().collect::<Vec<_>>(), self.gates().count()))
    }

    fn fault(&self) -> Option<String> {
        let is_misplaced = |agent: &tiles::Agent| {
            self.map().cost(agent.position()) == 0
                || self.agent_at(agent.position()) != Some(*agent)
        };
        self.agents()
            .find(is_misplaced)
            .map(|agent| format!("{agent:?} is in a wall or shares its tile"))
    }

    own_methods!();
}
