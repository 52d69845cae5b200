"""The page with large networks: a pen stroke, opening a model, and new inputs to it."""

from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray
from playwright.sync_api import Browser, Request, sync_playwright

from benchmarks.report import Row
from tests.browser.driver import Driver
from tests.browser.pen import DIGITS, draw, in_small_steps, on_screen
from tests.chromium import launch
from tests.server import serve

Arrays = dict[str, NDArray[np.float32]]

SIZES = (784, 512, 512, 10)
WATCH = """({ state, subscribe }) => {
  // From a pen's event that changes the input to the end of the first frame that has caught up.
  const waiting = [];
  const urgent = { priority: "user-blocking" };
  let cause;
  let known = state.doc.x;
  window.delays = [];
  for (const type of ["pointerdown", "pointerrawupdate", "pointermove", "click"])
    addEventListener(type, (event) => { cause = event; }, true);
  subscribe(({ doc, shown }) => {
    // A click on Clear is no move of the pen.
    const moved = doc.x !== known && cause.type !== "click";
    if (moved) waiting.push({ x: doc.x, since: cause.timeStamp });
    known = doc.x;
    const done = waiting.splice(0, waiting.findIndex(({ x }) => x === shown.doc.x) + 1);
    const note = () => delays.push(...done.map(({ since }) => performance.now() - since));
    if (done.length) requestAnimationFrame(() => scheduler.postTask(note, urgent));
  });
}"""
OUTPUT = "({ state }) => ({ x: state.doc.x, y: state.shown.trace.layers.at(-1).output })"


def write(driver: Driver, digit: int) -> None:
    driver.click("[name=clear]")
    strokes = on_screen(driver.page, DIGITS[digit])
    draw(driver.page, [in_small_steps(stroke, 8) for stroke in strokes], "pen")


def handwriting(driver: Driver, seed: int) -> float:
    """Draws every digit. Returns the p95 delay in ms."""
    driver.module("store.js", WATCH)
    for digit in np.random.default_rng(seed).permutation(10):
        write(driver, digit)
    return float(np.percentile(driver.settle().page.evaluate("delays"), 95))


def bytes_of_a_move(driver: Driver) -> int:
    """The most, over one digit. Counted apart, since reporting each message slows the page."""
    requests: list[Request] = []
    driver.page.on("requestfinished", lambda request: requests.append(request))
    messages: list[int] = []
    session = driver.page.context.new_cdp_session(driver.page)
    session.send("Network.enable")
    for event in ("Network.webSocketFrameSent", "Network.webSocketFrameReceived"):
        session.on(event, lambda frame: messages.append(len(frame["response"]["payloadData"])))
    write(driver, 8)
    driver.settle()
    session.detach()
    posted = [sum(request.sizes().values()) for request in requests]  # type: ignore[arg-type]
    return max([0, *posted, *map(sum, pairwise(messages))])


def random_model(seed: int) -> Arrays:
    random = np.random.default_rng(seed)
    arrays = {}
    for number, shape in enumerate(pairwise(SIZES), 1):
        arrays[f"W{number}"] = random.normal(0, (2 / shape[0]) ** 0.5, shape).astype(np.float32)
        arrays[f"b{number}"] = random.normal(0, 0.1, shape[1]).astype(np.float32)
    return arrays


def error_of(driver: Driver, model: Arrays) -> float:
    """How far the page's probabilities are from NumPy's."""
    shown = driver.module("store.js", OUTPUT)
    signal = np.array(shown["x"])
    for number in (1, 2):
        signal = np.maximum(0, signal @ model[f"W{number}"] + model[f"b{number}"])
    powers = np.exp(signal @ model["W3"] + model["b3"])
    return float(np.abs(powers / powers.sum() - shown["y"]).max())


def open_model(driver: Driver, file: Path) -> float:
    """Seconds from choosing the file to its picture, without the time spent on the question."""
    page = driver.page
    driver.click("[data-action=open]")
    page.wait_for_selector("[data-network]")
    page.evaluate("""() => {
      window.starts = [];
      const note = (event) => starts.push(event.timeStamp);
      document.querySelector("#open input").addEventListener("input", note);
      addEventListener("click", (event) => event.target.name === "continue" && note(event), true);
    }""")
    page.set_input_files("#open input", file)
    waited: float = driver.settle().page.evaluate("performance.now() - starts[0]")
    page.select_option("[name=answer1]", "relu")
    page.select_option("[name=answer3]", "softmax")
    waited += driver.click("[name=continue]").page.evaluate("performance.now() - starts[1]")
    driver.press("Escape")
    return waited / 1000


def large_model(browser: Browser, seed: int, file: Path) -> list[Row]:
    model = random_model(seed)
    np.savez(file, allow_pickle=False, **model)
    name = "-".join(map(str, SIZES))
    with serve() as server:
        driver = Driver(browser, server.url)
        seconds = open_model(driver, file)
        delay, moved = handwriting(driver, seed), bytes_of_a_move(driver)
    # A new process at the same address has an empty cache, as another replica has.
    with serve(port=server.port):
        driver.page.evaluate("delays.length = 0")
        draw(driver.page, on_screen(driver.page, [[(0, 0)]]))
        error = error_of(driver.settle(), model)
        resent = driver.page.evaluate("delays[0]")
    return [
        Row(f"Opening {name} (.npz), both uploads", f"{seconds:.2f} s", "< 2 s", seconds < 2),
        Row("A new input to it, p95", f"{delay:.0f} ms", "< 100 ms", delay < 100),
        Row("Bytes for one such input, most", f"{moved / 1000:.1f} KB", "", None),
        Row("A replica that has not seen it: error", f"{error:.0e}", "< 1e-4", error < 1e-4),
        Row("A replica that has not seen it: first answer", f"{resent:.0f} ms", "", None),
    ]


def run(seed: int) -> list[Row]:
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = launch(playwright)
        with serve() as server:
            driver = Driver(browser, f"{server.url}/?lesson=digits")
            delay, moved = handwriting(driver, seed), bytes_of_a_move(driver)
            driver.page.context.close()
        return [
            Row("Pen move to drawn picture, p95", f"{delay:.0f} ms", "≤ 33 ms", delay <= 33),
            Row("Bytes for one update, most", f"{moved / 1000:.1f} KB", "< 50 KB", moved < 50_000),
            *large_model(browser, seed, Path(folder) / "model.npz"),
        ]
