"""A seeded stream of chatter with planted events, for the demo, tests and benchmarks."""

from newsburst.evaluation.generator.stream import Stream

__all__ = ["Stream"]
