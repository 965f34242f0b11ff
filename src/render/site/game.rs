//! The page and the PGN of each game.

use maud::html;

use super::listing::{InvalidGame, Kind, Listing};
use super::{DEEP, Site, SiteFile};
use crate::record::Format;
use crate::render::page::Script;
use crate::render::show::{self, GameView, result_sentence};
use crate::render::{Page, review};
use crate::replay::{Game, Origin};
use crate::review::Review;
use crate::rules::Color;
use crate::text::versus;

impl Site {
    /// The files of a game of the site's PGN, if it has moves.
    pub fn game_files(
        &self,
        game: &Game,
        origin: Origin,
        reviewed: Option<&Review>,
    ) -> Vec<SiteFile> {
        let record = (origin.index as usize).checked_sub(1).and_then(|own| self.valid.get(own));
        let Some(&record) = record else { return Vec::new() };
        let mut view = GameView::of_game(game, origin);
        view.ply = view.plies();
        let setting = self.setting.on_site(&self.directory, DEEP);
        let page = match reviewed {
            Some(reviewed) => review::page(reviewed, &setting, view, None),
            None => show::page(&view, &setting),
        };
        self.files_of(record, game, page)
    }

    /// The files of the games that are not in the site's PGN.
    pub(super) fn invalid_game_files(&self) -> impl Iterator<Item = SiteFile> {
        let files = |(number, record): (usize, &Listing)| {
            let InvalidGame { legal_part, fault } = record.invalid.as_deref()?;
            let view =
                GameView::of_game(legal_part, record.origin.clone()).ending_in(fault.clone());
            let page = show::page(&view, &self.setting.on_site(&self.directory, DEEP));
            Some(self.files_of(number, legal_part, page))
        };
        self.records.iter().enumerate().filter_map(files).flatten()
    }

    /// Puts the players, the result and the link to the PGN above a replay.
    fn files_of(&self, number: usize, game: &Game, replay: Page) -> Vec<SiteFile> {
        let Some(link) = self.link_of(number) else { return Vec::new() };
        let record = &self.records[number];
        let setting = self.setting.on_site(&self.directory, DEEP);
        let facts = [
            record.round.as_ref().map(|round| format!("Round {round}")),
            game.date().map(|date| date.to_string()),
            game.event().map(String::from),
            game.site().map(String::from),
            record.variant.map(String::from),
        ];
        let body = html! {
            div #summary {
                p.links {
                    @for color in Color::ALL {
                        @if let Some(name) = game.player(color) { span { (color.title()) ": " (setting.player(name)) } " " }
                    }
                    a href={ (DEEP) (link.pgn()) } download=(link.download()) {
                        @if record.is_valid() { "Download PGN" } @else { "Download the legal moves as PGN" }
                    }
                }
                p #score {
                    @match record.kind {
                        Kind::Invalid => "No result counts.",
                        Kind::Replaced => {
                            @let score = self.rows.get(&number).map(|&row| self.records[row].score);
                            @if let Some(score) = score { strong { (score) } " " }
                            "The sheet of results counts in place of these moves."
                        },
                        _ => { strong { (record.score) } " " (result_sentence(game)) },
                    }
                }
            }
            (replay.body)
        };
        let subtitle = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let page = Page { subtitle, body, ..replay };
        vec![self.file(&link.page(), &page), (link.pgn(), game.to_text(Format::Pgn))]
    }

    /// The pages of the links that fit several games.
    pub(super) fn shared_link_files(&self) -> impl Iterator<Item = SiteFile> {
        self.naming.shared.iter().map(|(path, records)| {
            let players = self.records[records[0]].players.each_ref().map(Option::as_deref);
            let page = Page {
                title: versus(players).unwrap_or("Games of Hive".into()),
                subtitle: "This link fits several games. Choose one.".into(),
                body: self.list(records, DEEP, None),
                script: Some(Script::List),
            };
            self.file(path, &page)
        })
    }
}
