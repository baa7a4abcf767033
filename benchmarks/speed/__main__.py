"""Times every feature through Python and through the command, with the peers in the same run."""

import tempfile
from pathlib import Path

from benchmarks.speed import commands, in_python, scaling, scoring
from scripts.public_data import data_parser

PARTS = {
    "score": scoring.scoring,
    "build": in_python.building,
    "shapes": scaling.odd_shapes,
    "commands": commands.beside_peers,
    "rows": scaling.many_rows,
    "entail": in_python.entailing,
}

parser = data_parser(__doc__)
parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run")
arguments = parser.parse_args()
for part in arguments.only:
    with tempfile.TemporaryDirectory() as folder:
        PARTS[part](arguments.data, Path(folder))
