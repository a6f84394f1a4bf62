//! The broad phase: the pieces near one agent, gathered once for all the casts that it makes.

use super::Obstacles;
use super::hull::Hull;
use super::tree::{Part, Tree, laps};
use crate::base::math::{Extent, Extremes, MAX_LANES, Mask, Point, Real};
use crate::level::ground::PolygonId;
use crate::level::piece::{Piece, Sweep, Touch, tolerance};

/// Scratch space that holds the last pieces gathered.
#[derive(Default)]
pub(crate) struct Nearby<const D: usize> {
    pub parts: Vec<Part<D>>,
    /// The lane whose box the next gathering is likely to be in. Only speed depends on it.
    pub lane: usize,
    /// All that the index holds in the boxes of `listed_for`. Searches inside those skip the index.
    shortlist: Vec<(Extent<f32, D>, Part<D>)>,
    listed_for: Option<[[[f32; MAX_LANES]; D]; 2]>,
    /// As of the last gathering: bodies walk on ground, so they cannot go over or under a piece.
    on_ground: bool,
    /// For looking along the ground.
    pub polygons: Vec<PolygonId>,
    triangles: Vec<(u32, u32)>,
}

impl<const D: usize> Nearby<D> {
    /// Lists what is in each lane's box, for the searches that follow.
    #[inline(always)]
    pub fn shortlist<R: Real>(&mut self, obstacles: &Obstacles<D>, boxes: &Extent<R, D>) {
        self.shortlist.clear();
        obstacles.parts.visit_lanes(
            boxes,
            #[inline(always)]
            |leaf| self.shortlist.push((leaf.extent, leaf.item)),
        );
        let listed = self.listed_for.get_or_insert([[[0.0; MAX_LANES]; D]; 2]);
        for (columns, corner) in listed.iter_mut().zip([boxes.min, boxes.max]) {
            for (axis, column) in columns.iter_mut().enumerate() {
                corner[axis].store(column);
            }
        }
    }

    /// The direction in which a surface with this normal turns a body away.
    #[inline]
    pub(super) fn deflection(&self, normal: Point<D>) -> Point<D> {
        if self.on_ground { normal.without(Point::axis(1)).unit_or(normal) } else { normal }
    }

    /// Must be called when the obstacles may have changed.
    pub fn forget(&mut self) {
        self.listed_for = None;
    }

    /// Whether the shortlist covers `boxes`, whose lanes count from `first`.
    #[inline(always)]
    fn covers<R: Real>(&self, first: usize, boxes: &Extent<R, D>) -> bool {
        let (Some([min, max]), lanes) = (&self.listed_for, boxes.min[0]) else { return false };
        let mut beyond = lanes.mask(false);
        for axis in 0..D {
            beyond = beyond
                | boxes.min[axis].below(lanes.load(&min[axis][first..]))
                | boxes.max[axis].above(lanes.load(&max[axis][first..]));
        }
        !beyond.any()
    }

    /// The lanes whose box may hold a piece. Most do not, and need no closer look.
    #[inline(always)]
    pub fn may_meet<R: Real>(&mut self, obstacles: &Obstacles<D>, boxes: &Extent<R, D>) -> R::Mask {
        let mut met = boxes.min[0].mask(false);
        for plane in &obstacles.planes {
            met = met | meets_plane(boxes, &plane.piece);
        }
        if !self.covers(0, boxes) {
            self.shortlist(obstacles, boxes);
        }
        for (extent, _) in &self.shortlist {
            met = met | boxes.meets(extent);
        }
        match obstacles.lap_size().filter(|_| !obstacles.parts.is_empty()) {
            Some(size) => met | boxes.leaves(size),
            None => met,
        }
    }

    /// Gathers what meets `extent`, in an order that does not depend on the index.
    pub fn gather(&mut self, obstacles: &Obstacles<D>, extent: Extent<f32, D>) {
        self.parts.clear();
        self.on_ground = obstacles.ground.is_some();
        if self.covers(self.lane, &extent)
            && obstacles.lap_size().is_none_or(|size| !extent.leaves(size))
        {
            self.parts.extend(
                self.shortlist
                    .iter()
                    .filter(|(other, _)| extent.meets(other))
                    .map(|(_, part)| part),
            );
        } else {
            self.add(&obstacles.parts, obstacles.lap_size(), extent);
        }
        self.parts
            .extend(obstacles.planes.iter().filter(|plane| meets_plane(&extent, &plane.piece)));
        self.sort();
    }

    /// Gathers what a body meets from `position`, within a box that is level if it is on ground.
    #[inline]
    pub fn gather_for(
        &mut self,
        obstacles: &Obstacles<D>,
        hull: &Hull,
        position: Point<D>,
        extent: Extent<f32, D>,
    ) {
        self.gather(obstacles, hull.upright(position, extent));
        if obstacles.has_gates() {
            self.parts.retain(|part| !hull.passes(obstacles, part.slot));
        }
        if let Some(geometry) = obstacles.triangles_round(hull) {
            self.on_ground = false;
            let Self { parts, triangles, .. } = self;
            geometry.gather(extent, triangles, |piece| {
                parts.push(Part { piece, slot: Part::<D>::WALLS, number: 0, opaque: false })
            });
        }
        if D == 3 && hull.underfoot.is_some() {
            self.parts.retain_mut(|part| {
                hull.section(position, part.piece).map(|piece| part.piece = piece).is_some()
            });
        }
    }

