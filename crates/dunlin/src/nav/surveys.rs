//! Which coarse graphs have landmarks. They last until the next edit, so they are made only for a long queue.

use super::coarse::LANDMARKS;
use super::meshes::KindMesh;
use crate::agents::whom::Pass;
use crate::base::codec::{require, saved};

/// About the nodes that a far route takes with landmarks.
const GUIDED_WORK: u64 = 250;

/// Only what was paid for is state. The distances themselves are a cache.
#[derive(Clone, Default)]
pub(super) struct Surveys {
    surveys: Vec<Survey>,
    /// The ticks since the last edit, and between the last two. The next is expected after the longer.
    calm: [u32; 2],
}

#[derive(Clone)]
struct Survey {
    /// That of the mesh.
    owner: Pass,
    /// How many of its landmarks are made.
    made: usize,
    /// A running mean of the nodes that a search took without them.
    work: u32,
}

impl Surveys {
    pub fn begin_tick(&mut self, is_edited: bool) {
        if is_edited {
            self.calm = [0, self.calm[0]];
            self.surveys.iter_mut().for_each(|own| own.made = 0);
        }
        self.calm[0] = self.calm[0].saturating_add(1);
    }

    pub fn is_done(&self, owner: Pass) -> bool {
        self.surveys.iter().any(|own| own.owner == owner && own.made == LANDMARKS)
    }

    /// Notes the nodes that a search on the mesh of `owner` took.
    pub fn note_search(&mut self, owner: Pass, work: usize) {
        let work = work.min(u32::MAX as usize) as u32;
        match self.surveys.iter_mut().find(|own| own.owner == owner) {
            Some(own) if own.made < LANDMARKS => own.work = own.work - own.work / 8 + work / 8,
            Some(_) => {}
            None => self.surveys.push(Survey { owner, made: 0, work }),
        }
    }

    /// Makes one more landmark, if that pays while so many requests are `waiting` for each mesh and a tick has this
    /// `budget`. Gives the nodes that it took.
    pub fn advance<'a>(
        &mut self,
        mesh_of: impl Fn(Pass) -> Option<&'a KindMesh>,
        waiting: usize,
        budget: usize,
    ) -> Option<usize> {
        // A level that has had at most one edit may stay as it is.
        let ticks = if self.calm[1] == 0 { u32::MAX } else { self.calm[0].max(self.calm[1]) };
        self.surveys.iter_mut().filter(|own| own.made < LANDMARKS).find_map(|own| {
            let (mesh, work) = (mesh_of(own.owner)?, u64::from(own.work).max(1));
            let searches = (waiting as u64).min(u64::from(ticks) * budget as u64 / work);
            let cost = mesh.graph.landmark_cost();
            let pays = searches * work.saturating_sub(GUIDED_WORK)
                > (cost * (LANDMARKS - own.made)) as u64;
            pays.then(|| {
                mesh.graph.survey(&mesh.navmesh, own.made);
                own.made += 1;
                cost
            })
        })
    }
}

saved!(Surveys { surveys, calm });
saved!(Survey { owner, made, work } checked by |read: &Self| require(read.made <= LANDMARKS, "it has too many landmarks"));
