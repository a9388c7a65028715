"""Matching outputs with those of the authors' named mistakes."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from holdout.grading.diagnosis.cases import OutputCase, distinct


def shows_mistake(mistaken: list[OutputCase], right: list[OutputCase]) -> bool:
    """Say whether outputs clearly show a named mistake, although they have a second error too.

    `mistaken` and `right` pair the same outputs with the mistake's answers and the reference's.
    The evidence is the cells that have the mistake's value where that is not the right one.
    """
    pairs = list(zip(mistaken, right, strict=True))
    # Where the mistake gives the reference's answer, the two cases are the same object.
    affected = [part for pair in pairs if pair[0] is not pair[1] for part in _aligned(*pair)]
    if not any(affected):
        return False
    mismatches = right[0].tolerance.mismatches
    evidence, possible, contrary = [], 0, 0
    for got, wrong, expected in filter(None, affected):
        changed = mismatches(wrong, expected) & np.isfinite(wrong)
        follows = ~mismatches(got, wrong)
        evidence.append(wrong[changed & follows])
        possible += changed.sum()
        contrary += (~changed & ~follows).sum()
    found = np.concatenate(evidence)
    if distinct([found[found.round(2) != found]]) > 2:  # long decimals do not match by chance
        return len(found) > possible / 2
    if len(found) < max(5, 0.9 * possible):
        return False
    # In the other calls the mistake changes nothing, so every wrong cell counts against it.
    others = [part for pair in pairs if pair[0] is pair[1] for part in _aligned(*pair)]
    if not all(affected + others):
        return False
    return len(found) >= contrary + sum(mismatches(got, wrong).sum() for got, wrong, _ in others)


def _aligned(mistaken: OutputCase, right: OutputCase) -> Iterator[tuple[np.ndarray, ...]]:
    """Yield each part of the student's, the mistake's and the right output, on their shared rows.

    A part that cannot be lined up gives an empty tuple.
    """
    parts, others = mistaken.parts, right.parts
    if parts and parts.keys() == others.keys():
        for key, part in parts.items():
            yield from _aligned(part, others[key])
        return
    first, second = mistaken.cells, right.cells
    if not (first and second):
        yield ()
        return
    arrays: tuple[np.ndarray, ...] = first.got, first.expected, second.expected
    outputs = mistaken.got, mistaken.expected, right.expected
    labelled = all(isinstance(output, pd.Series) and output.index.is_unique for output in outputs)
    if labelled and not all(output.index.equals(mistaken.got.index) for output in outputs[1:]):
        rows = np.array([output.index.get_indexer(mistaken.got.index) for output in outputs])
        shared = rows[:, (rows >= 0).all(axis=0)]
        arrays = tuple(array[at] for array, at in zip(arrays, shared, strict=True))
    if len({array.shape for array in arrays}) > 1:
        yield ()
    elif first.numeric and second.numeric:
        yield arrays
