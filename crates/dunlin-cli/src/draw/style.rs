//! How the agents of a kind or a team look.

use dunlin::KindId;
use dunlin_scene::Scene;

use super::palette::{self, Rgb, TEAMS};

#[derive(Clone, Copy)]
pub struct KindStyle {
    pub color: Rgb,
    pub radius: f32,
    pub banks: bool,
    pub watches: bool,
    /// The scene asks for its views to be drawn.
    pub shows_view: bool,
}

/// The color of each team of a scene, from team 1.
#[derive(Clone, Default)]
pub struct TeamColors(Vec<Rgb>);

impl TeamColors {
    /// A team that is named after a color gets it, and the others share out the rest.
    pub fn of<W>(scene: &Scene<W>) -> Self {
        let named = |name: &str| {
            TEAMS
                .iter()
                .find(|(known, _)| known.eq_ignore_ascii_case(name))
                .map(|&(_, color)| color)
        };
        let chosen = Vec::from_iter(scene.teams().map(|(_, name)| named(name)));
        let all = TEAMS.into_iter().map(|(_, color)| color);
        let mut rest =
            all.clone().filter(|&color| !chosen.contains(&Some(color))).chain(all.cycle());
        Self(chosen.iter().filter_map(|color| color.or_else(|| rest.next())).collect())
    }

    /// `None` for no team.
    pub fn get(&self, team: u8) -> Option<Rgb> {
        let nth = usize::from(team.checked_sub(1)?);
        Some(self.0.get(nth).copied().unwrap_or(TEAMS[nth % TEAMS.len()].1))
    }
}

pub fn color_of<W>(scene: &Scene<W>, kind: KindId) -> Rgb {
    scene.kind_color(kind).unwrap_or(palette::of_kind(kind.index()))
}
