import http.client
import json
import re
import shutil
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect


def paste(page, text, button="Check this list"):
    page.get_by_role("textbox", name="Medication list").fill(text)
    page.get_by_role("button", name=button).click()


def pick(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.keyboard.type(option)
    page.get_by_role("option", name=option, exact=True).click()


def summary(page):
    return page.locator(".ddi .lead")


def test_browse_a_regimen(page, address):
    page.goto(address)
    expect(page.get_by_role("heading", name="Example list")).to_be_visible()
    paste(page, "Viagra 50 mg\nnitroglycerin 0.4 mg SL\nhydralzine 25 mg\nMrs Secret zzdrug")
    expect(summary(page)).to_contain_text("1 contraindicated in 1 pair of 2 drugs. 2 lines not fully read")

    page.get_by_role("button", name="hydralazine?").click()
    expect(summary(page)).to_contain_text("3 pairs of 3 drugs. 1 line not fully read")
    expect(page).to_have_url(re.compile("hydralazine"))
    assert parse_qs(urlsplit(page.url).query) == {
        "drug": ["sildenafil", "nitroglycerin", "hydralazine"],
        "unread": ["1"],
    }

    page.get_by_role("link", name="Sources", exact=True).click()
    expect(page.get_by_role("heading", name="Sources", exact=True)).to_be_visible()
    expect(page).to_have_url(re.compile("sources.*sildenafil"))
    page.reload()
    page.get_by_role("link", name="Regimen", exact=True).click()
    expect(summary(page)).to_contain_text("3 pairs of 3 drugs. 1 line not fully read")

    page.get_by_title("hydralazine + sildenafil:").click()
    expect(page).to_have_url(re.compile(r"/pair\?.*a=hydralazine"))


def test_decide(page, address):
    page.goto(f"{address}/?drug=simvastatin&drug=warfarin")
    pick(page, "Add a drug", "clarithromycin")
    expect(page.get_by_text("Added clarithromycin")).to_be_visible()
    expect(summary(page)).to_contain_text("1 contraindicated")

    page.get_by_role("button", name="clarithromycin", exact=True).first.click()
    page.get_by_role("button", name="Use azithromycin").click()
    expect(page.get_by_text("Stopping clarithromycin can lower the level of simvastatin")).to_be_visible()
    expect(summary(page)).not_to_contain_text("contraindicated")

    with page.expect_download() as download:
        page.get_by_role("button", name="Report to print").click()
    assert "azithromycin" in download.value.path().read_text(encoding="utf-8")

    page.get_by_role("button", name="Undo").click()
    expect(summary(page)).to_contain_text("1 contraindicated")


def test_a_whole_class_a_file_and_the_limit(page, on_builtin, builtin):
    page.goto(on_builtin)
    pick(page, "Add a whole class", "SSRIs")
    expect(summary(page)).to_contain_text(f"of {len(builtin.classes['SSRIs'].members)} drugs")

    page.get_by_text("Read a file").click()
    upload = {
        "name": "list.csv",
        "mimeType": "text/csv",
        "buffer": b"Drug;Dose\nPercocet;1\nTylenol;500 mg\n",
    }
    page.locator("input[type=file]").set_input_files(upload)
    expect(page.get_by_text("acetaminophen is in 2 products")).to_be_visible()

    paste(page, "\n".join(builtin.names[:101]))
    expect(page.get_by_role("alert")).to_contain_text("at most 100")
    expect(summary(page)).to_have_count(0)


def test_pasted_text_stays_text_and_stays_out_of_other_browsers(page, browser, on_builtin):
    text = "![zz](/image) <img src=/tag> **zzdrug**"
    page.goto(on_builtin)
    paste(page, text)
    expect(page.locator(".ddi .warning").first).to_contain_text("<img src=/tag> **zzdrug**")
    expect(page.locator(".ddi img")).to_have_count(0)
    with browser.new_context() as other:
        second = other.new_page()
        second.goto(page.url)
        expect(summary(second)).to_contain_text("not fully read")
        assert "zzdrug" not in second.content() + page.url


def test_a_failed_install_says_why_and_the_page_goes_on_working(page, dashboard, builtin, tmp_path):
    shutil.copytree(builtin.edition.parent, tmp_path / "built-in")
    page.goto(dashboard(tmp_path, mirror=tmp_path))
    expect(page.get_by_text("MB download")).to_contain_text("non-commercial")
    page.get_by_role("button", name="Install the full library").click()
    expect(page.get_by_role("alert")).to_contain_text("is missing from the mirror")
    expect(summary(page)).to_contain_text("contraindicated")


def test_the_dashboard_moves_to_a_full_library_that_appears_and_refuses_a_damaged_one(
    page, dashboard, builtin, full, tmp_path
):
    shutil.copytree(builtin.edition.parent, tmp_path / "built-in")
    page.goto(dashboard(tmp_path))
    paste(page, "warfarin\nvorapaxar")
    expect(summary(page)).to_contain_text("1 line not fully read")

    shutil.copytree(full.edition.parent, tmp_path / "full")
    paste(page, "loratadine", "Add to the list")
    expect(page.get_by_text("Full library, built")).to_be_visible()
    expect(summary(page)).to_contain_text("3 pairs of 3 drugs")

    (tmp_path / "full" / "9-damaged").mkdir()
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Nothing can be checked")
    expect(summary(page)).to_have_count(0)


def test_the_api_answers_on_the_dashboards_own_server(on_builtin):
    connection = http.client.HTTPConnection(urlsplit(on_builtin).netloc)
    body = json.dumps({"lines": ["warfarin", "amiodarone"]})
    connection.request("POST", "/api/check", body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    assert json.load(response)["pairs"][0]["severity"] == "major"
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]
