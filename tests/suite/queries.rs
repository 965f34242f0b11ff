//! Queries against a plain evaluation on the slow model, and their errors.

use std::collections::BTreeSet;

use fastrand::Rng;
use hivetool::{Bug, Color, Format, Game, Outcome, Piece, Query, Variant};

use crate::features::move_of;
use crate::model::{Model, all_pieces, neighbours};
use crate::support::{ROOT, SHORT, pipe, random_game, run};

const COLORS: [Color; 2] = [Color::White, Color::Black];

/// A position of the model, with all that is slow to find out.
struct Moment {
    model: Model,
    last: Option<(Piece, &'static str)>,
    pinned: BTreeSet<Piece>,
    true_pins: BTreeSet<Piece>,
    movable: BTreeSet<Piece>,
}

struct Played {
    game: Game,
    moments: Vec<Moment>,
}

impl Played {
    fn new(game: Game) -> Self {
        let rows = pipe(
            "export - --frame game --columns move_piece,move_to_q,move_to_r",
            game.to_text(Format::Uhp),
        )
        .rows();
        let mut model = Model::new(game.variant(), false);
        let mut last = None;
        let mut moments = Vec::new();
        for row in rows {
            let movable = COLORS.into_iter().flat_map(|color| model.movable(color)).collect();
            let pinned = model.pinned_pieces();
            let true_pins = model.true_pins();
            moments.push(Moment { model: model.clone(), last, pinned, true_pins, movable });
            last = move_of(&row).map(|(piece, _)| (piece, model.kind_of(move_of(&row))));
            model.play(move_of(&row));
        }
        Self { game, moments }
    }
}

type Pieces = Box<dyn Fn(&Played, Color, usize) -> BTreeSet<Piece>>;
/// The answer at each ply.
type Condition = Box<dyn Fn(&Played, Color) -> Vec<bool>>;
type PieceTest = Box<dyn Fn(&Played, Color, usize, Piece) -> bool>;

fn side(name: &str, my: Color) -> Color {
    match name {
        "white" => Color::White,
        "black" => Color::Black,
        "my" => my,
        _ => my.opponent(),
    }
}

fn has_state(state: &str, at: &Moment, piece: Piece) -> bool {
    let place = at.model.place_of(piece);
    match state {
        "pinned" => at.pinned.contains(&piece),
        "truly pinned" => at.true_pins.contains(&piece),
        "movable" => at.movable.contains(&piece),
        "covered" => place.is_some_and(|hex| at.model.top(hex) != Some(piece)),
        "aloft" => place.is_some_and(|hex| at.model.stacks[&hex][0] != piece),
        "in hand" => place.is_none(),
        "placed" => at.last == Some((piece, "place")),
        "moved" => at.last == Some((piece, "move")),
        _ => at.last == Some((piece, "throw")),
    }
}

fn stands(relation: &str, model: &Model, piece: Piece, other: Piece) -> bool {
    let Some((here, there)) = model.place_of(piece).zip(model.place_of(other)) else {
        return false;
    };
    let level = |wanted| model.stacks[&here].iter().position(|&own| own == wanted);
    match relation {
        "on" => here == there && level(piece) > level(other),
        "under" => here == there && level(piece) < level(other),
        _ => neighbours(here).contains(&there),
    }
}

fn random_pieces(depth: u32, random: &mut Rng) -> (String, Pieces) {
    let owner = random.choice(["", "white", "black", "my", "their"]).unwrap();
    let bug = random.choice(Bug::ALL).filter(|_| random.u8(..3) > 0);
    let kind = bug.map_or("piece".into(), |bug| bug.to_string());
    let mut text = format!("{owner} {kind}{}", random.choice(["", "s"]).unwrap());
    let mut tests = Vec::<PieceTest>::new();
    let mut is_in_hand = false;
    for left in (0..random.u8(..3)).rev() {
        let is_wanted = random.u8(..4) > 0;
        text += if is_wanted { " " } else { " not " };
        if depth > 0 && random.u8(..3) == 0 {
            let relation = random.choice(["on", "under", "beside", "beside"]).unwrap();
            let (inner, others) = random_pieces(depth - 1, random);
            text += &if left > 0 {
                format!("{relation} ({inner})")
            } else {
                format!("{relation} {inner}")
            };
            tests.push(Box::new(move |played, my, ply, piece| {
                let model = &played.moments[ply].model;
                others(played, my, ply)
                    .into_iter()
                    .any(|other| stands(relation, model, piece, other))
                    == is_wanted
            }));
        } else {
            let states = [
                "pinned",
                "truly pinned",
                "movable",
                "covered",
                "aloft",
                "in hand",
                "placed",
                "moved",
                "thrown",
            ];
            let state = random.choice(states).unwrap();
            is_in_hand |= state == "in hand" && is_wanted;
            text += state;
            tests.push(Box::new(move |played, _, ply, piece| {
                has_state(state, &played.moments[ply], piece) == is_wanted
            }));
        }
    }
    let all = all_pieces();
    let select = move |played: &Played, my, ply: usize| {
        let fits = |piece: &Piece| {
            (owner.is_empty() || piece.color() == side(owner, my))
                && bug.is_none_or(|bug| bug == piece.bug())
                && played.game.variant().has(piece.bug())
                && played.moments[ply].model.place_of(*piece).is_none() == is_in_hand
                && tests.iter().all(|test| test(played, my, ply, *piece))
        };
        all.iter().copied().filter(fits).collect()
    };
    (text, Box::new(select))
}

fn at_each_ply(holds: impl Fn(&Played, Color, usize) -> bool + 'static) -> Condition {
    Box::new(move |played, my| {
        (0..played.moments.len()).map(|ply| holds(played, my, ply)).collect()
    })
}

fn random_comparison(random: &mut Rng) -> (String, Condition) {
    type Number = Box<dyn Fn(&Played, Color, usize) -> Option<usize>>;
    let (name, most, number): (String, usize, Number) = match random.u8(..5) {
        0 => ("ply".into(), 40, Box::new(|_, _, ply| Some(ply))),
        1 => ("plies".into(), 50, Box::new(|played, _, _| Some(played.game.plies()))),
        2 => {
            let owner = random.choice(["white", "my", "their"]).unwrap();
            let crowd = move |played: &Played, my, ply: usize| {
                let model = &played.moments[ply].model;
                Some(
                    neighbours(model.queen(side(owner, my))?)
                        .iter()
                        .filter(|&&hex| model.height(hex) > 0)
                        .count(),
                )
            };
            (format!("{owner}_queen_neighbours"), 6, Box::new(crowd))
        }
        _ => {
            let (text, pieces) = random_pieces(1, random);
            (
                format!("count({text})"),
                3,
                Box::new(move |played, my, ply| Some(pieces(played, my, ply).len())),
            )
        }
    };
    let signs = [
        ("=", "=", 2),
        ("!=", "!=", 5),
        ("<", ">", 1),
        ("<=", ">=", 3),
        (">", "<", 4),
        (">=", "<=", 6),
    ];
    let (sign, mirrored, accepted) = random.choice(signs).unwrap();
    let bound = random.usize(..=most);
    let text = if random.bool() {
        format!("{name} {sign} {bound}")
    } else {
        format!("{bound}{mirrored}{name}")
    };
    let accepts = move |value: usize| accepted >> (value.cmp(&bound) as i8 + 1) & 1 == 1;
    (text, at_each_ply(move |played, my, ply| number(played, my, ply).is_some_and(accepts)))
}

/// A query, how tightly it binds, and its plain meaning.
fn random_query(depth: u32, random: &mut Rng) -> (String, u8, Condition) {
    let choice = if depth == 0 { random.u8(..5) } else { random.u8(3..12) };
    let part = |least: u8, random: &mut Rng| {
        let (text, binding, condition) = random_query(depth - 1, random);
        (if binding < least { format!("({text})") } else { text }, condition)
    };
    match choice {
        0 => (
            "won".into(),
            4,
            at_each_ply(|played, my, _| played.game.result() == Some(Outcome::Win(my))),
        ),
        1 | 3 => {
            let (text, pieces) = random_pieces(2, random);
            (text, 4, at_each_ply(move |played, my, ply| !pieces(played, my, ply).is_empty()))
        }
        2 | 4 => {
            let (text, condition) = random_comparison(random);
            (text, 4, condition)
        }
        5 => {
            let (text, inner) = part(3, random);
            (
                format!("not {text}"),
                3,
                Box::new(move |played, my| inner(played, my).iter().map(|holds| !holds).collect()),
            )
        }
        6 => {
            let (text, inner) = part(0, random);
            let ever = move |played: &Played, my| {
                vec![inner(played, my).contains(&true); played.moments.len()]
            };
            (format!("ever({text})"), 4, Box::new(ever))
        }
        _ => {
            let binding = [0, 0, 1, 2, 2][usize::from(choice - 7)];
            let (first, left) = part(binding, random);
            let (second, right) = part(binding + 1, random);
            let joined = move |played: &Played, my| {
                let left = left(played, my);
                let right = right(played, my);
                let holds = |ply: usize| match binding {
                    0 => right[ply] && left[..ply].contains(&true),
                    1 => left[ply] || right[ply],
                    _ => left[ply] && right[ply],
                };
                (0..left.len()).map(holds).collect()
            };
            (
                format!("{first} {} {second}", ["then", "OR", "and"][usize::from(binding)]),
                binding,
                Box::new(joined),
            )
        }
    }
}

#[test]
fn random_queries_agree_with_a_plain_evaluation() {
    let mut random = Rng::with_seed(12);
    let variants = [Variant::BASE, Variant::FULL, Variant::FULL, Variant::FULL, Variant::FULL];
    let games = variants.map(|variant| Played::new(random_game(variant, 50, &mut random)));
    let mut hits = 0;
    let mut misses = 0;
    for round in 0..600 {
        let (text, _, condition) = random_query(round % 4, &mut random);
        let query: Query = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        let played = &games[round as usize % games.len()];
        let firsts = COLORS.map(|my| {
            let answers = condition(played, my);
            let plies: Vec<_> = (0..answers.len()).filter(|&ply| answers[ply]).collect();
            let found: Vec<_> =
                query.matches(&played.game, Some(my)).iter().map(|found| found.ply()).collect();
            assert_eq!(found, plies, "{text}, for {my}");
            plies.first().map(|&ply| (ply, my))
        });
        let found = query.first_match(&played.game, None);
        let found = found.map(|found| (found.ply(), found.side().unwrap_or(Color::White)));
        assert_eq!(found, firsts.into_iter().flatten().min(), "{text}");
        hits += u32::from(found.is_some_and(|(ply, _)| ply > 0));
        misses += u32::from(found.is_none());
    }
    assert!(hits > 100 && misses > 100, "{hits} and {misses}");
}

#[test]
fn facts_compare_by_their_kind() {
    let game = "[White \"Zoë O'Neil\"]\n[Event \"Spring Cup\"]\n[Round \"10\"]\n[Date \"2024.03.??\"]\n[Result \"1-0\"]\n\
                [GameType \"Base+MLP\"]\n1. wL 2. bP wL- 3. wQ \\wL 4. bQ bP\\ 5. wA1 -wL {Well met} 6. bA1 bQ- 7. wA1 -wQ\n";
    let game: Game = game.parse().unwrap();
    let first = |text: &str| {
        text.parse::<Query>().unwrap().first_match(&game, None).map(|found| found.ply())
    };
    let at_once = [
        "result = white",
        "white = result",
        "result = my and won",
        "WHITE = 'zoË o''neil'",
        "event = “spring cup”",
        "tag(Round) >= 5 and round = 10 and round > '9'",
        "date = 2024 and date >= '2024-03' and date < 2024-04-01",
        "variant = mlp and variant = Base+MLP",
        "opening = l-p and shape = Z",
        "not tournament and forfeit = false",
        "ending != double-surround",
        "result = side_to_move",
        "plies > -1.5",
        "not black = x",
    ];
    for text in at_once {
        assert_eq!(first(text), Some(0), "{text}");
    }
    let never = [
        "black != x",
        "white_rating != 5",
        "tag(Nothing) != 1",
        "date >= 2024-03-02",
        "date != 2024-03-09",
        "tag(Event) > 1",
        "drew",
    ];
    for text in never {
        assert_eq!(first(text), None, "{text}");
    }
    let later = [
        ("move = 'wA1 /wQ'", 4),
        ("last_move = 'wa1 -wL'", 5),
        ("move = 'wA1 \\wA1'", 6),
        ("comment = 'well met'", 5),
        ("move_kind = move", 6),
        ("resting = bQ", 4),
        ("(ant beside queen) moved", 7),
        ("ant beside queen placed", 99),
    ];
    for (text, ply) in later {
        assert_eq!(first(text).unwrap_or(99), ply, "{text}");
    }
}

#[test]
fn an_error_points_at_the_word_and_suggests_the_nearest() {
    let errors = [
        ("my qeen thrown", "qeen", "did you mean `queen`"),
        ("my queen throwed", "throwed", "did you mean `thrown`"),
        ("thier queen", "thier", "did you mean `their`"),
        ("my mobility > 3", "mobility", "did you mean `my_mobility`"),
        ("ply < 9 adn won", "adn", "did you mean `and`"),
        ("plys_left < 9", "plys_left", "did you mean `plies_left`"),
        ("result = whit", "whit", "did you mean `white`"),
        ("ply = 'ten'", "ply = 'ten'", "cannot be compared"),
        ("ply = white", "ply = white", "cannot be compared"),
        ("event > 3", "event > 3", "cannot be compared"),
        ("won = 1", "won = 1", "cannot be compared"),
        ("result = ending", "ending", "no value of `result`"),
        ("result < draw", "result < draw", "no order"),
        ("1 = 1", "1 = 1", "neither side"),
        ("rings", "rings", "not true or false"),
        ("my ant > 2", ">", "count(...)"),
        ("date > soon", "soon", "date"),
        ("event = 'open", "'", "never closed"),
        ("(won", "", "`)` must come"),
        ("won)", ")", "closes nothing"),
        ("won && lost", "&", "`and`"),
        ("", "", "must come"),
        ("split = train", "split", "--split"),
    ];
    for (text, word, hint) in errors {
        let error = text.parse::<Query>().unwrap_err();
        assert!(
            &text[error.span()] == word && error.to_string().contains(hint),
            "{text}: {error:?}"
        );
    }
    pipe("games - --where 'won and my qeen'", SHORT)
        .refused("won and my qeen\n  |            ^^^^");
}

#[test]
fn a_query_may_have_64_kib_and_nest_128_deep() {
    let game: Game = SHORT.parse().unwrap();
    for (opening, closing) in
        [("(", ")"), ("not ", ""), ("ever(", ")"), ("piece beside ", ""), ("(piece then ", ")")]
    {
        let nested = |depth| {
            format!("{}piece{}", opening.repeat(depth), closing.repeat(depth)).parse::<Query>()
        };
        nested(128).unwrap().first_match(&game, None);
        assert!(nested(129).unwrap_err().to_string().contains("128 deep"));
    }
    let long = format!("{}won", "ant then ".repeat(7281));
    assert_eq!(format!("{long:65535} ").parse::<Query>().unwrap().first_match(&game, None), None);
    assert!(format!("{long:65535}  ").parse::<Query>().unwrap_err().to_string().contains("64 KiB"));
}

/// A `board` block has a position, a query that holds in it, and its picture.
#[test]
fn the_boards_of_the_manual_show_their_patterns() {
    let page = std::fs::read_to_string(format!("{ROOT}/docs/queries.md")).unwrap();
    let blocks: Vec<_> =
        page.split("```board ").skip(1).map(|rest| rest.split("\n```").next().unwrap()).collect();
    assert!(blocks.len() >= 8);
    for block in blocks {
        let [position, query, picture] = block.splitn(3, '\n').collect::<Vec<_>>()[..] else {
            panic!("{block}")
        };
        assert_eq!(
            pipe(&format!("export - --where '{query}'"), position).rows().len(),
            1,
            "{query}"
        );
        assert!(run(&format!("show --from '{position}'")).out.contains(picture), "{query}");
    }
}
