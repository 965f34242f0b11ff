//! The one definition of every fact: its name, its type and how it is computed.
//!
//! `--columns all` follows this order, so new facts go at the end.

use std::time::Duration;

use compact_str::format_compact;

use super::Scope::{Game, Position};
use super::opening::Opening;
use super::{
    Fact, FactDefinition, Kind, Scene, Scope, ThreadSafe, Value, composed, count, flag, integer,
    join, known_flag, notation, real, tags, text, word,
};
use crate::features::OpeningShape;
use crate::notation::{RESULTS, push_spellings, result_name};
use crate::record::{Ending, Speed};
use crate::replay::Played;
use crate::review::{Grade, Topic};
use crate::rules::{Color, MoveKind, Outcome, Piece, PieceSet, Variant};
use crate::select::{NamedSide, Split};

#[rustfmt::skip]
pub(super) fn facts() -> Vec<Fact> {
    let mut table = FactTable(Vec::new());
    table.add(Game, "game", integer(|at| at.number));
    table.add(Game, "source", FactDefinition::new(Kind::Text, |at, _| Value::Path(at.source)));
    table.add(Game, "index", count(|at| at.index));
    table.add(Game, "variant", word(Variant::ALL, Variant::name, |at| at.game.known_variant()));
    table.add(Game, "white", text(|at| at.game.white()));
    table.add(Game, "black", text(|at| at.game.black()));
    table.sided(Game, "rating", |side| real(move |at| at.game.rating(side.color(at.my))));
    table.add(Game, "date", composed(|at, text| join(at.game.date(), "", text)));
    table.add(Game, "site", text(|at| at.game.site()));
    table.add(Game, "event", text(|at| at.game.event()));
    table.add(Game, "plies", count(|at| at.game.plies()));
    table.add(Game, "result", word(RESULTS, result_name, |at| Some(at.game.result())));
    table.add(Game, "ending", word(Ending::ALL, Ending::name, |at| Some(at.game.ending())));
    table.add(Game, "recorded_result", word(RESULTS, result_name, |at| Some(at.game.recorded_result)));
    table.add(Game, "split", word(Split::PARTS, |part| part, |at| Some(at.split?.part(at.game))));
    table.long("moves", always(|at, text| join(start_and_moves(at), ";", text)).list_of(Kind::Text));

    table.add(Position, "ply", count(|at| at.ply));
    table.add(Position, "side_to_move", word(Color::ALL, Color::name, |at| Some(at.position.side_to_move())));
    table.add(Position, "position", always(|at, text| at.position.push_string(text)));
    table.add(Position, "position_id", always(|at, text| at.position.id().push_to(text)));
    table.add(Position, "move", notation(|at, text| at.played.map(|played| at.position.push_move(played, text))));
    table.add(Position, "plies_left", count(|at| at.game.plies() - at.ply));
    table.add(Position, "legal_moves", count(|at| at.position.count_moves()));
    table.sided(Position, "queen_neighbours", |side| integer(move |at| at.position.queen_neighbours(side.color(at.my))));
    table.add(Position, "move_piece", word(PieceSet::ALL, Piece::name, |at| at.moved()));
    table.cell("move_from", |at| at.place(at.moved()?));
    table.cell("move_to", |at| at.target());
    table.add(Position, "legal_move_list", always(|at, text| push_spellings(at.legal_actions().iter().copied(), text)).list_of(Kind::Text));
    table.sided(Position, "hand", |side| pieces(move |at| at.position.hand(side.color(at.my))));
    table.add(Position, "pinned", pieces(|at| at.position.pinned()));
    for piece in PieceSet::ALL {
        table.cell(piece.name(), move |at| at.place(piece));
        table.add(Position, &format!("{piece}_height"), integer(move |at| at.position.level_of(piece).map(|level| level + 1)));
    }

    table.add(Game, "round", tags::definition("Round"));
    table.add(Game, "tournament", flag(|at| at.game.header.is_tournament(at.source)));
    table.add(Game, "forfeit", flag(|at| at.game.header.is_forfeit()));
    table.add(Game, "opening", word(Opening::all(), Opening::name, |at| at.game.opening()));
    table.add(Game, "shape", word(OpeningShape::ALL, OpeningShape::name, |at| at.game.opening_shape()));
    table.add(Game, "tags", composed(tags::push_all));
    table.add(Position, "comment", composed(|at, text| join(at.lazy.annotations(at.game).comments_after(at.ply), "\n", text)));
    table.long("comment", composed(all_comments));
    table.add(Position, "marks", composed(|at, text| join(at.game.annotations.marks_after(at.ply + 1), " ", text)));
    table.add(Position, "move_kind", word(MoveKind::ALL, MoveKind::name, |at| Some(at.game.steps.get(at.ply)?.kind)));
    table.add(Position, "last_move", notation(last_move));
    table.add(Position, "resting", word(PieceSet::ALL, Piece::name, |at| at.position.last_piece()));
    table.sided(Position, "mobility", |side| count(move |at| at.position.mobility(side.color(at.my))));
    table.sided(Position, "placements", |side| count(move |at| at.position.placements(side.color(at.my))));
    table.sided(Position, "direct_drops", |side| count(move |at| at.position.direct_drops(side.color(at.my))));
    table.sided(Position, "pillbug_defence", |side| flag(move |at| at.position.has_pillbug_defence(side.color(at.my))));
    table.sided(Position, "choked", |side| flag(move |at| at.position.is_choked(side.color(at.my))));
    table.sided(Position, "movable", |side| pieces(move |at| at.position.movable(side.color(at.my))));
    table.add(Position, "covered", pieces(|at| at.position.covered()));
    table.add(Position, "aloft", pieces(|at| at.position.aloft()));
    table.add(Position, "true_pins", pieces(|at| at.position.true_pins()));
    table.add(Position, "rings", count(|at| at.position.rings()));
    table.add(Position, "gates", count(|at| at.position.gates()));
    table.add(Position, "action", integer(|at| Some(at.position.action(at.played?))));
    table.add(Position, "legal_actions", always(|at, text| at.push_legal_actions(text)).list_of(Kind::Integer));
    table.add(Position, "orientation", count(|at| at.orientation));

    table.add(Game, "played", word(Played::ALL, Played::name, |at| Some(at.game.played())));

    table.add(Position, "seconds", real(|at| at.lazy.clocks(at.game).spent(at.ply).map(in_seconds)));
    table.sided(Position, "clock", |side| real(move |at| at.lazy.clocks(at.game).left(side.color(at.my), at.ply).map(in_seconds)));
    table.add(Game, "time_control", composed(|at, text| join(at.game.time_control(), "", text)));
    table.add(Game, "speed", word(Speed::ALL, Speed::name, |at| at.game.speed()));
    table.add(Game, "rated", known_flag(|at| at.game.is_rated()));
    table.add(Game, "repetition_ply", integer(|at| at.game.repetition_ply()));
    table.sided(Position, "chance", |side| real(move |at| Some(at.judgement()?.chance_of(side.color(at.my)))).judged());
    table.add(Position, "loss", real(|at| Some(at.judged_move()?.loss())).judged());
    table.add(Position, "mark", word(Grade::ALL, Grade::mark, |at| at.judged_move()?.grade()).judged());
    table.add(Position, "reason", word(Topic::ALL.iter().copied(), Topic::code, |at| Some(at.judged_move()?.reason?.topic)).judged());
    table.add(Position, "best", notation(|at, text| at.best_move().map(|best| at.position.push_move(best, text))).judged());
    table.sided(Game, "accuracy", |side| real(move |at| at.lazy.accuracy(at.game, side.color(at.my))).judged());
    table.0
}

