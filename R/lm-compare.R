#' Compare models by their evidence
#'
#' Sets models of the same response on the same rows side by side: regressions
#' from [bayes_lm()] or [bayes_glm()], and any likelihood through
#' [gibbs_posterior()]. The one of highest evidence is also the one of least
#' \eqn{\lambda q + KL}, the part of a PAC-Bayes bound that depends on the
#' model. The plot shows both terms.
#'
#' @details
#' With equal odds beforehand, model \eqn{m} has probability
#' \eqn{Z_m / \sum_k Z_k}. That takes one of the models to be true, and any
#' `sigma` or `slope_sd` chosen by evidence to be known. A fit made in chunks
#' counts with all of its rows.
#'
#' Evidences are densities of the response, so models at another `lambda` are
#' refused, and so are regressions on other rows or of a transformed response.
#' The rows are told by their responses, in any order. A `bayes_glm()` gives a
#' probability rather than a density, so it cannot stand beside a `bayes_lm()`.
#'
#' @section Gibbs posteriors:
#' A Gibbs posterior does not know its rows, so the printout states the
#' assumption that all the models share them. For marginal likelihoods, each
#' `risk` is the mean negative log-likelihood with all of its constants, such as
#' a Poisson model's `lgamma(y + 1)`, and `lambda` is the number of rows.
#' Posteriors that share another loss can be ranked too, but their `probability`
#' is only a weight.
#'
#' A difference within a few standard errors ranks nothing. A posterior whose
#' runs disagree has no estimate of its evidence, and is refused.
#'
#' @section Accuracy:
#' Probabilities come from differences of log evidences, so they neither
#' overflow nor become `NaN`, whatever the number of rows.
#'
#' @param ... Results of [bayes_lm()], [bayes_glm()] or [gibbs_posterior()], or
#'   one list of them. Their names, or else their variables or formulas, label
#'   the models. For the methods, it must be empty.
#' @return A data frame with a row per model, in the order given: `model`,
#'   `log_evidence`, `risk`, `divergence` and `probability`. If any was
#'   sampled, it also has the `std_error` of each log evidence, which is 0
#'   where that is exact. `autoplot()` gives a ggplot, which `plot()` draws.
#' @references `r cite_sources("germain2016")`
#' @seealso `vignette("regression-evidence")`
#' @order 1
#' @export
#' @examples
#' models <- compare_evidence(
#'   weight = bayes_lm(mpg ~ wt, mtcars),
#'   speed = bayes_lm(mpg ~ wt + qsec, mtcars),
#'   everything = bayes_lm(mpg ~ ., mtcars)
#' )
#' models
#' plot(models)
#'
#' set.seed(1)
#' compare_evidence(
#'   bayes_glm(breaks ~ tension, warpbreaks, poisson),
#'   bayes_glm(breaks ~ tension * wool, warpbreaks, poisson)
#' )
compare_evidence <- function(...) {
  fits <- with_context(list(...), "The models could not be evaluated.")
  written <- as.list(substitute(list(...)))[-1]
  if (length(fits) == 1 && is.list(fits[[1]]) && !is.object(fits[[1]])) {
    fits <- fits[[1]]
    written <- vector("list", length(fits))
  }
  if (length(fits) == 0) {
    stop_pacbayes("{.arg ...} must hold at least one {evidence_makers}.")
  }
  fits <- Map(check_model, fits, paste0("..", seq_along(fits)))
  labels <- model_labels(fits, written)
  check_sure_evidence(fits, labels)
  regressions <- which(vapply(fits, has_design, TRUE))
  first <- regressions[1]
  for (i in regressions[-1]) {
    check_same_responses(fits[[first]], fits[[i]], labels[c(first, i)])
  }
  totals <- lapply(unname(fits), function(x) x[["total"]] %||% x)
  column <- function(field) vapply(totals, function(x) x[[field]] %||% 0, 0)
  check_same_lambda(column("lambda"), labels)
  table <- data.frame(model = labels)
  table[evidence_fields] <- lapply(evidence_fields, column)
  odds <- exp(table$log_evidence - max(table$log_evidence))
  table$probability <- odds / sum(odds)
  if (any(vapply(fits, inherits, TRUE, "pacbayes_gibbs"))) {
    table$std_error <- column("std_error")
    attr(table, "is_checked") <- if (length(regressions) == length(fits)) TRUE
  }
  new_table(table, "evidence")
}

