//! `--tiebreak` and `--system`.

use super::one_of;
use crate::analysis::standings::{System, Tiebreak};
use crate::cli::Failure;

#[derive(clap::Args)]
pub(in crate::cli) struct Ranking {
    /// How players with equal points are ranked, joined by commas [default: h2h,black_wins,sb]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = one_of(Tiebreak::ALL, Tiebreak::name))]
    tiebreak: Vec<Tiebreak>,
    /// How the players were paired [default: a round robin if four pairs in five have met]
    #[arg(long, value_parser = one_of(System::ALL, System::name), ignore_case = true)]
    pub system: Option<System>,
}

impl Ranking {
    pub fn tiebreaks(&self) -> Result<&[Tiebreak], Failure> {
        let mut places = self.tiebreak.iter().enumerate();
        if let Some((_, twice)) = places.find(|&(place, own)| self.tiebreak[..place].contains(own))
        {
            return Err(Failure::of_flag("--tiebreak", format!("{} is given twice", twice.name())));
        }
        Ok(if self.tiebreak.is_empty() { &Tiebreak::USUAL } else { &self.tiebreak })
    }

    pub fn is_given(&self) -> bool {
        !self.tiebreak.is_empty() || self.system.is_some()
    }
}
