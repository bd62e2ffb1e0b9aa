#' Certificates
#'
#' The result of [certify()]. It prints one sentence that can be quoted, and
#' then what that sentence assumes. The printed bound is rounded up and the
#' confidence down.
#'
#' @section Fields:
#' * `bound`: the true risk is at most this, with probability `1 - delta`.
#' * `delta`, `tries`, `target`: as given to [certify()].
#' * `n`: the rows, or groups, behind the bound. Where voters were judged on
#'   different rows, it is the fewest that any of them had.
#' * `risk`: the empirical risk that went into the bound. For a bound on a vote
#'   that is the voters' mean error, not the error of the vote.
#' * `divergence`: the Kullback-Leibler divergence paid for learned weights.
#' * `posterior`: the voters' weights, or `NULL` for a single model.
#' * `method`: the name of the bound reported.
#' * `candidates`: a named vector of all the bounds that hold together.
#' * `dropped`: how many incomplete rows were left out.
#' * `assumptions`: the printed assumptions, as strings.
#'
#' @param x,object A certificate.
#' @param newdata A data frame or matrix of rows to predict. For a certificate
#'   of [votes()], the voters' predictions, rows by voters.
#' @param ... Must be empty.
#' @return `predict()` runs the very predictor that is certified, and gives one
#'   value per row: for a classifier, a factor with the training levels.
#'   `augment()` adds them to `newdata` as `.pred_class`, or `.pred` for
#'   numbers. `tidy()` gives a data frame with a row per candidate bound, and
#'   `glance()` one row of the fields above. `autoplot()` gives a ggplot of the
#'   empirical risk and the candidates, which `plot()` draws.
#' @examples
#' set.seed(1)
#' rows <- data.frame(x = rnorm(600))
#' rows$sick <- rows$x + rnorm(600, sd = 0.3) > 0
#' fit <- glm(sick ~ x, binomial, rows[1:300, ])
#' certificate <- certify(fit, newdata = rows[301:600, ])
#' glance(certificate)
#' predict(certificate, data.frame(x = c(-1, 1)))
#' plot(certificate)
#' @name certificate
NULL

# `candidates` is a named vector of bounds that hold together at
# `request$level`; the least is reported under its name. `claim` follows "With
# 95% confidence, " and has "{bound}" where the percentage goes. `assumptions`
# are plain sentences; those on independence and on tries are added here.
# `predictor` comes from new_predictor(). `unit` is what `n` counts, "row" or
# "group". `details` is a named list of further fields.
new_certificate <- function(request, candidates, n, risk, predictor,
                            claim = error_claim("this model"),
                            divergence = 0, posterior = NULL,
                            assumptions = character(), dropped = 0,
                            unit = "row", risk_name = "observed error",
                            details = list()) {
  candidates <- pmin(candidates, 1)
  stopifnot(!anyNA(candidates), candidates >= 0)
  least <- which.min(candidates)
  fields <- list(
    bound = candidates[[least]], delta = request$delta, n = as.double(n),
    risk = risk, divergence = as.double(divergence),
    method = names(candidates)[least], target = request$target,
    posterior = posterior, tries = request$tries, candidates = candidates,
    dropped = as.double(dropped), unit = unit, claim = claim,
    risk_name = risk_name,
    assumptions = squish(c(
      sampling_assumption(unit), assumptions, tries_assumption(request$tries)
    )),
    predictor = predictor
  )
  new_object(c(fields, details), "certificate")
}

error_claim <- function(subject) {
  paste(subject, "is wrong on at most {bound} of new cases")
}

sampling_assumption <- function(unit) {
  paste0(
    "The ", unit, "s are independent draws from the population that new ",
    if (unit == "group") "groups" else "cases", " will come from."
  )
}

tries_assumption <- function(tries) {
  if (tries == 1) {
    return("No other model or setting was tried on these rows (see `tries`).")
  }
  paste(
    "At most", format_count(tries),
    "models or settings were compared on these rows."
  )
}

