from tests.store.made import event
from training.candidate_labels import label_of, match, read_labels, write_labels


def candidate(first, last, day=0):
    return event(f"{first}-{last}-{day}", day=day, post_ids=[str(n) for n in range(first, last)])


def test_a_label_follows_its_candidate_through_small_changes_only(tmp_path):
    write_labels(tmp_path / "labels.jsonl", [label_of("wire", candidate(0, 100), True)])
    labels = read_labels(tmp_path / "labels.jsonl")
    later = [candidate(3, 105), candidate(0, 400), candidate(0, 30), candidate(0, 100, day=1)]
    assert match(labels, "wire", later) == [(later[0], labels[0])]
    assert match(labels, "another stream", later) == []
    assert "tram" not in (tmp_path / "labels.jsonl").read_text()
