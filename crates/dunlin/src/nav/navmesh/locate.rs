//! Finding points on a navmesh.

use std::cell::Cell;

use super::mesh::NavMesh;
use super::tile::{MeshPoint, TileRef};
use crate::base::math::{DVec2, Extremes, Point, Rect, height};

impl NavMesh {
    /// The nearest place to stand.
    #[inline]
    pub fn locate<const D: usize>(&self, point: Point<D>) -> Option<MeshPoint> {
        self.locate_exactly(point).or_else(|| self.nearest(point, f64::INFINITY, &|_| true))
    }

    /// The point itself, if that is a place to stand.
    #[inline]
    pub fn locate_exactly<const D: usize>(&self, point: Point<D>) -> Option<MeshPoint> {
        let cell = self.cell_at(point)?;
        self.cell(cell).is_open().then_some(MeshPoint { cell, at: DVec2::of(point) })
    }

    /// It may be closed.
    #[inline]
    pub(super) fn cell_at<const D: usize>(&self, point: Point<D>) -> Option<TileRef> {
        let at = DVec2::of(point);
        // A point on the border of two cells is in the one on its + side, as a tile's corner is in that tile.
        let nudged = at + DVec2(self.epsilon, self.epsilon * 0.7) * 0.5;
        let (polygon, tile) =
            (self.surface.polygons.locate(nudged, height(point))?, self.layout.tile_at(nudged));
        Some(TileRef { tile, index: self.tile(tile).carving.locate(polygon.id(), nudged)? })
    }

    /// The nearest place to `point`, within `reach`, in the regions of tiles that `accepts`.
    pub fn nearest<const D: usize>(
        &self,
        point: Point<D>,
        reach: f64,
        accepts: &dyn Fn(TileRef) -> bool,
    ) -> Option<MeshPoint> {
        self.nearest_in_column(point, [reach; 2], accepts)
    }

    /// The same in only those cells whose boxes are within `spread`, as seen from above.
    #[inline(never)]
    pub fn nearest_in_column<const D: usize>(
        &self,
        point: Point<D>,
        [reach, spread]: [f64; 2],
        accepts: &dyn Fn(TileRef) -> bool,
    ) -> Option<MeshPoint> {
        let (at, least, mut best) = (DVec2::of(point), Cell::new(reach), None);
        let is_near = |rect: &Rect| rect.distance(at) < least.get().lesser(spread);
        self.layout.visit(at, &is_near, &mut |tile| {
            let accepts = |index| accepts(TileRef { tile, index });
            if (0..self.tile(tile).carving.regions).any(accepts) {
                for (cell, own) in self.open_cells(tile) {
                    if is_near(&own.outline.rect) && accepts(own.region) {
                        let (gap, location) = self.nearest_in(cell, point);
                        if gap < least.get() {
                            least.set(gap);
                            best = Some(location);
                        }
                    }
                }
            }
        });
        best
    }

    /// With its distance.
    pub(super) fn nearest_in<const D: usize>(
        &self,
        cell: TileRef,
        point: Point<D>,
    ) -> (f64, MeshPoint) {
        let location =
            MeshPoint { cell, at: DVec2::of(point).nearest_within(&self.cell(cell).outline.ring) };
        (self.gap(location, point), location)
    }

    /// Where a straight walk to `to` ends, unless it leaves the open cells.
    pub fn walk(&self, from: MeshPoint, to: DVec2) -> Option<MeshPoint> {
        self.trace(from, to).ok()
    }

    /// Where a straight walk to `to` ends, or else the last cell that it comes to.
    pub(super) fn trace(&self, from: MeshPoint, to: DVec2) -> Result<MeshPoint, TileRef> {
        /// Rounding could lead a walk round a corner for ever.
        const MOST_CELLS: usize = 1 << 16;
        let (way, slack) = ((to - from.at).unit(), self.epsilon * 1e3);
        let (mut cell, mut came_from) = (from.cell, from.cell);
        for _ in 0..MOST_CELLS {
            if self.cell(cell).outline.covers(to, slack) {
                return Ok(MeshPoint { cell, at: to });
            }
            let exit = self.exits(cell).iter().find(|portal| {
                let [right, left] = portal.ends.map(|end| way.cross(end - from.at));
                right <= slack
                    && left >= -slack
                    && right < left
                    && portal.into != came_from
                    && portal.cost < f32::INFINITY
            });
            (cell, came_from) = (exit.ok_or(cell)?.into, cell);
        }
        Err(cell)
    }
}
