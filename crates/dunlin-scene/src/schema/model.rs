//! What is said of a key: its name, the form of its value, its default, and the worlds that it is for.

use std::marker::PhantomData;

use super::slider::{Measures, Slider};

/// `T` is what its value is read as, which ties it to setters of that type. Lists of keys drop it.
pub struct Key<T = ()> {
    pub name: &'static str,
    /// Another spelling that is accepted.
    pub alias: Option<&'static str>,
    pub form: Form,
    /// Sentences of Markdown, with links as seen from `docs/scenes.md`.
    pub about: &'static str,
    pub default: Fallback,
    pub spaces: Spaces,
    /// Its default and its meaning on tiles, where those differ.
    pub on_tiles: Option<(Fallback, &'static str)>,
    /// Only the `dunlin` program heeds it, so the bindings leave it out.
    pub is_for_pictures: bool,
    /// Help for one who gives it in a world that it is not for.
    pub(crate) instead: Option<&'static str>,
    /// The most entries of its list or table.
    pub(crate) limit: Option<usize>,
    read_as: PhantomData<fn() -> T>,
}

#[derive(Clone, Copy)]
pub enum Form {
    /// A number of a kind, which the playground tunes.
    Slider(Slider),
    /// Not negative.
    Number,
    /// A number of either sign.
    Signed,
    /// Not negative.
    Whole,
    Flag,
    Text,
    Color,
    Choice(&'static Choices),
    /// Two or three numbers.
    Vector,
    /// A vector, or the name of something that has a position.
    Place,
    /// A place, or a list of names.
    Target,
    Pair(&'static Form),
    List(&'static Form),
    /// A list, or a lone item.
    OneOrMore(&'static Form),
    Either(&'static [Form]),
    Table(&'static [Key]),
    /// A table whose keys are the scene's own names.
    Named(&'static Form),
    /// A table in which one key chooses the others.
    Variants(&'static Variants),
}

/// What holds where a key is left out.
#[derive(Clone, Copy)]
pub enum Fallback {
    Required,
    /// Nothing that needs saying.
    Absent,
    Number(f32),
    /// One of its choices.
    Choice(&'static str),
    /// Such as "no limit".
    Words(&'static str),
    /// It follows from the kind: in words, and as the number that a slider shows.
    Derived(&'static str, fn(&Measures) -> f32),
}

/// The reader holds a key only to tiles or not. Between 2D and 3D, the engine or the key's section
/// refuses it, and says why.
#[derive(Clone, Copy, PartialEq)]
pub enum Spaces {
    All,
    Continuous,
    TwoD,
    ThreeD,
    Tiles,
}

pub struct Choices {
    /// What messages call one of them.
    pub what: &'static str,
    pub options: &'static [Choice],
}

pub struct Choice {
    pub name: &'static str,
    /// Empty where the name says all.
    pub about: &'static str,
}

pub struct Variants {
    /// The key that names the variant.
    pub selector: &'static str,
    pub common: &'static [Key],
    /// A name may stand in several lists, for different worlds.
    pub(super) lists: &'static [&'static [Variant]],
    /// A game may add its own, which take these keys.
    pub custom: Option<&'static [Key]>,
}

#[derive(Clone, Copy)]
pub struct Variant {
    pub name: &'static str,
    pub about: &'static str,
    pub spaces: Spaces,
    /// Those that it takes besides the common ones.
    pub keys: &'static [Key],
    /// Common keys that the engine refuses for it.
    pub refuses: &'static [&'static str],
    /// Help for one who gives it in a world that it is not for.
    pub(crate) instead: Option<&'static str>,
}

pub(super) const fn key(name: &'static str, form: Form, about: &'static str) -> Key {
    Key {
        name,
        alias: None,
        form,
        about,
        default: Fallback::Absent,
        spaces: Spaces::All,
        on_tiles: None,
        is_for_pictures: false,
        instead: None,
        limit: None,
        read_as: PhantomData,
    }
}

pub(super) const fn variant(name: &'static str, spaces: Spaces, about: &'static str) -> Variant {
    Variant { name, about, spaces, keys: &[], refuses: &[], instead: None }
}

impl<T> Key<T> {
    pub(super) const fn read_as<U>(self) -> Key<U> {
        Key {
            name: self.name,
            alias: self.alias,
            form: self.form,
            about: self.about,
            default: self.default,
            spaces: self.spaces,
            on_tiles: self.on_tiles,
            is_for_pictures: self.is_for_pictures,
            instead: self.instead,
            limit: self.limit,
            read_as: PhantomData,
        }
    }

    pub(super) const fn only(self, spaces: Spaces) -> Self {
        Self { spaces, ..self }
    }

    pub(super) const fn continuous(self) -> Self {
        self.only(Spaces::Continuous)
    }

    pub(super) const fn alias(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    pub(super) const fn required(self) -> Self {
        Self { default: Fallback::Required, ..self }
    }

    pub(super) const fn default_number(self, number: f32) -> Self {
        Self { default: Fallback::Number(number), ..self }
    }

    pub(super) const fn default_choice(self, name: &'static str) -> Self {
        Self { default: Fallback::Choice(name), ..self }
    }

    pub(super) const fn default_words(self, words: &'static str) -> Self {
        Self { default: Fallback::Words(words), ..self }
    }

    pub(super) const fn default_from(self, words: &'static str, of: fn(&Measures) -> f32) -> Self {
        Self { default: Fallback::Derived(words, of), ..self }
    }

    pub(super) const fn on_tiles(self, default: Fallback, about: &'static str) -> Self {
        Self { on_tiles: Some((default, about)), ..self }
    }

    pub(super) const fn for_pictures(self) -> Self {
        Self { is_for_pictures: true, ..self }
    }

    pub(super) const fn instead(self, help: &'static str) -> Self {
        Self { instead: Some(help), ..self }
    }

    pub(super) const fn at_most(self, entries: usize) -> Self {
        Self { limit: Some(entries), ..self }
    }
}

impl Key {
    pub fn is_required(&self) -> bool {
        matches!(self.default, Fallback::Required)
    }

    /// Its default and its meaning in a world of so many axes, which is 0 on tiles.
    pub fn in_space(&self, axes: usize) -> (Fallback, &'static str) {
        self.on_tiles.filter(|_| axes == 0).unwrap_or((self.default, self.about))
    }
}

impl Form {
    /// The first form, of this and those inside it, for which `pick` gives something. It does not
    /// look into tables.
    pub fn find<T>(self, pick: fn(Form) -> Option<T>) -> Option<T> {
        pick(self).or_else(|| match self {
            Self::Pair(item) | Self::List(item) | Self::OneOrMore(item) | Self::Named(item) => {
                item.find(pick)
            }
            Self::Either(forms) => forms.iter().find_map(|form| form.find(pick)),
            _ => None,
        })
    }

    pub fn choices(self) -> Option<&'static Choices> {
        self.find(|form| if let Self::Choice(choices) = form { Some(choices) } else { None })
    }

    pub fn variants(self) -> Option<&'static Variants> {
        self.find(|form| if let Self::Variants(variants) = form { Some(variants) } else { None })
    }

    /// The keys of the table or tables that it holds. Of variants, these are the common ones.
    pub fn keys(self) -> &'static [Key] {
        let keys = self.find(|form| match form {
            Self::Table(keys) => Some(keys),
            Self::Variants(variants) => Some(variants.common),
            _ => None,
        });
        keys.unwrap_or_default()
    }
}

/// These keys and all that stand within them, at any depth.
pub(super) fn descendants(keys: &'static [Key]) -> Vec<&'static Key> {
    let mut all = Vec::new();
    for key in keys {
        all.push(key);
        all.extend(descendants(key.form.keys()));
        for variant in key.form.variants().into_iter().flat_map(Variants::all) {
            all.extend(descendants(variant.keys));
        }
    }
    all
}

impl Fallback {
    /// What a slider shows. It is infinite for no limit.
    pub fn number(self, kind: &Measures) -> f32 {
        match self {
            Self::Number(number) => number,
            Self::Derived(_, of) => of(kind),
            _ => f32::INFINITY,
        }
    }
}

impl Spaces {
    /// `axes` is 0 on tiles.
    pub fn include(self, axes: usize) -> bool {
        match self {
            Self::All => true,
            Self::Continuous => axes > 0,
            Self::TwoD => axes == 2,
            Self::ThreeD => axes == 3,
            Self::Tiles => axes == 0,
        }
    }

    /// Whether they include tiles if `on_tiles`, or else any other world.
    pub fn include_sort(self, on_tiles: bool) -> bool {
        self == Self::All || (self == Self::Tiles) == on_tiles
    }
}

impl Choices {
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.options.iter().map(|option| option.name)
    }
}

impl Variants {
    pub fn all(&self) -> impl Iterator<Item = &'static Variant> + Clone + use<> {
        self.lists.iter().copied().flatten()
    }

    /// Those for tiles, or those for other worlds.
    pub fn of_sort(
        &self,
        on_tiles: bool,
    ) -> impl Iterator<Item = &'static Variant> + Clone + use<> {
        self.all().filter(move |variant| variant.spaces.include_sort(on_tiles))
    }

    /// `name` may be in any letter case.
    pub fn find(&self, name: &str, on_tiles: bool) -> Option<&'static Variant> {
        self.of_sort(on_tiles).find(|variant| variant.name.eq_ignore_ascii_case(name))
    }

    /// The common keys that this variant takes.
    pub fn common_to(&self, variant: &Variant) -> Vec<&'static Key> {
        let on_tiles = variant.spaces == Spaces::Tiles;
        let keys = self.common.iter().filter(|key| key.spaces.include_sort(on_tiles));
        keys.filter(|key| !variant.refuses.contains(&key.name)).collect()
    }
}

impl Variant {
    pub(super) const fn refuses(self, refuses: &'static [&'static str]) -> Self {
        Self { refuses, ..self }
    }

    pub(super) const fn instead(self, help: &'static str) -> Self {
        Self { instead: Some(help), ..self }
    }
}
