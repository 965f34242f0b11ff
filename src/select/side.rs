//! A side as a fact or a query names it.

use crate::rules::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NamedSide {
    White,
    Black,
    My,
    Their,
}

impl NamedSide {
    pub const ALL: [Self; 4] = [Self::White, Self::Black, Self::My, Self::Their];

    pub const fn name(self) -> &'static str {
        ["white", "black", "my", "their"][self as usize]
    }

    pub const fn is_relative(self) -> bool {
        matches!(self, Self::My | Self::Their)
    }

    pub const fn color(self, my: Color) -> Color {
        match self {
            Self::White => Color::White,
            Self::Black => Color::Black,
            Self::My => my,
            Self::Their => my.opponent(),
        }
    }
}