    /// Adds the edges of the ground within about `reach` of a body's `feet`, as the walls and ledges behind them.
    #[inline(never)]
    pub fn add_edges(&mut self, hull: &Hull, feet: Point<D>, reach: f32) {
        let Some(underfoot) = hull.underfoot else { return };
        // Each stands a little outside the mesh, so that a body which is on the edge itself knows its side.
        let inset = hull.radius.lesser(underfoot.options.radius);
        let skin = inset * 0.02 + tolerance(feet, 0.0);
        self.on_ground = true;
        underfoot.edges_near(
            feet,
            (reach - inset).greater(skin).into(),
            &mut self.polygons,
            |[a, b], _| {
                let [start, end] = [a, b].map(|end| {
                    (end - (b - a).unit().left() * skin.into()).at_height(feet[1].into())
                });
                let piece = Piece::Capsule(start, end, skin - inset);
                self.parts.push(Part { piece, slot: Part::<D>::WALLS, number: 0, opaque: false });
            },
        );
    }

    /// As [`gather`](Self::gather), for what blocks sight.
    pub fn gather_opaque(&mut self, obstacles: &Obstacles<D>, extent: Extent<f32, D>) {
        self.parts.clear();
        for tree in [&obstacles.parts, &obstacles.occluders] {
            self.add(tree, obstacles.lap_size(), extent);
        }
        self.parts.retain(|part| part.opaque);
        self.parts
            .extend(obstacles.opaque_planes().filter(|plane| meets_plane(&extent, &plane.piece)));
        self.sort();
    }

    #[inline]
    fn add(&mut self, tree: &Tree<Part<D>, D>, lap_size: Option<Point<D>>, extent: Extent<f32, D>) {
        for lap in laps(extent, lap_size) {
            let here = extent.shifted(-lap);
            let add =
                |part: &Part<D>| self.parts.push(Part { piece: part.piece.shifted(lap), ..*part });
            tree.visit(|other| here.meets(&other), add);
        }
    }

    #[inline]
    fn sort(&mut self) {
        let corner =
            |part: &Part<D>| part.piece.extent().map(|extent| extent.min.0.map(f32::to_bits));
        self.parts.sort_unstable_by(|a, b| {
            a.rank().cmp(&b.rank()).then_with(|| corner(a).cmp(&corner(b)))
        });
    }

    pub fn first_touch(&self, sweep: Sweep<D>) -> Option<Touch<D>> {
        self.first_touch_sized(sweep, |_| sweep.radius)
    }

    /// As [`first_touch`](Self::first_touch), with a radius for each piece.
    #[inline]
    pub fn first_touch_sized(
        &self,
        mut sweep: Sweep<D>,
        radius: impl Fn(&Piece<D>) -> f32,
    ) -> Option<Touch<D>> {
        let mut first: Option<Touch<D>> = None;
        for Part { piece, .. } in &self.parts {
            sweep.radius = radius(piece);
            if let Some(touch) = piece
                .touch(&sweep)
                .filter(|touch| first.is_none_or(|first| touch.distance < first.distance))
            {
                (first, sweep.length) = (Some(touch), touch.distance);
            }
        }
        first
    }

    /// Keeps only the pieces of obstacles that have a velocity.
    pub fn retain_moving(&mut self, obstacles: &Obstacles<D>) {
        self.parts.retain(|part| obstacles.is_moving(part.slot));
    }

    /// The gap between `point` and each piece, and the way out of that piece.
    pub fn gaps(&self, point: Point<D>) -> impl Iterator<Item = (f32, Point<D>)> {
        self.parts.iter().map(move |part| part.piece.gap(point))
    }

    /// The least of the [`gaps`](Self::gaps).
    pub fn least_gap(&self, point: Point<D>) -> Option<(f32, Point<D>)> {
        self.gaps(point).reduce(|least, next| if next.0 < least.0 { next } else { least })
    }
}

/// The lanes whose box reaches behind a plane.
#[inline(always)]
fn meets_plane<R: Real, const D: usize>(boxes: &Extent<R, D>, plane: &Piece<D>) -> R::Mask {
    let mut least = boxes.min[0].zero();
    if let Piece::Plane(on, normal) = plane {
        for axis in 0..D {
            let corner = if normal[axis] > 0.0 { boxes.min } else { boxes.max };
            least = least + (corner[axis] - on[axis]) * normal[axis];
        }
    }
    !least.above(0.0)
}

impl<const D: usize> Obstacles<D> {
    /// The lanes whose point may be inside a polygon.
    #[inline(always)]
    pub(crate) fn may_enclose<R: Real>(&self, points: &Extent<R, D>) -> R::Mask {
        let mut met = points.min[0].mask(false);
        self.polygons.visit_lanes(
            points,
            #[inline(always)]
            |leaf| met = met | points.meets(&leaf.extent),
        );
        met
    }
}
