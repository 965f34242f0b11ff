//! The facts of a position, against the slow model.

use std::collections::BTreeSet;

use fastrand::Rng;
use hivetool::{Color, Format, Piece, Variant};

use crate::model::{Hex, Model, all_pieces, neighbours};
use crate::support::{Row, case, pipe, random_game};

impl Model {
    /// The placed pieces that pass a test of their cell and their level from 0.
    pub fn pieces_where(&self, test: impl Fn(Hex, usize) -> bool) -> BTreeSet<Piece> {
        let levels =
            self.stacks.iter().flat_map(|(&hex, stack)| (0..).zip(stack).map(move |p| (hex, p)));
        levels.filter(|&(hex, (level, _))| test(hex, level)).map(|(_, (_, &piece))| piece).collect()
    }

    pub fn pinned_pieces(&self) -> BTreeSet<Piece> {
        let pinned = self.pinned();
        self.pieces_where(|hex, _| pinned.contains(&hex))
    }

    pub fn movable(&self, color: Color) -> BTreeSet<Piece> {
        let pinned = self.pinned();
        self.pieces_where(|hex, level| {
            level + 1 == self.height(hex)
                && self.top(hex).unwrap().color() == color
                && self.queen(color).is_some()
                && !pinned.contains(&hex)
                && !self.own_targets(hex).is_empty()
        })
    }

    pub fn true_pins(&self) -> BTreeSet<Piece> {
        let mut pins = self.pinned_pieces();
        for helper in [Color::White, Color::Black].into_iter().flat_map(|color| self.movable(color))
        {
            let still = self.lifted(self.place_of(helper).unwrap()).pinned_pieces();
            pins.retain(|piece| piece.color() != helper.color() || still.contains(piece));
        }
        pins
    }

    fn hand(&self, color: Color, variant: Variant) -> Vec<Piece> {
        let is_held = |piece: &Piece| {
            piece.color() == color && variant.has(piece.bug()) && self.place_of(*piece).is_none()
        };
        all_pieces().into_iter().filter(is_held).collect()
    }

    fn mobility(&self, color: Color) -> usize {
        let turn = if color == self.side() { self.clone() } else { self.rested_turn(color) };
        let kinds =
            turn.moves().into_iter().map(|(piece, to)| (self.place_of(piece), piece.bug(), to));
        kinds.collect::<BTreeSet<_>>().len()
    }

    fn placements(&self, color: Color, variant: Variant) -> BTreeSet<Hex> {
        let turn = self.rested_turn(color);
        let hand = self.hand(color, variant);
        let is_open =
            |&to: &Hex| hand.iter().any(|&piece| turn.placement_faults(piece, to).is_empty());
        self.cells().into_iter().filter(is_open).collect()
    }

    /// The groups of empty cells in a box round the hive, less the one outside.
    fn rings(&self) -> usize {
        let reach = self.stacks.keys().map(|&(q, r)| q.abs().max(r.abs())).max().unwrap_or(0) + 1;
        let square = (-reach..=reach).flat_map(|q| (-reach..=reach).map(move |r| (q, r)));
        let mut empty: BTreeSet<_> = square.filter(|&hex| self.height(hex) == 0).collect();
        let mut groups = 0;
        while let Some(seed) = empty.pop_first() {
            let mut open = vec![seed];
            while let Some(hex) = open.pop() {
                open.extend(neighbours(hex).into_iter().filter(|next| empty.remove(next)));
            }
            groups += 1;
        }
        groups - 1
    }

    fn gates(&self) -> usize {
        let gates_of = |hex: Hex| {
            let filled = neighbours(hex).map(|next| self.height(next) > 0);
            (0..6)
                .filter(|side| filled[*side] && !filled[(side + 1) % 6] && filled[(side + 2) % 6])
                .count()
        };
        self.cells().into_iter().filter(|&hex| self.height(hex) == 0).map(gates_of).sum::<usize>()
            / 2
    }
}

fn expected(model: &Model, variant: Variant) -> Vec<(String, String)> {
    let list =
        |pieces: BTreeSet<Piece>| pieces.iter().map(Piece::to_string).collect::<Vec<_>>().join(";");
    let mut facts = vec![
        ("pinned".into(), list(model.pinned_pieces())),
        ("true_pins".into(), list(model.true_pins())),
        ("covered".into(), list(model.pieces_where(|hex, level| level + 1 < model.height(hex)))),
        ("aloft".into(), list(model.pieces_where(|_, level| level > 0))),
        ("rings".into(), model.rings().to_string()),
        ("gates".into(), model.gates().to_string()),
    ];
    for color in [Color::White, Color::Black] {
        let cells = model.placements(color, variant);
        let ring = model.queen(color.opponent()).into_iter().flat_map(neighbours);
        let can_be_thrown = |queen: Hex| {
            !model.pinned().contains(&queen) && !model.rested_turn(color).throws(queen).is_empty()
        };
        let own = [
            ("movable", list(model.movable(color))),
            ("mobility", model.mobility(color).to_string()),
            ("placements", cells.len().to_string()),
            ("direct_drops", ring.filter(|hex| cells.contains(hex)).count().to_string()),
            ("choked", (cells.is_empty() && !model.hand(color, variant).is_empty()).to_string()),
            ("pillbug_defence", model.queen(color).is_some_and(can_be_thrown).to_string()),
        ];
        facts.extend(own.map(|(name, value)| (format!("{color}_{name}"), value)));
    }
    for piece in all_pieces() {
        let [q, r] = model.place_of(piece).map_or([None; 2], |(q, r)| [Some(q), Some(r)]);
        let shown = |number: Option<i32>| number.map_or(String::new(), |number| number.to_string());
        facts.extend([(format!("{piece}_q"), shown(q)), (format!("{piece}_r"), shown(r))]);
    }
    facts
}

