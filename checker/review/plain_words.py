"""A verdict in words that a child can follow. They name no rulebook section and no penalty."""

from dataclasses import dataclass

from checker.model import Finding, Level, Report, RuleId, Verdict

_HEADLINES = {
    Verdict.LEGAL: ("Your list is OK", "We found nothing wrong with it."),
    Verdict.ILLEGAL: ("Your list breaks a rule", "Please change your deck and your list, or ask a judge for help."),
    Verdict.REVIEW: ("We are not sure yet", "Some things need a second look. A judge can help you."),
}
# What to say where the rule is surely broken.
_FAULTS: dict[str, str] = {
    RuleId.DECK_SIZE: "Your deck has the wrong number of cards.",
    RuleId.CARD_TYPE: "A card is in the wrong part of your deck.",
    RuleId.COPY_LIMIT: "You have too many of one card.",
    RuleId.CARD_LIMIT: "You have too many of some cards.",
    RuleId.RARITY_POINTS: "Your rare cards add up to too many points.",
    RuleId.NOT_IN_FORMAT: "You cannot play this card at this event.",
    RuleId.BANNED: "You cannot play this card at this event.",
    RuleId.BASIC_POKEMON: "You need at least one Basic Pokémon.",
    RuleId.ONE_PER_DECK: "You may have only one card of this kind.",
    RuleId.FAMILY_LIMIT: "You have too many cards of one family.",
    RuleId.EXCLUSIVE_NAMES: "These cards cannot be in the same deck.",
    RuleId.ONE_TYPE: "Your cards must all be of one type.",
    RuleId.NOT_IN_POOL: "You may use only the cards that you opened.",
    RuleId.LANGUAGE: "You cannot play cards in this language here.",
    RuleId.PROTECTORS: "Your sleeves or holders are not allowed.",
}
_DOUBTS: dict[str, str] = {
    RuleId.UNREADABLE: "We are not sure that we read this right.",
    RuleId.UNKNOWN_CARD: "We do not know this card. Is it spelt right?",
    RuleId.AMBIGUOUS_CARD: "This could be more than one card. Which one is yours?",
    RuleId.NAME_NUMBER_MISMATCH: "The name and the number belong to different cards. Which one is yours?",
    RuleId.RETAKE: "The photo is hard to read. Please take it again.",
    RuleId.SEVERAL_SHEETS: "The photo shows more than one list.",
    RuleId.SEVERAL_LISTS: "This looks like more than one list.",
    RuleId.DECK_SIZE: "Your deck may have the wrong number of cards.",
    RuleId.COPY_LIMIT: "You may have too many of one card.",
}
# The notes that only the player can act on. Others may hold a judge's reasons, and are not for players.
_TIPS: dict[str, str] = {
    RuleId.MISSING_NUMBER: "Please add this card’s set and number, or a judge may give you a warning.",
    RuleId.ASSUMED_RARITY: "If one of your cards is rarer than this, please write its rarity beside it.",
    RuleId.ASSUMED_COUNT: "If you have more than one of this card, please write how many.",
}
_LEGAL_WITH_TIPS = "It breaks no rule, but please read our tips."
_NEW_CARDS = "Some of your cards are too new for us to check. A judge will look at them."


@dataclass(frozen=True)
class PlainPoint:
    """A fault, a doubt, or at the level note a tip. `detail` names the cards and the numbers, and may be empty."""

    level: Level
    text: str
    detail: str


@dataclass(frozen=True)
class PlainVerdict:
    """What to tell a player about their list."""

    verdict: Verdict
    headline: str
    advice: str
    points: tuple[PlainPoint, ...]


def plain_verdict(report: Report) -> PlainVerdict:
    """The report's verdict, faults, doubts and tips as a player is told them."""
    points = tuple(map(plain_point, filter(_is_for_players, report.findings)))
    headline, advice = _HEADLINES[report.verdict]
    advice = _LEGAL_WITH_TIPS if points and report.verdict is Verdict.LEGAL else advice
    return PlainVerdict(report.verdict, headline, advice, points)


def _is_for_players(finding: Finding) -> bool:
    return finding.level is not Level.NOTE or (finding.rule in _TIPS and not finding.accepted)


def plain_point(finding: Finding) -> PlainPoint:
    """One finding as a player is told it."""
    if finding.needs_update:  # its own message tells the organiser to update
        return PlainPoint(finding.level, _NEW_CARDS, "")
    if finding.level is Level.NOTE:
        return PlainPoint(finding.level, _TIPS.get(finding.rule, ""), finding.message)
    if finding.level is Level.ILLEGAL:
        return PlainPoint(finding.level, _FAULTS.get(finding.rule, "This is against the rules."), finding.message)
    return PlainPoint(finding.level, _DOUBTS.get(finding.rule, "A judge has to look at this."), finding.message)
