//! Simple undirected graphs, as boards.

use super::cell::Vertex;
use super::error::PuzzleError;

/// The most vertices of a graph.
pub const MAX_VERTICES: usize = 16_384;
/// Up to here a graph may have any edges, and its graph6 still fits a line of a corpus.
pub const MAX_DENSE_VERTICES: usize = 4096;
/// The most edges of a larger graph, so that its sparse6 fits too.
pub const MAX_SPARSE_EDGES: usize = 1 << 18;

/// An undirected graph with no loops and no repeated edges. As text it is nauty's graph6, or sparse6.
///
/// ```
/// let path = dwindle::Graph::new(4, &[(0, 1), (1, 2), (2, 3)])?;
/// assert_eq!((path.to_string().as_str(), path.neighbours(1)), ("Ch", &[0, 2][..]));
/// assert_eq!(":Cdv".parse(), Ok(path));
/// # Ok::<(), dwindle::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Graph {
    /// Where the neighbours of each vertex start in `ends`, and where the last ones stop.
    starts: Vec<u32>,
    ends: Vec<Vertex>,
}

impl Graph {
    /// The graph with these `edges`. Loops and repeats are left out, as they change neither game.
    ///
    /// # Errors
    ///
    /// If there is no vertex, there are too many, or an edge names one that is not there.
    pub fn new(vertices: usize, edges: &[(Vertex, Vertex)]) -> Result<Self, PuzzleError> {
        Self::check_size(vertices)?;
        if let Some((one, other)) = edges.iter().find(|&&(one, other)| usize::from(one.max(other)) >= vertices) {
            return Err(PuzzleError::unreadable(&format!("{one}-{other}"), "an edge between two of the vertices"));
        }
        let proper = edges.iter().filter(|(one, other)| one != other);
        let mut edges: Vec<_> = proper.map(|&(one, other)| (one.max(other), one.min(other))).collect();
        edges.sort_unstable();
        edges.dedup();
        Self::of_sorted(vertices, &edges)
    }

    pub(super) fn check_size(vertices: usize) -> Result<(), PuzzleError> {
        match vertices {
            0 => Err(PuzzleError::NoCells),
            1..=MAX_VERTICES => Ok(()),
            _ => Err(PuzzleError::TooLarge { what: "vertices", limit: MAX_VERTICES }),
        }
    }

    /// `edges` are as [`Self::edges`] gives them, which leaves each vertex's neighbours in order.
    pub(super) fn of_sorted(vertices: usize, edges: &[(Vertex, Vertex)]) -> Result<Self, PuzzleError> {
        if vertices > MAX_DENSE_VERTICES && edges.len() > MAX_SPARSE_EDGES {
            return Err(PuzzleError::TooLarge { what: "edges, and more than 4096 vertices", limit: MAX_SPARSE_EDGES });
        }
        let mut starts = vec![0u32; vertices + 1];
        for &(high, low) in edges {
            starts[usize::from(high)] += 1;
            starts[usize::from(low)] += 1;
        }
        for vertex in 0..vertices {
            starts[vertex + 1] += starts[vertex];
        }
        // Each list is filled from its end, which leaves `starts` at its start.
        let mut ends = vec![0; 2 * edges.len()];
        for (one, other) in edges.iter().rev().flat_map(|&(high, low)| [(high, low), (low, high)]) {
            starts[usize::from(one)] -= 1;
            ends[starts[usize::from(one)] as usize] = other;
        }
        Ok(Self { starts, ends })
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The vertices that share an edge with `vertex`, in order. One that is not in the graph has none.
    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        match self.starts.get(usize::from(vertex)..usize::from(vertex) + 2) {
            Some(&[start, end]) => &self.ends[start as usize..end as usize],
            _ => &[],
        }
    }

    /// Whether an edge joins the two.
    pub fn has_edge(&self, one: Vertex, other: Vertex) -> bool {
        self.neighbours(one).binary_search(&other).is_ok()
    }

    /// Each edge once, with its higher vertex first, in order.
    pub fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> + '_ {
        (0..self.vertex_count() as Vertex).flat_map(|high| {
            self.neighbours(high).iter().take_while(move |&&low| low < high).map(move |&low| (high, low))
        })
    }
}
