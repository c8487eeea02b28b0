//! Best-first search for the nearest points in an R-tree (Hjaltason and Samet), with a new heap for each query.

use fastrand::Rng;
use harness::{Suite, mix};

use super::items::ByCost;
use crate::heaps::{Heap, Work, row};

const CHILDREN: usize = 6;
const POINTS: usize = CHILDREN.pow(6);
/// The tree is complete, and numbered level by level. The points come after this many inner nodes.
const INNER: usize = (POINTS - 1) / (CHILDREN - 1);

type Point = [f64; 2];

pub fn register(suite: &mut Suite) {
    for wanted in [1, 10, 100] {
        row(suite, format!("workloads/nearest/{wanted}"), move || Nearest::new(wanted));
    }
}

struct Nearest {
    /// The least and the greatest corner of each node.
    boxes: Vec<[Point; 2]>,
    queries: Vec<Point>,
    wanted: usize,
}

impl Nearest {
    fn new(wanted: usize) -> Self {
        let mut rng = Rng::with_seed(1);
        let mut random = |count| Vec::from_iter((0..count).map(|_| [rng.f64(), rng.f64()]));
        let mut points = random(POINTS);
        for depth in 0..6 {
            for node in points.chunks_mut(POINTS / CHILDREN.pow(depth)) {
                node.sort_by(|a, b| a[depth as usize % 2].total_cmp(&b[depth as usize % 2]));
            }
        }
        let mut boxes = vec![[[1.0; 2], [0.0; 2]]; INNER];
        boxes.extend(points.into_iter().map(|point| [point; 2]));
        for child in (1..boxes.len()).rev() {
            let ([low, high], parent) = (boxes[child], &mut boxes[(child - 1) / CHILDREN]);
            *parent =
                [[0, 1].map(|axis| low[axis].min(parent[0][axis])), [0, 1].map(|axis| high[axis].max(parent[1][axis]))];
        }
        Self { boxes, queries: random(20_000 / (10 + wanted)), wanted }
    }
}

impl Work for Nearest {
    type Item = ByCost<f64, usize>;

    fn ops(&self) -> usize {
        self.queries.len()
    }

    fn start<H: Heap<Self::Item>>(&self) -> impl FnMut() -> u64 {
        || {
            let mut checksum = 0;
            for query in &self.queries {
                let (mut heap, mut found) = (H::default(), 0);
                heap.push(ByCost(0.0, 0));
                while found < self.wanted
                    && let Some(ByCost(_, node)) = heap.pop()
                {
                    if node >= INNER {
                        (checksum, found) = (mix(checksum, node as u64), found + 1);
                        continue;
                    }
                    for child in CHILDREN * node + 1..=CHILDREN * node + CHILDREN {
                        let [low, high] = self.boxes[child];
                        let [x, y] = [0, 1].map(|axis| query[axis].max(low[axis]).min(high[axis]) - query[axis]);
                        heap.push(ByCost(x * x + y * y, child));
                    }
                }
            }
            checksum
        }
    }
}
