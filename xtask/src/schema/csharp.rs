//! The classes of kinds and behaviors in C#. They fill two files, whatever the schema holds, because
//! Unity needs a `.meta` file beside each.

use anyhow::{Result, bail};
use dunlin_scene::schema::{
    BEHAVIOR, Choices, Fallback, Form, KIND, Key, Spaces, Variant, without_links,
};
use heck::ToUpperCamelCase;

use super::prose::{NOTICE, exceptions, map_code, wrap};
use crate::derived::Derived;

const FOLDER: &str = "bindings/csharp/unity/Runtime/Engine/Kinds";
const WIDTH: usize = 120;

/// Types that are not named after their key or behavior, which would be vague or clash with .NET's.
const TYPE_NAMES: &[(&str, &str)] = &[
    ("avoid", "Avoidance"),
    ("queue", "QueueUp"),
    ("mode", "PathMode"),
    ("style", "TileStyle"),
    ("state", "Awareness"),
];

/// A behavior derives from the first of these whose key it has.
const BASES: &[Base] = &[
    Base { name: "TargetedBehavior", key: "target", about: "A behavior that aims at something." },
    Base {
        name: "NeighborBehavior",
        key: "of",
        about: "A behavior that heeds the agents in view.",
    },
];

struct Base {
    name: &'static str,
    key: &'static str,
    about: &'static str,
}

/// A key, and what its property's comment says.
struct Property {
    key: &'static Key,
    about: String,
}

pub fn derive() -> Result<Vec<Derived>> {
    Ok(vec![file("Kind.Settings.cs", kinds()?), file("Behaviors.cs", behaviors()?)])
}

fn file(name: &str, types: Vec<String>) -> Derived {
    let head = "#nullable enable\nusing System.Collections.Generic;\n\nnamespace Dunlin\n";
    Derived {
        path: format!("{FOLDER}/{name}"),
        text: format!("{NOTICE}{head}{}", block(&types.join("\n"))),
    }
}

fn kinds() -> Result<Vec<String>> {
    let tables =
        KIND.iter().filter(|key| key.form.variants().is_none() && !key.form.keys().is_empty());
    // The rest of `Kind`, with its comment, is written by hand.
    let mut types = vec![settings_class("public sealed partial class Kind", KIND)?];
    for key in tables.clone() {
        let heading = format!("public sealed class {}", type_name(key.name));
        types.push(comment(key.about, 1) + &settings_class(&heading, key.form.keys())?);
    }
    types.extend(enums(KIND.iter().chain(tables.flat_map(|key| key.form.keys()))));
    Ok(types)
}

fn settings_class(heading: &str, keys: &'static [Key]) -> Result<String> {
    let properties = properties_of(keys);
    let write = format!("void ISettings.Write(TomlTable table)\n{}", block(&writes(&properties)));
    class(&format!("{heading} : ISettings"), &properties, vec![write])
}

fn behaviors() -> Result<Vec<String>> {
    let mut types = vec![behavior_base()?];
    for base in BASES {
        let key =
            BEHAVIOR.all().flat_map(|behavior| behavior.keys).find(|key| key.name == base.key);
        let properties = properties_of(key);
        let members =
            vec![format!("private protected {}() {{ }}\n", base.name), write_own(&properties)];
        let heading = format!("public abstract class {} : Behavior", base.name);
        types.push(comment(base.about, 1) + &class(&heading, &properties, members)?);
    }
    for behavior in BEHAVIOR.all() {
        let namesakes = Vec::from_iter(BEHAVIOR.all().filter(|other| other.name == behavior.name));
        if namesakes[0].spaces == behavior.spaces {
            types.push(behavior_class(&namesakes)?);
        }
    }
    types.extend(enums(BEHAVIOR.all().flat_map(|behavior| behavior.keys)));
    Ok(types)
}

fn behavior_base() -> Result<String> {
    let mut properties = properties_of(BEHAVIOR.common);
    properties.iter_mut().for_each(|property| property.about += &exceptions(property.key));
    let write = format!("table.Add(\"type\", Type);\n{}WriteOwn(table);\n", writes(&properties));
    let members = vec![
        "private protected Behavior() { }\n".into(),
        comment("Its name in scene files.", 2)
            + "private protected abstract string Type { get; }\n",
        "private protected virtual void WriteOwn(TomlTable table) { }\n".into(),
        format!("void ISettings.Write(TomlTable table)\n{}", block(&write)),
    ];
    Ok(comment("One thing that a kind does. What is left null or empty takes its default.", 1)
        + &class("public abstract class Behavior : ISettings", &properties, members)?)
}

/// One class serves the behaviors of one name in both sorts of world.
fn behavior_class(namesakes: &[&'static Variant]) -> Result<String> {
    let first = namesakes[0];
    let base = BASES.iter().find(|base| first.keys.iter().any(|key| key.name == base.key));
    let mut properties: Vec<Property> = Vec::new();
    for behavior in namesakes {
        for key in behavior.keys.iter().filter(|key| base.is_none_or(|base| base.key != key.name)) {
            let in_all =
                namesakes.iter().all(|other| other.keys.iter().any(|it| it.name == key.name));
            match properties.iter_mut().find(|known| known.key.name == key.name) {
                Some(known) if known.about == key.summary() => {}
                Some(known) => known.about += &format!(" On tiles: {}", key.summary()),
                None if in_all => properties.push(Property { key, about: key.summary() }),
                None => {
                    properties.push(Property { key, about: key.summary() + only(behavior.spaces) })
                }
            }
        }
    }
    let about = match namesakes {
        [_, on_tiles] if on_tiles.about == first.about => {
            format!("{} It also works on tiles.", first.about)
        }
        [_, on_tiles] => format!("{} On tiles: {}", first.about, on_tiles.about),
        _ => format!("{}{}", first.about, only(first.spaces)),
    };
    let mut members =
        vec![format!("private protected override string Type => {:?};\n", first.name)];
    members.extend((!properties.is_empty()).then(|| write_own(&properties)));
    let base = base.map_or("Behavior", |base| base.name);
    let heading = format!("public sealed class {} : {base}", type_name(first.name));
    Ok(comment(&about, 1) + &class(&heading, &properties, members)?)
}

/// A sentence that begins with a space, or nothing.
fn only(spaces: Spaces) -> &'static str {
    match spaces {
        Spaces::All => "",
        Spaces::Tiles => " Only on tiles.",
        _ => " Not on tiles.",
    }
}

