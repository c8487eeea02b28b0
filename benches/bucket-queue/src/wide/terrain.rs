//! Generated `f32` heights, and the floods that hydrology and image processing run over them.

use fastrand::Rng;

use super::queues::Heap;
use crate::queues::Queue;
use crate::recording::Recording;

const SIDE: usize = 512;

/// Hills of every size: the sum of random lattices, each twice as fine and half as high as the one before.
fn heights() -> Vec<f32> {
    let mut rng = Rng::with_seed(1);
    let mut heights = vec![0.0; SIDE * SIDE];
    for pitch in [128, 64, 32, 16, 8, 4, 2] {
        let posts = SIDE / pitch + 1;
        let lattice = Vec::from_iter((0..posts * posts).map(|_| rng.f32() * 8.0 * pitch as f32));
        let between = |a: f32, b: f32, at: usize| a + (b - a) * (at % pitch) as f32 / pitch as f32;
        for (cell, height) in heights.iter_mut().enumerate() {
            let (x, y) = (cell % SIDE, cell / SIDE);
            let post = y / pitch * posts + x / pitch;
            let [above, below] = [post, post + posts].map(|post| between(lattice[post], lattice[post + 1], x));
            *height += between(above, below, y);
        }
    }
    heights
}

/// Floods the terrain from its edge, lowest cell first. `priority` is given the water's level and a new cell's height.
pub fn flood(priority: fn(f32, f32) -> f32) -> Recording<f32> {
    let heights = heights();
    let on_edge = |cell: usize| [cell % SIDE, cell / SIDE].iter().any(|&at| at == 0 || at == SIDE - 1);
    let mut wet = Vec::from_iter((0..heights.len()).map(on_edge));

    let mut recording = Recording::default();
    let mut queue = recording.of(Heap::new());
    for cell in (0..heights.len()).filter(|&cell| on_edge(cell)) {
        queue.push(heights[cell], cell as u32);
    }
    while let Some((level, cell)) = queue.pop() {
        // A step off one side lands on the other side's edge, which is already wet.
        for next in [-1, 1, -(SIDE as isize), SIDE as isize].map(|step| (cell as usize).wrapping_add_signed(step)) {
            if wet.get(next) == Some(&false) {
                wet[next] = true;
                queue.push(priority(level, heights[next]), next as u32);
            }
        }
    }
    drop(queue);
    recording
}
