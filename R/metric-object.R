#' Say which metric to certify
#'
#' Describes a metric for [certify()] and [certify_metrics()]. They also take it
#' by name, with any settings beside it: `metric = "recall", event = "bad"`.
#'
#' | `type` | needs | limit |
#' |---|---|---|
#' | `"error"`, `"accuracy"` | | upper, lower |
#' | `"sensitivity"` or `"recall"`, `"specificity"` | `event` | lower |
#' | `"precision"`, `"npv"`, `"f1"` | `event` | lower |
#' | `"balanced_accuracy"` | | lower |
#' | `"cost"` | `costs` | upper |
#' | `"selection_rate"` | `event` | both |
#' | `"net_benefit"` | probabilities, `event`, `threshold` | lower |
#' | `"brier"` | probabilities | upper |
#' | `"log_loss"` | probabilities, `cap` | upper |
#' | `"calibration_error"` | probabilities, `event` | upper |
#' | `"bias"` | probabilities and `event`, or numbers and `cap` | both |
#' | `"auc"`, `"gini"`, `"ks"` | scores; `event` for over two classes | lower |
#' | `"miss_rate"` | `tolerance` | upper |
#' | `"error_quantile"`, `"relative_error_quantile"` | `share` | upper |
#' | `"mae"`, `"rmse"`, `"mape"` | `cap` | upper |
#' | a function | `range` | upper |
#'
#' On new rows, `side` in [certify()] asks for the other limit, or for both.
#'
#' @section Names from yardstick:
#' These stand for the metric in brackets, and label the result:
#' `r document_aliases()`.
#'
#' A function of yardstick's stands for its name, and a `metric_set()` for its
#' members. They need the same settings as ours, since the first level is not
#' taken for the `event`. With over two classes, the `event` stands against the
#' rest, and there is no average over the classes. yardstick's other metrics are
#' refused, with the nearest one here. So are the results of `metric_tweak()`,
#' and the functions `mape()` and `miss_rate()`, which differ from ours.
#'
#' @section Definitions:
#' The estimates are those of the yardstick package. The Brier score is half the
#' sum of squares over the classes. Balanced accuracy is the mean of the
#' classes' recalls, which with over two classes is yardstick's macro `recall()`
#' and not its `bal_accuracy()`. In the AUC a tie counts a half, and a higher
#' score always stands for the event, so it can be below 0.5. The AUC and
#' thresholds take probabilities, or scores in any units.
#'
#' The selection rate is the share of cases that are called `event`. The net
#' benefit at a threshold \eqn{t} is the true positives per case, less
#' \eqn{t / (1 - t)} times the false positives. The Gini coefficient is twice
#' the AUC, less 1. `"ks"` is the largest lead of the sensitivity over the false
#' positive rate at any threshold: the one-sided statistic of [ks.test()].
#'
#' The bias is the mean of the prediction less the outcome. For an `event`, that
#' is its probability less 1 or 0, or calibration in the large. The calibration
#' error is the absolute bias within a bin of [certify_calibration()], averaged
#' over the cases. Its estimate is above 0 even for a perfect model.
#'
#' A relative error is the absolute error over the absolute outcome. The MAPE
#' and its `cap` are shares, so 0.5 is 50%, where yardstick has 50.
#'
#' No sample can bound the mean of a loss that has no ceiling. So log loss and
#' the mean errors of numbers need a `cap`, and the estimate and the limit are
#' both about the capped loss. A high cap widens the limit by about
#' `3 * cap / n`.
#'
#' An `NA` prediction takes the worst loss. A `baseline`'s takes the best where
#' the model is to be shown better. For precision and npv it is in no
#' denominator, and for the selection rate and the bias it counts against each
#' limit. A denominator without rows gives no estimate and the trivial limit,
#' with a warning.
#'
#' An outcome that is none of the model's classes, such as "pending", might be
#' the `event` or not. Its row counts against each limit, as an event and as a
#' non-event alike. So it does for a function, and for `costs` that have no row
#' for it. Otherwise it is a class of its own, which the model gets wrong. The
#' certificate says how many such rows there are.
#'
#' @section A constant answer:
#' A certificate says so where one answer for every case does as well, on the
#' rows in hand, as its unfavourable limit. The model is then not shown to be of
#' any use. For numbers, some thirty round answers are tried, and after
#' [cross_vote()] that takes `data`. There is no such note for differences, for
#' a function, or for metrics in which a constant can always be perfect, such as
#' the sensitivity.
#'
#' @section How the limits are found:
#' Most of these metrics are a mean, or a ratio of two means, and get the limit
#' of [bound_mean()]. For a ratio of counts, such as precision, that is
#' [bound_test_set()] on the rows in the denominator. F1 is a function of such a
#' ratio. With `groups`, both means are first taken within each group.
#'
#' The balanced accuracy of two classes has the limit for two samples of
#' [certify_data]. For more classes, and for the AUC, the rows are dealt at
#' random into blocks that each have every class. The blocks' scores are
#' independent, so a deal has the limit of [bound_mean()]. Of many deals, the
#' one at a fixed rank is reported: if that is their median, they share `delta`
#' as if there were two, since it fails only if half of them do. The deals use
#' the package's own random numbers. Another order of the rows moves the limit a
#' little, and counts in `tries`. A class without a row has a recall of 0.
#'
#' From some hundreds of rows per class, the AUC gets fewer and larger blocks,
#' by a rule in the classes' sizes alone. A large block is unlikely to be very
#' bad (Hoeffding, 1963), which narrows the limit further. It stays wider than
#' DeLong's, an approximation that fails too often with few events or an AUC
#' near 1: see `vignette("performance")`. With unknown outcomes, the AUC's limit
#' is proved for them as non-events; its further allowance for them as events is
#' checked by simulation.
#'
#' Counted cases are not dealt if they are over 2e7 in all, or over 2e5 in every
#' class. They get [kl_inverse()] for as many cases as the smallest class has.
#'
#' The lower limit of `"ks"` allows each class's distribution function Massart's
#' one-sided deviation at `delta / 2`. The upper one is Hoeffding's.
#'
#' The calibration error is a mean error in which each bin has its true sign, so
#' its limit is the largest over all patterns of signs. That comes from a
#' product of bets on the rows, which can be maximised bin by bin. A stratified
#' split adds the uncertainty of the strata's shares.
#'
#' The error quantile's limit is the \eqn{k}-th smallest absolute error, for the
#' least \eqn{k} with
#' \eqn{\Pr(\mathrm{Binomial}(n, share) < k) \ge 1 - \delta}{Pr(Binomial(n,
#' share) < k) >= 1 - delta}. It needs no cap. Quantiles, metrics of ranks,
#' balanced accuracy and the calibration error take no `groups` or `weights`.
#'
#' @section Assumptions:
#' The metric and its settings are fixed without looking at the rows that judge
#' the model. [certify_threshold()] picks a threshold on those rows.
#'
#' @param type A string from the table, a name or function of yardstick's, or a
#'   `function(truth, estimate)` that gives each row's loss from that row alone.
#'   That gets two factors with the same levels, or two numeric vectors for a
#'   regression. With an `event` and no `threshold`, `estimate` is the event's
#'   probability.
#' @param event One class's label. It is never guessed. With more than two
#'   classes, it stands against all the rest.
#' @param threshold `NULL` for the model's own labels, or one finite number, in
#'   \[0, 1\] for probabilities. The label is then `event` where its probability
#'   or score is at least that, and otherwise the likeliest other class. A net
#'   benefit may have several, which make a decision curve.
#' @param costs A numeric matrix with the true classes as row names and the
#'   predicted ones as column names. Where its dimensions have names such as
#'   `predicted` and `truth`, as confusion matrices do, those say which is
#'   which.
#' @param tolerance One positive number: the largest absolute error that is not
#'   a miss.
#' @param share One number in (0, 1): the share of the absolute errors that are
#'   at most the bound.
#' @param cap One positive number. No absolute error, or log loss of a row,
#'   counts as more.
#' @param range Two numbers: the lowest and the highest loss that the function
#'   can give. A loss outside them is an error.
#' @param breaks `NULL`, or the edges of the calibration error's bins, as in
#'   [certify_calibration()].
#' @return A list of class `pacbayes_metric`, with these arguments as fields.
#' @seealso `vignette("validation-report")`.
#' @examples
#' set.seed(1)
#' rows <- data.frame(x = rnorm(4000))
#' rows$loan <- factor(ifelse(rows$x + rnorm(4000) > 2, "bad", "good"))
#' fit <- glm(loan ~ x, binomial, rows[1:2000, ])
#' test <- rows[2001:4000, ]
#' certify(fit, newdata = test, metric = "brier")
#' finds <- metric("sensitivity", event = "bad", threshold = 0.05)
#' certify(fit, newdata = test, metric = finds)
#'
#' costs <- rbind(bad = c(bad = 0, good = 10), good = c(bad = 1, good = 0))
#' format(certify(fit, newdata = test, metric = metric("cost", costs = costs)))
#' @export
metric <- function(type, event = NULL, threshold = NULL, costs = NULL,
                   tolerance = NULL, share = 0.9, cap = NULL, range = NULL,
                   breaks = NULL) {
  check_given(type)
  settings <- list(
    event = event, threshold = threshold, costs = costs, tolerance = tolerance,
    share = if (!identical(share, 0.9)) share, cap = cap, range = range,
    breaks = breaks
  )
  new_metric(type, settings, "type")
}

