"""Peak memory, on Linux and macOS."""

import resource
import sys


def megabytes(maxrss: int) -> float:
    return maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def peak_with_worker() -> float:
    """This process's peak and its OCR worker's, added up."""
    from checker.vision.worker import stop_workers

    stop_workers()
    return sum(megabytes(resource.getrusage(who).ru_maxrss) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
