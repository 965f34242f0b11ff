//! The kinds of reason, with their codes and their words.

/// Defines [`Topic`] from one line for each kind.
macro_rules! topics {
    ($($name:ident $code:literal $general:literal $particular:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Topic {
            $($name,)*
        }

        impl Topic {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub const fn code(self) -> &'static str {
                [$($code,)*][self as usize]
            }

            /// What such a move does, to follow "it".
            pub const fn general_phrase(self) -> &'static str {
                [$($general,)*][self as usize]
            }

            /// The same of one move, with `@` for the piece that it is about.
            pub const fn particular_phrase(self) -> &'static str {
                [$($particular,)*][self as usize]
            }
        }
    };
}

topics! {
    ClosesOwnRing "closes-own-ring" "surrounds the mover's own queen" "surrounds the mover's own queen",
    AllowsWin "allows-win" "allows a forced win" "allows a forced win",
    MissesWin "misses-win" "misses a forced win" "misses a forced win",
    Draws "draws" "lets the game be drawn" "lets the game be drawn",

    BeetleOnQueen "beetle-on-queen" "lets a piece onto the queen" "lets @ onto the queen",
    LosesDefence "loses-defence" "lets the queen's throw to safety be stopped" "lets @ be kept from throwing the queen to safety",
    QueenEscapes "queen-escapes" "lets the other queen get away" "lets @ get away",
    AllowsPin "allows-pin" "lets a strong piece be pinned" "lets @ be pinned",
    AllowsQueenPin "allows-queen-pin" "lets the queen be pinned" "lets @ be pinned",
    AllowsCover "allows-cover" "lets an important piece be covered" "lets @ be covered",
    AllowsAttack "allows-attack" "lets a piece close in on the queen" "lets @ close in on the queen",
    AllowsDefence "allows-defence" "lets the other queen get a defender" "lets @ stand ready to throw its queen to safety",
    Choked "choked" "lets every cell for a placement be blocked" "lets every cell for a placement be blocked",
    AllowsReply "allows-reply" "allows a strong reply" "allows a reply with @ that the better move prevents",

    GivesUpDefence "gives-up-defence" "gives up the queen's throw to safety" "leaves @ unable to throw the queen to safety",
    FreesAnt "frees-ant" "frees an ant" "frees @",
    FreesPiece "frees-piece" "frees another piece" "frees @",
    FreesQueen "frees-queen" "frees the other queen" "frees @",
    LeavesQueen "leaves-queen" "climbs off the other queen" "takes @ off the other queen",
    EasesAttack "eases-attack" "opens a cell beside the other queen" "opens a cell beside @",
    PinsOwn "pins-own" "pins a piece of the same side" "pins @, a piece of the same side",
    CrowdsQueen "crowds-queen" "crowds the mover's own queen" "gives @, the mover's own queen, another neighbour",

    MissesEscape "misses-escape" "misses the queen's escape" "misses the escape of @",
    MissesClimb "misses-climb" "misses a climb onto the queen or pillbug" "misses the climb onto @",
    MissesPin "misses-pin" "misses a pin" "misses the pin on @",
    MissesAttack "misses-attack" "misses the chance to close in" "misses the chance to close in on @",
    MissesDefence "misses-defence" "misses a defender for the queen" "misses the chance to have @ ready to throw the queen to safety",
    LeavesDefence "leaves-defence" "leaves the other queen her defender" "misses the chance to keep @ from throwing its queen to safety",
    MissesRelief "misses-relief" "leaves the queen crowded" "misses the chance to open a cell beside @",
    MissesFreeing "misses-freeing" "leaves a strong piece stuck" "misses the chance to free @",
    MissesBlock "misses-block" "leaves a dangerous piece free" "misses the chance to stop @ from moving",
    MissesApproach "misses-approach" "misses a climber's way to the other queen" "misses the chance to bring @ near the other queen",
    MissesDevelopment "misses-development" "is slow to bring in a strong piece" "misses the chance to bring @ into play",
}
