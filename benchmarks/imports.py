"""Each model format through the library, REST and Open. Needs `scripts/install heavy`."""

import logging
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx
import numpy as np
from playwright.sync_api import Browser, Page

import app as nt
from benchmarks.hosts import on_both_hosts
from benchmarks.model_files import FORMATS, draw
from benchmarks.report import Row
from tests.server import serve

SIZES = {"2-4-3": (2, 4, 3), "784-512-10": (784, 512, 10)}
DRAWS = 3
Files = dict[tuple[str, str], list[Path]]
"""By size and format."""

WATCH = """(activations) => {
  window.opened = new Promise((done, fail) => addEventListener("change", () => {
    const [start, dialog] = [performance.now(), document.querySelector("#open")];
    let progress;
    const look = () => {
      const menus = dialog.querySelectorAll("select");
      progress ??= dialog.querySelector("progress") && performance.now() - start;
      if (dialog.querySelector(".refusal")) return fail(new Error(dialog.textContent));
      menus.forEach((menu, k) => { menu.value = activations.split(",")[k]; });
      if (menus.length) dialog.querySelector("[name=continue]").click();
      else if (!dialog.ariaBusy) return done([performance.now() - start, progress ?? 0]);
      requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  }, { once: true, capture: true }));
}"""


def write_files(folder: Path, seed: int) -> Files:
    random = np.random.default_rng(seed)
    logging.getLogger("absl").setLevel(logging.ERROR)  # Keras calls .h5 outdated at each save.
    files: Files = defaultdict(list)
    for size, sizes in SIZES.items():
        for name, kind in FORMATS.items():
            for number in range(DRAWS):
                files[size, name].append(folder / f"{size}-{number}-{name}")
                kind.save(draw(sizes, random), files[size, name][-1])
    return files


def milliseconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return 1000 * (perf_counter() - start)


def by_library_and_rest(files: Files) -> list[Row]:
    rows = []
    with serve() as server, httpx.Client(base_url=server.url, trust_env=False, timeout=60) as api:

        def post(path: Path, activations: str) -> None:
            form = {"file": (path.name, path.read_bytes())}
            api.post(
                "/api/import", files=form, data={"activations": activations}
            ).raise_for_status()

        for name, what in (("arrays.npz", "first import"), ("model.keras", "first Keras file")):
            first = milliseconds(partial(post, files["2-4-3", name][0], FORMATS[name].activations))
            rows.append(Row(f"2-4-3, a server's {what}", f"REST {first:.0f} ms", "", None))
        for (size, name), paths in files.items():
            answer = FORMATS[name].activations
            library, rest = (
                median(milliseconds(partial(read, path, activations=answer)) for path in paths)
                for read in (nt.load, post)
            )
            measured = f"library {library:.1f} ms, REST {rest:.0f} ms"
            rows.append(Row(f"{size}, {name}", measured, "REST 100 ms", rest < 100))
    return rows


def open_file(page: Page, path: Path, activations: str) -> tuple[float, float]:
    """From choosing it to its picture, and to the progress bar. Questions are answered at once."""
    page.keyboard.press("Escape")
    page.locator("[data-action=open]").dispatch_event("click")
    page.locator("#open [data-network]").first.wait_for()
    page.evaluate(WATCH, activations)
    page.set_input_files("#open input[type=file]", path)
    total, progress = page.evaluate("opened")
    return total, progress


def by_open(files: Files, browser: Browser, url: str, host: str, _seed: int) -> list[Row]:
    """Each once. The first of its kind also waits for the readers to be fetched or started."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(f"{url}/?lesson=sandbox", wait_until="networkidle")
    rows = []
    for name, kind in FORMATS.items():
        if kind.in_browser or host == "server":
            times = {
                size: open_file(page, files[size, name][0], kind.activations) for size in SIZES
            }
            progress = max(shown for _, shown in times.values())
            totals = ", ".join(f"{size} in {total:.0f} ms" for size, (total, _) in times.items())
            measured = f"{totals}, progress after {progress:.0f} ms"
            rows.append(Row(f"Open {name}, {host}", measured, "progress in 100 ms", progress < 100))
    page.close()
    return rows


def run(seed: int) -> list[Row]:
    if not find_spec("torch"):
        return [Row("Model files", "not run: needs scripts/install heavy", "", None)]
    with TemporaryDirectory() as folder:
        files = write_files(Path(folder), seed)
        return by_library_and_rest(files) + on_both_hosts(partial(by_open, files), seed)
