//! Obstacles, and casting against them.

use std::mem::MaybeUninit;

use dunlin::{Blocks, Obstacle, ObstacleId, Shape, World};

use crate::boundary::{answer, read_sized, sized_place, slice_at, with_world};
use crate::result::{DunlinResult, Failure, Result};
use crate::types::{DunlinVec3, Place, choose};
use crate::world::{DunlinWorld, continuous};

/// An obstacle. 0 is none.
pub type DunlinObstacleId = u64;

/// A form, and the points that it takes.
pub type DunlinShape = u32;
/// A circle or sphere: its center.
pub const DUNLIN_SHAPE_BALL: DunlinShape = 0;
/// Its least and its greatest corner.
pub const DUNLIN_SHAPE_BOX: DunlinShape = 1;
/// In 2D: three or more corners.
pub const DUNLIN_SHAPE_POLYGON: DunlinShape = 2;
/// In 2D: two or more points of a line with no thickness.
pub const DUNLIN_SHAPE_WALL: DunlinShape = 3;
/// A point on it, and the direction of its free side.
pub const DUNLIN_SHAPE_PLANE: DunlinShape = 4;

/// What an obstacle stops.
pub type DunlinBlocks = u32;
/// Bodies and sight.
pub const DUNLIN_BLOCKS_ALL: DunlinBlocks = 0;
/// Bodies, as glass does.
pub const DUNLIN_BLOCKS_MOVEMENT: DunlinBlocks = 1;
/// Sight, as smoke does.
pub const DUNLIN_BLOCKS_SIGHT: DunlinBlocks = 2;
/// Neither, as an open door.
pub const DUNLIN_BLOCKS_NOTHING: DunlinBlocks = 3;

/// An obstacle, but for its points.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinObstacle {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its form.
    pub shape: DunlinShape,
    /// That of a ball.
    pub radius: f32,
    /// What it stops.
    pub blocks: DunlinBlocks,
    /// It moves, and pushes agents out of its way.
    pub velocity: DunlinVec3,
}

/// Where a cast first meets something.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinContact {
    /// `sizeof` this struct.
    pub size: u32,
    /// 0 if the way is clear, and then the rest is zero.
    pub is_hit: u32,
    /// What it met, or 0 for the world's edge.
    pub obstacle: DunlinObstacleId,
    /// How far it came.
    pub distance: f32,
    /// Where it stopped.
    pub position: DunlinVec3,
    /// The way out of the surface.
    pub normal: DunlinVec3,
    /// Zero.
    pub reserved: u32,
}

pub(crate) fn shape<const D: usize>(
    sort: DunlinShape,
    radius: f32,
    points: &[DunlinVec3],
) -> Result<Shape<D>> {
    let points: Vec<[f32; D]> = points.iter().map(|point| point.axes()).collect();
    Ok(match (sort, &points[..]) {
        (DUNLIN_SHAPE_BALL, &[center]) => Shape::Ball { center, radius },
        (DUNLIN_SHAPE_BOX, &[min, max]) => Shape::Box { min, max },
        (DUNLIN_SHAPE_PLANE, &[point, normal]) => Shape::Plane { point, normal },
        (DUNLIN_SHAPE_POLYGON, _) => Shape::Polygon(points),
        (DUNLIN_SHAPE_WALL, _) => Shape::Wall(points),
        _ => {
            return Err(Failure::invalid(format!(
                "there is no shape {sort} of {} points",
                points.len()
            )));
        }
    })
}

fn blocks(constant: DunlinBlocks) -> Result<Blocks> {
    choose("blocks", constant, [Blocks::All, Blocks::Movement, Blocks::Sight, Blocks::Nothing])
}

impl DunlinObstacle {
    fn within<const D: usize>(self, _: &World<D>, points: &[DunlinVec3]) -> Result<Obstacle<D>> {
        let obstacle = Obstacle::from(shape(self.shape, self.radius, points)?);
        Ok(obstacle.with_velocity(self.velocity.axes()).with_blocks(blocks(self.blocks)?))
    }
}

