"""The jobs and the files of one experiment."""

from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from prlab.config.checks import check_on_samples
from prlab.config.detail import detailed_points
from prlab.config.model import Experiment
from prlab.config.pipelines import within
from prlab.config.points import Sweep
from prlab.config.teaching import Export
from prlab.evaluation.study.sizes import curve_replicates
from prlab.jobs import cost, inputs, records
from prlab.jobs.answers import answer_cells
from prlab.jobs.dependencies import dependencies
from prlab.jobs.export import folders
from prlab.jobs.fingerprint import Code, method_code, source_code
from prlab.jobs.parts import Cutting, Part
from prlab.jobs.records import RECORDS, PlannedJob
from prlab.jobs.resources import Cores, Demands, Sizes, demands, useful_cores, whole_matrices_mb
from prlab.jobs.study import Study
from prlab.jobs.training import Training
from prlab.results.address import Address
from prlab.results.export_limits import check_samples
from prlab.results.tables import EXPERIMENT_TABLES, tables_of
from prlab.settings.experiment import ExperimentInfo, varied
from prlab.settings.point import Point, by_draw
from prlab.sources.pulses import Pulses

# A sweep goes through the chain of stages if it has few points, or a class of students' worth
# of small ones. Anything more, and any replicates, make a study.
FEW_POINTS = 16
MAX_SMALL_POINTS = 64
MAX_SMALL_VALUES = 10**6
MAX_DRAWN = 8
MAX_DRAWN_DENSITIES = 24  # of one class alone, whose points are the panels of one figure

TABLE_STAGES = ("estimate", "classify", "roc", "tables", "curves")


