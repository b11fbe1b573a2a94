"""The check of a model on new rows, in words and blocks."""

import math

from terazi.data.schema import Column
from terazi.evaluation.monitoring import Monitoring
from terazi.evaluation.promises import CALIBRATION, OVERCONFIDENCE, Measure
from terazi.evaluation.shift import LEAST_PSI, Part, Shift
from terazi.messages.document import Block, Grid, exact, figure, number
from terazi.messages.many_columns import first_columns
from terazi.messages.message import Numerals
from terazi.messages.positional import written_out
from terazi.messages.translation import N_, gettext, ngettext, pgettext
from terazi.messages.wording import quote, quoted, sentences
from terazi.report.groups import group_blocks
from terazi.report.labels import interval_label, metric_label, percent, score_label

MOST_COLUMNS_LISTED = 10
MOST_SHIFTS_TOLD = 5


def check_blocks(result: Monitoring) -> list[Block]:
    return [*verdict_paragraphs(result), *figure_blocks(result, MOST_COLUMNS_LISTED)]


def verdict_paragraphs(result: Monitoring) -> list[str]:
    if result.holds:
        headline = ngettext(
            "The model holds on this {count:,} row.",
            "The model holds on these {count:,} rows.",
            result.n_rows,
        )
    elif result.broken:
        headline = ngettext(
            "The model does not hold on this {count:,} row.",
            "The model does not hold on these {count:,} rows.",
            result.n_rows,
        )
    else:  # a shift fails the check, but does not show that the model has become worse
        headline = ngettext(
            "The check fails on this {count:,} row, which is unlike the training rows.",
            "The check fails on these {count:,} rows, which are unlike the training rows.",
            result.n_rows,
        )
    paragraphs = [
        headline.format(count=result.n_rows),
        _drift(result),
        _new_levels(result),
        _promise(result),
        _advice(result),
    ]
    return list(filter(None, paragraphs))


def _drift(result: Monitoring) -> str:
    if not (shifted := result.shifted):
        return gettext("No column has clearly shifted from the training rows.")
    count = ngettext(
        "{count:,} column has shifted from the training rows.",
        "{count:,} columns have shifted from the training rows.",
        len(shifted),
    ).format(count=len(shifted))
    told = [(each.column, each.most_changed) for each in shifted[:MOST_SHIFTS_TOLD]]
    return sentences(count, *(_change(column, part) for column, part in told if part))


_CHANGES = {
    "blank": N_("{column} is blank in {now} of these rows, against {before} in training."),
    "new": N_("{column} has a value that training never had in {now} of these rows."),
    "level": N_("{column} is {value} in {now} of these rows, against {before} in training."),
    "above": N_("{column} is above {value} in {now} of these rows, against {before} in training."),
    "up_to": N_("{column} is up to {value} in {now} of these rows, against {before} in training."),
}
_TEXT_CHANGES = {
    "above": N_(
        "{column} has over {value} words in {now} of these rows, against {before} in training."
    ),
    "up_to": N_(
        "{column} has up to {value} words in {now} of these rows, against {before} in training."
    ),
}
_BELOW = N_("{column} is below {value} in {now} of these rows, against {before} in training.")
_AT_LEAST = N_("{column} is at least {value} in {now} of these rows, against {before} in training.")
_EARLIER = N_("{column} is before {value} in {now} of these rows, against {before} in training.")


def _change(column: Column, part: Part) -> str:
    message, value = _CHANGES[part.kind], quote(str(part.value))
    if isinstance(part.value, float):
        rounded = float(f"{part.value:z.6g}") if abs(part.value) > 1e-300 else 0
        value = Numerals(written_out(exact(rounded)))
        if column.kind == "date":
            message, value = _EARLIER, column.spell(round(part.value))
        elif column.is_clock:
            value = column.spell(part.value)
        elif column.kind == "ordinal":
            value = quote(column.spell(part.value))
            if part.value < 0:  # the first cut lies just under the least rank
                message = _BELOW if part.kind == "up_to" else _AT_LEAST
        elif column.kind == "text":
            message, value = _TEXT_CHANGES[part.kind], str(int(part.value))
        elif part.kind == "up_to" and part.value < float(value):
            message = _BELOW
    return gettext(message).format(
        column=quote(column.name), value=value, now=percent(part.now), before=percent(part.before)
    )


def _new_levels(result: Monitoring) -> str:
    if not result.new_levels:
        return ""
    message = gettext("There are new values in {columns}, which the model treats as blanks.")
    return message.format(columns=quoted(result.new_levels))


def _promise(result: Monitoring) -> str:
    trained = result.trained
    if not trained.schema.classes:
        return gettext("It predicts a number, so only the columns were checked.")
    if not result.n_labelled:
        message = gettext("No row has its {target}, so only the columns were checked.")
        return message.format(target=quote(trained.schema.target))
    said = [_score(result.score)] if result.score else []
    if trained.promise is None:
        no_promise = gettext(
            "It carries no promise to compare that with, so the columns alone decide. A model saved"
            " by compare --save has one."
        )
        return sentences(*said, no_promise)
    if trained.policy.prior is not None:
        said.append(gettext("The rows are weighted to the prior's shares, as for the promise."))
    said += [_broken(each, result) for each in result.further if each.kept is False]
    if {each.kept for each in result.further if each.metric in CALIBRATION} == {True}:
        said.append(gettext("Its probabilities are still as well calibrated, within chance."))
    return sentences(*said)


