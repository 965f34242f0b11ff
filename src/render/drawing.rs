//! A board as SVG: whole for a file, or as the parts that a page's script arranges.

use maud::{Markup, PreEscaped, html};

use crate::record::Arrow;
use crate::rules::{Cell, Color, Hex, Move, Piece, PieceSet, Plane, Position};
use crate::text::rounded;

/// From one cell's centre to the next, across and down. A page gets them from its board's element.
pub(super) const PITCH: [f64; 2] = [54.0, 46.8];
/// How far each level of a stack is drawn to the right and up.
const LIFT: f64 = 5.0;
const MARGIN: f64 = 44.0;

const TABLE: &str = "#ddd6c4";

const GLYPHS: &str = include_str!("../../web/glyphs.svg");

/// A piece's name and where it goes.
pub(crate) type DrawnStep = (&'static str, i32, i32);

/// The steps that build a position from the empty board, in the coordinates of its plane.
pub(crate) fn setup(position: &Position) -> Vec<DrawnStep> {
    position
        .reading_order()
        .places()
        .map(|(piece, hex)| (piece.name(), hex.q.into(), hex.r.into()))
        .collect()
}

/// Follows a move of a position on its plane. A pass has no step.
pub(crate) fn step(plane: &mut Plane, before: &Position, played: Move) -> Option<DrawnStep> {
    let [q, r] = plane.play(before, played)?;
    Some((played.piece()?.name(), q, r))
}

/// A tile for each of these pieces, with the piece's name as its id.
fn tiles(pieces: PieceSet) -> Markup {
    html! {
        defs {
            (PreEscaped(GLYPHS))
            @for piece in pieces {
                @let (face, edge, ink) = match piece.color() {
                    Color::White => ("#f8f2e2", "#b5a888", "#4a4232"),
                    Color::Black => ("#262523", "#6f6b63", "#e9e4d6"),
                };
                g id=(piece) {
                    use href="#hexagon" fill=(face) stroke=(edge) stroke-width="1.5" {}
                    use href={ "#" (piece.bug()) } y="-5" {}
                    text y="21.5" text-anchor="middle" font-family="sans-serif"
                        font-size="9.5" font-weight="bold" fill=(ink) {
                        (piece.name()[1..])
                    }
                }
            }
        }
    }
}

/// Defines every tile for a page, and shows none.
pub(crate) fn all_tiles() -> Markup {
    html! { svg.tiles width="0" height="0" aria-hidden="true" { (tiles(PieceSet::ALL)) } }
}

/// The centre of a cell of a position, raised for a piece at this level of a stack.
fn centre(position: &Position, cell: Cell, level: u8) -> [f64; 2] {
    centre_at(position.frame().hex(cell), level)
}

fn centre_at(hex: Hex, level: u8) -> [f64; 2] {
    let [q, r] = [hex.q, hex.r].map(f64::from);
    let lift = LIFT * f64::from(level);
    [PITCH[0] * (q + r / 2.0) + lift, (PITCH[1] * r - lift).round()]
}

/// Each piece with its centre, the lower levels first.
fn centres(position: &Position) -> Vec<(Piece, [f64; 2])> {
    let board = position.board();
    let place = |(piece, _)| (piece, centre(position, board.cell(piece), board.level(piece)));
    let mut centres: Vec<_> = position.reading_order().places().map(place).collect();
    centres.sort_by_key(|&(piece, _)| board.level(piece));
    centres
}

/// The least and the greatest of some points, across and down.
fn extent(points: &[[f64; 2]]) -> [[f64; 2]; 2] {
    let range = |axis: usize| {
        [f64::min, f64::max]
            .map(|extreme| points.iter().map(|point| point[axis]).reduce(extreme).unwrap_or(0.0))
    };
    [range(0), range(1)]
}

/// The pieces, with a ring round one of them.
fn hive(position: &Position, ringed: Option<Piece>) -> Markup {
    let board = position.board();
    let centres = centres(position);
    html! {
        @for &(piece, [x, y]) in &centres {
            use href={ "#" (piece) } x=(x) y=(y) {}
            @if ringed == Some(piece) {
                use href="#hexagon" x=(x) y=(y) fill="none" stroke="#e8890c" stroke-width="3.5" {}
            }
        }
        // A covered piece shows again, small, at the edge of its stack.
        @for &(piece, [x, y]) in centres.iter().filter(|tile| !board.is_on_top(tile.0)) {
            @let level = f64::from(board.level(piece));
            @let (x, y) = (x - 17.0 - LIFT * level, y + 14.0 - 9.0 * level);
            use href={ "#" (piece) } transform={ "translate(" (x) " " (y) ") scale(0.4)" } {}
        }
    }
}

/// As `web/shared/shapes.js` draws it on a page. One that ends where it starts is a ring.
fn arrow([x, y]: [f64; 2], to: [f64; 2]) -> Markup {
    const BLUE: &str = "#1f6fb8";
    let [across, down] = [to[0] - x, to[1] - y];
    let tip = rounded(across.hypot(down) - 14.0, 1);
    let neck = rounded(tip - 14.0, 1);
    let angle = rounded(down.atan2(across).to_degrees(), 1);
    html! {
        @if tip < 0.0 {
            use href="#hexagon" x=(x) y=(y) fill="none" stroke=(BLUE) stroke-width="4" {}
        } @else {
            path d={ "M12-3H" (neck) "V-9L" (tip) " 0 " (neck) " 9V3H12Z" }
                transform={ "translate(" (x) " " (y) ") rotate(" (angle) ")" }
                fill=(BLUE) stroke=(TABLE) opacity="0.9" {}
        }
    }
}

/// The board before a move, with that move and a better one, for a page that has all tiles.
pub(super) fn choice(position: &Position, played: Option<Move>, better: Move) -> Markup {
    let board = position.board();
    let on_top = |cell| centre(position, cell, board.height(cell).saturating_sub(1));
    let mut rings = Vec::new();
    let moves = [(played, "vacated worse", "worse"), (Some(better), "target", "better")];
    for (chosen, from, to) in moves {
        let Some((piece, target)) = chosen.and_then(|chosen| chosen.0) else { continue };
        rings.extend(board.cell_of(piece).map(|cell| (from, on_top(cell))));
        rings.push((to, on_top(target)));
    }
    let points: Vec<_> = centres(position)
        .into_iter()
        .map(|tile| tile.1)
        .chain(rings.iter().map(|ring| ring.1))
        .collect();
    let [[west, east], [north, south]] = extent(&points);
    let view =
        [west - MARGIN, north - MARGIN, east - west + 2.0 * MARGIN, south - north + 2.0 * MARGIN];
    html! {
        svg.diagram viewBox=(view.map(|number| number.to_string()).join(" ")) role="img" aria-label=(position) {
            (hive(position, None))
            @for (class, [x, y]) in rings { use href="#hexagon" class=(class) x=(x) y=(y) {} }
        }
        p.faint { "Before the move. The move played is red, and the better one green; each starts at its dashed ring, or in hand." }
    }
}

impl Position {
    /// A picture of the hive as SVG, with a ring round the piece that moved last.
    pub fn to_svg(&self) -> String {
        svg(self, self.last_piece(), &[], &[])
    }
}

/// A file of its own, with a ring round one piece, some arrows, and the lines of a caption below.
pub(super) fn svg(
    position: &Position,
    ringed: Option<Piece>,
    arrows: &[Arrow],
    caption: &[String],
) -> String {
    const LINE_HEIGHT: f64 = 17.0;
    const LETTER_WIDTH: f64 = 6.8;
    let arrows = arrows.iter().map(|arrow| [arrow.from, arrow.to].map(|hex| centre_at(hex, 0)));
    let tiles_at = centres(position).into_iter().map(|tile| tile.1);
    let points: Vec<_> = tiles_at.chain(arrows.clone().flatten()).collect();
    let [[west, east], [north, south]] = extent(&points);
    let longest = caption.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let width = (east - west + 2.0 * MARGIN).max(LETTER_WIDTH * longest as f64 + MARGIN).round();
    let height = south - north + 2.0 * MARGIN + LINE_HEIGHT * caption.len() as f64;
    let middle = (west + east) / 2.0;
    let top = north - MARGIN;
    let left = middle - width / 2.0;
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={ (left) " " (top) " " (width) " " (height) } {
            title { (position) }
            (tiles(position.placed()))
            rect x=(left) y=(top) width=(width) height=(height) rx="10" fill=(TABLE) {}
            (hive(position, ringed))
            @for [from, to] in arrows { (arrow(from, to)) }
            @for (index, line) in caption.iter().enumerate() {
                @let y = south + MARGIN + 6.0 + LINE_HEIGHT * index as f64;
                text x=(middle) y=(y) text-anchor="middle" font-family="sans-serif"
                    font-size="12" fill="#37332b" { (line) }
            }
        }
    };
    picture.into_string() + "\n"
}
