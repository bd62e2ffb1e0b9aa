# What the methods of every fitted posterior share, be it Gaussian or sampled.

check_level <- function(level) {
  check_number(
    level, 0, 1,
    open = c(TRUE, TRUE), hint = "For 95%, use `level = 0.95`."
  )
}

# A matrix with a row for each parameter of the `fit`: its mean, its sd and the
# ends of its central interval.
posterior_table <- function(fit, level) {
  mean <- coef(fit)
  tails <- (1 + c(-1, 1) * check_level(level)) / 2
  if (is_sampled(fit)) {
    sd <- sqrt(colSums(fit$posterior * sweep(fit$draws, 2, mean)^2))
    ends <- t(apply(fit$draws, 2, function(values) {
      sorted <- order(values)
      values[sorted[rows_at(tails, fit$posterior[sorted])]]
    }))
  } else {
    sd <- sqrt(diag(vcov(fit)))
    ends <- mean + outer(sd, stats::qnorm(tails))
  }
  percents <- paste(format(100 * tails, trim = TRUE, digits = 3), "%")
  labels <- list(names(mean), c("mean", "sd", percents))
  matrix(c(mean, sd, ends), ncol = 4, dimnames = labels)
}

# The first row at which the running sum of `weights` passes each of `shares`.
rows_at <- function(shares, weights) {
  pmin(findInterval(shares, cumsum(weights)) + 1, length(weights))
}

tidy_posterior <- function(fit, level) {
  table <- posterior_table(fit, level)
  colnames(table) <- c("estimate", "std.error", "conf.low", "conf.high")
  data.frame(term = rownames(table), table, row.names = NULL)
}

# `fields` is a named list, whose `residual_rms` is printed if it has one. The
# class has the name that saved summaries have.
new_summary <- function(fit, level, heading, fields) {
  table <- posterior_table(fit, level)
  own <- list(heading = heading, coefficients = table)
  new_object(c(fields, own), "lm_summary")
}

#' @export
print.pacbayes_lm_summary <- function(x, ...) {
  x <- upgrade(x, "lm_summary")
  cat(x$heading, "", "Posterior of the coefficients:", sep = "\n")
  print(x$coefficients, digits = 4)
  if (!is.null(x[["residual_rms"]])) {
    cat("\nRoot mean square residual:", signif(x$residual_rms, 4), fill = TRUE)
  }
  invisible(x)
}
