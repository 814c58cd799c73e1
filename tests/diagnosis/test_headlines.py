"""Which of a step's errors is the headline, and which errors are not the step's failure at all."""

import pytest
from samples import HEADER, NETWORK, job, step

CHATTER = "".join(f"Packing file {n}\n" for n in range(40))


def traceback(exception):
    return f'Traceback (most recent call last):\n  File "run.py", line 3, in <module>\n    main()\n{exception}\n'


def texts(judged):
    return [found["text"] for found in judged["findings"]]


@pytest.mark.parametrize(
    ("output", "reason"),
    [
        ("ERROR: the import failed:\ntea has two prices\nBye\n", "tea has two prices"),
        ("Error: stocktake exited with code 2\n    aisle C is out of balance\n", "aisle C is out of balance"),
        (
            "##[error]The import failed\n\nError: it encountered one or more errors.\nthe till is not open\n",
            "the till is not open",
        ),
        ("##[error]Something went wrong:\nthe till is closed\n", "the till is closed"),
        (
            "FAILURE: Build failed with an exception.\n\n* What went wrong:\nExecution failed for task ':rates'.\n"
            "> File rates.json is missing.\n\n* Try:\n",
            "> File rates.json is missing.",
        ),
        (
            'Exception in thread "main" java.lang.RuntimeException: Import failed\n\tat shop.Main.main(Main.java:9)\n'
            "Caused by: java.io.FileNotFoundException: rates.csv\n\tat shop.Main.load(Main.java:19)\n",
            "Caused by: java.io.FileNotFoundException: rates.csv",
        ),
        ("cart.go has no licence\nmake: *** [Makefile:3: verify] Error 1\n", "cart.go has no licence"),
        ("Errors:\n  tea has two prices\n  rum has none\nChecked 9 prices\n", "tea has two prices"),
        ("rates.csv is missing a column\nClosing\n##[error]Stocktake failed\n", "rates.csv is missing a column"),
        (
            "cannot read the rates\n" + traceback("RuntimeError: stocktake exited with code 2"),
            "cannot read the rates",
        ),
        (
            "unknown aisle Q\nError: Process exited with code: 2\n    at run (build.js:5:2)\n",
            "unknown aisle Q",
        ),
    ],
)
def test_a_wrappers_reason_is_the_headline(output, reason, classify):
    assert texts(classify(job(step("./ci", output))))[0] == reason


def test_a_wrapper_still_tells_failures_apart_when_its_reason_is_the_headline(classify):
    old, new = (
        f"* What went wrong:\nExecution failed for task ':{task}'.\n> File is missing.\n\n" for task in ("tax", "vat")
    )
    assert classify(job(step("./ci", new)), base=job(step("./ci", old)))["verdict"] != "upstream"


def test_an_exception_that_only_passes_on_another_is_not_shown(classify):
    output = traceback("KeyError: 'tea'") + traceback("RuntimeError: shard 3/4 failed!")
    assert texts(classify(job(step("./ci", output)))) == ["KeyError: 'tea'"]


def test_a_wrapper_that_is_not_shown_still_stands_in_the_way_of_an_excuse(classify):
    old = traceback("KeyError: 'tea'")
    new = old + traceback("RuntimeError: Signing the receipts failed")
    assert classify(job(step("./ci", new)), base=job(step("./ci", old)))["verdict"] != "upstream"


@pytest.mark.parametrize(
    "above", ["warning: no such aisle Q\n", "Aisle Q not found, skipping\n", f"no such aisle\n{CHATTER}"]
)
def test_a_wrapper_with_no_reason_beside_it_stays_the_headline(above, classify):
    judged = classify(job(step("./ci", above + traceback("RuntimeError: Signing the receipts failed"))))
    assert texts(judged) == ["RuntimeError: Signing the receipts failed"]


