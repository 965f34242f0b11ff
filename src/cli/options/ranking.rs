//! How an event is ranked.

use super::one_of;
use crate::analysis::standings::{Regulations, Scoring, System, Tiebreak};
use crate::cli::Failure;

#[derive(clap::Args)]
pub(in crate::cli) struct Ranking {
    /// What is worth a point; a match is all games of one pair in one round [default: games]
    #[arg(long, value_name = "UNIT", value_parser = one_of(Scoring::ALL, Scoring::name), ignore_case = true)]
    score: Option<Scoring>,
    /// How players with equal points are ranked, joined by commas [default: h2h,black_wins,sb]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = one_of(Tiebreak::ALL, Tiebreak::name))]
    tiebreak: Vec<Tiebreak>,
    /// How the players were paired [default: a round robin if four pairs in five have met]
    #[arg(long, value_parser = one_of(System::ALL, System::name), ignore_case = true)]
    system: Option<System>,
    /// A player who left the event, so that missing games are not reported; may be repeated
    #[arg(long, value_name = "NAME")]
    withdrawn: Vec<String>,
}

impl Ranking {
    pub fn regulations(&self) -> Result<Regulations, Failure> {
        Tiebreak::check_list(&self.tiebreak)?;
        let mut regulations = Regulations::new().scoring(self.score.unwrap_or_default());
        if !self.tiebreak.is_empty() {
            regulations = regulations.tiebreaks(&self.tiebreak);
        }
        if let Some(system) = self.system {
            regulations = regulations.system(system);
        }
        Ok(self.withdrawn.iter().fold(regulations, |regulations, name| regulations.withdrawn(name)))
    }

    pub fn is_given(&self) -> bool {
        self.score.is_some()
            || !self.tiebreak.is_empty()
            || self.system.is_some()
            || !self.withdrawn.is_empty()
    }
}
