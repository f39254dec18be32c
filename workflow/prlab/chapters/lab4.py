"""Lab 4: detecting pulses in noise, and the ROC."""

from typing import NamedTuple

from prlab.chapters.base import Conclusion, Test, WrittenChapter, at_least, if_known
from prlab.chapters.effects import Effect, change
from prlab.chapters.page import Page, Value, WithError
from prlab.results.reader import PointResults
from prlab.sources.pulses import Pulses

AT = "classifiers.threshold.at"
# The swept key of each variation.
KEYS = {
    "mean": "pulses.noise_mean",
    "sd": "pulses.noise_sd",
    "prior": "pulses.p0",
    "amplitude": "pulses.amplitude",
}


class Variation(NamedTuple):
    """One parameter's values in rising order, with the Bayes threshold and error at each."""

    values: list[float]
    thresholds: list[float]
    errors: list[float]

    @property
    def shift(self) -> float:
        return max(self.thresholds) - min(self.thresholds)


def rise(values: list[float]) -> Effect:
    return Effect(change(values[0], values[-1]))


class Chapter(WrittenChapter):
    def fits(self) -> bool:
        def is_as_described(p: PointResults) -> bool:
            own = p.settings
            return (
                isinstance(p.source, Pulses)
                and p.source.amplitude > 0
                and self.optimal in p.named("optimal")
                and (p.swept.get(AT) is None or "threshold" in p.named("threshold"))
                and not (own.priors or own.loss or own.positive == "0")
            )

        return bool(self.base.named("optimal")) and all(map(is_as_described, self.lab.points))

    @property
    def optimal(self) -> str:
        return self.base.named("optimal")[0]

    def fixed(self) -> list[PointResults]:
        """The points that try a fixed threshold."""
        return at_least(1, self.lab.along(AT))

    def cases(self) -> list[PointResults]:
        """The base, and the points that change the signal."""
        return [p for p in self.lab.points if p.swept.get(AT) == self.base.swept.get(AT)]

    def varied(self, name: str) -> Variation:
        points = at_least(2, self.lab.along(KEYS[name]))
        return Variation(
            [p.swept[KEYS[name]] for p in points],
            [p.rule(self.optimal, "threshold") for p in points],
            [p.theory("bayes_error") for p in points],
        )

    def summarize(self, page: Page) -> None:
        with if_known:
            t, row = self.base.rule(self.optimal, "threshold"), self.base.error(self.optimal)
            page.say("summary.base", t=t, error=row.error, exact=row.bayes)
        with if_known:
            page.say("summary.auc", auc=self.base.row("auc", classifier=self.optimal).auc)

    def write(self, page: Page) -> None:
        page.section("aim")
        page.paragraph("aim")
        self.write_theory(page)
        self.write_task(page)
        page.section("results")
        page.subsection("signal")
        page.paragraph("results.signals")
        page.figures("signals")
        page.part("signal")
        self.write_threshold(page)
        self.write_analysis(page)
        self.write_variations(page)
        page.section("conclusions")
        page.paragraph("closing")

    def write_theory(self, page: Page) -> None:
        page.section("theory")
        page.paragraph("theory.model")
        page.formula(
            "P_1 thin p(s | 1) > P_0 thin p(s | 0) quad <==> quad "
            "s > t = mu + a / 2 + sigma^2 / a ln P_0 / (1 - P_0)"
        )
        page.paragraph("theory.errors")
        page.formula(
            "P_F = 1 - Phi((t - mu) / sigma), wide P_M = Phi((t - mu - a) / sigma), wide "
            "P_e = P_0 P_F + P_1 P_M"
        )
        page.paragraph("theory.roc")
        page.formula('"AUC" = Phi(a / (sigma sqrt(2)))')

    def write_task(self, page: Page) -> None:
        page.section("task")
        page.part("source")
        page.paragraph("task.statistics", "task.threshold", "task.roc", style="bullets")
        with if_known:
            page.say("task.fixed", ts=[p.swept[AT] for p in self.fixed()])
        if len(self.cases()) > 1:
            page.say("task.variations")
        page.say("task.analysis")

    def write_threshold(self, page: Page) -> None:
        base, optimal, pulses = self.base, self.optimal, self.base.source
        assert isinstance(pulses, Pulses)
        page.subsection("threshold")
        page.paragraph()
        with if_known:
            page.say("results.threshold", t=base.rule(optimal, "threshold"))
        if pulses.p0 != 0.5:
            halfway = pulses.noise_mean + pulses.amplitude / 2
            page.say("results.lower" if pulses.p0 < 0.5 else "results.higher", halfway=halfway)
        with if_known:
            row = base.error(optimal)
            alarms, misses = (base.error(optimal, label=label).error for label in base.classes)
            page.say("results.rates", alarms=alarms, misses=misses, error=row.error, se=row.se)
        with if_known:
            row = base.error(optimal)
            agrees = row.low <= row.bayes <= row.high
            page.say("results.agrees" if agrees else "results.outside", exact=row.bayes)
        page.paragraph()
        with if_known:
            auc, exact = base.row("auc", classifier=optimal).auc, base.theory("bayes_auc")
            page.say("results.roc", auc=auc, ratio=pulses.amplitude / pulses.noise_sd, exact=exact)
        with if_known:
            if base.theory("bayes_auc") > 0.99:
                page.say("results.corner")
        page.figures("roc")
        page.part("operating_points")
        page.part("predictions")

    def write_analysis(self, page: Page) -> None:
        page.subsection("analysis")
        page.paragraph("results.analysis", "results.fixed")
        with if_known:
            least = min(p.error("threshold").error for p in self.fixed())
            if least < self.base.error(self.optimal).error:
                page.say("results.luckier")
        page.figures("threshold_error")
        page.table(
            "fixed",
            self.lab.along(AT),
            t=lambda p: Value(p.swept[AT], ".2f"),
            false_alarms=lambda p: Value(p.error("threshold", label="0").error, ".3%"),
            misses=lambda p: Value(p.error("threshold", label="1").error, ".3%"),
            error=lambda p: WithError.of(p.error("threshold"), ".3%"),
            exact=lambda p: Value(p.error("threshold").exact, ".3%"),
        )

    def write_variations(self, page: Page) -> None:
        page.subsection("variations")
        page.paragraph("variations.table")
        page.table(
            "cases",
            self.cases() if len(self.cases()) > 1 else [],
            case=lambda p: p,
            t=lambda p: Value(p.rule(self.optimal, "threshold"), ".4f"),
            false_alarms=lambda p: Value(p.error(self.optimal, label="0").error, ".4%"),
            misses=lambda p: Value(p.error(self.optimal, label="1").error, ".4%"),
            error=lambda p: Value(p.error(self.optimal).error, ".4%"),
            exact=lambda p: Value(p.theory("bayes_error"), ".4%"),
            auc=lambda p: Value(p.row("auc", classifier=self.optimal).auc, ".6f"),
        )
        for name in KEYS:
            page.paragraph()
            with if_known:
                page.say(f"variations.{name}", **self.varied(name)._asdict())
            page.say(f"variations.see_{name}")
        page.paragraph("mistakes", style="note")
        for name, key in KEYS.items():
            page.figures("variation", over=key, name=name)

    def conclusions(self) -> dict[str, Conclusion]:
        excess = Test(self.excess, ".4%", at_most=0)
        with_mean = Test(lambda: rise(self.varied("mean").errors), ".3%", above=0)
        with_sd = Test(lambda: rise(self.varied("sd").errors), ".3%", above=0)
        shifts = {
            "noise": Test(lambda: Effect(self.varied("sd").shift), ".4f"),
            "priors": Test(lambda: Effect(self.varied("prior").shift), ".4f"),
        }
        with_amplitude = {
            "threshold": Test(lambda: rise(self.varied("amplitude").thresholds), ".4f", above=0),
            "error": Test(lambda: rise(self.varied("amplitude").errors[::-1]), ".3%", above=0),
        }
        return {
            "bayes_threshold_is_best": Conclusion({"excess": excess}, self.explain_best),
            "noise_mean_raises_error": Conclusion({"rise": with_mean}, self.explain_mean),
            "noise_raises_error": Conclusion({"rise": with_sd}, self.explain_sd),
            "priors_move_threshold": Conclusion(shifts, self.explain_shifts),
            "amplitude_helps": Conclusion(with_amplitude, self.explain_amplitude),
        }

    def best_fixed(self) -> tuple[float, float]:
        """The least exact error of a fixed threshold, and that threshold."""
        return min((p.error("threshold").exact, p.swept[AT]) for p in self.fixed())

    def excess(self) -> Effect:
        return Effect(change(self.best_fixed()[0], self.base.error(self.optimal).bayes))

    def explain_best(self, page: Page, verdict: str) -> None:
        exact, (fixed_exact, t) = self.base.error(self.optimal).bayes, self.best_fixed()
        page.say("bayes_threshold_is_best.evidence", exact=exact, t=t, fixed_exact=fixed_exact)

    def explain_mean(self, page: Page, verdict: str) -> None:
        page.say("noise_mean_raises_error.evidence", **self.varied("mean")._asdict())
        if verdict == "refuted":
            page.say("noise_mean_raises_error.why")

    def explain_sd(self, page: Page, verdict: str) -> None:
        page.say("noise_raises_error.evidence", **self.varied("sd")._asdict())

    def explain_shifts(self, page: Page, verdict: str) -> None:
        sd, prior = self.varied("sd").shift, self.varied("prior").shift
        page.say("priors_move_threshold.why")
        page.say("priors_move_threshold.evidence", sd_shift=sd, prior_shift=prior)

    def explain_amplitude(self, page: Page, verdict: str) -> None:
        page.say("amplitude_helps.evidence", **self.varied("amplitude")._asdict())
