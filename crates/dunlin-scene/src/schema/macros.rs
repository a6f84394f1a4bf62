//! Each of these makes, from one listing, both a description and the code that reads by it.

/// A table's keys, and a function that passes those that are given to a builder's setters.
///
/// An entry is `key;` or `key => setter;`. A second function is for tiles, whose setter follows
/// `, tiles =>`.
macro_rules! settings {
    (
        $(#[$doc:meta])* $visibility:vis const $keys:ident;
        fn $set:ident $(<$($generic:ident)+ $(: $bound:ident)?>)? ($builder:ty, $world:ty);
        fn $set_on_tiles:ident($tile_builder:ty, $tile_world:ty);
        {$($key:expr $(=> $setter:expr $(, tiles => $tile_setter:expr)?)?;)*}
    ) => {
        settings! {
            $(#[$doc])* $visibility const $keys;
            fn $set $(<$($generic)+ $(: $bound)?>)? ($builder, $world);
            {$($key $(=> $setter)?;)*}
        }

        pub(crate) fn $set_on_tiles(
            builder: $tile_builder,
            given: &$crate::schema::Given<$tile_world>,
        ) -> $crate::error::Result<$tile_builder> {
            $($($(let builder = given.apply(&const { $key }, builder, $tile_setter)?;)?)?)*
            Ok(builder)
        }
    };
    (
        $(#[$doc:meta])* $visibility:vis const $keys:ident;
        fn $set:ident $(<$($generic:ident)+ $(: $bound:ident)?>)? ($builder:ty, $world:ty);
        {$($key:expr $(=> $setter:expr)?;)*}
    ) => {
        $(#[$doc])*
        $visibility const $keys: &[$crate::schema::Key] = &[$($key.read_as()),*];

        pub(crate) fn $set $(<$($generic)+ $(: $bound)?>)? (
            builder: $builder,
            given: &$crate::schema::Given<$world>,
        ) -> $crate::error::Result<$builder> {
            $($(let builder = given.apply(&const { $key }, builder, $setter)?;)?)*
            Ok(builder)
        }
    };
}

/// A list of variants, and a function that builds one of them.
///
/// An entry is `variant => builder, [key => setter, key];`. The expression for the builder reads the
/// keys that have no setter from the function's argument.
macro_rules! variants {
    (
        $(#[$doc:meta])* $visibility:vis const $list:ident;
        fn $build:ident $(<const $axes:ident: usize>)? ($given:ident: $world:ty) -> $built:ty;
        {$($variant:expr => $start:expr, [$($key:expr $(=> $setter:expr)?),* $(,)?];)*}
    ) => {
        $(#[$doc])*
        $visibility const $list: &[$crate::schema::Variant] =
            &[$($crate::schema::Variant { keys: &[$($key.read_as()),*], ..$variant }),*];

        pub(crate) fn $build $(<const $axes: usize>)? (
            variant: &$crate::schema::Variant,
            $given: &$crate::schema::Given<$world>,
        ) -> $crate::error::Result<$built> {
            $(if variant.name == const { $variant.name } {
                let builder = $start;
                $($(let builder = $given.apply(&const { $key }, builder, $setter)?;)?)*
                return Ok(builder.into());
            })*
            unreachable!("`{}` is not in {}", variant.name, stringify!($list))
        }
    };
}

/// The words that a key may have, and the reading of them as a type. An entry is
/// `"word" => value, "its meaning";`.
macro_rules! choices {
    (
        $(#[$doc:meta])* $visibility:vis const $choices:ident: $chosen:ty, $what:literal;
        {$($name:literal => $value:expr, $about:literal;)*}
    ) => {
        $(#[$doc])*
        $visibility const $choices: $crate::schema::Choices = $crate::schema::Choices {
            what: $what,
            options: &[$($crate::schema::Choice { name: $name, about: $about }),*],
        };

        impl $crate::syntax::FromValue for $chosen {
            fn from_value(value: $crate::syntax::Value) -> $crate::error::Result<Self> {
                value.choose($what, &[$(($name, $value)),*]).cloned()
            }
        }
    };
}

/// The setter of `of`, for a behavior that has the builders `of` and `among`.
macro_rules! neighbors {
    () => {
        |behavior, neighbors| match neighbors {
            $crate::schema::read::Neighbors::Of(kinds) => behavior.of(kinds),
            $crate::schema::read::Neighbors::Among(whom) => behavior.among(whom),
        }
    };
}

pub(super) use {choices, neighbors, settings, variants};
