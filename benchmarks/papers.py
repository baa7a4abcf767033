"""Both papers' tables beside ours, and RA-SR's speed beside igraph's."""

from benchmarks import rasr, sanate
from scripts.public_data import data_parser

if __name__ == "__main__":
    data = data_parser(__doc__).parse_args().data
    rasr.report(data)
    rasr.speed(data)
    sanate.report(data)
