"""Compile every kernel and build the experts' lookups, so that no notebook or test has to wait for them."""

import argparse
import sys
import time

from forsale_furnace.coach.compiling import MOST_PROCESSES, compile_all
from forsale_furnace.rules.wording import listed
from forsale_furnace.storage.cache import cache_folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--processes", type=int, default=MOST_PROCESSES, help="1 takes longer and less memory")
    started = time.perf_counter()
    if failed := compile_all(processes=parser.parse_args().processes):
        sys.exit(f"Not ready: {listed(failed)}. If no error stands above, check that {cache_folder()} can be written.")
    print(f"The kernels and lookups are ready ({time.perf_counter() - started:.0f} s).")


if __name__ == "__main__":
    main()
