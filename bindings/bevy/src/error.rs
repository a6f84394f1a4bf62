//! What can go wrong.

/// Why a simulation could not be made, or a component could not be applied.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The scene's text has a mistake.
    #[error(transparent)]
    Scene(#[from] dunlin_scene::SceneError),
    /// The engine refused a number or a handle.
    #[error(transparent)]
    Engine(#[from] dunlin::Error),
    /// The scene has no kind of this name.
    #[error("the scene has no kind named {0:?}")]
    UnknownKind(String),
    /// The plugin cannot do what was asked, for this reason.
    #[error("{0}")]
    Refused(&'static str),
}

pub type Result<T = ()> = std::result::Result<T, Error>;
