"""The evolution of a list of rules."""

from terazi.compute.arrays import Array
from terazi.learners.genetic.rules import GeneticRulesTrace
from terazi.messages.abridging import Extent, cut_note
from terazi.messages.document import Grid
from terazi.messages.equations import decimal
from terazi.messages.translation import gettext
from terazi.working.training._generations import Search
from terazi.writers.explanation import Explanation
from terazi.writers.rule_syntax import condition_text

MOST_GENES = 16


def working(trace: GeneticRulesTrace, extent: Extent) -> Explanation:
    search = Search(trace.lineage, trace.fittest, trace.price, _rules, extent)
    genes = search.genes_shown()
    meanings = {
        gene: condition_text(trace.pool[gene - 1], trace.schema)
        for gene in sorted(extent.first(genes, MOST_GENES))
    }
    method = gettext(
        "A genome is a list of rules, with | between them. A rule is genes joined by &, or - if it"
        " is empty. A row goes to the first rule that it meets, and a rule's rows decide its class."
        " The fitness is the {metric} on the training rows, negated if lower is better, less"
        " {price} for each gene."
    ).format(metric=trace.metric, price=decimal(trace.price))
    legend = Grid(
        [gettext("gene"), gettext("condition")],
        [[str(gene), meaning] for gene, meaning in meanings.items()],
        gettext("Each gene stands for a condition:"),
        labels=2,
    )
    note = gettext("These are {shown:,} of the {total:,} genes below.")
    facts = {"genes": [{"gene": gene, "condition": text} for gene, text in meanings.items()]}
    opening = [method, legend, *cut_note(note, len(meanings), len(genes))]
    return Explanation(opening, facts) + search.working()


def _rules(genome: Array) -> str:
    return "|".join("&".join(str(gene) for gene in rule if gene) or "-" for rule in genome)
