"""The Streamlit entry point. Start it with `deckcheck ui`, which sets safe server options."""

from checker.ui.app import main

main()
