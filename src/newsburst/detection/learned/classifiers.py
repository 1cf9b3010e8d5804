"""Classifiers as plain arrays. Each maps rows of features to the probability that they are news."""

from dataclasses import dataclass

import numpy as np

from newsburst.kernels import Floats, Ints, kernel

NEIGHBOURS = 5


@dataclass(frozen=True)
class Trees:
    """A sum of trees. Every array but `roots` has one entry for each node."""

    roots: Ints
    columns: Ints
    """The feature that a node tests, or -1 at a leaf."""
    values: Floats
    """The largest value that goes left, or what a leaf adds."""
    children: Ints
    """Left and right. They come after their parent."""
    boosted: bool
    """Whether the sum is log-odds rather than a probability."""

    def __call__(self, rows: Floats) -> Floats:
        sums = _sum_of_leaves(self.roots, self.columns, self.values, self.children, rows)
        return sigmoid(sums) if self.boosted else np.minimum(sums, 1.0)

    def fits(self, width: int) -> bool:
        n_nodes, forks = len(self.values), np.flatnonzero(self.columns >= 0)
        return bool(
            (self.roots.ndim, self.values.ndim) == (1, 1)
            and (self.columns.shape, self.children.shape) == ((n_nodes,), (n_nodes, 2))
            and self.roots.dtype == self.columns.dtype == self.children.dtype == np.int32
            and self.values.dtype == np.float64
            and ((self.roots >= 0) & (self.roots < n_nodes)).all()
            and (self.columns < width).all()
            and ((self.children[forks] > forks[:, None]) & (self.children[forks] < n_nodes)).all()
        )


@dataclass(frozen=True)
class Quadratic:
    """Log-odds that are a parabola in each feature: naive Bayes or, without squares, a linear model."""

    squares: Floats
    slopes: Floats
    bias: float

    def __call__(self, rows: Floats) -> Floats:
        return sigmoid((rows * rows) @ self.squares + rows @ self.slopes + self.bias)

    def fits(self, width: int) -> bool:
        return self.squares.shape == self.slopes.shape == (width,)


@dataclass(frozen=True)
class Rbf:
    """A support vector machine. Its margin passes through a sigmoid, so that its boundary lies at 0.5."""

    vectors: Floats
    """One column for each support vector."""
    weights: Floats
    gamma: float
    bias: float

    def __call__(self, rows: Floats) -> Floats:
        nearness = np.exp(-self.gamma * _squared_distances(rows, self.vectors))
        return sigmoid(nearness @ self.weights + self.bias)

    def fits(self, width: int) -> bool:
        return self.weights.ndim == 1 and self.vectors.shape == (width, len(self.weights))


@dataclass(frozen=True)
class Neighbours:
    """The paper's rprob (eq. 10 and 11): the five nearest examples vote, each by one over its distance."""

    examples: Floats
    """One column for each."""
    news: Floats

    def __call__(self, rows: Floats) -> Floats:
        return _votes(_squared_distances(rows, self.examples), self.news)

    def fits(self, width: int) -> bool:
        return self.news.ndim == 1 and len(self.news) > 0 and self.examples.shape == (width, len(self.news))


Classifier = Trees | Quadratic | Rbf


def sigmoid(log_odds: Floats) -> Floats:
    result: Floats = 0.5 + 0.5 * np.tanh(0.5 * log_odds)
    return result


@kernel
def _sum_of_leaves(roots: Ints, columns: Ints, values: Floats, children: Ints, rows: Floats) -> Floats:
    """All rows descend a tree in step, so that the processor overlaps their look-ups."""
    sums, nodes = np.zeros(len(rows)), np.empty(len(rows), np.uint32)
    for root in roots:
        for row in range(len(rows)):
            nodes[row] = root
        descending = True
        while descending:
            descending = False
            for row in range(len(rows)):
                node = nodes[row]
                if columns[node] >= 0:
                    goes_right = rows[row, np.uint32(columns[node])] > values[node]
                    nodes[row], descending = children[node, np.uint32(goes_right)], True
        for row in range(len(rows)):
            sums[row] += values[nodes[row]]
    return sums


@kernel
def _squared_distances(rows: Floats, points: Floats) -> Floats:
    result = np.zeros((len(rows), points.shape[1]))
    for row in range(len(rows)):
        for column in range(len(points)):
            value = rows[row, column]
            for point in range(points.shape[1]):
                result[row, point] += (points[column, point] - value) ** 2
    return result


@kernel
def _votes(squared_distances: Floats, news: Floats) -> Floats:
    """Where eq. 11 would divide by zero, exact matches decide. Of equals, the earlier is nearer."""
    size = min(NEIGHBOURS, len(news))
    result, nearest, labels = np.empty(len(squared_distances)), np.empty(size), np.zeros(size)
    for row in range(len(result)):
        for place in range(size):
            nearest[place] = np.inf
        for example in range(len(news)):
            distance, place = squared_distances[row, example], size - 1
            if distance < nearest[place]:
                while place and distance < nearest[place - 1]:
                    nearest[place], labels[place] = nearest[place - 1], labels[place - 1]
                    place -= 1
                nearest[place], labels[place] = distance, news[example]
        ayes = total = 0.0
        for place in range(size):
            weight = 1 / np.sqrt(nearest[place]) if nearest[0] else 1.0 * (nearest[place] == 0)
            ayes += weight * labels[place]
            total += weight
        result[row] = ayes / total
    return result
