"""Peak memory, on Linux and macOS."""

import resource
import sys


def megabytes(maxrss: int) -> float:
    return maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def peaks() -> tuple[float, float]:
    """This process's peak, and that of its largest OCR worker."""
    from checker.vision.worker import stop_workers

    stop_workers()
    own, worker = (resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return megabytes(own), megabytes(worker)
