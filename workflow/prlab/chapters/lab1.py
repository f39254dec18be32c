"""Lab 1: samples and their statistics."""

from math import dist, sqrt
from typing import NamedTuple

from prlab.chapters.base import Conclusion, Test, WrittenChapter, at_least, if_known
from prlab.chapters.effects import Effect, correlated_se
from prlab.chapters.page import Page, Value
from prlab.results.reader import PointResults
from prlab.results.rows import ResultRow
from prlab.sources.gaussian import Gaussian

N = "gaussian.train"


class Estimates(NamedTuple):
    """What the study finds with n samples, for the first feature of the first class."""

    n: int
    label: str
    mean: ResultRow
    variance: ResultRow
    biased_variance: ResultRow


def rmse_fall(few: Estimates, many: Estimates, nested: bool) -> Effect:
    """If the few samples are `nested` in the many, the errors of their means are correlated."""
    # The RMSE of R normal errors has the standard error RMSE/√(2R).
    first, second = (each.mean.rmse / sqrt(2 * each.mean.runs) for each in (few, many))
    se = correlated_se(first, second, few.n / many.n if nested else 0)
    return Effect(few.mean.rmse - many.mean.rmse, se)


def variance_fall(few: Estimates, many: Estimates, nested: bool) -> Effect:
    """As a share of the true variance."""
    fall, true = few.variance.value - many.variance.value, many.variance.exact
    correlation = sqrt((few.n - 1) / (many.n - 1)) if nested else 0
    return Effect(fall / true, correlated_se(few.variance.se, many.variance.se, correlation) / true)


