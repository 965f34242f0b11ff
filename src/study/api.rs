//! The calls of the page. A request is one line of JSON, which the bytes of a file may follow.

use serde::de::DeserializeOwned;

use super::Study;
use super::board::{BoardId, BoardView, EditRequest, JudgeRequest, Source};
use super::drills::{AnswerRequest, Feedback, RepertoireRequest, RoundView};
use super::engine::{Analysis, AnalysisRequest, Appraisal, AppraisalRequest};
use super::explorer::{ExplorerRequest, ExplorerView};
use super::hello::Hello;
use super::import::{ImportRequest, Imported};
use super::library::Removal;
use super::list::{GameList, ListRequest};
use super::place::{Place, PositionView};
use super::preparation::{Aim, PreparationRequest};
use super::reply::{Answer, Call, Reply};
use super::setup::SetupRequest;
use super::studies::StudyRow;
use crate::analysis::drill::Attempt;
use crate::render::tree::TreeView;
use crate::text::quoted;

/// Each line names a method of [`Study`], its request, its result and, if it is long or takes a file,
/// what it reports while it works.
macro_rules! calls {
    ($($name:ident($request:ty) -> $result:ty $(, $progress:ty)?;)*) => {
        pub(super) fn call(study: &Study, name: &str, body: &[u8], reply: &Reply) {
            let end = memchr::memchr(b'\n', body).map_or(body.len(), |end| end + 1);
            let (line, file) = body.split_at(end);
            match name {
                $(stringify!($name) => reply.finish::<$result>(read::<$request>(line).and_then(
                    |request| study.$name(request $(, &Call::<$progress>::new(reply, file))?)
                )),)*
                _ => reply.finish::<()>(Err(format!("there is no call {}", quoted(name)).into())),
            }
        }

        #[cfg(test)]
        pub(super) fn declare(types: &mut super::types::Declarations) {
            $(
                let progress = None::<String> $(.or(Some(types.add::<$progress>())))?;
                let parts = [Some(types.add::<$request>()), Some(types.add::<$result>()), progress];
                types.add_call(stringify!($name), parts);
            )*
        }
    };
}

calls! {
    hello(()) -> Hello;
    remember_name(String) -> ();
    players(()) -> Vec<String>;

    open(Source) -> BoardView;
    edit(EditRequest) -> BoardView;
    judge(JudgeRequest) -> BoardView, ();
    review(BoardId) -> BoardView, f64;
    engine_move(BoardId) -> BoardView, ();
    pgn(BoardId) -> [String; 2];

    position(Place) -> PositionView;
    line(Place) -> TreeView;
    setup(SetupRequest) -> String;
    analyze(AnalysisRequest) -> Option<Analysis>, Analysis;
    appraise(AppraisalRequest) -> (), Appraisal;
    explore(ExplorerRequest) -> ExplorerView;
    prepare(PreparationRequest) -> Vec<Aim>, [usize; 2];
    save_aim(Aim) -> String;

    games(ListRequest) -> GameList, [usize; 2];
    import(ImportRequest) -> Imported, ();
    remove_games(Removal) -> String;
    restore_games(String) -> ();

    studies(()) -> Vec<StudyRow>;
    delete_study(String) -> String;
    restore_study(String) -> String;

    mistakes(String) -> RoundView, usize;
    repertoire(RepertoireRequest) -> RoundView;
    answer(AnswerRequest) -> Feedback, ();
    attempt(Attempt) -> ();
}

fn read<T: DeserializeOwned>(line: &[u8]) -> Answer<T> {
    Ok(serde_json::from_slice(line).map_err(|error| format!("the request is faulty: {error}"))?)
}
