"""Pictures come out upright from their height and width."""

from pathlib import Path

import numpy as np
import pytest
from scipy.io import savemat
from sklearn.datasets import load_digits
from tests.test_files_split import drawn, source

from prlab.errors import InputError
from prlab.results import samples as parquet
from prlab.sources.base import Draw, Stream
from prlab.text.notes import sentence

DIGITS = load_digits(n_class=2)


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(pictures, path, order):
    table = np.c_[[picture.ravel(order) for picture in pictures], DIGITS.target]
    savemat(path, {"X": table}) if path.endswith(".mat") else np.savetxt(path, table)
    return {"train": path, "image": list(pictures.shape[1:])}


@pytest.mark.parametrize(
    ("width", "path", "order", "keys"),
    [
        *((6, path, order, {}) for path in ("d.txt", "d.mat") for order in "CF"),
        (8, "d.txt", "C", {}),
        (8, "d.mat", "F", {}),
        (8, "d.txt", "F", {"image_order": "columns"}),
        (8, "d.mat", "C", {"image_order": "rows"}),
    ],
)
def test_pictures_are_upright(width, path, order, keys):
    pictures, stored = DIGITS.images[:, :, :width], Path("d.parquet")
    files = saved(pictures, path, order) | keys
    parquet.write(stored, drawn(**files), Draw(source(**files), Stream()))
    samples, image = parquet.read(stored), parquet.about(stored)["image"]
    first = samples.splits["train"][0][0, 0].reshape(image["shape"], order=image["order"])
    np.testing.assert_array_equal(first, pictures[0])
    assert samples.image == image
    assert f"8 × {width} pixels" in " ".join(map(sentence, samples.notes))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"image": [8, 7]}, "8 × 7 is 56 pixels, but d.txt has 64 features"),
        ({"image": [64]}, "files.image: needs at least 2"),
        ({"image": None, "image_order": "rows"}, "files.image_order: needs `image"),
    ],
)
def test_messages(keys, message):
    with pytest.raises(InputError, match=message):
        drawn(**saved(DIGITS.images, "d.txt", "C") | keys)
