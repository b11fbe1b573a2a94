"""What new rows, and the model's score on them, should look like."""

import math
from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated

from msgspec import Meta, structs

from terazi.compute.arrays import Floats
from terazi.data.schema import Schema
from terazi.messages.translation import gettext
from terazi.modelfile.parts.series import Cuts
from terazi.modelfile.reader import LARGEST, Reader
from terazi.modelfile.records import BaseRecord, Member, Pending
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer
from terazi.models.drift import Profile
from terazi.models.trained import Promise
from terazi.models.value_range import ValueRange

Number = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]


class RangeRecord(BaseRecord, frozen=True):
    low: Number
    high: Number
    step: Annotated[float, Meta(ge=1e-250, le=LARGEST)]
    decimals: Annotated[int, Meta(ge=0, le=250)]


class ProfileRecord(BaseRecord, frozen=True):
    cuts: list[Cuts]
    shares: list[Member]
    ranges: tuple[RangeRecord | None, ...] = ()
    text_cuts: tuple[Cuts, ...] = ()
    text_shares: tuple[Member, ...] = ()
    group_size: Annotated[float, Meta(ge=1, le=2**31)] = 1.0
    prior_shares: tuple[Member, ...] = ()


class HeldOutRecord(BaseRecord, frozen=True):
    """`metric` is any text: a model must open whether or not this release knows its metric."""

    metric: str
    score: float
    interval: tuple[float, float] | None


class Record(BaseRecord, frozen=True):
    profile: ProfileRecord
    held_out: HeldOutRecord | None
    besides: tuple[HeldOutRecord, ...] = ()


def to_record(profile: Profile, promise: Promise | None, writer: Writer) -> Record:
    return Record(
        profile=ProfileRecord(
            cuts=[Cuts.write(cuts, writer) for cuts in profile.cuts],
            shares=[writer.array(shares) for shares in profile.shares],
            ranges=tuple(RangeRecord(**asdict(each)) if each else None for each in profile.ranges),
            text_cuts=tuple(Cuts.write(cuts, writer) for cuts in profile.text_cuts),
            text_shares=tuple(writer.array(shares) for shares in profile.text_shares),
            group_size=profile.group_size,
            prior_shares=tuple(writer.array(shares) for shares in profile.prior_shares),
        ),
        held_out=_held_out(promise),
        besides=tuple(filter(None, map(_held_out, promise.besides if promise else ()))),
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
        len(profile.cuts) == len(schema.numeric)
        and len(profile.shares) == len(schema.features)
        and len(profile.ranges) in (0, len(schema.numeric))
        and all(each.low < each.high for each in profile.ranges if each)
        and len(profile.text_cuts) == len(profile.text_shares) in (0, len(schema.texts))
        and len(profile.prior_shares) in (0, len(profile.shares) + len(profile.text_shares)),
        gettext("A column has no profile."),
    )
    band_counts = [each.length + 1 for each in profile.cuts]
    text_counts = [each.length + 1 for each in profile.text_cuts]
    value_counts = [*band_counts, *schema.level_counts]

    def read(members: Sequence[Member], counts: list[int]) -> list[Pending[Floats]]:
        pairs = zip(members, counts, strict=False)
        return [reader.distributions(member, 1 + count) for member, count in pairs]  # blanks first

    arrays = {
        "cuts": [each.read(reader) for each in profile.cuts],
        "shares": read(profile.shares, value_counts),
        "text_cuts": [each.read(reader) for each in profile.text_cuts],
        "text_shares": read(profile.text_shares, text_counts),
        "prior_shares": read(profile.prior_shares, value_counts + text_counts),
    }
    return lambda: Profile(
        **{name: [each() for each in pending] for name, pending in arrays.items()},
        ranges=[ValueRange(**structs.asdict(each)) if each else None for each in profile.ranges],
        group_size=profile.group_size,
    )


def promise_from_record(record: Record) -> Promise | None:
    if (held_out := record.held_out) is None:
        return None
    besides = tuple(Promise(**structs.asdict(each)) for each in record.besides)
    return Promise(**structs.asdict(held_out), besides=besides)
