"""Inputs to lists: what each kind of file holds, formats, and parallel work."""
