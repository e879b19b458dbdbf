import pytest

from extraction.pipeline import fingerprints


@pytest.mark.parametrize("changed", ["languages/english/words/new.py", "pipeline/arrays.py", "places/places.gz"])
def test_the_version_of_what_is_cached_follows_every_file_that_a_language_can_reach(changed, tmp_path, monkeypatch):
    monkeypatch.setattr(fingerprints, "ENGINE", tmp_path)
    monkeypatch.setattr(fingerprints, "_file_hash", fingerprints._file_hash.__wrapped__)
    file = tmp_path / changed
    file.parent.mkdir(parents=True)
    versions = set()
    for content in ("one", "another"):
        file.write_text(content)
        versions.add(fingerprints.reading_version.__wrapped__())
    assert len(versions) == 2
