"""The benchmarks' output, as Markdown."""

from collections.abc import Iterable, Sequence

Ratio = tuple[str, float, float, str, str]  # what was measured, the two figures, their unit and the target


def print_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Each row is printed as soon as it is measured."""
    print(f"| {' | '.join(head)} |\n{'|---' * len(head)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def print_ratios(ratios: Iterable[Ratio]) -> None:
    """Two figures from one run are compared, since their ratio depends little on the computer."""
    rows = (
        [what, f"{own:.4g} against {other:.4g} {unit}", f"{own / other:.3g}", target]
        for what, own, other, unit, target in ratios
    )
    print_table(["What", "Measured", "Ratio", "Target"], rows)
