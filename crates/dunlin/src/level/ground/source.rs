//! The triangles of one piece of a level, about its own origin: a list of them, or a heightmap.

use std::ops::Range;

use crate::base::check::{self, COORDINATE, POSITIVE};
use crate::base::codec::{Durable, Reader, Saved, Writer, saved};
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_HEIGHTS, MAX_TRIANGLES};
use crate::base::math::random::mix;
use crate::base::math::{DVec2, Extent, Extremes, Point, Rect};
use crate::level::triangle::{Triangle, corner_of};
use crate::spatial::UniformGrid;

#[derive(Clone)]
pub(super) enum Form {
    Mesh {
        vertices: Vec<Point<3>>,
        triangles: Vec<[u32; 3]>,
    },
    /// Row by row. Each cell between four heights is two triangles.
    Heightmap {
        spacing: [f32; 2],
        columns: usize,
        heights: Vec<f32>,
    },
}

#[derive(Clone)]
pub(super) struct Source {
    form: Form,
    /// For each triangle of a mesh, or cell of a heightmap. Empty is all zeros.
    materials: Vec<u16>,
    /// Only a mesh needs one.
    grid: Option<UniformGrid>,
    pub rect: Rect,
    pub heights: [f64; 2],
    /// Of all that it was made from, to tell it from another.
    pub hash: u64,
}

impl Form {
    fn validate(&self) -> Result<()> {
        let refuse = |setting, problem| Err(Error::Invalid { setting, problem });
        match self {
            Self::Mesh { vertices, triangles } => {
                check::count("vertices", vertices.len(), MAX_TRIANGLES * 3)?;
                check::count("triangles", triangles.len(), MAX_TRIANGLES)?;
                vertices
                    .iter()
                    .try_for_each(|vertex| COORDINATE.vector("vertices", vertex.0).map(drop))?;
                if triangles.as_flattened().iter().any(|&index| index as usize >= vertices.len()) {
                    return refuse("faces", "name a vertex that does not exist");
                }
            }
            Self::Heightmap { spacing, columns, heights } => {
                check::count("heights", heights.len(), MAX_HEIGHTS)?;
                if *columns < 2
                    || heights.len() / 2 < *columns
                    || !heights.len().is_multiple_of(*columns)
                {
                    return refuse(
                        "heights",
                        "must be 2 or more whole rows, each of 2 or more columns",
                    );
                }
                for (step, count) in spacing.iter().zip([*columns, heights.len() / columns]) {
                    POSITIVE
                        .number("spacing", POSITIVE.number("spacing", *step)? * count as f32)?;
                }
                let mut solid = heights.iter().filter(|&&height| height != f32::NEG_INFINITY);
                solid.try_for_each(|&height| COORDINATE.number("heights", height).map(drop))?;
            }
        }
        Ok(())
    }

    fn hash(&self) -> u64 {
        let triple = |sum: u64, [a, b, c]: [u32; 3]| {
            mix(sum ^ mix(0, c.into()), u64::from(a) << 32 | u64::from(b))
        };
        match self {
            Self::Mesh { vertices, triangles } => triangles.iter().copied().fold(
                vertices.iter().map(|vertex| vertex.0.map(f32::to_bits)).fold(1, triple),
                triple,
            ),
            Self::Heightmap { spacing, columns, heights } => spacing
                .iter()
                .chain(heights)
                .fold(mix(2, *columns as u64), |sum, number| mix(sum, number.to_bits().into())),
        }
    }
}

