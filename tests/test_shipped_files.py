from extraction.pipeline.fingerprints import model_hashes
from training import notice

MOST_BYTES = 40 * 2**20


def test_the_manifest_has_every_fitted_file_with_its_hash_command_and_sources():
    entries = notice.manifest()
    assert {path: entry["sha256"] for path, entry in entries.items()} == model_hashes("extraction")
    assert all(entry["command"] and entry["sources"] for entry in entries.values())


def test_the_notice_is_that_of_the_manifest_and_has_wordnet_s_text():
    written = (notice.ROOT / "NOTICE").read_text(encoding="utf-8")
    assert written == notice.notice(), "Run python -m training.notice."
    assert "WordNet 3.0 Copyright 2006 by Princeton University" in written


def test_the_fitted_files_stay_small():
    assert sum((notice.ROOT / path).stat().st_size for path in notice.manifest()) <= MOST_BYTES


def test_a_new_entry_s_hash_is_filled_in_and_nothing_else_changes(tmp_path, monkeypatch):
    written = notice.MANIFEST.read_text(encoding="utf-8")
    some_hash = next(iter(notice.manifest().values()))["sha256"]
    monkeypatch.setattr(notice, "MANIFEST", tmp_path / "manifest.toml")
    notice.MANIFEST.write_text(written.replace(some_hash, "0"), encoding="utf-8")
    notice.update_hashes()
    assert notice.MANIFEST.read_text(encoding="utf-8") == written
