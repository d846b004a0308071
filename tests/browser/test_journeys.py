import re

import pytest
from playwright.sync_api import expect


def settle(page):
    expect(page.get_by_text("does not replace it")).to_be_visible()
    expect(page.locator("[data-test-script-state=notRunning]")).to_be_attached()


def test_explore_a_heatmap(page, address):
    page.goto(f"{address}/classes")
    page.get_by_text("SSRIs × hydrocodone").click()
    expect(page.get_by_text("SSRIs against hydrocodone").first).to_be_visible()
    page.get_by_text("Propagated score", exact=True).click()
    expect(page.get_by_role("slider")).to_be_attached()
    page.reload()
    expect(page.get_by_text("SSRIs against hydrocodone").first).to_be_visible()
    settle(page)

    cell = page.locator(".scatterlayer .point").first
    cell.hover(force=True)
    cell.click(force=True)
    expect(page).to_have_url(re.compile(r"/pair\?.*hydrocodone"))
    expect(page.get_by_role("heading", name="What the models say")).to_be_visible()


def test_ask_why(page, address):
    page.goto(f"{address}/?drug=simvastatin&drug=clarithromycin")
    page.get_by_role("link", name="Why?").click()
    expect(page.get_by_text("Clarithromycin raises the level of simvastatin")).to_be_visible()
    expect(page.get_by_text("similar to simvastatin").first).to_be_visible()
    page.get_by_role("tab", name="Similarities").click()
    expect(page.get_by_text("CYP3A4").first).to_be_visible()
    page.get_by_role("tab", name="Classifiers").click()
    expect(page.get_by_text("XGBoost").first).to_be_visible()
    page.get_by_role("link", name="Their network").click()
    expect(page.locator("figure canvas").first).to_be_visible()


@pytest.mark.parametrize(
    ("link", "text"),
    [
        ("?drug=warfarin&drug=aspirin&unread=2", "2 lines not fully read"),
        ("?drug=warfarin&drug=zzdrug", "1 line not fully read"),
        ("?drug=", "Paste a medication list"),
        ("?drug=warfarin", "it takes two drugs"),
        ("?drug=warfarin&drug=warfarin", "warfarin is in 2 products"),
        ("pair?a=warfarin&b=fluconazole", "Fluconazole raises the level of warfarin"),
        ("pair?a=warfarin&b=zzdrug", "Not checked"),
        ("classes?rows=DOACs&columns=Azoles", "DOACs against Azoles"),
        ("network?a=sertraline&b=tramadol", "sertraline"),
        ("drug?name=lithium", "lithium"),
        ("models?tab=Calibration", "Calibration"),
        ("sources", "DDInter"),
    ],
)
def test_a_cold_deep_link(page, address, link, text):
    page.goto(f"{address}/{link}")
    expect(page.get_by_test_id("stMain").get_by_text(text).first).to_be_visible()
    settle(page)
