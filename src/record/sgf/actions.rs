//! Turns the actions of a log into plies.

use super::coordinates::{SgfBoard, SgfCell};
use crate::notation::{Written, read_piece};
use crate::record::claim::PlayerAction;
use crate::record::timing::TimeUsed;
use crate::record::{
    Cause, Ending, EndingEvent, Fault, PlySource, Record, Span, WarningKind, span_of,
};
use crate::rules::{Color, Outcome, Piece, Position};
use crate::text::{plain, quoted};

/// P0 or P1.
pub(super) type SgfSeat = usize;

/// What a player has done but not yet confirmed.
struct Pending {
    seat: SgfSeat,
    /// The piece and its target, or `None` for a pass. The piece is `None` if its name is not
    /// valid.
    drop: Option<(Option<Piece>, SgfCell)>,
    span: Span,
}

#[derive(Default)]
pub(super) struct ActionReader<'a> {
    text: &'a str,
    /// The value of the last `TM` that did not follow an action in the usual way.
    pub last_time: Option<Span>,
    /// The seat whose pieces are named `w`.
    pub w_seat: SgfSeat,
    /// The seat that moves first, which is reported as White.
    pub first_seat: Option<SgfSeat>,
    board: SgfBoard,
    pending: Option<Pending>,
    player_action: Option<(SgfSeat, PlayerAction)>,
}

impl<'a> ActionReader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    /// Applies one action. `numbered` is a slice of the text, and starts with the action's running
    /// number.
    #[inline(always)]
    pub fn act(&mut self, seat: SgfSeat, numbered: &str, record: &mut Record) -> Result<(), Fault> {
        let text = self.text;
        let digits = numbered.bytes().take_while(u8::is_ascii_digit).count();
        let span = || span_of(numbered.trim_ascii_end(), text);
        // Two actions in three are a pick or its confirmation, which need no parsing.
        match &numbered.as_bytes()[digits..] {
            [b' ', b'D' | b'd', b'o', b'n', b'e'] | [b' ', b'D' | b'd', b'o', b'n', b'e', b' '] => {
                self.confirm(seat, span(), record)
            }
            [b' ', b'P' | b'p', b'i', b'c', b'k', ..] => self.start_over(seat, record),
            action => match read_usual_drop(action) {
                Some((piece, spot)) => {
                    self.start_over(seat, record)?;
                    self.put_down(seat, Some(piece), spot, span());
                    Ok(())
                }
                None => self.act_by_words(seat, &numbered[digits..], span(), record),
            },
        }
    }

    fn act_by_words(
        &mut self,
        seat: SgfSeat,
        action: &str,
        span: Span,
        record: &mut Record,
    ) -> Result<(), Fault> {
        let action = plain(action);
        let mut words = action.split_ascii_whitespace();
        let verb = words.next().unwrap_or("");
        let mut lower = [0; 12];
        let lower = lower.get_mut(..verb.len()).unwrap_or_default();
        for (to, from) in lower.iter_mut().zip(verb.bytes()) {
            *to = from.to_ascii_lowercase();
        }
        let (lower, is_confirmed) = match lower.strip_suffix(b"done") {
            Some(rest) => (rest, true),
            None => (&*lower, false),
        };
        match lower {
            b"" if is_confirmed => {}
            b"pick" | b"pickb" | b"drop" => self.start_over(seat, record)?,
            b"dropb" | b"pdropb" => self.drop_piece(seat, None, words, span.clone(), record)?,
            b"move" | b"pmove" => {
                let color = words.next().and_then(|word| word.bytes().next());
                self.drop_piece(seat, color, words, span.clone(), record)?;
            }
            b"pass" => {
                self.start_over(seat, record)?;
                self.pending = Some(Pending { seat, drop: None, span: span.clone() });
            }
            b"resign" => self.toggle(seat, PlayerAction::Resign),
            b"offerdraw" => self.toggle(seat, PlayerAction::OfferDraw),
            b"acceptdraw" => self.toggle(seat, PlayerAction::AcceptDraw),
            b"declinedraw" => self.toggle(seat, PlayerAction::DeclineDraw),
            b"winontime" => {
                let winner = self.color_of(seat);
                self.end(Ending::Timeout, Outcome::Win(winner), record);
            }
            b"start" if record.plies.is_empty() => {
                let named =
                    words.next().and_then(|word| word.strip_prefix(['P', 'p'])?.parse().ok());
                self.first_seat = Some(named.filter(|&named| named < 2).unwrap_or(seat));
            }
            b"start" | b"reset" => {}
            b"edit" => return Err(edited("the board was edited freely", span)),
            b"swap" | b"playwhite" | b"playblack" => {
                return Err(edited("the players chose or swapped colours during the game", span));
            }
            _ => {
                let message = format!("the action {} is unknown and ignored", quoted(verb));
                record.warn(WarningKind::IgnoredText, span, message);
                return Ok(());
            }
        }
        if is_confirmed { self.confirm(seat, span, record) } else { Ok(()) }
    }

    /// Puts down the pieces of a position from which the game starts.
    pub fn start_from(&mut self, start: &Position) {
        self.board = SgfBoard::at(start);
        self.first_seat = Some(0);
    }

    /// Warns of a move that was never confirmed before the log ended.
    pub fn finish(&mut self, record: &mut Record) {
        if let Some(Pending { drop: Some(_), span, .. }) = self.pending.take() {
            let message = "this move was never confirmed by `Done`, so it does not count";
            record.warn(WarningKind::UnconfirmedMove, span, message);
        }
    }

    fn color_of(&mut self, seat: SgfSeat) -> Color {
        Color::ALL[seat ^ *self.first_seat.get_or_insert(seat)]
    }

    /// Withdraws this player's pending move. A pending move of the other player counts as played,
    /// because play has gone on.
    #[inline]
    fn start_over(&mut self, seat: SgfSeat, record: &mut Record) -> Result<(), Fault> {
        self.player_action = None;
        match self.pending.take() {
            Some(pending) if pending.seat != seat => {
                let last_action = pending.span.clone();
                self.commit(pending, last_action, record)
            }
            _ => Ok(()),
        }
    }

    fn drop_piece<'w>(
        &mut self,
        seat: SgfSeat,
        color: Option<u8>,
        mut words: impl Iterator<Item = &'w str>,
        span: Span,
        record: &mut Record,
    ) -> Result<(), Fault> {
        self.start_over(seat, record)?;
        let name = words.next();
        let column = words.next();
        let row = words.next();
        let (Some(name), Some(spot)) =
            (name, column.zip(row).and_then(|(c, r)| SgfCell::read(c, r)))
        else {
            let message = "this action should give a piece, a column and a row, as in `wA1 N 13`";
            return Err(Fault::new(Cause::Syntax, message).at(span));
        };
        let own = if seat == self.w_seat { b'w' } else { b'b' };
        self.put_down(seat, piece_named(name, color.unwrap_or(own)), spot, span);
        Ok(())
    }

    #[inline]
    fn put_down(&mut self, seat: SgfSeat, named: Option<Piece>, spot: SgfCell, span: Span) {
        let is_swapped = *self.first_seat.get_or_insert(seat) != self.w_seat;
        let piece = match named {
            Some(piece) if is_swapped => Some(piece.with_color(piece.color().opponent())),
            _ => named,
        };
        let spot = self.board.undo_wraparound(spot);
        if piece.and_then(|piece| self.board.spot(piece)) != Some(spot) {
            self.pending = Some(Pending { seat, drop: Some((piece, spot)), span });
        }
    }

    fn toggle(&mut self, seat: SgfSeat, player_action: PlayerAction) {
        let pressed = Some((seat, player_action));
        self.player_action = if self.player_action == pressed { None } else { pressed };
    }

    fn confirm(&mut self, seat: SgfSeat, span: Span, record: &mut Record) -> Result<(), Fault> {
        let pending = self.pending.take();
        match self.player_action.take() {
            Some((seat, PlayerAction::Resign)) => {
                let winner = self.color_of(seat).opponent();
                self.end(Ending::Resignation, Outcome::Win(winner), record);
            }
            Some((_, PlayerAction::AcceptDraw)) => {
                self.end(Ending::Agreement, Outcome::Draw, record)
            }
            Some(_) => {}
            None => {
                let pending = pending.unwrap_or(Pending { seat, drop: None, span: span.clone() });
                return self.commit(pending, span, record);
            }
        }
        Ok(())
    }

    fn commit(
        &mut self,
        pending: Pending,
        last_action: Span,
        record: &mut Record,
    ) -> Result<(), Fault> {
        let is_on_turn = self.color_of(pending.seat) == record.side_to_move();
        let (source, written) = match pending.drop {
            None if !is_on_turn || record.event.is_some() => return Ok(()),
            None => (PlySource::Click, Written::Pass),
            Some((None, _)) => (PlySource::Stated, Written::Garbled),
            Some((Some(piece), spot)) => {
                (PlySource::Stated, Written::Absolute(piece, self.board.put(piece, spot)))
            }
        };
        if !is_on_turn {
            record.push_as(PlySource::Gap, Written::Pass, pending.span.clone())?;
        }
        if let Some(time) = TimeUsed::of(&last_action, self.last_time.as_ref(), self.text) {
            record.timing.note_used(record.plies.len(), time);
        }
        record.push_as(source, written, pending.span)
    }

    fn end(&mut self, ending: Ending, outcome: Outcome, record: &mut Record) {
        self.pending = None;
        record.event.get_or_insert(EndingEvent { ending, outcome, plies: record.plies.len() });
    }
}