PROBES = {
    "cmake": "-- Performing Test HAVE_AVX\nFAILED: CMakeFiles/cmTC_1.dir/src.c.o\n"
    "cc: error: unrecognized command-line option '-mavx9'\nninja: build stopped: subcommand failed.\n"
    "-- Performing Test HAVE_AVX - Failed\n",
    "cmake-log": f"Change Dir: /shop/CMakeFiles/CMakeTmp\n{HEADER}Source file was:\n",
    "config-log": "configure:410: checking for tax in -ltax\n/usr/bin/ld: cannot find -ltax\n"
    "collect2: error: ld returned 1 exit status\nconfigure:432: result: no\n",
    "autoconf": "checking for tax.h... conftest.c:9:10: fatal error: tax.h: No such file or directory\n"
    "compilation terminated.\nno\n",
    "meson": f'Running compile:\nCode:\n#include <tax.h>\n{HEADER}Has header "tax.h" : NO\n',
    "setup": "_configtest.c:1:10: fatal error: tax.h: No such file or directory\n",
}


@pytest.mark.parametrize("probe", PROBES.values(), ids=PROBES)
def test_a_probe_of_the_compiler_is_no_failure(probe, classify):
    judged = classify(job(step("./ci", probe + NETWORK)))
    assert (texts(judged), judged["verdict"]) == ([NETWORK.strip()], "flaky")


def test_a_compile_error_after_a_probe_is_a_failure(classify):
    judged = classify(
        job(step("./ci", f"{PROBES['cmake']}-- Looking for tax.h\n-- Looking for tax.h - found\n{HEADER}{NETWORK}"))
    )
    assert (texts(judged)[0], judged["verdict"]) == (HEADER.splitlines()[0], "new")


def test_an_error_of_a_parallel_build_between_a_probes_question_and_answer_is_a_failure(classify):
    output = f"-- Performing Test HAVE_AVX\n{HEADER}-- Performing Test HAVE_AVX - Failed\n{NETWORK}"
    assert classify(job(step("./ci", output)))["verdict"] == "new"


def test_a_probe_counts_where_configuring_gave_up(classify):
    gave_up = "configure: error: libtax is required\n"
    old, new = (PROBES["config-log"].replace("find -ltax", f"find -l{name}") + gave_up for name in ("tax", "vat"))
    assert classify(job(step("./ci", new)), base=job(step("./ci", old)))["verdict"] != "upstream"


def test_an_error_that_the_install_lived_through_is_not_the_headline(classify):
    output = f"{HEADER}Successfully installed barcode-1.0\nStocktake failed: aisle C is out of balance\n"
    assert texts(classify(job(step("./ci", output)))) == [
        "Stocktake failed: aisle C is out of balance",
        HEADER.splitlines()[0],
    ]


@pytest.mark.parametrize(
    "afterwards",
    [
        "##[error]TypeError: Cannot read properties of null (reading 'pod')\n    at stop (hook.js:3:9)\n",
        "##[error]Error: read ECONNRESET\n",
        'Print service container logs: db\nFATAL:  role "root" does not exist\n',
    ],
)
def test_what_the_runner_prints_after_the_command_ended_is_no_failure(afterwards, classify):
    judged = classify(job(step("./ci", "aisle C is out of balance\n") + afterwards))
    assert texts(judged) == ["aisle C is out of balance"]
    assert judged["verdict"] != "flaky"


def test_a_crash_of_the_compiler_on_a_full_disk_follows_from_it(classify):
    output = (
        "LLVM ERROR: IO failure on output stream: No space left on device\n"
        "thread 'rustc' panicked at compiler/rustc_metadata/src/encoder.rs:4:9:\n"
        "curl: (56) Recv failure: Connection reset by peer\n"
    )
    assert [found["category"] for found in classify(job(step("./ci", output)))["findings"]] == ["network"]


def test_a_build_cache_that_went_away_is_transient(classify):
    output = (
        "sccache: error: failed to execute compile\n"
        "sccache: caused by: Failed to send data to or receive data from server\n"
        "sccache: caused by: Broken pipe (os error 32)\n"
        "error: could not compile `shop`\n"
    )
    assert classify(job(step("cargo build", output)))["verdict"] == "flaky"


@pytest.mark.parametrize(("section", "verdict"), [("get_sources", "flaky"), ("step_script", "new")])
def test_a_damaged_repository_is_transient_only_at_checkout(section, verdict, classify):
    log = (
        f"section_start:1:{section}\rWorking\nfatal: Unable to create '/builds/shop/.git/index.lock': File exists.\n\n"
        "Another git process seems to be running in this repository, e.g.\n"
        "remove the file manually to continue.\nERROR: Job failed: exit code 1\n"
    )
    assert classify(log)["verdict"] == verdict