/// Adds an obstacle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_obstacle_add(
    world: Option<&mut DunlinWorld>,
    def: *const DunlinObstacle,
    points: *const DunlinVec3,
    point_count: u32,
    obstacle: Option<&mut MaybeUninit<DunlinObstacleId>>,
) -> DunlinResult {
    answer(world, ("obstacle", obstacle), |world| {
        // SAFETY: the caller gives `point_count` items.
        let points = unsafe { slice_at("points", points, point_count) }?;
        // SAFETY: the caller gives a struct as large as it says.
        let def = unsafe { read_sized("def", def) }?;
        let id = continuous!(&mut world.0, |scene| {
            let new = def.within(scene.world(), points)?;
            scene.world_mut().add_obstacle(new)
        })?;
        Ok(id.to_bits())
    })
}

/// Replaces an obstacle, which keeps its handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_obstacle_update(
    world: Option<&mut DunlinWorld>,
    obstacle: DunlinObstacleId,
    def: *const DunlinObstacle,
    points: *const DunlinVec3,
    point_count: u32,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives `point_count` items.
        let points = unsafe { slice_at("points", points, point_count) }?;
        // SAFETY: the caller gives a struct as large as it says.
        let def = unsafe { read_sized("def", def) }?;
        Ok(continuous!(&mut world.0, |scene| {
            let new = def.within(scene.world(), points)?;
            scene.world_mut().update_obstacle(ObstacleId::from_bits(obstacle), new)
        })?)
    })
}

/// Changes what an obstacle stops, as when a door opens.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_obstacle_set_blocks(
    world: Option<&mut DunlinWorld>,
    obstacle: DunlinObstacleId,
    stops: DunlinBlocks,
) -> DunlinResult {
    with_world(world, |world| {
        let id = ObstacleId::from_bits(obstacle);
        Ok(continuous!(&mut world.0, |scene| scene.world_mut().set_blocks(id, blocks(stops)?))?)
    })
}

/// Moves an obstacle by `offset`, and pushes agents out of its way.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_obstacle_move(
    world: Option<&mut DunlinWorld>,
    obstacle: DunlinObstacleId,
    offset: DunlinVec3,
) -> DunlinResult {
    with_world(world, |world| {
        Ok(continuous!(&mut world.0, |scene| {
            let world = scene.world_mut();
            world.move_obstacle(ObstacleId::from_bits(obstacle), offset.within(world))
        })?)
    })
}

/// Removes an obstacle.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_obstacle_remove(
    world: Option<&mut DunlinWorld>,
    obstacle: DunlinObstacleId,
) -> DunlinResult {
    with_world(world, |world| {
        Ok(continuous!(&mut world.0, |scene| scene
            .world_mut()
            .remove_obstacle(ObstacleId::from_bits(obstacle)))?)
    })
}

/// Moves a ball of `radius`, or with 0 a ray, in a straight line until it meets something solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_cast(
    world: Option<&DunlinWorld>,
    from: DunlinVec3,
    to: DunlinVec3,
    radius: f32,
    contact: *mut DunlinContact,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives a struct as large as it says.
        let contact = unsafe { sized_place("contact", contact) }?;
        let miss =
            DunlinContact { size: size_of::<DunlinContact>() as u32, ..DunlinContact::default() };
        continuous!(&world.0, |scene| {
            let world = scene.world();
            contact.write(
                world.obstacles().sweep(from.within(world), to.within(world), radius)?.map_or(
                    miss,
                    |hit| DunlinContact {
                        is_hit: 1,
                        obstacle: hit.obstacle().map_or(0, ObstacleId::to_bits),
                        distance: hit.distance(),
                        position: hit.position().to_c(),
                        normal: hit.normal().to_c(),
                        ..miss
                    },
                ),
            )
        });
        Ok(())
    })
}
