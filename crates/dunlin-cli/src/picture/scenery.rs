//! Draws obstacles. In 3D they are drawn behind all agents, so that nobody is hidden.

use dunlin::Blocks;
use tiny_skia::{Paint, Pixmap};

use super::colors::{self, BACKGROUND, Material};
use super::lens::Lens;
use super::props::{Form, Prop};
use super::region::Region;
use super::vector::{Vector, X, Z, add_scaled, circle, cross, dot, sides, unit};

/// The width of a wall, in pens.
const WALL_WIDTH: f32 = 2.5;

const OPEN_DOOR_OPACITY: f32 = 0.4;

/// How brightly the sides of a 3D box that face +x, +y and +z are lit.
pub const SIDE_LIGHT: [f32; 3] = [0.0, 0.3, 0.12];

/// A sphere is shaded with this many ever smaller discs.
const SPHERE_SHADES: usize = 12;

/// Draws `props` where they were when the run had `seconds_left`.
pub fn draw<'a>(
    pixmap: &mut Pixmap,
    lens: &Lens,
    props: impl Iterator<Item = &'a Prop>,
    seconds_left: f32,
) {
    let mut copies = Vec::new();
    for prop in props {
        let extent = prop.extent(seconds_left, lens.region.point([0.5; 3]));
        if let Form::Plane { normal, .. } = prop.form {
            draw_plane(pixmap, lens, extent.min, normal, prop.material);
            continue;
        }
        for lap in lens.copies(extent) {
            let depth = lens.camera.turn(extent.shifted(lap).point([0.5; 3]))[2];
            copies.push((depth, prop, add_scaled(prop.offset(seconds_left), lap, 1.0)));
        }
    }
    copies.sort_by(|one, other| one.0.total_cmp(&other.0));
    if lens.is_3d {
        return copies.iter().for_each(|&(_, prop, offset)| draw_body(pixmap, lens, prop, offset));
    }
    // The more solid covers the less.
    let materials = [Blocks::Sight, Blocks::Movement, Blocks::All].map(Material::of);
    for material in materials.into_iter().chain([Material::DOOR]) {
        let alike = copies.iter().filter(|(_, prop, _)| prop.material == material);
        let forms = alike.map(|&(_, prop, offset)| (&prop.form, offset));
        draw_flat(pixmap, lens, forms, material);
    }
}

/// Draws the doors that are `shut` as obstacles, and the others in outline.
pub fn draw_doors(pixmap: &mut Pixmap, lens: &Lens, doors: &[Prop], shut: &[bool]) {
    let those = |wanted| doors.iter().zip(shut).filter(move |door| *door.1 == wanted);
    let paint = colors::paint(Material::DOOR.edge, OPEN_DOOR_OPACITY);
    for (door, _) in those(false) {
        let lines = door.form.edges(lens.is_3d, |center, radius| lens.outline(center, radius));
        lens.stroke(pixmap, lines, &paint, 1.0);
    }
    draw(pixmap, lens, those(true).map(|(door, _)| door), 0.0);
}

/// Draws all edges before any inside, so that shapes that touch show as one with one outline.
fn draw_flat<'a>(
    pixmap: &mut Pixmap,
    lens: &Lens,
    forms: impl Iterator<Item = (&'a Form, Vector)> + Clone,
    material: Material,
) {
    let outlines = || forms.clone().filter_map(|(form, offset)| outline(lens, form, offset));
    let edge = colors::paint(material.edge, 1.0);
    // The inside covers half of the line.
    outlines().for_each(|corners| lens.stroke(pixmap, sides(&corners), &edge, 2.0));
    let smooth = colors::paint(material.inside, 1.0);
    // Smoothed borders alone would let the edges between neighbors shine through.
    let crisp = Paint { anti_alias: false, ..smooth.clone() };
    for corners in outlines() {
        lens.fill(pixmap, corners.clone(), &crisp);
        lens.fill(pixmap, corners, &smooth);
    }
    for (form, offset) in forms.clone() {
        if let Form::Wall(points) = form {
            let lines =
                points.windows(2).map(|ends| [0, 1].map(|end| add_scaled(ends[end], offset, 1.0)));
            lens.stroke(pixmap, lines, &edge, WALL_WIDTH);
        }
    }
}

