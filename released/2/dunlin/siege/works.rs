//! The level in the world, and the three things that change in it: the bridge, the west gate and the weak wall.

use dunlin::{Error, Ground, GroundOptions, ObstacleId, Whom, World3};
use glam::{Vec3, Vec3Swizzles};

use crate::block::{Block, Part};
use crate::level::Level;
use crate::roles::TOWN;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work {
    Bridge,
    Gate,
    Wall,
}

#[derive(Clone)]
pub struct Works {
    /// For each work, its block and the seconds of labor that it still takes.
    sites: [(Block, u32); 3],
    south_gate: ObstacleId,
    west_gate: ObstacleId,
    weak_wall: ObstacleId,
}

/// Bakes the blocks of some parts into the ground. Piece 0 is the land.
fn bake(ground: &mut Ground, level: &Level, parts: &[Part]) -> Result<(), Error> {
    let blocks = (1..).zip(&level.blocks).filter(|(_, block)| parts.contains(&block.part));
    let pieces = blocks.map(|(number, block)| Ok((number, Some(block.piece()?))));
    ground.set_pieces(pieces.collect::<Result<Vec<_>, Error>>()?)
}

impl Works {
    /// Puts the level into a world, as it is before the siege.
    pub fn new(world: &mut World3, level: &Level) -> Result<Self, Error> {
        let mut ground = Ground::new(&GroundOptions::new(0.35).with_height(1.8))?;
        ground.set_pieces([(0, Some(level.terrain.piece()?))])?;
        bake(&mut ground, level, &[Part::Wall, Part::Tower, Part::House])?;
        world.set_ground(Some(ground))?;
        for tree in level.all(Part::Tree) {
            world.add_obstacle(tree.obstacle())?;
        }
        let nth = |part, nth| *level.all(part).nth(nth).expect("every level has it");
        let (gate, wall) = (nth(Part::Gate, 1), nth(Part::WeakWall, 0));
        Ok(Self {
            sites: [(nth(Part::Bridge, 0), 70), (gate, 200), (wall, 280)],
            south_gate: world
                .add_obstacle(nth(Part::Gate, 0).obstacle().open_to(Whom::team(TOWN)))?,
            west_gate: world.add_obstacle(gate.obstacle().open_to(Whom::team(TOWN)))?,
            weak_wall: world.add_obstacle(wall.obstacle())?,
        })
    }

    pub fn site(&self, work: Work) -> &Block {
        &self.sites[work as usize].0
    }

    pub fn is_done(&self, work: Work) -> bool {
        self.sites[work as usize].1 == 0
    }

    /// What to attack, for the gate or the wall.
    pub fn obstacle(&self, work: Work) -> ObstacleId {
        if work == Work::Gate { self.west_gate } else { self.weak_wall }
    }

    /// Whether a block of the level is there now.
    pub fn stands(&self, block: &Block) -> bool {
        match block.part {
            Part::Bridge => self.is_done(Work::Bridge),
            Part::Rubble => self.is_done(Work::Wall),
            Part::WeakWall => !self.is_done(Work::Wall),
            Part::Gate => !self.is_done(Work::Gate) || block.center != self.site(Work::Gate).center,
            _ => true,
        }
    }

    /// Does a second's labor on a work that is not done. Returns the news, if that finishes it.
    pub fn labor(
        &mut self,
        world: &mut World3,
        level: &Level,
        work: Work,
    ) -> Result<Option<&'static str>, Error> {
        self.sites[work as usize].1 -= 1;
        if !self.is_done(work) {
            return Ok(None);
        }
        let add = |world: &mut World3, part| {
            let mut ground = world.ground().expect("the level has ground").clone();
            bake(&mut ground, level, &[part])?;
            world.set_ground(Some(ground))
        };
        Ok(Some(match work {
            Work::Bridge => {
                add(world, Part::Bridge)?;
                "Red has bridged the gorge"
            }
            Work::Gate => {
                world.remove_obstacle(self.west_gate)?;
                "Red breaks the west gate"
            }
            Work::Wall => {
                world.remove_obstacle(self.weak_wall)?;
                add(world, Part::Rubble)?;
                let foot = level.terrain.point(self.site(work).center);
                for id in world.blast(foot + Vec3::Y, 12.0, 12.0, Whom::team(TOWN))? {
                    let away =
                        (Vec3::from(world.agent(id)?.position()) - foot).xz().normalize_or_zero();
                    world.throw(id, [away.x, 2.5, away.y])?;
                }
                "Blue's catapults bring the east wall down"
            }
        }))
    }

    /// Opens the gate that is left to the town's new masters.
    pub fn surrender(&self, world: &mut World3, team: u8) -> Result<(), Error> {
        let gate = world.obstacles().get(self.south_gate)?.clone();
        world.update_obstacle(self.south_gate, gate.open_to(Whom::team(team)))
    }
}