# `arg` is the argument that gave the `type`.
new_metric <- function(type, settings = list(), arg = "type") {
  named <- read_metric_name(type, arg)
  type <- named$type
  settings <- without_nulls(settings)
  if (endsWith(type, "_quantile")) settings$share <- settings$share %||% 0.9
  check_setting_names(type, names(settings))
  check_thresholds(type, settings$threshold)
  fields <- lapply(rlang::set_names(names(setting_checks)), function(name) {
    value <- settings[[name]]
    if (!is.null(value)) setting_checks[[name]](value)
  })
  new_object(c(named[1], fields, named[-1]), "metric")
}

# A `metric` argument. Of the `settings` that came beside it, it gets those that
# it takes and lacks. One that has its `input` has been read already.
as_metric <- function(x, settings = list(), arg = "metric") {
  if (is.list(x) && "input" %in% names(x)) {
    return(x)
  }
  own <- NULL
  if (inherits(x, "pacbayes_metric")) {
    x <- upgrade(x, "metric", arg)
    own <- without_nulls(unclass(x)[names(setting_checks)])
    x <- x[["loss"]] %||% x[["alias"]] %||% x[["type"]]
  } else if (!is.character(x) && !is.function(x)) {
    stop_argument(arg, "a name or a result of `metric()`", x)
  }
  type <- read_metric_name(x, arg)$type
  taken <- settings_taken(type, names(c(own, settings)))
  new_metric(x, c(own, settings[intersect(names(settings), taken)]), arg)
}

