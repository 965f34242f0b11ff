//! The evaluation in floating point, fitted by stochastic gradient descent.

use std::array::from_fn;

use fastrand::Rng;
use hivetool::training::{ACTIVATION_ONE, HIDDEN, INPUTS, LOGIT_ONE, Net};
use multiversion::multiversion;

use super::example::Example;
use super::{Schedule, add_scaled, dot, sigmoid, to_integer, to_real};

/// How far an epoch draws a weight toward 0 if every example touches it, for each unit of the rate.
/// So the more examples there are, the more they count against it.
const DECAY: f32 = 600.0;

/// A number for each hidden unit of two views.
type Views = [[f32; HIDDEN]; 2];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row(Views);

pub struct Value {
    rows: Vec<Row>,
    linear: Vec<f32>,
    output: Views,
}

impl Value {
    pub fn of(net: &Net) -> Self {
        let real = |views: [[i16; HIDDEN]; 2], one| {
            views.map(|view| view.map(|weight| to_real(weight, one)))
        };
        Self {
            rows: net.rows.iter().map(|row| Row(real(row.hidden, ACTIVATION_ONE))).collect(),
            linear: net.linear.iter().map(|&weight| to_real(weight, LOGIT_ONE)).collect(),
            output: real(net.output, LOGIT_ONE),
        }
    }

    pub fn random(random: &mut Rng) -> Self {
        let mut views = |mean: f32, spread: f32| -> Views {
            from_fn(|_| from_fn(|_| mean + spread * (random.f32() - 0.5)))
        };
        let mut rows: Vec<_> = (0..INPUTS).map(|_| Row(views(0.003, 0.08))).collect();
        rows[0] = Row([[0.0; HIDDEN]; 2]);
        Self { rows, linear: vec![0.0; INPUTS], output: views(0.0, 0.7) }
    }

    pub fn store_in(&self, net: &mut Net) {
        let integers =
            |views: Views, one| views.map(|view| view.map(|weight| to_integer(weight, one)));
        for input in 0..INPUTS {
            net.rows[input].hidden = integers(self.rows[input].0, ACTIVATION_ONE);
            net.linear[input] = to_integer(self.linear[input], LOGIT_ONE);
        }
        net.output = integers(self.output, LOGIT_ONE);
    }

    pub fn squared_error(&self, examples: &[Example]) -> f64 {
        let error = |example: &Example| f64::from(self.forward(example).1 - example.label).powi(2);
        examples.iter().map(error).sum::<f64>() / examples.len() as f64
    }

    /// One epoch.
    pub fn fit(
        &mut self,
        examples: &[Example],
        rate_scales: &[f32],
        schedule: Schedule,
        random: &mut Rng,
    ) {
        let mut order: Vec<_> = examples.iter().collect();
        random.shuffle(&mut order);
        let decay = (DECAY / examples.len() as f32).min(0.005);
        for (step, example) in order.into_iter().enumerate() {
            learn(self, example, schedule.rate(step, examples.len()), decay, rate_scales);
        }
    }

    /// The hidden units before they are squared, and the mover's chance.
    #[inline(always)]
    fn forward(&self, example: &Example) -> (Views, f32) {
        let mut hidden = [[0.0; HIDDEN]; 2];
        let mut logit = 0.0;
        for (view, units) in hidden.iter_mut().enumerate() {
            let mut sums = [0.0; HIDDEN];
            for (side, inputs) in example.inputs().into_iter().enumerate() {
                for &input in inputs {
                    add_scaled(&mut sums, 1.0, &self.rows[usize::from(input)].0[view ^ side]);
                }
            }
            *units = sums.map(|unit| unit.clamp(0.0, 1.0));
            logit += dot(&units.map(|unit| unit * unit), &self.output[view]);
        }
        for (inputs, sign) in example.inputs().into_iter().zip([1.0, -1.0]) {
            logit +=
                sign * inputs.iter().map(|&input| self.linear[usize::from(input)]).sum::<f32>();
        }
        (hidden, sigmoid(logit))
    }
}

/// One step down the cross-entropy.
#[multiversion(targets("x86_64+avx2"))]
fn learn(value: &mut Value, example: &Example, rate: f32, decay: f32, rate_scales: &[f32]) {
    let (hidden, chance) = value.forward(example);
    let step = rate * (chance - example.label);
    for (view, units) in hidden.iter().enumerate() {
        let mut change = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            let active = units[unit];
            let slope = if active < 1.0 { 2.0 * active } else { 0.0 };
            change[unit] = step * value.output[view][unit] * slope;
            value.output[view][unit] -= step * active * active;
        }
        for (side, inputs) in example.inputs().into_iter().enumerate() {
            for input in inputs.iter().map(|&input| usize::from(input)) {
                let rate_scale = rate_scales[input];
                let kept = 1.0 - rate * rate_scale * decay;
                for (weight, change) in value.rows[input].0[view ^ side].iter_mut().zip(&change) {
                    *weight = *weight * kept - rate_scale * change;
                }
            }
        }
    }
    for (inputs, sign) in example.inputs().into_iter().zip([1.0, -1.0]) {
        for input in inputs.iter().map(|&input| usize::from(input)) {
            value.linear[input] -= sign * rate_scales[input] * step;
        }
    }
}
