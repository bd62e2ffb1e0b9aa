#' Compare regressions by their evidence
#'
#' Sets models of the same response on the same rows side by side. The one of
#' highest evidence is also the one of least \eqn{n q + KL}, the part of a
#' PAC-Bayes bound that depends on the model. The plot shows both terms.
#'
#' @details
#' With equal odds beforehand, model \eqn{m} has probability
#' \eqn{Z_m / \sum_k Z_k}. That takes one of the models to be true, and any
#' `sigma` or `prior_sd` chosen by evidence to be known. A fit made in chunks
#' counts with all of its rows.
#'
#' Evidences are densities of the response, so fits to other rows, to a
#' transformed response or at another `lambda` are refused. The rows are told by
#' their responses, in any order.
#'
#' @section Accuracy:
#' Probabilities come from differences of log evidences, so they neither
#' overflow nor become `NaN`, whatever the number of rows.
#'
#' @param ... [bayes_lm()] fits, or one list of them. Their names, or else their
#'   variables or formulas, label the models. For the methods, it must be empty.
#' @return A data frame with a row per model, in the order given: `model`,
#'   `log_evidence`, `risk`, `divergence` and `probability`. `autoplot()` gives
#'   a ggplot, which `plot()` draws.
#' @references `r cite_sources("germain2016")`
#' @export
#' @examples
#' models <- compare_evidence(
#'   weight = bayes_lm(mpg ~ wt, mtcars),
#'   speed = bayes_lm(mpg ~ wt + qsec, mtcars),
#'   everything = bayes_lm(mpg ~ ., mtcars)
#' )
#' models
#' plot(models)
compare_evidence <- function(...) {
  fits <- with_context(list(...), "The models could not be evaluated.")
  written <- as.list(substitute(list(...)))[-1]
  if (length(fits) == 1 && is.list(fits[[1]]) && !is.object(fits[[1]])) {
    fits <- fits[[1]]
    written <- vector("list", length(fits))
  }
  if (length(fits) == 0) {
    stop_pacbayes("{.arg ...} must hold at least one `bayes_lm()` fit.")
  }
  for (i in seq_along(fits)) {
    fits[[i]] <- upgrade(fits[[i]], "bayes_lm", paste0("..", i))
  }
  labels <- model_labels(fits, written)
  for (i in seq_along(fits)[-1]) {
    check_comparable(fits[[1]], fits[[i]], labels[c(1, i)])
  }
  table <- data.frame(model = labels)
  for (field in evidence_fields) {
    table[[field]] <- vapply(unname(fits), function(x) x$total[[field]], 0)
  }
  odds <- exp(table$log_evidence - max(table$log_evidence))
  table$probability <- odds / sum(odds)
  new_table(table, "evidence")
}

model_labels <- function(fits, written) {
  labels <- rlang::names2(fits)
  for (i in which(labels == "")) {
    labels[i] <- if (is.symbol(written[[i]])) {
      as.character(written[[i]])
    } else {
      describe_lm(fits[[i]])
    }
  }
  make.unique(labels)
}

check_comparable <- function(a, b, labels, call = caller_env()) {
  responses <- function(gaussian) {
    gaussian[["learned_from"]]$responses %||% list(n = 0, checksum = 0)
  }
  is_same <- function(a, b) same_fingerprint(responses(a), responses(b))
  fault <- if (a$total$n != b$total$n) {
    c(
      "were fitted to different rows: {a$total$n} and {b$total$n} of them.",
      "If a column has missing values, drop those rows before any fit."
    )
  } else if (!is_same(a$posterior, b$posterior) ||
               !is_same(a$total$prior, b$total$prior)) {
    c(
      "were fitted to different rows or responses.",
      "Fit every model to the same response, untransformed, on the same rows."
    )
  } else if (abs(a$total$lambda / b$total$lambda - 1) > 1e-12) {
    c("were fitted at different values of `lambda`.", "Give them the same.")
  }
  if (!is.null(fault)) {
    stop_pacbayes(
      c(paste("Models {.val {labels}}", fault[1]), i = fault[2]),
      call = call
    )
  }
}

#' @export
print.pacbayes_evidence <- function(x, ...) {
  print_plain_table(x)
}
