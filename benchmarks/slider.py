"""Time from a slider's move to the painted chart of 5,000 fresh games, in real JupyterLab.

python benchmarks/slider.py [EXPLORER...]

It prints every explorer's times, and writes those of the quickest and the slowest into the page.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "browser"))
from figures import markdown, publish
from lab import find_chromium, running_lab

# The chart of `discarded_cheque` is exact, so no new games redraw it.
EXPLORERS = (
    *("automa_scores", "automa_income", "automa_flows", "equal_resources", "devil_cards"),
    *("automa_wealth", "outbidding", "startups"),
    *("disc_odds", "disc_fates", "capitalists", "rulings", "disputed_cards"),
    *("dummy_bid", "purchase_cost", "solo_difficulty", "property_value"),
    *("opener_edge", "refund_rounding", "variant"),
)
# From the key that moves the slider to the frame after the new chart is on the page.
TIME_A_SLIDE = """([handle, key]) => new Promise((done, fail) => {
    setTimeout(() => fail(new Error("No new chart was painted within a minute.")), 60_000);
    const chart = handle.closest(".ff-explorer").querySelector(".ff-chart");
    const start = performance.now();
    new MutationObserver((_, watcher) => {
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
    }).observe(chart, { childList: true });
    handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
})"""


def waits(names: list[str], slides: int) -> Iterator[tuple[str, list[float]]]:
    """Each slide takes the Games slider up to 5,000, under a seed not used before, so nothing comes from a cache."""
    with tempfile.TemporaryDirectory() as folder, running_lab(folder) as lab:
        for name in names:
            page = lab.run("import forsale_widgets as fw", f"fw.explore.{name}(games=5000)").page
            page.wait_for_selector(".ff-chart svg")
            slider = page.locator(".ff-sample .widget-hslider")
            handle, times = slider.locator(".noUi-handle").element_handle(), []
            for _ in range(slides):
                page.wait_for_timeout(500)
                page.evaluate(TIME_A_SLIDE, [handle, "ArrowLeft"])
                drawn = page.locator(".ff-chart > div").element_handle()
                page.get_by_role("button", name="New games").click()
                drawn.wait_for_element_state("hidden")
                page.wait_for_timeout(300)
                times.append(page.evaluate(TIME_A_SLIDE, [handle, "ArrowRight"]))
                assert slider.locator(".widget-readout").inner_text() == "5,000"
            yield name, times
            lab.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="EXPLORER", default=list(EXPLORERS))
    parser.add_argument("--slides", type=int, default=7)
    args = parser.parse_args()
    if not find_chromium():
        sys.exit("No Chromium was found. Install it, or set CHROMIUM to its path.")
    timed = sorted(waits(args.names, args.slides), key=lambda explorer: median(explorer[1]))
    rows = [(f"`{name}`", f"{median(times):.2f} s", f"{max(times):.2f} s") for name, times in timed]
    head = ["explorer", f"median of {args.slides}", "slowest"]
    print(markdown(head, rows), end="\n\n")
    publish("slider", markdown(head, [rows[0], rows[-1]]), trial=args.names != list(EXPLORERS))


if __name__ == "__main__":
    main()
