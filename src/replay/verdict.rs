//! Replays a record, and decides its result.

use std::cell::Cell;

use super::Game;
use crate::notation::{Written, explain_bad_move};
use crate::record::{
    Cause, Ending, EndingEvent, Extent, Fault, Ply, PlySource, Record, Warning, WarningKind,
};
use crate::rules::{
    Move, MoveKind, Outcome, PieceSet, PlayedMove, Position, Referee, Renumbering, Rules, Variant,
    Violation,
};

/// All that is known of one game after its replay.
pub(crate) struct Verdict {
    /// If there is a fault, this is the game up to the fault, with the record's own piece numbers.
    pub game: Option<Game>,
    pub fault: Option<Fault>,
    /// The move that the fault refuses.
    pub refused: Option<Written>,
    pub warnings: Vec<Warning>,
}

impl Verdict {
    /// Reads and replays the text of one game.
    pub fn of_text(extent: &Extent, text: &str, file_name: &str, rules: Rules) -> Self {
        match Record::read(extent, text, file_name) {
            Ok(record) => record.judge(rules).explained(text),
            Err(fault) => Self::unread(fault),
        }
    }

    /// Gives a move that cannot be read a more precise message, which needs the game's text.
    fn explained(mut self, text: &str) -> Self {
        if let Some(fault) = &mut self.fault
            && fault.violation() == Some(Violation::BadMove)
            && let Some(written) = fault.span().and_then(|span| text.get(span))
        {
            fault.reword(explain_bad_move(written));
        }
        self
    }

    pub fn unread(fault: Fault) -> Self {
        Self { game: None, fault: Some(fault), refused: None, warnings: Vec::new() }
    }
}

/// The legal plies at the start of a record.
pub(super) struct Playout {
    pub steps: Vec<PlayedMove>,
    /// The first ply that gave a third occurrence: its number from 1, and its index among the
    /// written plies.
    first_repetition: Option<(usize, usize)>,
    pub refusal: Option<(Fault, Written)>,
    /// The written plies before which a forced pass was left out.
    added_passes: Vec<usize>,
    /// Whether pieces of one kind were placed in the order of their numbers.
    is_in_order: bool,
}

impl Playout {
    /// Plays from `index` on, and returns why it stopped. After the last ply, that is `GameOver`.
    fn play_on(&mut self, plies: &[Ply], index: &mut usize, referee: &mut Referee) -> Violation {
        for (at, ply) in (*index..).zip(plies.get(*index..).unwrap_or_default()) {
            let played = match ply.written.target(referee.position()) {
                Some((piece, to)) => self.play(Move::new(piece, to), at, referee),
                None => self.play_rare(ply.written, at, referee),
            };
            if let Err(violation) = played {
                *index = at;
                return violation;
            }
        }
        *index = plies.len().max(*index);
        Violation::GameOver
    }

    /// Not inlined, so that the code for the usual ply need not handle a pass.
    #[inline(never)]
    fn play_rare(
        &mut self,
        written: Written,
        index: usize,
        referee: &mut Referee,
    ) -> Result<(), Violation> {
        self.play(written.resolve(referee.position())?, index, referee)
    }

    /// Plays a move for the written ply with this index.
    #[inline(always)]
    fn play(&mut self, played: Move, index: usize, referee: &mut Referee) -> Result<(), Violation> {
        let in_hand = PieceSet::ALL.without(referee.position().board().placed());
        let kind = referee.play(played)?;
        if let Some(piece) = played.piece().filter(|_| kind == MoveKind::Place) {
            self.is_in_order &= in_hand.lowest_of_each_kind().contains(piece);
        }
        self.steps.push(PlayedMove::leading_to(referee.position(), played, kind));
        if referee.is_repeated() {
            self.first_repetition.get_or_insert((self.steps.len(), index));
        }
        Ok(())
    }
}

impl Record {
    /// Checks every move and the result.
    ///
    /// # Errors
    ///
    /// The first move that breaks a rule, or a result that the board contradicts.
    pub fn replay(mut self, rules: Rules) -> Result<Game, Fault> {
        let (text, line) = self.origin.take().unwrap_or_default();
        let verdict = self.judge(rules).explained(&text);
        match (verdict.game, verdict.fault) {
            (Some(game), None) => Ok(game),
            (_, fault) => Err(fault.unwrap_or_else(Fault::not_a_record).located(&text, line)),
        }
    }

