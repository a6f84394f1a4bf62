//! Filling a fog with what a team sees.

use super::State;
use crate::sense::Fog;

impl<const D: usize> State<D> {
    pub fn reveal(&self, team: u8, fog: &mut Fog<D>) {
        let obstacles = &self.level.obstacles;
        fog.cover(obstacles);
        for (dense, header) in self.table.headers.iter().enumerate() {
            if !header.is_vacant() && self.table.duty(dense).team == team {
                let params = self.params_at(dense);
                fog.add_viewer(
                    obstacles,
                    header.slot,
                    self.table.motion(dense),
                    &params.sight,
                    params.abilities.flies,
                );
            }
        }
    }
}
