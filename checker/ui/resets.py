"""Streamlit empties a control only when its key changes. So such keys hold a counter, which a reset raises."""

import streamlit as st


def count(name: str) -> int:
    """How often the controls of this name have been reset in this session."""
    return int(st.session_state.get(f"resets-{name}", 0))


def reset(name: str) -> None:
    """Empty the controls whose keys hold `count(name)`, from the next time they are drawn."""
    st.session_state[f"resets-{name}"] = count(name) + 1
