#' Test sets that are not a plain random sample
#'
#' How [certify()], [certify_metrics()] and [certify_threshold()] treat new rows
#' that were counted, weighted, sampled by class or split by strata. A column is
#' given by its name, or as a vector.
#'
#' | your rows | give |
#' |---|---|
#' | a table that sums up independent cases | `counts` |
#' | a sample with unequal chances | `weights` and `max_weight` |
#' | so many rows of each class, as in a case-control study | `prevalence` |
#' | a stratified split | the training rows as `data`, if the model lacks them |
#' | a split by rsample | the split as `newdata`, or the result of `last_fit()` |
#'
#' @section Counts and weights:
#' A row with a count is so many independent cases, and gets the limit of the
#' table written out in full. A `hardhat::frequency_weights()` column in a table
#' of predictions is taken as `counts`.
#'
#' Sampling weights say how much of the population a row stands for, and add no
#' information. `max_weight` is the largest that the design allows: one heavy
#' row that the sample happened to miss could change the metric. The AUC,
#' balanced accuracy, quantiles and thresholds take no weights.
#'
#' Where a model is judged on rows with frequency weights, whole rows went to
#' training or to the test set, so those are weights too. Without `max_weight`,
#' no row counts as more than the heaviest training row, and the sentence says
#' so. If a fit had case weights and the new rows have none, the sentence says
#' that every row counts alike.
#'
#' @section Prevalence:
#' `prevalence = c(bad = 0.02, good = 0.98)` gives the metric where the classes
#' have those shares. Of two classes, one is enough. The rows of each class must
#' be a random sample of it. It cannot be combined with `weights` or `groups`.
#'
#' @section Stratified splits:
#' A stratified test set has its classes in almost exactly the shares of the
#' whole data, and the learner knows those. The binomial limit can then fail
#' twice as often as it should, and with many rare classes half of the time. The
#' limit here allows for that. With two classes it is hardly wider. With more
#' strata it grows as they get rarer, and for a loss that is not 0 or 1, such as
#' the Brier score, it is at least twice as wide.
#'
#' An rsample split tells its strata. Otherwise the classes of the new rows, or
#' the quartiles of a numeric outcome, are counted beside those of the training
#' rows. If they look stratified, the wider of the two limits is reported, which
#' holds for either kind of split. If the training outcomes are unknown, the
#' certificate assumes a split without strata, and says so. `strata` names the
#' column that a split was stratified on, which `data` must have too, and
#' `strata = FALSE` says that there was none.
#'
#' Strata of the outcome have no bearing on a metric within one class, such as
#' the sensitivity, nor on the AUC of two classes. With strata of another column,
#' the AUC is limited only `by` that column, and a threshold not at all.
#'
#' The groups of a grouped split become `groups`. A split by time is refused.
#'
#' @section How the limits are found:
#' For two classes or strata, the test behind [bound_mean()] is applied to both
#' samples at once, for each pair of true means that their own limits at
#' `delta / 40` allow. After a split, the shares are known only from the labels
#' of all the rows, and each share is tested at a level that rises as it fits
#' those labels less.
#'
#' For more strata, four fifths of `delta` limit the loss at the test set's own
#' mix, and the rest limits the strata's shares from both sides. The loss is then
#' placed in the strata that the test set may show too little of. A stratum
#' without a test row counts as always wrong.
#'
#' @inheritSection certify Assumptions
#' @examples
#' sums <- data.frame(
#'   loan = c("bad", "bad", "good", "good"), n = c(170, 30, 10, 190),
#'   .pred_class = c("bad", "good", "bad", "good")
#' )
#' certify(sums, truth = loan, counts = n, strata = FALSE)
#' certify(sums, truth = loan, counts = n, prevalence = c(bad = 0.05))
#' @name certify_sampling
NULL

# The arguments that say how the rows were sampled.
sampling_arguments <- c(
  "counts", "weights", "max_weight", "prevalence", "strata"
)

# The `units` of the `judged` rows (see new_units()), their `strata` (see
# read_strata()), and the `provisos` that end the sentence.
read_sampling <- function(adapter, request, judged) {
  weighing <- read_weighing(adapter, request, judged)
  units <- new_units(judged$groups, weighing$counts, weighing$mass)
  strata <- if (is.null(request$prevalence)) {
    read_strata(adapter, request, judged, weighing)
  } else {
    name <- truth_name(request$truth, adapter$response)
    stated_strata(name, request, judged, weighing)
  }
  if (!is.null(strata$totals %||% strata$shares)) {
    units <- units %||% new_data_frame(n = length(strata$of))
    units$stratum <- strata$of
    units$tilt <- if (!is.null(strata$shares)) {
      (strata$shares / pmax(strata$sizes, 1))[strata$of]
    }
  }
  list(
    units = units, strata = strata,
    provisos = c(weighing$proviso, strata$proviso),
    is_weighed = length(weighing) > 0
  )
}