impl Source {
    pub fn new(form: Form) -> Result<Self> {
        form.validate()?;
        let (hash, nothing) = (form.hash(), [f64::MAX, f64::MIN]);
        let widen =
            |[low, high]: [f64; 2], [own, other]: [f64; 2]| [low.lesser(own), high.greater(other)];
        let mut source = Self {
            form,
            materials: Vec::new(),
            grid: None,
            rect: Rect::EMPTY,
            heights: nothing,
            hash,
        };
        if let Form::Heightmap { spacing, columns, heights } = &source.form {
            let last = [*columns, heights.len() / columns].map(|count| (count - 1) as f64);
            let max = DVec2(last[0] * f64::from(spacing[0]), last[1] * f64::from(spacing[1]));
            let solid = heights.iter().filter(|height| height.is_finite());
            source.heights = solid.map(|&height| [height.into(); 2]).fold(nothing, widen);
            source.rect = Rect { min: DVec2::ZERO, max };
        } else {
            let (mut boxes, mut heights) = (Vec::with_capacity(source.len() as usize), nothing);
            for triangle in source.triangles() {
                boxes.push(triangle.rect());
                heights = widen(heights, triangle.heights());
            }
            (source.rect, source.heights) =
                (boxes.iter().copied().fold(Rect::EMPTY, Rect::union), heights);
            source.grid = Some(UniformGrid::over_most(&boxes, boxes.len() / 2));
        }
        Ok(source)
    }

    /// How many materials it takes.
    pub fn faces(&self) -> usize {
        self.len() as usize >> usize::from(self.grid.is_none())
    }

    pub fn set_materials(&mut self, materials: Vec<u16>) -> Result<()> {
        if materials.len() != self.faces() {
            let problem = "must be one for each triangle, or for each cell of a heightmap";
            return Err(Error::Invalid { setting: "materials", problem });
        }
        self.hash =
            materials.iter().fold(self.form.hash(), |sum, &material| mix(sum, material.into()));
        self.materials = materials;
        Ok(())
    }

