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
        let scaled = |rest: &[f64]| {
            rest.iter().zip(&diagonal).map(|(rest, own)| rest / own).collect::<Vec<_>>()
        };
        let mut solution = vec![0.0; self.size];
        let mut rest = goal.to_vec();
        let mut direction = scaled(goal);
        let first_misfit = dot(&rest, &direction);
        let mut misfit = first_misfit;
        for _ in 0..2_000 {
            if misfit <= TOLERANCE * first_misfit {
                break;
            }
            let effect = self.times(&direction);
            let stride = misfit / dot(&direction, &effect);
            for term in 0..self.size {
                solution[term] += stride * direction[term];
                rest[term] -= stride * effect[term];
            }
            let wanted = scaled(&rest);
            let carried = dot(&rest, &wanted) / misfit;
            misfit *= carried;
            for (way, wanted) in direction.iter_mut().zip(wanted) {
                *way = wanted + carried * *way;
            }
        }
        solution
    }
}
