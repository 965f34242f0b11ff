//! The lines to aim for against an opponent, and keeping them as a repertoire.

use serde::{Deserialize, Serialize};

use super::Study;
use super::place::Place;
use super::reply::{Answer, Call, Refusal};
use crate::analysis::openings::{Advice, AdviceKind, MEETING_DEPTH, OpeningTree};
use crate::render::openings::advice_in_words;
use crate::render::tree::Side;
use crate::replay::{GameTree, NodeId, Start};
use crate::rules::{Color, Position};
use crate::text::{lock, quoted};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PreparationRequest {
    /// Only the games of its variant count.
    place: Place,
    player: String,
    opponent: String,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Aim {
    side: Side,
    /// After a mistake of the opponent's, it goes on with the answer.
    place: Place,
    note: String,
    /// That of the study to which it would be added.
    title: String,
}

impl Study {
    /// As `openings --against` finds them. It reports how many positions of a round are judged, of how many.
    pub(super) fn prepare(
        &self,
        request: PreparationRequest,
        call: &Call<[usize; 2]>,
    ) -> Answer<Vec<Aim>> {
        let variant = request.place.reach(self.rules())?.position().variant();
        let start = Position::new(variant, self.rules().set);
        let names = [request.player, request.opponent];
        let mut tree = OpeningTree::after(&start, MEETING_DEPTH).against(&names[1]);
        tree.split_by_side_of(names[0].clone());
        let (tracer, players) = (tree.tracer(), names.each_ref().map(|name| self.key_of(name)));
        let mut counts = [0; 2];
        for (_, own) in
            self.library.read().originals().filter(|(_, own)| own.game.variant() == variant)
        {
            let sides = players.each_ref().map(|player| player.side_in(&own.game, None));
            counts = [0, 1].map(|player| counts[player] + usize::from(sides[player].is_some()));
            tree.add_paths(tracer.trace_both(&own.game, &own.game.address(), sides));
        }
        if let Some((name, _)) = names.iter().zip(counts).find(|&(_, games)| games == 0) {
            return Err(format!("no game of {variant} has the player {}", quoted(name)).into());
        }
        tree.meet();
        self.settings.archive.judge_openings(&mut tree, |done, all| call.report(&[done, all]));
        let aim = |advice: &Advice| {
            let side = advice.side.unwrap_or(Color::White);
            let answer = advice.best.as_deref().filter(|_| advice.kind == AdviceKind::Mistake);
            let line: Vec<_> = advice.line.split(';').chain(answer).collect();
            let line = Start::parse(&format!("{start};{}", line.join(";")), variant, self.rules())?;
            Ok(Aim {
                side: side.into(),
                place: Place::new(&start, line.moves),
                note: advice_in_words(&tree, advice),
                title: format!(
                    "{variant} as {} against {}",
                    side.title(),
                    tree.opponent.as_deref().unwrap_or_default()
                ),
            })
        };
        tree.aims().iter().map(aim).collect()
    }

    /// Adds a line to the study with its title, and gives the name of that study's file.
    pub(super) fn save_aim(&self, aim: Aim) -> Answer<String> {
        let line = aim.place.reach(self.rules())?.game.to_game();
        // A double click must find the study that its first click has made.
        let _turn = lock(&self.boards);
        let known = self.study_titled(&aim.title).and_then(|name| self.read_study(&name).ok());
        let (mut tree, file) = match known {
            Some((game, file @ Some(_))) if game.start() == line.start() => {
                (self.tree_of(&game), file)
            }
            _ => (GameTree::from_position(line.start(), self.rules()), None),
        };
        let last =
            line.moves().try_fold(NodeId::ROOT, |node, played| tree.add_variation(node, played))?;
        tree.annotate(last, |notes| {
            if !notes.comments.contains(&aim.note) {
                notes.comments.push(aim.note);
            }
        })?;
        tree.set_tag("Title", &aim.title)?;
        let saved = self.write_study(
            &tree.to_game().to_exact_pgn(),
            [&aim.title; 2].map(String::as_str),
            file.as_ref(),
        );
        Ok(saved.map_err(Refusal::unsaved)?.0.name)
    }
}
