"""What a job's code is taken to depend on."""

import pytest

from prlab.jobs import dependencies, fingerprint
from prlab.paths import SCRIPTS


def test_prlabs_own_libraries_are_found_without_the_slow_search(monkeypatch):
    monkeypatch.setattr(dependencies, "_distributions", lambda: pytest.fail("a name is unknown"))
    for cached in (dependencies.version_of, fingerprint._module, fingerprint._own_code):
        cached.cache_clear()
    assert all(fingerprint.code(script.stem) for script in SCRIPTS.glob("*.py"))
