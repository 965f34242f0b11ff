//! The headings of the tables that hivetool writes. Only these prove that a table is its own.

/// How the headings begin.
const STARTS: [&str; 7] = [
    "game,source,index",
    "source,index,status",
    "source,index,date,white,black,result,ending,plies",
    "source,index,ply,side",
    "source,index,white,black,result,white_accuracy",
    "player,games,wins,losses,draws,rating,rating_error",
    "rank,player,games,points,wins,draws,losses,performance",
];
/// The columns of `stats` and `openings`, which follow those of their keys.
const COUNTS: &str = "games,white,black,draw,unknown";

/// Whether these are the columns, or the keys, of a table that hivetool wrote.
pub(crate) fn is_own_heading(names: &[impl AsRef<str>]) -> bool {
    let has_at = |start: usize, heading: &str| {
        let mut names = names[start..].iter().map(AsRef::as_ref);
        heading.split(',').all(|own| names.next() == Some(own))
    };
    STARTS.iter().any(|heading| has_at(0, heading)) || (0..names.len()).any(|at| has_at(at, COUNTS))
}
