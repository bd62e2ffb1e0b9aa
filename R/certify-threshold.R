#' Pick a threshold with a guaranteed sensitivity or specificity
#'
#' Picks the threshold on new rows so that the rate you ask for holds, and
#' certifies the other rate at that threshold. Both are true together with
#' probability `1 - delta`. The label is `event` where its probability is at
#' least the threshold.
#'
#' For a sensitivity \eqn{s}, the threshold is the \eqn{k}-th smallest
#' probability among the \eqn{n} events, for the largest \eqn{k} with
#' \eqn{\Pr(\mathrm{Binomial}(n, 1 - s) < k) \le \delta / 2}{Pr(Binomial(n,
#' 1 - s) < k) <= delta / 2}. The other rows had no part in it, so the
#' specificity gets [bound_test_set()] at `delta / 2`. For a specificity the
#' roles are swapped, and the threshold lies just above the chosen probability,
#' so that the rows tied there are cleared. The sentence rounds it towards
#' the rate that you asked for, and never across a probability in `newdata`.
#'
#' A rate of 0.9 needs 36 rows of its class, and one of 0.99 needs 368. With
#' fewer, the error says how many would do. The rows must be independent, so
#' there are no `groups`.
#'
#' @inheritSection certify Assumptions
#' @inheritParams certify_metrics
#' @inheritParams certify
#' @param ... Named settings that the model takes, as in [certify()].
#' @param event One class's label. It stands against all the others.
#' @param sensitivity,specificity One number in (0, 1): the rate that must hold.
#'   Give just one of the two.
#' @return A [certificate], whose `predict()` applies the threshold. It has the
#'   `threshold`, and the `bounds` and `estimates` of both rates by name. Its
#'   `metric`, `bound` and `estimate` are those of the rate that you did not
#'   give.
#' @examples
#' set.seed(1)
#' rows <- data.frame(x = rnorm(4000))
#' rows$loan <- factor(ifelse(2 * rows$x + rnorm(4000) > 3, "bad", "good"))
#' fit <- glm(loan ~ x, binomial, rows[1:2000, ])
#' picked <- certify_threshold(
#'   fit,
#'   newdata = rows[2001:4000, ], event = "bad", sensitivity = 0.9
#' )
#' picked
#' predict(picked, data.frame(x = c(0, 1)))
#' @export
certify_threshold <- function(object, ..., newdata = NULL, event = NULL,
                              sensitivity = NULL, specificity = NULL,
                              data = NULL, truth = NULL, delta = 0.05,
                              groups = NULL, tries = 1, predictor = NULL) {
  call <- rlang::current_env()
  opened <- open_model(object, "certify_threshold", parent.frame())
  adapter <- opened$adapter
  request <- new_request(
    data, newdata %||% adapter$newdata, truth, delta,
    groups = groups, tries = tries, predictor = predictor, about = opened$about
  )
  if (is.null(request$newdata)) stop_needs_newdata(adapter, request)
  refuse_arguments(request, "groups", squish(
    "A threshold has no guarantee on clustered rows. Keep one random row of each
     group, or fix it beforehand and give it to `metric()`."
  ))
  adapter <- with_table_data(adapter, request)
  asked <- asked_rate(sensitivity, specificity, call)
  request$metric <- new_metric(names(asked), list(event = event), call = call)
  request[c("type", "is_picked")] <- list("prob", TRUE)
  request$delta_per_try <- request$delta_per_try / 2
  once_per_cause(
    with_origin(certify_picked(adapter, request, asked), adapter, request)
  )
}

# The one rate that was given, under its name.
asked_rate <- function(sensitivity, specificity, call) {
  rates <- list(sensitivity = sensitivity, specificity = specificity)
  rates <- Filter(Negate(is.null), rates)
  if (length(rates) != 1) {
    stop_pacbayes(
      "Give just one of {.arg sensitivity} and {.arg specificity}. The other is
       then certified.",
      call = call
    )
  }
  rate <- check_number(
    rates[[1]], 0, 1,
    open = c(TRUE, TRUE), arg = names(rates), call = call
  )
  stats::setNames(rate, names(rates))
}

certify_picked <- function(adapter, request, asked) {
  check_type(adapter, request)
  judged <- request_rows(adapter, request, "newdata")
  models <- run_models(adapter, judged, request)
  metric <- request$metric
  run <- read_run(models[[1]], metric, request$call)
  metric[c("threshold", "rule")] <- pick_threshold(
    run, names(asked), asked[[1]], request$delta_per_try
  )
  rates <- rlang::set_names(c("sensitivity", "specificity"))
  parts <- lapply(rates, function(rate) {
    request$metric <- replace(metric, "type", rate)
    certify_predictions(models, judged, request)[[1]]
  })
  field <- function(name) vapply(parts, `[[`, 0, name)
  bounds <- replace(field("bound"), names(asked), asked)
  certificate <- parts[[setdiff(rates, names(asked))]]
  certificate[c("bounds", "estimates", "sizes", "claim", "unanswered")] <- list(
    bounds, field("estimate"), field("n"),
    threshold_claim(metric, bounds, model_subject(models[[1]], request)),
    sum(field("unanswered"))
  )
  certificate$notes <- paste0(
    "The threshold is exactly ", format(metric$threshold, digits = 17),
    ", as in `threshold` and `predict()`."
  )
  certificate$assumptions <- c(
    certificate$assumptions,
    paste("The", names(asked), "was chosen without looking at these rows.")
  )
  certificate$is_overlap_checked <- is_overlap_checked(models)
  certificate
}