/// The fast path: an action such as ` Dropb wA1 N 13 .` or ` Move B bQ L 12 /bP`.
#[inline]
fn read_usual_drop(action: &[u8]) -> Option<(Piece, SgfCell)> {
    let ([b' ', b'P' | b'p', verb @ ..] | [b' ', verb @ ..]) = action else { return None };
    let ([b'D' | b'd', b'r', b'o', b'p', b'b', b' ', words @ ..]
    | [b'M' | b'm', b'o', b'v', b'e', b' ', b'A'..=b'z', b' ', words @ ..]) = verb
    else {
        return None;
    };
    let (piece, length) = read_piece(words)?;
    Some((piece, SgfCell::read_usual(words.get(length..)?.strip_prefix(b" ")?)?))
}

/// Old logs leave the colour out of a name, so there `b1` is a beetle.
fn piece_named(name: &str, color: u8) -> Option<Piece> {
    let whole =
        |name: &[u8]| read_piece(name).filter(|read| read.1 == name.len()).map(|read| read.0);
    match *name.as_bytes() {
        [bug] => whole(&[color, bug]),
        [bug, number @ b'0'..=b'9'] => whole(&[color, bug, number]),
        _ => whole(name.as_bytes()),
    }
}

fn edited(reason: &str, span: Span) -> Fault {
    Fault::new(Cause::Edited, format!("the game cannot be replayed: {reason}")).at(span)
}
