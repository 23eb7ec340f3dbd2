"""Rewrite the generated parts of the manual: format keys, signatures, commands and their output."""

from scripts.manual.pages import PAGES, up_to_date


def main() -> None:
    for page in PAGES:
        if (text := up_to_date(page)) != page.read_text(encoding="utf-8"):
            page.write_text(text, encoding="utf-8")
            print(f"Rewrote {page.name}.")


if __name__ == "__main__":
    main()
