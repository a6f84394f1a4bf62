//! The statuses that behaviors and avoidance give a block of agents in one tick.

use crate::agents::block::Block;
use crate::agents::status::Status;
use crate::agents::table::AgentHeader;
use crate::base::math::{MAX_LANES, each_bit};

/// Each number has a bit for each lane.
pub(crate) struct StatusLanes {
    /// They were not [`Status::Moving`] in the last tick.
    had_status: u32,
    pub had_arrived: u32,
    pub arrived: u32,
    /// They would arrive somewhere, but have no target.
    pub aimless: u32,
    /// To be as near as a crowd allows is no arrival for them.
    pub must_reach: u32,
    /// The behavior in hand has given them a status.
    given: u32,
    /// The goal that avoidance knows of is not their own, but a behavior's target.
    bound_elsewhere: u32,
    /// Their status is about a behavior's target, and says nothing of their own goal.
    pub diverted: u32,
    /// They have a status that outranks having arrived, and what that is.
    hindered: u32,
    hindrances: [Status; MAX_LANES],
}

impl StatusLanes {
    /// All were moving.
    pub const MOVING: Self = Self {
        had_status: 0,
        had_arrived: 0,
        arrived: 0,
        aimless: 0,
        must_reach: 0,
        given: 0,
        bound_elsewhere: 0,
        diverted: 0,
        hindered: 0,
        hindrances: [Status::Moving; MAX_LANES],
    };

    /// Notes what they were in the last tick.
    #[inline(never)]
    pub fn recall(&mut self, block: &Block, headers: &[AgentHeader]) {
        self.had_status = block.lanes_where(headers, |header| header.status != Status::Moving);
        self.had_arrived = block.lanes_where(headers, |header| header.status == Status::Arrived);
    }

    #[inline(always)]
    pub fn arrive(&mut self, lanes: u32) {
        self.arrived |= lanes;
        self.given |= lanes;
    }

    pub fn hinder(&mut self, lane: usize, status: Status) {
        self.given |= 1 << lane;
        self.hindered |= 1 << lane;
        self.hindrances[lane] = status;
    }

    /// Notes whose target the behavior in hand spoke of. It was the first to tell avoidance where the lanes of `bound` go.
    pub fn attribute(&mut self, aims_at_goal: bool, bound: u32) {
        let given = std::mem::take(&mut self.given);
        if !aims_at_goal {
            self.diverted |= given;
            self.bound_elsewhere |= bound;
        }
    }

    /// Notes that `lanes` are as near to their goals as a crowd allows.
    #[inline]
    pub fn settle(&mut self, lanes: u32) {
        self.diverted |= lanes & self.bound_elsewhere;
        for lane in each_bit(lanes) {
            self.arrived |= 1 << lane;
            self.hindered &= !(u32::from(self.hindrances[lane] != Status::Unreachable) << lane);
        }
    }

    /// Notes that `lanes` are in a queue that moves, and so are not stuck.
    #[inline]
    pub fn excuse(&mut self, lanes: u32) {
        for lane in each_bit(lanes & self.hindered) {
            self.hindered &= !(u32::from(self.hindrances[lane] == Status::Stuck) << lane);
        }
    }

    /// False if every lane is sure to have the status that it had.
    #[inline(always)]
    pub fn may_differ(&self) -> bool {
        self.arrived != self.had_status || self.had_status != self.had_arrived || self.hindered != 0
    }

    pub fn of(&self, lane: usize) -> Status {
        match [self.hindered, self.arrived].map(|lanes| lanes >> lane & 1 == 1) {
            [true, _] => self.hindrances[lane],
            [_, true] => Status::Arrived,
            _ => Status::Moving,
        }
    }
}
