"""The story of a game, against a separate reckoning from its log."""

import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from any_options import any_options
from furnace_decks import random_deck, without_sales

import forsale_furnace as ff
from forsale_furnace.bots.seasoned import CARDS
from forsale_furnace.cli import main
from forsale_furnace.coach import report
from forsale_furnace.coach.reviews import judged_moves
from forsale_furnace.coach.story import story
from forsale_furnace.rules.narration import move_in_words
from forsale_furnace.storage.saves import seated_record

EXAMPLE = Path(__file__).with_name("lost-by-the-card.txt")
KINDS = {"coal": "coal", "iron": "iron", "oil": "oil", "tokens": "token"}
FOR_SALE = ["forsale-solo", "forsale-duel", "forsale-base"]


def played(game, seed, **options):
    """A game under any options, with any share of random moves. Every third is cut short."""
    rng = random.Random(f"{game}/{seed}")
    state, care = ff.new_game(game, **any_options(game, rng.choice) | options), rng.choice([0, 0.8, 1])
    while state.to_move:
        if state.to_move == "chance":
            state = state.play(state.sample_chance(rng))
        else:
            state = state.play(
                ff.bot("steady").choose(state) if rng.random() < care else rng.choice(state.legal_moves())
            )
    return (state if seed % 3 else rng.choice(state.positions())).view().positions()[-1]


def words(*args):
    return [sentence.words for sentence in story(*args)]


def numbers(sentence):
    return [int(number) for number in re.findall(r"\b\d+\b", sentence)]


def check_result(sentence, log, seats, seat):
    money = {who: sum(e.gained.money - e.paid.money for e in log if e.seat == who) for who in seats}
    own, rival = money.pop(seat), max(money.values())
    if log[-1].kind != "result":
        assert numbers(sentence) == [log[-1].round, own, rival]
    elif log[-1].seat:
        assert sentence.startswith("You won" if log[-1].seat == seat else "You lost")
        assert numbers(sentence) == ([own] if "tie-break" in sentence else [own, rival])
        assert ("tie-break" in sentence) == (own == rival)
    return sentence.split()[1].strip(",")


def firm_by_the_log(log, deck):
    """The player's stock and the kinds with a sale at each round's end, and the worth of sales unmade, by cause."""
    stock, cards, upgraded, effects, ends, unmade, capacity = Counter(), [], set(), [], {}, Counter(), 0
    for e in log:
        if e.kind.startswith("marker"):
            sales = [x for card in cards for x in deck[card].effects(card in upgraded) if x.gives.money]
            ends[e.round] = stock.copy(), {kind for x in sales for kind, _ in x.takes.items()}
        if e.seat != "player":
            continue
        if e.kind in ("startup", "win-company"):
            cards.append(e.card)
        elif e.kind == "upgrade":
            upgraded.update(e.cards)
        elif e.kind in ("use", "rerun"):
            effects = list(deck[e.card].effects(e.card in upgraded))
        elif e.phase == "production" and e.kind in ("extract", "convert", "sale", "cannot-pay"):
            effect = effects.pop(0)
            capacity += effect.limit * effect.gives.money
            for nth in range((e.amount or 0) + 1, effect.limit + 1):
                for cause in [kind for kind, n in effect.takes.items() if stock[kind] < n * nth] or ["declined"]:
                    unmade[cause] += effect.gives.money
        stock.update(dict(e.gained.items()))
        stock.subtract(dict(e.paid.items()))
    return ends, unmade, capacity


def earnings(log, seat):
    return sum((Counter({e.card: e.gained.money}) for e in log if (e.seat, e.kind) == (seat, "sale")), Counter())


