"""A player with a saved card, without the browser."""

import json
import re
from html import unescape

from calculators.views.at_the_table.service import play_card
from tests.rules.dm import Dm


class Player:
    """The card's wounds, effects and counts are kept in the fight of `dm`."""

    def __init__(self, card, dm=None, source=None):
        self.card, self.dm, self.doing = card, dm or Dm(), {}
        self.source = source or card.get("name", "id")
        self.taps()

    def taps(self, *taps):
        dm = self.dm
        shown = play_card(
            dm.book, dm.rules, "", self.source, self.card, dm.stored, self.doing, list(map(as_a_tap, taps))
        )
        self.shown = json.loads(json.dumps(shown))
        self.doing, self.card = self.shown["doing"], self.card | self.shown["sets"]
        if self.shown["changes"]:
            dm.takes(self.shown["changes"])
        return self

    def part(self, name):
        return plain(self.shown["parts"][name])

    @property
    def said(self):
        found = re.search(r"data-say>(.*?)</p>", self.shown["parts"]["words"])
        return plain(found[1]) if found else ""

    @property
    def values(self):
        return dict(re.findall(r'data-value="(\w+)" data-exact="([^"]*)"', self.shown["summary"]))

    @property
    def offered(self):
        return list(map(unescape, re.findall(r'data-do="([^"]*)"', "".join(self.shown["parts"].values()))))


def as_a_tap(tap):
    return f"throw {tap}" if isinstance(tap, int) else tap


def plain(html):
    return " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())
