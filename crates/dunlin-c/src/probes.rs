//! Testing shapes against bodies, in bulk.

use std::mem::MaybeUninit;

use dunlin::tiles::{self, Grid, Tile, TileWorld};
use dunlin::{AgentId, Hit, ObstacleId, Probe, World};
use dunlin_scene::AnyScene;
use dunlin_scene::web_build::{HAS_2D, HAS_3D, HAS_TILES};

use crate::boundary::{List, slice_at, with_world};
use crate::buffers::Probing;
use crate::contact::DunlinObstacleId;
use crate::result::{DunlinResult, Failure, Result};
use crate::teams::DunlinWhom;
use crate::types::{DunlinAgentId, DunlinVec3, Place, choose};
use crate::world::DunlinWorld;

/// The form of a probe, and the fields that it reads.
pub type DunlinProbeShape = u32;
/// A ball of `radius`, or with 0 a ray, that moves from `position` to `vector`.
pub const DUNLIN_PROBE_SWEEP: DunlinProbeShape = 0;
/// All within `radius` of `position`.
pub const DUNLIN_PROBE_BALL: DunlinProbeShape = 1;
/// A box about `position` whose whole size is `vector`, turned by `angle` as an obstacle is.
pub const DUNLIN_PROBE_TURNED_BOX: DunlinProbeShape = 2;
/// A cone from `position` along `vector`, which reaches `radius` far and whose whole opening is `angle`.
pub const DUNLIN_PROBE_CONE: DunlinProbeShape = 3;

/// A shape to test against bodies. It is 96 bytes in every release.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinProbe {
    /// Who makes it, or 0. That one is never hit, and enemies and friends are its own.
    pub by: DunlinAgentId,
    /// Its form.
    pub shape: DunlinProbeShape,
    /// Its start, center or apex.
    pub position: DunlinVec3,
    /// Its end, size or heading.
    pub vector: DunlinVec3,
    /// A length.
    pub radius: f32,
    /// In degrees.
    pub angle: f32,
    /// It gives only so many of the nearest hits. With 0, a sweep gives the first and the others give all.
    pub max_hits: u32,
    /// The only agents that it hits.
    pub among: DunlinWhom,
    /// Zero.
    pub reserved: u32,
}

/// Something that a probe met. It is 56 bytes in every release.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinHit {
    /// The agent, or 0 for a part of the level.
    pub agent: DunlinAgentId,
    /// The obstacle, or 0.
    pub obstacle: DunlinObstacleId,
    /// The index of the probe.
    pub probe: u32,
    /// How far it is from the probe's `position`.
    pub distance: f32,
    /// Where it was met.
    pub position: DunlinVec3,
    /// The way out of its surface.
    pub normal: DunlinVec3,
    /// 1 if a wall came before it.
    pub is_behind_wall: u32,
    /// Zero.
    pub reserved: u32,
}

impl DunlinProbe {
    fn get<const D: usize>(&self) -> Result<Probe<D>> {
        let (position, vector) = (self.position.axes::<D>(), self.vector.axes::<D>());
        let mut probe = match self.shape {
            DUNLIN_PROBE_SWEEP => Probe::sweep(position, vector, self.radius),
            DUNLIN_PROBE_BALL => Probe::ball(position, self.radius),
            DUNLIN_PROBE_TURNED_BOX => Probe::turned_box(position, vector, self.angle),
            DUNLIN_PROBE_CONE => Probe::cone(position, vector, self.radius, self.angle),
            unknown => return choose("the shape of a probe", unknown, []),
        };
        if self.by != 0 {
            probe = probe.by(AgentId::from_bits(self.by));
        }
        if self.max_hits != 0 {
            probe = probe.with_max_hits(self.max_hits as usize);
        }
        Ok(probe.among(self.among.get()?))
    }

    /// The hit of the probe that has this `index`.
    fn on_tiles(&self, world: &TileWorld, index: u32) -> Result<Option<DunlinHit>> {
        if self.shape != DUNLIN_PROBE_SWEEP || self.radius != 0.0 || self.max_hits > 1 {
            return Err(Failure::invalid(
                "on tiles, a probe must be a ray that gives its first hit",
            ));
        }
        let from = self.position.get::<Tile>()?;
        let mut ray = tiles::Probe::ray(from, self.vector.get::<Tile>()?).among(self.among.get()?);
        if self.by != 0 {
            ray = ray.by(AgentId::from_bits(self.by));
        }
        Ok(world.probe(ray)?.map(|hit| {
            let [start, end] = [from, hit.position()].map(|tile| world.map().moves().center(tile));
            let [x, y] = [0, 1].map(|axis| end[axis] - start[axis]);
            DunlinHit {
                agent: hit.agent().map_or(0, AgentId::to_bits),
                probe: index,
                distance: (x * x + y * y).sqrt(),
                position: hit.position().to_c(),
                ..DunlinHit::default()
            }
        }))
    }
}

impl DunlinHit {
    fn of<const D: usize>(hit: &Hit<D>) -> Self {
        Self {
            agent: hit.agent().map_or(0, AgentId::to_bits),
            obstacle: hit.obstacle().map_or(0, ObstacleId::to_bits),
            probe: hit.probe() as u32,
            distance: hit.distance(),
            position: hit.position().to_c(),
            normal: hit.normal().to_c(),
            is_behind_wall: hit.is_behind_wall().into(),
            reserved: 0,
        }
    }
}

fn probe<const D: usize>(
    world: &World<D>,
    Probing { probes, hits }: &mut Probing<D>,
    given: &[DunlinProbe],
    list: List<DunlinHit>,
) -> Result<()> {
    probes.clear();
    given.iter().try_for_each(|probe| probe.get().map(|probe| probes.push(probe)))?;
    world.probe(probes, hits)?;
    list.fill(hits.iter().map(DunlinHit::of))
}

/// Lists what each probe meets, in their order and nearest first. It changes nothing that can be seen, and keeps
/// its memory for the next call. Tiles take only rays, whose hits have no `normal`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_probe(
    world: Option<&mut DunlinWorld>,
    probes: *const DunlinProbe,
    probe_count: u32,
    items: *mut DunlinHit,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |DunlinWorld(scene, buffers, _)| {
        // SAFETY: the caller gives `probe_count` items.
        let probes = unsafe { slice_at("probes", probes, probe_count) }?;
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        match scene {
            AnyScene::TwoD(scene) if HAS_2D => {
                probe(scene.world(), &mut buffers.flat, probes, list)
            }
            AnyScene::ThreeD(scene) if HAS_3D => {
                probe(scene.world(), &mut buffers.solid, probes, list)
            }
            AnyScene::Tiles(scene) if HAS_TILES => {
                let hits =
                    probes.iter().zip(0..).map(|(ray, index)| ray.on_tiles(scene.world(), index));
                list.fill(hits.filter_map(Result::transpose).collect::<Result<Vec<_>>>()?)
            }
            _ => Err(Failure::only_in("2D, 3D and tile")),
        }
    })
}