fn properties_of(keys: impl IntoIterator<Item = &'static Key>) -> Vec<Property> {
    let keys = keys.into_iter().filter(|key| !key.is_for_pictures);
    keys.map(|key| Property { key, about: key.summary() + only(key.spaces) }).collect()
}

fn class(heading: &str, properties: &[Property], other_members: Vec<String>) -> Result<String> {
    let mut members = Vec::new();
    for Property { key, about } in properties {
        let (name, of_type) = (key.name.to_upper_camel_case(), type_of(key, key.form)?);
        let declaration = if of_type.ends_with('>') {
            format!("public {of_type} {name} {{ get; }} = new {of_type}();\n")
        } else {
            format!("public {of_type}? {name} {{ get; set; }}\n")
        };
        members.push(comment(about, 2) + &declaration);
    }
    members.extend(other_members);
    Ok(format!("{heading}\n{}", block(&members.join("\n"))))
}

fn writes(properties: &[Property]) -> String {
    let names = properties.iter().map(|property| property.key.name);
    names.map(|name| format!("table.Add({name:?}, {});\n", name.to_upper_camel_case())).collect()
}

fn write_own(properties: &[Property]) -> String {
    let body = block(&format!("base.WriteOwn(table);\n{}", writes(properties)));
    format!("private protected override void WriteOwn(TomlTable table)\n{body}")
}

/// Where scenes take several forms, C# has the one that can say the most.
fn type_of(key: &Key, form: Form) -> Result<String> {
    Ok(match form {
        Form::Slider(slider) if slider.is_whole => "int".into(),
        Form::Whole => "int".into(),
        Form::Slider(_) | Form::Number | Form::Signed => "float".into(),
        Form::Flag => "bool".into(),
        Form::Text | Form::Color => "string".into(),
        Form::Choice(choices) => type_name(choices.what),
        Form::Vector => "Vec3".into(),
        Form::Place | Form::Target => "Aim".into(),
        Form::Pair(Form::Whole) => "(int From, int To)".into(),
        Form::Pair(Form::Signed) => "(float Min, float Max)".into(),
        Form::List(Form::Place) => "List<Vec3>".into(),
        Form::List(item) | Form::OneOrMore(item) => format!("List<{}>", type_of(key, *item)?),
        Form::Either([.., last]) => type_of(key, *last)?,
        Form::Table(_) => type_name(key.name),
        Form::Named(Form::Number) => "Dictionary<string, float>".into(),
        Form::Variants(_) => "Behavior".into(),
        _ => bail!("C# has no type yet for the form of `{}`", key.name),
    })
}

/// One for each set of choices among these keys.
fn enums(keys: impl Iterator<Item = &'static Key>) -> Vec<String> {
    let mut enums = Vec::new();
    for key in keys {
        let declaration = key.form.choices().map(|choices| enum_of(key, choices));
        enums.extend(declaration.filter(|declaration| !enums.contains(declaration)));
    }
    enums
}

fn enum_of(key: &Key, choices: &Choices) -> String {
    let mut options = Vec::from_iter(choices.options);
    // The default comes first, so that it is the enum's own.
    options.sort_by_key(
        |option| !matches!(key.default, Fallback::Choice(name) if name == option.name),
    );
    let members = options.into_iter().map(|option| {
        let about = if option.about.is_empty() { option.name } else { option.about };
        comment(about, 2) + &option.name.to_upper_camel_case() + ",\n"
    });
    comment(key.about, 1)
        + &format!(
            "public enum {}\n{}",
            type_name(choices.what),
            block(&String::from_iter(members))
        )
}

fn type_name(name: &str) -> String {
    let special = TYPE_NAMES.iter().find(|(known, _)| *known == name);
    special.map_or_else(|| name.to_upper_camel_case(), |(_, special)| (*special).into())
}

/// In braces, and indented.
fn block(lines: &str) -> String {
    let indented = lines
        .lines()
        .map(|line| if line.is_empty() { "\n".into() } else { format!("    {line}\n") });
    format!("{{\n{}}}\n", String::from_iter(indented))
}

/// `depth` is how many blocks it will stand in.
fn comment(markdown: &str, depth: usize) -> String {
    let pascal =
        |path: &str| Vec::from_iter(path.split('.').map(str::to_upper_camel_case)).join(".");
    let span = |span: &str, is_name| {
        format!("<c>{}</c>", if is_name { pascal(span) } else { span.into() })
    };
    let text = map_code(&without_links(markdown).replace('&', "&amp;").replace('<', "&lt;"), span);
    let width = WIDTH - 4 * depth - "/// ".len();
    let line = format!("<summary>{text}</summary>");
    let lines = if line.chars().count() <= width {
        vec![line]
    } else {
        [vec!["<summary>".into()], wrap(&text, width), vec!["</summary>".into()]].concat()
    };
    lines.iter().map(|line| format!("/// {line}\n")).collect()
}
