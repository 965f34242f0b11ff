//! The reviews of many games, for a terminal and for a page.

mod accuracy;
mod areas;
mod examples;

use maud::{Markup, html};

use self::examples::Examples;
use crate::analysis::reviews::Digest;
use crate::render::board::LEGEND;
use crate::render::page::Script;
use crate::render::report::{self, Block, Section};
use crate::render::show::{self, GameView};
use crate::render::{Page, Setting, page};
use crate::replay::Origin;
use crate::review::Review;
use crate::text::{counted, printable};

pub(crate) fn digest_text(digest: &Digest) -> String {
    let list = digest.list.as_deref().map(|games| accuracy::games(games, &Origin::to_string));
    let mut sections: Vec<_> =
        list.into_iter().chain(sections(digest, &mut Examples::new(None))).collect();
    let has_boards =
        sections.iter().flat_map(|own| &own.blocks).any(|own| matches!(own, Block::Choice { .. }));
    let hint =
        "`hivetool review GAME` tells the story of one game, and with `--ply N` of one moment.";
    if let Some(last) = sections.last_mut() {
        last.blocks.extend(has_boards.then(|| Block::Prose(LEGEND.into())));
        last.blocks.push(Block::Prose(hint.into()));
    }
    report::text(&sections)
}

/// The games of its examples are in it too, and its address says which of them is on the board.
pub(crate) fn digest_page(digest: &Digest, setting: &Setting) -> Page {
    let mut examples = Examples::new(Some(setting));
    let sections = sections(digest, &mut examples);
    let list = digest
        .list
        .as_deref()
        .map(|games| accuracy::games(games, &|origin| setting.address(origin)));
    let games = counted(digest.games, "game");
    Page {
        title: match &digest.player {
            Some(player) => format!("Review of {games} of {player}"),
            None => format!("Review of {games}"),
        },
        subtitle: format!(
            "A move is marked ?!, ? or ?? if it costs 5, 10 or 15 points of the chance to win.{}",
            setting.filters()
        ),
        body: html! {
            (page::sections(&sections, setting))
            section #example-game {}
            (page::sections(list.as_slice(), setting))
            @for (number, (review, ply)) in (1..).zip(&examples.games) {
                (template(number, review, *ply, setting))
            }
        },
        script: (!examples.games.is_empty()).then_some(Script::Replay),
    }
}

fn template(number: usize, review: &Review, ply: usize, setting: &Setting) -> Markup {
    let mut showing = GameView::of_review(review);
    showing.ply = ply;
    let replay =
        show::page_with(&showing, setting, Some(show::Appraisal { review, summary: html! {} }));
    html! {
        template id={ "game-" (number) } {
            h2 { (printable(&replay.title)) }
            p.faint { (printable(&replay.subtitle)) }
            (replay.body)
        }
    }
}

fn sections(digest: &Digest, examples: &mut Examples) -> Vec<Section> {
    let mut sections = Vec::new();
    if digest.has_my {
        sections.push(areas::comparison(digest));
        sections.extend(examples.of_findings(digest.weaknesses()));
        sections.extend(areas::winning_and_saving(digest));
        sections.extend(areas::time(digest));
        sections.push(accuracy::of_my_side(digest));
    } else {
        let themes = areas::commonest_themes(digest);
        sections.push(accuracy::of_both_sides(digest));
        sections.extend(areas::themes(&themes));
        sections.extend(examples.of_findings(themes));
    }
    sections.extend(examples.worst(digest));
    sections
}

/// What the report calls `my` side.
fn my_name(digest: &Digest) -> &str {
    digest.player.as_deref().unwrap_or("My side")
}
