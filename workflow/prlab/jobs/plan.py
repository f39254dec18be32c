"""The plan of a whole run. Making it reads files and writes none."""

from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from prlab.audit.class_list import AnswerKey, read_any_claims
from prlab.chapters import known_names
from prlab.config.loading import load
from prlab.config.model import FORMATS
from prlab.config.pipelines import within
from prlab.errors import InputError
from prlab.jobs import assumptions, inputs, ownership, records, reporting
from prlab.jobs.experiment import ExperimentPlan
from prlab.jobs.export import check_export
from prlab.jobs.records import RECORDS, PlannedJob
from prlab.paths import LABS_CONFIG, PROJECT
from prlab.report.program import program_text
from prlab.results.tables import TABLES
from prlab.wording import unknown

LABS_CLAIMS = (LABS_CONFIG.parent / "claims.csv").relative_to(PROJECT).as_posix()
# The jobs that span all experiments. Where an experiment's name is asked for, theirs is empty.
SHARED_STAGES = ("audit", *(f"report-{format}" for format in FORMATS))


class Plan:
    def __init__(
        self, config: dict[str, Any], files: Iterable[Path], results: Path, is_module: bool = False
    ) -> None:
        """Check the config, its claims, and that its data files are there."""
        if is_module:  # the files, and the folder's config/, are the other workflow's
            checked = load(config)
        else:
            defaults = (LABS_CONFIG.relative_to(PROJECT), LABS_CONFIG)
            checked = load(config, files, defaults)
        self.config, sweeps, self.given, settled = checked
        self.results = results
        self.folders = [results / name for name in [*self.config.experiments, ""]]
        self.outputs = outputs = inputs.Outputs(results, self.config.experiments)
        language = self.config.report.language

        self.experiments: dict[str, ExperimentPlan] = {}
        keys: dict[str, AnswerKey] = {}
        for name, settings in self.config.experiments.items():
            if settings.chapter is not None and settings.chapter not in known_names():
                problem = unknown("chapter", settings.chapter, known_names())
                raise InputError(f"experiments.{name}.chapter: {problem}")
            planned = ExperimentPlan(results / name, settings, sweeps[name], language, outputs)
            planned.program = program_text(name, settled[name], planned.points, language)
            self.experiments[name] = planned
            planned.check_code()
            with within(f"experiments.{name}"):
                keys[name] = AnswerKey(planned.answers, planned.points)
                check_export(planned.export, planned.points)
        self._check_generated_files()
        self.texts = reporting.own_texts(self.config)
        with within("report.program"):
            self._programs = reporting.listings(self.config.report.program or [])
        self.exported = [name for name, each in self.experiments.items() if each.export.formats]
        self.answered = [name for name, key in keys.items() if key.answers]

        claims = self.config.claims
        if claims == LABS_CLAIMS and not Path(LABS_CLAIMS).exists():  # away from the checkout
            claims = str(PROJECT / LABS_CLAIMS)
        if claims and outputs.find(claims):
            raise InputError(f"claims: {inputs.overwritten(claims)}")
        self.claims = {claims: inputs.checked_hash(claims)} if claims else {}
        listed = read_any_claims(claims, self.experiments, keys) if claims else []
        self._changes = assumptions.changes(listed, settled)
        self._claimed = {
            (claim.experiment, cell.table)
            for claim in listed
            for cell in filter(None, (claim.cell, claim.meant))
        }
        # The range of an area needs the numbers of samples.
        self._claimed |= {(name, "errors") for name, table in self._claimed if table == "auc"}
        self._jobs: dict[tuple[str, str], PlannedJob] = {}

    def _check_generated_files(self) -> None:
        """An experiment may read another's samples or tables, but no other result."""
        order: TopologicalSorter[str] = TopologicalSorter()
        for name, experiment in self.experiments.items():
            for path, (maker, file) in experiment.generated.items():
                other = self.experiments.get(maker) if maker != name else None
                if other is None or file not in [
                    *(f"data/{stem}.parquet" for stem in other.samples),
                    *(f"{table}.csv" for table in other.tables),
                ]:
                    raise InputError(f"experiments.{name}.files: {inputs.overwritten(path)}")
                order.add(name, maker)
        try:
            order.prepare()
        except CycleError as error:
            circle = " and ".join(sorted(set(error.args[1])))
            raise InputError(f"experiments: {circle} read each other's results") from None

    def check_before_long_jobs(self) -> None:
        """A setting that does not fit a file would otherwise be found only when its job's turn
        comes. Short runs are spared this second reading."""

        def is_due(name: str, stages: Iterable[str]) -> bool:
            return not all(self.job(name, stage).is_current() for stage in stages)

        every = self.experiments.items()
        of_files = [(name, each) for name, each in every if each.config.source.design is None]
        if not of_files or not any(is_due(name, each.long_stages) for name, each in every):
            return
        for name, each in of_files:
            if is_due(name, each.long_stages if each.is_study else ["classify"]):
                with within(f"experiments.{name}"):
                    each.check_against_files()

    def names(self, study: bool | None = None) -> list[str]:
        return [name for name, each in self.experiments.items() if study in (None, each.is_study)]

    @property
    def audited(self) -> dict[str, list[str]]:
        """The tables that claims and conclusions read, so that other changes rerun no audit."""
        found: dict[str, list[str]] = {}
        claimed = {name for name, table in self._claimed if table not in ("estimates", "theory")}
        for name, experiment in self.experiments.items():
            for table in experiment.tables:
                is_tested = experiment.config.chapter and TABLES[table].testable
                is_a_reason = table == "failures" and name in claimed  # for an empty cell
                if is_tested or is_a_reason or (name, table) in self._claimed:
                    found.setdefault(name, []).append(table)
        return found

    @property
    def formats(self) -> list[str]:
        """A report in a format no longer listed is kept up to date, unless it has been edited."""
        own = ownership.written_by(self.results.glob(f"{RECORDS}/report-*.json"))
        unedited = sorted(set(own) - set(records.changed(own)))
        return list(dict.fromkeys([*self.config.report.formats, *(p.suffix[1:] for p in unedited)]))

    def stages(self, name: str) -> Iterable[str]:
        return self.experiments[name].stages if name else SHARED_STAGES

    def record(self, name: str, stage: str) -> Path:
        return self.results / name / RECORDS / f"{stage}.json"

    def job(self, name: str, stage: str) -> PlannedJob:
        if (name, stage) not in self._jobs:
            self._jobs[name, stage] = (
                self.experiments[name].job(stage) if name else self._shared_job(stage)
            )
        return self._jobs[name, stage]

    def _shared_job(self, stage: str) -> PlannedJob:
        record = self.record("", stage)
        experiments, report = list(self.experiments.values()), self.config.report
        if stage == "audit":
            audited = [self.experiments[name] for name in self.audited]
            named = sorted({name for name, _ in self._claimed})
            settings = reporting.audit_settings(audited, named, self._changes, report.language)
            return PlannedJob(
                record, settings | {"claims": next(iter(self.claims), None)}, self.claims
            )
        format = stage.removeprefix("report-")
        settings = reporting.report_settings(experiments, report, self.given, format)
        usual = {each.name: each.program for each in experiments}
        programs = usual if report.program is None else self._programs
        files = {file: inputs.checked_hash(file) for file in self.report_files}
        return PlannedJob(record, settings | {"texts": self.texts, "programs": programs}, files)

    @property
    def report_files(self) -> list[str]:
        """The user's texts, pictures and programs."""
        texts = self.texts.values()
        pictures = (path for text in texts for path in text.pictures.values())
        return [*(text.markdown.path for text in texts), *pictures, *self._programs]

    def locate(self, record: Path) -> tuple[str, str] | None:
        """The experiment and the stage of a record, if that is a job of this plan."""
        folder = record.parent.parent
        name = "" if folder == self.results else folder.name
        if folder != self.results / name or (name and name not in self.experiments):
            return None
        return (name, record.stem) if record.stem in self.stages(name) else None

    def obsolete(self, name: str, stage: str) -> list[Path]:
        return self.experiments[name].obsolete(stage) if name else []

    def is_current(self, name: str, stage: str) -> bool:
        return self.job(name, stage).is_current() and not self.obsolete(name, stage)
