#' Test sets that are not a plain random sample
#'
#' How [certify()], [certify_metrics()] and [certify_threshold()] treat new rows
#' that were counted, weighted, sampled by class, split by strata or only in
#' part labelled. A column is given by its name, or as a vector.
#'
#' | your rows | give |
#' |---|---|
#' | a table that sums up independent cases | `counts` |
#' | a sample with unequal chances | `weights` and `max_weight` |
#' | so many rows of each class, as in a case-control study | `prevalence` |
#' | a stratified split | nothing, or `data` if the model lacks its rows |
#' | a split by rsample | the split as `newdata`, or a `last_fit()` |
#' | a few true labels beside many cheap ones | `proxy` |
#'
#' @section Counts and weights:
#' A row with a count is so many independent cases, and gets the limit of the
#' table written out in full, but for the AUC of very many: see [metric()]. A
#' `hardhat::frequency_weights()` column in a table of predictions is taken as
#' `counts`, unless `data` has that column too.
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
#' rows. If they look stratified, or come from `last_fit()` on a split into
#' three, the wider of the two limits is reported, which holds for either kind
#' of split. If the training outcomes are unknown, the certificate assumes a
#' split without strata, and says so. `strata` names the column that a split was
#' stratified on, which `data` must have too, and `strata = FALSE` says that
#' there was none.
#'
#' Strata of the outcome have no bearing on a metric within one class, such as
#' the sensitivity, nor on the AUC of two classes. With strata of another
#' column, the AUC is limited only `by` that column, and a threshold not at all.
#'
#' The groups of a grouped split become `groups`. A split by time is refused.
#'
#' @section Cheap labels:
#' `proxy` has a cheap label for every row, such as an automatic judge's, and
#' the outcome is `NA` but for a few rows. Those must be picked at random, and
#' not for what the model or the judge said; a plain sign of that is refused.
#' The limit is about the true labels, however bad the cheap ones are. It takes
#' any mean or rate of a plain random sample.
#'
#' With \eqn{x} the loss against the true label and \eqn{y} that against the
#' cheap one, the labelled rows give the mean of \eqn{x - 0.8 y} and the others
#' that of \eqn{0.8 y}. Their sum gets the limit for two samples at four fifths
#' of `delta`, and the labelled rows alone get the rest. The smaller is
#' reported. It pays where the judge errs far less often than the model, and
#' otherwise costs some width: see `vignette("performance")`. The sensitivity,
#' specificity and F1 gain least, since the labels bear on their denominators
#' too.
#'
#' @section How the limits are found:
#' For two classes or strata, the test behind [bound_mean()] is applied to both
#' samples at once, for each pair of true means that their own limits at
#' `delta / 40` allow. After a split, the shares are known only from the labels
#' of all the rows, and each share is tested at a level that rises as it fits
#' those labels less.
#'
#' For more strata, four fifths of `delta` limit the loss at the test set's own
#' mix, and the rest limits the strata's shares from both sides. The loss is
#' then placed in the strata that the test set may show too little of. A stratum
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
  "counts", "weights", "max_weight", "prevalence", "strata", "proxy"
)

# The `units` of the `judged` rows (see new_units()), their `strata` (see
# read_strata()), the `provisos` that end the sentence, and what is `assumed`.
read_sampling <- function(adapter, request, judged) {
  weighing <- read_weighing(adapter, request, judged)
  is_summed <- any(weighing$counts > 1) && is.null(judged$groups)
  if (!is.null(judged$cases)) {
    weighing$counts <- judged$cases * weighing$counts %||% 1
  }
  units <- new_units(judged$groups, weighing$counts, weighing$mass)
  if (!is.null(request$proxy)) {
    units <- units %||% new_data_frame(n = length(judged$truth))
    units$is_labelled <- judged$is_labelled
  }
  strata <- if (is.null(request$prevalence)) {
    if (is.null(request$proxy)) read_strata(adapter, request, judged, weighing)
  } else {
    name <- truth_name(request$truth, adapter$response)
    stated_strata(name, request, judged, weighing)
  }
  if (!is.null(strata$totals %||% strata$shares)) {
    units <- units %||% new_data_frame(n = length(strata$of))
    units$stratum <- strata$of
    units$tilt <- stratum_tilts(strata, strata$of)
  }
  list(
    units = units, strata = strata,
    provisos = c(weighing$proviso, strata$proviso),
    is_weighed = length(weighing) > 0,
    assumed = c(
      if (is_summed) {
        "The counted cases were sampled one by one, and not as whole rows."
      },
      if (!is.null(request$proxy)) {
        "The rows with a true label were picked at random, from a sample that
         was not stratified."
      },
      strata_assumption(strata, request$metrics)
    )
  )
}