def check_firm(made, pile, bottleneck, log, deck):
    own, earned = [e for e in log if e.seat == "player"], earnings(log, "player")
    gathered = {kind: sum(getattr(e.gained, kind) for e in own) for kind in KINDS.values()}
    assert gathered[KINDS[re.search(r"resource was (\w+)", made)[1]]] == max(gathered.values())
    if earned:
        card, sold, money = re.search(r"best seller, (\w+), turned (.+) into (\d+) money", made).groups()
        assert earned[card] == int(money) == max(earned.values())
        paid = {kind for e in own if (e.kind, e.card) == ("sale", card) for kind, _ in e.paid.items()}
        assert {KINDS[kind] for kind in re.split(", | and ", sold)} == paid
    else:
        assert "never made a sale" in made

    ends, unmade, capacity = firm_by_the_log(log, deck)
    left = {kind: int(n) for n, kind in re.findall(r"(\d+) (coal|iron|oil|token)", pile.split("and had")[1])}
    assert left == {kind: n for kind, n in ends[max(ends)][0].items() if n and kind != "money"}
    biggest = max(stock[kind] for stock, _ in ends.values() for kind in KINDS.values())
    if biggest < 5:
        assert "no big pile" in pile
    else:
        (stock, sellable), kind = ends[numbers(pile)[1]], KINDS[pile.split()[3]]
        assert stock[kind] == numbers(pile)[0] == biggest
        assert ("nothing to sell it to" in pile) == (kind not in sellable)

    if 4 * earned.total() >= 3 * capacity:
        assert "too few sales" in bottleneck and numbers(bottleneck) == [capacity]
    else:
        cause = (
            "declined" if "turned down" in bottleneck else KINDS[re.search(r"(?:lack|want) of (\w+)", bottleneck)[1]]
        )
        assert ("timing" in bottleneck) == (biggest >= 5 and cause == kind)
        assert numbers(bottleneck) == [unmade[cause]] == [max(unmade.values())]


def sure_denials(log, card):
    """Each disc that would have kept a card from the automa, by the number of the player's turn in that round."""
    [won] = [e for e in log if (e.kind, e.card) == ("win-company", card)]
    unbound = next((e.seat for e in log if (e.kind, e.card) == ("capitalist", "unbound")), None)
    held = {s: [1, 2, 3, 4] + [2 for e in log if (e.kind, e.seat) == ("extra-disc", s)] for s in ("player", "automa")}
    there, found = [], []

    def fits(seat, disc, discs):
        return seat == unbound or all(seat != s and disc != d for s, d in discs)

    def automa_leads(discs):
        return max(discs, key=lambda disc: (disc[1], disc[0] != unbound))[0] == "automa"

    def denies(disc):
        discs = [*there, ("player", disc)]
        answers = [[("automa", d)] for d in held["automa"] if fits("automa", d, discs)]
        return fits("player", disc, there) and not any(automa_leads(discs + more) for more in [[], *answers])

    for e in (e for e in log if (e.kind, e.round) == ("place", won.round)):
        if e.seat == "player":
            found.append((e, [disc for disc in held["player"] if denies(disc)]))
        if e.seat in held:
            held[e.seat].remove(e.disc)
        there += [(e.seat, e.disc)] * (e.card == card)
    return won, found


def check_automa(told, log, state):
    startup = next(e.card for e in log if (e.kind, e.seat) == ("startup", "automa"))
    earned = {card: money for card, money in earnings(log, "automa").items() if card != startup}
    mine = {e.card for e in log if (e.kind, e.seat) == ("win-company", "player")}
    handed = sum(e.gained.resources for e in log if (e.kind, e.seat) == ("compensate", "automa") and e.card in mine)
    assert numbers(told[-1]) == [handed] * bool(handed)
    if not earned:
        assert told[:-1] == ["No company earned the automa any money."]
        return
    best, denial, _ = told
    card = re.search(r"was (\w+),", best)[1]
    assert numbers(best) == [earned[card], sum(e.gained.money for e in log if e.seat == "automa")]
    assert earned[card] == max(earned.values()) and card in denial
    won, turns = sure_denials(log, card)
    if chances := [(bid, discs) for bid, discs in turns if discs]:
        (number, disc), (bid, discs) = numbers(denial), chances[-1]
        assert "could have" in denial and state.history[number - 1].events[0] == bid and disc == min(discs)
        assert state.positions()[number - 1].why_not(f"bid {disc} on {won.slot}") is None
    else:
        first = next(e for e in log if (e.kind, e.seat, e.round) == ("place", "automa", won.round))
        assert "could not" in denial and (first.card, first.disc) == (card, 4) and numbers(denial) == [4, won.round]


