//! The shapes of obstacles and areas.

use dunlin::Shape;

use crate::error::Result;
use crate::syntax::Table;

/// How one shape is read.
struct Reader<const D: usize> {
    keys: &'static [&'static str],
    /// The only number of dimensions that it has, and what to use in the other.
    only_in: Option<(usize, &'static str)>,
    read: fn(&Table) -> Result<Shape<D>>,
}

impl<const D: usize> Reader<D> {
    const ALL: &[(&str, Self)] = &[
        ("circle", Self::BALL.only_in(2, r#""sphere""#)),
        ("sphere", Self::BALL.only_in(3, r#""circle""#)),
        ("ball", Self::BALL),
        ("box", Self::BOX),
        ("polygon", Self::POLYGON.only_in(2, r#""box", "sphere" or "plane""#)),
        ("wall", Self::WALL.only_in(2, r#"a thin "box""#)),
        ("plane", Self::PLANE),
    ];
    const BALL: Self = Self::new(&["center", "radius"], |table| {
        Ok(Shape::Ball { center: table.point("center")?, radius: table.require("radius")?.read()? })
    });
    const BOX: Self = Self::new(&["min", "max"], |table| {
        Ok(Shape::Box { min: table.point("min")?, max: table.point("max")? })
    });
    const POLYGON: Self =
        Self::new(&["points"], |table| table.require("points")?.read().map(Shape::Polygon));
    const WALL: Self =
        Self::new(&["points"], |table| table.require("points")?.read().map(Shape::Wall));
    const PLANE: Self = Self::new(&["point", "normal"], |table| {
        Ok(Shape::Plane { point: table.point("point")?, normal: table.point("normal")? })
    });

    const fn new(keys: &'static [&'static str], read: fn(&Table) -> Result<Shape<D>>) -> Self {
        Self { keys, only_in: None, read }
    }

    const fn only_in(self, dimensions: usize, otherwise: &'static str) -> Self {
        Self { only_in: Some((dimensions, otherwise)), ..self }
    }
}

/// The table may have its shape's keys, and `other_keys`.
pub(super) fn read<const D: usize>(table: &Table, other_keys: &[&str]) -> Result<Shape<D>> {
    let common_keys = [&["shape"], other_keys].concat();
    let all_keys = Reader::<D>::ALL.iter().flat_map(|(_, reader)| reader.keys);
    let name = table.selector("shape", common_keys.iter().chain(all_keys))?;
    let reader = name.choose("shape", Reader::<D>::ALL)?;
    if let Some((own, otherwise)) = reader.only_in.filter(|&(own, _)| own != D) {
        let message = format!("a {} is {own}D, but this world is {D}D", name.text()?);
        let help = format!(r#"use {otherwise}, or set `space = "{own}d"` in [world]"#);
        return Err(name.mistake(message).with_help(help));
    }
    table.clone().allow(&[&common_keys, reader.keys].concat())?;
    (reader.read)(table)
}
