//! The keys as a Markdown table, for the manual.

use super::PARAMS;

pub fn reference() -> String {
    let rows = PARAMS.iter().map(|param| {
        let [bars, video, table] = param.defaults;
        let default = if bars == video && video == table { bars.into() } else { param.defaults.join(" / ") };
        format!("| `{}` | {} | {} | {default} |\n", param.name, param.help, param.kind.allowed())
    });
    "| Key | Meaning | Allowed | Default (bars / video / table) |\n|---|---|---|---|\n".to_owned()
        + &rows.collect::<String>()
}
