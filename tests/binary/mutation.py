"""Deliberate faults in real source, to show that a proof or a check can fail."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Mutation:
    path: str
    old: str
    new: str

    def apply(self, source: str) -> str:
        """Layout is ignored, but the old text must be there exactly once."""
        pattern = r"\s+".join(map(re.escape, self.old.split()))
        mutated, count = re.subn(pattern, lambda _: self.new, source)
        if count != 1 or mutated == source:
            raise ValueError(f"{self.path} has {count} of `{self.old}`: update this mutation")
        return mutated
