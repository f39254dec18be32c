"""Different classifiers for `prlab init` to write, each of which can be fitted to the samples."""

import numpy as np

from prlab.numerics.arrays import Array
from prlab.sources.files import LabelledSamples

MAX_FEATURES = 1_000  # without PCA
MAX_COMPONENTS = 40
MIN_CLASS = 5  # different samples, for a class to get variances of its own
CHOSEN = "  # a list is chosen from, on the training samples alone"
USUAL_METHODS = [
    "  lda: {method: bayes, covariance: shared}",
    "  knn: {k: [1, 3, 5]}" + CHOSEN,
    "standardize: true",
]


def method_lines(found: LabelledSamples) -> list[str]:
    """The entries under `classifiers:`, and then the steps."""
    groups, categories = found.train, found.categories or {}
    rows, features = sum(map(len, groups)), len(found.features)
    numbers = [np.delete(group, list(categories), axis=1) for group in groups]
    is_wide = not categories and (features >= rows or features > MAX_FEATURES)
    # Naive Bayes takes categories as they are, so with those the others standardize on their own.
    own = ", steps: [standardize]" if categories and numbers[0].size else ""

    lines = []
    if rows > len(groups) + 1:
        is_plain = not categories and not is_wide and _is_regular(groups)
        lines.append(f"  lda: {{method: bayes, covariance: shared{_shrinkage(is_plain)}{own}}}")
    has_spread = all(len(np.unique(each[:1000], axis=0)) >= MIN_CLASS for each in numbers)
    if categories and (has_spread or not numbers[0].size):
        is_plain = all(_is_regular([column[:, None]]) for each in numbers for column in each.T)
        lines.append(
            f"  naive_bayes: {{method: bayes, covariance: diagonal{_shrinkage(is_plain)}}}"
        )
    elif has_spread and not is_wide:
        is_plain = all(_is_regular([group]) for group in groups)
        lines.append(f"  qda: {{method: bayes, covariance: full{_shrinkage(is_plain)}}}")
    else:
        lines.append(f"  nearest_mean: {{{own.removeprefix(', ')}}}")
    can_choose = min(map(len, groups)) > 3
    lines.append(f"  knn: {{k: [1, 3, 5]{own}}}{CHOSEN}" if can_choose else f"  knn: {{k: 1{own}}}")

    if not categories:
        lines.append("standardize: true")
    if is_wide:
        components = min(max(rows // 3, 1), MAX_COMPONENTS)
        why = f"{features:,} features are too many for {rows:,} samples"
        lines.append(f"steps: {{pca: {{components: {components}}}}}  # {why}")
    return lines


def _shrinkage(is_plain: bool) -> str:
    return "" if is_plain else ", shrinkage: 0.1"


def _is_regular(groups: list[Array]) -> bool:
    """Whether the pooled covariance can be inverted for each third of the samples, and so very
    likely for the training part of every fold."""
    if min(map(len, groups)) < 3:
        return False
    for start in range(3):
        thirds = [group[start::3] - group[start] for group in groups]
        centred = np.concatenate([third - third.mean(axis=0) for third in thirds])
        scaled = centred / np.where(centred.any(axis=0), centred.std(axis=0), 1)
        if np.linalg.matrix_rank(scaled, rtol=1e-4) < scaled.shape[1]:
            return False
    return True
