//! Writes a game as the log that BoardSpace would have kept of it.

use std::fmt::Write;

use super::coordinates::{CENTRE, SgfBoard};
use super::{GAME_NAME, NUMBER, RESULT, TAG, sentence, time};
use crate::record::{Date, Ending, Loss, Losses, Transcript};
use crate::rules::{Bug, Color, MoveKind, Outcome};
use crate::text::printable;

pub(in crate::record) fn tree_start(number: u64) -> String {
    format!("(;\nGM[27]VV[1]{NUMBER}[{number}]\n")
}

/// The tree after [`tree_start`].
pub(in crate::record) fn write(game: &Transcript, losses: &mut Losses) -> String {
    let mut writer = SgfWriter { text: String::new(), actions: 0, losses };
    writer.write_header(game);
    writer.act(Color::White, "Start P0");
    writer.write_moves(game);
    let mover = Color::after(game.steps.len() + game.start().side_to_move() as usize);
    match (game.ending, game.result) {
        (Ending::Resignation, Some(Outcome::Win(winner))) => {
            writer.give_turn(winner.opponent(), mover);
            writer.confirm(winner.opponent(), "Resign");
        }
        (Ending::Timeout, Some(Outcome::Win(winner))) => {
            writer.give_turn(winner, mover);
            writer.act(winner, "WinOnTime");
        }
        (Ending::Agreement, _) => {
            writer.confirm(mover, "OfferDraw");
            writer.confirm(mover.opponent(), "AcceptDraw");
        }
        _ => {}
    }
    writer.text + ")\n"
}

struct SgfWriter<'a> {
    text: String,
    actions: usize,
    losses: &'a mut Losses,
}

impl SgfWriter<'_> {
    fn write_header(&mut self, game: &Transcript) {
        let header = game.header;
        let bugs = [Bug::Pillbug, Bug::Ladybug, Bug::Mosquito].into_iter();
        let letters: String = bugs.filter(|&bug| game.variant.has(bug)).map(Bug::letter).collect();
        if game.has_variant {
            self.property("SU", format!("hive-{}", letters.to_lowercase()).trim_end_matches('-'));
        }
        let control = game.timing.control.as_ref().and_then(time::write_control);
        self.property("TC", &control.unwrap_or_default());
        self.property("DT", &header.date.map(Date::in_words).unwrap_or_default());
        self.property("EV", &header.event);
        self.property("PC", &header.site);
        let game_name = header.tags.iter().position(|(name, _)| name == GAME_NAME);
        for (index, (name, value)) in header.tags.iter().enumerate() {
            if game_name == Some(index) {
                self.property("GN", value);
            } else {
                self.property(TAG, &format!("{name}:{value}"));
            }
        }
        // With an empty name, Mzinga takes every game for White's.
        let ids =
            header.players.each_ref().map(|name| if name.is_empty() { "?" } else { name.as_str() });
        if let Some(result) = game.result {
            self.property("RE", &sentence::write(result, ids));
        }
        self.property(RESULT, game.score().unwrap_or(""));
        for (seat, property) in ["P0", "P1"].into_iter().enumerate() {
            self.property(property, &format!("id \"{}\"", ids[seat]));
            if let Some(rating) = header.ratings[seat] {
                self.property(property, &format!("ranking {rating}"));
            }
        }
    }

    fn write_moves(&mut self, game: &Transcript) {
        let mut position = game.start();
        let mut table = SgfBoard::at(&position);
        self.write_comments(game, 0);
        for (plies, step) in (1..).zip(game.steps) {
            let mut action = "Pass".to_owned();
            if let Some((piece, to)) = step.played.0 {
                let board = position.board();
                let landmark =
                    board.placed().first().and_then(|p| Some((table.spot(p)?, board.cell(p))));
                let spot = landmark.map_or(CENTRE, |(spot, cell)| spot.shifted(to.seen_from(cell)));
                table.put(piece, spot);
                let mut reference = String::new();
                position.push_reference(piece, to, &mut reference);
                let reference =
                    if reference.is_empty() { "." } else { &reference.replace('\\', r"\\") };
                let verb = if step.kind == MoveKind::Throw { "PMove" } else { "Move" };
                let color = piece.color().letter().to_ascii_uppercase();
                // BoardSpace numbers every piece but the queen.
                let number =
                    if piece.bug().count() == 1 && piece.bug() != Bug::Queen { "1" } else { "" };
                action = format!("{verb} {color} {piece}{number} {spot} {reference}");
            }
            self.confirm(position.side_to_move(), &action);
            if let Some(used) = game.timing.used.get(plies - 1).and_then(|used| used.read()) {
                self.text.pop();
                let _ = writeln!(self.text, "TM[{}]", used.as_millis());
            }
            position.play_unchecked(step.played);
            self.write_comments(game, plies);
        }
    }

    fn write_comments(&mut self, game: &Transcript, plies: usize) {
        for command in game.annotations.commands_after(plies) {
            self.property("C", &format!("[{command}]"));
        }
        for comment in game.annotations.comments_after(plies) {
            self.property("C", comment);
        }
    }

    fn act(&mut self, player: Color, action: &str) {
        let _ = writeln!(self.text, "; P{}[{} {action}]", player as u8, self.actions);
        self.actions += 1;
    }

    /// Gives `player` the turn, because BoardSpace assumes that the side to move is the one who
    /// resigns or wins on time.
    fn give_turn(&mut self, player: Color, mover: Color) {
        // Before the first move, this action would make the other player White.
        if player != mover && self.actions > 1 {
            self.act(player, &format!("Start P{}", player as u8));
        }
    }

    fn confirm(&mut self, player: Color, action: &str) {
        self.act(player, action);
        self.act(player, "Done");
    }

    fn property(&mut self, name: &str, value: &str) {
        if value.is_empty() {
            return;
        }
        let safe = value.split('\n').map(printable).collect::<Vec<_>>().join("\n");
        self.losses.add_if(safe != value, Loss::Characters);
        let mut escaped = safe.replace('\\', r"\\").replace(']', r"\]");
        if escaped.contains('(') {
            // Escape `;`, so that no text looks like the start of a tree.
            escaped = escaped.replace(';', r"\;");
        }
        if escaped.contains('\n') {
            // Escape `[`, so that no text looks like the start of a property.
            escaped = escaped.replace('[', r"\[");
            // Mzinga ends the game at a line that ends in a bracket.
            let guarded = |line: &str| if line.trim_end().ends_with(')') { "\\\n" } else { "\n" };
            let mut lines: Vec<_> =
                escaped.split('\n').flat_map(|line| [line, guarded(line)]).collect();
            lines.pop();
            escaped = lines.concat();
        }
        let _ = writeln!(self.text, "{name}[{escaped}]");
    }
}
