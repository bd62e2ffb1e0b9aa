# What the methods of every fitted posterior share. A `table` is a matrix with a
# row for each parameter: its mean, its sd and the ends of its central interval.

check_level <- function(level) {
  check_number(
    level, 0, 1,
    open = c(TRUE, TRUE), hint = "For 95%, use `level = 0.95`."
  )
}

# `ends` takes two probabilities, and gives a column of quantiles for each.
posterior_table <- function(mean, sd, level, ends) {
  tails <- (1 + c(-1, 1) * check_level(level)) / 2
  table <- cbind(mean, sd, ends(tails))
  percents <- paste(format(100 * tails, trim = TRUE, digits = 3), "%")
  dimnames(table) <- list(names(mean), c("mean", "sd", percents))
  table
}

gaussian_table <- function(mean, cov, level) {
  sd <- sqrt(diag(cov))
  posterior_table(mean, sd, level, function(tails) {
    mean + outer(sd, stats::qnorm(tails))
  })
}

# The `weights` sum to 1.
draws_table <- function(draws, weights, level) {
  mean <- colSums(weights * draws)
  sd <- sqrt(colSums(weights * sweep(draws, 2, mean)^2))
  posterior_table(mean, sd, level, function(tails) {
    t(apply(draws, 2, function(values) {
      sorted <- order(values)
      values[sorted[rows_at(tails, weights[sorted])]]
    }))
  })
}

# The first row at which the running sum of `weights` passes each of `shares`.
rows_at <- function(shares, weights) {
  pmin(findInterval(shares, cumsum(weights)) + 1, length(weights))
}

# For confint(), which passes `parm` on even where it is missing.
table_intervals <- function(table, parm) {
  if (missing(parm)) parm <- seq_len(nrow(table))
  known <- if (is.character(parm)) rownames(table) else seq_len(nrow(table))
  if (!(is.character(parm) || is.numeric(parm)) || !all(parm %in% known)) {
    stop_argument("parm", "names or positions of coefficients", parm)
  }
  table[as.vector(parm), 3:4, drop = FALSE]
}

tidy_table <- function(table) {
  columns <- c("estimate", "std.error", "conf.low", "conf.high")
  values <- matrix(table, ncol = 4, dimnames = list(NULL, columns))
  data.frame(term = rownames(table), values)
}

# `fields` is a named list, whose `residual_rms` is printed if it has one. The
# class has the name that saved summaries have.
new_summary <- function(heading, table, fields) {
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
