//! Cuts concave faces up. A fan of triangles would put floor in the notch of an L-shaped room.

use earcut::Earcut;

/// Adds `face` to `faces`: whole if it is convex, and else as triangles.
pub(super) fn add_parts(face: Vec<u32>, vertices: &[[f32; 3]], faces: &mut Vec<Vec<u32>>) {
    if face.len() == 3 {
        return faces.push(face);
    }
    let corners: Vec<_> = face.iter().map(|&nth| vertices[nth as usize].map(f64::from)).collect();
    let outline = flatten(&corners);
    if is_convex(&outline) {
        return faces.push(face);
    }
    let mut triangles: Vec<u32> = Vec::new();
    Earcut::new().earcut(outline, &[], &mut triangles);
    let vertex = |&corner: &u32| face[corner as usize];
    faces.extend(triangles.chunks(3).map(|triangle| triangle.iter().map(vertex).collect()));
}

/// The face as it is seen along the axis from which it looks largest.
fn flatten(corners: &[[f64; 3]]) -> Vec<[f64; 2]> {
    let seen_along = |axis: usize| -> Vec<_> {
        corners.iter().map(|corner| [corner[(axis + 1) % 3], corner[(axis + 2) % 3]]).collect()
    };
    let area = |outline: &Vec<[f64; 2]>| {
        outline.windows(2).map(|ends| turn([outline[0], ends[0], ends[1]])).sum::<f64>().abs()
    };
    let views = (0..3).map(seen_along);
    views.max_by(|one, other| area(one).total_cmp(&area(other))).unwrap_or_default()
}

fn is_convex(outline: &[[f64; 2]]) -> bool {
    let mut outline = outline.to_vec();
    // A repeated corner would hide the turn there.
    outline.dedup();
    let count = outline.len() - usize::from(outline.first() == outline.last());
    let mut turns = (0..count).map(|nth| turn([0, 1, 2].map(|on| outline[(nth + on) % count])));
    turns.clone().all(|turn| turn >= 0.0) || turns.all(|turn| turn <= 0.0)
}

/// Twice the signed area of a triangle.
fn turn([a, b, c]: [[f64; 2]; 3]) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}
