"""Training digits on the page, and the chart that compares runs."""

from playwright.sync_api import expect

from tests.browser.learning import at_step, choose, link_of, play_past, scrub, step_of


def to_the_end(driver):
    driver.page.keyboard.press("PageDown")
    expect(driver.page.locator('[name="timeline"]')).to_have_value("240", timeout=120_000)
    driver.until("!state.playing")
    return driver.settle()


def earlier(driver):
    return driver.page.locator(".earlier-runs li").all_text_contents()


def test_a_clicker_trains_the_run_that_the_api_makes(visit, api):
    driver = visit("?lesson=train-digits")
    pattern = driver.page.locator(".patterns canvas").first
    before = pattern.screenshot()
    reply = api.post("/api/train", json={"data": "digits"}).json()
    assert to_the_end(driver).doc["network"] == reply["network"]
    assert f"reads {reply['test_accuracy']:.1%} of the test images" in driver.text("#caption")
    assert pattern.screenshot() != before
    assert driver.press("PageDown").outputs()["2:2"] > 0.9 and driver.page.is_visible(".pad")
    driver.page.reload()
    assert driver.settle().doc["network"] == reply["network"]

    other = visit(link_of(driver.press("PageDown").click('[name="chart-loss"]')))
    assert other.doc["tools"]["learning"].items() >= {"train_rows": 300, "chart": "loss"}.items()
    assert "Overfitting" in to_the_end(other).text("#caption")
    loss = other.text('[data-score="test_loss"]')
    assert earlier(other.press("PageDown")) == [f"L2 penalty 0: {loss}"]
    assert other.layout_faults() == []


def test_a_digit_model_of_ones_own_trains_on_digits_in_its_ink(visit, api):
    network = api.post("/api/train", json={"data": "digits", "steps": 10, "ink": [0, 255]}).json()
    tools = {"digits": {"pixels": "byte"}}
    driver = visit("?lesson=sandbox").edit(network=network["network"], x=[0] * 784, tools=tools)
    driver.page.click('[data-action="train"]')
    driver.until("state.doc.lesson === 'train-digits'")
    assert driver.settle().text('[data-score="test_loss"]') == f"{network['test_loss']:.3f}"
    choose(driver.click('[name="options"]'), "train_rows", 100).press("Escape")
    first = api.post("/api/train", json={"data": "digits", "train_rows": 100, "steps": 1}).json()
    assert (
        driver.click('[name="step"]').text('[data-score="test_loss"]')
        == f"{first['test_loss']:.3f}"
    )


def test_earlier_runs_stay_on_the_chart_with_what_differed(visit):
    driver = play_past(at_step(visit, "free-play"), 10)
    loss, line = driver.text('[data-score="test_loss"]'), driver.page.locator("polyline.test")
    points = len(line.get_attribute("points").split())
    assert points == step_of(driver) + 1
    assert earlier(driver.click('[name="restart"]')) == [f"same settings: {loss}"]
    assert len(line.first.get_attribute("points").split()) == points
    play_past(choose(driver, "learning_rate", 0.1), 5)
    assert earlier(driver) == [f"Learning rate 0.03: {loss}"]
    assert step_of(scrub(driver, 3).press("ArrowLeft")) == 2
    assert "100%" in driver.click('[name="chart-accuracy"]').text(".chart")
    assert earlier(driver.click("#undo").click("#undo").click("#undo"))[0].startswith(
        "Learning rate 0.1"
    )
    before = earlier(driver)
    driver.page.reload()
    assert len(earlier(driver.settle())) == len(before) + 1 and earlier(driver)[1:] == before
    assert earlier(choose(driver, "data", "xor")) == []


def test_a_run_that_cannot_begin_shows_no_other_and_is_given_up_on_leaving(visit):
    driver = at_step(visit, "free-play", socket=False, expecting=["ERR_FAILED"])
    driver.page.route("**/api/train", lambda route: route.abort())
    driver.reveal("a[href*='lesson=train-digits&']").click()
    expect(driver.page.locator("#notice")).to_contain_text("cannot be reached")
    expect(driver.page.locator(".scores")).to_be_hidden()
    driver.lesson("sandbox")
    expect(driver.page.locator("#notice")).to_have_text("")
