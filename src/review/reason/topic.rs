//! The kinds of reason, with their codes and their words.

/// A skill that several kinds of reason have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theme {
    Danger,
    Finishing,
    Defence,
    Defender,
    Attack,
    Pins,
    Mobility,
    Development,
}

/// Defines [`Topic`] from one line for each kind.
macro_rules! topics {
    ($($name:ident $theme:ident $code:literal $phrase:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Topic {
            $($name,)*
        }

        impl Topic {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub const fn code(self) -> &'static str {
                [$($code,)*][self as usize]
            }

            pub const fn theme(self) -> Theme {
                [$(Theme::$theme,)*][self as usize]
            }

            /// What the move does, to follow "it", with `@` for the piece that it is about.
            pub const fn phrase(self) -> &'static str {
                [$($phrase,)*][self as usize]
            }
        }
    };
}

topics! {
    ClosesOwnRing Danger "closes-own-ring" "surrounds the mover's own queen",
    AllowsWin Danger "allows-win" "allows a forced win",
    MissesWin Finishing "misses-win" "misses a forced win",
    Draws Finishing "draws" "lets the game be drawn",

    BeetleOnQueen Defence "beetle-on-queen" "lets @ onto the queen",
    LosesDefence Defender "loses-defence" "lets @ be kept from throwing the queen to safety",
    QueenEscapes Attack "queen-escapes" "lets @ get away",
    AllowsPin Mobility "allows-pin" "lets @ be pinned",
    AllowsQueenPin Defence "allows-queen-pin" "lets @ be pinned",
    AllowsCover Mobility "allows-cover" "lets @ be covered",
    AllowsAttack Defence "allows-attack" "lets @ crowd the queen more",
    AllowsDefence Attack "allows-defence" "lets @ stand ready to throw its queen to safety",
    Choked Mobility "choked" "lets every cell for a placement be blocked",
    AllowsReply Pins "allows-reply" "allows a reply with @ that the better move prevents",

    GivesUpDefence Defender "gives-up-defence" "leaves @ unable to throw the queen to safety",
    FreesAnt Pins "frees-ant" "frees @",
    FreesPiece Pins "frees-piece" "frees @",
    FreesQueen Attack "frees-queen" "frees @",
    LeavesQueen Attack "leaves-queen" "takes @ off the other queen",
    EasesAttack Attack "eases-attack" "opens a cell beside @",
    PinsOwn Mobility "pins-own" "pins @, a piece of the same side",
    CrowdsQueen Defence "crowds-queen" "gives @, the mover's own queen, another neighbour",

    MissesEscape Defence "misses-escape" "misses the escape of @",
    MissesClimb Attack "misses-climb" "misses the climb onto @",
    MissesPin Pins "misses-pin" "misses the pin on @",
    MissesAttack Attack "misses-attack" "misses the chance to close in on @",
    MissesDefence Defender "misses-defence" "misses the chance to have @ ready to throw the queen to safety",
    LeavesDefence Attack "leaves-defence" "misses the chance to keep @ from throwing its queen to safety",
    MissesRelief Defence "misses-relief" "misses the chance to open a cell beside @",
    MissesFreeing Mobility "misses-freeing" "misses the chance to free @",
    MissesBlock Pins "misses-block" "misses the chance to stop @ from moving",
    MissesApproach Attack "misses-approach" "misses the chance to bring @ near the other queen",
    MissesDevelopment Development "misses-development" "misses the chance to bring @ into play",
}