    fn judge(mut self, rules: Rules) -> Verdict {
        thread_local! {
            static SPARE: Cell<Option<Box<Referee>>> = const { Cell::new(None) };
        }
        let variant = self.variant.unwrap_or_else(|| self.infer_variant());
        let origin = self.start.take().map(|start| Box::new(start.under(rules.set)));
        let mut referee = SPARE.take().unwrap_or_else(|| Box::new(Referee::new(variant, rules)));
        match origin.as_deref() {
            Some(origin) => *referee = Referee::at(origin.clone(), rules.repetition),
            None => referee.restart(variant, rules),
        }
        let Playout { mut steps, first_repetition, refusal, added_passes, is_in_order } =
            self.play_out(&mut referee);
        if let Some((ply, written)) = first_repetition.filter(|&(ply, _)| ply < steps.len()) {
            let message =
                format!("a position stood for the third time after ply {ply}, but play went on");
            self.warn(WarningKind::PlayedPastRepetition, self.plies[written].span(), message);
        }
        let claim = self.claim.as_ref().map(|claim| claim.0);
        let (result, ending) = conclude(&referee, claim, self.event);
        let (mut fault, refused) = refusal.unzip();
        fault = fault.or_else(|| self.contradiction(referee.outcome()));
        SPARE.set(Some(referee));
        if fault.is_none() {
            let added_before = |ply| added_passes.partition_point(|&written| written < ply);
            self.annotations.map_plies(|ply| steps.len().min(ply + added_before(ply)));
            let start =
                || origin.as_deref().cloned().unwrap_or_else(|| Position::new(variant, rules.set));
            if !self.branches.is_empty() {
                self.attach_side_lines(start(), &steps);
            }
            if !is_in_order {
                renumber(&mut steps, Renumbering::after(start().placed()));
            }
        }
        self.timing.add_passes(&added_passes);
        let game = Game {
            header: self.header,
            annotations: self.annotations,
            timing: self.timing,
            variant,
            is_variant_stated: self.variant.is_some(),
            rule_set: rules.set,
            origin,
            steps,
            board_result: result.filter(|_| ending.is_on_board()),
            recorded_result: claim.or(self.event.map(|e| e.outcome)),
            result,
            ending,
            repetition_ply: first_repetition.map(|(ply, _)| ply),
            found_at: None,
        };
        Verdict { game: Some(game), fault, refused, warnings: self.warnings }
    }

    fn infer_variant(&mut self) -> Variant {
        let variant = Variant::needed_for(self.plies.iter().filter_map(|ply| ply.written.piece()));
        let message =
            format!("the record names no variant; {variant} is inferred from the pieces played");
        if let Some(first) = self.plies.first() {
            self.warn(WarningKind::VariantInferred, first.span(), message);
        }
        variant
    }

    /// The position before the first ply: its own start, or else the empty board of this variant.
    pub(super) fn start_in(&self, variant: Variant, rules: Rules) -> Position {
        let own = self.start.as_deref().cloned();
        let own = own.map(|start| start.clone().in_variant(variant).unwrap_or(start));
        own.map_or_else(|| Position::new(variant, rules.set), |start| start.under(rules.set))
    }

    pub(super) fn play_out(&self, referee: &mut Referee) -> Playout {
        let steps = Vec::with_capacity(self.plies.len());
        let mut playout = Playout {
            steps,
            first_repetition: None,
            refusal: None,
            added_passes: Vec::new(),
            is_in_order: true,
        };
        let before_event = self.event.map_or(self.plies.len(), |event| event.plies);
        let mut index = 0;
        loop {
            let open = &self.plies[..before_event.min(self.plies.len())];
            let violation = playout.play_on(open, &mut index, referee);
            let Some(ply) = self.plies.get(index) else { break };
            if violation == Violation::GameOver && ply.source != PlySource::Stated {
                index += 1;
            } else if self.may_pass_before(index, &playout)
                && playout.play_rare(Written::Pass, index, referee).is_ok()
            {
                playout.added_passes.push(index);
            } else {
                playout.refusal = Some(self.refuse(index, violation, playout.steps.len() + 1));
                break;
            }
        }
        playout
    }

    #[cold]
    fn may_pass_before(&self, index: usize, playout: &Playout) -> bool {
        self.omits_passes
            && playout.added_passes.last() != Some(&index)
            && self.event.is_none_or(|event| index < event.plies)
    }

    #[cold]
    fn refuse(&self, index: usize, violation: Violation, number: usize) -> (Fault, Written) {
        let mut ply = self.plies[index];
        let mut violation = violation;
        if ply.source == PlySource::Gap {
            // No pass was forced, so the move after it was out of turn.
            ply = self.plies.get(index + 1).copied().unwrap_or(ply);
            violation = ply.written.piece().map_or(Violation::BadMove, Violation::WrongTurn);
        }
        let fault = Fault::new(Cause::Rule(violation), violation.to_string());
        (fault.at(ply.span()).on_ply(number), ply.written)
    }

    /// The fault of a record whose stated result differs from the result on the board.
    fn contradiction(&self, on_board: Option<Outcome>) -> Option<Fault> {
        let real = on_board?;
        let (claimed, span) = self.claim.clone()?;
        if real == claimed {
            return None;
        }
        let message = format!(
            "the record claims {}, but the board shows {}",
            claimed.phrase(),
            real.phrase()
        );
        Some(Fault::new(Cause::ResultMismatch, message).at(span))
    }
}

/// The result and the ending, from the board and from what is said of the game.
pub(super) fn conclude(
    referee: &Referee,
    claim: Option<Outcome>,
    event: Option<EndingEvent>,
) -> (Option<Outcome>, Ending) {
    match (referee.position().outcome(), event) {
        (Some(Outcome::Draw), _) => (Some(Outcome::Draw), Ending::DoubleSurround),
        (Some(win), _) => (Some(win), Ending::Surround),
        _ if referee.outcome().is_some() => (Some(Outcome::Draw), Ending::Repetition),
        (_, Some(event)) => (Some(event.outcome), event.ending),
        _ if referee.is_repeated() && !matches!(claim, Some(Outcome::Win(_))) => {
            (Some(Outcome::Draw), Ending::Repetition)
        }
        _ if claim.is_some() => (claim, Ending::Declared),
        _ => (None, Ending::Unfinished),
    }
}

fn renumber(steps: &mut [PlayedMove], mut names: Renumbering) {
    for (piece, _) in steps.iter_mut().filter_map(|step| step.played.0.as_mut()) {
        *piece = names.rename(*piece);
    }
}
