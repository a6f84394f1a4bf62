//! The JSON Schema of scene files, from which editors complete keys and show what they mean.

use std::collections::BTreeSet;

use dunlin_scene::schema::{Form, Key, ROOT, Variants, without_links};
use serde_json::{Map, Value, json};

/// The schema as text.
pub fn schema() -> String {
    let mut root = table(ROOT.iter());
    // Draft 7 is the newest that the editors for TOML all read.
    root["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    root["title"] = "Dunlin scene".into();
    format!("{root:#}")
}

fn of_form(form: &Form) -> Value {
    match *form {
        Form::Slider(slider) if slider.is_whole => json!({ "type": "integer" }),
        Form::Slider(_) | Form::Number => json!({ "type": "number", "minimum": 0 }),
        Form::Signed => json!({ "type": "number" }),
        Form::Whole => json!({ "type": "integer", "minimum": 0 }),
        Form::Flag => json!({ "type": "boolean" }),
        Form::Text | Form::Color => json!({ "type": "string" }),
        Form::Choice(choices) => choice(&Vec::from_iter(choices.names())),
        Form::Vector => {
            json!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 3 })
        }
        Form::Place => any_of([Form::Vector, Form::Text].iter().map(of_form)),
        Form::Target => {
            any_of([Form::Vector, Form::Text, Form::List(&Form::Text)].iter().map(of_form))
        }
        Form::Pair(item) => {
            json!({ "type": "array", "items": of_form(item), "minItems": 2, "maxItems": 2 })
        }
        Form::OneOrMore(item) => any_of([*item, Form::List(item)].iter().map(of_form)),
        Form::List(item) => json!({ "type": "array", "items": of_form(item) }),
        Form::Either(forms) => any_of(forms.iter().map(of_form)),
        Form::Table(keys) => table(keys.iter()),
        Form::Named(form) => json!({ "type": "object", "additionalProperties": of_form(form) }),
        Form::Variants(variants) => of_variants(variants),
    }
}

fn any_of(schemas: impl Iterator<Item = Value>) -> Value {
    json!({ "anyOf": Vec::from_iter(schemas) })
}

/// It offers the usual spellings, and accepts any letter case.
fn choice(names: &[&str]) -> Value {
    let any_case = |name: &&str| -> String {
        name.chars().map(|letter| format!("[{letter}{}]", letter.to_ascii_uppercase())).collect()
    };
    let pattern = format!("^({})$", names.iter().map(any_case).collect::<Vec<_>>().join("|"));
    json!({ "anyOf": [{ "enum": names }, { "type": "string", "pattern": pattern }] })
}

fn table<'a>(keys: impl Iterator<Item = &'a Key>) -> Value {
    let (mut properties, mut aliases, mut required) = (Map::new(), Map::new(), Vec::new());
    for key in keys {
        let mut property = of_form(&key.form);
        // As patterns, other spellings are accepted without being offered.
        aliases.extend(key.alias.map(|alias| (format!("^{alias}$"), property.clone())));
        property["description"] = key.summary().into();
        properties.insert(key.name.into(), property);
        required.extend((key.is_required() && key.alias.is_none()).then_some(key.name));
    }
    json!({
        "type": "object",
        "properties": properties,
        "patternProperties": aliases,
        "required": required,
        "additionalProperties": false,
    })
}

fn of_variants(all: &Variants) -> Value {
    let branch = |keys: &[Key], common: Vec<&Key>, name: Value| {
        let mut branch = table(keys.iter().chain(common));
        branch["properties"][all.selector] = name;
        branch
    };
    let known = all.all().map(|variant| {
        let mut name = choice(&[variant.name]);
        name["description"] = without_links(variant.about).into();
        branch(variant.keys, all.common_to(variant), name)
    });
    let names = Vec::from_iter(BTreeSet::from_iter(all.all().map(|variant| variant.name)));
    let other_name = json!({ "type": "string", "not": choice(&names) });
    let own = all.custom.map(|keys| branch(keys, all.common.iter().collect(), other_name));
    json!({ "type": "object", "required": [all.selector], "anyOf": Vec::from_iter(known.chain(own)) })
}

#[cfg(test)]
mod tests;
