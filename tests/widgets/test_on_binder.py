"""What the kit says of where its saves are."""

import pytest

import forsale_widgets as fw
from forsale_furnace.storage import edition
from forsale_widgets.boards.screen import Drawer
from forsale_widgets.common.links import play_address


@pytest.fixture
def binder(monkeypatch):
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://mybinder.org/")
    monkeypatch.setenv("BINDER_REPO_URL", "https://github.com/owner/kit")


def warnings(panel):
    return [part.value for part in panel.children if "ff-binder" in part._dom_classes and not part.layout.display]


def note(board):
    board.model.screen.open(Drawer.FILES)
    return board.drawers[Drawer.FILES].box.children[-1].value


@pytest.mark.parametrize(
    ("repository", "address"),
    [
        ("https://github.com/Owner/My_kit.v2", "https://owner.github.io/My_kit.v2/play/"),
        ("https://github.com/owner/kit.git/", "https://owner.github.io/kit/play/"),
        ("https://github.com/owner/Owner.github.io", "https://owner.github.io/play/"),
        ("", ""),
        ("https://gitlab.com/owner/kit", ""),
        ("https://github.com.example.org/owner/kit", ""),
        ("https://github.com/example.org#/kit", ""),
        ("https://github.com/owner/..", ""),
        ('https://github.com/owner/kit"><b>', ""),
        ("https://github.com/owner/kit\n", ""),
    ],
)
def test_only_a_repository_on_github_gives_an_address(repository, address):
    assert play_address(repository) == address


def test_a_companion_warns_on_binder_until_its_first_entry(binder):
    companion = fw.companion("forsale-solo")
    [warning] = warnings(companion)
    assert "10 idle minutes" in warning and 'href="https://owner.github.io/kit/play/"' in warning
    assert warning in note(companion) and warnings(companion)
    companion.play("deal 17 22 26")
    assert warnings(companion) == []


def test_the_apps_menu_warns_on_binder(binder):
    app = fw.app()
    assert "10 idle minutes" in warnings(app)[0]
    app.menu.click("board:forsale-solo")
    assert warnings(app) == []


def test_an_unknown_repository_gets_words_and_no_link(binder, monkeypatch):
    monkeypatch.setenv("BINDER_REPO_URL", "<b>elsewhere</b>")
    [warning] = warnings(fw.companion())
    assert "the browser edition" in warning and "<" not in warning


def test_elsewhere_nothing_is_said_of_binder(monkeypatch):
    monkeypatch.delenv("BINDER_LAUNCH_HOST", raising=False)
    companion = fw.companion()
    assert warnings(companion) == [] and "on the computer that runs the kit" in note(companion)
    monkeypatch.setattr(edition, "current", edition.BROWSER)
    assert "in this browser, on this device" in note(fw.companion())
