//! Cluster stability: how far each cluster comes back from other seeds, by the Jaccard index.

use hashbrown::HashMap;

use super::Topics;

/// From this stability on a topic holds, and below the second it has dissolved.
pub const STABLE: f64 = 0.75;
pub const DISSOLVED: f64 = 0.5;

/// For each of `count` clusters, the mean over the other labellings of its Jaccard index with its likeliest match.
pub fn of(labels: &[u32], others: &[&[u32]], count: usize) -> Vec<f64> {
    let sizes = sizes_of(labels, count);
    let mut sums = vec![0.0; count];
    for other_labels in others {
        let other_sizes = sizes_of(other_labels, count);
        let mut shared: HashMap<(u32, u32), usize> = HashMap::new();
        for (&ours, &theirs) in labels.iter().zip(*other_labels) {
            *shared.entry((ours, theirs)).or_default() += 1;
        }
        let mut best = vec![0.0_f64; count];
        for ((ours, theirs), both) in shared {
            let ours = ours as usize;
            let either = sizes[ours] + other_sizes[theirs as usize] - both;
            best[ours] = best[ours].max(both as f64 / either as f64);
        }
        for (sum, best) in sums.iter_mut().zip(best) {
            *sum += best;
        }
    }
    // A cluster of one point comes back whenever there is a cluster to spare, which is no sign of a theme.
    let mean = |(sum, size)| {
        if size > 1 {
            sum / others.len().max(1) as f64
        } else {
            0.0
        }
    };
    sums.into_iter().zip(sizes).map(mean).collect()
}

impl Topics {
    /// Says which topics hold under other seeds.
    pub fn stability_summary(&self) -> String {
        let outcomes = [
            (STABLE..f64::INFINITY, "holds", "hold"),
            (DISSOLVED..STABLE, "holds in part", "hold in part"),
            (0.0..DISSOLVED, "falls apart", "fall apart"),
        ];
        let mut clauses = Vec::new();
        for (stabilities, singular, plural) in outcomes {
            let numbered = (1..).zip(&self.topics);
            let within = numbered.filter(|(_, topic)| stabilities.contains(&topic.stability));
            let numbers: Vec<String> = within
                .map(|(number, _)| usize::to_string(&number))
                .collect();
            match &numbers[..] {
                [] => {}
                [only] => clauses.push(format!("topic {only} {singular}")),
                [earlier @ .., last] => {
                    clauses.push(format!("topics {} and {last} {plural}", earlier.join(", ")))
                }
            }
        }
        format!(
            "Under {} other seeds, {}.",
            self.other_seeds,
            clauses.join("; ")
        )
    }
}

fn sizes_of(labels: &[u32], count: usize) -> Vec<usize> {
    let mut sizes = vec![0; count];
    for &label in labels {
        sizes[label as usize] += 1;
    }
    sizes
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_cluster_is_compared_with_its_likeliest_match_whatever_its_number() {
        let renumbered = [1, 1, 1, 0, 0];
        // Here the first cluster keeps two of its three points, and the second gains one beside its two.
        let moved = [0, 0, 1, 1, 1];
        let found = super::of(&[0, 0, 0, 1, 1], &[&renumbered, &moved], 2);
        assert_eq!(found, [(1.0 + 2.0 / 3.0) / 2.0; 2]);
        assert_eq!(super::of(&[0, 0, 1], &[&[0, 0, 1]], 2), [1.0, 0.0]);
    }
}
