"""The linear assignment problem."""

import numpy as np

from models.kernel import kernel


@kernel
def best_pairs(gains: np.ndarray) -> np.ndarray:
    """For each row, its column in the pairing with the greatest total gain, or -1.

    Only positive gains pair. Rows are added one at a time along shortest augmenting paths (the Hungarian
    method), and each row has a column of its own, at no gain, that stands for staying unpaired.
    """
    rows, real = gains.shape
    columns = real + rows
    column_of, row_of = np.full(rows, -1), np.full(columns, -1)
    row_price, column_price = np.zeros(rows), np.zeros(columns)
    came_from = np.empty(columns, np.int64)
    for start in range(rows):
        distance = np.full(columns, np.inf)
        settled = np.zeros(columns, np.bool_)
        row, reached, column = start, 0.0, -1
        while row >= 0:
            for other in range(columns):
                allowed = gains[row, other] > 0 if other < real else other == real + row
                if allowed and not settled[other]:
                    cost = -gains[row, other] if other < real else 0.0
                    through = reached + cost - row_price[row] - column_price[other]
                    if through < distance[other]:
                        distance[other], came_from[other] = through, row
            reached = np.inf
            for other in range(columns):
                if not settled[other] and distance[other] < reached:
                    reached, column = distance[other], other
            settled[column] = True
            row = row_of[column]
        row_price[start] += reached
        for other in range(columns):
            if settled[other] and row_of[other] >= 0:
                row_price[row_of[other]] += reached - distance[other]
                column_price[other] -= reached - distance[other]
        while row != start:
            row = came_from[column]
            row_of[column] = row
            column, column_of[row] = column_of[row], column
    for row in range(rows):
        if column_of[row] >= real:
            column_of[row] = -1
    return column_of