# The `counts` of the `judged` rows and the `name` of their column, or their
# weights as a `mass` of at most 1 and the `proviso` that says so.
read_weighing <- function(adapter, request, judged) {
  rows <- request$newdata
  given <- without_nulls(request[c("counts", "weights")])
  found <- frequency_column(rows)
  is_found <- length(given) == 0 && length(found) > 0
  if (is_found) {
    is_summed <- has_structure(adapter, "table") && is.null(request$max_weight)
    given[[if (is_summed) "counts" else "weights"]] <- found
  }
  if (length(given) == 2) {
    refuse_arguments(request, "counts", "Rows that were sampled with `weights`
      are the independent cases. Multiply each weight by its count.")
  }
  if (is.null(given[["weights"]])) {
    refuse_arguments(request, "max_weight", "It goes with `weights`.")
  }
  if (length(given) == 0) {
    return(list())
  }
  arg <- names(given)
  values <- plain_weights(given[[1]], rows, arg)[judged$kept %||% TRUE]
  name <- if (is_column_name(given[[1]], rows)) given[[1]]
  if (arg == "counts") {
    return(list(counts = check_counts(values, length(values)), name = name))
  }
  most <- request$max_weight
  cap <- if (is_found && is.null(most)) training_weight(adapter, request, name)
  weigh_rows(values, most, cap, name)
}

frequency_column <- function(rows) {
  is_frequency <- function(x) inherits(x, "hardhat_frequency_weights")
  if (is.data.frame(rows)) names(rows)[Position(is_frequency, rows, nomatch = 0)]
}

plain_weights <- function(x, rows, arg) {
  x <- column_or_vector(x, rows, nrow(rows), arg)
  if (inherits(x, "hardhat_case_weights")) unclass(x) else plain_column(x)
}

# The largest weight in training, which the new rows had no part in.
training_weight <- function(adapter, request, name) {
  rows <- request$data %||% adapter$training_rows
  if (is_column_name(name, rows) && nrow(rows) > 0) {
    max(plain_weights(name, rows, "data"), na.rm = TRUE)
  }
}

# The weights `values` are either at `most` so much, or count up to a `cap`.
weigh_rows <- function(values, most, cap, name) {
  if (is.null(most %||% cap)) {
    stop_pacbayes(c(
      "{.arg max_weight} is missing: how large could a row's weight be?",
      i = "The largest in these rows will not do, since a sample may miss the
           heaviest rows. Take it from the design.",
      i = "If each row stands for so many independent cases, give the column as
           {.arg counts}."
    ))
  }
  top <- check_positive(most %||% cap, arg = "max_weight")
  values <- check_numbers(
    values, 0, most %||% .Machine$double.xmax,
    allow_na = FALSE, arg = "weights",
    hint = "`max_weight` must be at least every weight that could occur."
  )
  list(mass = pmin(values / top, 1), proviso = paste0(
    "with the rows weighted", if (!is.null(name)) " by ", quote_typed(name),
    if (is.null(most)) paste(" up to", format_setting(cap))
  ))
}

# `what` has no limit for the weighted rows of this `sampling`.
refuse_weights <- function(sampling, what) {
  if (!is.null(sampling$units$mass)) {
    stop_pacbayes(c(
      "{what} has no limit for weighted rows.",
      i = "A model's own predictions have one for any mean or rate, such as the
           error, the sensitivity or the miss rate."
    ))
  }
}

# The strata that bear on a bound of voters or of draws, which has no proof for
# rows of uneven weight, nor for groups or other ratios within strata.
plain_strata <- function(sampling, metric) {
  if (sampling$is_weighed) {
    stop_pacbayes(c(
      "Rows with frequency weights can judge only the model as it is.",
      i = "Leave out {.arg target}, {.arg posterior} and {.arg prior}."
    ))
  }
  strata <- known_strata(sampling$strata, metric)
  is_ratio <- isFALSE(strata$is_class) &&
    is.function(metric_entry(metric)$vote_rows)
  if (is_ratio || !is.null(strata) && !is.null(sampling$units$group)) {
    stop_pacbayes(c(
      "With these strata, only the model as it is has a limit.",
      i = "Leave out {.arg target}, {.arg posterior} and {.arg prior}."
    ))
  }
  strata
}
