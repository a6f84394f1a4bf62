//! The places that a level gives names to.

use super::Point;

/// In tiles and in the order of the file. Editors let names repeat.
#[derive(Clone, Debug, Default)]
pub(crate) struct Landmarks {
    pub points: Vec<(String, Point)>,
    pub polylines: Vec<(String, Vec<Point>)>,
}

impl Landmarks {
    pub fn is_empty(&self) -> bool {
        self.points.is_empty() && self.polylines.is_empty()
    }
}
