"""Joined modules behave as they would apart. A browser runs both, and is the oracle."""

from app.pages.assets import Assets
from app.pages.modules import Modules

SOURCES = {
    "js/main.js": """import { count as counted, log } from "./deep/log.js";
const name = "main";
log(name + counted());
import("./start.js");
""",
    "js/deep/log.js": """const name = "log";
const lines = [name];
export const log = (line) => lines.push(line);
export function count() { return lines.length; }
export async function later(file) { return (await import(`../lazy/${file}.js`)).all(lines); }
""",
    "js/start.js": """import "./deep/effect.js";
import * as whole from "./deep/log.js";
whole.later("view").then((lines) => { window.lines = lines; });
""",
    "js/deep/effect.js": """import {
log,
} from "./log.js";
export class Mark {}
log("effect");
""",
    "js/lazy/view.js": """import { Mark } from "../deep/effect.js";
import { again } from "./again.js";
export const all = async (lines) =>
  [...lines, Mark.name, again(), (await import("../deep/log.js")).count()];
""",
    "js/lazy/again.js": 'export { count as again } from "../deep/log.js";\n',
}


def run(browser, server, files):
    def answer(route):
        name = route.request.url.partition("/sample/")[2]
        page = '<script type="module" src="js/main.js"></script>'
        kind = "text/javascript" if name else "text/html"
        route.fulfill(body=files[name] if name else page, content_type=kind)

    with browser.new_context() as context:
        context.route("**/sample/**", answer)
        page = context.new_page()
        page.goto(f"{server.url}/sample/")
        return page.wait_for_function("window.lines").json_value()


def test_joined_modules_run_once_and_in_the_same_order(browser, server):
    modules = Modules(SOURCES)
    served = {name: modules.served(name) for name in SOURCES}
    expected = ["log", "main1", "effect", "Mark", 3, 3]
    assert run(browser, server, served) == run(browser, server, SOURCES) == expected
    assert modules.further_files(["js/lazy/view.js"]) == ["js/lazy/again.js", "js/lazy/view.js"]


def test_no_joined_module_waits_or_exports_what_an_object_cannot_hold():
    modules = Assets({}).modules
    lines = [line for name in modules.entry_of for line in modules.sources[name].splitlines()]
    unfit = ("export let", "export {", "export default", "await Promise.all([load", "await loadS")
    assert lines and [line for line in lines if line.startswith(unfit)] == []


def test_the_home_page_needs_three_static_files(visit):
    names = "performance.getEntriesByType('resource').map(({ name }) => name.split('/').pop())"
    # The driver itself asks for store.js.
    asked = set(visit().page.evaluate(names)) - {"icon.svg", "store.js"}
    assert asked == {"first.css", "main.js", "start.js"}


def test_a_page_whose_controls_do_not_arrive_says_so(browser, server):
    with browser.new_context() as context:
        context.route("**/start.js", lambda route: route.abort())
        page = context.new_page()
        page.goto(server.url)
        assert "reload" in page.text_content("#notice p").lower()
        assert page.locator("[data-edge]").count() == 15
