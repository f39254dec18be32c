"""The jobs and the files of one experiment."""

import math
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from prlab.classifiers import method_class
from prlab.config.model import Experiment
from prlab.config.points import Sweep
from prlab.evaluation.study.sizes import curve_replicates
from prlab.jobs import cost, inputs, records
from prlab.jobs.fingerprint import code
from prlab.jobs.parts import Part
from prlab.jobs.records import RECORDS, PlannedJob
from prlab.jobs.study import Study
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

TABLE_STAGES = ("estimate", "classify", "roc", "tables", "curves")


class ExperimentPlan:
    def __init__(
        self, folder: Path, config: Experiment, sweep: Sweep, language: str, outputs: inputs.Outputs
    ) -> None:
        self.name, self.folder, self.language = folder.name, folder, language
        self.config, self.sweep, self.points = config, sweep, sweep.points
        draws = by_draw(self.points)
        paths = dict.fromkeys(path for group in draws for path in group[0].draw.source.paths())
        # The data files that are results: each one's experiment, and its name in that folder.
        self.generated = {path: found for path in paths if (found := outputs.find(path))}
        self.files = {p: inputs.checked_hash(p) for p in paths if p not in self.generated}
        self.is_study = any(point.replicates > 1 for point in self.points) or (
            len(self.points) > FEW_POINTS
            and (len(self.points) > MAX_SMALL_POINTS or self._is_large(draws))
        )
        self.shown = self.points[:MAX_SMALL_POINTS]
        self.drawn = self.shown[:MAX_DRAWN]
        self.drawn += [point for point in self.shown[MAX_DRAWN:] if point.swept == sweep.base]
        # The draws that have ROC curves, and those of them that leave their samples.
        self.traced = self._pictured(draws) if self.is_study else draws
        self.draws = self.traced[:1] + [g for g in self.traced[1:] if g[0].replicates == 1]
        self.classifies = any(point.classifiers for point in self.points)

    def _is_large(self, draws: list[Any]) -> bool:
        """A generated file's size does not count: the plan must not change once it exists."""
        values = sum(math.prod(cost.size(group[0].draw)) for group in draws)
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
    def stages(self) -> list[str]:
        if not self.is_study:
            return ["data", "estimate", "classify", "roc", "figures"]
        return ["data", *self.study.parts, "tables", "curves", "figures"]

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
    def study(self) -> Study:
        hashed = code("study", self.modules)
        return Study(self.points, self.files, hashed, self.folder / RECORDS)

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
            samples={
                name: files[name] for name in [point.name for point in shown] if name in files
            },
            drawn=[point.name for point in self.drawn],
            traced=len(self._traced_points),
            files={},
        )

    def job(self, stage: str) -> PlannedJob:
        if stage.startswith("part-"):
            return self.study.job(self.study.parts[stage])
        files = self.files if stage in ("data", "curves") else {}
        return PlannedJob(self.folder / RECORDS / f"{stage}.json", self._settings(stage), files)

    def _settings(self, stage: str) -> dict[str, Any]:
        """All that a stage's results depend on beside its input files, and nothing more."""
        points, drawn = self.points, self.info.drawn
        match stage:
            case "data":
                draws = [(group[0].draw, group[0].replicate) for group in self.draws]
                by_output = dict(zip(self.samples, draws, strict=True))
                return {"draws": by_output, "code": code(stage, self.source_modules)}
            case "estimate":
                points = [point.without_classifiers() for point in points]
                return {"points": points, "code": code(stage, self.source_modules)}
            case "classify":
                points = [point.for_training() for point in points]
                return {"points": points, "drawn": drawn, "code": code(stage, self.modules)}
            case "curves":
                points = [replace(p, replicates=curve_replicates(p)) for p in self._traced_points]
                return {"points": points, "drawn": drawn, "code": code(stage, self.modules)}
            case "tables":
                known = {"samples": self._sample_files, "parts": list(self.study.parts)}
                return {"points": points, **known, "code": code(stage)}
            case "figures":
                language = self.language
                texts = ("*.mplstyle", f"{language}/layout.yaml", f"{language}/figures.yaml")
                hashed = code(stage, texts=texts)
                return {"experiment": self.info, "language": language, "code": hashed}
        return {"points": points, "code": code(stage)}

    @property
    def method_modules(self) -> frozenset[str]:
        methods = {each.method for point in self.points for each in point.classifiers.values()}
        return frozenset(method_class(method).__module__ for method in methods)

    @property
    def source_modules(self) -> frozenset[str]:
        return frozenset(type(point.draw.source).__module__ for point in self.points)

    @property
    def modules(self) -> frozenset[str]:
        return self.method_modules | self.source_modules

    def obsolete(self, stage: str) -> list[Path]:
        """The records and results of jobs that the experiment no longer has, such as the parts of
        an earlier study. They give way when a stage writes the tables that supersede them."""
        if stage not in TABLE_STAGES:
            return []
        stages = set(self.stages)
        if not self.classifies:  # then these run only on request
            optional = stages & {"classify", "roc", "curves"}
            stages -= {each for each in optional if not self._is_recorded(each)}
        found = [*self.folder.glob(f"{RECORDS}/*.json"), *self.folder.glob("replicates/part-*")]
        return [path for path in found if path.stem not in stages]

    def _is_recorded(self, stage: str) -> bool:
        job = self.job(stage)
        record = records.read(job.record)
        return record is not None and record.key == job.key

    def resources(self, job: PlannedJob) -> dict[str, int]:
        work = Part(self.shown, 0, 1)
        if job.record.stem == "curves":
            work = Part(self._traced_points, 0, max(map(curve_replicates, self._traced_points)))
        if job.part:
            work = Part(job.settings["points"], job.part["start"], job.part["stop"])
        return cost.resources(work.points, work.seconds)

    @property
    def threads(self) -> int:
        """Only neighbour searches use more than one, and only long ones gain by it."""
        slow = (point for point in self.points if cost.classifying(point) > 1)
        methods = {each.method for point in slow for each in point.classifiers.values()}
        return 4 if any(method_class(method).tunable for method in methods) else 1