def _score(measure: Measure) -> str:
    metric, promise = measure.metric, measure.promise
    if math.isnan(measure.score):
        message = gettext("Its {metric} cannot be worked out on these rows.")
    elif promise is None or measure.kept is None:
        message = gettext("Its {metric} is {score}.")
    elif not measure.kept:
        message = gettext("Its {metric} is {score}, clearly worse than the {promised} promised.")
    elif metric.sign * (measure.score - promise.score) >= 0:
        message = gettext("Its {metric} is {score}, which meets the {promised} promised.")
    else:
        message = gettext("Its {metric} is {score}, within chance of the {promised} promised.")
    promised = score_label(promise.score, metric) if promise else ""
    return message.format(
        metric=metric.title, score=score_label(measure.score, metric), promised=promised
    )


def _broken(measure: Measure, result: Monitoring) -> str:
    trained, is_high = result.trained, measure.score > 0
    if measure.metric not in CALIBRATION:
        return _score(measure)
    if measure.metric == OVERCONFIDENCE:
        if is_high:
            message = gettext("It is surer of itself than it is right, by {gap} points.")
        else:
            message = gettext("It is right more often than it expects, by {gap} points.")
    elif is_high:
        message = gettext("Its probabilities of {label} are too high, by {gap} points on average.")
    else:
        message = gettext("Its probabilities of {label} are too low, by {gap} points on average.")
    label = trained.schema.classes[trained.policy.positive or 0]
    return message.format(gap=figure(100 * abs(measure.score), 1), label=quote(label))


def _advice(result: Monitoring) -> str:
    if result.shifted:
        return gettext(
            "Check the units, spellings and blanks of what has shifted. If they are right, train"
            " again on rows like these."
        )
    if result.broken:
        return gettext(
            "Check that the classes are recorded as they were in training. If they are, train again"
            " on recent rows."
        )
    return ""


def figure_blocks(result: Monitoring, most_columns: int | None = None) -> list[Block]:
    blocks: list[Block] = [_measures_grid(result)] if result.measures else []
    shown = [
        each
        for place, each in enumerate(result.shifts)
        if each.shifted or most_columns is None or place < most_columns
    ]
    blocks.append(_drift_grid(list(first_columns(shown)[0]), len(result.shifts)))
    if result.new_levels:
        rows = [
            [column, quoted(levels, 3), number(sum(levels.values()), ",")]
            for column, levels in result.new_levels.items()
        ]
        header = [gettext("column"), gettext("new values"), gettext("rows")]
        first, note = first_columns(rows)
        blocks += [Grid(header, first, labels=2), *note]
    trained = result.trained
    return blocks + group_blocks(result.groups, trained.schema.classes, trained.policy.positive)


def _measures_grid(result: Monitoring) -> Grid:
    verdicts = {True: pgettext("a promise", "kept"), False: pgettext("a promise", "broken")}
    header = ["", gettext("now"), gettext("95% interval")]
    if result.trained.promise:
        header += [gettext("promised"), gettext("95% interval"), ""]
    rows = []
    for each in result.measures:
        title = metric_label(each.metric)
        if each.metric in CALIBRATION:
            title = gettext("{metric} (best at 0)").format(metric=each.metric.title)
        row = [title, figure(each.score), interval_label(each.interval)]
        if promise := each.promise:
            row += [
                figure(promise.score),
                interval_label(promise.interval) if promise.interval else "",
                "" if each.kept is None else verdicts[each.kept],
            ]
        rows.append(row + [""] * (len(header) - len(row)))
    caption = ngettext(
        "On the {count:,} row whose class is known:",
        "On the {count:,} rows whose class is known:",
        result.n_labelled,
    )
    return Grid(header, rows, caption.format(count=result.n_labelled))


def _drift_grid(shown: list[Shift], n_columns: int) -> Grid:
    rows = [
        [each.column.name, _status(each), "" if each.psi is None else figure(each.psi)]
        for each in shown
    ]
    caption = gettext(
        "How far each column has moved, by its population stability index (PSI). Below {least} is"
        " stable."
    ).format(least=LEAST_PSI)
    if len(shown) < n_columns:
        cut = gettext("These are the {count:,} that moved most, of {all:,}.")
        caption = sentences(caption, cut.format(count=len(shown), all=n_columns))
    return Grid([gettext("column"), "", gettext("PSI")], rows, caption, labels=2)


def _status(shift: Shift) -> str:
    if shift.psi is None:
        return pgettext("a column", "not checked")
    if shift.shifted:
        return pgettext("a column", "shifted")
    if shift.psi >= LEAST_PSI:
        return pgettext("a column's shift", "may be chance")
    if shift.column.kind == "date":
        return pgettext("a column", "stable; later dates are expected")
    return pgettext("a column", "stable")
