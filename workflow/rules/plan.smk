import gc
import re
import sys
import time
from pathlib import Path

from snakemake.settings.types import DeploymentMethod

from prlab.config.model import FORMATS
from prlab.errors import InputError
from prlab.jobs.job import handed_over
from prlab.jobs.plan import Plan
from prlab.jobs.shell import command, prepare_environment
from prlab.jobs.terminal import follow

# Searching the imported objects for garbage would take a fifth of a run with nothing to do.
gc.freeze()

IS_MODULE = not workflow.modifier.is_main_snakefile()
# Inside another workflow, Snakemake puts the module's prefix before the rules' paths.
RESULTS = workflow.modifier.path_modifier.replace_prefix("results")
# Snakemake warns of every rule that could be cached when --cache is not given.
CACHE = workflow.workflow_settings.cache is not None

try:
    plan = Plan(config, workflow.overwrite_configfiles or (), Path(RESULTS), IS_MODULE)
    if workflow.is_main_process:
        plan.check_before_long_jobs()
except (InputError, OSError) as error:
    earlier = f"\n{RESULTS}/ was left as an earlier run made it, and may be out of date."
    sys.exit(f"Error: {error}{earlier if any(Path(RESULTS).glob('*/.work')) else ''}")
prepare_environment(conda=DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method)
if workflow.is_main_process:
    follow(workflow, plan, with_terminal=not IS_MODULE)


def any_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


def place(stage, wildcards, name=""):
    return wildcards.get("name", name), stage.format_map(wildcards)


def planned(name, stage):
    """A cluster's job reads the Snakefile again. It keeps to what the run has planned for it."""
    if workflow.is_main_process:
        return plan.job(name, stage)
    return handed_over(plan.record(name, stage))


def rerun_if_changed(stage, name=""):
    """No file. It forces the job if its settings, inputs or outputs are not as in its record."""

    def check(wildcards):
        job = place(stage, wildcards, name)
        if workflow.is_main_process and not plan.is_current(*job):
            record = plan.record(*job).relative_to(RESULTS).as_posix()
            workflow.dag.forcefiles.add(f"{RESULTS}/{record}")
        return []

    return check


def settings_hash(stage, name=""):
    """For --cache. Taking `output` spares Snakemake the import of pandas for storing it."""
    return lambda wildcards, output: planned(*place(stage, wildcards, name)).key


def demands(stage, wildcards, name=""):
    job = place(stage, wildcards, name)
    return plan.experiments[job[0]].demands(planned(*job), workflow.is_main_process)


def need(resource, stage, name=""):
    """Memory or time. With --retries, each further attempt gets twice as much."""

    def amount(wildcards, attempt):
        return getattr(demands(stage, wildcards, name), resource) * 2 ** (attempt - 1)

    return amount


def threads_for(stage):
    return lambda wildcards: demands(stage, wildcards).cores.threads


def samples(*names):
    return [f"results/{n}/data/{s}.parquet" for n in names for s in plan.experiments[n].samples]


def tables(*names):
    return [f"results/{n}/{table}.csv" for n in names for table in plan.experiments[n].tables]


def trained_for(stage):
    """The results of the slow classifiers, which have jobs of their own."""

    def paths(wildcards):
        stages = planned(*place(stage, wildcards)).settings["trained"]
        return [f"results/{wildcards.name}/.work/{each}.bundle" for each in stages]

    return paths


def files_of(stage, name=""):
    """The user's data and code, and any results of other experiments that serve as data."""

    def paths(wildcards):
        job = place(stage, wildcards, name)
        generated = plan.experiments[job[0]].generated.values()
        made = [f"results/{maker}/{file}" for maker, file in generated]
        return [*users_files(planned(*job).files), *made]

    return paths


def users_files(paths):
    """They count by their content, which the record holds. So it is safe to leave out those that
    Snakemake would fail on: a name with brackets, or a date ahead of the clock."""
    plain = (Path(path) for path in paths if not re.search("[{}<>]", path))
    past = (path for path in plain if path.lstat().st_mtime <= time.time())
    return [ancient(local(path.as_posix())) for path in past]
