"""A bad file costs only itself, and never improves a verdict."""

import io
import random
import zipfile

import pytest
from bot import triagebot
from left_behind import CRASHES, FAILED_TEST, classify, dump, write

from triagebot.attachments import limits

ENTITIES = '<!DOCTYPE testsuite [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><testsuite name="&b;"/>'
FAILING = '<testcase name="test_{}"><failure/></testcase>'


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def notes(job):
    return " ".join(attachment.get("note", "") for attachment in job["attachments"])


BAD = {
    "cut dump": ("a.dmp", dump("price")[:3000], "cut short"),
    "empty dump": ("a.dmp", b"", "empty"),
    "huge count": ("a.dmp", b"MDMP" + b"\xff" * 28, "damaged"),
    "entities": ("a.xml", ENTITIES, "entities"),
    "cut XML": ("a.xml", "<testsuite><testcase", "cut short"),
    "empty XML": ("junit.xml", "", "cut short"),
    "deep XML": ("a.xml", "<testsuite>" + "<a>" * 200, "nested"),
    "crowded tag": ("a.xml", f"<testsuite{''.join(f' a{n}=' + repr('') for n in range(501))}/>", "attributes"),
    "empty TRX": ("a.trx", "", "cut short"),
    "cut NUnit": ("a.xml", '<test-run result="Passed"><test-suite', "cut short"),
    "wrapped NUnit": ("a.xml", '<all><test-run><test-case result="Failed"/></test-run></all>', "unknown format"),
    "many failures": ("a.xml", f"<testsuite>{''.join(map(FAILING.format, range(501)))}</testsuite>", "over 500"),
    "deep JSON": ("attempt_0/1/error.json", '{"message": ' + "[" * 100_000, "damaged"),
    "cut JSON line": ("a.jsonl", '{"level": "error", "msg": "no ra', "cut short"),
    "code in a record": ("c10d-rank0.log", "{'func_name': exit(), 'error': 'x'}", "damaged"),
    "cut zip": ("a.zip", zipped({"a.dmp": dump("price")})[:-40], "cut short"),
    "escaping name": ("a.zip", zipped({"../x": "x"}), "leads out"),
    "unbounded compression": ("a.zip", zipped({"x": "x"}, zipfile.ZIP_BZIP2), "deflate"),
    "zip bomb": ("a.zip", zipped({"a.dmp": bytes(limits.LARGEST_FILE + 1)}), "over 50 MB"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_file_gets_a_note_and_forbids_an_excuse(tmp_path, kind):
    name, content, note = BAD[kind]
    job = classify(tmp_path, FAILED_TEST, {name: content, "hs_err_pid7.log": "#"}, base=FAILED_TEST)
    assert note in notes(job)
    assert job["verdict"] == "unknown"
    assert "hs-err" in [attachment["kind"] for attachment in job["attachments"]]


def test_files_of_other_kinds_are_passed_over(tmp_path):
    files = {
        "coverage.xml": "<coverage/>",
        "report.xml": "<lint/>",
        "a.json": '{"level": 1}',
        "._a.dmp": b"\0\5",
        "a.png": b"\x89",
    }
    job = classify(tmp_path, FAILED_TEST, files, base=FAILED_TEST)
    assert (job["verdict"], job["attachments"]) == ("upstream", [])


@pytest.mark.parametrize(
    ("limit", "value", "note"),
    [
        ("LARGEST_ARTIFACT", 50, "it is over"),
        ("MOST_MEMBERS", 2, "over 2 files"),
        ("MOST_JOB_RECORDS", -1, "failures"),
        ("MOST_UNPACKED", 30, "unpack to over"),
    ],
)
def test_limits(tmp_path, monkeypatch, limit, value, note):
    monkeypatch.setattr(limits, limit, value)
    files = {"a.zip": zipped({f"{name}.xml": "<testsuite/>" for name in "abc"})}
    job = classify(tmp_path, FAILED_TEST, files, base=FAILED_TEST)
    assert note in notes(job)
    assert job["verdict"] == "unknown"


@pytest.mark.parametrize(("option", "said"), [("--artifacts", "no such folder"), ("--symbols", "--artifacts DIR")])
def test_a_wrong_option_is_explained(tmp_path, option, said):
    ran = triagebot("classify", write(tmp_path, {"a.log": FAILED_TEST}) / "a.log", option, tmp_path / "absent")
    assert ran.code == 2
    assert said in ran.err


def mutated(data, dice):
    data = bytearray(data[: dice.randrange(len(data))] if dice.random() < 0.2 else data)
    for _ in range(dice.randint(1, 6) if data else 0):
        data[dice.randrange(min(len(data), dice.choice([300, len(data)])))] = dice.choice([0, 255, dice.randrange(256)])
    return bytes(data)


RUN = CRASHES / "torchrun" / "raise-record"
SAMPLES = {
    "a.dmp": dump("price"),
    "junit.xml": (CRASHES / "junit" / "pytest.xml").read_bytes(),
    "c10d-rank0.log": (RUN / "c10d-rank0.log").read_bytes(),
    "attempt_0/1/error.json": next(RUN.rglob("1/error.json")).read_bytes(),
    "a.jsonl": b'{"level": "error", "msg": "no rate", "rank": 1, "err": {"stack": ["at rate (tax.js:4:2)"]}}\n' * 2,
    "a.zip": zipped({"a.dmp": dump("price")[:200], "junit.xml": "<testsuite/>"}),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_fuzzed_files_crash_nothing(tmp_path, monkeypatch, name):
    monkeypatch.setenv("PATH", "")
    dice = random.Random(name)
    files = {f"{n}/{name}": mutated(SAMPLES[name], dice) for n in range(200)}
    job = classify(tmp_path, FAILED_TEST, files, base=FAILED_TEST)
    assert job["verdict"] in ("new", "unknown")
    assert notes(job).strip()


def test_fuzzed_symbols_cost_only_the_names(tmp_path):
    dice, symbols = random.Random(0), (CRASHES / "symbols" / "checkout.sym").read_bytes()
    for _ in range(8):
        job = classify(tmp_path, FAILED_TEST, {"a.dmp": dump("price"), "a.sym": mutated(symbols, dice)})
        assert job["attachments"][0]["module"] == "checkout"
