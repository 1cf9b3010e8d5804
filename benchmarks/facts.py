"""What `extract` says of short texts that the reader never saw: python -m benchmarks.facts"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from training.data import DATA, data_file

FACTS = data_file("news/facts.jsonl")

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        texts, frames = Path(folder, "texts.jsonl"), Path(folder, "frames.jsonl")
        rows = map(json.loads, FACTS.read_text("utf-8").splitlines())
        texts.write_text(
            "".join(json.dumps({key: row[key] for key in ("id", "time", "text")}) + "\n" for row in rows)
        )
        subprocess.run([sys.executable, "-m", "newsburst", "extract", texts, "-o", frames], check=True)
        subprocess.run([sys.executable, DATA.parent / "tools" / "score_facts.py", frames, FACTS], check=True)
