//! The evaluation in floating point, fitted by stochastic gradient descent.

use fastrand::Rng;
use hivetool::training::{ACTIVATION_ONE, HIDDEN, INPUTS, LOGIT_ONE, Net};

use crate::play::Lesson;

const EPOCHS: usize = 6;
const FIRST_RATE: f32 = 0.012;
/// How far each step draws the weights that it touches toward 0, for each unit of the rate.
const DECAY: f32 = 0.0006;

type Row = [f32; 2 * HIDDEN];

pub struct Value {
    rows: Vec<Row>,
    linear: Vec<f32>,
    output: Row,
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

pub fn quantized(weight: f32, one: i32) -> i16 {
    (weight * one as f32).round() as i16
}

impl Value {
    pub fn new(random: &mut Rng) -> Self {
        let mut row = |mean: f32, spread: f32| -> Row {
            std::array::from_fn(|_| mean + spread * (random.f32() - 0.5))
        };
        Self {
            rows: (0..INPUTS).map(|_| row(0.004, 0.1)).collect(),
            linear: vec![0.0; INPUTS],
            output: row(0.0, 1.0),
        }
    }

    /// Gives the mean squared error of the last epoch.
    pub fn fit(&mut self, lessons: &[&Lesson], random: &mut Rng) -> f32 {
        let (mut order, mut error) = (lessons.to_vec(), 0.0);
        let steps = (EPOCHS * lessons.len()) as f32;
        for epoch in 0..EPOCHS {
            random.shuffle(&mut order);
            error = 0.0;
            for (step, lesson) in (epoch * lessons.len()..).zip(&order) {
                error +=
                    f64::from(self.learn(lesson, FIRST_RATE * (1.0 - step as f32 / steps)).powi(2));
            }
        }
        error as f32 / lessons.len() as f32
    }

    /// One step down the cross-entropy. Gives the error before it.
    fn learn(&mut self, lesson: &Lesson, rate: f32) -> f32 {
        // The other side's inputs see the two views the other way round.
        let swapped = |row: Row| -> Row { std::array::from_fn(|unit| row[unit ^ HIDDEN]) };
        let [(mover, mover_lead), (other, other_lead)] =
            lesson.inputs.each_ref().map(|inputs| self.sum(inputs));
        let other = swapped(other);
        let hidden: Row = std::array::from_fn(|unit| mover[unit] + other[unit]);
        let mut logit = mover_lead - other_lead;
        for (unit, weight) in hidden.iter().zip(&self.output) {
            logit += unit.clamp(0.0, 1.0) * weight;
        }
        let error = sigmoid(logit) - lesson.label;
        let step = rate * error;
        let is_live = |unit: usize| (0.0..1.0).contains(&hidden[unit]);
        let change: Row =
            std::array::from_fn(|unit| if is_live(unit) { step * self.output[unit] } else { 0.0 });
        for (weight, unit) in self.output.iter_mut().zip(hidden) {
            *weight -= step * unit.clamp(0.0, 1.0);
        }
        let kept = 1.0 - rate * DECAY;
        for (inputs, (change, step)) in
            lesson.inputs.iter().zip([(change, step), (swapped(change), -step)])
        {
            for input in inputs.iter().map(|&input| usize::from(input)) {
                for (weight, change) in self.rows[input].iter_mut().zip(&change) {
                    *weight = *weight * kept - change;
                }
                self.linear[input] -= step;
            }
        }
        error
    }

    fn sum(&self, inputs: &[u16]) -> (Row, f32) {
        let (mut sums, mut lead) = ([0.0; 2 * HIDDEN], 0.0);
        for input in inputs.iter().map(|&input| usize::from(input)) {
            sums.iter_mut().zip(&self.rows[input]).for_each(|(sum, weight)| *sum += weight);
            lead += self.linear[input];
        }
        (sums, lead)
    }

    pub fn to_net(&self, prior: Vec<i16>) -> Net {
        Net {
            rows: self
                .rows
                .iter()
                .map(|row| row.map(|weight| quantized(weight, ACTIVATION_ONE)))
                .collect(),
            linear: self.linear.iter().map(|&weight| quantized(weight, LOGIT_ONE)).collect(),
            output: self.output.map(|weight| quantized(weight, LOGIT_ONE)),
            prior,
        }
    }
}
