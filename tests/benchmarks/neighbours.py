"""k-NN and Parzen against scikit-learn, its Intel extension, pykdtree and scipy."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from tests.benchmarks.race import Race

from prlab import KNN, Parzen

K = 9  # odd, so that two classes never tie and every peer's tie rule gives the same answer


def labs(rng, n, apart=2.0, sets=()):
    """The labs' two classes, n samples each."""
    shape = (*sets, n, 2)
    return [rng.normal(size=shape) - apart, rng.normal(size=shape) * [1, 2] + apart]


def labs_rows(rng, n, apart=2.0):
    order = rng.permutation(n // 2 * 2)
    return np.concatenate(labs(rng, n // 2, apart))[order], (order >= n // 2).astype(int)


def blobs(rng, n, features, classes=2, shares=None):
    """Overlapping unit Gaussians, in random order."""
    labels = rng.choice(classes, size=n, p=shares)
    return rng.normal(size=(n, features)) + labels[:, None] * 1.5 / features**0.5, labels


def patches(rng, n, side):
    """side² overlapping classes, one about each point of a grid."""
    labels = rng.integers(side**2, size=n)
    return np.column_stack(np.divmod(labels, side)) + 0.25 * rng.normal(size=(n, 2)), labels


def reshaped(change, features=2):
    def draw(rng, n):
        samples, labels = blobs(rng, n, features)
        return change(samples), labels

    return draw


def scikit_learn(samples, labels, queries):
    from sklearn.neighbors import KNeighborsClassifier

    return KNeighborsClassifier(K, n_jobs=-1).fit(samples, labels).predict(queries)


def intelex(samples, labels, queries):
    from sklearnex.neighbors import KNeighborsClassifier

    return KNeighborsClassifier(K, n_jobs=-1).fit(samples, labels).predict(queries)


def pykdtree(samples, labels, queries):
    from pykdtree.kdtree import KDTree

    _, neighbours = KDTree(samples).query(queries, k=K, sqr_dists=True)
    return (labels[neighbours].sum(axis=1) > K // 2).astype(int)


def agree_on(share):
    def check(ours, theirs):
        assert np.mean(ours == theirs) >= share

    return check


def race(title, draw, size, target, peers, agreement=1.0):
    """A workload of `size` training samples and as many queries."""

    def workload(scale):
        rng, n = np.random.default_rng(0), max(int(size * scale), 600)
        (samples, labels), (queries, _) = draw(rng, n), draw(rng, n)
        calls = {
            peer.__name__.replace("_", "-"): partial(peer, samples, labels, queries)
            for peer in peers
        }
        if samples.shape[1] >= 8 and intelex in peers:
            single = samples.astype(np.float32), labels, queries.astype(np.float32)
            calls["intelex"] = partial(intelex, *single)
        return Race(
            f"k-NN, {n:,} × {n:,}, {title}",
            lambda: KNN(k=K).fit(samples, labels).predict(queries),
            calls,
            agree_on(agreement),
            target,
        )

    workload.__name__ = "knn_" + "_".join(title.replace(",", "").replace("'", "").split())
    return workload


def knn_every_k(scale):
    from scipy.spatial import cKDTree

    rng, sets = np.random.default_rng(0), max(int(10_000 * scale), 20)
    groups, queries = labs(rng, 50, sets=(sets,)), np.concatenate(labs(rng, 100, sets=(sets,)), 1)
    ks = np.arange(1, 50)

    def ours():
        return KNN().train(groups).classify_each_k(queries, ks)

    def peer():
        def share(part):
            decisions = np.empty((len(part), queries.shape[1], len(ks)), bool)
            for i, r in enumerate(part):
                tree = cKDTree(np.concatenate([group[r] for group in groups]))
                second = tree.query(queries[r], k=len(ks))[1] >= 50
                # The nearest neighbour's extra half vote breaks a tie.
                decisions[i] = 2 * second.cumsum(axis=1) + second[:, :1] > ks
            return decisions

        with ThreadPoolExecutor() as pool:
            parts = pool.map(share, np.array_split(np.arange(sets), os.cpu_count()))
            return np.concatenate(list(parts)).transpose(2, 0, 1)

    title = f"k-NN, {sets:,} replicates, every k from 1 to 49"
    return Race(title, ours, {"cKDTree": peer}, agree_on(1.0), target=8)


def knn_leave_one_out(scale):
    from sklearn.neighbors import KNeighborsClassifier

    n = max(int(100_000 * scale), 300)
    groups = labs(np.random.default_rng(0), n, apart=0.5)

    def ours():
        outcomes = KNN(k=K).train(groups).leave_one_out(groups)
        return np.concatenate([outcome.decisions for outcome in outcomes])

    def peer():
        model = KNeighborsClassifier(K, n_jobs=-1)
        return model.fit(np.concatenate(groups), np.repeat([0, 1], n)).predict(None)

    title = f"k-NN, leave-one-out of {2 * n:,} rows"
    return Race(title, ours, {"scikit-learn": peer}, agree_on(1.0), target=1)


def parzen(features):
    def workload(scale):
        from sklearn.neighbors import KernelDensity

        rng, n = np.random.default_rng(0), max(int(5_000 * scale), 100)
        (samples, labels), (queries, _) = blobs(rng, n, features), blobs(rng, n, features)

        def peer():
            def support(members):
                # One leaf: with more, its running bounds lose all digits where a density is small.
                density = KernelDensity(leaf_size=len(members)).fit(members)
                return density.score_samples(queries) + np.log(len(members))

            return np.argmax([support(samples[labels == c]) for c in (0, 1)], axis=0)

        return Race(
            f"Parzen, {n:,} × {n:,}, {features} features",
            lambda: Parzen().fit(samples, labels).predict(queries),
            {"scikit-learn": peer},
            agree_on(1.0),
            target=1,
        )

    workload.__name__ = f"parzen_{features}_features"
    return workload


def with_outliers(samples):
    samples[::1000] *= 1e9
    return samples


TREES, PLAIN = [intelex, pykdtree], [scikit_learn]
# Single precision, and other rules for ties, change a few of the peers' answers.
SINGLE, TIED_VOTES, TIED_DISTANCES = 0.995, 0.7, 0.5
MANY_FEATURES = {8: 2e4, 16: 2e4, 64: 2e4, 200: 1e4, 784: 5e3}.items()

WORKLOADS = [
    knn_every_k,
    race("the labs' classes", labs_rows, 1e6, 10, TREES),
    race("overlapping classes", partial(labs_rows, apart=0.5), 1e6, 3, TREES),
    *(race(f"{d} features", partial(blobs, features=d), n, 2, PLAIN) for d, n in MANY_FEATURES),
    *(
        race(f"{d} features, intelex", partial(blobs, features=d), n, 1, [intelex], SINGLE)
        for d, n in MANY_FEATURES
    ),
    race("1 feature", partial(blobs, features=1), 2e5, 1, PLAIN),
    race("3 features", partial(blobs, features=3), 2e5, 1, PLAIN),
    race("10 classes", partial(blobs, features=2, classes=10), 2e5, 1, PLAIN, TIED_VOTES),
    race("196 classes", partial(patches, side=14), 5e4, 1, PLAIN, TIED_VOTES),
    race("unbalanced", partial(blobs, features=2, shares=[0.99, 0.01]), 2e5, 1, PLAIN),
    race("repeated rows", reshaped(np.round), 3e4, 1, PLAIN, TIED_DISTANCES),
    race("far outliers", reshaped(with_outliers), 2e5, 1, PLAIN, 0.999),
    race("on a line", reshaped(lambda x: x * np.arange(1, 11), features=1), 2e5, 1, PLAIN),
    race("moved by 1e9", reshaped(lambda x: x + 1e9), 2e5, 1, PLAIN, 0.999),
    knn_leave_one_out,
    parzen(2),
    parzen(200),
]
