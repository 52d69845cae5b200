"""Getting the page onto its WebSocket, which opens in the background after a first edit."""


def edit_until_the_socket_answers(driver):
    posted = []
    driver.page.on("request", lambda request: posted.append(request.url))
    for tenths in range(30, 230):
        posted.clear()
        driver.page.fill("input[name=x1]", str(tenths / 10))
        assert driver.settle().outputs()["0:0"] == tenths / 10
        if not any(url.endswith("api/view") for url in posted):
            return
    raise AssertionError("Every edit was posted")
