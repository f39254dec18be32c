"""Whatever a user does between runs, a run ends with the bytes of a run from nothing, and loses
no file. PRLAB_TEST_WALKS sets the number of walks."""

import os
import random
import shutil
import signal
import time
from contextlib import suppress

import pytest
from tests.folder import Folder, gaussian

CHOICES = {
    "seed": [0, 1],
    "priors": [None, [0.8, 0.2]],
    "classifiers": [["bayes"], ["fisher", "nearest_mean"], {}],
    "replicates": [1, 1, 20],
    "sweep": [None, {"seed": [5, 6]}],
}
PLANTED = ["report.docx", "x/figures/photo.png", "x/data/samples_2.parquet", "x/roc.csv", "y/a.txt"]
TARGETS = ["x/estimates.csv", "x/errors.csv", "y/auc.csv", "y/data/samples.parquet", "audit.csv"]


class Walk:
    def __init__(self, seed, path):
        self.rng, self.path, self.folder = random.Random(seed), path, Folder(path / "0")
        self.settings = {key: values[0] for key, values in CHOICES.items()}
        self.value, self.mine, self.steps = 2, {}, []
        self.save(self.folder)

    def save(self, folder):
        (folder.path / "data.csv").write_text(f"1,a\n{self.value},a\n3,a\n4,b\n7,b\n9,b\n")
        own = {"files": {"train": "data.csv"}, "classifiers": ["fisher"], "validation": "none"}
        experiments = {"x": gaussian(**self.settings), "y": own}
        return folder.configure(report={"formats": ["docx"]}, experiments=experiments)

    def results(self):
        return [self.folder.results / name for name in sorted(self.folder.contents())]

    def change_a_setting(self):
        key = self.rng.choice(list(CHOICES))
        self.settings[key] = self.rng.choice([v for v in CHOICES[key] if v != self.settings[key]])
        self.save(self.folder)

    def change_the_data(self):
        self.value = self.rng.choice([0, 2, 5])
        self.save(self.folder)
        os.utime(self.folder.path / "data.csv", (1e9, 1e9))

    def write(self, path):
        text = f"the user's, at step {len(self.steps)}".encode()
        self.mine = {old: place for old, place in self.mine.items() if not self.is_at(old, path)}
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text)
        self.mine[text] = path.relative_to(self.folder.results).as_posix()

    def is_at(self, text, path):
        return path.is_file() and path.read_bytes() == text

    def plant_a_file(self):
        self.write(self.folder.results / self.rng.choice(PLANTED))

    def edit_a_result(self):
        self.write(self.rng.choice(self.results()))

    def delete_a_result(self):
        self.rng.choice([p for p in self.results() if p.read_bytes() not in self.mine]).unlink()

    def delete_a_hidden_folder(self):
        name = self.rng.choice([".snakemake", "results/x/.work", "results/y/.records"])
        shutil.rmtree(self.folder.path / name, ignore_errors=True)

    def copy_with_other_dates(self):
        copy = Folder(self.path / str(len(self.steps)))
        shutil.copytree(self.folder.results, copy.results)
        for path in sorted(copy.results.rglob("*")):
            os.utime(path, (time.time() + self.rng.uniform(-8, 8) * 3600,) * 2)
        self.folder = self.save(copy)

    def build_one_target(self):
        self.folder.run(self.rng.choice(TARGETS))

    def interrupt_a_run(self):
        start, jobs = time.time(), self.rng.randint(1, 4)
        blow, delay = self.rng.choice([signal.SIGINT, signal.SIGKILL]), self.rng.uniform(0, 0.5)

        def is_under_way():
            with suppress(FileNotFoundError):
                logs = self.folder.results.rglob("*.log")
                return sum(start < log.stat().st_mtime <= time.time() for log in logs) >= jobs

        with self.folder.running(until=is_under_way) as process, suppress(ProcessLookupError):
            time.sleep(delay)
            os.killpg(process.pid, blow)

    def check(self):
        self.folder.run()
        fresh = self.save(Folder(self.path / f"fresh {len(self.steps)}"))
        fresh.run()
        found, expected = self.folder.contents(), fresh.contents()
        assert [name for name in expected if found.get(name) != expected[name]] == [], self.steps
        assert [n for n in found if n not in expected and found[n] not in self.mine] == [], (
            self.steps
        )
        assert set(self.mine) <= {*found.values(), *self.folder.kept().values()}, self.steps


MOVES = [
    *[Walk.change_a_setting] * 3,
    Walk.change_the_data,
    Walk.plant_a_file,
    Walk.edit_a_result,
    Walk.delete_a_result,
    Walk.delete_a_hidden_folder,
    Walk.copy_with_other_dates,
    Walk.build_one_target,
    Walk.interrupt_a_run,
]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("PRLAB_TEST_WALKS", 1))))
def test_a_random_walk(tmp_path, seed):
    walk = Walk(seed, tmp_path)
    walk.folder.run()
    for _ in range(3):
        for move in walk.rng.sample(MOVES, 8):
            walk.steps.append(move.__name__)
            move(walk)
        walk.check()