/// The move of a row that was exported with `--frame game`.
pub fn move_of(row: &Row) -> Option<(Piece, Hex)> {
    let piece = row["move_piece"].parse().ok()?;
    Some((piece, (row["move_to_q"].parse().unwrap(), row["move_to_r"].parse().unwrap())))
}

impl Model {
    pub fn kind_of(&self, played: Option<(Piece, Hex)>) -> &'static str {
        let Some((piece, to)) = played else { return "pass" };
        match self.place_of(piece) {
            None => "place",
            Some(from) if piece.color() == self.side() && self.own_targets(from).contains(&to) => {
                "move"
            }
            Some(_) => "throw",
        }
    }
}

#[test]
fn the_facts_agree_with_the_model_in_random_games() {
    let mut random = Rng::with_seed(11);
    let mut values = BTreeSet::new();
    let variants = Variant::ALL.into_iter().chain([Variant::FULL; 16]);
    let dropping = "Base;wQ;bQ wQ-;wB1 \\wQ;bG1 bQ-;wB1 wQ;bG2 bG1-;wB1 bQ\n".parse().unwrap();
    let choked = case("rules/forced-pass.txt").parse().unwrap();
    for game in
        variants.map(|variant| random_game(variant, 70, &mut random)).chain([choked, dropping])
    {
        let variant = game.variant();
        let rows =
            pipe("export - --columns all --frame game", game.to_text(Format::Uhp)).ok().rows();
        let mut model = Model::new(variant, false);
        for (ply, row) in rows.iter().enumerate() {
            // Before each side has begun, the other's turn is not one that the model knows.
            for (name, value) in expected(&model, variant).into_iter().filter(|_| ply >= 2) {
                assert_eq!(row[&name], value, "{name} in {}", row["position"]);
                values.insert((name, !matches!(&*value, "" | "0" | "false")));
            }
            if let Some(next) = rows.get(ply + 1) {
                assert_eq!(row["move_kind"], model.kind_of(move_of(row)));
                assert_eq!(
                    (&next["last_move"], &next["resting"]),
                    (&row["move"], &row["move_piece"])
                );
                model.play(move_of(row));
            }
        }
    }
    for rare in [
        "rings",
        "gates",
        "true_pins",
        "white_direct_drops",
        "black_pillbug_defence",
        "black_choked",
    ] {
        assert!(values.contains(&(rare.to_owned(), true)), "{rare}");
    }
}

#[test]
fn openings_have_their_pieces_and_their_letter() {
    let shapes = [
        ("wQ -wL;bQ bP-", "I"),
        ("wQ -wL;bQ bP/", "J"),
        ("wQ \\wL;bQ bP-", "F"),
        ("wQ \\wL;bQ bP/", "C"),
        ("wQ /wL;bQ bP\\", "C"),
        ("wQ \\wL;bQ bP\\", "Z"),
        ("wA1 -wL;bQ bP-;wQ -wA1", "X"),
        ("wQ -wL", ""),
    ];
    for (moves, letter) in shapes {
        let text = format!("Base+MLP;wL;bP wL-;{moves}\n");
        let found =
            pipe("export - --rows games --columns opening,shape", text).columns("opening shape");
        assert_eq!(found, [format!("L-P {letter}").trim_end()], "{moves}");
    }
}

#[test]
fn tags_and_comments_are_columns_and_read_back() {
    let pgn = "[White \"ann\"]\n[Round \"3\"]\n[Board \"7\"]\n[GameName \"T!HV-a-b\"]\n[Result \"0-0\"]\n\n\
               {before} 1. wS1!? {=first} 2. bS1 wS1- {second}\n";
    let names = "round,tag(board),tag(White),tag(None),tournament,forfeit,comment,marks";
    let rows =
        pipe(&format!("export - --columns '{names}'"), pgn).ok().columns(&names.replace(',', " "));
    let head = "3 7 ann  true true";
    assert_eq!(
        rows,
        [format!("{head} before !?"), format!("{head} '=first"), format!("{head} second")]
    );
    let table = pipe("export - --rows games --columns all", pgn).ok();
    assert_eq!(table.columns("comment"), ["before\n=first\nsecond"]);
    let again = pipe("export - --rows games --columns all", &table.out).ok();
    assert_eq!(
        again.columns("round tags forfeit tournament"),
        table.columns("round tags forfeit tournament")
    );
}

#[test]
fn twins_follow_the_player_or_else_the_side_to_move() {
    let pgn = "[White \"ann\"]\n[Black \"bo\"]\n[WhiteElo \"1500\"]\n[BlackElo \"1600\"]\n1. wS1\n";
    let twins =
        |flags| pipe(&format!("export - --columns my_rating,their_rating {flags}"), pgn).out;
    assert_eq!(twins(""), "my_rating,their_rating\n1500,1600\n1600,1500\n");
    assert_eq!(twins("--player bo"), "my_rating,their_rating\n1600,1500\n1600,1500\n");
}
