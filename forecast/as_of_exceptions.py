"""The few ways in which a backtest knows more than a forecaster could have. The method page lists them."""

EXCEPTIONS = {
    "Revised economic figures": "Each figure enters on the day of its first release, but with its later, revised "
    "value.",
    "Estimated publication dates": "Where a file does not say when a poll came out, we take two days after its "
    "fieldwork ended, or four after its midpoint, and no later than election eve.",
    "Rebuilt poll averages": "The averages that stand in for raw polls before 2000, and those that measure how far "
    "campaigns drift, were computed by their publisher in 2020. The default model uses them only to "
    "learn from earlier elections; "
    "the published methods that we rebuild also take them as their polls.",
    "The eventual nominees": "The poll files up to 2020 keep only the match-up that came about, which matters for a "
    "forecast dated before the primaries ended.",
    "Undated money": "Campaign contributions come as one total for each cycle, and count as known on election eve. "
    "Only "
    "top-predictors and its relatives use them.",
    "Leave-one-out scores": "On the model comparison, these train on later elections too. They are always marked.",
    "The design itself": "The model’s form and its priors were chosen with these elections’ results already known.",
}
