"""A comparison in words and grids."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from terazi.data.reading.dataset import Dataset
from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.cost_range import CostRange
from terazi.evaluation.departures import departures, sample_sentences
from terazi.evaluation.groups import GroupScores
from terazi.evaluation.importance import Importance
from terazi.evaluation.learning_curves import CurvePoint
from terazi.evaluation.rare_class import RareClass
from terazi.evaluation.referrals import referrals
from terazi.evaluation.validation_curves import ValidationCurve
from terazi.learners.catalog import BASELINE
from terazi.messages.document import Block, Grid, figure, number
from terazi.messages.errors import Notice
from terazi.messages.number_marks import localised
from terazi.messages.translation import N_, gettext, pgettext
from terazi.messages.wording import listing, sentences
from terazi.metrics.catalog import METRICS
from terazi.report.annotated_grid import AnnotatedGrid
from terazi.report.confusion import Counted, confusion_grid
from terazi.report.dataset import dataset_blocks
from terazi.report.evidence import evidence, expects_another_score
from terazi.report.groups import group_blocks
from terazi.report.labels import interval_label, metric_label
from terazi.report.model_names import glossary, meaning
from terazi.report.models import importance_grid
from terazi.report.policy import policy_blocks
from terazi.report.rare_class import rare_class_blocks
from terazi.report.shortlist import budget_blocks
from terazi.report.ties import equal_scorers
from terazi.report.validation import validation_blocks
from terazi.report.verdict import advice, as_verdict

BLANK_LINE = ""
_WITHOUT_BUDGET = N_("This matrix, and accuracy and F1, are of its decisions without a budget.")


@dataclass(frozen=True, eq=False)
class Findings:
    """What a comparison's text and page both tell. `picked` is the model to save and explain."""

    dataset: Dataset
    evaluation: Evaluation
    cost_range: CostRange | None
    rare_class: RareClass | None
    notices: Sequence[Notice]
    picked: str
    groups: GroupScores | None = None
    validation: Sequence[ValidationCurve] = ()

    def about(self) -> list[Block]:
        """The table, and how its rows are decided."""
        job = self.evaluation.job
        classes, policy = job.table.schema.classes, job.context.policy
        return [
            *dataset_blocks(self.dataset, policy.positive),
            *policy_blocks(policy, classes),
            *budget_blocks(job.context.top, policy, classes),
        ]

    def advice(self) -> list[str]:
        return advice(self.evaluation, self.cost_range, self.rare_class, self.notices)

    def grounds(self, *, on_a_page: bool = False) -> list[Block]:
        """What follows the advice, with the most technical last.

        On a page the ranking comes first, under its title, and itself says what each name means.
        """
        evaluation = self.evaluation
        others = "" if on_a_page else self._other_models()
        paragraphs = (
            evidence(evaluation, self.cost_range),
            sentences(*choice_sentences(evaluation), others, self._pick()),
        )
        rare = rare_class_blocks(evaluation, self.rare_class)
        ranking = [
            ranking_grid(evaluation),
            *_what_was_not_run(evaluation),
            *_what_is_counted(evaluation),
            *filter(None, paragraphs),
        ]
        return [*ranking, *rare] if on_a_page else [*rare, *ranking]

    def by_group(self) -> list[Block]:
        job = self.evaluation.job
        return group_blocks(self.groups, job.table.schema.classes, job.context.policy.positive)

    def _other_models(self) -> str:
        """Those that the advice has not introduced."""
        evaluation, verdict = self.evaluation, self.evaluation.verdict
        introduced = {verdict.recommended}
        if verdict.readable and verdict.recommended != BASELINE:
            introduced.add(verdict.readable.name)
        others = [name for name in evaluation.ranking if name not in introduced]
        return glossary((name, evaluation.job.learners[name]) for name in others)

    def _pick(self) -> str:
        if self.picked == self.evaluation.verdict.recommended:
            return ""
        message = gettext("As picked, the model to save and explain is {model}.")
        return message.format(model=self.picked)


def comparison_blocks(
    findings: Findings, curves: Mapping[str, list[CurvePoint]], importance: list[Importance]
) -> list[Block]:
    evaluation, name = findings.evaluation, findings.picked
    classes, title = evaluation.job.table.schema.classes, evaluation.scorer.metric.title
    counted: Counted = "repeated" if evaluation.scorer.design.repeats > 1 else "held-out"
    first, *rest = findings.advice()
    return [
        *findings.about(),
        BLANK_LINE,
        as_verdict(first),
        *rest,
        *findings.grounds(),
        confusion_grid(evaluation.confusion(name), classes, name, counted),
        *([gettext(_WITHOUT_BUDGET)] if evaluation.job.context.top else []),
        *findings.by_group(),
        *validation_blocks(findings.validation),
        *([curves_grid(curves, title)] if curves else []),
        *(
            [importance_grid(importance, title, len(evaluation.job.table.schema.used))]
            if importance
            else []
        ),
    ]


def _standings(evaluation: Evaluation) -> dict[str, str]:
    """Models that share the best score are all tied, and none is the best."""
    verdict = evaluation.verdict
    if verdict.caveat:
        return dict.fromkeys(
            equal_scorers(evaluation, verdict.best), pgettext("standing", "best score")
        )
    standings = dict.fromkeys((verdict.best, *verdict.tied), pgettext("standing", "tied"))
    if len(equal_scorers(evaluation, verdict.best)) == 1:
        standings[verdict.best] = pgettext("standing", "best score")
    standings |= dict.fromkeys(evaluation.stopped, pgettext("standing", "stopped"))
    return standings | {verdict.recommended: pgettext("standing", "recommended")}


