"""A language is a folder."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import sentail

PACKAGE = Path(sentail.__file__).parent
TOY = {
    "language.toml": 'name = "Toy"\nscript = [["ა", "ჿ"]]\ndictionary = false\n',
    "opinions.txt": "0.7: ლალა\n-0.7: ბუბუ\n",
    "grammar.txt": "negator: ნო\n",
    "lemmas.txt": "ლალა: ლალათ\n",
}
USE = """
from sentail import Lexicon
texts = ["ლალათ", "ნო ლალა", "ბუბუ", "Lovely"]
print(*Lexicon.default().score(texts)["sentiment"])
built = Lexicon.build(["ზიზი ლალა", "ზოზო ბუბუ"] * 9, ["positive", "negative"] * 9)
print(built.lang, built.score_one("ზოზო").sentiment)
"""


BY_STOP_WORDS = {
    "language.toml": 'name = "Toy"\ndictionary = false\n',
    "opinions.txt": "0.7: lalix\n",
    "stopwords.txt": "stop: zib, vorp, ta, en\n",
}
FIND = """
from sentail import Lexicon
print(*Lexicon.default().languages(["Zib lalix ta vorp", "Ta very much for the lovely meal"]))
"""


def test_a_folder_alone_adds_a_language(tmp_path):
    done = run_with_toy(tmp_path, TOY, USE)
    assert done.stdout.splitlines() == ["positive negative negative positive", "toy negative"], (
        done.stderr
    )


def test_stop_words_tell_a_language_that_shares_its_script(tmp_path):
    done = run_with_toy(tmp_path, BY_STOP_WORDS, FIND)
    assert done.stdout == "toy en\n", done.stderr


def run_with_toy(tmp_path, files, program):
    copy = shutil.copytree(
        PACKAGE, tmp_path / "sentail", ignore=shutil.ignore_patterns("__pycache__")
    )
    (copy / "languages" / "toy").mkdir()
    for name, content in files.items():
        (copy / "languages" / "toy" / name).write_text(content, encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"}
    return subprocess.run(
        [sys.executable, "-c", program], env=environment, capture_output=True, text=True
    )


def test_few_source_files_name_a_language():
    naming = re.compile(r'(?i)arabic|"ar"|[\u0621-\u064a]')
    files = [path for path in PACKAGE.rglob("*.py") if naming.search(path.read_text("utf-8"))]
    assert len(files) <= 12, [str(path.relative_to(PACKAGE)) for path in files]
