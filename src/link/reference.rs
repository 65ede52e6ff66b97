//! The keys as Markdown tables, for the manual.

use super::PARAMS;
use super::choice::Choice;
use super::models::MODELS;
use super::sources::SOURCES;

pub fn reference() -> String {
    let rows = PARAMS.iter().map(|param| {
        let [bars, video, table] = param.defaults;
        let default = if bars == video && video == table { bars.into() } else { param.defaults.join(" / ") };
        format!("| `{}` | {} | {} | {default} |\n", param.name, param.help, param.kind.allowed())
    });
    "| Key | Meaning | Allowed | Default (bars / video / table) |\n|---|---|---|---|\n".to_owned()
        + &rows.collect::<String>()
        + "\nA model or a source brings keys and defaults of its own. Where both have a default, the model's holds.\n\n"
        + "| With | These also apply | And the defaults are |\n|---|---|---|\n"
        + &choices("model", MODELS)
        + &choices("data", SOURCES)
}

fn choices<T>(name: &str, all: &[Choice<T>]) -> String {
    let row = |choice: &Choice<T>| {
        let keys: Vec<String> = choice.keys.iter().map(|key| format!("`{}`", key.name())).collect();
        let defaults: Vec<String> =
            choice.defaults.iter().map(|(key, value)| format!("`{}={value}`", key.name())).collect();
        format!("| `{name}={}` | {} | {} |\n", choice.word, keys.join(", "), defaults.join(", "))
    };
    all.iter().map(row).collect()
}
