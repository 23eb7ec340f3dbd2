"""What a heading in a roster or a form says: each word has a meaning, and the meanings together suggest roles."""

import re
from dataclasses import dataclass
from functools import lru_cache

from card_db.names import name_key

# How well a heading fits a role. Cells that do not fit overrule it.
WEAK, PLAIN, STRONG = 1, 2, 3
_SPELLINGS = {
    "player": "player players participant participants attendee competitor entrant guest registrant "
    "spieler spielers spielerin teilnehmer teilnehmers joueur joueuse jugador jugadora participante giocatore "
    "partecipante jogador speler spelers deelnemer spelare spiller gracz gracza zawodnika プレイヤー 選手 参加者",
    "child": "child childs children kid kids son daughter student minor kind kindes enfant hijo hija nino nina menor "
    "figlio bambino filho crianca dziecka",
    "other": "parent parents guardian guardians mother father mum mom dad carer buyer purchaser billing payer booker "
    "customer emergency contact organiser organizer staff opponent eltern elternteil elternteils erziehungsberechtigte "
    "erziehungsberechtigter erziehungsberechtigten tuteur responsable representant tutor padre madre genitore tutore "
    "responsavel ouder rodzica opiekuna 保護者",
    "private": "email mail emailadresse courriel correo phone telephone mobile cell tel telefon telefono telefone "
    "whatsapp address adresse direccion indirizzo endereco street city town zip postcode postal signature ip medical "
    "allergy allergies dietary disability accessibility gender pronouns age メールアドレス",
    "handle": "nick nickname screen username discord ingame ign live ptcgl ptcgo gamertag display pseudo twitter alias",
    "thing": "team store shop event tournament league club school ticket order product submission response respondent "
    "transaction payment invoice registration table seat file collector entry row archetype favourite favorite",
    "name_extra": "middle prefix suffix title initial salutation",
    "name": "name names nom nombre nome naam namn navn nimi 名前 お名前 氏名 名",
    "full": "full complet completo vollstandiger volledige",
    "first": "first given fore forename vorname vor prenom voornaam fornamn fornavn imie primeiro",
    "last": "last family surname nachname familienname famille apellido apellidos cognome sobrenome apelido achternaam "
    "tussenvoegsel efternamn efternavn nazwisko 姓",
    "id": "id ids pid identifiant identificador identificacion",
    "number": "number no nr num nummer numero numer n 番号",
    "scheme": "pop play pokemon",
    "member": "member membership trainer",
    "user": "user account",
    "birth": "birth birthday born dob yob bday geburts geburtstag geboren jahrgang naissance nacimiento nascita "
    "nascimento geboorte fodelse urodzenia 生年月日 生年 誕生日",
    "year": "year jahr annee ano anno jaar rok ar",
    "month": "month day monat tag mois jour mes dia mese giorno",
    "date": "date datum fecha data time zeit heure hora ora uhrzeit",
    "sent": "timestamp stamp submitted submit completion completed created received modified update updated end "
    "recorded zeitstempel fertigstellungszeit horodateur horodatage fin temporal finalizacion cronologiche carimbo "
    "conclusao completamento tijdstempel tidsstampel sygnatura タイムスタンプ",
    "start": "start started startzeit debut inicio inizio",
    "division": "division divisions group category altersklasse categorie categoria divisao divisie",
    "list": "list lists decklist deck decks liste lista listado lijst mazo baraja mazzo baralho "
    "talia talii デッキ リスト",
    "card": "card cards karte karten carte cartes carta cartas character characters",
    "corrected": "corrected correction revised final new amended changed fixed korrigierte corrigee corregida",
    "continued": "part continued cont continuation rest remaining teil suite parte",
    "filler": "what whats is are was were your you my the a an of s and or please enter type write paste provide here "
    "in on for as it do which when who legal real if applicable optional required de del du des der d l la le el di da "
    "dein deine ihr ihre und et y e en i votre ton tu su seu tuo van je wie ist quel est cual es o",
}
_MEANING = {name_key(word): meaning for meaning, words in _SPELLINGS.items() for word in words.split()}
# Sections of a deck, which a form may ask for one by one.
_SECTION = re.compile(
    r"pokemons?|trainers?|energ(y|ies?|ien|ias?)|supporters?|items?|tools?|stadiums?|dresseurs?|entrenador(es)?"
    r"|allenator[ei]|treinador(es)?|main|side|sideboard|market|outposts?|starbases?|outer|regions?"
    r"|core|rares?|epics?|spectaculars?"
)
_ASIDE = re.compile(r"[(\[?\n]| [-–—] |[.:] ")
_WHICH_SURNAME = re.compile(r"(?i)(primer|segundo) apellido|apellido [pm]aterno|(first|second) surname")
_WORD = re.compile(r"[^\W\d_]+")
LONGEST_COMPOUND = 30


