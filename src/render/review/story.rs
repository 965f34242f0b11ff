//! The review of one game, in a screen.

use std::fmt::Write;

use crate::render::board::{self, LEGEND};
use crate::render::report::{self, Block, ReportCell, Section};
use crate::render::show::{GameView, result_sentence};
use crate::render::words::{BAD, FAINT, STRONG};
use crate::review::words::{cost_sentence, explanation, fault_sentence, odds, punishment, worth};
use crate::review::{Grade, Judgement, Review};
use crate::rules::{Color, Position};
use crate::search::Line;

pub(crate) const TURNING_POINTS: usize = 3;
const GRAPH_ROWS: usize = 4;
const GRAPH_COLUMNS: usize = 72;
const SHOWN_PLIES: usize = 4;

pub(crate) fn story(review: &Review) -> String {
    let game = &review.game;
    let mut text = GameView::of_game(game, review.game.address()).heading();
    let title = review
        .fault
        .as_ref()
        .map_or_else(|| result_sentence(game), |invalid| fault_sentence(&invalid.fault));
    let _ = write!(text, "\n{}\n{}", graph(review), report::text(&summary(review, &title)));
    let points = review.turning_points(TURNING_POINTS);
    for judged in &points {
        let position = game.position_after(judged.ply);
        let picture = board::draw_choice(&position, judged.played_move(), judged.best.moves[0]);
        let verdict = verdict(judged, &position, review.judgement_at(judged.ply + 1));
        let _ = write!(text, "\n{verdict}{}", board::indented(&picture));
    }
    if !points.is_empty() {
        let _ = writeln!(text, "\n{FAINT}{LEGEND}{FAINT:#}");
    }
    text
}

/// White's chances as an area, with the marks below. A column stands for one ply or, in a long game, several.
fn graph(review: &Review) -> String {
    let plies_per_column = review.judgements.len().div_ceil(GRAPH_COLUMNS);
    let columns: Vec<_> = review.judgements.chunks(plies_per_column).collect();
    let mut text = format!("{FAINT}White's chances{FAINT:#}\n");
    for row in (0..GRAPH_ROWS).rev() {
        let block = |column: &&[Judgement]| {
            let chance = column[column.len() - 1].chance_of(Color::White);
            let eighths = (8.0 * (GRAPH_ROWS as f64 * chance - row as f64)).round().clamp(0.0, 8.0);
            [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][eighths as usize]
        };
        let label = ["0%", "50%", "", "100%"][row];
        let edge = ["_", "‾", " ", "‾"][row];
        let _ = writeln!(
            text,
            "{FAINT}{label:>5}{edge}{FAINT:#}{}",
            columns.iter().map(block).collect::<String>().trim_end()
        );
    }
    let mut grades = vec![None; columns.len()];
    for judged in review.judgements.iter().filter(|judged| judged.is_mistake()) {
        grades[(judged.ply + 1) / plies_per_column] = Some(judged.side);
    }
    let sign = |side: &Option<Color>| side.map_or(' ', Color::letter);
    if grades.iter().any(Option::is_some) {
        let _ = writeln!(
            text,
            "{FAINT}{:>5}{FAINT:#} {BAD}{}{BAD:#}",
            "?, ??",
            grades.iter().map(sign).collect::<String>().trim_end()
        );
    }
    let ticks: String = (0..columns.len())
        .step_by(10)
        .map(|column| format!("{:<10}", column * plies_per_column))
        .collect();
    text + &format!("{FAINT}  ply {}{FAINT:#}\n", ticks.trim_end())
}

/// Each side's accuracy, and how long the loser could have held.
pub(super) fn summary(review: &Review, title: &str) -> Vec<Section> {
    let game = &review.game;
    let row = |color: Color| {
        let name = game
            .player(color)
            .map_or(color.title().into(), |name| format!("{}, {name}", color.title()));
        let accuracy = ReportCell::percent(review.accuracy(color).map(|accuracy| accuracy / 100.0));
        [ReportCell::Text(name), accuracy]
            .into_iter()
            .chain(review.grades(color).map(ReportCell::count))
            .collect()
    };
    let table = Block::table(&["Side", "Accuracy", "?!", "?", "??"], Color::ALL.map(row));
    let stand = review.last_stand().map(|judged| {
        let side = judged.side.title();
        let chance = worth(judged.best.evaluation);
        match judged.best.moves.first().filter(|_| judged.played.is_some()) {
            Some(&best) => {
                let best = game.position_after(judged.ply).spell(best);
                format!("{side} could last hold at ply {}, with {best} ({chance}).", judged.ply + 1)
            }
            None => format!("{side} could still hold when the game ended ({chance})."),
        }
    });
    let forced = review.forced_from().filter(|judged| judged.played.is_some());
    let forced = forced.map(|judged| {
        format!("From ply {} on, the win is proven; all else is judged.", judged.ply + 1)
    });
    let is_clean = review.turning_points(1).is_empty().then(|| "No move is marked.".to_owned());
    let prose: Vec<_> = [stand, forced, is_clean].into_iter().flatten().collect();
    let prose = (!prose.is_empty()).then(|| Block::Prose(prose.join(" ")));
    vec![Section::new(title, [table].into_iter().chain(prose))]
}

pub(super) fn spelled(line: &Line, position: &Position) -> String {
    let length = line.evaluation.wins_in().unwrap_or(0).max(SHOWN_PLIES);
    position.spell_line(line.moves.iter().copied().take(length)).join("; ")
}

/// `29. wG1 wL-??`
pub(super) fn marked_move(judged: &Judgement, position: &Position) -> String {
    let played = judged.played_move().map(|played| position.spell(played)).unwrap_or_default();
    format!("{}. {played}{}", judged.ply + 1, judged.grade().map_or("", Grade::mark))
}

/// A move with what it cost and, if it is marked, why. `answer` is the judgement of the next move.
pub(super) fn verdict(
    judged: &Judgement,
    position: &Position,
    answer: Option<&Judgement>,
) -> String {
    let Some(cost) = cost_sentence(judged) else { return String::new() };
    let mut text = format!("{STRONG}{}{STRONG:#}  {cost}\n", marked_move(judged, position));
    let better = judged.grade().map(|_| format!("Better: {}", spelled(&judged.best, position)));
    for line in [explanation(judged, position), punishment(judged, position, answer), better]
        .into_iter()
        .flatten()
    {
        let _ = writeln!(text, "  {line}");
    }
    text
}

/// Every move with the chances after it.
pub(crate) fn move_list(review: &Review) -> String {
    let mut rows = Vec::new();
    review.game.walk(|ply, position, played| {
        let (Some(played), Some([judged, next])) = (played, review.judgements.get(ply..ply + 2))
        else {
            return;
        };
        let better = judged.grade().map(|_| position.spell(judged.best.moves[0]));
        let white = next.proof().map_or_else(
            || odds(next.chance_of(Color::White)),
            |(winner, _)| ["won", "lost"][winner as usize].into(),
        );
        rows.push(vec![
            ReportCell::count(ply as u64 + 1),
            ReportCell::Text(position.spell(played) + judged.grade().map_or("", Grade::mark)),
            ReportCell::Figure(white),
            ReportCell::Figure(if judged.loss >= 0.005 {
                format!("{:.0}", 100.0 * judged.loss)
            } else {
                String::new()
            }),
            ReportCell::Text(better.unwrap_or_default()),
            ReportCell::Text(explanation(judged, position).unwrap_or_default()),
        ]);
    });
    report::text(&[Section::new(
        "Every move",
        [Block::table(&["Ply", "Move", "White", "Cost", "Better", ""], rows)],
    )])
}
