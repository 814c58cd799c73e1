"""Draw a one-job and an eleven-job comment, wide and at a phone's width, and renew docs/comment.png.

    npm install --prefix /tmp/css github-markdown-css
    .venv/bin/pip install playwright
    .venv/bin/python scripts/screenshot.py /tmp/css/node_modules/github-markdown-css/github-markdown-light.css FOLDER

It needs `chromium` on the PATH, and a font with emoji. The pictures, folded and unfolded, go in FOLDER. They are close
to GitHub's own rendering, but are not made by GitHub.
"""

import shutil
import sys
from pathlib import Path

import cmarkgfm
from cmarkgfm.cmark import Options
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))
sys.path.insert(0, str(ROOT / "tests" / "support"))

import monorepo  # noqa: E402
from bot import triage  # noqa: E402
from fake_github import FakeGitHub  # noqa: E402

WIDTHS = {"wide": 830, "phone": 360}
FRAME = "body { margin: 8px } .markdown-body { font-size: 14px; padding: 16px; border: 1px solid #d1d9e0 }"


def main(css: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, scenario in (("one", monorepo.one_job()), ("eleven", monorepo.eleven_jobs())):
            with FakeGitHub(scenario) as github:
                comment = triage(github, "--format", "markdown").out
            (folder / f"{name}.md").write_text(comment)
            options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_HARDBREAKS  # as in a comment
            body = cmarkgfm.github_flavored_markdown_to_html(comment, options)
            for size, width in WIDTHS.items():
                page = browser.new_page(viewport={"width": width, "height": 100}, device_scale_factor=1.5)
                page.set_content(f'<style>{css.read_text()}{FRAME}</style><div class="markdown-body">{body}</div>')
                page.screenshot(path=folder / f"{name}-{size}.png", full_page=True)
                page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
                page.screenshot(path=folder / f"{name}-{size}-unfolded.png", full_page=True)
    shutil.copy(folder / "eleven-wide.png", ROOT / "docs" / "comment.png")


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])) if len(sys.argv) == 3 else __doc__)
