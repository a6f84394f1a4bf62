//! Which piece of the ground each shape or mesh is.
//!
//! A ground cannot list its pieces, and a loaded one holds those of other nodes. So our range of numbers has no gaps: an
//! empty piece fills each until it is used again, and the first number that is missing ends the range.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use dunlin::{Ground, GroundOptions, GroundPiece};
use godot::builtin::math::ApproxEq;
use godot::prelude::*;

use crate::problem::{Report, Result};
use crate::tree::{self, Share};

/// Clear of the numbers that a scene file gives its pieces.
pub const FIRST_NUMBER: u32 = 1 << 30;

/// Each has three corners for each triangle, before its transform.
pub type Faces = BTreeMap<Share, (Transform3D, Vec<Vector3>)>;

pub type Edits = Vec<(u32, Option<GroundPiece>)>;

#[derive(Clone, Default)]
pub struct Pieces {
    by_share: BTreeMap<Share, Piece>,
    /// The numbers whose pieces are empty.
    gaps: BTreeSet<u32>,
    /// Those of the last survey.
    pub options: Option<GroundOptions>,
}

/// What a survey changes in the record. It is entered only once the ground has taken the edits.
#[derive(Default)]
pub struct Revision {
    gone: Vec<Share>,
    made: Vec<(Share, Piece)>,
    /// The first number after our range.
    pub end: u32,
}

#[derive(Clone)]
struct Piece {
    number: u32,
    /// Before it is placed. The engine carries agents along where the same geometry is placed anew.
    geometry: GroundPiece,
    /// What that was made of: a hash of the faces, and their scale and tilt.
    made_of: (u64, Basis),
}

/// The pieces that `ground` has in our range, from the number `first` on.
pub fn pieces_from(ground: &Ground, first: u32) -> impl Iterator<Item = (u32, &GroundPiece)> {
    (first..).map_while(|number| Some((number, ground.piece(number)?)))
}

impl Pieces {
    /// The edits that make the ground under `root` of `faces`.
    pub fn revise(&self, faces: &Faces, root: &Gd<Node>) -> Result<(Edits, Revision)> {
        let end = FIRST_NUMBER + (self.by_share.len() + self.gaps.len()) as u32;
        let (mut edits, mut revision) = (Vec::new(), Revision { end, ..Revision::default() });
        let empty = GroundPiece::triangles([[0.0; 3]; 0], [])?;
        for (share, piece) in &self.by_share {
            if !faces.contains_key(share) && tree::is_gone_or_under(share.0, root) {
                revision.gone.push(*share);
                edits.push((piece.number, Some(empty.clone())));
            }
        }
        // Not those that come free just now, or whoever stands on one could be carried to its successor.
        let mut unused = self.gaps.iter().copied().chain(end..).peekable();
        for (&share, (transform, faces)) in faces {
            let old = self.by_share.get(&share);
            let number = old.map(|old| old.number).or(unused.peek().copied()).unwrap_or(end);
            let Some((placed, made)) = place(number, old, *transform, faces).report(share.0) else {
                continue;
            };
            unused.next_if_eq(&number);
            revision.end = revision.end.max(number + 1);
            revision.made.extend(made.map(|piece| (share, piece)));
            edits.push((number, Some(placed)));
        }
        Ok((edits, revision))
    }

    /// Snapshots go on sharing the record where pieces have only moved.
    pub fn enter(this: &mut Rc<Self>, Revision { gone, made, .. }: Revision) {
        for (share, piece) in made {
            let pieces = Rc::make_mut(this);
            pieces.gaps.remove(&piece.number);
            pieces.by_share.insert(share, piece);
        }
        for share in gone {
            let pieces = Rc::make_mut(this);
            pieces.gaps.extend(pieces.by_share.remove(&share).map(|piece| piece.number));
        }
    }
}

/// `faces` in their place, and their record unless the `old` one still holds.
fn place(
    number: u32,
    old: Option<&Piece>,
    transform: Transform3D,
    faces: &[Vector3],
) -> Result<(GroundPiece, Option<Piece>)> {
    let yaw = (-transform.basis.col_a().z).atan2(transform.basis.col_a().x);
    let rest = Basis::from_axis_angle(Vector3::UP, -yaw) * transform.basis;
    let placed =
        |geometry: &GroundPiece| geometry.placed(transform.origin.to_array(), yaw.to_degrees());
    let mut hasher = DefaultHasher::new();
    faces.iter().for_each(|corner| corner.to_array().map(f32::to_bits).hash(&mut hasher));
    let hash = hasher.finish();
    if let Some(old) = old.filter(|old| old.made_of.0 == hash && old.made_of.1.approx_eq(&rest)) {
        return Ok((placed(&old.geometry)?, None));
    }
    let triangles = (0..faces.len() as u32 / 3).map(|nth| [0, 1, 2].map(|it| 3 * nth + it));
    let geometry =
        GroundPiece::triangles(faces.iter().map(|&it| (rest * it).to_array()), triangles)?;
    Ok((placed(&geometry)?, Some(Piece { number, geometry, made_of: (hash, rest) })))
}
