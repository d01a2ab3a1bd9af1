import pytest
from playwright.sync_api import expect


def act(page, control):
    before = page.url
    control.click()
    page.wait_for_url(lambda url: url != before)


@pytest.mark.slow
def test_three_alike_are_laid_with_no_typing_read_another_way_and_opened_elsewhere(
    either_page, window
):
    page = either_page
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto("/try/snap/")
    for name in ("Lay a table", "Clear the cards", "Add a seat"):
        act(page, page.get_by_role("button", name=name))
    for card, part in (("bell", "pile"), ("key", "hand")):
        page.get_by_role("radio", name=card).check()
        for seat in (1, 2, 3):
            act(page, page.locator(f"#put-{seat}-{part}"))
    act(page, page.get_by_role("button", name="Make moves"))
    act(page, page.locator("#move-3-snap"))
    expect(page.locator(".ruling")).to_contain_text("three or more piles")
    for part in (
        (".verdict", "#move-3-snap") if page.evaluate("'htmx' in window") else (".verdict",)
    ):
        expect(page.locator(part)).to_be_in_viewport()
    act(page, page.get_by_role("button", name="Read it another way"))
    page.get_by_label("Whoever was next anyway").check()
    if page.get_by_role("button", name="Read it that way").is_visible():
        page.get_by_role("button", name="Read it that way").click()
    page.wait_for_url("**lead=next**")
    elsewhere = window()
    elsewhere.goto(page.locator("#link").inner_text())
    expect(elsewhere.locator(".is-next")).to_contain_text("Ada")
    expect(elsewhere.locator(".verdict")).to_contain_text("3 cards")
    assert elsewhere.context.cookies() == page.context.cookies() == []


def test_a_demo_is_left_by_another_move_and_back_returns(page):
    page.goto("/demos/snap/snap-5/?step=3")
    act(page, page.get_by_role("link", name="What if"))
    act(page, page.locator("#move-2-snap"))
    expect(page.locator(".verdict")).to_contain_text("that match is for Cora and Ada")
    expect(page.locator("#move-2-snap")).to_be_focused()
    page.go_back()
    expect(page.locator(".verdict")).to_contain_text("Cora turns up a bell")


def test_the_bots_games_add_up_by_themselves(page, monkeypatch):
    monkeypatch.setattr("play.workbench.views.WORK_SECONDS", 0)
    monkeypatch.setattr("play.workbench.views.BATCH", 3)
    page.goto("/try/combination/?tool=usually")
    page.click("#from-deals")
    expect(page.locator("#odds")).to_contain_text("3 of 3 games")
