//! A digest as JSON.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::form::Period;
use super::{Area, Digest, Finding, Form, Moment, Rate, Verdict};
use crate::analysis::{Score, merged};
use crate::review::Phase;
use crate::review::words::explanation;
use crate::text::rounded;

impl Serialize for Digest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let by_phase = |describe: &dyn Fn(Phase) -> Value| {
            Value::Object(
                Phase::ALL.into_iter().map(|own| (own.code().into(), describe(own))).collect(),
            )
        };
        let time = |phase| {
            self.pair(self.time.each_ref().map(|own| {
                json!({"moves": own.moves(phase), "median_seconds": own.median_seconds(phase)})
            }))
        };
        let period = |Period { first, last, forms }| {
            merged(
                json!({"from": first.to_string(), "to": last.to_string()}),
                self.pair(forms.map(form)),
            )
        };
        let [converting, clock] = [Area::Converting, Area::Clock].map(|area| self.comparison(area));
        let won = |own: Rate| json!({"games": own.out_of, "won": own.successes()});
        let saved = |opponent: Rate| json!({"games": opponent.out_of, "saved": opponent.failures});
        let [as_white, as_black] = self.by_color.map(form);
        let json = json!({
            "player": self.player,
            "nodes": self.options.nodes,
            "reviewed": self.games,
            "weaknesses": Vec::from_iter(self.weaknesses().iter().map(|own| own.area.code())),
            "areas": Vec::from_iter(self.findings.iter().map(|own| self.finding(own))),
            "overall": self.pair(self.forms.map(form)),
            "by_side": self.has_my.then(|| json!({"white": as_white, "black": as_black})),
            "by_phase": by_phase(&|phase| self.pair(self.by_phase[phase as usize].map(form))),
            "trend": Vec::from_iter(self.trend.periods().into_iter().map(period)),
            "winning_positions": self.pair([converting.my, converting.their].map(won)),
            "lost_positions": self.pair([converting.their, converting.my].map(saved)),
            "time": by_phase(&time),
            "lost_on_time": self.pair([clock.my, clock.their].map(|own| own.failures.into())),
            "worst": Vec::from_iter(self.worst.iter().map(moment)),
        });
        json.serialize(serializer)
    }
}

impl Digest {
    fn pair(&self, [first, second]: [Value; 2]) -> Value {
        if self.has_my {
            json!({"my": first, "their": second})
        } else {
            json!({"white": first, "black": second})
        }
    }

    fn finding(&self, Finding { area, comparison, examples }: &Finding) -> Value {
        let rate = |own: Rate| {
            let share = own.share().map(|share| rounded(share, 10));
            json!({"failures": own.failures, "out_of": own.out_of, "rate": share})
        };
        let head = json!({
            "area": area.code(),
            "description": area.phrase(),
            "unit": if area.is_of_games() { "games" } else { "moves" },
        });
        let tail = json!({
            "difference": Score::json(comparison.difference()),
            "verdict": comparison.verdict().filter(|_| self.has_my).map(Verdict::name),
            "examples": Vec::from_iter(examples.iter().map(moment)),
        });
        merged(merged(head, self.pair([comparison.my, comparison.their].map(rate))), tail)
    }
}

fn form(form: Form) -> Value {
    let [inaccuracies, mistakes, blunders] = form.grades;
    json!({
        "games": form.games,
        "moves": form.moves,
        "accuracy": form.accuracy().map(|accuracy| rounded(accuracy, 1)),
        "inaccuracies": inaccuracies,
        "mistakes": mistakes,
        "blunders": blunders,
    })
}

fn moment(moment: &Moment) -> Value {
    let (origin, position, judged) =
        (moment.review.game.address(), moment.position(), moment.mistake());
    json!({
        "source": &*origin.source,
        "index": origin.index,
        "ply": moment.ply,
        "position": position.to_string(),
        "move": judged.and_then(|own| own.played_move()).map(|played| position.spell(played)),
        "best": judged.and_then(|own| own.best.moves.first()).map(|&best| position.spell(best)),
        "loss": judged.map(|own| own.loss),
        "explanation": judged.and_then(|own| explanation(own, &position)),
    })
}
