"""Where the real streams and texts are. They are not part of the project."""

import os
from pathlib import Path

DATA = Path(os.environ.get("NEWSBURST_DATA", Path(__file__).parents[2] / "shared" / "data"))
