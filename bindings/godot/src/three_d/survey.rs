//! The geometry of a 3D level, from its nodes.

use std::collections::{BTreeMap, HashMap};

use dunlin::GroundOptions;
use godot::classes::{
    CharacterBody3D, CsgShape3D, GridMap, Mesh, MeshInstance3D, RigidBody3D, Shape3D, StaticBody3D,
};
use godot::prelude::*;

use super::pieces::Faces;
use super::placing::look::shapes_of;
use super::{AgentNode, ObstacleNode, WorldNode, shapes};
use crate::problem::{Report, Result};
use crate::tree;

/// A `GridMap` is cut into columns of this many cells each way, so that a changed cell bakes only its column.
const CHUNK: i32 = 8;

/// What lies under one node.
pub struct Survey {
    pub root: Gd<Node>,
    pub options: GroundOptions,
    pub file: GString,
    pub threads: u32,
    pub geometry: Geometry,
}

pub enum Geometry {
    Faces(Faces),
    Polygons(Vec<Vector3>, Vec<Vec<u32>>),
    None,
}

#[derive(Clone, Copy)]
enum Source {
    Shapes { mask: u32 },
    Meshes,
}

impl WorldNode {
    pub fn survey(&self, under: Option<Gd<Node>>) -> Result<Survey> {
        let root = under.map_or_else(|| self.level_root(), Ok)?;
        let geometry = match self.level_source {
            0 => faces_under(&root, Source::Shapes { mask: self.collision_mask }),
            1 => faces_under(&root, Source::Meshes),
            // Ready ground has no pieces, so it is always read whole.
            2 => polygons_under(&self.level_root()?),
            3 => Geometry::None,
            other => return Err(format!("`level_source` cannot be {other}").into()),
        };
        let (file, threads) = (self.ground_file.clone(), self.threads);
        Ok(Survey { root, options: self.ground_options(), file, threads, geometry })
    }

    fn ground_options(&self) -> GroundOptions {
        type Setter = fn(GroundOptions, f32) -> GroundOptions;
        let settings: [(f32, Setter); _] = [
            (self.ground_height, GroundOptions::with_height),
            (self.ground_climb, GroundOptions::with_climb),
            (self.ground_cell_size, GroundOptions::with_cell_size),
            (self.ground_drop, GroundOptions::with_drop),
            (self.ground_jump, GroundOptions::with_jump),
            (self.ground_gravity, GroundOptions::with_gravity),
        ];
        let given = settings.into_iter().filter(|(value, _)| *value != 0.0);
        let options = GroundOptions::new(self.ground_radius).with_slope(self.ground_slope);
        given.fold(options, |options, (value, set)| set(options, value))
    }
}

fn nodes_under(root: &Gd<Node>) -> Vec<Gd<Node>> {
    tree::level_nodes(root.clone(), |node| {
        node.clone().try_cast::<CharacterBody3D>().is_ok()
            || node.clone().try_cast::<RigidBody3D>().is_ok()
            || tree::child::<AgentNode>(node).is_some()
            || tree::child::<ObstacleNode>(node).is_some()
    })
}

fn faces_under(root: &Gd<Node>, source: Source) -> Geometry {
    let mut all = BTreeMap::new();
    for node in nodes_under(root) {
        let (id, Ok(spatial)) = (node.instance_id(), node.try_cast::<Node3D>()) else { continue };
        let transform = spatial.get_global_transform();
        let shares = shares_of(spatial, source).into_iter().filter(|share| !share.2.is_empty());
        all.extend(shares.map(|(nth, own, faces)| ((id, nth), (transform * own, faces))));
    }
    Geometry::Faces(all)
}

