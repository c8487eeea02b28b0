//! DIMACS `.gr` files: directed graphs with whole-number weights, such as road networks.

use super::input::{self, Line, Malformed, quoted};
use super::search::{MAX_NODES, Network, Node};

/// An arc as a file gives it, between two ids.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arc {
    pub(crate) from: u64,
    pub(crate) to: u64,
    pub(crate) weight: u32,
}

/// Nodes are numbered in the order of their ids, so node 0 has the lowest.
///
/// Only ids that are used get a node, so memory follows the size of the file, whatever its header or ids say.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Graph {
    ids: Vec<u64>,
    /// The arcs that leave node `n` are `arcs[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    arcs: Vec<(Node, u32)>,
}

/// The most arcs that a file may have: few enough that their ends are at most `MAX_NODES`.
const MAX_ARCS: u32 = MAX_NODES / 2;

/// The line `p sp NODES ARCS`.
#[derive(Clone, Copy)]
struct Header<'a> {
    line: Line<'a>,
    nodes: u32,
    arcs: u32,
}

impl Graph {
    /// The graph of `arcs`. `lone` is an id that is a node even if no arc names it.
    pub(crate) fn new(mut arcs: Vec<Arc>, lone: Option<u64>) -> Self {
        let mut ids: Vec<u64> = arcs.iter().flat_map(|arc| [arc.from, arc.to]).chain(lone).collect();
        ids.sort_unstable();
        ids.dedup();
        arcs.sort_by_key(|arc| arc.from);
        let starts = ids.iter().map(|&id| arcs.partition_point(|arc| arc.from < id));
        let starts = starts.chain([arcs.len()]).map(|start| start as u32).collect();
        let arcs = arcs.iter().map(|arc| (ids.partition_point(|&id| id < arc.to) as Node, arc.weight)).collect();
        Self { ids, starts, arcs }
    }

    /// Reads a graph of at least one node. The `p` line is optional, and ids may start at 0.
    pub(crate) fn parse(text: &str) -> Result<Self, Malformed> {
        let mut header: Option<Header<'_>> = None;
        let mut arcs = Vec::new();
        for line in input::lines(text).filter(|line| !line.text.starts_with(['c', 'C'])) {
            let mut fields = line.fields();
            match fields.next().unwrap_or_default() {
                "p" | "P" if header.is_none() && arcs.is_empty() => header = Some(Header::parse(line)?),
                "p" | "P" => return Err(line.error("there may be only one \"p\" line, before the first arc")),
                "a" | "A" => {
                    let (most, source) = header.map_or((MAX_ARCS, "the limit"), |p| (p.arcs, "the \"p\" line's count"));
                    if arcs.len() == most as usize {
                        return Err(line.error(format!("there are more arcs than {source}, {most}")));
                    }
                    let [from, to, weight] = line.exactly(fields, ["arc's start", "arc's end", "weight"])?;
                    let ids = || 0..=header.map_or(u64::MAX, |p| p.nodes.into());
                    arcs.push(Arc {
                        from: line.whole(from, "arc's start", ids())?,
                        to: line.whole(to, "arc's end", ids())?,
                        weight: line.whole(weight, "weight", 0..=u32::MAX)?,
                    });
                }
                other => return Err(line.error(format!("a line must start with c, p or a, not {}", quoted(other)))),
            }
        }
        match header {
            None if arcs.is_empty() => Err(input::ends_early(text, "before the first arc")),
            None => Ok(Self::new(arcs, None)),
            Some(header) if arcs.len() < header.arcs as usize => {
                Err(input::ends_early(text, format!("after {} of its {} arcs", arcs.len(), header.arcs)))
            }
            Some(header) => {
                let lowest = header.lowest_id(&arcs)?;
                Ok(Self::new(arcs, Some(lowest)))
            }
        }
    }

    /// The id that the file gives to `node`.
    pub(crate) fn id(&self, node: Node) -> u64 {
        self.ids[node as usize]
    }
}

impl<'a> Header<'a> {
    fn parse(line: Line<'a>) -> Result<Self, Malformed> {
        let [kind, nodes, arcs] = line.exactly(line.fields().skip(1), ["problem's type", "node count", "arc count"])?;
        if !kind.eq_ignore_ascii_case("sp") {
            return Err(line.error(format!("the problem's type must be \"sp\", not {}", quoted(kind))));
        }
        let nodes = line.whole(nodes, "node count", 1..=MAX_NODES)?;
        Ok(Self { line, nodes, arcs: line.whole(arcs, "arc count", 0..=MAX_ARCS)? })
    }

    /// Ids start at 1, unless an arc shows that they start at 0.
    fn lowest_id(self, arcs: &[Arc]) -> Result<u64, Malformed> {
        let used = |id| arcs.iter().any(|arc| arc.from == id || arc.to == id);
        let nodes = self.nodes;
        match (used(0), used(nodes.into())) {
            (true, true) => Err(self.line.error(format!("the node count is {nodes}, but ids run from 0 to {nodes}"))),
            (true, false) => Ok(0),
            (false, _) => Ok(1),
        }
    }
}

impl Network for Graph {
    fn node_count(&self) -> usize {
        self.ids.len()
    }

    fn largest_weight(&self) -> u32 {
        self.arcs.iter().map(|&(_, weight)| weight).max().unwrap_or(0)
    }

    fn arcs(&self, node: Node) -> impl Iterator<Item = (Node, u32)> {
        let node = node as usize;
        self.arcs[self.starts[node] as usize..self.starts[node + 1] as usize].iter().copied()
    }
}