check_certificate <- function(x, arg = caller_arg(x), call = caller_env()) {
  is_share <- function(x) is_number(x) && x >= 0 && x <= 1
  is_size <- function(x) is_number(x) && x >= 0 && is.finite(x)
  check_object(x, "certificate", list(
    bound = is_share, delta = function(x) is_share(x) && x > 0, n = is_size,
    risk = is_share, divergence = is_number, method = rlang::is_string,
    target = rlang::is_string, tries = is_size, dropped = is_size,
    unit = rlang::is_string, claim = rlang::is_string,
    risk_name = rlang::is_string, assumptions = is.character,
    candidates = function(x) {
      is.double(x) && rlang::is_named(x) && all(vapply(x, is_share, TRUE))
    }
  ), arg, call)
}

# A share as a percentage, rounded up to a tenth or to two significant digits.
percent_up <- function(x) {
  digits <- min(12, max(1, 1 - floor(log10(100 * x))))
  format_percent(ceiling(100 * x * 10^digits) / 10^digits, digits)
}

# 1 - delta as a percentage, rounded down. signif() undoes the binary
# representation of a delta such as 0.07, and nothing more.
percent_confidence <- function(delta) {
  digits <- min(10, max(1, 1 - floor(log10(100 * delta))))
  doubt <- ceiling(signif(100 * delta * 10^digits, 14)) / 10^digits
  format_percent(100 - doubt, digits)
}

format_percent <- function(percent, digits) {
  paste0(sub("\\.?0+$", "", sprintf("%.*f", as.integer(digits), percent)), "%")
}

certificate_sentence <- function(x) {
  paste0(
    "With ", percent_confidence(x$delta), " confidence, ",
    sub("{bound}", percent_up(x$bound), x$claim, fixed = TRUE),
    if (x$unit == "group") ", each a random row of a new group",
    if (x$dropped > 0) {
      rows <- count_of(x$dropped, "incomplete row")
      paste0(", counting complete cases only (", rows, " dropped)")
    },
    "."
  )
}

method_label <- function(method) {
  known <- c(
    test_set = "test-set", first_order = "first-order", cantelli = "Cantelli",
    hoeffding = "Hoeffding", gibbs = "PAC-Bayes"
  )
  unname(
    ifelse(method %in% names(known), known[method], chartr("_", "-", method))
  )
}

#' @rdname certificate
#' @export
print.pacbayes_certificate <- function(x, ...) {
  check_certificate(x)
  evidence <- paste0(
    "From the ", method_label(x$method), " bound: ", x$risk_name, " ",
    format(100 * x$risk, digits = 3), "%, n = ", count_of(x$n, x$unit),
    if (x$divergence > 0) paste(", divergence", signif(x$divergence, 3)), ".",
    if (x$bound == 1) " A bound of 100% is true of any model, and says nothing."
  )
  bullets <- lapply(x$assumptions, strwrap, initial = "* ", prefix = "  ")
  # The sentence stays on one line, to be copied or searched for whole.
  cat(
    certificate_sentence(x), "", strwrap(evidence), "It assumes:",
    unlist(bullets),
    sep = "\n"
  )
  invisible(x)
}

#' @rdname certificate
#' @export
predict.pacbayes_certificate <- function(object, newdata, ...) {
  check_dots(...)
  check_certificate(object)
  check_given(newdata)
  run_predictor(object[["predictor"]], newdata, rlang::current_env())
}

# What a certificate predicts with: the plain fields in `...`, and a class for
# which run_predictor() has a method. To put a step in front of a predictor,
# wrap it in another whose method prepares the rows and runs the inner one.
new_predictor <- function(kind, ...) {
  structure(list(...), class = paste0("pacbayes_run_", kind))
}

run_predictor <- function(predictor, newdata, call) {
  if (!is.list(predictor)) stop_damaged("predictor", call = call)
  UseMethod("run_predictor")
}

#' @export
run_predictor.default <- function(predictor, newdata, call) {
  stop_damaged("predictor", call = call)
}

# new_predictor("fit", model = , arguments = ) is for this package's own fits:
# their predict() method, with a list of further arguments.
#' @export
run_predictor.pacbayes_run_fit <- function(predictor, newdata, call) {
  run <- function(...) predict(predictor[["model"]], newdata, ...)
  with_context(
    do.call(run, as.list(predictor[["arguments"]])),
    "The certified model could not predict.", call
  )
}
