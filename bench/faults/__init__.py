"""Legal lists, and the same lists with exactly one fault.

What is legal and what is a fault is stated here again, from the rulebooks. Only plain facts, such as a card's mark or
stage, come from the catalogue. Nothing here may use `checker`, or the benchmarks would compare it with itself.
"""
