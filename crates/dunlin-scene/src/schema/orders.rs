//! The keys of `[[orders]]`.

use dunlin::{Formation, Order, World};

use super::common::NAMES;
use super::macros::{choices, settings};
use super::model::{Form, key};
use super::read::{Read, number, vector};
use crate::Scene;
use crate::error::Result;
use crate::syntax::Value;

settings! {
    pub(crate) const ORDER;
    fn set_order<const D: usize>(Order<D>, World<D>);
    {
        key("members", NAMES, "The name of a kind, an agent or a [team](#teams), or a list of them.").required();
        key("goal", Form::Place, "Where the group's middle is to be: a point, or a level's \
            [named point](levels.md#named-places).").required();
        key("formation", Form::Either(&[Form::Choice(&FORMATIONS), Form::List(&Form::Vector)]), "A list of slots, or a shape.")
            .default_choice("box").read_as::<AsFormation>() => Order::with_formation;
        number("spacing", "The distance between slots.")
            .default_words("3 radii of the largest member") => Order::with_spacing;
        vector("facing", "A vector along which its front points at the goal.")
            .default_words("the way that it came") => Order::with_facing;
        key("time", Form::Number, "Seconds from the start. It is given before the step that begins at the \
            nearest tick. Orders of one tick go in the order of the file.").default_number(0.0);
    }
}

choices! {
    const FORMATIONS: Formation, "formation";
    {
        "line" => Formation::Line, "";
        "column" => Formation::Column, "";
        "wedge" => Formation::Wedge, "";
        "box" => Formation::Box, "";
        "circle" => Formation::Circle, "";
    }
}

/// The name of a shape, or a list of slots.
struct AsFormation;

impl<W> Read<W> for AsFormation {
    type Output = Formation;

    fn read(value: Value, _: &Scene<W>) -> Result<Formation> {
        if value.is_list() {
            let slot = |item: Value| item.array("a list of pairs such as [-1, 0.5]");
            return value.list()?.map(slot).collect::<Result<_>>().map(Formation::Custom);
        }
        value.text().map_err(|_| value.must_be("the name of a shape, or a list of slots"))?;
        value.read()
    }
}