# The `type` of metric that `x` names or is the function for, with the user's
# `loss`, or the `alias` by which yardstick knows it.
read_metric_name <- function(x, arg) {
  ours <- setdiff(ls(metric_types), unnamed_types)
  if (is_yardstick(x)) {
    x <- yardstick_name(x, arg)
    ours <- setdiff(ours, unlist(yardstick_others))
  } else if (is.function(x)) {
    return(list(type = "custom", loss = x))
  }
  known <- c(rlang::set_names(ours), yardstick_aliases)
  if (!rlang::is_string(x, names(known))) stop_metric_name(x, known, arg)
  c(list(type = known[[x]], loss = NULL), alias = setdiff(x, ours))
}

# These belong to a function of the user's, or to one verb.
unnamed_types <- c("custom", "event_rate", "decided_error", "share", "coverage")

stop_metric_name <- function(x, known, arg) {
  hint <- paste0("Those are ", toString(quote_labels(unique(known))), ".")
  if (rlang::is_string(x)) {
    refuse_yardstick(x)
    distance <- utils::adist(label_keys(x), names(known))
    if (min(distance) <= 1 + nchar(x, "bytes") / 4) {
      hint <- sprintf("Did you mean \"%s\"?", names(known)[which.min(distance)])
    }
  }
  stop_argument(arg, "the name of a metric", x, hint)
}

metric_name <- function(metric) metric$alias %||% metric$type

# What the model must predict: "class", "prob" or "numeric". It is NULL for a
# user's function that takes what the model gives.
metric_input <- function(metric) {
  input <- metric[["input"]] %||% metric_entry(metric)$input
  if (!is.null(metric$threshold) || is.null(input) && !is.null(metric$event)) {
    return("prob")
  }
  input %||% if (!is.null(metric$cap)) "numeric"
}

metric_entry <- function(metric) metric_types[[metric$type]]()

default_side <- function(metric) {
  entry <- metric_entry(metric)
  if (entry$is_neutral || !is.null(metric$reference)) "both" else entry$side
}

# Whether it is taken less a baseline's, or less a `reference` subgroup's.
is_difference <- function(metric) {
  isTRUE(metric$is_compared) || !is.null(metric$reference)
}

#' @rdname metric
#' @param x A result of `metric()`.
#' @param ... Must be empty.
#' @export
print.pacbayes_metric <- function(x, ...) {
  x <- as_metric(x, arg = "x")
  writeLines(paste0(
    "Metric: ", metric_label(x), "; limited from ",
    c(upper = "above", lower = "below", both = "both sides")[[default_side(x)]]
  ))
  if (!is.null(x$costs)) print(x$costs)
  invisible(x)
}
