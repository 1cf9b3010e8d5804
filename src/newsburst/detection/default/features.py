"""What the default filter knows of a candidate: signals that mean the same in any stream and language."""

import numpy as np

from newsburst.detection.default.burst import Bursts
from newsburst.detection.scene import Scene
from newsburst.detection.sparse import Rows, distinct
from newsburst.kernels import Floats


def measure(scene: Scene, bursts: Bursts, segments: Rows, posts: Rows, nearness: Floats) -> dict[str, Floats]:
    window = scene.window
    return {
        "sources": np.minimum(distinct(posts, window.originals), distinct(posts, window.authors)) * 1.0,
        "phrases": segments.sizes * 1.0,
        "surprise": np.maximum.reduceat(bursts.surprise[segments.columns], segments.offsets[:-1]),
        "cohesion": np.add.reduceat(nearness[posts.columns], posts.offsets[:-1]) / posts.sizes,
    }
