//! Moments of games, each with the way to its game and ply.

use std::sync::Arc;

use super::areas::NAMED;
use crate::analysis::reviews::{Digest, Finding, Moment};
use crate::render::Setting;
use crate::render::report::{Block, ReportCell, Section};
use crate::render::review::story::marked_move;
use crate::review::Review;
use crate::review::words::{explanation, odds, phrase};

pub(super) struct Examples<'a> {
    /// That of a page. A terminal has none.
    setting: Option<&'a Setting>,
    /// Those that a page links to, by their place here from 1, each with the ply of its first link.
    pub games: Vec<(Arc<Review>, usize)>,
}

impl<'a> Examples<'a> {
    pub fn new(setting: Option<&'a Setting>) -> Self {
        Self { setting, games: Vec::new() }
    }

    /// A section for each of the first findings, with the board of its costliest example.
    pub fn of_findings(&mut self, findings: Vec<&Finding>) -> Vec<Section> {
        let section = |Finding { area, examples, .. }: &Finding| {
            let mut blocks = vec![self.table(examples)];
            blocks.extend(board(examples.first()?).into_iter().flatten());
            Some(Section::new(&format!("Examples: {}", area.phrase()), blocks))
        };
        findings.into_iter().take(NAMED).filter_map(section).collect()
    }

    pub fn worst(&mut self, digest: &Digest) -> Option<Section> {
        let caution = "At this low effort, a third of the single marks do not last. Review a game in full before you trust one.";
        let caution = digest.options.is_quick().then(|| Block::Prose(caution.into()));
        let blocks = [self.table(&digest.worst)].into_iter().chain(caution);
        (!digest.worst.is_empty())
            .then(|| Section::new("The worst moments, one for a game", blocks))
    }

    fn table(&mut self, moments: &[Moment]) -> Block {
        let row = |moment: &Moment| {
            let position = moment.position();
            let (played, better, cost, reason) = match moment.mistake() {
                Some(judged) => (
                    marked_move(judged, &position),
                    position.spell(judged.best.moves[0]),
                    format!("{:.0}", 100.0 * judged.loss),
                    judged.reason.map(phrase).unwrap_or_default(),
                ),
                None => {
                    ("-".into(), "-".into(), "-".into(), out_of_time(moment).unwrap_or_default())
                }
            };
            let texts = [played, better].map(ReportCell::Text);
            [self.link(moment)]
                .into_iter()
                .chain(texts)
                .chain([ReportCell::Figure(cost), ReportCell::Text(reason)])
                .collect()
        };
        Block::table(&["Game", "Played", "Better", "Cost", ""], moments.iter().map(row))
    }

    /// In a terminal, the arguments with which `review` shows the moment.
    fn link(&mut self, Moment { review, ply, .. }: &Moment) -> ReportCell {
        let origin = review.game.address();
        let Some(setting) = self.setting else {
            return ReportCell::Text(format!("{origin} --ply {ply}"));
        };
        let known = self.games.iter().position(|(own, _)| Arc::ptr_eq(own, review));
        let place = known.unwrap_or(self.games.len());
        self.games.extend(known.is_none().then(|| (review.clone(), *ply)));
        ReportCell::Link(setting.address(&origin), format!("#game={}&ply={ply}", place + 1))
    }
}

fn out_of_time(Moment { review, ply, .. }: &Moment) -> Option<String> {
    let chance = review.judgement_at(*ply)?.chance_of(review.loser()?);
    Some(format!("out of time, with a chance of {}", odds(chance)))
}

fn board(moment: &Moment) -> Option<[Block; 2]> {
    let (judged, position) = (moment.mistake()?, moment.position());
    let better = judged.best.moves[0];
    let sentences = [
        Some(marked_move(judged, &position)),
        explanation(judged, &position),
        Some(format!("Better was {}.", position.spell(better))),
    ];
    let words = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let position = Box::new(position);
    Some([Block::Prose(words), Block::Choice { position, played: judged.played_move(), better }])
}
