"""The HTML report, in a real browser."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest
from bot import triagebot
from busy_shop import BREAK, go_failure
from fake_github import FakeGitHub

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")

# The report is loaded unchanged, under its own security policy, into a frame as wide as a phone.
DRIVER = """<iframe src="report.html" style="width: 360px; height: 800px" onload="drive(this.contentDocument)"></iframe>
<script>
function drive(page) {
  const shown = (selector) => [...page.querySelectorAll(selector)].filter((each) => each.offsetParent);
  const flakes = () => shown(".flakes h3").map((each) => each.textContent.match(/Test(\\w+)/)[1]).join(" ");
  const sort = (name) => (shown(".flakes th button").find((each) => each.textContent === name).click(), flakes());
  const background = () => page.defaultView.getComputedStyle(page.body).backgroundColor;
  const filter = (text) => {
    page.getElementById("filter").value = text;
    page.getElementById("filter").dispatchEvent(new Event("input"));
    return [flakes(), shown(".break").length, shown(".grid tbody tr").length, shown(".no-match").length];
  };
  const seen = {
    ranked: flakes(),
    sorted: [sort("Pull requests"), sort("Failure"), sort("Minutes lost"), sort("Last seen")],
    filtered: [filter("CART fail"), filter("build"), filter("")],
    themes: [background(), (page.getElementById("theme").click(), background())],
    overflows: page.documentElement.scrollWidth > page.documentElement.clientWidth,
    loaded: page.defaultView.performance.getEntriesByType("resource").length,
    injected: page.querySelectorAll("img").length,
  };
  document.body.innerHTML = "<output></output>";
  document.querySelector("output").textContent = JSON.stringify(seen);
}
</script>"""


def flaked(test, age):
    return {"age": age, "jobs": {test.lower(): [go_failure(f"Test{test}", "<img src=x> " + "x" * 200), "passed"]}}


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    main = [*(flaked("Cart", f"{n}d") for n in (9, 8, 7, 6)), {"jobs": {"build": BREAK}}]
    others = [flaked("Tax", "5d"), flaked("Tax", "4d"), flaked("Price", "3d")]
    with FakeGitHub({"main": main, "pr": {}, "others": others}) as github:
        triagebot("report", "example/shop", "--output", folder / "report.html", env=github.environment())
    (folder / "driver.html").write_text(DRIVER)
    options = ["--headless", "--disable-gpu", "--allow-file-access-from-files", f"--user-data-dir={folder / 'profile'}"]
    options += ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"]
    options += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [CHROMIUM, *options, "--dump-dom", (folder / "driver.html").as_uri()]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    return json.loads(html.unescape(re.search("<body><output>(.*)</output>", ran.stdout)[1]))


def test_the_page_works(seen):
    assert seen["ranked"] == "Tax Price Cart"
    assert seen["sorted"] == ["Cart Price Tax", "Cart Price Tax", "Cart Tax Price", "Price Tax Cart"]
    assert seen["filtered"] == [["Cart", 0, 0, 2], ["", 1, 1, 1], ["Price Tax Cart", 1, 2, 0]]
    assert len(set(seen["themes"])) == 2
    assert (seen["overflows"], seen["loaded"], seen["injected"]) == (False, 0, 0)
