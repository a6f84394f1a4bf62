//! Baking a survey into the world's ground.

use std::collections::BTreeMap;
use std::rc::Rc;

use dunlin::Ground;
use godot::prelude::*;

use super::pieces::{Edits, FIRST_NUMBER, Pieces, pieces_from};
use super::shared::{Hub, agent_id};
use super::survey::{Geometry, Survey};
use super::{WorldNode, axes};
use crate::files::read_file;
use crate::problem::{Result, warn};

const NO_LEVEL: &str = "it found nothing to walk on: see its `level` and `level_source`";

#[godot_api(secondary)]
impl WorldNode {
    /// The baked ground as bytes, to write to the file that `ground_file` names.
    #[func]
    fn save_ground(&mut self) -> PackedByteArray {
        self.ask(|hub| Ok(hub.world().ground().ok_or("it has no ground")?.save().into()))
    }

    /// Takes an agent off the ground at this velocity. It falls, lands and goes on.
    #[func]
    fn throw(&mut self, id: i64, velocity: Vector3) -> bool {
        self.tell(|hub| hub.world_mut().throw(agent_id(id), axes(velocity)))
    }
}

impl Hub {
    pub fn start_level(&mut self, survey: &Survey) -> Result {
        if !survey.file.is_empty() {
            let ground = Ground::load(read_file(&survey.file)?.as_slice())?;
            self.world_mut().set_ground(Some(ground))?;
        }
        self.update_level(survey)
    }

    pub fn update_level(&mut self, survey: &Survey) -> Result {
        match &survey.geometry {
            Geometry::Faces(faces) => {
                let (mut edits, revision) = self.level.pieces.revise(faces, &survey.root)?;
                edits.extend(self.removals_from(revision.end));
                self.bake(edits, survey)?;
                Pieces::enter(&mut self.level.pieces, revision);
            }
            Geometry::Polygons(_, polygons) if polygons.is_empty() => {}
            Geometry::Polygons(corners, polygons) => {
                let ground = Ground::from_polygons(
                    corners.iter().copied().map(axes),
                    polygons,
                    &survey.options,
                )?;
                self.world_mut().set_ground(Some(ground))?;
            }
            Geometry::None => {}
        }
        if self.world().ground().is_none() && !matches!(survey.geometry, Geometry::None) {
            warn(self.node, NO_LEVEL);
        }
        if self.level.pieces.options != Some(survey.options) {
            Rc::make_mut(&mut self.level.pieces).options = Some(survey.options);
        }
        self.refresh_parts(&survey.root);
        Ok(())
    }

    pub fn load(&mut self, bytes: &[u8]) -> Result {
        let (mut edits, before) = (self.own_pieces(), self.world().ground().cloned());
        self.level.load(self.scene.world_mut(), bytes)?;
        edits.extend(self.removals_from(FIRST_NUMBER + edits.len() as u32));
        match self.world().ground() {
            Some(ground) => self.edit(ground.clone(), edits),
            None if edits.is_empty() => Ok(()),
            None => Ok(self.world_mut().set_ground(before)?),
        }
    }

    fn own_pieces(&self) -> Edits {
        let pieces = self.world().ground().into_iter().flat_map(|it| pieces_from(it, FIRST_NUMBER));
        pieces.map(|(number, piece)| (number, Some(piece.clone()))).collect()
    }

    /// The edits that end our range before `number`. A file may hold more pieces than the nodes make.
    fn removals_from(&self, number: u32) -> Edits {
        let pieces = self.world().ground().into_iter().flat_map(|it| pieces_from(it, number));
        pieces.map(|(number, _)| (number, None)).collect()
    }

    fn bake(&mut self, edits: Edits, survey: &Survey) -> Result {
        let has_new_options =
            self.level.pieces.options.as_ref().is_some_and(|it| *it != survey.options);
        let (mut ground, edits) = match self.world().ground() {
            Some(ground) if !has_new_options => (ground.clone(), edits),
            _ => {
                let all = BTreeMap::from_iter(self.own_pieces().into_iter().chain(edits));
                (Ground::new(&survey.options)?, Vec::from_iter(all))
            }
        };
        if survey.threads > 0 {
            ground.set_threads(survey.threads as usize)?;
        }
        self.edit(ground, edits)
    }

    /// Leaves the world alone if `ground` is as the edits would make it.
    fn edit(&mut self, mut ground: Ground, mut edits: Edits) -> Result {
        edits.retain(|(number, piece)| ground.piece(*number) != piece.as_ref());
        if !edits.is_empty() {
            ground.set_pieces(edits)?;
            self.world_mut().set_ground(Some(ground))?;
        }
        Ok(())
    }
}
