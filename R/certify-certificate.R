#' Certificates
#'
#' The result of [certify()], [certify_metrics()], [certify_calibration()],
#' [certify_threshold()] and [certify_sets()]: one or more limits that hold
#' together. It prints its claim, what was observed, and the assumptions that
#' are particular to the call. `summary()` has the terms of each bound and every
#' assumption. A printed limit is rounded away from the estimate, and the
#' confidence down. In R Markdown and Quarto, a certificate in inline code
#' becomes its sentence, and one in a chunk a block quotation. That lists every
#' assumption, unless the chunk option `pacbayes.assumptions` is `FALSE`.
#'
#' @section Fields:
#' These have a value for each limit. After `certify_threshold()`, they are
#' about the rate that you did not give.
#'
#' * `metric`: the `type` of the [metric()], `"custom"` for a function, or the
#'   name that you gave it.
#' * `subgroup`: its label, or `"all"`.
#' * `lower`, `upper`: with probability `1 - delta`, the true metric lies
#'   between these, in its own units. A side that is not claimed holds the end
#'   of the metric's range.
#' * `side`, `bound`: `"upper"` or `"lower"`, and that limit. With `"both"`, it
#'   is the unfavourable end, or `upper` where neither end is.
#' * `verdict`: what a difference is shown to be. That is `"better"` or
#'   `"worse"` than a baseline, `"higher"` or `"lower"` for a gap, a selection
#'   rate or a bias, or else `"neither"`. It is `NA` for what is no difference.
#' * `estimate`: the metric on the rows in hand. For a forest that is its
#'   out-of-bag estimate, and for [cross_vote()] the cross-validated one. It is
#'   `NA` where there is none.
#' * `n`: the rows, or groups, behind the bound: for a rate, those in its
#'   denominator. Where voters were judged on different rows, it is the fewest
#'   that any of them had.
#' * `risk`: the empirical loss that went into the bound, which for a mean is
#'   rescaled to \[0, 1\]. For a bound on a vote that is the voters' mean error,
#'   not the error of the vote.
#' * `divergence`: the Kullback-Leibler divergence paid for learned weights. A
#'   vote's margin bound has a risk and a divergence of its own, in `margin`.
#' * `method`: the name of the bound reported.
#' * `unanswered`: how many predictions were `NA`, and so took the worst loss.
#'
#' These are about the whole:
#'
#' * `delta`, `tries`, `target`, `reference`: as given.
#' * `metrics`, `arguments`: what a [risk_monitor()] needs to judge new rows
#'   alike.
#' * `bounds`, `estimates`: those of every limit, named by metric.
#' * `candidates`: a named vector of all the bounds that hold together.
#' * `posterior`: the weights of the voters or draws, the Gaussian of a linear
#'   model, or `NULL` for any other single model.
#' * `parameters`: the certified draw from a [gibbs_posterior()].
#' * `size`: for a single model on new rows, the number of those rows or groups.
#' * `dropped`: how many incomplete rows were left out.
#' * `is_overlap_checked`: `TRUE` if `newdata` or `unlabelled` was compared with
#'   every training row, and `FALSE` if not, which is then printed under the
#'   claim. It is `NA` where there was neither.
#' * `provisos`: the clauses on weights or a prevalence that end the sentence.
#' * `notes`, `assumptions`: the remarks and all the assumptions, as strings.
#' * `event`, `threshold`, `tolerance`, `share`, `cap`: the settings of a single
#'   metric, where it has them. With a `tolerance`, `miss_rate` is the
#'   `estimate` again.
#'
#' A certificate is a plain list. It keeps its model without the training rows,
#' unless the predictions need them or your own code may read them: see
#' `predictor` in [certify()], and [model_adapter()].
#'
#' @param x,object A certificate.
#' @param newdata A data frame or matrix of rows to predict. For a certificate
#'   of [votes()], the voters' predictions, rows by voters.
#' @param ... Ignored by `print()`, `format()` and `as.data.frame()`. Otherwise
#'   it must be empty.
#' @return `predict()` runs the very predictor that is certified. It gives a
#'   factor with the training levels, a vector of numbers, or where every metric
#'   is one of probabilities a matrix of them; for a Gibbs posterior, whatever
#'   its `predictor` does, and after [certify_sets()] a data frame. Metrics at
#'   different thresholds have no one predictor. `augment()` adds the
#'   predictions to `newdata` as `.pred_class`, `.pred` or `.pred_<class>`.
#'
#'   `format()` gives the claim as one string.
#'
#'   `tidy()` gives a row for each limit, with its `subgroup`, `metric`,
#'   `estimate`, `lower`, `upper`, `n`, `method` and share of `delta`. A net
#'   benefit adds its `threshold` and the observed benefit of `treat_all`.
#'   `as.data.frame()` has `metric`, `estimate`, `bound`, `side`, `n`, the whole
#'   `delta`, the `sentence`, `subgroup`, `lower` and `upper`. `x[i, ]` is the
#'   certificate of some of those rows. `glance()` gives one row, with `NA` for
#'   what differs among the limits.
#'
#'   `autoplot()` gives a ggplot of the estimates and their limits, which
#'   `plot()` draws.
#' @examples
#' set.seed(1)
#' rows <- data.frame(x = rnorm(600))
#' rows$sick <- rows$x + rnorm(600, sd = 0.3) > 0
#' fit <- glm(sick ~ x, binomial, rows[1:300, ])
#' certificate <- certify(fit, newdata = rows[301:600, ])
#' format(certificate)
#' summary(certificate)
#' tidy(certificate)
#' predict(certificate, data.frame(x = c(-1, 1)))
#' plot(certificate)
#' @name certificate
NULL

