//! Adding, moving and removing the pieces of baked ground.

use std::collections::BTreeMap;

use dunlin::GroundPiece;

use crate::baked_ground::{DunlinBakedGround, needs_3d};
use crate::boundary::{given, slice_at};
use crate::result::{DunlinResult, Failure, Result, guard};
use crate::terrain::triangles;
use crate::types::{DunlinVec3, choose};

/// What becomes of a piece.
pub type DunlinGroundEditType = u32;
/// It is added or replaced, as triangles of three indices each.
pub const DUNLIN_EDIT_TRIANGLES: DunlinGroundEditType = 0;
/// It is added or replaced, as a grid of heights from its origin on, in rows along x. Minus infinity is a hole.
pub const DUNLIN_EDIT_HEIGHTMAP: DunlinGroundEditType = 1;
/// It keeps its geometry, and gets another `position` and `yaw`.
pub const DUNLIN_EDIT_MOVE: DunlinGroundEditType = 2;
/// It is removed, if it is there.
pub const DUNLIN_EDIT_REMOVE: DunlinGroundEditType = 3;

/// An edit of one piece of ground, but for its arrays. It is 52 bytes in every release.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinGroundEdit {
    /// The game's own number for it. The triangles of `dunlin_ground_set` are piece 0.
    pub piece: u32,
    /// What becomes of it.
    pub r#type: DunlinGroundEditType,
    /// Where its origin is.
    pub position: DunlinVec3,
    /// Its turn about y, from +z toward +x.
    pub yaw: f32,
    /// How many vertices its triangles have.
    pub vertex_count: u32,
    /// How many indices they have. Those count from its own first vertex.
    pub index_count: u32,
    /// How many heights its heightmap has.
    pub height_count: u32,
    /// How many materials it has: none for all 0, or one for each triangle or cell.
    pub material_count: u32,
    /// How many heights are in a row.
    pub columns: u32,
    /// The distance between heights along x.
    pub spacing_x: f32,
    /// The distance between rows.
    pub spacing_z: f32,
}

/// What is left of the caller's arrays.
struct Supply<'a> {
    vertices: &'a [DunlinVec3],
    indices: &'a [u32],
    heights: &'a [f32],
    materials: &'a [u16],
}

fn take<'a, T>(name: &str, items: &mut &'a [T], count: u32) -> Result<&'a [T]> {
    let too_few = || Failure::invalid(format!("the pieces count more {name} than are given"));
    items.split_off(..count as usize).ok_or_else(too_few)
}

impl Supply<'_> {
    /// What becomes of the piece `old`. What an edit has no use for is left, and so refused in the end.
    fn edit(
        &mut self,
        def: &DunlinGroundEdit,
        old: Option<&GroundPiece>,
    ) -> Result<Option<GroundPiece>> {
        let piece = match def.r#type {
            DUNLIN_EDIT_TRIANGLES => {
                let vertices = take("vertices", &mut self.vertices, def.vertex_count)?;
                let triangles = triangles(take("indices", &mut self.indices, def.index_count)?)?;
                let vertices = vertices.iter().map(|vertex| vertex.axes::<3>());
                self.paint(GroundPiece::triangles(vertices, triangles.iter().copied())?, def)?
            }
            DUNLIN_EDIT_HEIGHTMAP => {
                let heights = take("heights", &mut self.heights, def.height_count)?.iter().copied();
                let spacing = [def.spacing_x, def.spacing_z];
                self.paint(GroundPiece::heightmap(spacing, def.columns as usize, heights)?, def)?
            }
            DUNLIN_EDIT_MOVE => old.cloned().ok_or_else(|| {
                Failure::invalid(format!("there is no piece {} to move", def.piece))
            })?,
            DUNLIN_EDIT_REMOVE => return Ok(None),
            unknown => return choose("the type of an edit", unknown, []),
        };
        Ok(Some(piece.placed(def.position.axes::<3>(), def.yaw)?))
    }

    fn paint(&mut self, piece: GroundPiece, def: &DunlinGroundEdit) -> Result<GroundPiece> {
        match take("materials", &mut self.materials, def.material_count)? {
            [] => Ok(piece),
            materials => Ok(piece.with_materials(materials.iter().copied())?),
        }
    }

    fn check_used_up(&self) -> Result<()> {
        let left = [
            ("vertices", self.vertices.len()),
            ("indices", self.indices.len()),
            ("heights", self.heights.len()),
            ("materials", self.materials.len()),
        ];
        left.iter().find(|(_, count)| *count > 0).map_or(Ok(()), |(name, count)| {
            Err(Failure::invalid(format!("{count} {name} belong to no piece")))
        })
    }
}

/// Makes all of these edits, and then bakes only the tiles that they touch. Each edit in turn takes as many items
/// of the four arrays as it counts. No world notices until `dunlin_ground_set_baked`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_baked_ground_set_pieces(
    ground: Option<&mut DunlinBakedGround>,
    edits: *const DunlinGroundEdit,
    edit_count: u32,
    vertices: *const DunlinVec3,
    vertex_count: u32,
    indices: *const u32,
    index_count: u32,
    heights: *const f32,
    height_count: u32,
    materials: *const u16,
    material_count: u32,
) -> DunlinResult {
    guard(|| {
        needs_3d()?;
        let DunlinBakedGround(ground) = given("ground", ground)?;
        // SAFETY: the caller gives `edit_count` items.
        let edits = unsafe { slice_at("edits", edits, edit_count) }?;
        // SAFETY: the caller gives as many of each as it counts.
        let mut supply = unsafe {
            Supply {
                vertices: slice_at("vertices", vertices, vertex_count)?,
                indices: slice_at("indices", indices, index_count)?,
                heights: slice_at("heights", heights, height_count)?,
                materials: slice_at("materials", materials, material_count)?,
            }
        };
        let mut pieces = BTreeMap::new();
        for def in edits {
            let old = pieces.get(&def.piece).map_or(ground.piece(def.piece), Option::as_ref);
            let new = supply.edit(def, old)?;
            pieces.insert(def.piece, new);
        }
        supply.check_used_up()?;
        Ok(ground.set_pieces(pieces)?)
    })
}
