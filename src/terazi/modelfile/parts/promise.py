"""What new rows, and the model's score on them, should look like."""

import math

from terazi.data.schema import Schema
from terazi.messages.translation import gettext
from terazi.modelfile.parts.series import Cuts
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import BaseRecord, Member, Pending
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer
from terazi.models.drift import Profile
from terazi.models.trained import Promise


class ProfileRecord(BaseRecord, frozen=True):
    cuts: list[Cuts]
    shares: list[Member]


class HeldOutRecord(BaseRecord, frozen=True):
    """`metric` is any text: a model must open whether or not this release knows its metric."""

    metric: str
    score: float
    interval: tuple[float, float] | None


class Record(BaseRecord, frozen=True):
    profile: ProfileRecord
    held_out: HeldOutRecord | None


def to_record(profile: Profile, promise: Promise | None, writer: Writer) -> Record:
    return Record(
        profile=ProfileRecord(
            cuts=[Cuts.write(cuts, writer) for cuts in profile.cuts],
            shares=[writer.array(shares) for shares in profile.shares],
        ),
        held_out=_held_out(promise),
    )


def _held_out(promise: Promise | None) -> HeldOutRecord | None:
    """An undefined score or interval promises nothing, and JSON has no number for it."""
    if promise is None or not math.isfinite(promise.score):
        return None
    is_defined = all(map(math.isfinite, promise.interval or ()))
    return HeldOutRecord(promise.metric, promise.score, promise.interval if is_defined else None)


def profile_from_record(record: Record, schema: Schema, reader: Reader) -> Pending[Profile]:
    profile = record.profile
    require(
        len(profile.cuts) == len(schema.numeric) and len(profile.shares) == len(schema.features),
        gettext("A column has no profile."),
    )
    value_counts = [*(each.length + 1 for each in profile.cuts), *schema.level_counts]
    cuts = [each.read(reader) for each in profile.cuts]
    shares = [
        reader.distributions(member, 1 + count)  # blanks come first
        for member, count in zip(profile.shares, value_counts, strict=True)
    ]
    return lambda: Profile(cuts=[each() for each in cuts], shares=[each() for each in shares])


def promise_from_record(record: Record) -> Promise | None:
    if (held_out := record.held_out) is None:
        return None
    return Promise(metric=held_out.metric, score=held_out.score, interval=held_out.interval)