/// The corners of a 2D form that has an inside.
pub fn outline(lens: &Lens, form: &Form, offset: Vector) -> Option<Vec<Vector>> {
    form.outline(offset, |center, radius| lens.outline(center, radius))
}

fn draw_body(pixmap: &mut Pixmap, lens: &Lens, prop: &Prop, offset: Vector) {
    let material = prop.material;
    match prop.form {
        Form::Ball { center, radius } => {
            draw_sphere(pixmap, lens, add_scaled(center, offset, 1.0), radius, material)
        }
        Form::Box(region) => draw_block(pixmap, lens, region.shifted(offset), material),
        Form::Polygon(_) | Form::Wall(_) | Form::Plane { .. } => {}
    }
}

/// A filled polygon with an edge. `light` is from 0 to 1.
fn draw_face(
    pixmap: &mut Pixmap,
    lens: &Lens,
    corners: Vec<Vector>,
    light: f32,
    material: Material,
) {
    let color = colors::mix(material.inside, material.edge, light);
    lens.fill(pixmap, corners.clone(), &colors::paint(color, 1.0));
    lens.stroke(pixmap, sides(&corners), &colors::paint(material.edge, 1.0), 1.0);
}

fn draw_block(pixmap: &mut Pixmap, lens: &Lens, block: Region, material: Material) {
    let Some(block) = block.overlap(lens.window) else { return };
    // The camera stands beyond the far end of every axis, so those sides face it.
    for (axis, light) in SIDE_LIGHT.into_iter().enumerate() {
        draw_face(pixmap, lens, block.far_side(axis).into(), light, material);
    }
}

fn draw_sphere(pixmap: &mut Pixmap, lens: &Lens, center: Vector, radius: f32, material: Material) {
    let below = [center[0], lens.region.min[1], center[2]];
    lens.fill(pixmap, circle(below, radius, [X, Z], 32), &colors::paint(BACKGROUND, 0.6));
    draw_face(pixmap, lens, lens.outline(center, radius), 0.0, material);
    let [right, down] = lens.camera.face_on();
    let toward_light = unit(add_scaled(down.map(|part| -part), right, -0.6));
    for shade in 1..SPHERE_SHADES {
        let inset = radius * shade as f32 / SPHERE_SHADES as f32;
        let disc = lens.outline(add_scaled(center, toward_light, inset * 0.55), radius - inset);
        lens.fill(pixmap, disc, &colors::paint(material.edge, 0.05));
    }
}

/// `point` is the one on the plane that is nearest the middle of the picture.
fn draw_plane(pixmap: &mut Pixmap, lens: &Lens, point: Vector, normal: Vector, material: Material) {
    let reach = lens.window.diagonal();
    let along = unit(cross(normal, if normal[2].abs() < 0.9 { Z } else { X }));
    if lens.is_3d {
        // A little room keeps a plane that lies in the frame's floor from being rounded away.
        let frame = lens.region.grown(reach * 1e-4);
        let sheet = frame.cut_polygon(circle(point, reach, [along, cross(normal, along)], 4));
        // It spans the picture, so what lies behind it must show through.
        lens.fill(pixmap, sheet.clone(), &colors::paint(material.inside, 0.45));
        return lens.stroke(pixmap, sides(&sheet), &colors::paint(material.edge, 0.7), 1.0);
    }
    let buried = dot(add_scaled(point, lens.region.point([0.5; 3]), -1.0), normal).max(0.0);
    let [left, right] = [-reach, reach].map(|length| add_scaled(point, along, length));
    let behind = |end| add_scaled(end, normal, -reach - buried);
    draw_face(pixmap, lens, vec![left, right, behind(right), behind(left)], 0.0, material);
}
