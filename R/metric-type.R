# An entry of `metric_types` for each metric, which any file may add to. Every
# metric is bounded from above as a loss, which is in [0, 1] unless `worst` says
# otherwise.
#
#   noun, claim   its words: see metric-words.R. The `full_noun` names its
#              settings. Without a `claim`, the sentence is made from that.
#   score      function(run, metric): a list of vectors with a value for each
#              row: its `loss`, and for a ratio whether it is `counted` in the
#              denominator. For `run`, see read_run().
#   limit      function(scores, delta, units, strata, metric), as
#              in bound_metric()
#   value      function(loss, metric): the metric at that loss
#   side       "upper" if that rises with the loss, or else "lower"
#   is_neutral whether neither end is the better one. Both are then claimed.
#   scale      "percent" or "number"
#   input      what the model must predict, or NULL for whatever it does.
#              That is then the `class_input` for a classifier.
#   needs      the setting that it cannot do without, or several to pick from
#   takes      the settings that it may have besides
#   classes_without_event   how many classes it can have without an `event`
#   empty      what an empty denominator means, in words
#   unanswered what becomes of an `NA` prediction, in words
#   skips_na   whether such a row drops out of the denominator
#   is_paired  whether its difference from a baseline's has a limit
#   takes_groups   whether it is a ratio of means, which clustered or weighted
#              rows can have too
#   mixes_classes  whether the classes' shares bear on it
#   constant   function(metric, outcomes), as best_constant(), or NULL if a
#              constant answer is no rival
#   beside     function(scores, units, metric): further columns for its row
#   is_zero_one    whether what it counts of a row is only ever 0 or 1
#   vote_rows  the rows on which it is a vote's error rate: TRUE for all, a
#              function(is_event) for some, or NULL if it is no such rate
metric_type <- function(noun, claim, score, side = "upper", limit = limit_ratio,
                        value = function(loss, metric) {
                          if (side == "upper") loss else 1 - loss
                        },
                        scale = "percent", input = "class", needs = NULL,
                        worst = 1, classes_without_event = Inf, empty = NULL,
                        full_noun = noun, is_paired = TRUE, takes = NULL,
                        unanswered = "as wrong", is_neutral = FALSE,
                        skips_na = FALSE, takes_groups = TRUE,
                        mixes_classes = takes_groups, beside = NULL,
                        constant = best_constant, class_input = "class",
                        vote_rows = NULL, is_zero_one = !is.null(vote_rows)) {
  as.list(environment())
}

# A share of the rows in which the event is, or is not, true or predicted.
event_type <- function(noun, claim, counted, empty, ...) {
  score <- function(run, metric) score_event(run, counted)
  metric_type(
    noun, claim, score, "lower",
    classes_without_event = 0, empty = empty, is_zero_one = TRUE, ...
  )
}

# The mean of what `losses(run, metric)` gives, which lies between the best and
# the worst of `ends(metric)`.
mean_type <- function(noun, claim, losses, ends, ..., scale = "number",
                      unanswered = "as the worst loss") {
  score <- function(run, metric) {
    loss <- scale_to_unit(losses(run, metric), ends(metric))
    list(loss = pmin(loss, 1, na.rm = TRUE))
  }
  metric_type(
    noun, claim, score,
    value = function(loss, metric) ends(metric)[1] + loss * diff(ends(metric)),
    scale = scale, unanswered = unanswered, ...
  )
}

# A measure of how the scores rank the event above the rest. Where they are all
# equal, it has the `tied_loss`.
rank_type <- function(noun, claim, limit, ..., tied_loss = 0.5) {
  metric_type(
    noun, claim, score_ranks, "lower", limit, ...,
    scale = "number", input = "prob", takes_groups = FALSE,
    classes_without_event = 2, empty = "the rows have just one class",
    unanswered = "as ranked wrongly",
    constant = function(metric, outcomes) list(loss = tied_loss)
  )
}

# The size that a `share` of the `errors(run)` stay within.
quantile_type <- function(noun, claim, errors, ...) {
  metric_type(
    noun, claim, function(run, metric) list(loss = errors(run)), ...,
    limit = limit_quantile, input = "numeric", worst = Inf, needs = "share",
    full_noun = paste("{share}", noun), is_paired = FALSE, takes_groups = FALSE,
    unanswered = "as infinitely far off", is_zero_one = TRUE
  )
}

up_to_cap <- function(metric) c(0, metric$cap)

sensitivity_type <- function(noun) {
  event_type(
    noun, "{subject} finds at least {bound} of the cases that are {event}",
    function(is_event, is_called) is_event, "no row is {event}",
    vote_rows = identity, constant = NULL
  )
}
