"""What a seat sees in its turn with the phone: its Order, its bid, its runes and its notes."""

from companion.engine.messages import Text, msg, nmsg, pmsg, sentences
from companion.engine.views.screen import Button, Paragraph, Row, Rows, Secret
from companion.engine.views.view import View
from companion.games.runewars.table import ledger, state, victory
from companion.games.runewars.table.slots import BID, LEDGER, NOTES, ORDER, ORDERS, RuneToken
from companion.games.runewars.war import BANNERS, War

BID_PAGE = "bid"
_USUAL_BIDS = range(8)


def pages(war: War, view: View) -> tuple[Secret, ...]:
    order, bid = _order(war, view), _bid(war, view)
    due = (bid, order) if state.sealed(war, view, BID) else (order, bid)
    return *due, _runes(war, view), _notes(view)


def _order(war: War, view: View) -> Secret:
    sealed, held = ORDER.each(view.seat).of(view), state.in_hand(war, view, view.seat)
    title = pmsg("Order card", "Order")
    settled = state.is_over(war, view) or state.orders_in(view, state.turn(view)) or state.due_claim(war, view)
    mine = () if sealed is None else (Paragraph(msg("You have sealed {order}.", order=war.order_name(sealed))),)
    if settled or view.seat not in state.playing(war, view):
        return Secret("order", title, mine or (Paragraph(msg("You have no Order to seal now.")),))

    def key(number: int) -> Button:
        starred = number in held and state.is_supreme(war, view, view.seat, number)
        label = sentences(war.order_name(number), "★") if starred else war.order_name(number)
        return Button(label, "order", {"order": number}, off=number not in held)

    question = msg("Which Order will you play?") if sealed is None else msg("Change your Order?")
    return Secret("order", title, (*mine, Paragraph(msg("★ earns Supremacy."))), question, tuple(map(key, war.orders)))


def _bid(war: War, view: View) -> Secret:
    sealed, title = BID.each(view.seat).of(view), pmsg("noun", "Bid")
    if state.is_over(war, view) or view.seat not in state.playing(war, view):
        return Secret(BID_PAGE, title, (Paragraph(msg("You have no bid to seal now.")),))
    if sealed is None:
        question, mine = msg("How much influence do you bid?"), msg("You have sealed no bid.")
    else:
        question = msg("Change your bid?")
        mine = nmsg(
            "You have sealed a bid of {count} influence.", "You have sealed a bid of {count} influence.", sealed
        )
    usual = (Button(str(amount), "bid", {"influence": amount}) for amount in _USUAL_BIDS)
    return Secret(BID_PAGE, title, (Paragraph(mine),), question, (*usual, Button(pmsg("a larger bid", "More"), "bid")))


def _notes(view: View) -> Secret:
    written = NOTES.each(view.seat).of(view)
    notes = (Paragraph(written[key] or msg("Nothing written."), lead=label) for key, label in ledger.TOPICS.items())
    topics = (Button(label, "note", {"about": key}) for key, label in ledger.TOPICS.items())
    return Secret("notes", msg("Notes"), tuple(notes), msg("Write a note?"), tuple(topics))


def _runes(war: War, view: View) -> Secret:
    book = LEDGER.each(view.seat).of(view)
    total, order = ledger.total(book), list(ledger.RUNES)
    free = view.seat in state.playing(war, view) and view.seat not in state.claims(war, view)
    ready = total >= war.runes and free and not victory.why_no_claim(war, view)
    held = nmsg("You control {total} of {count} rune.", "You control {total} of {count} runes.", war.runes, total=total)
    tokens = sorted(book["tokens"], key=lambda token: (order.index(token["rune"]), token["area"].casefold()))
    rows = [Row(_describe(war, view, token), token["area"]) for token in tokens]
    changes = [
        Button(msg("Note a token"), "ledger", {"change": "add", "warn": True}),
        Button(msg("Change a token"), "ledger", {"change": "edit"}, off=not tokens),
        Button(msg("Receive a rune"), "ledger", {"change": "receive", "warn": True}),
        Button(msg("Fortify"), "ledger", {"change": "fortify", "warn": True}),
    ]
    if war.traits & {BANNERS, "exploration"} or book["places"]:
        rows.append(Row(msg("Places that count"), str(book["places"])))
        changes.append(Button(msg("Places that count"), "ledger", {"change": "places"}))
    start = msg("Start with the tokens you hid at setup. Others see that you wrote here, never what.")
    blocks = (
        Paragraph(sentences(held, msg("You could claim victory.") if ready else ""), alert=True, id="own-runes"),
        *((Rows(tuple(rows)),) if rows else ()),
        *(() if tokens else (Paragraph(start),)),
    )
    return Secret("ledger", msg("Runes"), blocks, msg("Has anything changed?"), tuple(changes))


def _describe(war: War, view: View, token: RuneToken) -> Text:
    rune = ledger.RUNES[token["rune"]]
    if token["rune"] in ledger.OWN:
        return rune
    noted = state.season_noted(view, token)
    fortified = any(
        number == war.orders[-1] and key != view.seat
        for season, orders in ORDERS.until(view, state.turn(view)).items()
        if season >= noted
        for key, number in orders.items()
    )
    if fortified:
        return msg("{rune}, seen in {date}. A rival's Fortify may have moved it", rune=rune, date=war.date(noted))
    return msg("{rune}, seen in {date}", rune=rune, date=war.date(noted))
