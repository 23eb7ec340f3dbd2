"""The Streamlit entry point. Start it with `deckcheck ui`, which sets safe server options."""

import streamlit as st

from checker.ui import server
from checker.ui.app import main

# The server imports this file once, and then runs it again for every page.
if __name__ == "app":
    app = st.App(__file__, routes=server.ROUTES, middleware=server.MIDDLEWARE, lifespan=server.lifespan)
else:
    main()
