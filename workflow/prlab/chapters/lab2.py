"""Lab 2: Fisher's linear classifier."""

import numpy as np

from prlab.chapters.base import Conclusion, Test, WrittenChapter, at_least, if_known
from prlab.chapters.effects import Effect, change, paired_se
from prlab.chapters.page import Page, Value, WithError
from prlab.numerics.arrays import Array
from prlab.results.reader import MAX_COLUMNS, PointResults
from prlab.results.rows import Missing
from prlab.sources.gaussian import Gaussian

N = "gaussian.train"


def unit(w: list[float]) -> Array:
    return np.divide(w, np.linalg.norm(w))


class Chapter(WrittenChapter):
    def fits(self) -> bool:
        base = self.base
        if not (isinstance(base.source, Gaussian) and base.named("fisher")):
            return False
        return len(base.classes) == 2 and all(
            p.classes == base.classes and self.fisher in p.named("fisher") for p in self.lab.points
        )

    @property
    def fisher(self) -> str:
        return self.base.named("fisher")[0]

    def curve(self) -> tuple[str, list[PointResults]]:
        """The name of Fisher's rule in the study, and the sizes at which it could be trained."""
        study = self.study("learning")
        fisher = at_least(1, study.base.named("fisher"))[0]
        return fisher, at_least(2, [p for p in study.along(N) if p.trained(fisher)])

    def summarize(self, page: Page) -> None:
        with if_known:
            trained = self.base.error(self.fisher, "train")
            page.say("summary.measured", n=self.base.size("train"), error=trained.error)
            page.say("summary.exact", exact=trained.exact, bayes=trained.bayes)

    def write(self, page: Page) -> None:
        page.section("aim")
        page.paragraph("aim")
        self.write_theory(page)
        page.section("task")
        page.paragraph()
        with if_known:
            page.say("task", n=[p.size("train") for p in self.lab.along(N) or [self.base]])
        page.part("source")
        page.section("results")
        self.write_rule(page)
        self.write_errors(page)
        self.write_boundaries(page)
        page.part("predictions")
        self.write_mistakes(page)
        with if_known:
            self.write_study(page)
        page.section("conclusions")
        page.paragraph("closing")

    def write_theory(self, page: Page) -> None:
        page.section("theory")
        page.paragraph("theory.criterion")
        page.formula(
            "J(bold(w)) = (tilde(m)_1 - tilde(m)_2)^2 / (tilde(s)_1^2 + tilde(s)_2^2) "
            "= (bold(w)^top S_b bold(w)) / (bold(w)^top S_w bold(w))"
        )
        page.paragraph("theory.direction")
        page.formula(
            "bold(w) = S_w^(-1) (bold(m)_1 - bold(m)_2), wide "
            "w_0 = -1/2 bold(w)^top (bold(m)_1 + bold(m)_2)"
        )
        page.paragraph("theory.decision", "theory.exact")
        page.formula(
            "e_1 = Phi(-(bold(w)^top bold(mu)_1 + w_0) / sqrt(bold(w)^top Sigma_1 bold(w))), wide "
            "e_2 = Phi((bold(w)^top bold(mu)_2 + w_0) / sqrt(bold(w)^top Sigma_2 bold(w)))"
        )
        page.paragraph("theory.bayes")
        page.formula(
            "P^* = integral min(P_1 thin p(bold(x) | omega_1), "
            "thick P_2 thin p(bold(x) | omega_2)) dif bold(x)"
        )

    def write_rule(self, page: Page) -> None:
        page.paragraph("results.rule", "results.projection", "results.projected")
        page.table(
            "rule",
            self.lab.points,
            case=lambda p: p,
            direction=lambda p: Value(p.rule(self.fisher, "weights")),
            unit=lambda p: Value(unit(p.rule(self.fisher, "weights")).tolist(), ".4f"),
            criterion=lambda p: Value(p.rule(self.fisher, "criterion"), ".4g"),
            bias=lambda p: Value(p.rule(self.fisher, "bias"), ".4g"),
            midpoint=lambda p: Value(p.rule(self.fisher, "midpoint"), ".4f"),
        )
        page.figures("projection", every_point=True)
        page.figures("projected", every_point=True)

    def write_errors(self, page: Page) -> None:
        base = self.base
        first, second = base.classes
        page.paragraph("results.errors")
        if fitted := base.named("bayes"):
            page.say("results.fitted", fitted=fitted)
        with if_known:
            row, n = base.error(self.fisher, "train"), base.size("train")
            page.say("results.trained", n=n, wrong=row.wrong, count=row.count, exact=row.exact)
            if row.error != row.exact:
                page.say("results.flattered" if row.error < row.exact else "results.unlucky")
        with if_known:
            page.say(
                "results.bayes",
                first=first,
                bayes_first=base.theory("bayes_error", first),
                second=second,
                bayes_second=base.theory("bayes_error", second),
                bayes=base.error(self.fisher, "train").bayes,
                bound=base.theory("bhattacharyya"),
            )
        page.grouped_table(
            "errors",
            [(p, name) for p in self.lab.points for name in p.settings.classifiers],
            {"first": first, "second": second},
            classifier=lambda p, name: name,
            first=lambda p, name: Value(p.error(name, "train", first).error, ".2%"),
            second=lambda p, name: Value(p.error(name, "train", second).error, ".2%"),
            mean=lambda p, name: Value(p.error(name, "train").error, ".2%"),
            test=lambda p, name: Value(p.error(name, "test").error, ".2%"),
            cv=lambda p, name: Value(p.error(name, "cv").error, ".2%"),
            exact=lambda p, name: Value(p.error(name, "train").exact, ".3%"),
            bayes=lambda p, name: Value(p.theory("bayes_error"), ".3%"),
        )

    def write_boundaries(self, page: Page) -> None:
        base = self.base
        assert isinstance(base.source, Gaussian)
        first, second = base.source.classes.values()
        is_curved = first.cov != second.cov
        page.paragraph("results.boundaries")
        if base.trained(self.fisher) and len(base.features) > 1:
            page.say("results.curved" if is_curved else "results.straight")
        if isinstance(base.size("train"), int):  # the limits are for classes of equal size
            with if_known:
                limit = base.theory("fisher_limit")
                page.say("results.limit", limit=limit)
                if is_curved and base.error(self.fisher, "train").exact < limit:
                    page.say("results.below_limit")
            with if_known:
                page.say("results.nearest", limit=base.theory("nearest_mean_limit"))
        page.figures("boundaries", every_point=True)

    def write_mistakes(self, page: Page) -> None:
        page.paragraph("mistakes.direction", style="note")
        with if_known:
            w, midpoint = (self.base.rule(self.fisher, each) for each in ("weights", "midpoint"))
            if len(w) <= 3:
                page.say("mistakes.here", opposite=[-x for x in midpoint], w=w)
        page.say("mistakes.bayes")

    def write_study(self, page: Page) -> None:
        study = self.study("learning").base
        page.subsection("study")
        page.paragraph()
        page.say("study.design", runs=study.settings.replicates)
        if not study.is_like(self.base):
            page.say("study.unlike")
        page.say("study.shown")
        with if_known:
            fisher, curve = self.curve()
            page.table(
                "learning",
                curve,
                n=lambda p: Value(p.swept[N]),
                train=lambda p: WithError.of(p.error(fisher, "train"), ".3%"),
                test=lambda p: WithError.of(p.error(fisher, "test"), ".3%"),
                exact=lambda p: WithError(p.error(fisher).exact, p.error(fisher).exact_se, ".3%"),
                bayes=lambda p: Value(p.error(fisher).bayes, ".3%"),
            )
        page.figures("sweep", of="learning")
        page.part("failures", of="learning")

    def conclusions(self) -> dict[str, Conclusion]:
        training = Test(lambda: self.rise("error"), ".3%", above=0)
        exact = Test(lambda: self.rise("exact"), ".3%", above=0)
        criterion = Test(lambda: Effect(abs(change(*self.criteria()))), at_most=0)
        return {
            "fisher_errs_more": Conclusion(
                {"training": training, "exact": exact}, self.explain_rise
            ),
            "scale_is_free": Conclusion({"criterion": criterion}, self.explain_scale),
        }

    def rise(self, column: str) -> Effect:
        """From the study's smallest size to its largest."""
        fisher, (few, *_, many) = self.curve()
        before, after = (getattr(p.error(fisher, "train"), column) for p in (few, many))
        se = paired_se(*(p.replicates(fisher, "train", column) for p in (few, many)))
        return Effect(after - before, se)

    def explain_rise(self, page: Page, verdict: str) -> None:
        fisher, curve = self.curve()
        few, many = curve[0].error(fisher, "train"), curve[-1].error(fisher, "train")
        page.say(
            "fisher_errs_more.evidence",
            n_few=curve[0].swept[N],
            n_many=curve[-1].swept[N],
            train_few=few.error,
            train_many=many.error,
            exact_few=few.exact,
            exact_many=many.exact,
        )
        if verdict == "partly" and many.exact < few.exact:
            page.say("fisher_errs_more.why")

    def criteria(self) -> tuple[float, float]:
        """J of w as the rule has it, and J of the unit vector u along w."""
        if len(self.base.features) > MAX_COLUMNS:
            raise Missing("the whole scatter matrices")
        u = unit(self.base.rule(self.fisher, "weights"))
        sb, sw = self.base.estimate("sb"), self.base.estimate("sw")
        return self.base.rule(self.fisher, "criterion"), float((u @ sb @ u) / (u @ sw @ u))

    def explain_scale(self, page: Page, verdict: str) -> None:
        of_w, of_unit = self.criteria()
        scale = 1 / np.linalg.norm(self.base.rule(self.fisher, "weights"))
        page.say("scale_is_free.evidence", criterion=of_w, scale=scale, unit_criterion=of_unit)
        page.say("scale_is_free.why")
