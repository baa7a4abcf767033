import json
import zipfile
from pathlib import Path

import pytest

from sentail import Lexicon, SentailError
from sentail.tables import archive
from sentail.text.tokens import tokenise

FORMAT_1 = Path(__file__).with_name("format-1.lexicon")
RESULTS = json.loads(FORMAT_1.with_suffix(".json").read_text(encoding="utf-8"))


def rewritten(path, change):
    with zipfile.ZipFile(FORMAT_1) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old))
    return path


@pytest.mark.parametrize("text", RESULTS)
def test_format_1_gives_the_results_that_it_gave(text):
    assert list(Lexicon.load(FORMAT_1).score_one(text)) == pytest.approx(RESULTS[text])


def test_the_layout_has_not_changed_without_a_new_version(built, tmp_path):
    def layout(path):
        with archive.open_archive(path, "lexicon") as (header, arrays):
            model = header["models"][0]
            kinds = {name: (array.dtype, array.ndim) for name, array in arrays.items()}
            return header["format"], list(model), list(model["reading"]), kinds

    built.save(tmp_path / "new.lexicon")
    assert layout(tmp_path / "new.lexicon") == (
        2,
        *layout(FORMAT_1)[1:],
    )  # format 2 only adds roles


def test_the_keys_that_files_hold_have_not_changed():
    assert tokenise(["hello World"]).key.tolist() == [1753721848659561199, 4061468574966043714]


def test_a_newer_file_says_to_upgrade(tmp_path):
    def newer(name, old):
        return old.read(name).replace(b'"format": 1', b'"format": 99')

    with pytest.raises(SentailError, match=r"format 99.*Upgrade"):
        Lexicon.load(rewritten(tmp_path / "newer.lexicon", newer))


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.999])
def test_a_cut_file_is_called_damaged(share, tmp_path):
    content = FORMAT_1.read_bytes()
    (tmp_path / "cut.lexicon").write_bytes(content[: int(share * len(content))])
    with pytest.raises(SentailError, match="damaged"):
        Lexicon.load(tmp_path / "cut.lexicon")


@pytest.mark.parametrize(
    "member", ["terms/keys", "pairs/values", "vocabulary/form_words", "vocabulary/phrase_roles"]
)
def test_arrays_that_do_not_fit_are_called_damaged(member, tmp_path):
    def swapped(name, old):
        return old.read("en/pieces/keys.npy" if name == f"en/{member}.npy" else name)

    with pytest.raises(SentailError, match="damaged"):
        Lexicon.load(rewritten(tmp_path / "swapped.lexicon", swapped))


def test_a_file_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(archive, "LARGEST_UNPACKED", 1000)
    with pytest.raises(SentailError, match="limit"):
        Lexicon.load(FORMAT_1)


def test_a_missing_file_and_a_wrong_language_are_named(tmp_path):
    with pytest.raises(SentailError, match="Check the path"):
        Lexicon.load(tmp_path / "missing.lexicon")
    with pytest.raises(SentailError, match="for en, not ar"):
        Lexicon.load(FORMAT_1, "ar")
