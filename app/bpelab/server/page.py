"""Renders the page."""

from itertools import groupby

from bpelab._templates import modules_of, templates
from bpelab.bpe.options import CONVENTIONS
from bpelab.corpus.lesson import lesson
from bpelab.corpus.presets import presets
from bpelab.explain.options import MEANINGS
from bpelab.export.formats import FORMATS
from bpelab.formats.tokenizers.hub import MODELS
from bpelab.frames.timing import MERGE_SECONDS
from bpelab.practice.diagnosis import MISTAKES
from bpelab.practice.problems import LEVELS
from bpelab.practice.worksheets import MOST_VARIANTS, WRITERS
from bpelab.server.config import Bounds


def render_page(bounds: Bounds, classroom: bool) -> str:
    groups = groupby(presets().items(), key=lambda item: item[1].group)
    return (
        templates()
        .get_template("page.html")
        .render(
            standalone=False,
            preloaded=modules_of("js/entries/main.js"),
            classroom=classroom,
            lesson=lesson(),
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
