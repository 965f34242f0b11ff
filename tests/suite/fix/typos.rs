//! Each kind of typo that a person can make once in a scoresheet.

use std::ops::Range;

use fastrand::Rng;
use hivetool::{Bug, Game, Piece};

const MARKS: [(&str, &str); 6] =
    [("-", ""), ("/", ""), ("\\", ""), ("", "-"), ("", "/"), ("", "\\")];
const LOOK_ALIKES: [(&str, &str); 12] = [
    ("1", "l"),
    ("1", "I"),
    ("2", "Z"),
    ("Q", "O"),
    ("Q", "0"),
    ("S", "5"),
    ("B", "8"),
    ("G", "6"),
    ("w", "v"),
    ("-", "_"),
    ("/", "|"),
    ("/", "1"),
];

/// The plies of a game as they are typed, each with the index that its move number shows.
type Plies = Vec<(usize, String)>;

#[derive(Clone)]
pub struct Sheet(pub Plies);

/// The parts of a move such as `wA1 -bQ`.
pub struct Parts<'a> {
    piece: &'a str,
    before: &'a str,
    reference: &'a str,
    after: &'a str,
    /// The plies before this one.
    earlier: &'a [(usize, String)],
}

#[derive(Clone, Copy)]
pub enum Typo {
    /// Gives a wrong text for a move, unless the move allows no such typo.
    InMove(fn(&Parts, &mut Rng) -> Option<String>),
    /// Changes so many plies in a row. The move numbers show it.
    Shown(usize, fn(&mut Plies)),
    /// The same, but the move numbers run on.
    Hidden(usize, fn(&mut Plies)),
}

use Typo::{Hidden, InMove, Shown};

pub const KINDS: [(&str, Typo); 30] = [
    ("A wrong mark", InMove(wrong_mark)),
    ("A missing mark", InMove(missing_mark)),
    ("A mark on the wrong side", InMove(mark_on_wrong_side)),
    ("A wrong colour", InMove(wrong_colour)),
    ("A wrong number", InMove(wrong_number)),
    ("A missing number", InMove(missing_number)),
    ("A wrong kind", InMove(wrong_kind)),
    ("Another piece as the mover", InMove(other_mover)),
    ("Another piece as the reference", InMove(other_reference)),
    ("Another reference and another mark", InMove(other_place)),
    ("Mover and reference swapped", InMove(swapped_pieces)),
    ("No reference", InMove(|parts, _| Some(parts.piece.into()))),
    ("A missing space", InMove(|parts, _| Some(parts.text().replace(' ', "")))),
    ("An extra space", InMove(extra_space)),
    ("A look-alike, such as `l` for `1`", InMove(look_alike)),
    ("A character left out", InMove(missing_character)),
    ("A character doubled", InMove(doubled_character)),
    ("Two characters swapped", InMove(swapped_characters)),
    ("A ply left out", Hidden(1, Vec::clear)),
    ("A ply left out, numbers show it", Shown(1, Vec::clear)),
    ("Two plies left out", Hidden(2, Vec::clear)),
    ("Two plies left out, numbers show it", Shown(2, Vec::clear)),
    ("Four plies left out", Hidden(4, Vec::clear)),
    ("A ply doubled", Hidden(1, |plies| plies.extend_from_within(..))),
    ("Two plies doubled", Hidden(2, |plies| plies.extend_from_within(..))),
    ("Two plies doubled, numbers show it", Shown(2, |plies| plies.extend_from_within(..))),
    ("Two plies swapped", Hidden(2, |plies| plies.swap(0, 1))),
    ("Two plies of one side swapped", Hidden(3, |plies| plies.swap(0, 2))),
    ("Two pairs swapped", Hidden(4, |plies| plies.rotate_left(2))),
    ("Two pairs swapped, numbers show it", Shown(4, |plies| plies.rotate_left(2))),
];

/// One of the first seven kinds: a typo in a mark, a colour, a number or a kind.
pub const COMMON: Typo = InMove(|parts, random| match KINDS[random.usize(..7)].1 {
    InMove(mistype) => mistype(parts, random),
    _ => None,
});

impl Sheet {
    pub fn of(game: &Game) -> Self {
        let moves = game.positions().zip(game.moves()).map(|(at, played)| at.spell(played));
        Self(moves.enumerate().collect())
    }

    /// Makes a typo in so many different places. Only a typo in a move can be made more than once.
    pub fn with(mut self, typo: Typo, count: usize, random: &mut Rng) -> Self {
        let mut places: Vec<_> = (0..self.0.len()).collect();
        random.shuffle(&mut places);
        let original = self.clone();
        let made = places.into_iter().filter_map(|at| original.mistyped(typo, at, random));
        for (range, plies) in made.take(count) {
            self.0.splice(range, plies);
        }
        if let Hidden(..) = typo {
            self.0.iter_mut().enumerate().for_each(|(index, ply)| ply.0 = index);
        }
        self
    }

