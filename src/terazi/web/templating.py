"""What every template can use. All text is escaped, unless it passes through `trusted`."""

from collections.abc import Iterable

from flask import Flask
from markupsafe import Markup, escape

from terazi.messages import document, translation
from terazi.messages.errors import Notice
from terazi.messages.escaping import harmless
from terazi.messages.language import language_code, with_language_flag
from terazi.messages.wording import quote
from terazi.report import markup
from terazi.web import uploads


def prepare_templates(app: Flask) -> None:
    app.jinja_options = {"finalize": _as_text, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(
        gettext=translation.gettext,
        ngettext=translation.ngettext,
        pgettext=translation.pgettext,
        language_code=language_code,
        uploads=uploads,
        quote=quote,
        zip=zip,
    )
    app.jinja_env.filters.update(
        trusted=Markup,  # for HTML from terazi.report, which has escaped the users' text in it
        exact=escape,  # for a value that a form sends back, which must not be made `harmless`
        blocks=lambda blocks: Markup(markup.blocks(blocks)),
        warnings=_warnings,
        with_language_flag=with_language_flag,
        figure=document.figure,
        amount=document.amount,
    )


def _warnings(notices: Iterable[Notice]) -> Markup:
    from terazi.web.run_wording import reworded

    return Markup(markup.warnings([reworded(each) for each in notices]))


def _as_text(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup):
        return harmless(value)
    return value
