//! A copy of all of a world but its agents.

use dunlin::tiles::Grid;
use dunlin::{Edges, Ground, ObstacleId, World};
use dunlin_scene::Scene;
use glam::Vec3;

use super::area::{Area, Surface};
use super::obstacle::Obstacle;
use super::tiles::Tiles;
use crate::draw::aabb::Aabb;
use crate::draw::geometry::to_vec3;
use crate::draw::palette::{BACKGROUND, GROUND, Material, Rgb};

pub struct Link {
    pub ends: [Vec3; 2],
    pub is_one_way: bool,
    pub width: f32,
}

pub struct Level {
    pub is_3d: bool,
    pub edges: Edges,
    pub size: Option<Vec3>,
    /// Those that are always there.
    pub obstacles: Vec<Obstacle>,
    pub doors: Vec<Obstacle>,
    pub areas: Vec<Area>,
    pub surfaces: Vec<Surface>,
    pub links: Vec<Link>,
    pub tiles: Option<Tiles>,
    pub ground: Option<Ground>,
    /// If pieces of the ground come, go or move: how many of its triangles never do. Those come first.
    pub still_triangles: Option<usize>,
    /// The corners of boxes round the other places where such pieces are seen.
    pub swept: Vec<Vec3>,
}

impl Level {
    pub fn of_grid(map: &impl Grid) -> Self {
        Self::of_tiles(Tiles::of(map))
    }

    pub fn of_tiles(tiles: Tiles) -> Self {
        Self {
            is_3d: false,
            edges: Edges::Walls,
            size: None,
            obstacles: Vec::new(),
            doors: Vec::new(),
            areas: Vec::new(),
            surfaces: Vec::new(),
            links: Vec::new(),
            tiles: Some(tiles),
            ground: None,
            still_triangles: None,
            swept: Vec::new(),
        }
    }

    pub fn of_world<const D: usize>(world: &World<D>) -> Self {
        Self::without_obstacles(world, &[])
    }

    pub fn of_scene<const D: usize>(scene: &Scene<World<D>>) -> Self {
        let mut door_ids: Vec<_> = scene.doors().map(|(id, _)| id).collect();
        door_ids.sort_unstable();
        let doors = scene.doors().filter_map(|(_, door)| Obstacle::of(door));
        let kinds: Vec<_> = scene.kinds().map(|(kind, _)| kind).collect();
        // A gate that is no door always looks like a shut one.
        let gates = scene.gates().iter().filter(|id| door_ids.binary_search(id).is_err());
        let gates = gates.filter_map(|&id| Obstacle::of(scene.world().obstacles().get(id).ok()?));
        let mut left_out = [&door_ids, scene.gates()].concat();
        left_out.sort_unstable();
        let mut level = Self::without_obstacles(scene.world(), &left_out);
        level.obstacles.extend(gates.map(|gate| Obstacle { material: Material::DOOR, ..gate }));
        Self {
            size: scene.size().map(to_vec3),
            doors: doors.map(|door| Obstacle { material: Material::DOOR, ..door }).collect(),
            areas: Area::all(scene.world(), &kinds),
            surfaces: Surface::all(scene, &kinds),
            still_triangles: count_still_triangles(scene),
            ..level
        }
    }

    /// `left_out` is sorted.
    fn without_obstacles<const D: usize>(world: &World<D>, left_out: &[ObstacleId]) -> Self {
        let kept = world.obstacles().iter().filter(|(id, _)| left_out.binary_search(id).is_err());
        let links = world.links().map(|(_, link)| Link {
            ends: link.ends().map(to_vec3),
            is_one_way: link.is_one_way(),
            width: link.width(),
        });
        Self {
            is_3d: D == 3,
            edges: world.bounds().edges(),
            size: world.bounds().size().map(to_vec3),
            obstacles: kept.filter_map(|(_, obstacle)| Obstacle::of(obstacle)).collect(),
            doors: Vec::new(),
            areas: Area::all(world, &[]),
            surfaces: Vec::new(),
            links: links.collect(),
            tiles: None,
            ground: world.ground().cloned(),
            still_triangles: None,
            swept: Vec::new(),
        }
    }

    /// Whether it is a plane without edges, so that its floor fills the screen.
    pub fn is_endless(&self) -> bool {
        !self.is_3d && self.edges == Edges::Open
    }

    /// Whether it is 3D with no ground, so that agents fly or swim.
    pub fn is_airspace(&self) -> bool {
        self.is_3d && self.ground.is_none()
    }

    /// The middle of an agent's body. On ground its position is that of its feet.
    pub fn body_center(&self, position: Vec3, radius: f32) -> Vec3 {
        if self.ground.is_some() { position + Vec3::Y * radius } else { position }
    }

    pub fn background(&self) -> Rgb {
        if self.is_endless() { GROUND } else { BACKGROUND }
    }

    /// The triangles of the pieces that come, go or move, as they are in `ground`.
    pub fn changing_triangles(&self, ground: &Ground) -> Vec<[[f32; 3]; 3]> {
        self.still_triangles.map_or(Vec::new(), |still| ground.triangles().skip(still).collect())
    }

    /// Makes room in its bounds for the pieces of `ground`.
    pub fn sweep(&mut self, ground: &Ground) {
        let corners = self.changing_triangles(ground).into_iter().flatten().map(Vec3::from);
        self.swept.extend(Aabb::around(corners).iter().flat_map(Aabb::corners));
    }

    /// The corners of the ground's triangles, wherever those are seen.
    pub fn ground_points(&self) -> impl Iterator<Item = Vec3> {
        let corners = self.ground.iter().flat_map(|ground| ground.triangles().flatten());
        corners.map(Vec3::from).chain(self.swept.iter().copied())
    }

    /// The box of its tiles, its ground or its size, if it has any of these.
    pub fn bounds(&self) -> Option<Aabb> {
        let sized = self.size.map(|max| Aabb { min: Vec3::ZERO, max });
        let tiled = self.tiles.as_ref().map(Tiles::bounds);
        tiled.or_else(|| Aabb::around(self.ground_points())).or(sized)
    }
}

fn count_still_triangles<const D: usize>(scene: &Scene<World<D>>) -> Option<usize> {
    let mut ground = scene.changing_pieces().next().and(scene.world().ground())?.clone();
    ground.set_pieces(scene.changing_pieces().map(|number| (number, None))).ok()?;
    Some(ground.triangles().count())
}