/// Each has a number, a transform within the node, and faces.
fn shares_of(node: Gd<Node3D>, source: Source) -> Vec<(i64, Transform3D, Vec<Vector3>)> {
    let id = node.instance_id();
    let is_wanted = |layers: u32| !matches!(source, Source::Shapes { mask } if layers & mask == 0);
    let whole = |mesh: Option<Gd<Mesh>>| vec![(0, Transform3D::IDENTITY, faces_of(mesh))];
    match_class! { node,
        body @ StaticBody3D => match source {
            Source::Shapes { .. } if is_wanted(body.get_collision_layer()) => {
                let own = (0..).zip(shapes_of(&body.upcast()));
                own.filter_map(|(nth, (own, it))| Some((nth, own, shapes::faces(&it).report(id)?))).collect()
            }
            _ => Vec::new(),
        },
        instance @ MeshInstance3D => match source {
            Source::Meshes => whole(instance.get_mesh()),
            Source::Shapes { .. } => Vec::new(),
        },
        mut csg @ CsgShape3D => {
            let layers = if csg.is_using_collision() { csg.get_collision_layer() } else { 0 };
            if !(csg.is_root_shape() && is_wanted(layers)) {
                return Vec::new();
            }
            // Godot would make its mesh only after this frame.
            csg.call("_update_shape", &[]);
            whole(csg.get_meshes().get(1).and_then(|mesh| mesh.try_to().ok()))
        },
        grid @ GridMap => if is_wanted(grid.get_collision_layer()) { chunks_of(&grid, source) } else { Vec::new() },
        _ => Vec::new(),
    }
}

fn faces_of(mesh: Option<Gd<Mesh>>) -> Vec<Vector3> {
    mesh.map(|mesh| mesh.get_faces().to_vec()).unwrap_or_default()
}

fn chunks_of(grid: &Gd<GridMap>, source: Source) -> Vec<(i64, Transform3D, Vec<Vector3>)> {
    let Some(library) = grid.get_mesh_library() else { return Vec::new() };
    let item_faces = |item: i32| -> Vec<Vector3> {
        let parts = match source {
            Source::Meshes => {
                vec![(library.get_item_mesh_transform(item), faces_of(library.get_item_mesh(item)))]
            }
            // Shapes and their transforms take turns.
            Source::Shapes { .. } => Vec::from_iter(library.get_item_shapes(item).iter_shared())
                .chunks_exact(2)
                .filter_map(|pair| {
                    Some((pair[1].try_to().ok()?, pair[0].try_to::<Gd<Shape3D>>().ok()?))
                })
                .filter_map(|(own, shape)| {
                    Some((own, shapes::faces(&shape).report(grid.instance_id())?))
                })
                .collect(),
        };
        parts
            .into_iter()
            .flat_map(|(own, faces)| faces.into_iter().map(move |it| own * it))
            .collect()
    };
    let (mut items, mut chunks) = (HashMap::new(), BTreeMap::<i64, Vec<Vector3>>::new());
    let mut cells = Vec::from_iter(grid.get_used_cells().iter_shared());
    cells.sort();
    for cell in cells {
        let item = grid.get_cell_item(cell);
        let basis = grid.get_cell_item_basis(cell) * grid.get_cell_scale();
        let transform = Transform3D::new(basis, grid.map_to_local(cell));
        let [x, z] = [cell.x, cell.z].map(|along| i64::from(along.div_euclid(CHUNK)));
        let faces = items.entry(item).or_insert_with(|| item_faces(item));
        chunks
            .entry((x << 32) + z)
            .or_default()
            .extend(faces.iter().map(|&corner| transform * corner));
    }
    chunks.into_iter().map(|(number, faces)| (number, Transform3D::IDENTITY, faces)).collect()
}

/// The crate `godot` leaves out the navigation classes as experimental, so they are called by name.
fn polygons_under(root: &Gd<Node>) -> Geometry {
    let (mut corners, mut polygons) = (Vec::new(), Vec::new());
    for region in nodes_under(root).into_iter().filter(|node| node.is_class("NavigationRegion3D")) {
        let mesh = region.get("navigation_mesh").try_to::<Gd<Resource>>().ok();
        let Some(mut mesh) = mesh.filter(|_| region.get("enabled").booleanize()) else { continue };
        let (first, transform) =
            (corners.len() as u32, region.cast::<Node3D>().get_global_transform());
        let vertices: PackedVector3Array = mesh.call("get_vertices", &[]).to();
        corners.extend(vertices.as_slice().iter().map(|&corner| transform * corner));
        for nth in 0..mesh.call("get_polygon_count", &[]).to::<i32>() {
            let polygon: PackedInt32Array = mesh.call("get_polygon", &[nth.to_variant()]).to();
            polygons.push(
                polygon.as_slice().iter().map(|&it| first.saturating_add(it as u32)).collect(),
            );
        }
    }
    Geometry::Polygons(corners, polygons)
}