def test_an_exception_that_the_step_long_outlived_ranks_below_a_later_error(classify):
    output = f"{traceback('KeyError: 1')}{CHATTER * 2}ERROR: docs/prices.md has no title\n"
    assert texts(classify(job(step("./ci", output)))) == ["ERROR: docs/prices.md has no title", "KeyError: 1"]


def test_a_clean_up_steps_failure_ranks_below_a_guess_in_the_work(classify):
    clean_up = "Post job cleanup.\n##[error]Input required and not supplied: path\n"
    judged = classify(job(step("./ci", "ERROR: docs/prices.md has no title\n"), clean_up))
    assert texts(judged) == ["ERROR: docs/prices.md has no title", "Input required and not supplied: path"]


def test_a_test_file_that_prove_skipped_is_no_guess(classify):
    output = (
        "t/till.t .. Dubious, test returned 1 (wstat 256, 0x100)\nt/printer.t .. skipped: lpr not found\nResult: FAIL\n"
    )
    assert texts(classify(job(step("prove", output)))) == output.splitlines()[:1]


@pytest.mark.parametrize(
    ("above", "verdict"), [("Fetching\n", "flaky"), ("remote: This repository is closed.\n", "unknown")]
)
def test_a_checkout_that_was_cut_short_is_transient_unless_the_host_said_why(above, verdict, classify):
    output = f"{above}fatal: the remote end hung up unexpectedly\n"
    log = f"section_start:1:get_sources\r\n{output}ERROR: Job failed: exit code 1\n"
    assert classify(log)["verdict"] == verdict


def headline(judged):
    return judged["findings"][0]


def action(output):
    return f"##[group]Run example/deploy@v1\nwith:\n##[endgroup]\n{output}"


@pytest.mark.parametrize(
    ("output", "reason"),
    [
        ("the version is not a number\n##[error]Validation failed\n", "the version is not a number"),
        ("##[error]Command failed: deploy\nConnecting\nError: no such site\n", "Error: no such site"),
        ("##[error]The following problems were found:\n- a.md has no title\n", "- a.md has no title"),
    ],
)
def test_an_actions_summary_gives_way_to_its_reason(output, reason, classify):
    assert texts(classify(job(action(output))))[0] == reason


@pytest.mark.parametrize(
    ("output", "title"),
    [
        (
            "Execution failed for task ':sign'.\n> Failed to read the key\n   > the password is wrong\n\n* Try:\n",
            "`:sign` failed: `the password is wrong`",
        ),
        (
            "Error: no settings\n\nCaused by:\n    0: could not read shop.toml\n    1: Permission denied\n",
            "`1: Permission denied`",
        ),
        (
            "check yaml.....Failed\n- hook id: check-yaml\n- exit code: 1\n\nmapping values are not allowed here\n",
            "The hook `check-yaml` failed: `mapping values are not allowed here`",
        ),
        ("Links are not supported\ntar: stdout: write error: Broken pipe\n", "`Links are not supported`"),
        ("Insufficient rights\nhttps://example.com/errors/4\n", "`Insufficient rights`"),
        ("The till timed out\nError: context canceled\n", "`The till timed out`"),
    ],
)
def test_the_title_gives_the_reason(output, title, classify):
    assert headline(classify(job(step("./ci", output))))["title"] == title


def test_two_wrappers_of_one_reason_are_two_failures_though_no_pattern_knows_them(classify):
    old, new = (job(step("./ci", f"ERROR: the {what} failed:\n  no such file\n")) for what in ("import", "export"))
    assert classify(new, base=old)["verdict"] != "upstream"


@pytest.mark.parametrize("between", ["1.2.0 is not published yet\n", CHATTER], ids=["says-so", "works-on"])
def test_a_404_that_the_script_expected_ranks_below_the_later_error(between, classify):
    asked = "npm error code E404\nnpm error 404  'shop@1.2.0' is not in this registry.\n"
    assert texts(classify(job(step("./ci", f"{asked}{between}Error: no token\n"))))[0] == "Error: no token"


