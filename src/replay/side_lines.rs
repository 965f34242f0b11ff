//! Replays the side lines of a record. An illegal one is a warning, and leaves the game valid.

use crate::notation::explain_bad_move;
use crate::record::{
    Annotation, Annotations, Record, SideLine, Span, WarningKind, WrittenSideLine,
};
use crate::rules::{Move, PlayedMove, Position, Renumbering, Violation};

impl Record {
    /// Adds the record's side lines to its annotations, with pieces of one kind numbered in the
    /// order placed. The `steps` of the main line still have the record's own numbers.
    pub(super) fn attach_side_lines(&mut self, start: Position, steps: &[PlayedMove]) {
        let mut tree = SideLineTree::of(&self.branches);
        let moves: Vec<_> = steps.iter().map(|step| step.played).collect();
        let names = Renumbering::after(start.placed());
        tree.attach(None, (start, names), 0, &moves, &mut self.annotations);
        for (span, message) in tree.faults {
            self.warn_each(WarningKind::IllegalSideLine, span, message);
        }
    }
}

struct SideLineTree<'a> {
    branches: &'a [WrittenSideLine],
    /// The side lines that start from the main line, and then those that start from each side line.
    /// Each list is sorted by the ply that is replaced.
    children: Vec<Vec<usize>>,
    faults: Vec<(Span, String)>,
}

impl<'a> SideLineTree<'a> {
    fn of(branches: &'a [WrittenSideLine]) -> Self {
        let mut children = vec![Vec::new(); branches.len() + 1];
        for (number, branch) in branches.iter().enumerate() {
            children[slot(branch.parent)].push(number);
        }
        for list in &mut children {
            list.sort_by_key(|&number| branches[number].ply);
        }
        Self { branches, children, faults: Vec::new() }
    }

    /// Adds the side lines of `line` to `annotations`. `moves` are the legal moves of `line`, which
    /// start after `plies` plies. Returns those moves with their pieces renumbered.
    fn attach(
        &mut self,
        line: Option<usize>,
        (mut position, mut names): (Position, Renumbering),
        plies: usize,
        moves: &[Move],
        annotations: &mut Annotations,
    ) -> Vec<Move> {
        let mut children = self.children[slot(line)].clone().into_iter().peekable();
        let mut renamed = Vec::new();
        for (ply, &played) in (plies + 1..).zip(moves) {
            while let Some(child) = children.next_if(|&child| self.branches[child].ply == ply) {
                self.replay(child, (position.clone(), names.clone()), annotations);
            }
            position.play_unchecked(played);
            renamed.push(Move(played.0.map(|(piece, to)| (names.rename(piece), to))));
        }
        // The remaining side lines have no move to replace, so they become comments.
        let end = plies + moves.len();
        let is_cut = line.is_some_and(|number| moves.len() < self.branches[number].plies.len());
        if !is_cut {
            for child in children {
                annotations.push_comment(end, &self.text_from(child, 0));
            }
        }
        annotations.sort();
        renamed
    }

    /// Adds a branch to the annotations of its parent.
    fn replay(&mut self, number: usize, start: (Position, Renumbering), parent: &mut Annotations) {
        let branch = &self.branches[number];
        let moves = self.legal_moves(branch, start.0.clone());
        let end = branch.ply - 1 + moves.len();
        if moves.is_empty() {
            return parent.push_comment(branch.ply, &self.text_from(number, 0));
        }
        let mut annotations = Annotations::default();
        for (ply, annotation) in branch.annotations.iter().filter(|&(ply, _)| ply <= end) {
            annotations.push(ply, annotation.clone());
        }
        if moves.len() < branch.plies.len() {
            annotations.push_comment(end, &self.text_from(number, moves.len()));
        }
        let moves = self.attach(Some(number), start, branch.ply - 1, &moves, &mut annotations);
        parent.push(branch.ply, Annotation::SideLine(SideLine { moves, annotations }));
    }

    fn legal_moves(&mut self, branch: &WrittenSideLine, mut position: Position) -> Vec<Move> {
        let mut moves = Vec::new();
        for (ply, text) in &branch.plies {
            let resolved = ply.written.resolve(&position);
            match resolved.and_then(|played| position.play(played).map(|()| played)) {
                Ok(played) => moves.push(played),
                Err(rule) => {
                    let reason = match rule {
                        Violation::BadMove => explain_bad_move(text),
                        _ => rule.to_string(),
                    };
                    let number = branch.ply + moves.len();
                    let message =
                        format!("at ply {number} of a side line, {reason} [{}]", rule.code());
                    self.faults.push((ply.span(), message));
                    break;
                }
            }
        }
        moves
    }

    /// A branch as it was written, without its first plies, to be kept as a comment.
    fn text_from(&self, number: usize, skipped: usize) -> String {
        let branch = &self.branches[number];
        let remarks = |ply| {
            branch.annotations.after(ply).filter_map(|annotation| match annotation {
                Annotation::Mark(mark) => Some(mark.to_string()),
                Annotation::Comment(text) => Some(text.clone()),
                Annotation::Command(command) => Some(format!("({command})")),
                Annotation::SideLine(_) => None,
            })
        };
        let mut words = Vec::new();
        if skipped == 0 {
            words.extend(remarks(branch.ply - 1));
        }
        let children = self.children[slot(Some(number))].iter();
        let mut children =
            children.filter(|&&child| self.branches[child].ply >= branch.ply + skipped).peekable();
        for (ply, (_, text)) in (branch.ply..).zip(&branch.plies).skip(skipped) {
            words.push(format!("{ply}. {text}"));
            words.extend(remarks(ply));
            while let Some(&child) = children.next_if(|&&child| self.branches[child].ply == ply) {
                words.push(format!("({})", self.text_from(child, 0)));
            }
        }
        words.extend(children.map(|&child| self.text_from(child, 0)));
        words.join(" ")
    }
}

fn slot(line: Option<usize>) -> usize {
    line.map_or(0, |number| number + 1)
}
