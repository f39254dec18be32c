"""One of scipy's distributions, by its name and with scipy's names for its parameters."""

import warnings
from typing import Any, NamedTuple

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.sources.normal import covariance
from prlab.wording import unknown

# Those of several features at once, with the defaults of their parameters. None is required.
MULTIVARIATE: dict[str, dict[str, float | None]] = {
    "multivariate_normal": {"mean": 0, "cov": 1},
    "multivariate_t": {"loc": 0, "shape": 1, "df": 1},
    "dirichlet": {"alpha": None},
}
MATRICES = ("cov", "shape")


class Named(NamedTuple):
    """A distribution of one feature gives independent features, with a value for each.

    Dirichlet's shares add up to 1, so the last is no feature. The others have a density.
    """

    name: str
    parameters: dict[str, Any]
    features: int
    is_discrete: bool

    def sample(self, count: int, rng: np.random.Generator) -> Array:
        size = count if self.name in MULTIVARIATE else (count, self.features)
        drawn = _family(self.name).rvs(**self._arguments, size=size, random_state=rng)
        return np.reshape(drawn, (count, -1))[:, : self.features].astype(float)

    @np.errstate(all="ignore")
    def log_density(self, samples: Array) -> Array:
        """Of (m, features) samples. For a discrete distribution, the log-probability."""
        family = _family(self.name)
        if self.name == "dirichlet":
            return _dirichlet_log_density(samples, self._arguments["alpha"])
        if self.name in MULTIVARIATE:
            return np.reshape(family.logpdf(samples, **self._arguments), len(samples))
        logs = (family.logpmf if self.is_discrete else family.logpdf)(samples, **self._arguments)
        return logs.clip(max=1e50).sum(axis=1)  # a density may be infinite at an end

    @property
    def _arguments(self) -> dict[str, Any]:
        arrays = {key: np.array(value) for key, value in self.parameters.items()}
        return {k: np.diag(v) if k in MATRICES and v.ndim == 1 else v for k, v in arrays.items()}


def _dirichlet_log_density(samples: Array, alpha: Array) -> Array:
    """scipy's own refuses samples outside the simplex, where the density is 0."""
    from scipy.special import gammaln, xlogy

    shares = np.c_[samples, 1 - samples.sum(axis=1)]
    logs = xlogy(alpha - 1, shares.clip(np.finfo(float).tiny)).sum(axis=1)
    is_inside = shares.min(axis=1) > -1e-15
    return np.where(is_inside, logs + gammaln(alpha.sum()) - gammaln(alpha).sum(), -np.inf)


def _family(name: str) -> Any:
    from scipy import stats  # slow to import, and few runs need it

    return getattr(stats, name)


def _defaults(name: str) -> dict[str, float | None]:
    """The parameters of a distribution, with their defaults."""
    from scipy import stats

    if name in MULTIVARIATE:
        return MULTIVARIATE[name]
    kinds = (stats.rv_continuous, stats.rv_discrete)
    families = {key: each for key, each in vars(stats).items() if isinstance(each, kinds)}
    if name not in families:
        raise InputError(f"distribution: {unknown('name', name, [*MULTIVARIATE, *families])}")
    shapes = dict.fromkeys((families[name].shapes or "").replace(",", " ").split())
    return shapes | {"loc": 0} | ({"scale": 1} if hasattr(families[name], "pdf") else {})


def with_defaults(name: str, given: dict[str, Any]) -> dict[str, Any]:
    """All the parameters of a distribution, each a number, a list or a matrix."""
    defaults = _defaults(name)
    takes = f"{name} takes {', '.join(defaults)}"
    if strangers := [key for key in given if key not in defaults]:
        raise InputError(f"unknown parameter '{strangers[0]}': {takes}")
    parameters = defaults | {key: value for key, value in given.items() if value is not None}
    for key, value in parameters.items():
        if value is None:
            raise InputError(f"{key}: is required: {takes}")
        if not _is_numbers(value, depth=2 if key in MATRICES else int(_is_listed(name, key))):
            kinds = "a number or a list of numbers" if _is_listed(name, key) else "a number"
            raise InputError(f"{key}: should be {kinds}, not {value!r:.60}")
    return parameters


def _is_listed(name: str, key: str) -> bool:
    return (name, key) != ("multivariate_t", "df")


def _is_numbers(value: Any, depth: int) -> bool:
    if isinstance(value, list):
        return bool(depth and value) and all(_is_numbers(each, depth - 1) for each in value)
    return type(value) in (int, float) and abs(value) <= 1e100


def listed_features(name: str, parameters: dict[str, Any]) -> set[int]:
    """The numbers of features that the lists among the parameters stand for."""
    lists = (value for value in parameters.values() if isinstance(value, list))
    return {max(len(each) - (name == "dirichlet"), 1) for each in lists}


def named(name: str, parameters: dict[str, Any], features: int) -> Named:
    """Checked, with a single number repeated and a list cut to the features."""
    size, is_discrete = features + (name == "dirichlet"), hasattr(_family(name), "pmf")
    fitted = {}
    for key, value in parameters.items():
        if key in MATRICES:
            fitted[key] = covariance(key, value, size, cut=True)
            continue
        entries = value[:size] if isinstance(value, list) else [value] * size
        if len(entries) < size:
            raise InputError(f"{key}: has {len(entries)} entries; {features} features need {size}")
        # scipy wants counts as integers.
        entries = [int(v) if is_discrete and v == int(v) else float(v) for v in entries]
        fitted[key] = entries if _is_listed(name, key) else entries[0]
    found = Named(name, fitted, features, is_discrete)
    if not _works(found):
        values = ", ".join(f"{key} = {value!r:.40}" for key, value in parameters.items())
        raise InputError(f"{name} gives no usable samples with {values}. See scipy.stats.{name}")
    return found


def _works(distribution: Named) -> bool:
    """Whether it gives finite samples, at which its density is above 0."""
    try:
        with warnings.catch_warnings(action="ignore"):
            samples = distribution.sample(20, np.random.default_rng(0))
            logs = distribution.log_density(samples)
    except (ValueError, TypeError, ArithmeticError, RuntimeError):
        return False
    return bool(np.all(np.abs(samples) <= 1e100) and np.all(logs > -np.inf))