/// How the game ended for `my` side.
pub(super) fn outcomes() -> Vec<Fact> {
    let fact = |name: &str, outcome: fn(Color) -> Outcome| Fact {
        name: name.into(),
        scope: Game,
        is_relative: true,
        is_long: false,
        definition: flag(move |at| at.game.result() == Some(outcome(at.my))),
    };
    vec![
        fact("won", Outcome::Win),
        fact("lost", |my| Outcome::Win(my.opponent())),
        fact("drew", |_| Outcome::Draw),
    ]
}

struct FactTable(Vec<Fact>);

impl FactTable {
    fn add(&mut self, scope: Scope, name: &str, definition: FactDefinition) {
        self.0.push(Fact {
            name: name.into(),
            scope,
            is_relative: false,
            is_long: false,
            definition,
        });
    }

    fn long(&mut self, name: &str, definition: FactDefinition) {
        self.0.push(Fact {
            name: name.into(),
            scope: Game,
            is_relative: false,
            is_long: true,
            definition,
        });
    }

    /// Adds `white_NAME`, `black_NAME`, `my_NAME` and `their_NAME`.
    fn sided(&mut self, scope: Scope, name: &str, definition: fn(NamedSide) -> FactDefinition) {
        self.0.extend(NamedSide::ALL.map(|side| Fact {
            name: format_compact!("{}_{name}", side.name()),
            scope,
            is_relative: side.is_relative(),
            is_long: false,
            definition: definition(side),
        }));
    }

    /// Adds `NAME_q` and `NAME_r`.
    fn cell(&mut self, name: &str, get: impl Fn(&Scene) -> Option<[i32; 2]> + Copy + ThreadSafe) {
        for (axis, letter) in ['q', 'r'].into_iter().enumerate() {
            self.add(
                Position,
                &format!("{name}_{letter}"),
                integer(move |at| Some(get(at)?[axis])),
            );
        }
    }
}

fn always(write: impl Fn(&Scene, &mut String) + ThreadSafe) -> FactDefinition {
    notation(move |at, text| {
        write(at, text);
        Some(())
    })
}

fn pieces(get: impl Fn(&Scene) -> PieceSet + ThreadSafe) -> FactDefinition {
    let write = move |at: &Scene, text: &mut String| {
        for piece in get(at) {
            text.extend(piece.name().bytes().map(char::from));
            text.push(';');
        }
        text.pop();
    };
    always(write).list_of(Kind::Text)
}

/// To a tenth.
fn in_seconds(time: Duration) -> f64 {
    ((time.as_millis() + 50) / 100) as f64 / 10.0
}

fn last_move(at: &Scene, text: &mut String) -> Option<()> {
    if at.ply == 0 {
        return None;
    }
    if at.position.push_last_move(text).is_none() {
        text.push_str("pass");
    }
    Some(())
}

fn all_comments(at: &Scene, text: &mut String) {
    let annotations = at.lazy.annotations(at.game);
    join((0..=at.game.plies()).flat_map(|ply| annotations.comments_after(ply)), "\n", text);
}

/// Moves from a position mean nothing without it, so it comes first.
fn start_and_moves(at: &Scene) -> Vec<String> {
    let transcript = at.game.transcript();
    let start = transcript.origin.filter(|_| at.game.plies() > 0).map(ToString::to_string);
    start.into_iter().chain(transcript.spelled_moves()).collect()
}
