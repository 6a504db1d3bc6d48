"""A last production to play by hand, against the best plan that the kit finds."""

import secrets
from dataclasses import replace
from functools import partial

from forsale_furnace import Move
from forsale_furnace.art import scene_of
from forsale_furnace.art.scene import Scene
from forsale_furnace.rules.arguments import bad_argument, record_seed
from forsale_furnace.rules.furnace.pieces import PLAYER
from forsale_furnace.rules.language import tr
from forsale_furnace.studies.furnace.production_puzzles import GRADES, Plan, explained, find

from ..common.panel import Panel, row
from ..games.furnace.choices import furnace_choices, plan_in_words
from ..lessons.sheet import still_html
from ..table.choices import Choice, Choices
from ..table.widget import Table
from .puzzle_panel import LOOKING
from .solved import Solved

_ASKED = tr("This is your last production. The kit makes {money}. Can you?")


class ProductionPuzzles(Panel):
    """Last productions to play by hand. The firm grows as the user matches the kit's plans."""

    def __init__(self, cards: int | None, seed: int | None) -> None:
        super().__init__()
        self._solved, self._seed = Solved(self.warn), secrets.randbelow(10**6) if seed is None else seed
        self.table = Table(self.on_click(self._clicked), framed=True)
        self.sizes = {size: self.button(tr("{size} cards", size=size), partial(self.another, size)) for size in GRADES}
        self.add_class("ff-board").add_class("ff-practice").add_class("ff-one-firm")
        self.arrange(row(*self.sizes.values()).add_class("ff-toolbar"), self.table)
        reached = self._solved.cards
        self._begin(find(cards or (reached if reached in GRADES else GRADES[0]), self._seed))

    @property
    def cards(self) -> int:
        return len(self.best.start.player.cards)

    def another(self, cards: int) -> None:
        self._seed += 1
        self.table.show(self.table.scene, Choices(LOOKING))
        best = self.best
        try:
            best = find(cards, self._seed)
        finally:
            self._begin(best)

    def _begin(self, best: Plan) -> None:
        self.best, self._has_peeked = best, False
        for size, button in self.sizes.items():
            button.button_style = "primary" * (size == self.cards)
        self._go([])

    def _go(self, clicks: list[list[Move]]) -> None:
        self._clicks = clicks
        self.tried = Plan(self.best.start, [move for click in clicks for move in click])
        state = self.tried.states[-1]
        self.table.show(self._scene(self.tried), self._asking() if state.to_move else self._judged())

    def _clicked(self, choice: Choice) -> None:
        if callable(choice.value):
            choice.value()
        else:
            self._go([*self._clicks, [choice.value] if isinstance(choice.value, Move) else choice.value])

    def _scene(self, plan: Plan) -> Scene:
        scene = scene_of(plan.states[-1]).only(PLAYER)
        return scene._replace(stage=tr("Last production"), scores=scene.scores[:1])

    def _asking(self) -> Choices:
        choices = furnace_choices(self.tried.states[-1])
        undo = {"undo": Choice(partial(self._go, self._clicks[:-1]), tr("Undo"))} if self._clicks else {}
        return replace(choices.with_buttons(undo), lead=_ASKED.format(money=self.best.money))

    def _retry_buttons(self, **more: Choice) -> dict[str, Choice]:
        again = Choice(partial(self._go, []), tr("Try again"), look="primary")
        return {"again": again, **more, "another": Choice(partial(self.another, self.cards), tr("Another one"))}

    def _judged(self) -> Choices:
        made, most = self.tried.money, self.best.money
        if made < most:
            buttons = self._retry_buttons(plan=Choice(self._show_plan, tr("The kit's plan")))
            prompt = tr("You made {made}, and the kit {most}.", made=made, most=most)
            return Choices(prompt, buttons=buttons, lines=explained(self.tried, self.best), on_top=True)
        larger = self.cards if self._has_peeked else next((n for n in GRADES if n > self.cards), self.cards)
        self._solved.reach(larger)
        caption = tr("Next: {size} cards", size=larger)
        buttons = {"another": Choice(partial(self.another, larger), caption, look="primary")}
        if made == most:
            return Choices(tr("You made {made}, as much as the kit.", made=made), buttons=buttons)
        return Choices(tr("You made {made}, and beat the kit's {most}!", made=made, most=most), buttons=buttons)

    def _show_plan(self) -> None:
        self._has_peeked = True
        buttons = self._retry_buttons()
        money, lines = plan_in_words(*self.best)
        prompt = tr("This plan makes {money}.", money=money)
        choices = Choices(prompt, buttons=buttons, lines=lines, numbered=True, roomy=True)
        self.table.show(self._scene(self.best._replace(moves=[])), choices)

    def summary(self) -> str:
        return tr("Production puzzles")

    def still(self) -> str:
        return still_html(f"<p><b>{_ASKED.format(money=self.best.money)}</b></p>", self.table.scene)


def production_puzzles(cards: int | None = None, *, seed: int | None = None) -> ProductionPuzzles:
    """Return puzzles in which to make the most money from a Furnace firm of 3, 4, 5, 6, 8 or 10 `cards`.

    Without `cards`, they go on at the size that you have reached. A `seed` repeats the firms.

    >>> import forsale_widgets as fw
    >>> fw.production_puzzles(3, seed=1).cards
    3
    """
    if cards is not None and cards not in GRADES:
        raise bad_argument("cards", cards, GRADES)
    return ProductionPuzzles(cards and int(cards), record_seed(seed))