# `found` is from new_finding().
new_certificate <- function(request, found) {
  table <- vctrs::vec_rbind(!!!lapply(unname(found$limits), new_data_frame, 1L))
  if (!isTRUE(sum(table$delta) <= request$delta_per_try * (1 + 1e-9))) {
    stop_pacbayes(
      "The limits' shares of {.arg delta} sum to {sum(table$delta)}, which is
       more than the {request$delta_per_try} that they have."
    )
  }
  metric <- request$metrics[[1]]
  rows <- request$newdata %||% request$data
  details <- c(found$details, if (length(request$metrics) == 1) {
    is_miss_rate <- metric$type == "miss_rate" && !is_difference(metric)
    settings <- metric[c("event", "threshold", "tolerance", "share", "cap")]
    c(settings, list(miss_rate = if (is_miss_rate) table$estimate))
  }, list(
    metrics = keep_values(request$metrics),
    arguments = without_nulls(c(
      Filter(function(x) is_column_name(x, rows), request["truth"]),
      lapply(request[c("groups", "counts")], group_column, rows),
      request[c("estimate", "scale", "max_weight")]
    ))
  ))
  details <- details[lengths(details) > 0 & !duplicated(names(details))]
  seen <- request_seen(request$adapter, request, found$is_fitted)
  fields <- list(
    delta = request$delta, tries = request$tries, target = request$target,
    dropped = as.double(found$dropped), is_compared = metric$is_compared,
    by = if (is_column_name(request$by, request$newdata)) request$by,
    reference = metric$reference,
    provisos = sampling_provisos(found$sampling, request$adapter),
    is_overlap_checked = found$is_checked %||% NA,
    assumptions = all_assumptions(found, table$unit[1], request),
    posterior = found$posterior, predictor = found$predictor,
    prediction = found$type, origin = new_origin(request$adapter, seen, rows)
  )
  with_limits(new_object(c(fields, details), "certificate"), table)
}

sampling_provisos <- function(sampling, adapter) {
  is_unweighed <- adapter$has_case_weights && !isTRUE(sampling$is_weighed)
  c(
    character(), sampling$provisos,
    if (is_unweighed) "without case weights, so that every row counts alike"
  )
}

# `x` with a `table` of limits from new_limit(), and the fields that show it.
with_limits <- function(x, table) {
  main <- main_limits(table)
  shown <- c(
    "subgroup", "metric", "estimate", "bound", "side", "n", "risk",
    "divergence", "method", "unanswered", "verdict"
  )
  fields <- c(main[shown], limit_ends(main), list(
    bounds = stats::setNames(table$bound, table$metric),
    estimates = stats::setNames(table$estimate, table$metric),
    candidates = unlist(main$candidates),
    notes = table_notes(table), limits = table
  ))
  replace(x, names(fields), fields)
}

main_limits <- function(table) table[table$is_main | !any(table$is_main), ]

# Where many limits have the note on a constant answer, one line names them.
table_notes <- function(table) {
  notes <- table$notes
  is_met <- vapply(notes, function(x) "constant" %in% names(x), TRUE)
  joint <- NULL
  if (sum(is_met) > 3) {
    notes <- lapply(notes, function(x) x[rlang::names2(x) != "constant"])
    met <- split(table$subgroup[is_met], table$metric[is_met])
    met <- list(metric = names(met), subgroup = vapply(met, toString, ""))
    joint <- paste0(
      "A constant answer does as well as the limit on ",
      paste(limit_names(met), collapse = "; "), "."
    )
  }
  if (nrow(table) > 1) {
    notes <- Map(sprintf, "%s: %s", limit_names(table), notes)
  }
  as.character(c(joint, unlist(notes)))
}

limit_names <- function(table) {
  where <- ifelse(table$subgroup == "all", "", paste(" in", table$subgroup))
  paste0(table$metric, where)
}

all_assumptions <- function(found, unit, request) {
  # A threshold that the verb picks is no setting.
  metrics <- if (is.null(request$rate)) request$metrics
  unique(squish(unname(c(
    if (unit == "row") {
      is_tilted <- length(found$sampling$provisos) > 0
      if (is_tilted) "The rows are independent." else standing_assumptions[[1]]
    } else {
      "The groups are independent draws from the population that new groups will
       come from."
    },
    unlist(lapply(metrics, setting_assumptions)), found$assumptions,
    if (request$tries == 1) {
      standing_assumptions[["tries"]]
    } else {
      say("At most {format_count(request$tries)} models, settings or statements
           were tried on these rows.")
    }
  ))))
}

#' @rdname certificate
#' @export
predict.pacbayes_certificate <- function(object, newdata, ...) {
  check_dots(...)
  object <- upgrade(object, "certificate")
  check_given(newdata)
  run_predictor(certified_predictor(object), newdata)
}

certified_predictor <- function(x) {
  x[["predictor"]] %||% stop_pacbayes(c(
    "These limits are not about one predictor.",
    i = "To predict at a threshold, `certify()` one metric at that threshold."
  ))
}
