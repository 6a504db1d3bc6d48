"""My games in the browser edition. tests/browser/test_everything.py has its download and upload."""

from types import SimpleNamespace

from files import FIXTURES

import forsale_widgets as fw
from forsale_furnace.storage import backup, edition


def test_in_a_browser_the_chart_waits_to_be_asked_for(monkeypatch):
    monkeypatch.setattr("forsale_widgets.home.past_games.edition", SimpleNamespace(current=edition.BROWSER))
    history = fw.history()
    assert history._chart_button.layout.display == "none"
    backup.upload((FIXTURES / "everything.zip").read_bytes())
    history.refresh()
    assert (history._chart.spec, history._chart_button.layout.display) == ("", None)
    history._chart_button.click()
    assert "of 1 game" in history._chart.spec and history._chart_button.layout.display == "none"
