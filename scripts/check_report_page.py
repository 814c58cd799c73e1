"""Uses the HTML report in a real browser: wide, at 950 px, at a phone's width, and by keyboard.

pip install playwright      # and have `chromium` on PATH
pytest scripts/check_report_page.py --basetemp /tmp/page     # which then holds screenshots
"""

import shutil
from datetime import UTC, datetime, timedelta

import pytest
from bot import triagebot
from busy_shop import UNKNOWN, busy_shop, go_failure, pytest_failure, retried
from fake_github import FakeGitHub
from playwright.sync_api import expect, sync_playwright

WIDTHS = {"wide": 1400, "middling": 950, "phone": 375}


def shop():
    world = busy_shop(128)
    hostile = go_failure("TestAardvark", "<img src=x> " + "x" * 200)
    for commit in world["main"]:
        commit["jobs"] |= {"e2e shard {1..21}": "passed", "docs": "skipped", "build-docs": "passed"}
        commit["jobs"] |= {"sync": retried("TestSync")}
    for pull in world["others"]:
        pull["jobs"] |= {"sync": retried("TestSync")}
    world["main"][-1]["statuses"] = {"buildkite/shop": "failure"}
    refused = "".join(pytest_failure(f"test_order_{n}", "OSError: no database") for n in range(60))
    world["main"][-1]["jobs"] |= {"test (3.11)": refused, "queue": go_failure("TestQueueDrains", "no such table")}
    world["main"][-1]["jobs"] |= {"lint": "runner-lost", "search": "running"}
    world["main"][-2]["jobs"] |= {"queue": "timed-out", "search": "fail-fast"}
    world["main"][-3]["jobs"].pop("deploy-preview")
    world["others"] += [
        {"age": "5d", "jobs": {"e2e shard {1..11}": [hostile, "passed"]}},
        {"age": "4d", "jobs": {"e2e shard 21": [pytest_failure("test_zebra", "1 is odd"), "passed"]}},
        {"age": "3d", "jobs": {"queue": [go_failure("TestQueueDrains", "no such queue"), "passed"]}},
        {"age": "2d", "jobs": {"deploy-preview": [UNKNOWN, "passed"]}},
        {"age": "1d", "jobs": {"build-docs": ["curl: (6) Could not resolve host: example.com\n", "passed"]}},
    ]
    expires = datetime.now(UTC).date() + timedelta(days=9)
    entries = (
        f"  - {{id: quarantine.{test.lower()}, tests: {test}, verdict: flaky, expires: {expires}}}\n"
        for test in ("TestSearchOrder", "TestMended")
    )
    files = {".github/triagebot/quarantine.yml": "patterns:\n" + "".join(entries), "CODEOWNERS": "* @example/shop\n"}
    return world | {"files": files | {"src/price.c": "", "shop_test.go": ""}}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Its server stays up, so that its links can be followed."""
    path = tmp_path_factory.getbasetemp() / "report.html"
    with FakeGitHub(shop()) as github:
        env = github.environment() | {"XDG_CACHE_HOME": str(path.parent)}
        assert triagebot("report", "example/shop", "--output", path, env=env).code == 0
        yield path


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=offline)


@pytest.fixture
def page(browser, report):
    with browser.new_context(viewport={"width": 1400, "height": 800}, permissions=["clipboard-read"]) as context:
        context.grant_permissions(["clipboard-write"])
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(report.as_uri())
        yield page
    assert errors == []


def flakes(page):
    return [
        name.rpartition(".")[2].rpartition("::")[2] for name in page.locator(".flakes h3:visible").all_inner_texts()
    ]


def focused(page, attribute):
    return page.evaluate("name => document.activeElement.getAttribute(name)", attribute)


@pytest.mark.parametrize("screen", WIDTHS)
def test_it_fits_and_a_log_has_room(page, report, screen):
    width = WIDTHS[screen]
    page.set_viewport_size({"width": width, "height": 800})
    page.locator(".flakes summary", has_text="Log and runs").first.click()
    page.locator(".flakes summary", has_text="Quarantine").first.click()
    page.screenshot(path=report.with_name(f"{screen}.png"), full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator(".flakes .log").first.bounding_box()["width"] > 0.75 * width
    assert page.evaluate("performance.getEntriesByType('resource').length") == page.locator("img").count() == 0


def test_the_view_survives_back_and_a_reload(page):
    page.fill("#filter", "shop.Test")
    page.get_by_role("button", name="Test or failure").click()
    page.click("#theme")
    page.locator(".tiles a").nth(1).click()
    page.locator(".flakes summary:visible", has_text="Log and runs").first.click()
    page.locator(".runs a:visible").first.click()
    page.wait_for_url("http://127.0.0.1:*/**")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator("#filter")).to_have_value("shop.Test")
        assert flakes(page) == ["TestAardvark", "TestQueueDrains", "TestSearchOrder", "TestSync"]
        assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "dark"


def test_a_search_counts_its_matches_and_takes_numbers_whole(page):
    page.fill("#filter", "shard 1")
    assert flakes(page) == ["TestAardvark"]
    assert jobs(page) == ["e2e shard 1"]
    expect(page.locator("#status")).to_have_text("Matching: 1 flake, 1 job.")
    expect(page.locator("#broken")).to_be_hidden()
    page.fill("#filter", "cart_expires 3.12")
    assert flakes(page) == ["test_cart_expires"]
    page.fill("#filter", "(no such [thing")
    expect(page.locator("#status")).to_have_text("Nothing matches.")


def jobs(page):
    return page.locator(".grid tbody th:visible > span").all_inner_texts()


def test_quotes_match_exactly(page):
    for query, found in {
        "build": ["build", "build-docs"],
        '"build"': ["build"],
        "“build-docs”": ["build-docs"],
    }.items():
        page.fill("#filter", query)
        assert sorted(jobs(page)) == found
    page.fill("#filter", '"test_cart_expires" 3.12')
    assert flakes(page) == ["test_cart_expires"]
    page.fill("#filter", '"test_cart_exp"')
    expect(page.locator("#status")).to_have_text("Nothing matches.")


def test_a_test_that_was_mended_can_be_found(page, report):
    page.set_viewport_size({"width": WIDTHS["phone"], "height": 800})
    page.fill("#filter", "test_discount")
    expect(page.locator("#status")).to_have_text("Matching: 1 job, 1 earlier failure.")
    assert jobs(page) == ["test (3.11)"]
    page.screenshot(path=report.with_name("mended.png"), full_page=True)
    page.fill("#filter", "test_order_59")
    expect(page.locator("#status")).to_have_text("Matching: 1 break, 1 job.")


def test_names_sort_as_they_are_shown(page):
    page.get_by_role("button", name="Test or failure").click()
    names = page.locator(".flakes h3").all_inner_texts()
    assert names == sorted(names, key=str.lower) and len(names) > 6


def test_the_pull_requests_that_were_hit_keep_their_order_when_sorted(page):
    ranked = flakes(page)
    for _ in range(2):
        page.get_by_role("button", name="Pull requests").click()
    assert flakes(page) == ranked and ranked[0] == "TestSync"


def test_figures_sort_as_numbers(page):
    page.get_by_role("button", name="Minutes lost").click()
    minutes = [int(text) for text in page.locator('[data-label="Minutes lost"]').all_inner_texts()]
    assert minutes == sorted(minutes, reverse=True) and len(set(minutes)) > 2


@pytest.mark.parametrize("screen", WIDTHS)
def test_the_grid_is_one_tab_stop_and_keeps_its_headings(page, report, screen):
    page.set_viewport_size({"width": WIDTHS[screen], "height": 600})
    page.locator("#grid .hint a").focus()
    page.keyboard.press("Tab")
    assert focused(page, "aria-label") == "failed"
    for key in ["End", *["ArrowDown"] * 25, *["ArrowLeft"] * 20, *["ArrowUp"] * 12]:
        page.keyboard.press(key)
        assert page.evaluate(
            """() => { const box = document.activeElement.getBoundingClientRect();
            return document.elementFromPoint(box.x + 13, box.y + 13) === document.activeElement }"""
        ), f"after {key}, the cell is covered"
    page.screenshot(path=report.with_name(f"grid-{screen}.png"))
    heading, frame = page.locator(".grid thead th").first.bounding_box(), page.locator(".scroller").bounding_box()
    assert page.locator(".scroller").evaluate("grid => grid.scrollTop") > 0 and abs(heading["y"] - frame["y"]) < 3
    page.keyboard.press("Tab")
    assert page.evaluate("!document.activeElement.closest('#grid')")


def test_a_cut_list_unfolds(page):
    flake = page.locator(".flakes tbody", has_text="TestAardvark")
    flake.get_by_text("3 more jobs").press("Enter")
    assert flake.locator(".chips li:visible").count() == 11


def test_what_is_copied_can_be_used(page, tmp_path):
    button = page.locator(".flakes tbody", has_text="TestQueueDrains").get_by_role("button")
    button.press("Enter")
    expect(button).to_have_text("Copied")
    (tmp_path / "quarantine.yml").write_text(page.evaluate("navigator.clipboard.readText()"))
    (tmp_path / "job.log").write_text(go_failure("TestQueueDrains", "anything"))
    ran = triagebot("classify", tmp_path / "job.log", "--patterns", tmp_path / "quarantine.yml", "--format", "json")
    assert ran.report["jobs"][0]["rule"] == "known-issue"

    page.get_by_role("button", name="Copy the command").press("Enter")
    expect(page.locator("#unrecognised .copy")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").startswith("gh api repos/example/shop/")