def test_each_sentence_of_furnace_agrees_with_the_log():
    results, said = set(), ""
    for seed in range(72):
        deck = without_sales() if seed == 1 else random_deck(random.Random(seed)) if seed % 5 == 1 else "standard-1"
        state = played("furnace-solo", seed, deck=deck)
        told, log = words(state, "player"), list(state.log)
        while log and log[-1].kind not in ("marker", "marker-stays", "result"):
            log.pop()
        assert 6 <= len(told) <= 7 if log else told == []
        if log:
            results.add(check_result(told[0], log, state.seats, "player"))
            check_firm(*told[1:4], log, state.deck)
            check_automa(told[4:], log, state)
        said += " ".join(told)
    assert results >= {"won", "lost", "the"}
    kinds = "never made", "nothing to sell", "faster than", "no big pile", "too few", "lack of", "turned down"
    assert all(
        kind in said for kind in (*kinds, "timing", "No company", "could have denied", "could not", "None of your")
    )


def wasted_by_the_log(log, seat):
    """Each much higher card that took hardly more than the lowest in the hand would have, highest first."""
    hand, found = {e.card for e in log if e.seat == seat and e.kind in ("buy", "pass", "win")}, []
    for sale in (e for e in log if (e.kind, e.seat) == ("sell", seat)):
        events = [e for e in log if (e.phase, e.round) == ("selling", sale.round)]
        rivals = next((e.cards for e in events if e.kind == "flip"), None)
        rivals = rivals or [e.card for e in events if e.kind == "sell" and e.seat != seat]
        [cheques] = [e.cards for e in events if e.kind == "cheques"]
        other = sorted(cheques, reverse=True)[sum(card > min(hand) for card in rivals)]
        if sale.card >= min(hand) + 10 and sale.amount <= other + 1:
            found.append([sale.card, sale.amount, min(hand), other])
        hand.remove(sale.card)
    return sorted(found, reverse=True)


@pytest.mark.parametrize("game", FOR_SALE)
def test_each_sentence_of_for_sale_agrees_with_the_log(game):
    results, counts = set(), set()
    for seed in range(45):
        state = played(game, seed)
        seat, log = state.deciders[seed % len(state.deciders)], list(state.log)
        ends = [e for e in log if e.kind in ("buy", "win", "sell")]
        told = words(state, seat)
        if not ends:
            assert told == []
            continue
        log = log if state.winner else log[: log.index(ends[-1]) + 1]
        assert 3 <= len(words(state, seat, [])) == len(told) + 2 <= 8
        if log[-1].phase != "buying":
            results.add(check_result(told.pop(0), log, state.seats, seat))
            wasted = wasted_by_the_log(log, seat)
            assert [numbers(sentence) for sentence in told[1:]] == (wasted[:2] or [[]])
            counts.add(len(wasted[:2]))
        bought = [e for e in log if e.seat == seat and e.kind in ("buy", "pass", "win")]
        assert numbers(told[0]) == [sum(e.paid.money for e in bought), log[0].gained.money, max(e.card for e in bought)]
    assert results >= {"won", "lost", "the"} and counts == {0, 1, 2}


@pytest.mark.parametrize("name", ["solo-tie", "duel-tie-break", "furnace-tie-break"])
def test_a_tie_break_is_told_as_one(name):
    state = ff.read_record((EXAMPLE.parents[1] / "cases" / f"{name}.txt").read_text())
    for seat in state.deciders:
        assert "tie-break" in words(state, seat)[0]
        check_result(words(state, seat)[0], state.log, state.seats, seat)


