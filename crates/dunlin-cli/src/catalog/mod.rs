//! Every key of a scene file as an editor sees it. The JSON Schema and the playground's sliders are
//! both made from this, and tests hold it to the reader.

mod behaviors;
mod kind;
mod sections;

pub use kind::KIND;
pub use sections::ROOT;

#[derive(Clone, Copy)]
pub struct Key {
    pub name: &'static str,
    /// Another spelling that the reader accepts.
    pub alias: Option<&'static str>,
    pub form: Form,
    pub about: &'static str,
    pub spaces: Spaces,
    pub required: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spaces {
    All,
    Continuous,
    /// 2D knows the key, and refuses it.
    ThreeD,
    Tiles,
}

#[derive(Clone, Copy)]
pub enum Form {
    /// A number of a kind, which gets a slider.
    Dial(Dial),
    /// Not negative.
    Number,
    Whole,
    Flag,
    Text,
    Color,
    /// The first is the default.
    Choice(&'static [&'static str]),
    /// Two or three numbers.
    Vector,
    List(&'static Form),
    Either(&'static [Form]),
    Table(&'static [Key]),
    /// A table whose keys are names.
    Named(&'static Form),
    /// A table in which one key chooses the others.
    Variants(&'static Variants),
}

pub struct Variants {
    pub selector: &'static str,
    pub common: &'static [Key],
    pub variants: &'static [Variant],
    /// A game may add its own, which take these keys.
    pub custom: Option<&'static [Key]>,
}

pub struct Variant {
    pub name: &'static str,
    pub spaces: Spaces,
    pub about: &'static str,
    pub keys: &'static [Key],
}

#[derive(Clone, Copy)]
pub struct Dial {
    /// The ends of the slider. Any other number can be typed.
    pub range: fn(&Measures) -> [f32; 2],
    /// Infinite for no limit.
    pub default: fn(&Measures) -> f32,
    pub is_whole: bool,
}

/// The numbers of a kind from which its other defaults follow.
#[derive(Clone, Copy)]
pub struct Measures {
    /// 0 on tiles.
    pub axes: usize,
    pub radius: f32,
    pub mass: f32,
    pub speed: f32,
    pub force: f32,
    pub sight: f32,
    /// In degrees.
    pub opening: f32,
}

impl Spaces {
    /// `axes` is 0 on tiles.
    pub fn include(self, axes: usize) -> bool {
        match self {
            Self::All => true,
            Self::Continuous => axes > 0,
            Self::ThreeD => axes == 3,
            Self::Tiles => axes == 0,
        }
    }
}

impl Variants {
    pub fn find(&self, name: &str, axes: usize) -> Option<&Variant> {
        let mut known = self.variants.iter();
        known.find(|known| known.name.eq_ignore_ascii_case(name) && known.spaces.include(axes))
    }
}

impl Key {
    const fn only(self, spaces: Spaces) -> Self {
        Self { spaces, ..self }
    }

    const fn continuous(self) -> Self {
        self.only(Spaces::Continuous)
    }

    const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    const fn or(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }
}

const fn key(name: &'static str, form: Form, about: &'static str) -> Key {
    Key { name, alias: None, form, about, spaces: Spaces::All, required: false }
}

const fn dial(range: fn(&Measures) -> [f32; 2], default: fn(&Measures) -> f32) -> Form {
    Form::Dial(Dial { range, default, is_whole: false })
}

const fn whole(range: fn(&Measures) -> [f32; 2], default: fn(&Measures) -> f32) -> Form {
    Form::Dial(Dial { range, default, is_whole: true })
}

/// A length of up to 60 radii.
const fn far(default: fn(&Measures) -> f32) -> Form {
    dial(|kind| [0.0, kind.radius * 60.0], default)
}

/// A length of up to 12 radii.
const fn near(default: fn(&Measures) -> f32) -> Form {
    dial(|kind| [0.0, kind.radius * 12.0], default)
}

const fn speed(default: fn(&Measures) -> f32) -> Form {
    dial(|kind| [0.0, kind.speed.max(kind.radius * 2.0) * 3.0], default)
}

const PRIORITY: Form = whole(|_| [-5.0, 5.0], |_| 0.0);
const PLACE: Form = Form::Either(&[Form::Vector, Form::Text]);
const NAMES: Form = Form::Either(&[Form::Text, Form::List(&Form::Text)]);
