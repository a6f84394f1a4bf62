//! The ends between which ways are asked for.

use std::fmt::Display;
use std::path::Path;

use dunlin_scene::{Level, PathQuery};

use crate::args::PathArgs;
use crate::failure::{Failure, Result};

pub struct Query<const D: usize> {
    pub ends: [[f32; D]; 2],
    /// What messages call the ends.
    pub labels: [String; 2],
    /// The length that a scenario file gives, for moves in eight directions.
    pub expected: Option<f64>,
}

impl<const D: usize> Query<D> {
    /// That of `--from` and `--to`. `form` tells how to write a point.
    pub fn of_options(args: &PathArgs, form: &str) -> Result<Self> {
        let labels = ["--from", "--to"].map(String::from);
        let [from, to] = [(&args.from, &labels[0]), (&args.to, &labels[1])].map(|(end, label)| {
            let numbers = end.as_ref().map_or(&[][..], |end| &end.0);
            let refuse = |_| Failure::usage(format!("{label} {}: {form}", spell(numbers)));
            numbers.try_into().map_err(refuse)
        });
        Ok(Self { ends: [from?, to?], labels, expected: None })
    }

    /// Each end with its label.
    pub fn labeled_ends(&self) -> impl Iterator<Item = ([f32; D], &String)> {
        self.ends.into_iter().zip(&self.labels)
    }

    pub fn title(&self) -> String {
        format!("{} to {}", spell(&self.ends[0]), spell(&self.ends[1]))
    }
}

/// The queries on a level, whose `places` go from 0 to `last`. All are checked here, so that a
/// mistake leaves no half answer.
pub fn on_level(
    args: &PathArgs,
    level: &Level,
    form: &str,
    (places, last): (&str, [i32; 2]),
) -> Result<Vec<Query<2>>> {
    let level_name = args.level.file.display();
    let queries = match &args.scen {
        Some(file) => read_scenario(file, level, &level_name)?,
        None => vec![Query::of_options(args, form)?],
    };
    for (end, label) in queries.iter().flat_map(Query::labeled_ends) {
        if (0..2).any(|axis| !(0.0..=last[axis] as f32).contains(&end[axis])) {
            return Err(Failure::usage(format!(
                "{label} {} is outside {level_name}, whose {places} go from 0,0 to {}",
                spell(&end),
                spell(&last)
            )));
        }
    }
    Ok(queries)
}

fn read_scenario(file: &Path, level: &Level, level_name: &impl Display) -> Result<Vec<Query<2>>> {
    let [width, height] = level.size();
    let convert = |(number, query): (usize, PathQuery)| {
        let name = format!("{}: query {number}", file.display());
        if query.map_size != [width, height] {
            let [its_width, its_height] = query.map_size;
            return Err(Failure::usage(format!(
                "{name} is for a map of {its_width} by {its_height} tiles, \
                 but {level_name} has {width} by {height}"
            )));
        }
        Ok(Query {
            ends: [query.from, query.to].map(|tile| tile.map(|at| at as f32)),
            labels: ["start", "goal"].map(|end| format!("{name}: the {end}")),
            expected: Some(query.length),
        })
    };
    (1..).zip(PathQuery::read_all(file)?).map(convert).collect()
}

/// As the options take it.
pub fn spell(point: &[impl ToString]) -> String {
    point.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
}
