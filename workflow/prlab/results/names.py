"""What the figures and the report call an experiment's classifiers, steps and settings.

A name that the config's `names` gives comes first. Otherwise it is the course's, from names.yaml.
"""

import re
from typing import Any, NamedTuple

from prlab.external.loading import is_external
from prlab.settings.experiment import ExperimentInfo
from prlab.settings.point import MethodSettings
from prlab.text.phrases import Phrases

ONE_PRIOR = re.compile(r"(gaussian\.|distributions\.)?priors\.(?P<name>.+)")
OF_CLASS = re.compile(r"gaussian\.classes\.(?P<name>.+)\.(?P<what>mean|cov)(?P<entry>[.\d]*)")
OPTION = re.compile(r"(classifiers\.(?P<owner>.+?)\.)?(steps\.(?P<step>.+?)\.)?(?P<option>[^.]+)")
GENERATED = re.compile(r"^(gaussian|distributions|generator)\.")
USUAL_NAMES = dict.fromkeys(("lda", "qda", "naive_bayes"), "bayes")  # each with its method


class SettingName(NamedTuple):
    words: str
    symbol: str = ""

    @property
    def title(self) -> str:
        """For an axis. P(a) would only repeat the words."""
        return self.words if "(" in self.symbol else f"{self.words} {self.symbol}".strip()

    @property
    def in_sentence(self) -> str:
        return re.sub(r"^[A-Z](?=[a-z])", lambda first: first[0].lower(), self.title)

    @property
    def short(self) -> str:
        return self.symbol or self.in_sentence


class Names:
    def __init__(self, info: ExperimentInfo, language: str) -> None:
        self.given, self.say = info.names, Phrases(language, "names")
        self.swept_keys = list(info.points[0].swept)
        # A name may stand for several methods in a sweep.
        self.methods: dict[tuple[str, str], set[str]] = {}
        for point in info.points:
            self._learn("", point.steps)
            for name, own in point.classifiers.items():
                self.methods.setdefault((name, ""), set()).add(own.method)
                self._learn(name, point.steps_before(name))

    def _learn(self, owner: str, steps: dict[str, MethodSettings]) -> None:
        for name, step in steps.items():
            self.methods.setdefault((owner, name), set()).add(step.method)

    def classifier(self, name: str) -> str:
        """For a table, a legend or a heading."""
        is_usual = self.methods.get((name, "")) == {USUAL_NAMES.get(name, name)}
        return self.given.get(name) or self._word(f"labels.{name}" if is_usual else "", name)

    def in_sentence(self, name: str) -> str:
        """A classifier. A name of the user's own stands in quotes."""
        label = self.classifier(name)
        if name in self.given or label == name:
            return self.say.plain("quoted", name=label)
        return self._word(f"phrases.{name}", label)

    def step(self, name: str, owner: str = "") -> str:
        is_usual = self.methods.get((owner, name)) == {name}
        return self._word(f"labels.{name}_step" if is_usual else "", name)

    def made_by(self, step: str, method: str, j: int) -> str:
        """Feature j, from 1, of those that a step makes."""
        return self.say.plain(
            f"made.{method}" if f"made.{method}" in self.say else "made.other", name=step, j=j
        )

    def setting(self, key: str) -> SettingName:
        """A key of the experiment, spelled as in a sweep. Where two swept keys would have one
        name, each gets its classifier's too."""
        name = self._setting(key)
        rivals = [self._setting(other) for other in self.swept_keys if other != key]
        if not any(name.short == rival.short for rival in rivals):
            return name
        if (found := OPTION.fullmatch(key)) and found["owner"]:
            owner = self.classifier(found["owner"])
            return SettingName(self.say.plain("of", setting=name.title, owner=owner))
        return SettingName(key if name in rivals else name.words)

    def _setting(self, key: str) -> SettingName:
        if key in self.given:
            return SettingName(self.given[key])
        phrase, values = f"keys.{GENERATED.sub('generated.', key)}", {}
        if found := ONE_PRIOR.fullmatch(key) or OF_CLASS.fullmatch(key):
            parts = found.groupdict()
            phrase = f"keys.classes.{parts['what']}" if "what" in parts else "keys.one_prior"
            values = {"name": self.given.get(parts["name"], parts["name"]) + parts.get("entry", "")}
        elif (found := OPTION.fullmatch(key)) and (found["owner"] or found["step"]):
            methods = self.methods.get((found["owner"] or "", found["step"] or ""), set())
            option = found["option"]
            if any(map(is_external, methods)):  # there `width` may mean something else
                return SettingName(option)
            steps = (f"options.{method}_step.{option}" for method in sorted(methods))
            phrase = next(steps, "") if found["step"] else f"options.{option}"
        if phrase not in self.say:
            return SettingName(key)
        templates = self.say.templates[phrase].split("|")
        return SettingName(*(template.format(**values) for template in templates))

    def value(self, key: str, value: Any) -> Any:
        """A setting's value, in words if it is a word or a list of features."""
        if key == "files.features" and isinstance(value, list):
            named = (f"x{each}" if f"x{each}" in self.given else str(each) for each in value)
            return self.say.templates["and"].join(self.given.get(each, each) for each in named)
        if isinstance(value, bool):
            return self.say.plain(f"values.{str(value).lower()}")
        if isinstance(value, str) and key.startswith(("classifiers.", "steps.")):
            topic = "labels" if key.endswith(".method") else "values"
            return self._word(f"{topic}.{value}", value)
        return value

    def _word(self, key: str, otherwise: str) -> str:
        return self.say.templates.get(key, otherwise)
