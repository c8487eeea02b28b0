//! Byte-pair encoding, which merges the neighbours of the lowest rank until no pair has one. Each word has a new heap.

use fastrand::Rng;
use harness::{Suite, mix};

use super::items::ByTwoKeys;
use crate::heaps::{Heap, Work, row};

const LETTERS: usize = 26;
const TOKENS: usize = 512;
const NONE: u16 = u16::MAX;

pub fn register(suite: &mut Suite) {
    for letters in [10, 100, 10_000] {
        row(suite, format!("workloads/byte-pairs/{letters}"), move || Merges::new(letters));
    }
}

struct Merges {
    /// The token that each pair of tokens merges into, which is also the pair's rank.
    merged: Vec<[u16; TOKENS]>,
    text: Vec<u16>,
    word_len: usize,
}

impl Merges {
    /// Low tokens are the commonest, both in the text and as halves of other tokens.
    fn new(word_len: usize) -> Self {
        let mut rng = Rng::with_seed(1);
        let mut common = |count: usize| (rng.f64().powi(3) * count as f64) as usize;
        let mut merged = vec![[NONE; TOKENS]; TOKENS];
        for token in LETTERS..TOKENS {
            let pair = &mut merged[common(token)][common(token)];
            *pair = (*pair).min(token as u16);
        }
        Self { merged, text: (0..50_000).map(|_| common(LETTERS) as u16).collect(), word_len }
    }
}

impl Work for Merges {
    /// A rank, and the position of the pair's left half.
    type Item = ByTwoKeys<u16, usize, ()>;

    fn ops(&self) -> usize {
        self.text.len()
    }

    fn start<H: Heap<Self::Item>>(&self) -> impl FnMut() -> u64 {
        // A token, and the positions of its neighbours.
        let mut symbols = Vec::<(u16, usize, usize)>::new();
        move || {
            let mut checksum = 0;
            for word in self.text.chunks(self.word_len) {
                symbols.clear();
                symbols.extend(word.iter().enumerate().map(|(at, &token)| (token, at.wrapping_sub(1), at + 1)));
                let pair_at = |symbols: &[(u16, usize, usize)], at: usize| {
                    let &(left, _, next) = symbols.get(at)?;
                    let rank = self.merged.get(usize::from(left))?[usize::from(symbols.get(next)?.0)];
                    (rank != NONE).then_some(ByTwoKeys(rank, at, ()))
                };
                let mut heap = H::from_iter((0..word.len()).filter_map(|at| pair_at(&symbols, at)));
                while let Some(pair @ ByTwoKeys(rank, at, ())) = heap.pop() {
                    if pair_at(&symbols, at) != Some(pair) {
                        continue;
                    }
                    let (_, previous, right) = symbols[at];
                    let next = symbols[right].2;
                    (symbols[at], symbols[right].0) = ((rank, previous, next), NONE);
                    symbols.get_mut(next).into_iter().for_each(|symbol| symbol.1 = at);
                    [previous, at].into_iter().filter_map(|at| pair_at(&symbols, at)).for_each(|pair| heap.push(pair));
                    checksum = mix(checksum, at as u64);
                }
            }
            checksum
        }
    }
}
