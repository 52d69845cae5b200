"""TensorFlow Playground, with one weight's field open."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page

from tests.browser.driver import PROJECTOR
from tests.static_site.hosting import host

OPEN_FIELD = """() => {
  document.querySelector(".link-hover").dispatchEvent(new MouseEvent("mouseenter"));
  document.querySelector("#svg").dispatchEvent(new MouseEvent("click"));
  const field = document.querySelector("#hovercard input");
  window.setWeight = (value) => {
    field.value = value;
    field.dispatchEvent(new Event("input"));
  };
}"""
EDITS = """async (count) => {
  const times = [];
  for (let i = 0; i < count; i++) {
    await new Promise(requestAnimationFrame);
    await new Promise((wake) => setTimeout(wake, 25));
    const start = performance.now();
    setWeight(i / 10);
    times.push(performance.now() - start);
  }
  return times;
}"""
FRAME_RATE = """async (count) => {
  const start = await new Promise(requestAnimationFrame);
  let end;
  for (let i = 0; i < count; i++) {
    setWeight((i % 25) / 10);
    end = await new Promise(requestAnimationFrame);
  }
  return (1000 * count) / (end - start);
}"""


@contextmanager
def opened(browser: Browser, hidden_layers: str) -> Iterator[Page | None]:
    """None unless PLAYGROUND names the folder of its build."""
    folder = os.environ.get("PLAYGROUND")
    if not folder:
        yield None
        return
    width, height = PROJECTOR
    with (
        host(folder) as site,
        browser.new_page(viewport={"width": width, "height": height}) as page,
    ):
        page.goto(f"{site.url}/#networkShape={hidden_layers}")
        page.evaluate(OPEN_FIELD)
        yield page
