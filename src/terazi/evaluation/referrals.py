"""How many held-out rows go to a person, and how well the model decides the rest."""

from dataclasses import dataclass

from terazi.metrics.catalog import METRICS
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy


@dataclass(frozen=True)
class Referrals:
    """`referred` is a share of the rows. `accuracy_of_rest` is NaN if it is all of them."""

    referred: float
    accuracy_of_rest: float


def referrals(outcomes: Outcomes, policy: DecisionPolicy) -> Referrals | None:
    """None for a policy that never refers."""
    referred = policy.referred(outcomes.probabilities, outcomes.amounts)
    if referred is None:
        return None
    share = float(outcomes.weights[referred].sum() / outcomes.weights.sum())
    return Referrals(share, METRICS["accuracy"].value(outcomes.part(~referred), policy))
