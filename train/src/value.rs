//! The evaluation in floating point, fitted by stochastic gradient descent.

use std::array::from_fn;

use fastrand::Rng;
use hivetool::Position;
use hivetool::training::{ACTIVATION_ONE, HIDDEN, INPUTS, LOGIT_ONE, Net, each_input};

const FIRST_RATE: f32 = 0.012;
/// How far a pass over the lessons draws a weight toward 0 if every lesson touches it, for each unit
/// of the rate. So the more lessons there are, the more they count against it.
const DECAY: f32 = 600.0;

type Row = [f32; 2 * HIDDEN];

/// A position's inputs for the side to move and for the other, and the mover's expected score.
pub struct Lesson {
    inputs: [Box<[u16]>; 2],
    label: f32,
}

impl Lesson {
    pub fn new(position: &Position, label: f32) -> Self {
        let mut inputs = [Vec::new(), Vec::new()];
        each_input(position, |side, input| inputs[side].push(input as u16));
        Self { inputs: inputs.map(Vec::into_boxed_slice), label }
    }
}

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

/// The other side's inputs see the two views the other way round.
fn swapped(mut row: Row) -> Row {
    let (own, other) = row.split_at_mut(HIDDEN);
    own.swap_with_slice(other);
    row
}

/// For each input, what its steps are multiplied by. A rare one takes longer ones.
fn paces(lessons: &[&Lesson]) -> Vec<f32> {
    let mut counts = vec![0_u32; INPUTS];
    for &input in lessons.iter().flat_map(|lesson| lesson.inputs.iter().flatten()) {
        counts[usize::from(input)] += 1;
    }
    let pace = |count| (0.1 / (count as f32 / lessons.len() as f32 + 0.01)).sqrt().sqrt();
    counts.into_iter().map(pace).collect()
}

impl Value {
    pub fn new(random: &mut Rng) -> Self {
        let mut row =
            |mean: f32, spread: f32| -> Row { from_fn(|_| mean + spread * (random.f32() - 0.5)) };
        Self {
            rows: (0..INPUTS).map(|_| row(0.004, 0.1)).collect(),
            linear: vec![0.0; INPUTS],
            output: row(0.0, 1.0),
        }
    }

    /// Gives the mean squared error of the last epoch.
    pub fn fit(&mut self, lessons: &[&Lesson], epochs: usize, random: &mut Rng) -> f32 {
        let (mut order, mut error) = (lessons.to_vec(), 0.0);
        let (paces, steps) = (paces(lessons), (epochs * lessons.len()) as f32);
        let decay = (DECAY / lessons.len() as f32).min(0.005);
        for epoch in 0..epochs {
            random.shuffle(&mut order);
            error = 0.0;
            for (step, lesson) in (epoch * lessons.len()..).zip(&order) {
                let rate = FIRST_RATE * (1.0 - step as f32 / steps);
                error += f64::from(self.learn(lesson, rate, decay, &paces).powi(2));
            }
        }
        error as f32 / lessons.len() as f32
    }

    /// One step down the cross-entropy. Gives the error before it.
    fn learn(&mut self, lesson: &Lesson, rate: f32, decay: f32, paces: &[f32]) -> f32 {
        let [(mover, mover_lead), (other, other_lead)] =
            lesson.inputs.each_ref().map(|inputs| self.sum(inputs));
        let other = swapped(other);
        let hidden: Row = from_fn(|unit| (mover[unit] + other[unit]).clamp(0.0, 1.0));
        let active: Row = hidden.map(|unit| unit * unit);
        let logit: f32 = active.iter().zip(&self.output).map(|(unit, weight)| unit * weight).sum();
        let error = sigmoid(logit + mover_lead - other_lead) - lesson.label;
        let step = rate * error;
        let slope = |unit: f32| if unit < 1.0 { 2.0 * unit } else { 0.0 };
        let change: Row = from_fn(|unit| step * self.output[unit] * slope(hidden[unit]));
        for (weight, unit) in self.output.iter_mut().zip(active) {
            *weight -= step * unit;
        }
        for (inputs, (change, step)) in
            lesson.inputs.iter().zip([(change, step), (swapped(change), -step)])
        {
            for input in inputs.iter().map(|&input| usize::from(input)) {
                let (pace, kept) = (paces[input], 1.0 - rate * paces[input] * decay);
                for (weight, change) in self.rows[input].iter_mut().zip(&change) {
                    *weight = *weight * kept - pace * change;
                }
                self.linear[input] -= pace * step;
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