    /// The plies that a typo at this index changes, and what they become.
    fn mistyped(&self, typo: Typo, at: usize, random: &mut Rng) -> Option<(Range<usize>, Plies)> {
        match typo {
            InMove(mistype) => {
                let parts = Parts::of(&self.0[at].1, &self.0[..at])?;
                let mut texts = (0..20).filter_map(|_| mistype(&parts, random));
                Some((at..at + 1, vec![(at, texts.find(|text| *text != parts.text())?)]))
            }
            // A numbered line starts with White's ply.
            Shown(2.., _) if at % 2 == 1 => None,
            Shown(length, change) | Hidden(length, change) => {
                let mut plies = self.0.get(at..at + length)?.to_vec();
                change(&mut plies);
                Some((at..at + length, plies))
            }
        }
    }
}

impl<'a> Parts<'a> {
    fn of(text: &'a str, earlier: &'a [(usize, String)]) -> Option<Self> {
        let (piece, place) = text.split_once(' ')?;
        let reference = place.trim_matches(['-', '/', '\\']);
        let (before, after) = place.split_once(reference)?;
        Some(Self { piece, before, reference, after, earlier })
    }

    fn text(&self) -> String {
        format!("{} {}{}{}", self.piece, self.before, self.reference, self.after)
    }

    /// Gives the mover or the reference another name.
    fn renamed(
        &self,
        random: &mut Rng,
        rename: impl Fn(Piece, &mut Rng) -> Option<String>,
    ) -> Option<String> {
        Some(if random.bool() {
            Parts { piece: &rename(self.piece.parse().ok()?, random)?, ..*self }.text()
        } else {
            Parts { reference: &rename(self.reference.parse().ok()?, random)?, ..*self }.text()
        })
    }

    fn piece_on_board(&self, random: &mut Rng) -> Option<&'a str> {
        let mut names: Vec<_> =
            self.earlier.iter().filter_map(|(_, text)| text.split(' ').next()).collect();
        names.retain(|&name| name != "pass");
        names.sort_unstable();
        names.dedup();
        random.choice(names)
    }

    /// Changes the characters at a random index.
    fn retyped(&self, random: &mut Rng, change: fn(&mut Vec<char>, usize)) -> Option<String> {
        let mut characters: Vec<_> = self.text().chars().collect();
        let at = random.usize(..characters.len());
        change(&mut characters, at);
        Some(characters.into_iter().collect())
    }
}

fn wrong_mark(parts: &Parts, random: &mut Rng) -> Option<String> {
    let (before, after) = random.choice(MARKS)?;
    Some(Parts { before, after, ..*parts }.text())
}

fn missing_mark(parts: &Parts, _: &mut Rng) -> Option<String> {
    Some(Parts { before: "", after: "", ..*parts }.text())
}

fn mark_on_wrong_side(parts: &Parts, _: &mut Rng) -> Option<String> {
    Some(Parts { before: parts.after, after: parts.before, ..*parts }.text())
}

fn wrong_colour(parts: &Parts, random: &mut Rng) -> Option<String> {
    parts.renamed(random, |piece, _| {
        Some(Piece::new(piece.color().opponent(), piece.bug(), piece.number())?.to_string())
    })
}

fn wrong_number(parts: &Parts, random: &mut Rng) -> Option<String> {
    parts.renamed(random, |piece, random| {
        Some(Piece::new(piece.color(), piece.bug(), random.u8(1..=3))?.to_string())
    })
}

fn missing_number(parts: &Parts, random: &mut Rng) -> Option<String> {
    parts.renamed(random, |piece, _| Some(piece.to_string()[..2].into()))
}

fn wrong_kind(parts: &Parts, random: &mut Rng) -> Option<String> {
    parts.renamed(random, |piece, random| {
        let bug = random.choice(Bug::ALL)?;
        Some(Piece::new(piece.color(), bug, piece.number().min(bug.count()))?.to_string())
    })
}

fn other_mover(parts: &Parts, random: &mut Rng) -> Option<String> {
    Some(Parts { piece: parts.piece_on_board(random)?, ..*parts }.text())
}

fn other_reference(parts: &Parts, random: &mut Rng) -> Option<String> {
    Some(Parts { reference: parts.piece_on_board(random)?, ..*parts }.text())
}

fn other_place(parts: &Parts, random: &mut Rng) -> Option<String> {
    wrong_mark(&Parts { reference: parts.piece_on_board(random)?, ..*parts }, random)
}

fn swapped_pieces(parts: &Parts, _: &mut Rng) -> Option<String> {
    Some(Parts { piece: parts.reference, reference: parts.piece, ..*parts }.text())
}

fn extra_space(parts: &Parts, random: &mut Rng) -> Option<String> {
    parts.retyped(random, |text, at| text.insert(at.max(1), ' '))
}

fn look_alike(parts: &Parts, random: &mut Rng) -> Option<String> {
    let (right, wrong) = random.choice(LOOK_ALIKES)?;
    let mut text = parts.text();
    let places: Vec<_> = text.match_indices(right).map(|(at, _)| at).collect();
    let at = random.choice(places)?;
    text.replace_range(at..=at, wrong);
    Some(text)
}

fn missing_character(parts: &Parts, random: &mut Rng) -> Option<String> {
    parts.retyped(random, |text, at| _ = text.remove(at))
}

fn doubled_character(parts: &Parts, random: &mut Rng) -> Option<String> {
    parts.retyped(random, |text, at| text.insert(at, text[at]))
}

fn swapped_characters(parts: &Parts, random: &mut Rng) -> Option<String> {
    parts.retyped(random, |text, at| text.swap(at.saturating_sub(1), at))
}
