"""The library's messages that speak of a terminal, each with what a page says in its place.

A test fails if one of them is reworded in the library and not here.
"""

from terazi.messages.translation import N_

ON_A_PAGE = {
    # The verdict and the report
    N_("For a readable model, --pick {model}, which did no worse in the tests."): N_(
        "For a readable model, take {model}, which did no worse in the tests."
    ),
    N_("For a readable model, --pick {model}, which cost {gap} more a row in the tests."): N_(
        "For a readable model, take {model}, which cost {gap} more a row in the tests."
    ),
    N_("For a readable model, --pick {model}, which did {gap} worse in the tests."): N_(
        "For a readable model, take {model}, which did {gap} worse in the tests."
    ),
    N_("with {option}"): N_("with a dearer miss"),
    N_(
        "Recall is the share of {name} rows that it finds. Precision is how often it is right"
        " when it answers {name}. Average precision judges its ordering of the rows, and chance"
        " gives about {share}. The option makes a miss as costly as {cost} false alarms: put in"
        " your own figure."
    ): N_(
        "Recall is the share of {name} rows that it finds. Precision is how often it is right"
        " when it answers {name}. Average precision judges its ordering of the rows, and chance"
        " gives about {share}. The dearer miss costs as much as {cost} false alarms. To put in"
        " your own figure, change the question."
    ),
    N_("A model that is named with --model runs in full."): N_(
        "To run a model in full, change the question and tick your own choice of models."
    ),
    N_("Rows are weighted to the shares of --prior, so counts have fractions."): N_(
        "Rows are weighted to the classes' shares in use, so counts have fractions."
    ),
    N_(
        "These two rows are made up, each from the usual values of many rows. For a real one,"
        " use terazi explain MODEL DATA --row N."
    ): N_(
        "These two rows are made up, each from the usual values of many rows. For a real one,"
        " open the model, drop a file under 'New rows', and follow a row's number."
    ),
    N_(
        "It carries no promise to compare that with, so the columns alone decide. A model saved"
        " by compare --save has one."
    ): N_(
        "It carries no promise to compare that with, so the columns alone decide. A model that"
        " is downloaded from a result has one."
    ),
    N_(
        "These are held-out rows, but a threshold that you pick here by eye is flattered by"
        " them. To have one chosen fairly, give costs, {recall} or {precision}."
    ): N_(
        "These are held-out rows, but a threshold that you pick here by eye is flattered by"
        " them. To have one chosen fairly, change the question: give costs, or a recall or a"
        " precision to reach."
    ),
    # Warnings and refusals
    N_("Ctrl-C stops it; fewer rounds, rows or alternatives make it quicker."): N_(
        "Fewer rounds, rows or alternatives make it quicker."
    ),
    N_(
        "By default the positive class is {label}, so recall, precision and thresholds are"
        " about {label}. Give --positive {other} if they should be about {other}."
    ): N_(
        "By default the positive class is {label}, so recall, precision and thresholds are"
        " about {label}. If they should be about {other}, change the question."
    ),
    N_(
        "{share:.0%} of the tested rows repeat another row, so models can be tested on what"
        " they trained on. If they are true copies, remove them or give --group."
    ): N_(
        "{share:.0%} of the tested rows repeat another row, so models can be tested on what"
        " they trained on. If they are true copies, remove them, or choose 'Keep groups"
        " together' under the question's 'More options'."
    ),
    N_(
        "No model is shown to beat ignoring the columns. Check the --target, give costs if"
        " mistakes differ, or gather more rows or better columns."
    ): N_(
        "No model is shown to beat ignoring the columns. Check the class column, give costs if"
        " mistakes differ, or gather more rows or better columns."
    ),
    N_(
        "A validation curve needs a model with several values of just one setting, as in"
        " --model knn:k=1/5/15/45."
    ): N_(
        "A validation curve needs a model with several values of just one setting, such as"
        " knn:k=1/5/15/45. Type it under 'Models with settings'."
    ),
    N_("If each line is one case, as in a survey, give --weight-kind relative."): N_(
        "If each line is one case, as in a survey, say so on the table's page."
    ),
    N_("If they count identical rows, give --weight-kind counts."): N_(
        "If they count identical rows, say so on the table's page."
    ),
    N_("{source} (sheet {sheet}; --sheet picks another)"): N_("{source} (sheet {sheet})"),
    N_(
        "The encoding {encoding} has no {character}. Leave out --match-input, or write an .xlsx"
        " file."
    ): N_(
        "The encoding {encoding} has no {character}. Download the file for Excel, or as plain CSV."
    ),
    N_("--by gives no results, since no row has its class."): N_(
        "There are no results group by group, since no row has its class."
    ),
    N_(
        "This model reads the words in {columns}, which SQL cannot do. The nearest that can be"
        " exported is the same model, trained with --ignore for each column of text."
    ): N_(
        "This model reads the words in {columns}, which SQL cannot do. For a query, leave out"
        " each column of text on the table's page, and compare again."
    ),
    N_("{file} is not a terazi model file. Make one with train --save."): N_(
        "{file} is not a terazi model file. To get one, download the model from a result."
    ),
    # Reading a file where no buttons are offered, as for a table to test on
    N_("{source} is not plain text. If it is UTF-16, give --encoding {encoding}."): N_(
        "{source} cannot be read as text. Save it as UTF-8."
    ),
    N_(
        "{source} is not UTF-16 text with a byte-order mark. If it is UTF-16 without one, give"
        " --encoding utf-16-le."
    ): N_("{source} cannot be read as text. Save it as UTF-8."),
    N_(
        "{source} is not {encoding} text. Save it as UTF-8, or name its encoding: --encoding"
        " cp1254 (Turkish Windows), cp1252 (Western Windows) or utf-16."
    ): N_("{source} is not {encoding} text. Save it as {encoding}."),
    N_(
        "{place}: this looks like a row of data, not the columns' names. Give --no-header, or"
        " --header if they are names."
    ): N_("{place}: this looks like a row of data. Put the columns' names above it."),
    N_("Mend it, leave it out with --skip {line}, or name the --separator."): N_(
        "Mend it in the file."
    ),
    N_(
        "Give --missing {value} if it stands for a blank, --skip {line} if the row holds units or"
        " totals, or --nominal {column} for categories."
    ): N_("Correct it in the file, or leave the cell empty."),
    N_(
        "Give --missing {value} if it stands for a blank, or --nominal {column} for categories."
    ): N_("Correct it in the file, or leave the cell empty."),
    N_(
        "{place}: {value} in {column} is a limit, not a number. Write the number to use for it,"
        " or give --missing {value} for a blank or --nominal {column} for categories."
    ): N_(
        "{place}: {value} in {column} is a limit, not a number. Write the number to use for it,"
        " or leave the cell empty."
    ),
    N_(
        "{place}: {value} in {column} could have a decimal or a thousands mark. Give --decimal ."
        " or --decimal ,"
    ): N_(
        "{place}: {value} in {column} could have a decimal or a thousands mark. Say how numbers"
        " are written on the table's page."
    ),
    N_(
        "{place}: {value} in {column} could be read two ways. Give --dates day_first or --dates"
        " month_first."
    ): N_(
        "{place}: {value} in {column} could be read two ways. Write the dates with the year"
        " first, as in 2024-01-31."
    ),
    N_("Say which is meant with --decimal . or --decimal ,"): N_(
        "Write every number with the same decimal mark, and with no thousands marks."
    ),
    N_("Say which is meant with --dates day_first or --dates month_first."): N_(
        "Write the dates with the year first, as in 2024-01-31."
    ),
    N_(
        "{place}: the weight {weight} is not a whole number, so it cannot be a count. Correct it,"
        " or give --weight-kind relative."
    ): N_(
        "{place}: the weight {weight} is not a whole number, so it cannot be a count. Correct it,"
        " or choose relative weights on the table's page."
    ),
    N_(
        "{source} has counts that add up to more than the limit of {limit:,}. If they are not"
        " counts, give --weight-kind relative."
    ): N_(
        "{source} has counts that add up to more than the limit of {limit:,}. If they are not"
        " counts, choose relative weights on the table's page."
    ),
    N_("{column} is blank in every row, so --by finds no groups in it."): N_(
        "{column} is blank in every row, so it has no groups."
    ),
    # Workings
    N_("The whole working is over the limit of {limit:,} numbers. Use --steps for its start."): N_(
        "The whole working is over the limit of {limit:,} numbers, so only its start can be shown."
    ),
    N_("Add --all-steps to see the rest."): N_("To see the rest, choose 'Show every step'."),
    N_("The dots stand for more of the same. Add --all-steps to see the rest."): N_(
        "The dots stand for more of the same. To see the rest, choose 'Show every step'."
    ),
    N_("Add --all-steps to see the rest of a list that ends in …"): N_(
        "To see the rest of a list that ends in …, choose 'Show every step'."
    ),
    N_("For another model's, name it with --pick."): N_(
        "For another model's, change the question and tick only that model."
    ),
    N_(
        "The training of {model} has no working that fits on paper. For how it decides a case,"
        " use explain with --set and --steps."
    ): N_(
        "The training of {model} has no working that fits on paper. For how it decides a case,"
        " open the model and go to 'One case'."
    ),
    N_("To see how one tree chooses its splits, train cart with --steps."): N_(
        "To see how one tree chooses its splits, change the question and tick only cart."
    ),
    N_(
        "For backpropagation as it is worked on the board, give starting weights: --model"
        " mlp:hidden=2,start=random, or your own with colons between them."
    ): N_(
        "For backpropagation as it is worked on the board, give starting weights under 'Models"
        " with settings': mlp:hidden=2,start=random, or your own with colons between them."
    ),
    N_(
        "For the rule as it is worked on the board, give starting weights: --model"
        " perceptron:start=zeros, or your own as in start=0.3:0.3:0.4 with the threshold last."
    ): N_(
        "For the rule as it is worked on the board, give starting weights under 'Models with"
        " settings': perceptron:start=zeros, or your own as in start=0.3:0.3:0.4 with the"
        " threshold last."
    ),
    N_(
        "Its weights cannot be read one by one: explain a row, or ask for --importance on"
        " held-out rows."
    ): N_("Its weights cannot be read one by one. 'One case' shows how it decides a row."),
    N_(
        "Calibration then changes those probabilities, which cannot be followed by hand: explain"
        " a row to see the result."
    ): N_(
        "Calibration then changes those probabilities, which cannot be followed by hand. 'One"
        " case' shows the result for a row."
    ),
    # What is cut short
    N_(
        "Each word in {columns} adds a weight too. Those are too many to list: explain a row to"
        " see its own."
    ): N_("Each word in {columns} adds a weight too. 'One case' shows those of a row."),
    N_("Each word is a factor too. Those are too many to list: explain a row to see its own."): N_(
        "Each word is a factor too. 'One case' shows those of a row."
    ),
    N_(
        "These are only {shown:,} of its {total:,} weights, so they do not add up to a decision."
        " --json has them all, and explaining a row adds them up."
    ): N_(
        "These are only {shown:,} of its {total:,} weights, so they do not add up to a decision."
        " 'One case' adds them all up for a row."
    ),
    N_("--json, or to_dict() in Python, has them all."): N_("A page has no room for them all."),
    N_("{model}, its commonest mistakes (--json has all {count:,} classes):"): N_(
        "{model}, its commonest mistakes:"
    ),
    N_("{model} on held-out rows, its commonest mistakes (--json has all {count:,} classes):"): N_(
        "{model} on held-out rows, its commonest mistakes:"
    ),
    N_(
        "{model} on held-out rows, averaged over the repeats, its commonest mistakes (--json"
        " has all {count:,} classes):"
    ): N_("{model} on held-out rows, averaged over the repeats, its commonest mistakes:"),
    N_("The {shown} classes with the most mistakes, of {count:,} (--json has them all):"): N_(
        "The {shown} classes with the most mistakes, of {count:,}:"
    ),
    N_("These are the first {count:,} of {total:,} columns. --json has them all."): N_(
        "These are the first {count:,} of {total:,} columns."
    ),
    N_("These are the {shown} likeliest of {count:,} classes. The JSON has them all."): N_(
        "These are the {shown} likeliest of {count:,} classes."
    ),
    N_(
        "These are the first {shown} of {count:,} charts. terazi explain MODEL --output"
        " terms.pdf draws them all."
    ): N_("These are the first {shown} of {count:,} charts."),
    N_(
        "The statistics of the commonest values of {column}. The JSON has them for every value,"
        " and a blank or a new one has 0:"
    ): N_("The statistics of the commonest values of {column}. A blank or a new value has 0:"),
    N_(
        "The strongest terms come first, each at a few of its values. To add up a row whose"
        " values are not all here, explain that row. A picture (--output) or the JSON has the"
        " terms whole:"
    ): N_(
        "The strongest terms come first, each at a few of its values. 'One case' adds up any row:"
    ),
}
