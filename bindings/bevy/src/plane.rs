//! Where a flat world lies.

/// The plane of Bevy's space in which a 2D or tile world lies. The third axis is left to the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plane {
    /// The world's x and y are Bevy's. An entity faces along its +X.
    #[default]
    Xy,
    /// The world's y is Bevy's -Y, so a level whose rows count downward is upright on the screen.
    XyDown,
    /// The world's y is Bevy's Z, for walking in a 3D game. An entity faces along its -Z.
    Xz,
}
