"""`python -m lscd.course`: run the course's notebooks and write their pages."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from lscd.errors import LscdError


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m lscd.course", description=__doc__)
    parser.add_argument(
        "--out", type=Path, default=Path("reports/course"), help="the pages' folder"
    )
    parser.add_argument("--jobs", type=int, default=0, help="notebooks at a time; 0 is one a core")
    parser.add_argument("--store", action="store_true", help="also refresh the stored outputs")
    parser.add_argument("--fetch-only", action="store_true", help="only fetch the corpora")
    options = parser.parse_args()
    if not find_spec("nltk"):
        sys.exit("The course needs NLTK: run `make course`, or `pip install '.[course]'`.")
    from lscd.course.publish import publish
    from lscd.course.resources import require_corpora

    try:
        require_corpora()
        if not options.fetch_only:
            print(f"Open {publish(options.out, options.jobs, options.store)}")
    except (LscdError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