@dataclass(frozen=True)
class Heading:
    """A column's heading. The `aside` is what follows in brackets or after the question, and counts for less."""

    text: str
    main: frozenset[str]  # the meanings of its words; "?" for an unknown word
    aside: tuple[str, ...]

    def says(self, *meanings: str) -> bool:
        return not self.main.isdisjoint(meanings)

    def mentions(self, *meanings: str) -> bool:
        return self.says(*meanings) or any(meaning in self.aside for meaning in meanings)

    def _only(self, *meanings: str) -> bool:
        return self.main <= {*meanings, "player", "child"}

    @property
    def whose(self) -> str:
        """Whom it asks about: "player", "child", "other" for a parent or the like, or "" if it does not say."""
        said = [meaning for meaning in ("other", "child", "player") if meaning in self.main]
        return next(iter(said + [word for word in self.aside[:3] if word in ("other", "child", "player")]), "")

    @property
    def section(self) -> str:
        """The words that name a section of a deck, such as "Trainers"; empty if there are none."""
        for text in (_ASIDE.split(self.text)[0], self.text):
            words = _WORD.findall(text)
            found = [word for word in words if _SECTION.fullmatch(name_key(word)) or word.lower() == "very"]
            # "Pokémon deck list" and "Pokémon, Trainers and Energy" are whole decks.
            if re.search(r"(?i)pok[eé]mon (tcg|deck|live|trading)|play!? pok", text) or len(found) > 2:
                return ""
            if found and len(words) - len(found) <= (12 if text != self.text or not self.aside else 3):
                return " ".join(found)
        return ""

    def fit(self, role: str) -> int:
        """How well the heading fits one of a player's details, or the time of an answer; 0 for not at all."""
        if role == "time":
            return self._time_fit()
        if self.whose == "other" or self.says("handle", "list"):
            return 0
        if role == "id":
            return self._id_fit()
        if role == "birth":
            if not self.says("birth"):
                return WEAK if self.main == {"year"} else 0
            return 0 if self.says("month") and not self.says("year", "date") and "," not in self.text else self._own()
        if role == "division":
            return PLAIN if self.says("division") and self._only("division", "private", "?") else 0
        return self._name_fit() if role == self._name_part() else 0

    def _own(self) -> int:
        return STRONG if self.whose else PLAIN

    def _name_part(self) -> str:
        parts = self.main & {"first", "last"} or {*self.aside[:3]} & {"first", "last"}
        # "Nombre y apellidos" and "Nom et prénom" are whole names.
        joined = self.says("name") and re.search(r"(?i)\w (y|e|et|und|en|and|&) \w|\w ?[,/] ?\w", self.text)
        whole = len(parts) != 1 or joined or self.says("full")
        return "name" if whole else next(iter(parts))

    def _name_fit(self) -> int:
        if self.says("name_extra") or self.aside[:1] == ("name_extra",):
            return 0
        if self.says("thing", "card", "private", "birth") and not (self.says("name") and "?" in self.main):
            return 0
        if self._only("name", "full", "first", "last"):
            return self._own() if self.main and "handle" not in self.aside[:2] else 0
        if self.says("member") and self.says("name", "last") and not self.says("?", "id", "number"):
            return WEAK  # "Trainer name" may also be a name in the video game
        asks = self.whose or re.match(r"(?i)(full )?name (as|of|on)\b|.*\byour (full |first |last )?name", self.text)
        return WEAK if (self.says("name") and asks) or self.aside[-2:] == ("full", "name") else 0

    def _id_fit(self) -> int:
        if self.says("private", "birth", "card") or (self.says("thing") and not self.says("scheme", "player")):
            return 0
        if self.says("id") and (self.whose or self.mentions("scheme")):
            return PLAIN if re.search(r"(?i)confirm|repeat|again|re-?enter", self.text) else STRONG
        if self.says("id", "number") and (self.whose or self.says("scheme", "member")):
            return PLAIN
        alone = self.main in ({"player"}, {"scheme"})
        return WEAK if alone or (self.says("id") and self._only("id", "number", "user")) else 0

    def _time_fit(self) -> int:
        if self.says("birth", "list") or re.search(r"(?i)event|tournament|paid|payment|check", self.text):
            return 0
        if self.says("sent") or (self.says("date") and self.says("thing")):
            return STRONG
        return PLAIN if self.says("start") else WEAK if self.main == {"date"} else 0


@lru_cache(maxsize=4096)
def heading(text: str) -> Heading:
    main, *aside = _ASIDE.split(text.strip("([ *")[:300], maxsplit=1)
    return Heading(text, frozenset(_meanings(main)), tuple(_meanings("".join(aside))))


def _meanings(text: str) -> list[str]:
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"(?i)\b([a-z])\.(?=[a-z]\b)", r"\1", text))
    text = _WHICH_SURNAME.sub("apellido", re.sub(r"(?i)(ticket|pass|badge) ?holder", "player", text))
    words = _WORD.findall(re.sub(r"#|\b[nN][°º]", " no ", text))
    meanings = [meaning for word in words for meaning in _of_word(name_key(word)) or ["?"]]
    return [meaning for meaning in meanings if meaning != "filler"]


@lru_cache(maxsize=4096)
def _of_word(word: str) -> tuple[str, ...]:
    """The meanings of a word, or of a compound such as "dateofbirth" or "Spielername"."""
    if word in _MEANING:
        return (_MEANING[word],)
    for cut in range(2, len(word) - 1 if word.isascii() else len(word)) if len(word) <= LONGEST_COMPOUND else ():
        front = _MEANING.get(word[:cut])
        if front and (front != "filler" or word[:cut] in ("of", "your")) and (rest := _of_word(word[cut:])):
            return () if rest == ("filler",) else (front, *rest)
    return ()
