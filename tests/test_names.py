import re
from collections import defaultdict
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "src" / "newsburst"


def test_no_name_stands_for_two_classes():
    homes = defaultdict(list)
    for path in SOURCE.rglob("*.py"):
        for name in re.findall(r"^class (\w+)", path.read_text(encoding="utf-8"), re.MULTILINE):
            homes[name].append(str(path.relative_to(SOURCE)))
    assert homes["Event"] == [str(Path("model", "event.py"))]
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
