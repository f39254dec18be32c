"""The `draws` of an experiment as the steps of a MATLAB script."""

from prlab.config.sources import DrawStep, ScriptStep
from prlab.errors import InputError
from prlab.settings.point import Draw, class_number


def matlab_script(steps: list[ScriptStep], draw: Draw) -> list[tuple[str, int]]:
    """What MATLAB draws in turn: (randn or rand, how many to skip), (train or test, which class),
    (noise or pulses, 0), or (unused, how many normals went to another size).

    The draws that the config leaves out follow in their usual order."""
    if draw["source"] == "pulses":
        pending = [("noise", 0), ("pulses", 0)]
    else:
        pending = [(split, c) for split in ("train", "test") for c in range(len(draw["classes"]))]
    script: list[tuple[str, int]] = []
    for place, step in enumerate(steps, 1):
        if isinstance(step, DrawStep) and not (step.train or step.test):
            script.append(("randn", step.randn) if step.randn else ("rand", step.rand or 0))
            continue
        if isinstance(step, DrawStep):
            split = "train" if step.train else "test"
            wanted = (split, class_number(f"draws.{place}", getattr(step, split), draw["classes"]))
        else:
            wanted = (step, 0)
        if wanted not in pending:
            raise InputError(f"draws.{place}: is listed twice, or is no draw of this source")
        pending.remove(wanted)
        if isinstance(step, DrawStep) and step.among:
            size, width = draw[wanted[0]][wanted[1]], len(draw["features"])
            turn = step.among.index(size) if size in step.among else len(step.among)
            before, after = sum(step.among[:turn]), sum(step.among[turn + 1 :])
            script += [("unused", before * width), wanted, ("unused", after * width)]
        else:
            script.append(wanted)
    return script + pending
