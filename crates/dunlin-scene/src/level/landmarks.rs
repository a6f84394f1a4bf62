//! The places that a level gives names to.

use super::Point;

/// In tiles and in the order of the file. Editors let names repeat.
#[derive(Clone, Debug, Default)]
pub(super) struct Landmarks {
    pub points: Vec<(String, Point)>,
    pub polylines: Vec<(String, Vec<Point>)>,
}
