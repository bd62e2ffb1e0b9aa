#' Choosing a polynomial's degree by evidence
#'
#' Fits polynomials of several degrees to one noisy sample of a sine. The risk
#' tends to fall with the degree while the divergence rises, and their sum,
#' minus the log evidence, picks a degree without any held-out rows.
#'
#' @details
#' \eqn{x} is uniform on \eqn{[0, 2\pi]}, and \eqn{y = \sin(x)} plus Gaussian
#' noise of standard deviation 0.25. Each model is a [bayes_lm()] on raw powers
#' of \eqn{x}, with `sigma = 0.25` and `prior_sd = sqrt(200)`. At the defaults,
#' degree 3 has the highest evidence in about three samples of four.
#'
#' @param n A whole number: the points in the sample.
#' @param degrees Distinct whole numbers, 0 or more: the degrees to fit.
#' @return A data frame with a row per `degree`: the fit's `log_evidence`,
#'   `risk` and `divergence`, and `test_risk`, the same risk on the whole
#'   population, by numerical integration. `autoplot()` gives a ggplot, which
#'   `plot()` draws.
#' @references `r cite_sources("germain2016")`
#' @seealso `vignette("regression-evidence")`
#' @order 1
#' @export
#' @examples
#' set.seed(1)
#' result <- evidence_experiment()
#' result
#' plot(result)
#' plot(result, type = "curves")
evidence_experiment <- function(n = 15, degrees = 1:7) {
  n <- check_count(n, max = limits$simulated_rows)
  degrees <- check_settings(degrees, 0, limits$degree)
  check_limit(n * (max(degrees) + 1), "cells", "n")
  noise <- 0.25
  x <- stats::runif(n, 0, 2 * pi)
  y <- sin(x) + stats::rnorm(n, sd = noise)
  grid <- 2 * pi * (seq_len(4000) - 0.5) / 4000
  drawn <- spaced_rows(length(grid), 200)
  results <- lapply(degrees, function(degree) {
    prior <- gaussian_distribution(numeric(degree + 1), 200)
    powers <- outer(x, 0:degree, `^`)
    fit <- bayes_lm(powers, y, noise, prior = prior, intercept = FALSE)
    truth <- predict_lm(fit, outer(grid, 0:degree, `^`), TRUE)
    squares <- mean((truth$mean - sin(grid))^2 + truth$sd^2) + noise^2
    list(
      row = data.frame(
        degree, fit[evidence_fields],
        test_risk = (log(2 * pi * noise^2) + squares / noise^2) / 2
      ),
      curve = data.frame(degree, x = grid[drawn], y = truth$mean[drawn])
    )
  })
  gather <- function(part) do.call(rbind, lapply(results, `[[`, part))
  shown <- spaced_rows(n, 2000)
  new_table(
    gather("row"), "degrees",
    curves = gather("curve"), sample = data.frame(x = x[shown], y = y[shown])
  )
}

# The values that an experiment runs through: distinct whole numbers.
check_settings <- function(x, min, max, arg = caller_arg(x)) {
  values <- check_numbers(
    x, min, max,
    whole = TRUE, allow_na = FALSE, arg = arg
  )
  if (length(values) == 0 || anyDuplicated(values) > 0) {
    stop_argument(arg, "one or more distinct whole numbers", x)
  }
  values
}

#' @export
print.pacbayes_degrees <- function(x, ...) print_plain_table(x)
