"""What keeps the kit easy to change. `make lint` checks the layers."""

import graphlib
import inspect
from pathlib import Path

import grimp
import jedi
import pytest

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.rules.forsale.duel import Duel
from forsale_furnace.rules.games import GAMES

ROOT = Path(__file__).parents[2]


def test_no_modules_import_each_other_in_a_circle():
    """The linter compares siblings, and so misses a circle through a package's `__init__`."""
    graph = grimp.build_graph("forsale_furnace", "forsale_widgets", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    with pytest.raises(graphlib.CycleError):
        graphlib.TopologicalSorter(imports).prepare()
    imports["forsale_furnace.rules.state"].remove("forsale_furnace.art")  # a state draws itself
    graphlib.TopologicalSorter(imports).prepare()


@pytest.mark.compiled
@pytest.mark.parametrize("package", ["ff", "fw", "fw.charts", "fw.explore"])
def test_an_editor_sees_the_real_signature_of_every_public_name(package):
    project, module = jedi.Project(ROOT, added_sys_path=[ROOT / "widgets"]), eval(package, {"ff": ff, "fw": fw})
    calls = {name: value for name in module.__all__ if callable(value := getattr(module, name))}
    assert len(calls) > 5
    for name, call in calls.items():
        if inspect.isfunction(call) or package == "fw.explore":
            code = f"import forsale_furnace as ff, forsale_widgets as fw\n{package}.{name}("
            [seen] = jedi.Script(code, project=project).get_signatures()
            shown, real = [part.name for part in seen.params], list(inspect.signature(call).parameters)
            if inspect.getfullargspec(call).varkw:  # an editor adds those that `**options` hands on
                shown = [part for part in shown if part in real]
            assert shown == real, name
    with pytest.raises(AttributeError, match="nonesuch"):
        _ = module.nonesuch


class NewGame(Duel):
    game = "a-new-game"


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("call", "part"),
    [
        (lambda state: state._repr_html_(), "scene"),
        (lambda state: ff.bot("steady").choose(state), "steady"),
        (lambda state: ff.bot("expert").choose(state), "expert"),
        (lambda state: ff.evaluate(state), "judge"),
        (lambda state: fw.charts.income(state), "chart"),
        (lambda state: fw.companion(state.game), "companion"),
        (lambda state: fw.quiz(state.game), "syllabus"),
        (lambda state: fw.explore.ladder(game=state.game), "ladder"),
    ],
)
def test_a_new_game_is_told_what_it_lacks_and_never_taken_for_another(monkeypatch, call, part):
    monkeypatch.setitem(GAMES, NewGame.game, NewGame)
    with pytest.raises(ff.OptionError, match=f"There is no {part}.* for a-new-game. Accepted"):
        call(ff.new_game(NewGame.game).play("deal 1 2").play("pass").play("deal 3 4"))