class Chapter(WrittenChapter):
    def fits(self) -> bool:
        is_gaussian = isinstance(self.base.source, Gaussian)
        return is_gaussian and all(p.size("train") for p in self.lab.points)

    def sizes(self) -> list[int | list[int]]:
        return [p.size("train") for p in self.lab.along(N) or [self.base]]

    def extremes(self) -> tuple[Estimates, Estimates]:
        """At the study's smallest and largest size."""
        study = self.study("learning")
        curve = at_least(2, [p for p in study.along(N) if p.swept[N]])
        label, quantities = study.base.classes[0], ("mean", "cov_unbiased", "cov")

        def estimates(point: PointResults) -> Estimates:
            rows = (point.row("estimates", quantity=each, label=label) for each in quantities)
            return Estimates(point.swept[N], label, *rows)

        return estimates(curve[0]), estimates(curve[-1])

    def is_nested(self) -> bool:
        """With NumPy's generator, a study's few samples are the first of its many."""
        return self.study("learning").base.settings.draw.stream.rng == "numpy"

    def gains(self) -> dict[str, float]:
        few, many = self.extremes()
        gain, expected = few.mean.rmse / many.mean.rmse, sqrt(many.n / few.n)
        return {"n_few": few.n, "n_many": many.n, "gain": gain, "expected_gain": expected}

    def summarize(self, page: Page) -> None:
        with if_known:
            page.say("summary.plain", n=self.sizes())
        with if_known:
            page.say("summary.study", **self.gains())

    def write(self, page: Page) -> None:
        page.section("aim")
        page.paragraph("aim")
        self.write_theory(page)
        page.section("task")
        page.paragraph()
        with if_known:
            page.say("task", n=self.sizes())
        page.part("source")
        self.write_results(page)
        with if_known:
            self.write_study(page)
        page.section("conclusions")
        page.paragraph("closing")

    def write_theory(self, page: Page) -> None:
        page.section("theory")
        page.paragraph("theory.density")
        page.formula(
            "p(bold(x) | omega_i) = 1 / ((2 pi)^(d slash 2) abs(Sigma_i)^(1 slash 2)) "
            "exp(-1/2 (bold(x) - bold(mu)_i)^top Sigma_i^(-1) (bold(x) - bold(mu)_i))"
        )
        page.paragraph("theory.drawing", "theory.mean")
        page.formula(
            "bold(m)_i = 1/N sum_(bold(x) in omega_i) bold(x), wide "
            "S_i = sum_(bold(x) in omega_i) (bold(x) - bold(m)_i) (bold(x) - bold(m)_i)^top"
        )
        page.paragraph("theory.covariance")
        page.formula(
            "C_i = 1/N sum_(bold(x) in omega_i) (bold(x) - bold(mu)_i) (bold(x) - bold(mu)_i)^top"
        )
        page.paragraph("theory.divisors", "theory.scatter")
        page.formula(
            "S_w = sum_i S_i, wide "
            "S_b = sum_(i < j) (bold(m)_i - bold(m)_j) (bold(m)_i - bold(m)_j)^top"
        )

    def write_results(self, page: Page) -> None:
        first = self.base.classes[0]
        classes = [(p, c) for p in self.lab.points for c in p.classes]
        page.section("results")
        page.paragraph("results.samples")
        with if_known:
            misses = [
                dist(p.estimate("mean", first), p.estimate("mean", first, "exact"))
                for p in self.lab.along(N) or [self.base]
            ]
            page.say("results.means", n=self.sizes(), first=first, misses=misses)
        page.figures("samples", every_point=True)
        page.grouped_table(
            "means",
            classes,
            label=lambda p, c: c,
            mean=lambda p, c: Value(p.estimate("mean", c), ".4f"),
            true_mean=lambda p, c: Value(p.estimate("mean", c, "exact")),
            scatter=lambda p, c: Value(p.estimate("scatter", c), ".4f"),
        )
        page.paragraph("results.covariances", "results.scatter")
        page.grouped_table(
            "covariances",
            classes,
            label=lambda p, c: c,
            known=lambda p, c: Value(p.estimate("cov_known_mean", c), ".4f"),
            likeliest=lambda p, c: Value(p.estimate("cov", c), ".4f"),
            unbiased=lambda p, c: Value(p.estimate("cov_unbiased", c), ".4f"),
        )
        page.table(
            "scatter",
            self.lab.points,
            case=lambda p: p,
            within=lambda p: Value(p.estimate("sw"), ".4f"),
            between=lambda p: Value(p.estimate("sb"), ".4f"),
            true_between=lambda p: Value(p.estimate("sb", column="exact")),
        )
        page.part("errors")
        page.part("predictions")

    def write_study(self, page: Page) -> None:
        study = self.study("learning").base
        page.subsection("study")
        page.paragraph()
        with if_known:
            few, many = self.extremes()
            page.say("study.design", runs=study.settings.replicates, n_few=few.n, n_many=many.n)
        if not study.is_like(self.base):
            page.say("study.unlike")
        page.say("study.shown")
        with if_known:
            few, many = self.extremes()
            page.say(
                "study.bias",
                n=few.n,
                label=few.label,
                true=many.variance.exact,
                biased=few.biased_variance.value,
                unbiased=few.variance.value,
                se=few.variance.se,
            )
        page.figures("estimation", of="learning")

    def conclusions(self) -> dict[str, Conclusion]:
        rmse = Test(lambda: rmse_fall(*self.extremes(), self.is_nested()), above=0)
        variance = Test(lambda: variance_fall(*self.extremes(), self.is_nested()), ".1%", above=0.1)
        return {
            "estimates_improve": Conclusion({"rmse": rmse}, self.explain_estimates),
            "spread_shrinks": Conclusion({"variance": variance}, self.explain_spread),
        }

    def explain_estimates(self, page: Page, verdict: str) -> None:
        few, many = self.extremes()
        rmse = {"rmse_few": few.mean.rmse, "rmse_many": many.mean.rmse}
        page.say("estimates_improve.evidence", label=few.label, **rmse, **self.gains())

    def explain_spread(self, page: Page, verdict: str) -> None:
        few, many = self.extremes()
        page.say(
            "spread_shrinks.evidence",
            n_few=few.n,
            var_few=few.variance.value,
            se=few.variance.se,
            n_many=many.n,
            var_many=many.variance.value,
            true=many.variance.exact,
        )
        page.say("spread_shrinks.why")
