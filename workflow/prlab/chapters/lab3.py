"""Lab 3: nearest neighbours."""

from prlab.chapters.base import Conclusion, Test, WrittenChapter, at_least, if_known
from prlab.chapters.effects import Effect, paired_se
from prlab.chapters.page import Interval, Page, Value, WithError
from prlab.results.reader import ExperimentResults, PointResults
from prlab.results.rows import Missing, ResultRow
from prlab.sources.gaussian import Gaussian

N = "gaussian.train"
MAX_ROWS = 36


def given_ks(point: PointResults) -> dict[str, int]:
    """The k of each k-NN rule, except where training chooses it."""
    ks = {name: point.option(name, "k") for name in point.named("knn")}
    return {name: k for name, k in ks.items() if isinstance(k, int)}


def has_priors_or_loss(point: PointResults) -> bool:
    """The limit of 1-NN holds only without them."""
    return bool(point.settings.priors or point.settings.loss)


class StudyOverK:
    def __init__(self, study: ExperimentResults) -> None:
        self.knn = next(iter(given_ks(study.base)))
        self.key = f"classifiers.{self.knn}.k"
        self.points = {p.swept[self.key]: p for p in study.along(self.key)}
        self.ks = [k for k, p in self.points.items() if p.trained(self.knn)]

    def at(self, k: int) -> ResultRow:
        if k not in self.ks:
            raise Missing(f"k = {k}")
        return self.points[k].error(self.knn, "test")

    def best(self, ks: list[int]) -> int:
        return min(at_least(1, ks), key=lambda k: self.at(k).error)

    def fall(self, first: int, second: int) -> Effect:
        """In the test error, from one k to another."""
        size = self.at(first).error - self.at(second).error
        errors = (self.points[k].replicates(self.knn, "test") for k in (first, second))
        return Effect(size, paired_se(*errors))


