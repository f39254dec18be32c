"""A step that keeps the second feature alone."""

from dataclasses import dataclass

from prlab.steps.base import Step


@dataclass
class Second(Step):
    def train(self, groups):
        return self

    def apply(self, samples):
        return samples[..., 1:]
