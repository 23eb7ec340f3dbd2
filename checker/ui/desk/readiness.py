"""“Can we start?”: the answer, and who stands in the way, each a tap from where it is put right."""

import math
from collections import Counter
from functools import partial
from typing import Any

import streamlit as st

from checker.event import OBSTACLES, Obstacle
from checker.ui import style
from checker.ui.browser import forms, tables
from checker.ui.browser.forms import Field
from checker.ui.desk import navigation
from checker.ui.desk.session import Desk

ALL_SHOWN = 20  # up to this many obstacles, no group is cut short
OF_A_GROUP = 5
ON_A_PAGE = 50
_HEADINGS = OBSTACLES | {"no-pool": "No pool, which holds nothing up"}
_ALL, _NO_DIVISION = "All", "No division"


def show(desk: Desk) -> None:
    """Draw the answer, and below it the first few of each group, or the one group in the page's address."""
    answer = desk.event.readiness()
    kind, word = ("legal", "Yes") if answer.can_start else ("review", "Not yet")
    style.banner(kind, f"Can we start? {word}", answer.summary)
    groups = answer.by_kind() | ({"no-pool": list(answer.without_pool)} if answer.without_pool else {})
    with st.container():
        if (opened := st.query_params.get("show", "")) in groups:
            _one_group(desk, opened, groups[opened])
        else:
            is_short = sum(map(len, groups.values())) <= ALL_SHOWN
            _table(desk, _first_of_each(groups, ALL_SHOWN if is_short else OF_A_GROUP))
    with st.container():
        if answer.notes:
            style.box("note", *answer.notes)


def _first_of_each(groups: dict[str, list[Obstacle]], most: int) -> list[tables.Row]:
    rows = []
    for kind, obstacles in groups.items():
        rows += [_heading(kind, obstacles), *map(_row, obstacles[:most])]
        if len(obstacles) > most:
            rows.append(tables.row(["more", kind], f"And {len(obstacles) - most} more…", None))
    return rows


def _heading(kind: str, obstacles: list[Obstacle]) -> tables.Row:
    return tables.heading(f"{_HEADINGS[kind]} ({len(obstacles)})", list(_HEADINGS).index(kind))


def _one_group(desk: Desk, kind: str, obstacles: list[Obstacle]) -> None:
    st.button("Back to all groups", on_click=st.query_params.clear, icon=":material/arrow_back:")
    sizes, division = Counter(own.player.division or _NO_DIVISION for own in obstacles), _ALL
    with st.container():
        if len(sizes) > 1:
            # With no numbers in the labels, or an arriving list would close the open menu.
            field = Field("division", "Division", "select", _ALL, {own: own for own in (_ALL, *sizes)}, live=True)
            division = forms.show(desk.scope("ready", "division"), [field])["division"]
    fitting = [own for own in obstacles if division in (_ALL, own.player.division or _NO_DIVISION)]
    table, pages = st.container(), math.ceil(len(fitting) / ON_A_PAGE)
    page = min(st.pagination(pages, key=f"page-{kind}-{division}"), pages) if pages > 1 else 1
    with table:
        _table(desk, [_heading(kind, fitting), *map(_row, fitting[(page - 1) * ON_A_PAGE : page * ON_A_PAGE])])


def _row(obstacle: Obstacle) -> tables.Row:
    name = str(obstacle.player) if obstacle.kind == "duplicated" else obstacle.title
    return tables.row([obstacle.kind, obstacle.number, obstacle.list], name, obstacle.player.division)


def _table(desk: Desk, rows: list[tables.Row]) -> None:
    has_divisions = any(row["cells"][1] for row in rows if "cells" in row)
    rows = [row if has_divisions or "cells" not in row else row | {"cells": row["cells"][:1]} for row in rows]
    columns = ["Player (tap to settle)", *(["Division"] if has_divisions else [])]
    tables.show(desk.scope("ready", "table"), "To settle", columns, rows, partial(_go, desk))


def _go(desk: Desk, key: list[Any]) -> None:
    match key:
        case ["more", kind]:
            st.query_params["show"] = kind
        case ["missing", player, _]:
            navigation.go_to_register(desk, player)
        case ["outdated", _, _]:
            desk.reader.recheck()
        case ["deck-check", player, _]:
            navigation.go_to("checks", player=player)
        case [_, player, None]:
            navigation.go_to("roster", player=player)
        case [_, _, number]:
            navigation.go_to_list(desk, number)
