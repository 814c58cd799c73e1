"""`triagebot backtest`: what the bot would have said on past pull requests, against what happened."""

import argparse

from ..insights.backtest import backtest
from ..render import insight_data, insight_pages
from . import console, report


def configure(parser: argparse.ArgumentParser) -> None:
    report.add_survey_options(parser)
    parser.add_argument("--format", choices=("text", "json", "markdown"), default="text", help="default: text")


def run(arguments: argparse.Namespace) -> int:
    with report.survey(arguments, look_back=True) as survey:
        found, form = backtest(survey), arguments.format
    console.show(insight_data.backtest_json(found) if form == "json" else insight_pages.backtest_page(found, form))
    report.warn_if_partial(found.coverage)
    return 0
