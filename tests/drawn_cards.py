"""Plain drawings of cards, with the catalogue's facts where a real card prints them. No art."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from checker import Checker
from scripts.simulate import PRINT, encoded

WIDTH, HEIGHT = 630, 880
TABLE = (70, 90, 75)


def _write(card, place, text, size, colour="black", anchor="ls"):
    ImageDraw.Draw(card).text(place, text, colour, ImageFont.truetype(PRINT, size), anchor=anchor)


def printed_strip(text, width, height=48):
    strip = Image.new("L", (width, height), 245)
    _write(strip, (10, height // 2), text, 32, anchor="lm")
    return np.asarray(strip)


def pokemon_face(label, evolves_from=None, language="EN"):
    facts = Checker("pokemon-unlimited").names.identify(label).cards[-1]
    card = Image.new("RGB", (WIDTH, HEIGHT), "#e8e4dc")
    ImageDraw.Draw(card).rectangle((45, 125, WIDTH - 45, 420), "#7a9ab8")
    if facts.kind == "pokemon":
        _write(card, (18, 58), "STAGE 1" if evolves_from else "BASIC", 17)
        _write(card, (125, 66), facts.name, 38)
        _write(card, (570, 66), f"HP {facts.hp}", 32, anchor="rs")
        _write(card, (125, 102), f"Evolves from {evolves_from}" if evolves_from else "", 16)
    else:
        _write(card, (590, 42), "TRAINER", 24, anchor="rs")
        _write(card, (40, 100), facts.name, 38)
    for at, (attack, _) in enumerate(facts.attacks):
        _write(card, (170, 540 + 110 * at), attack, 30)
    _write(card, (55, 845), f"{facts.set} {language}  {facts.number:0>3}/{facts.set_size:03}", 17)
    return card


def energy_face(label, ground="#d8452c", headings=("Basic Energy", "ENERGY"), named=False, foot=True):
    """A basic Energy. `headings` stand at the top left and right. Sets before 2023 print their number on the right."""
    facts = Checker("pokemon-unlimited").names.identify(label).cards[-1]
    card = Image.new("RGB", (WIDTH, HEIGHT), "#c4c6c8")
    draw = ImageDraw.Draw(card)
    draw.rectangle((25, 62, WIDTH - 25, 815), ground)
    draw.ellipse((165, 300, 465, 600), "#202020")
    _write(card, (38, 50), headings[0], 25 if len(headings[0]) > 6 else 40, "#404040")
    _write(card, (598, 54), headings[1], 40, "#404040", "rs")
    if named:
        _write(card, (42, 108), "Basic      Energy", 38)
        draw.ellipse((157, 76, 193, 112), "#202020")
    if foot and facts.set in ("SVE", "MEE"):
        draw.rounded_rectangle((40, 826, 104, 849), 4, "#181818")
        _write(card, (44, 843), facts.set, 16, "white")
        _write(card, (82, 843), "EN", 12, "white")
        _write(card, (118, 847), f"{facts.number:0>3}", 17)
    elif foot:
        _write(card, (585, 847), f"{facts.number}/{facts.set_size}", 17, anchor="rs")
    _write(card, (WIDTH // 2, 871), "©2023 Pokémon / Nintendo / Creatures / GAME FREAK", 10, anchor="ms")
    return card


def veefriends_face(name, word="CORE", ground="#e2b422", times=1):
    stats = [value for stat, value in Checker("veefriends").catalogue.prints(name)[0].stats if stat != "score"]
    card = Image.new("RGB", (WIDTH, HEIGHT), ground)
    draw, unit, (x, y) = ImageDraw.Draw(card), 700, (WIDTH // 2, 60)
    draw.rectangle((x - 0.33 * unit, y - 15, x + 0.33 * unit, y + 15), "#282828")
    _write(card, (x, y), name.upper(), 21, "white", "mm")
    _write(card, (x - 0.275 * unit, y + 0.13 * unit), word, 17, "white", "mm")
    draw.rectangle((x - 0.35 * unit, y + 0.89 * unit, x + 0.36 * unit, y + 1.1 * unit), "#282828")
    _write(card, (x - 0.245 * unit, y + 0.99 * unit), str(round(sum(stats) * times)), 58, "white", "mm")
    for at, value in enumerate(stats):
        _write(card, (x + (-0.04 + 0.15 * at) * unit, y + 0.97 * unit), str(value), 38, "white", "mm")
    return card


def in_a_slab(card, service, name):
    slab = Image.new("RGB", (WIDTH + 60, HEIGHT + 300), "#c8ccd0")
    slab.paste(card, (30, 270))
    ImageDraw.Draw(slab).rectangle((30, 25, WIDTH + 30, 175), "white")
    for at, (left, right) in enumerate([("2024 POKEMON", "GEM MINT"), (name, "10"), (service, "81234567")]):
        _write(slab, (45, 65 + 42 * at), left, 28)
        _write(slab, (WIDTH - 60, 65 + 42 * at), right, 28, anchor="rs")
    return slab


def back(colour="#27408b", scale=1.0, scratched=False):
    card = Image.new("RGB", (WIDTH, HEIGHT), TABLE)
    sleeve = Image.new("RGB", (round(0.92 * WIDTH * scale), round(0.92 * HEIGHT * scale)), colour)
    if scratched:
        ImageDraw.Draw(sleeve).line((90, 110, 190, 170), "#b8c4e8", 7)
    card.paste(sleeve, (0, 0))
    return card


def laid_out(cards, columns=4, row_step=1.06, turns=0):
    width, height = cards[0].size
    rows = -(-len(cards) // columns)
    size = (round(width * (1.08 * min(columns, len(cards)) + 0.2)), round(height * (row_step * (rows - 1) + 1.2)))
    table = Image.new("RGB", size, TABLE)
    for at, card in enumerate(cards):
        table.paste(
            card, (round(width * (0.14 + 1.08 * (at % columns))), round(height * (0.1 + row_step * (at // columns))))
        )
    return encoded(table.rotate(90 * turns + 1.5, Image.Resampling.BICUBIC, True, fillcolor=TABLE), quality=88)


def pokemon_table(labels, **layout):
    return laid_out([pokemon_face(label) for label in labels], **layout)


def five_dreepy():
    return pokemon_table(["Dreepy TWM 128"] * 5)


def four_backs():
    return laid_out([back()] * 4)
