//! Navmeshes and flow fields as lines, for a game to draw.

use super::meshes::{KindMesh, NavMeshes};
use super::navmesh::tile::MeshPoint;
use super::shared_fields::SharedFields;
use crate::agents::whom::Pass;
use crate::base::id::KindId;
use crate::base::math::{DVec2, Point, edges};

impl NavMeshes {
    /// The sides of each cell that is open to the kind.
    pub fn cell_sides<const D: usize>(&self, kind: KindId) -> Vec<[Point<D>; 2]> {
        let Some(KindMesh { navmesh, .. }) = self.of(Pass { kind, team: 0 }) else {
            return Vec::new();
        };
        let cells = navmesh.all_tiles().into_iter().flat_map(|tile| navmesh.open_cells(tile));
        let sides = cells.flat_map(|(cell, own)| {
            edges(&own.outline.ring).map(move |ends| ends.map(|at| MeshPoint { cell, at }))
        });
        sides.map(|ends| ends.map(|end| navmesh.point(end))).collect()
    }

    /// The open stretches of the borders between tiles.
    pub fn tile_borders<const D: usize>(&self, kind: KindId) -> Vec<[Point<D>; 2]> {
        let Some(KindMesh { navmesh, .. }) = self.of(Pass { kind, team: 0 }) else {
            return Vec::new();
        };
        let portals = navmesh.all_tiles().into_iter().flat_map(|tile| {
            let is_onward = move |[right, left]: [DVec2; 2]| right.0 + right.1 < left.0 + left.1;
            navmesh
                .tile(tile)
                .portals
                .iter()
                .filter(move |portal| portal.into.tile != tile && is_onward(portal.ends))
        });
        portals
            .map(|portal| portal.ends.map(|at| navmesh.point(MeshPoint { cell: portal.into, at })))
            .collect()
    }
}

impl<const D: usize> SharedFields<D> {
    /// For each field that covers `point`, the offset to the corner that it leads to.
    pub fn directions_at(&self, point: Point<D>) -> impl Iterator<Item = Point<D>> {
        self.fields.iter().flat_map(|shared| &shared.ready).filter_map(move |field| {
            let mesh = &field.navmesh;
            mesh.locate(point).filter(|&location| mesh.gap(location, point) < mesh.radius * 0.5)?;
            Some(field.waypoints(field.sample(point)?).next()?.at - point)
        })
    }
}
