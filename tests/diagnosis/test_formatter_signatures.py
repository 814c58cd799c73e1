"""A formatter that lists its files under one heading: one more file is not the base's failure."""

import json

import pytest

from triagebot.cli import main

END = "##[error]Process completed with exit code 1.\n"


@pytest.mark.parametrize(
    ("heading", "old", "new"),
    [
        ("> The following files had format violations:", "      src/Cart.java", "      src/Tax.java"),
        ("** (Mix) mix format failed due to --check-formatted.", "  * lib/cart.ex", "  * lib/tax.ex"),
    ],
)
def test_one_more_unformatted_file_is_new(heading, old, new, tmp_path, capsys):
    base, change = tmp_path / "base.log", tmp_path / "change.log"
    base.write_text(f"{heading}\n{old}\n{END}")
    change.write_text(f"{heading}\n{old}\n{new}\n{END}")
    main(["classify", "--format", "json", "--base", str(base), str(base), str(change)])
    assert [job["verdict"] for job in json.loads(capsys.readouterr().out)["jobs"]] == ["upstream", "new"]
