"""RA-SR's graphs and ranking, on sparse matrices. Nothing here sees a word or a label."""

import numpy as np
from scipy import sparse

from sentail.text.kernels import Array

DAMPING = 0.85
ITERATIONS = 30


def link(sentences: Array, vertices: Array, size: int) -> sparse.csr_array:
    """Link all the vertices of each sentence. The diagonal marks the vertices that are present."""
    shape = (int(sentences.max(initial=-1)) + 1, size)
    members = sparse.csr_array((np.ones(len(vertices), np.bool_), (sentences, vertices)), shape)
    return members.T.tocsr() @ members


def rank(links: sparse.csr_array, seeds: Array, *, complement: bool = False) -> Array:
    """Each vertex's rank, divided by the greatest; 0 for one that is not in the graph.

    Pr starts as v, and 30 times Pr = 0.85 M Pr + 0.15 v. In a graph of N vertices, v is 1 for a
    seed and 1/N otherwise. For a link from a vertex of degree d, M is 1/d, or 1 - 1/d with
    `complement`. From Gutiérrez, González, Fernández Orquín, Montoyo and Muñoz (2013).

    >>> path = link(np.array([0, 0, 1, 1]), np.array([0, 1, 1, 2]), 4)
    >>> rank(path, np.array([True, False, False, False])).round(2)
    array([0.62, 1.  , 0.49, 0.  ])
    """
    present = links.diagonal()
    if not present.any():
        return np.zeros(len(present))
    rows = np.repeat(np.arange(len(present), dtype=np.int32), np.diff(links.indptr))
    # Loops are stored as zeros: subtracting them later would cancel digits.
    edges = sparse.csr_array(
        ((links.indices != rows) * 1.0, links.indices, links.indptr), links.shape
    )
    vote = 1 / np.maximum(np.diff(links.indptr) - 1, 1)
    if complement:
        vote = 1 - vote
    ranks = start = np.where(seeds, 1.0, 1 / present.sum()) * present
    for _ in range(ITERATIONS):
        ranks = DAMPING * (edges @ (vote * ranks)) + (1 - DAMPING) * start
    return np.asarray(ranks / ranks.max())


def contrast(positive: Array, negative: Array) -> Array:
    """The columns Pos, Neg and Obj, from each vertex's rank in the two graphs."""
    sides = np.maximum([positive - negative, negative - positive], 0)
    tops = sides.max(axis=1, keepdims=True, initial=0)
    sides /= np.where(tops > 0, tops, 1)
    return np.column_stack([*sides, 1 - np.abs(sides[0] - sides[1])])
