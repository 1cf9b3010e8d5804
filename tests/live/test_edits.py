import polars as pl

from newsburst.live.edits import replacements
from tests.live.made import BREAKS, HOUR, story


def test_only_a_changed_text_replaces_its_post_and_counts_from_now():
    posts, now = story(posts=3), BREAKS + HOUR
    edits = posts.with_columns(text=pl.Series([posts["text"][0], "mended", "of an unknown post"]))
    outdated, added = replacements(edits, [posts[:2]], round(now.timestamp() * 1e6))
    assert outdated.ids == {"quake-1"} and added["text"].to_list() == ["mended", "of an unknown post"]
    assert added["time"][0] > now and added["time"][1] == posts["time"][2]
