//! What matters of a Tiled file. It has the form of the JSON; the XML reader fills it too.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, SeqAccess, Visitor};
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Map {
    pub orientation: String,
    pub width: i64,
    pub height: i64,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub infinite: bool,
    pub staggeraxis: String,
    pub staggerindex: String,
    pub hexsidelength: f64,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

/// A tile layer, an object layer or a group.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub name: String,
    pub class: String,
    pub properties: Vec<Property>,
    pub offsetx: f64,
    pub offsety: f64,
    pub width: i64,
    pub height: i64,
    pub compression: Option<String>,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

/// A rectangle of tiles.
#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: i64,
    pub height: i64,
    pub data: Data,
}

/// Tile numbers, line by line, with their flip bits.
pub(super) enum Data {
    Numbers(Vec<u32>),
    Base64(String),
}

/// What is `None` may come from the template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub name: Option<String>,
    /// Tiled 1.9 alone calls it `class`.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    pub properties: Vec<Property>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    /// Degrees, clockwise.
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub point: bool,
    pub ellipse: bool,
    pub capsule: bool,
    pub polygon: Option<Vec<Pixel>>,
    pub polyline: Option<Vec<Pixel>>,
    pub text: Option<IgnoredAny>,
    pub template: Option<String>,
}

impl Object {
    pub fn class(&self) -> &str {
        self.class.as_deref().or(self.kind.as_deref()).unwrap_or_default()
    }

    pub fn size(&self) -> [f64; 2] {
        [self.width, self.height].map(Option::unwrap_or_default)
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Pixel {
    pub x: f64,
    pub y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub tileoffset: Pixel,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub tiles: Vec<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(rename = "type", alias = "class")]
    pub class: String,
    pub properties: Vec<Property>,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    pub objectgroup: Option<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub name: String,
    pub value: Value,
}

impl Property {
    /// The value as a flag, however it was typed.
    pub fn flag(&self) -> Option<bool> {
        match &self.value {
            Value::Bool(flag) => Some(*flag),
            Value::String(text) if text.eq_ignore_ascii_case("true") => Some(true),
            Value::String(text) if text.eq_ignore_ascii_case("false") => Some(false),
            _ => self.number().filter(|&n| n == 0.0 || n == 1.0).map(|n| n == 1.0),
        }
    }

    pub fn number(&self) -> Option<f64> {
        self.value.as_f64().or_else(|| self.value.as_str()?.trim().parse().ok())
    }
}

// An untagged enum would first copy every number into a form eight times its size.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of tile numbers, or base64 text")
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Base64(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Data, A::Error> {
        let numbers = std::iter::from_fn(|| items.next_element::<u32>().transpose());
        numbers.collect::<Result<_, _>>().map(Data::Numbers)
    }
}
