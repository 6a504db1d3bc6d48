"""Download everything and its upload, on a narrow screen."""

import shutil

import pytest
from files import FIXTURES
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_download_brings_the_games_back(lab, tmp_path):
    page = lab.run("import forsale_widgets as fw\nfw.history()", width=390, height=720).page
    games, upload = page.locator("[data-key^='game:']"), page.locator(".ff-panel input[type=file]").set_input_files
    upload(FIXTURES / "everything.zip")
    expect(games).to_have_count(2)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download everything").click()
    download.value.save_as(tmp_path / "mine.zip")

    shutil.rmtree(lab.data)
    (tmp_path / "large.zip").write_bytes(bytes(20 * 2**20))  # more than the connection carries
    upload(tmp_path / "large.zip")
    expect(page.locator(".ff-alert")).to_contain_text("limit of 8 MB")
    expect(games).to_have_count(0)
    upload(tmp_path / "mine.zip")
    expect(page.locator(".ff-panel")).to_contain_text("Games added: 2. Deleted games added: 1.")
    expect(games).to_have_count(2)
    for part in page.get_by_role("button", name="Upload…"), page.get_by_text("Games added: 2."):
        box = part.bounding_box()
        assert box["x"] + box["width"] <= 390
