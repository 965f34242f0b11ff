//! The calls of the page. A request is one line of JSON, which the bytes of a file may follow.

use serde::de::DeserializeOwned;
use serde_json::json;

use super::Study;
use super::reply::{Answer, Refusal, Reply};
use crate::record::Ending;
use crate::rules::Variant;
use crate::text::quoted;

pub(super) fn call(study: &Study, name: &str, body: &[u8], reply: &Reply) -> Answer {
    let (line, file) = body.split_at(memchr::memchr(b'\n', body).map_or(body.len(), |end| end + 1));
    match name {
        "hello" => Ok(hello(study)),
        "place" => study.describe_place(read(line)?),
        "setup" => study.check_setup(read(line)?),
        "analyze" => study.analyze(read(line)?, reply),
        "appraise" => study.appraise(read(line)?, reply),
        "play" => study.choose_move(read(line)?, reply),
        "judge" => study.judge(read(line)?, reply),
        "review" => study.review(read(line)?, reply),
        "explore" => study.explore(read(line)?),
        "games" => study.list_games(read(line)?, reply),
        "game" => study.open_game(read(line)?),
        "import" => study.import(read(line)?, file),
        "studies" => study.list_studies(),
        "load" => study.load_study(read(line)?),
        "save" => study.save_study(read(line)?),
        "delete" => study.delete_study(read(line)?),
        "pgn" => study.write_pgn(read(line)?),
        "mistakes" => study.drill_mistakes(read(line)?, reply),
        "repertoire" => study.drill_repertoire(read(line)?),
        "attempt" => study.record_attempt(read(line)?),
        _ => Err(format!("there is no call {}", quoted(name)).into()),
    }
}

fn read<T: DeserializeOwned>(line: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(line).map_err(|error| format!("the request is faulty: {error}").into())
}

/// What the page needs to know once.
fn hello(study: &Study) -> serde_json::Value {
    let variants = Variant::ALL.map(|variant| {
        let pieces: Vec<_> = variant.pieces().map(|piece| piece.name()).collect();
        json!({"name": variant.name(), "pieces": pieces})
    });
    json!({
        "player": study.settings.archive.subject_name(),
        "folder": study.shelf.folder().to_string_lossy(),
        "variants": variants,
        "endings": Ending::ALL.map(Ending::name),
    })
}