class ExperimentPlan:
    program: str  # the text of its program.py

    def __init__(
        self, folder: Path, config: Experiment, sweep: Sweep, language: str, outputs: inputs.Outputs
    ) -> None:
        self.name, self.folder, self.language = folder.name, folder, language
        self.config, self.sweep, self.points = config, sweep, sweep.points
        draws = by_draw(self.points)
        paths = dict.fromkeys(path for group in draws for path in group[0].draw.source.paths())
        # The data files that are results: each one's experiment, and its name in that folder.
        self.generated = {path: found for path in paths if (found := outputs.find(path))}
        with within(f"experiments.{self.name}.files"):
            self.files = {p: inputs.checked_hash(p) for p in paths if p not in self.generated}
        self.is_study = any(point.replicates > 1 for point in self.points) or (
            len(self.points) > FEW_POINTS
            and (len(self.points) > MAX_SMALL_POINTS or self._is_large(draws))
        )
        self.shown = self.points[:MAX_SMALL_POINTS]
        design = config.source.design
        most = MAX_DRAWN_DENSITIES if design and len(design.classes) == 1 else MAX_DRAWN
        self.drawn = self.shown[:most]
        with within(f"experiments.{self.name}.detail"):
            self.detailed = detailed_points(config.detail, self.shown)
        self.drawn += [p for p in self.shown[most:] if p.swept == sweep.base or p in self.detailed]
        # The draws that have ROC curves, and those of them that leave their samples.
        self.traced = self._pictured(draws) if self.is_study else draws
        self.draws = self.traced[:1] + [g for g in self.traced[1:] if g[0].replicates == 1]
        self.classifies = any(point.classifiers or point.steps for point in self.points)
        self._sizes = Sizes()
        self._demands: dict[Path, Demands] = {}  # Snakemake asks once for each resource
        self.export = config.export or Export(formats=[])

    def check_code(self) -> None:
        """Look for the user's modules now. Later, Snakemake would show a fault as a traceback."""
        for method in Code("", source_code(self.points) | method_code(self.points)).classes:
            dependencies(method)

    @cached_property
    def answers(self) -> dict[str, Address]:
        return answer_cells(self.config.answers, self.points, self.tables)

    def check_against_files(self) -> None:
        """Read the user's files, and check the settings that depend on what they hold."""
        draws = [] if self.generated else by_draw(self.points)
        for group in [group for group in draws if not group[0].draw.source.design][
            :MAX_SMALL_POINTS
        ]:
            _, samples = next(group[0].draw.batches(range(1)))
            self._sizes.note(group[0].draw, samples)
            check_samples(self.export.formats, samples)
            for point in group:
                check_on_samples(point, samples)

    def _is_large(self, draws: list[Any]) -> bool:
        """A generated file's size does not count: the plan must not change once it exists."""
        values = sum(cost.size(group[0].draw).values for group in draws)
        return values > MAX_SMALL_VALUES and not self.generated

    def _pictured(self, draws: list[list[Point]]) -> list[list[Point]]:
        """The draws of the points that the figures and the report may show in detail."""
        points, sweep = list(self.drawn), self.sweep
        if isinstance(self.config.source, Pulses):
            points += [p for grid in sweep.grids for p in varied(grid, sweep.base, self.shown)]
        wanted = set(map(id, points))
        return [group for group in draws if not wanted.isdisjoint(map(id, group))]

    @cached_property
    def _traced_points(self) -> list[Point]:
        traced = {id(point) for group in self.traced for point in group}
        return [point for point in self.shown if id(point) in traced]

    @property
    def has_steps(self) -> bool:
        return any(point.has_steps for point in self.shown)

    @property
    def stages(self) -> list[str]:
        chain = ["estimate", *self.training.jobs, "classify", "roc"]
        if self.is_study:
            chain = [*self.long_stages, "tables", "curves"]
        return ["data", *chain, "figures", "matrices", "program", "export", "answers"]

    @property
    def long_stages(self) -> list[str]:
        return [*self.training.jobs, *(self.study.jobs if self.is_study else [])]

    @property
    def samples(self) -> list[str]:
        """The names of the parquet files in data/, one for each draw."""
        first = "samples" if self.is_study or len(self.draws) == 1 else "samples_1"
        return [first, *(f"samples_{i + 1}" for i in range(1, len(self.draws)))]

    @cached_property
    def _sample_files(self) -> dict[str, str]:
        """By the name of each point that leaves its samples."""
        samples = zip(self.samples, self.draws, strict=True)
        return {point.name: f"{stem}.parquet" for stem, group in samples for point in group}

    @property
    def tables(self) -> tuple[str, ...]:
        if self.is_study:
            return tuple(name for name in EXPERIMENT_TABLES if name != "roc" or self.classifies)
        return EXPERIMENT_TABLES if self.classifies else tables_of("estimate")

    @cached_property
    def training(self) -> Training:
        stems = {
            (g[0].draw.key, g[0].replicate): s
            for s, g in zip(self.samples, self.draws, strict=True)
        }
        stem_of = None if self.is_study else lambda point: stems[point.draw.key, point.replicate]
        return Training(self.points, self.drawn, self.files, self.folder / RECORDS, stem_of)

    @cached_property
    def study(self) -> Study:
        numeric, slow = _numeric(self.points), self.training.names
        own = self._code("study", self.points)

        def settings(part: Part) -> dict[str, Any]:
            return {"numeric": numeric, "trained": self.training.needed_by(part)}

        cutting, files = Cutting(partial(cost.classifying, without=slow)), self.files | own.files
        return Study("part", self.points, self.folder / RECORDS, cutting, own.hash, files, settings)

    def _code(self, script: str, points: list[Point]) -> Code:
        """For a script that trains the quick classifiers."""
        named = source_code(points) | method_code(points, without=self.training.names)
        return Code(script, named, ("en/causes.yaml",))

    @cached_property
    def info(self) -> ExperimentInfo:
        shown, files = self.shown, self._sample_files
        return ExperimentInfo(
            name=self.name,
            folder=self.folder.as_posix(),
            chapter=self.config.chapter,
            study=self.is_study,
            tables=list(self.tables),
            grids=self.sweep.grids,
            base=self.sweep.base,
            size=len(self.points),
            points=shown,
            samples={point.name: files[point.name] for point in shown if point.name in files},
            drawn=[point.name for point in self.drawn],
            detailed=[point.name for point in self.detailed],
            names=self.config.names,
            traced=len(self._traced_points),
            files={},
            answers=self.answers,
        )

    def job(self, stage: str) -> PlannedJob:
        if stage.startswith("part-"):
            return self.study.jobs[stage]
        if stage.startswith("train-"):
            return self.training.jobs[stage]
        settings, own = self._settings(stage)
        files = own.files | (self.files if stage in ("data", "curves", "export") else {})
        record = self.folder / RECORDS / f"{stage}.json"
        return PlannedJob(record, settings | {"code": own.hash}, files)

    def _settings(self, stage: str) -> tuple[dict[str, Any], Code]:
        """All that a stage's results depend on beside its input files, and nothing more."""
        points, sources = self.points, source_code(self.points)
        match stage:
            case "data":
                draws = [(group[0].draw, group[0].replicate) for group in self.draws]
                return {"draws": dict(zip(self.samples, draws, strict=True))}, Code(stage, sources)
            case "estimate":
                return {"points": [p.without_classifiers() for p in points]}, Code(stage, sources)
            case "export":
                settings = self.export.model_dump() | {"folders": folders(points)}
                return settings, Code(stage, sources)
            case "answers":
                return {"experiment": self.info}, Code(stage)
            case "matrices":
                return {"points": [point.name for point in self.shown]}, Code(stage)
            case "program":
                return {"text": self.program}, Code(stage)
            case "classify":
                return self._with_training(stage, [point.for_training() for point in points])
            case "curves":
                points = [replace(p, replicates=curve_replicates(p)) for p in self._traced_points]
                return self._with_training(stage, points)
            case "tables":
                known = {"samples": self._sample_files, "parts": list(self.study.jobs)}
                return {"points": points, **known}, Code(stage)
            case "figures":
                language = self.language
                topics = (f"{language}/{topic}.yaml" for topic in ("layout", "figures", "names"))
                info, texts = replace(self.info, answers={}), ("*.mplstyle", *topics)
                return {"experiment": info, "language": language}, Code(stage, texts=texts)
        return {"points": points}, Code(stage, sources)

    def _with_training(self, stage: str, points: list[Point]) -> tuple[dict[str, Any], Code]:
        trained = self.training.needed_by(Part(points, 0, max(p.replicates for p in points)))
        drawn = [point.name for point in self.drawn]
        return {"points": points, "drawn": drawn, "trained": trained}, self._code(stage, points)

    def obsolete(self, stage: str) -> list[Path]:
        """The records and results of jobs that the experiment no longer has, such as the parts of
        an earlier study. They give way when a stage writes the tables that supersede them."""
        if stage == "figures":  # a stage that trains nothing
            return self._no_longer_asked_for()
        if stage not in TABLE_STAGES:
            return []
        stages = set(self.stages)
        if not self.classifies:  # then these run only on request
            optional = stages & {"classify", "roc", "curves"}
            stages -= {each for each in optional if not self._is_recorded(each)}
        found = [*self.folder.glob(f"{RECORDS}/*.json"), *self.folder.glob("replicates/part-*")]
        old = (path for path in found if path.stem not in stages)
        # A change of classifier is no reason to estimate again.
        return [path for path in old if stage != "estimate" or not path.stem.startswith("train-")]

    def _no_longer_asked_for(self) -> list[Path]:
        """An earlier run's export and answer key, each after its record."""
        outputs = {"export": self.export.formats, "answers.csv": self.answers}
        dropped = (self.folder / name for name, asked in outputs.items() if not asked)
        pairs = ((self.folder / RECORDS / f"{path.stem}.json", path) for path in dropped)
        return [path for pair in pairs if pair[0].exists() for path in pair]

    def _is_recorded(self, stage: str) -> bool:
        job = self.job(stage)
        record = records.read(job.record)
        return record is not None and record.key == job.key

    def demands(self, job: PlannedJob, may_read: bool = True) -> Demands:
        """`may_read`: whether to read the user's files for their size, or only to guess it."""
        if job.record not in self._demands:
            self._demands[job.record] = self._forecast(job, may_read)
        return self._demands[job.record]

    def _forecast(self, job: PlannedJob, may_read: bool) -> Demands:
        stage, work = job.record.stem, Part(self.shown, 0, 1)
        if stage == "curves":
            work = Part(self._traced_points, 0, max(map(curve_replicates, self._traced_points)))
        if job.part:
            work = Part(job.settings["points"], job.part["start"], job.part["stop"])
        size_of = self._sizes.of if may_read else cost.size
        sizes = [size_of(group[0].draw) for group in by_draw(work.points)]
        cores = Cores()
        if not self.is_study and job.part:
            cores = useful_cores(work, sizes, rivals=len(self.training.jobs))
        elif stage == "classify":
            cores = useful_cores(work, sizes, without=self.training.names)
        further = max(map(whole_matrices_mb, sizes)) if stage == "matrices" else 0
        return demands(work, sizes, cores, further)


def _numeric(points: list[Point]) -> dict[str, bool]:
    """For each swept key, whether all its values are numbers."""
    return {
        key: all(type(point.swept[key]) in (int, float, type(None)) for point in points)
        for key in points[0].swept
    }
