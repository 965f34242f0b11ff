//! The curvature of the fit as a sparse matrix, and conjugate gradients to solve with it.

/// The games of one White against one Black. They tie both players to the last term.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub white: u32,
    pub black: u32,
    pub weight: f64,
}

impl Link {
    /// White's lead under these terms.
    pub fn lead(self, terms: &[f64]) -> f64 {
        terms[self.white as usize] - terms[self.black as usize] + terms[terms.len() - 1]
    }

    /// Adds an amount to each term, with the sign that the term has in the lead.
    pub fn spread(self, amount: f64, terms: &mut [f64]) {
        terms[self.white as usize] += amount;
        terms[self.black as usize] -= amount;
        terms[terms.len() - 1] += amount;
    }
}

pub(super) struct Curvature {
    pub size: usize,
    pub prior: f64,
    pub links: Vec<Link>,
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

impl Curvature {
    pub fn diagonal(&self) -> Vec<f64> {
        let mut diagonal = vec![self.prior; self.size];
        for link in &self.links {
            for term in [link.white as usize, link.black as usize, self.size - 1] {
                diagonal[term] += link.weight;
            }
        }
        diagonal
    }

    fn times(&self, vector: &[f64]) -> Vec<f64> {
        let mut product: Vec<_> = vector.iter().map(|value| self.prior * value).collect();
        for link in self.links.iter() {
            link.spread(link.weight * link.lead(vector), &mut product);
        }
        product
    }

    /// The vector that this matrix takes to `goal`.
    pub fn solve(&self, goal: &[f64]) -> Vec<f64> {
        const TOLERANCE: f64 = 1e-12;
        let diagonal = self.diagonal();
        let precondition = |residual: &[f64]| {
            residual.iter().zip(&diagonal).map(|(residual, own)| residual / own).collect::<Vec<_>>()
        };
        let mut solution = vec![0.0; self.size];
        let mut residual = goal.to_vec();
        let mut direction = precondition(goal);
        let first_norm = dot(&residual, &direction);
        let mut norm = first_norm;
        for _ in 0..2_000 {
            if norm <= TOLERANCE * first_norm {
                break;
            }
            let product = self.times(&direction);
            let step = norm / dot(&direction, &product);
            for term in 0..self.size {
                solution[term] += step * direction[term];
                residual[term] -= step * product[term];
            }
            let preconditioned = precondition(&residual);
            let beta = dot(&residual, &preconditioned) / norm;
            norm *= beta;
            for (component, preconditioned) in direction.iter_mut().zip(preconditioned) {
                *component = preconditioned + beta * *component;
            }
        }
        solution
    }
}
