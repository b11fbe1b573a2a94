"""The commands, in the order of `--help`. Each has a module and a function of its name."""

from terazi.messages.translation import N_

SUMMARIES = {
    "demo": N_(
        "Compare models on a real table of breast tumours, where a missed cancer costs most."
    ),
    "web": N_("Open the workbench in a browser: drop a table, and leave with decisions."),
    "compare": N_("Say which model is best, how sure that is, and what it costs."),
    "describe": N_("Say how each column was read, and how much it says about the class."),
    "train": N_("Train one model on all rows."),
    "predict": N_("Write a table's rows as CSV, each with its prediction and probabilities."),
    "explain": N_("Show a model, or the reason for one row's decision."),
    "check": N_("Say whether a model still holds on new rows. The exit code is 1 if not."),
    "export": N_("Write a model as a SQL query that scores a table in your database."),
    "score": N_("Judge predictions made by anything else."),
    "rank": N_("Rank models over several tables."),
    "network": N_("Query, learn, convert, sample and draw Bayesian networks."),
}