class Chapter(WrittenChapter):
    def __init__(self, lab: ExperimentResults, studies: dict[str, ExperimentResults]) -> None:
        super().__init__(lab, studies)
        if "neighbours" in studies and not given_ks(studies["neighbours"].base):
            del self.studies["neighbours"]  # it is no study of k, so it gets its own chapter

    def fits(self) -> bool:
        if not (isinstance(self.base.source, Gaussian) and given_ks(self.base)):
            return False
        return all(p.size("test") for p in self.lab.points)

    @property
    def ks(self) -> list[int]:
        return list(given_ks(self.base).values())

    def results(self) -> list[ResultRow]:
        return [self.base.error(name) for name in given_ks(self.base)]

    def over_k(self) -> StudyOverK:
        return StudyOverK(self.study("neighbours"))

    def studied_samples(self) -> int:
        return sum(self.study("neighbours").base.design.train)

    def summarize(self, page: Page) -> None:
        with if_known:
            page.say("summary.measured", ks=self.ks, errors=[row.error for row in self.results()])
        with if_known:
            study, over_k = self.study("neighbours").base, self.over_k()
            if study.is_like(self.base) and len(over_k.ks) > 1:
                k, runs = over_k.best(over_k.ks), study.settings.replicates
                page.say("summary.study", runs=runs, k=k, error=over_k.at(k).error)

    def write(self, page: Page) -> None:
        page.section("aim")
        page.paragraph("aim")
        self.write_theory(page)
        page.section("task")
        page.paragraph()
        page.say("task", n_train=self.base.size("train"), n_test=self.base.size("test"), ks=self.ks)
        page.part("source")
        page.section("results")
        page.paragraph("results.samples", "results.boundaries")
        page.figures("samples")
        page.figures("boundaries")
        self.write_errors(page)
        page.part("predictions")
        with if_known:
            self.write_study(page)
        page.section("conclusions")
        page.paragraph("closing")
        page.paragraph("mistakes", style="note")

    def write_theory(self, page: Page) -> None:
        page.section("theory")
        page.paragraph("theory.nearest")
        page.formula(
            "g_i (bold(x)) = min_j norm(bold(x) - bold(x)_(i j)), wide "
            "bold(x) in omega_c quad <==> quad g_c (bold(x)) = min_i g_i (bold(x))"
        )
        page.paragraph("theory.vote", "theory.ties")
        page.paragraph("theory.bound")
        page.formula("P^* <= P_oo <= 2 P^* (1 - P^*)")

    def write_errors(self, page: Page) -> None:
        base = self.base
        page.paragraph()
        with if_known:
            rows = self.results()
            wrongs = [row.wrong for row in rows]
            page.say("results.errors", ks=self.ks, wrongs=wrongs, count=rows[0].count)
        with if_known:
            pairs = at_least(1, base.rows("differences", quantity="error", split="test"))
            if (least_p := min(row.p for row in pairs)) >= 0.05:
                page.say("results.chance", least_p=least_p)
        with if_known:
            rows = self.results()
            truths = [row.simulated for row in rows]
            page.say("results.simulated", truths=truths)
            if len(rows) == 2 and (rows[0].error - rows[1].error) * (truths[0] - truths[1]) < 0:
                page.say("results.reversed")
        if isinstance(base.size("train"), int) and not has_priors_or_loss(base):
            with if_known:
                bayes, limit = base.theory("bayes_error"), base.theory("nearest_neighbour_limit")
                page.say("results.limit", limit=limit, bayes=bayes, bound=2 * bayes * (1 - bayes))
        page.grouped_table(
            "errors",
            [(p, name) for p in self.lab.points for name in p.settings.classifiers],
            classifier=lambda p, name: name,
            k=lambda p, name: Value(given_ks(p).get(name) or p.rule(name, "k")),
            wrong=lambda p, name: Value(p.error(name).wrong),
            error=lambda p, name: Value(p.error(name).error, ".2%"),
            interval=lambda p, name: Interval(p.error(name).low, p.error(name).high, ".2%"),
            exact=lambda p, name: Value(p.error(name).exact, ".2%"),
            simulated=lambda p, name: WithError(
                p.error(name).simulated, p.error(name).simulated_se, ".2%"
            ),
            bayes=lambda p, name: Value(p.error(name).bayes, ".2%"),
        )

    def write_study(self, page: Page) -> None:
        study = self.study("neighbours").base
        page.subsection("study")
        page.paragraph()
        with if_known:
            page.say("study.design", runs=study.settings.replicates, total=self.studied_samples())
        if not study.is_like(self.base):
            page.say("study.unlike")
        page.say("study.shown")
        with if_known:
            over_k = self.over_k()
            best = over_k.best(at_least(2, over_k.ks))
            page.say("study.best", k=best, error=over_k.at(best).error)
            if over_k.ks[0] < best < over_k.ks[-1]:
                page.say("study.valley")
        with if_known:
            if self.over_k().ks:
                page.say("study.own")
        page.figures("sweep", of="neighbours")
        with if_known:
            over_k = self.over_k()
            page.table(
                "neighbours",
                over_k.points.values() if len(over_k.ks) <= MAX_ROWS else [],
                k=lambda p: Value(p.swept[over_k.key]),
                train=lambda p: WithError.of(p.error(over_k.knn, "train"), ".3%"),
                error=lambda p: WithError.of(p.error(over_k.knn, "test"), ".3%"),
                sd=lambda p: Value(p.error(over_k.knn, "test").sd, ".3%"),
            )
        page.part("failures", of="neighbours")

    def conclusions(self) -> dict[str, Conclusion]:
        difference = Test(lambda: self.over_k().fall(1, 10), ".3%", above=0)
        excess, fall = Test(self.excess, ".3%"), Test(self.last_fall, ".3%", above=0)
        return {
            "ten_beat_one": Conclusion({"difference": difference}, self.explain_ten),
            "size_matters_little": Conclusion({"excess": excess}, self.explain_size),
            "more_neighbours_cost_more": Conclusion({}, self.explain_cost),
            "error_keeps_falling": Conclusion({"fall": fall}, self.explain_fall),
        }

    def explain_ten(self, page: Page, verdict: str) -> None:
        one, ten = self.over_k().at(1), self.over_k().at(10)
        page.say("ten_beat_one.evidence", one=one.error, ten=ten.error)
        if 0 < one.error - ten.error < one.sd:
            page.say("ten_beat_one.luck")

    def nearest(self) -> str:
        """The name of 1-NN in the study over N."""
        ks = given_ks(self.study("learning").base)
        return at_least(1, [name for name, k in ks.items() if k == 1])[0]

    def excess(self) -> Effect:
        study = self.study("learning").base
        if has_priors_or_loss(study):
            raise Missing("a limit of 1-NN")
        row = study.error(self.nearest(), "test")
        return Effect(row.error - study.theory("nearest_neighbour_limit"), row.se)

    def explain_size(self, page: Page, verdict: str) -> None:
        study, nearest = self.study("learning"), self.nearest()
        n, error = study.base.size("train"), study.base.error(nearest, "test").error
        limit = study.base.theory("nearest_neighbour_limit")
        page.say("size_matters_little.evidence", n=n, error=error, limit=limit)
        with if_known:
            few = at_least(1, study.along(N))[0]
            if isinstance(n, int) and few.swept[N] < n:
                error = few.error(nearest, "test").error
                page.say("size_matters_little.few", n=few.swept[N], error=error)
        if not study.base.is_like(self.base):
            page.say("study.unlike")

    def explain_cost(self, page: Page, verdict: str) -> None:
        page.say("more_neighbours_cost_more.remark")

    def last_fall(self) -> Effect:
        over_k = self.over_k()
        *smaller, last = at_least(2, over_k.ks)
        if last < self.studied_samples() / 2:
            raise Missing("a k near the number of samples")
        return over_k.fall(over_k.best(smaller), last)

    def explain_fall(self, page: Page, verdict: str) -> None:
        over_k = self.over_k()
        best, last = over_k.best(over_k.ks), over_k.ks[-1]
        page.say(
            "error_keeps_falling.evidence",
            best_k=best,
            best_error=over_k.at(best).error,
            last_k=last,
            last_error=over_k.at(last).error,
            total=self.studied_samples(),
        )
        if verdict == "refuted":
            page.say("error_keeps_falling.why")