evidence_makers <-
  "result of `bayes_lm()`, `bayes_glm()` or `gibbs_posterior()`"

has_design <- function(fit) !is.null(fit[["design"]])

check_model <- function(x, arg) {
  if (!inherits(x, c("pacbayes_bayes_lm", "pacbayes_gibbs"))) {
    stop_argument(arg, paste("a", evidence_makers), x)
  }
  upgrade(x, c("bayes_lm", "gibbs"), arg)
}

model_labels <- function(fits, written) {
  labels <- rlang::names2(fits)
  for (i in which(labels == "")) {
    labels[i] <- if (is.symbol(written[[i]])) {
      as.character(written[[i]])
    } else if (has_design(fits[[i]])) {
      is_probit <- identical(fits[[i]][["link"]], "probit")
      paste0(describe_lm(fits[[i]]), if (is_probit) " (probit)")
    } else {
      paste("posterior", i)
    }
  }
  make.unique(labels)
}

check_same_responses <- function(a, b, labels) {
  if (is_sampled(a) != is_sampled(b)) {
    stop_pacbayes(c(
      "Models {.val {labels}} cannot be compared: the evidence of `bayes_lm()`
       is a density, and that of `bayes_glm()` a probability.",
      i = "Compare fits of one kind."
    ))
  }
  sizes <- c((a[["total"]] %||% a)$n, (b[["total"]] %||% b)$n)
  if (sizes[1] != sizes[2]) {
    stop_pacbayes(c(
      "Models {.val {labels}} were fitted to different rows: {sizes[1]} and
       {sizes[2]} of them.",
      i = "If a column has missing values, drop those rows before any fit."
    ))
  }
  responses <- function(record) record$responses %||% list(n = 0, checksum = 0)
  own <- function(fit) responses(fit_record(fit))
  earlier <- function(fit) responses(first_prior(fit)[["learned_from"]])
  if (!same_fingerprint(own(a), own(b)) || !are_same_outcomes(a, b) ||
        !same_fingerprint(earlier(a), earlier(b))) {
    stop_pacbayes(c(
      "Models {.val {labels}} were fitted to different rows or responses.",
      i = "Fit every model to the same response, untransformed, on the same
           rows."
    ))
  }
}

# Two responses of classes may well have as many events each. So those that are
# written differently must agree row by row.
are_same_outcomes <- function(a, b) {
  outcomes <- function(fit) fit$fitted + fit$residuals
  !is_sampled(a) ||
    identical(a$blueprint$response_name, b$blueprint$response_name) ||
    isTRUE(all.equal(outcomes(a), outcomes(b)))
}

check_same_lambda <- function(lambdas, labels) {
  other <- which(abs(lambdas - lambdas[1]) > 1e-12 * lambdas)[1]
  if (!is.na(other)) {
    stop_pacbayes(c(
      "Models {.val {labels[c(1, other)]}} were fitted at different values of
       `lambda`: {lambdas[1]} and {lambdas[other]}.",
      i = "Give them the same, on the same rows."
    ))
  }
}

check_sure_evidence <- function(fits, labels) {
  for (i in which(vapply(fits, is_unsure, TRUE))) {
    if (isTRUE(fits[[i]][["is_random"]])) stop_pacbayes(random_risk_fault)
    stop_pacbayes(c(
      "Model {.val {labels[i]}} has no estimate of its evidence, since the
       sampler's runs disagree.",
      i = "Sample it again with more {.arg particles}; see `?gibbs_posterior`."
    ), class = "pacbayes_runs_disagree")
  }
}

#' @export
print.pacbayes_evidence <- function(x, ...) {
  print_plain_table(x)
  if (!is.null(x[["std_error"]]) && !isTRUE(attr(x, "is_checked"))) {
    writeLines(strwrap(
      "It assumes that the models share the same rows, which cannot be checked
       for a Gibbs posterior, and that each risk is a mean negative
       log-likelihood with all of its constants, or that all are of one loss."
    ))
  }
  invisible(x)
}
