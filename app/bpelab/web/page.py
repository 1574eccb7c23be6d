"""Renders the page."""

from functools import cache
from itertools import groupby

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from bpelab._assets import asset_folder
from bpelab.bpe.options import CONVENTIONS
from bpelab.corpus.presets import presets
from bpelab.explain.options import MEANINGS
from bpelab.formats.tokenizers.hub import MODELS
from bpelab.practice.diagnosis import MISTAKES
from bpelab.practice.problems import LEVELS
from bpelab.practice.worksheets import MOST_VARIANTS, WRITERS
from bpelab.session.bounds import Bounds
from bpelab.session.exports import FORMATS
from bpelab.session.playhead import MERGE_SECONDS
from bpelab.web.assets import static_files


@cache
def _templates() -> Environment:
    loader = FileSystemLoader(asset_folder("templates"))
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def render_page(bounds: Bounds) -> str:
    groups = groupby(presets().items(), key=lambda item: item[1].group)
    return (
        _templates()
        .get_template("page.html")
        .render(
            styles=[name for name in static_files() if name.endswith(".css")],
            preset_groups=[(group, list(members)) for group, members in groups],
            conventions=CONVENTIONS,
            meanings=MEANINGS,
            formats=FORMATS,
            models=MODELS,
            mistakes=MISTAKES,
            levels=LEVELS,
            writers=WRITERS,
            most_variants=MOST_VARIANTS,
            merge_seconds=MERGE_SECONDS,
            bounds=bounds,
        )
    )
