//! All of a world but its agents.

use dunlin::tiles::Grid;
use dunlin::{Edges, Ground, ObstacleId, World};
use dunlin_scene::Scene;

use super::props::Prop;
use super::region::Region;
use super::terrain::Terrain;
use super::vector::{Vector, widen};
use super::zones::{Passage, Zone};

pub struct Setting {
    pub is_3d: bool,
    pub edges: Edges,
    pub size: Option<Vector>,
    /// The obstacles that are always there.
    pub props: Vec<Prop>,
    pub doors: Vec<Prop>,
    pub zones: Vec<Zone>,
    pub passages: Vec<Passage>,
    pub terrain: Option<Terrain>,
    pub ground: Option<Ground>,
}

impl Setting {
    pub fn of_grid(map: &impl Grid) -> Self {
        Self {
            is_3d: false,
            edges: Edges::Walls,
            size: None,
            props: Vec::new(),
            doors: Vec::new(),
            zones: Vec::new(),
            passages: Vec::new(),
            terrain: Some(Terrain::of(map)),
            ground: None,
        }
    }

    pub fn of_world<const D: usize>(world: &World<D>) -> Self {
        Self::without_obstacles(world, &[])
    }

    pub fn of_scene<const D: usize>(scene: &Scene<World<D>>) -> Self {
        let mut doors: Vec<_> = scene.doors().map(|(id, _)| id).collect();
        doors.sort_unstable();
        let mut setting = Self::without_obstacles(scene.world(), &doors);
        setting.size = scene.size().map(widen);
        setting.doors = scene.doors().filter_map(|(_, door)| Prop::of_door(door)).collect();
        let kinds: Vec<_> = scene.kinds().map(|(kind, _)| kind).collect();
        setting.zones = Zone::all(scene.world(), &kinds);
        setting
    }

    /// `left_out` is sorted.
    fn without_obstacles<const D: usize>(world: &World<D>, left_out: &[ObstacleId]) -> Self {
        let kept = world.obstacles().iter().filter(|(id, _)| left_out.binary_search(id).is_err());
        Self {
            is_3d: D == 3,
            edges: world.bounds().edges(),
            size: world.bounds().size().map(widen),
            props: kept.filter_map(|(_, obstacle)| Prop::of(obstacle)).collect(),
            zones: Zone::all(world, &[]),
            passages: Passage::all(world),
            ground: world.ground().cloned(),
            doors: Vec::new(),
            terrain: None,
        }
    }

    /// Whether it is a plane without edges, so that its floor fills every picture.
    pub fn is_endless(&self) -> bool {
        !self.is_3d && self.edges == Edges::Open
    }

    /// The box of its tiles, its ground or its size, if it has any of these.
    pub fn region(&self) -> Option<Region> {
        let ground = || Region::around(self.ground.as_ref()?.triangles().flatten());
        let sized = self.size.map(|max| Region { min: [0.0; 3], max });
        self.terrain.as_ref().map(Terrain::region).or_else(ground).or(sized)
    }
}
