"""The stages that every picture of a list goes through: paper, ink, writing, rows.

A core is the thin band that the text detector marks along a line of writing. A run is writing with no wide gap in it,
and a row is the runs at one height. `size` is the height of a capital in pixels, which most lengths are multiples of.
"""
