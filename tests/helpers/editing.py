"""The taps with which a person copies a table into the editor of positions."""


def furnace_taps(state):
    """Yield the keys to tap on a blank editor. The discards are forgotten."""
    yield f"enter:{state.phase}:{state.phase} round {state.round}"
    for seat in state.seats:
        firm = state.firm(seat)
        yield from (f"enter:{card}" for card in firm.cards)
        yield from (f"entered:{card}" for card in firm.cards if card in firm.upgraded)
        yield "button:next"
        yield f"enter:capitalists:{firm.capitalist}"
        for kind, amount in firm.stock.items():
            yield from [f"held:{kind}"] * (kind not in ("coal", "mixed"))
            yield from (f"key:{digit}" for digit in str(amount))
        yield "button:next"
    yield from [f"enter:marker:{state.marker}"] * (state.round > 1)
    yield from (f"enter:{lot.card}" for lot in state.row)
    left = {seat: dict(enumerate(state.but(row=()).discs(seat))) for seat in ("dummy", "automa", "player")}
    for event in (event for event in state.log if (event.kind, event.round) == ("place", state.round) and state.row):
        number = next(number for number, value in left[event.seat].items() if value == event.disc)
        del left[event.seat][number]
        yield from (f"tray:{event.seat}:{number}", f"slot:{event.slot}")
    yield from ["button:next"] * bool(state.row)
    owned = len(state.player.cards + state.automa.cards) - 2
    yield from ["button:next"] * (len(state.dealt) > owned + len(state.row))


def forsale_taps(state):
    """Yield the keys to tap on a blank editor. The discards are forgotten."""
    is_buying, is_solo = state.phase == "buying", state.game == "forsale-solo"
    yield f"enter:{state.phase}:{state.phase} round {state.round}"
    yield from (f"enter:amount:{state.holding(seat).coins}" for seat in state.deciders)
    if is_buying and is_solo:
        yield f"enter:amount:{state.bid}"
    elif is_buying:
        yield from (f"enter:bid:{'pass' if held.passed else held.bid}" for held in state.holdings)
        yield from [f"enter:turn:{state.turn}"] * (not state.highest_bid)
    for held in state.holdings:
        yield from (f"enter:{card}" for card in (*held.hand, *held.cheques))
    yield from (f"enter:{card}" for card in state.properties or state.cheques)
    yield from ["button:next"] * (state.round > 1 if is_solo else state.game == "forsale-duel" and not is_buying)
