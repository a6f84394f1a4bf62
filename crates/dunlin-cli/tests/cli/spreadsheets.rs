//! Names stay text when a spreadsheet opens a trace or a log of events.

use crate::Folder;

/// The cells that hold `name`: as agent and target in the events, and as agent and kind in traces.
fn cells_of(name: &str) -> Vec<String> {
    let quoted = serde_json::to_string(name).unwrap();
    let folder = Folder::with_scene(&format!(
        "kinds.a = {{ watch = {{ for = 'a' }} }}
        agents = [
            {{ kind = 'a', name = {quoted}, position = [0, 0] }},
            {{ kind = 'a', position = [3, 0] }},
        ]"
    ));
    let agents = format!("agents = [{{ kind = {quoted}, position = [0, 0] }}]");
    folder.write("kind.toml", &format!("kinds.{quoted} = {{}}\n{agents}"));
    folder.succeed("run scene.toml --ticks 30 --trace agent.csv --events events.csv");
    folder.succeed("run kind.toml --ticks 0 --trace kind.csv");
    let cell = |file: &str, row: usize, column: usize| {
        let bytes = folder.read(file);
        csv::Reader::from_reader(&bytes[..]).records().nth(row).unwrap().unwrap()[column].to_owned()
    };
    vec![
        cell("events.csv", 0, 2),
        cell("events.csv", 1, 4),
        cell("agent.csv", 0, 1),
        cell("kind.csv", 0, 2),
    ]
}

#[test]
fn a_name_that_would_be_converted_gets_an_apostrophe() {
    let formulas = ["=1+1,\"x\"", "+a", "-a", "@a", "\t=a", "\r\n=a", "＝a", "#N/A", "'a"];
    let values =
        ["1e5", "0.50", "50%", "$5", "(5)", "1/2", "3-4", "5 pm", "SEPT2", "1 Mar", "True"];
    for name in formulas.iter().chain(&values) {
        assert_eq!(cells_of(name), vec![format!("'{name}"); 4]);
    }
}

#[test]
fn other_names_are_written_as_they_are() {
    for name in ["rex", "a1", "e5", "May", "mark2", "2nd guard", "Zoë", "🦊", "a,b;\"c\"\nd"] {
        assert_eq!(cells_of(name), [name; 4]);
    }
}
