//! Welch's t-test between two groups of traces, at each of their samples.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The chance that a test of a whole trace finds a leak where there is none.
const SIGNIFICANCE: f64 = 1e-5;

/// Sums of whole numbers, so that the order of the traces changes nothing.
#[derive(Clone)]
pub(crate) struct Group {
    traces: u64,
    sums: Vec<u64>,
    squares: Vec<u64>,
}

impl Group {
    pub fn new(samples: usize) -> Self {
        Self { traces: 0, sums: vec![0; samples], squares: vec![0; samples] }
    }

    pub fn add(&mut self, trace: &[u16]) {
        self.traces += 1;
        // They cannot wrap below 2^32 traces, and unchecked they are vectorised.
        for ((sum, square), &sample) in self.sums.iter_mut().zip(&mut self.squares).zip(trace) {
            *sum = sum.wrapping_add(sample.into());
            *square = square.wrapping_add((u32::from(sample) * u32::from(sample)).into());
        }
    }

    pub fn join(&mut self, other: &Self) {
        self.traces += other.traces;
        let pairs = [(&mut self.sums, &other.sums), (&mut self.squares, &other.squares)];
        for (own, others) in pairs {
            own.iter_mut().zip(others).for_each(|(own, other)| *own += other);
        }
    }

    /// A sample's mean, and the variance of that mean.
    fn mean(&self, sample: usize) -> (f64, f64) {
        let [count, sum, squares] =
            [self.traces, self.sums[sample], self.squares[sample]].map(u128::from);
        let spread = (count * squares - sum * sum) as f64;
        (sum as f64 / count as f64, spread / (count * count * (count - 1)) as f64)
    }
}

/// Each group needs two traces. Two different constants differ by the largest finite amount.
pub(crate) fn t_values(first: &Group, second: &Group) -> Vec<f64> {
    let t = |sample| {
        let ((a, of_a), (b, of_b)) = (first.mean(sample), second.mean(sample));
        if a == b { 0.0 } else { ((a - b) / (of_a + of_b).sqrt()).clamp(f64::MIN, f64::MAX) }
    };
    (0..first.sums.len()).map(t).collect()
}

/// The |t| that the largest of so many samples exceeds by chance only rarely: the "mini-p" procedure
/// of Ding, Zhang, Durvaux, Standaert and Fei (CARDIS 2017). For one sample it is about 4.4.
pub(crate) fn threshold(samples: usize, traces_in_group: u64) -> f64 {
    let each = -f64::exp_m1(f64::ln_1p(-SIGNIFICANCE) / samples as f64);
    // Welch's test has at least this many degrees of freedom.
    let student = StudentsT::new(0.0, 1.0, (traces_in_group - 1) as f64).expect("two traces");
    -student.inverse_cdf(each / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn group(traces: &[[u16; 3]]) -> Group {
        let mut group = Group::new(3);
        traces.iter().for_each(|trace| group.add(trace));
        group
    }

    #[test]
    fn t_is_welchs_and_constants_are_told_apart() {
        let first = group(&[[1, 5, 5], [2, 5, 5], [3, 5, 5]]);
        let second = group(&[[4, 5, 6], [8, 5, 6]]);
        let t = t_values(&first, &second);
        assert!((t[0] + 4.0 / f64::sqrt(1.0 / 3.0 + 8.0 / 2.0)).abs() < 1e-12);
        assert_eq!(t[1..], [0.0, f64::MIN]);
    }

    /// SLotH's paper gives the second, for its traces' length.
    #[test]
    fn the_threshold_grows_with_the_length() {
        assert!((threshold(1, 50_000) - 4.42).abs() < 0.01);
        assert!((threshold(5_950_239, 50_000) - 7.06).abs() < 0.01);
    }
}
