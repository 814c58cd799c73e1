"""`triagebot backtest`: what the bot would have said on past pull requests, against what happened."""

import argparse

from ..insights.backtest import backtest
from ..render import insight_data, insight_pages
from . import console, options


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_survey_options(parser)
    parser.add_argument("--format", choices=("text", "json", "markdown"), default="text", help="default: text")


def run(arguments: argparse.Namespace) -> int:
    with options.survey(arguments, look_back=True) as survey:
        found, form = backtest(survey), arguments.format
    console.show(insight_data.backtest_json(found) if form == "json" else insight_pages.backtest_page(found, form))
    options.warn_if_partial(found.coverage)
    return 0
