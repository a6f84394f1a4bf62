//! What a 3D level holds.

/// The faces of a 3D level, with y up, as an OBJ file gives them.
///
/// ```
/// let floor = "v 0 0 0\nv 0 0 8\nv 8 0 8\nv 8 0 0\nf 1 2 3 4";
/// let ground = dunlin_scene::Mesh::from_obj(floor)?.bake(&dunlin::GroundOptions::new(0.5))?;
/// assert_eq!(ground.nearest([4.0, 1.0, 4.0])?, [4.0, 0.0, 4.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub(super) vertices: Vec<[f32; 3]>,
    /// Each is convex, and has 3 or more corners.
    pub(super) faces: Vec<Vec<u32>>,
}
