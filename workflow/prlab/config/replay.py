"""The `draws` of an experiment as the steps of a MATLAB script."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from prlab.config.values import Count, Name, Natural, Settings, one_of
from prlab.errors import InputError
from prlab.options import class_number
from prlab.sources.base import ScriptStep, Source


class DrawStep(Settings):
    """One step of a MATLAB script: numbers to skip, or one class's samples."""

    randn: Count | None = Field(None, description="Skip this many normals.")
    rand: Count | None = Field(None, description="Skip this many uniforms.")
    train: Name | None = Field(None, description="Draw this class's training samples.")
    test: Name | None = Field(None, description="Draw this class's test samples.")
    among: list[Natural] | None = Field(
        None, description="The script drew the class at each of these sizes in turn."
    )

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if len(self.model_fields_set - {"among"}) != 1:
            raise ValueError("a step has exactly one of randn, rand, train and test")
        if self.among and not (self.train or self.test):
            raise ValueError("among: goes with train or test")
        return self


_Entry = DrawStep | Literal["noise", "pulses"]
DrawsEntry = Annotated[_Entry, one_of(_Entry, dict)]


def matlab_script(steps: list[DrawsEntry], source: Source) -> tuple[ScriptStep, ...]:
    """The draws that the config leaves out follow in their usual order."""
    design, pending = source.design, source.matlab_draws()
    if design is None or not pending:
        raise InputError("rng: this source has no MATLAB script to replay; use rng: numpy")
    script: list[ScriptStep] = []
    for place, step in enumerate(steps, 1):
        if isinstance(step, DrawStep) and not (step.train or step.test):
            script.append(("randn", step.randn) if step.randn else ("rand", step.rand or 0))
            continue
        if isinstance(step, DrawStep):
            split = "train" if step.train else "test"
            wanted = (split, class_number(f"draws.{place}", getattr(step, split), design.classes))
        else:
            wanted = (step, 0)
        if wanted not in pending:
            raise InputError(f"draws.{place}: is listed twice, or is no draw of this source")
        pending.remove(wanted)
        if isinstance(step, DrawStep) and step.among:
            size, width = getattr(design, wanted[0])[wanted[1]], len(design.features)
            turn = step.among.index(size) if size in step.among else len(step.among)
            before, after = sum(step.among[:turn]), sum(step.among[turn + 1 :])
            script += [("unused", before * width), wanted, ("unused", after * width)]
        else:
            script.append(wanted)
    return (*script, *pending)
