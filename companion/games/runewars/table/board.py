"""The open screen's blocks: this season's cards and the year's Orders. All of it is public."""

from companion.engine.messages import Text, msg, pmsg
from companion.engine.views.screen import Cards, Chip, Lane, Shown, Timeline
from companion.engine.views.view import View
from companion.games.runewars.table import sealed, state
from companion.games.runewars.table.slots import BID, BIDS, ORDER
from companion.games.runewars.war import SEASONS, War

_BID = pmsg("noun", "Bid"), msg("Bid to come")
_ORDER = pmsg("Order card", "Order"), msg("Order to come")
"""What a face-down card is, and what stands in its place until it is sealed."""


def cards(war: War, view: View) -> Cards:
    """One for each faction: its bid while there is bidding, and otherwise its Order."""
    played, bidding = state.resolving_order(war, view), BIDS.at(view, state.turn(view))
    if holders := state.sealed(war, view, BID):
        shown = {key: _unseen(war, view, key, _BID, key in holders) for key in state.playing(war, view)}
    elif played:
        shown = {key: _order(war, view, key, number, place) for place, (key, number) in enumerate(played)}
    elif (holders := state.sealed(war, view, ORDER)) or not bidding:
        shown = {key: _unseen(war, view, key, _ORDER, key in holders) for key in state.playing(war, view)}
    else:
        shown = {
            key: Shown(msg("Bid {amount}", amount=amount), war.factions[key].colour, war.factions[key].short, icon=key)
            for key, amount in sealed.ranked(bidding["amounts"])
        }
    playing = state.playing(war, view)
    rest = (
        Shown("", caption=faction.short, text=msg("None") if key in playing else pmsg("eliminated", "Out"))
        for key, faction in war.factions.items()
        if key not in shown
    )
    return Cards((*shown.values(), *rest))


def _unseen(war: War, view: View, key: str, labels: tuple[Text, Text], is_sealed: bool) -> Shown:
    faction, (what, awaited) = war.factions[key], labels
    if not view.seats[key].taken:
        return Shown(what, faction.colour, faction.short, msg("By hand"), icon=key, back=True)
    if is_sealed:
        return Shown(msg("Sealed"), faction.colour, faction.short, what, icon=key, back=True)
    return Shown("", caption=faction.short, text=awaited)


def _order(war: War, view: View, key: str, number: int, place: int) -> Shown:
    faction, tied = (
        war.factions[key],
        [] if state.declared(view) else state.tied(state.orders_in(view, state.turn(view))),
    )
    name = faction.short
    places = (
        msg("1st: {faction}", faction=name),
        msg("2nd: {faction}", faction=name),
        msg("3rd: {faction}", faction=name),
        msg("4th: {faction}", faction=name),
    )
    caption = msg("Tied: {faction}", faction=name) if key in tied else places[place]
    supremacy = msg("Supremacy?") if state.has_gap(view, key) else msg("Supremacy")
    bonus = supremacy if state.is_supreme(war, view, key, number) else ""
    return Shown(war.order_name(number), faction.colour, caption, bonus, icon=key)


def year(war: War, view: View) -> Timeline:
    """The Orders played, and each Victory card under the season whose deck it lies on."""
    now = min(state.turn(view), war.years * SEASONS - 1)
    first, claims = now - now % SEASONS, state.claims(war, view)

    def cell(key: str, season: int) -> tuple[Chip, ...]:
        chips, colour = [], war.factions[key].colour
        if season <= now and (number := state.orders_in(view, season).get(key)) is not None:
            chips.append(Chip(war.short_order_name(number), colour, key, name=war.order_name(number)))
        if key in claims and claims[key] % SEASONS == season % SEASONS:
            chips.append(Chip(pmsg("noun", "Claim"), "gold", "rune", "now"))
        return tuple(chips) or (Chip(state="past"),)

    lanes = (
        Lane(faction.short, tuple(cell(key, season) for season in range(first, first + SEASONS)))
        for key, faction in war.factions.items()
    )
    return Timeline(tuple(season.name for season in war.general.seasons), tuple(lanes), now - first)