    /// How many numbers of triangles it has.
    fn len(&self) -> u32 {
        match &self.form {
            Form::Mesh { triangles, .. } => triangles.len() as u32,
            Form::Heightmap { columns, heights, .. } => {
                ((columns - 1) * (heights.len() / columns - 1) * 2) as u32
            }
        }
    }

    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        (0..self.len()).filter_map(|number| self.triangle(number))
    }

    /// There is none at a hole of a heightmap.
    #[inline(always)]
    pub fn triangle(&self, number: u32) -> Option<Triangle> {
        let material = |face: usize| self.materials.get(face).copied().unwrap_or(0);
        match &self.form {
            Form::Mesh { vertices, triangles } => {
                let corner =
                    |nth: usize| corner_of(vertices[triangles[number as usize][nth] as usize]);
                Some(Triangle {
                    corners: [corner(0), corner(1), corner(2)],
                    material: material(number as usize),
                })
            }
            Form::Heightmap { spacing, columns, heights } => {
                let (cell, cells) = (number / 2, *columns as u32 - 1);
                let corner = |across: u32, down: u32| {
                    let (column, row) = (cell % cells + across, cell / cells + down);
                    let height = heights[row as usize * columns + column as usize];
                    [
                        f64::from(column) * f64::from(spacing[0]),
                        height.into(),
                        f64::from(row) * f64::from(spacing[1]),
                    ]
                };
                let corners = [corner(0, 0), corner(1, 1), corner(1 - number % 2, number % 2)];
                let is_solid = corners.iter().all(|corner| corner[1].is_finite());
                is_solid.then(|| Triangle { corners, material: material(cell as usize) })
            }
        }
    }

    /// Gives `visit` the number and the height of each triangle that is over or under a point.
    #[inline(always)]
    pub fn visit_at(&self, at: DVec2, mut visit: impl FnMut(u32, f64)) {
        let mut try_one = |number: u32| {
            self.triangle(number)
                .and_then(|own| own.height_at(at))
                .into_iter()
                .for_each(|height| visit(number, height));
        };
        let (Form::Mesh { vertices, triangles }, Some(grid)) = (&self.form, &self.grid) else {
            return self.visit(Rect::around([at]), try_one);
        };
        // Most of a cell's triangles are beside the point, which their boxes tell without a branch.
        let near = [at.0 as f32, at.1 as f32];
        for &number in grid.at(at) {
            let [a, b, c] = triangles[number as usize];
            let (a, b, c) = (&vertices[a as usize], &vertices[b as usize], &vertices[c as usize]);
            let spans = |axis: usize, own: f32| {
                (a[axis].lesser(b[axis]).lesser(c[axis]) <= own)
                    & (a[axis].greater(b[axis]).greater(c[axis]) >= own)
            };
            if spans(0, near[0]) & spans(2, near[1]) {
                try_one(number);
            }
        }
    }

    /// False if a triangle is surely outside a box. It costs far less than making the triangle.
    #[inline(always)]
    pub fn may_be_in(&self, number: u32, Extent { min, max }: &Extent<f32, 3>) -> bool {
        let Form::Mesh { vertices, triangles } = &self.form else { return true };
        let [a, b, c] = triangles[number as usize];
        let (a, b, c) = (&vertices[a as usize], &vertices[b as usize], &vertices[c as usize]);
        let spans = |axis: usize| {
            (a[axis].lesser(b[axis]).lesser(c[axis]) <= max[axis])
                & (a[axis].greater(b[axis]).greater(c[axis]) >= min[axis])
        };
        spans(1) && spans(0) && spans(2)
    }

    /// Visits the numbers of the triangles that may meet `rect`, some more than once.
    #[inline(always)]
    pub fn visit(&self, rect: Rect, mut visit: impl FnMut(u32)) {
        if let Form::Heightmap { spacing, columns, heights } = &self.form {
            let cells = |axis: usize, count: usize| -> Range<u32> {
                let cell = |at: DVec2| {
                    ((at.on(axis) / f64::from(spacing[axis])) as u32).min(count as u32 - 2)
                };
                cell(rect.min)..cell(rect.max) + 1
            };
            let across = cells(0, *columns);
            for first in cells(1, heights.len() / columns).map(|row| row * (*columns as u32 - 1)) {
                ((first + across.start) * 2..(first + across.end) * 2).for_each(&mut visit);
            }
        } else if let Some(grid) = &self.grid {
            grid.within(rect).for_each(visit);
        }
    }

    /// Whether `test` holds of the number of any triangle that the line may pass within `margin` of.
    pub fn any_along(
        &self,
        [from, to]: [DVec2; 2],
        margin: f64,
        test: &mut dyn FnMut(u32) -> bool,
    ) -> bool {
        let Form::Heightmap { spacing, .. } = &self.form else {
            return self.grid.as_ref().is_some_and(|grid| grid.any_along(from, to, margin, test));
        };
        let Some([from, to]) = self.rect.grown(margin).clip([from, to]) else { return false };
        let size = Rect::around([from, to]).size();
        let stride = |axis: usize| (f64::from(spacing[axis]) * 2.0).greater(margin);
        let stretches = (size.0 / stride(0)).lesser(size.1 / stride(1)).floor() + 1.0;
        (0..stretches as u32).any(|nth| {
            let (ends, mut is_met) =
                ([nth, nth + 1].map(|end| from.toward(to, f64::from(end) / stretches)), false);
            self.visit(Rect::around(ends).grown(margin), |number| is_met = is_met || test(number));
            is_met
        })
    }
}

saved!(enum Form { 0 => Mesh { vertices, triangles }, 1 => Heightmap { spacing, columns, heights } });

impl Durable for Source {}

impl Saved for Source {
    fn write(&self, out: &mut Writer) {
        out.field(1, &self.form).field(2, &self.materials).end();
    }

    fn read(input: &mut Reader) -> Result<Self> {
        let (mut source, materials) = (Self::new(input.field(1)?)?, input.field::<Vec<u16>>(2)?);
        if !materials.is_empty() {
            source.set_materials(materials)?;
        }
        input.end().map(|()| source)
    }
}