def test_a_step_that_gathers_logs_after_a_failure_is_not_the_headline(classify):
    later = step("./dump-logs", traceback("FileNotFoundError: till.log"))
    assert texts(classify(job(step("./ci", "Error: the till is unhealthy\n"), later)))[0].endswith("is unhealthy")


def test_an_action_that_worked_on_after_an_error_line_does_not_explain_a_later_step(classify):
    earlier = action(f"##[error]the cache entry was ignored\n{CHATTER}")
    assert texts(classify(job(earlier, step("./ci", traceback("KeyError: 1")))))[0] == "KeyError: 1"


@pytest.mark.parametrize(
    ("script", "last", "is_shown"),
    [("make | tee log", "", True), ("make", "", False), ("make | tee log", "Error: tea has two prices\n", False)],
)
def test_a_silent_step_is_explained_by_one_that_passed_through_a_pipe(script, last, is_shown, classify):
    log = job(step(script, HEADER, failed=False), step("test -f till", last))
    assert (texts(classify(log))[0] == HEADER.splitlines()[0]) == is_shown
    assert not is_shown or classify(log, base=log)["confidence"] == "suspected"


GATEWAY = "could not get https://downloads.example.com/rates.zip: status code 504\n"


@pytest.mark.parametrize(
    ("output", "verdict"),
    [
        (GATEWAY + "Unpacking\n" + traceback("RuntimeError: Failed to download the rates"), "flaky"),
        (f"CMake Error at tax.cmake:3 (message):\n  {GATEWAY}\n", "flaky"),
        (f"thread 'main' panicked at build.rs:5:1:\n{GATEWAY}", "flaky"),
        (GATEWAY + "Error: tea has two prices\nFailed to download the rates\n", "new"),
        (GATEWAY + "Failed to validate the prices\n", "new"),
        (f"Error: Failed to fetch the prices: no column tax\n    at load (cart.js:4:9)\n{GATEWAY}", "new"),
        (GATEWAY + "Using the bundled rates\nSigning the receipts failed\n", "new"),
        (f"--- FAIL: TestRates (0.00s)\n    rates_test.go:9: {GATEWAY}FAIL\n", "new"),
        (f"CMake Error at tax.cmake:3 (message):\n  {GATEWAY}  The rate for tea is invalid\n\n", "new"),
    ],
)
def test_a_failed_download_behind_another_tools_error_is_transient(output, verdict, classify):
    assert classify(job(step("./ci", output)))["verdict"] == verdict


@pytest.mark.parametrize(
    ("output", "advice"),
    [
        ("ERROR: failed to solve: write /shop: no space left on device\nPruning\n", "free space"),
        ("curl: (22) The requested URL returned error: 401\n", "credentials"),
        ("curl: (22) The requested URL returned error: 404\n", "nothing is at that address"),
    ],
)
def test_the_advice_fits_the_error(output, advice, classify):
    assert advice in headline(classify(job(step("./ci", output))))["advice"]


@pytest.mark.parametrize(
    ("script", "file", "command"),
    [
        ("npx vue-tsc --noEmit", "cart.ts", "npx vue-tsc --noEmit"),
        ("make", "Cart.vue", "npx vue-tsc --noEmit"),
        ("npx tsc -b", "cart.ts", "npx tsc -b"),
        ("npx tsc -p tsconfig.app.json", "cart.ts", "npx tsc --noEmit -p tsconfig.app.json"),
    ],
)
def test_a_type_error_gets_the_compiler_that_the_job_ran(script, file, command, classify):
    output = f"{file}(2,7): error TS2322: Type 'string' is not assignable to type 'number'.\n"
    assert headline(classify(job(step(script, output))))["command"] == command


def test_a_file_that_died_under_nodes_runner_gives_way_to_its_error_and_still_counts(classify):
    missing = "Error: Cannot find module './rates'\n"
    cart, tax = (f"✖ test/{name}.js (55.03ms)\n  'test failed'\n" for name in ("cart", "tax"))
    old, new = (job(step("node --test", missing + CHATTER + died)) for died in (cart, cart + tax))
    assert texts(classify(old)) == [missing.strip()]
    assert classify(old, base=old)["verdict"] == "upstream"
    assert classify(new, base=old)["verdict"] != "upstream"