def _what_was_not_run(evaluation: Evaluation) -> list[Block]:
    reasons = [each.reason for each in departures(evaluation) if each.expected]
    if not (notes := [*reasons, *sample_sentences(evaluation)]):
        return []
    return [sentences(*notes, gettext("A model that is named with --model runs in full."))]


def _what_is_counted(evaluation: Evaluation) -> list[Block]:
    policy, notes = evaluation.scorer.policy, []
    if policy.referral_cost is not None:
        notes.append(
            gettext(
                "Only the cost allows for the person. The other scores and the counts take the"
                " model's own class for every row, referred or not."
            )
        )
    if policy.prior is not None:
        notes.append(
            gettext("Rows are weighted to the shares of --prior, so counts have fractions.")
        )
    return [sentences(*notes)] if notes else []


def _referred_share(evaluation: Evaluation, name: str) -> list[str]:
    sent = referrals(evaluation.results[name].held_out, evaluation.scorer.policy)
    return [] if sent is None else [figure(sent.referred)]


def ranking_grid(evaluation: Evaluation) -> Grid:
    metric, standing = evaluation.scorer.metric, _standings(evaluation)
    others = [name for name in ("accuracy", "f1", "auc") if name != metric.name]
    fits = {
        "underfit": pgettext("model's fit", "underfit"),
        "fit": pgettext("model's fit", "fit"),
        "overfit": pgettext("model's fit", "overfit"),
        None: "",
    }

    def row(name: str) -> list[str]:
        tested = evaluation.holding(name)
        score = tested.score_of(name)
        return [
            name,
            standing.get(name, ""),
            figure(score.value),
            interval_label(score.interval),
            *(figure(tested.metric_of(name, other)) for other in others),
            *_referred_share(tested, name),
            figure(tested.train_score(name)),
            fits[tested.fit(name)],
        ]

    rows = [row(name) for name in evaluation.ranking]
    titles = [METRICS[name].title for name in others]
    caption = sentences(
        evaluation.job.resampling.description,
        gettext("They are ranked by {metric}:").format(metric=metric_label(metric)),
    )
    header = [
        gettext("model"),
        "",
        metric.title,
        gettext("95% interval"),
        *titles,
        *([] if evaluation.scorer.policy.referral_cost is None else [gettext("referred")]),
        gettext("in training"),
        "",
    ]
    marked = evaluation.ranking.index(evaluation.verdict.recommended)
    return AnnotatedGrid(header, rows, caption, 2, _ranking_notes(evaluation), marked)


def _ranking_notes(evaluation: Evaluation) -> dict[tuple[int, int], str]:
    """What each name means, and why the verdict seems to disagree with the table, if it does."""
    verdict, rows = evaluation.verdict, {name: row for row, name in enumerate(evaluation.ranking)}
    names, standings, scores = range(3)
    notes = {(row, names): meaning(evaluation.job.learners[name]) for name, row in rows.items()}
    if verdict.recommended in verdict.tied and len(equal_scorers(evaluation, verdict.best)) == 1:
        lead = gettext("but not shown to beat {model}").format(model=verdict.recommended)
        notes[rows[verdict.best], standings] = lead
    if expects_another_score(evaluation):
        both = gettext("as measured; expect {score} on new rows")
        notes[rows[verdict.recommended], scores] = both.format(score=figure(verdict.expected_score))
    return notes


def choice_sentences(evaluation: Evaluation) -> list[str]:
    choices = []
    for score in evaluation.scores:
        for setting, tally in evaluation.choices(score.name).items():
            target = evaluation.job.context.policy.target
            if setting != "threshold":
                won = [
                    f"{localised(str(value))} ({rounds}×)" for value, rounds in tally.most_common()
                ]
                message = gettext("{model} chose {setting} = {values}.")
                choices.append(
                    message.format(model=score.name, setting=setting, values=listing(won, 3))
                )
            elif target and score.name == evaluation.verdict.recommended:
                values = [float(str(value)) for value in tally]
                low, high = figure(min(values)), figure(max(values))
                message = gettext("{model} chose thresholds from {low} to {high}.")
                choices.append(message.format(model=score.name, low=low, high=high))
        if members := evaluation.members(score.name):
            weighted = [f"{name} ({number(weight, '.0%')})" for name, weight in members.items()]
            message = gettext("{model} is the weighted mean of {members}.")
            choices.append(message.format(model=score.name, members=listing(weighted)))
    return choices


def curves_grid(curves: Mapping[str, list[CurvePoint]], title: str) -> Grid:
    sizes = sorted({point.rows for points in curves.values() for point in points})
    rows = []
    for name, points in curves.items():
        cells = {each.rows: f"{figure(each.score)} ({figure(each.train_score)})" for each in points}
        rows.append([name, *(cells.get(size, "") for size in sizes)])
    caption = gettext("Held-out (and training) {metric} by the number of training rows:")
    return Grid(
        [gettext("model"), *(number(size, ",") for size in sizes)],
        rows,
        caption.format(metric=title),
    )
