"""The browser tests' own alarm: it must ring when a page misbehaves."""


def test_an_inline_script_is_blocked_and_reported(visitor, browser_errors):
    page = visitor()
    page.goto("/nowhere/")
    with page.expect_console_message(lambda message: "Content Security Policy" in message.text):
        page.evaluate("document.head.append(Object.assign(document.createElement('script'), {text: '1'}))")
    page.evaluate("0")

    assert len(browser_errors) == 1
    browser_errors.clear()


def test_a_script_error_is_reported(visitor, browser_errors):
    page = visitor()
    page.goto("/nowhere/")
    with page.context.expect_event("weberror"):
        page.evaluate("setTimeout(() => { throw new Error('broken sword') })")

    assert browser_errors == ["broken sword"]
    browser_errors.clear()
