//! Turning those who have arrived the way that they are to face.

use super::frame_view::FrameView;
use crate::agents::block::Block;
use crate::agents::status::Status;
use crate::agents::table::TablePart;
use crate::body::turn_standing;
use crate::steer::goals::Goals;

impl<const D: usize> FrameView<'_, D> {
    /// `rows` are those of `block` in `after`. What the game has said goes before what an agent attacks.
    #[inline(never)]
    pub fn turn_to_fronts(
        &self,
        block: &Block,
        rows: &Block,
        goals: &Goals<D>,
        after: &mut TablePart<D>,
    ) {
        for lane in 0..block.live {
            let (table, dense, row) = (self.sorted.table, block.dense(lane), rows.dense(lane));
            let (header, duty) = (after.headers[row], table.duty(dense));
            let Some(front) =
                duty.facing.or((goals.facing >> lane & 1 == 1).then_some(goals.fronts[lane]))
            else {
                continue;
            };
            let program = &self.programs[header.kind.index()];
            let is_there =
                header.status == Status::Arrived || duty.holds || table.goal(dense).is_none();
            let turns_to_go =
                program.params.turns_to_go(after.avoidance.of_mut(row), header.max_speed);
            if is_there && !turns_to_go && !header.driven && !program.faces {
                after.set_motion(
                    row,
                    turn_standing(&program.params, after.motion(row), front, self.dt),
                );
            }
        }
    }
}