def check_costliest(sentence, state, own):
    found = [made for made in own if made.mistake]
    if not found:
        assert sentence.startswith("No move")
        return
    number = int(re.search(r"at move (\d+)", sentence)[1])
    [made], before = [made for made in found if made.ply == number - 1], state.positions()[number - 1]
    assert move_in_words(before, state.history[made.ply].move) in sentence
    most = max(other.loss for other in found)
    assert made.loss == most if most >= 0.015 else made.margin_loss == max(other.margin_loss for other in found)
    if "principle" in sentence:
        move, line = CARDS[state.game].advise(before.view(made.seat))
        assert sentence.endswith(f"“{line.title}” calls for {move_in_words(before, move)}.")
        order = ff.evaluate(before).move.tolist()
        assert order.index(str(move)) < order.index(made.move)
    else:
        assert f": {made.best_in_words} w" in sentence and not made.line
        advised = state.game in CARDS and CARDS[state.game].advise(before.view(made.seat))
        is_followed = bool(advised) and str(advised.move) == made.move
        assert ("falls short" in report.reason(state, made)) == is_followed
        if "was better" in sentence:
            assert re.findall("“(.*)” falls short", sentence) == ([advised.line.title] if is_followed else [])


@pytest.mark.parametrize("game", FOR_SALE)
def test_what_was_overpaid_and_what_cost_most_agree_with_the_review(game):
    seen = set()
    for seed in range(4):
        state = played(game, seed, **{"players": 3} if game == "forsale-base" else {})
        review = judged_moves(state)
        for seat in {made.seat for made in review}:
            own, told = [made for made in review if made.seat == seat], words(state, seat, review)
            check_costliest(told[-1], state, own)
            ended = {e.round for e in state.log if e.kind in ("buy", "win")}
            bought = {e.round: e for e in state.log if e.seat == seat and e.kind in ("buy", "pass", "win")}

            def offer(move, buy):
                return {"high": buy.amount + 1, "middle": buy.amount}.get(move, sum(numbers(move)))

            dear = [
                (made.margin_loss, buy.card, buy.paid.money, f"{made.best_in_words} was better at move {made.ply + 1}")
                for made in own
                if made.phase == "buying" and made.round in ended and made.margin_loss >= 1.5
                if offer(made.best, buy := bought[made.round]) < min(buy.paid.money, offer(made.move, buy))
            ]
            said = [sentence for sentence in told if sentence.startswith("You overpaid")]
            assert len(said) == bool(dear)
            for _, card, price, best in sorted(dear)[-1:]:
                assert numbers(said[0])[:2] == [card, price] and said[0].endswith(f": {best}.")
            seen.add(bool(dear))
    assert seen == {True, False}


def test_the_command_tells_the_story_of_a_game_lost_by_the_card(capsys):
    assert main(["review", str(EXAMPLE), "--json"]) == 0
    told = json.loads(capsys.readouterr().out)["story"]
    assert told[:-1] == [
        "You lost, 75 to 82.",
        "Your firm's main resource was coal, and its best seller, C08, turned iron and oil into 28 money.",
        "You piled up coal with nothing to sell it to (11 after round 3), and had 4 coal and 2 oil left over.",
        "Your bottleneck was too few sales: even running full, they could have paid only 92 money.",
        "The automa's best company was C25, which earned 40 of its 82 money.",
        "You could not have denied it C25: its 4 lay there before your first bid of round 1.",
        "By winning cards that the automa had bid on, you handed it 14 resources as compensation.",
    ]
    assert re.fullmatch("What cost you most was placing the 3 on C04 at move 66.* placing the 1 on C32.*", told[-1])


@pytest.mark.parametrize(("seats", "seat"), [("", "p1"), ("steady person", "p2"), ("steady random", "p1")])
def test_the_command_tells_the_story_of_the_first_person_before_the_mistakes(tmp_path, capsys, seats, seat):
    state = played("forsale-duel", 1).positions()[12]
    (file := tmp_path / "game.txt").write_text(seated_record(state, 1, {"seats": seats} if seats else {}))
    told = words(state, seat, judged_moves(state))
    assert main(["review", str(file), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["story"] == told
    assert main(["review", str(file)]) == 0
    text = " ".join(capsys.readouterr().out.split())
    assert f"The story of Player {seat[1]}'s game {' '.join(told)} Player 1:" in text and "luck" not in text
