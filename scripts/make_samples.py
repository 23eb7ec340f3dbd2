"""Draw the photos in samples/ from the lists beside them: python -m scripts.make_samples."""

from checker.ui.samples import samples
from scripts import simulate


def main() -> None:
    for seed, sample in enumerate(samples()):
        if sample.path.suffix != ".jpg":
            continue
        by_hand = sample.path.stem.endswith("-handwritten")
        text = sample.path.with_name(sample.path.stem.removesuffix("-handwritten") + ".txt").read_text(encoding="utf-8")
        lines = [line for line in text.splitlines() if not line.startswith("#")]
        if by_hand:
            lines.insert(-6, "~2 Energy Search")
            page = simulate.draw_list(lines, simulate.HAND, columns=2, ruled=True, colours=(simulate.PEN, "#fafafa"))
        else:
            page = simulate.draw_list(lines)
        simulate.photograph(page, seed, long_side=1800).save(sample.path, quality=70)


if __name__ == "__main__":
    main()
