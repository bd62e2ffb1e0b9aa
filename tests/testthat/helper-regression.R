# Rows of y = 1 + 2 a - b + noise, with a factor that also shifts y.
regression_rows <- function(n, noise = stats::rnorm) {
  rows <- data.frame(
    a = stats::rnorm(n), b = stats::runif(n),
    g = factor(sample(c("p", "q", "r"), n, TRUE), c("p", "q", "r"))
  )
  rows$y <- 1 + 2 * rows$a - rows$b + (rows$g == "q") + noise(n)
  rows
}

# The posterior and the evidence from the normal density of `y`, with no QR.
direct_regression <- function(x, y, sigma, cov, mean = numeric(ncol(x))) {
  marginal <- diag(sigma^2, nrow(x)) + x %*% cov %*% t(x)
  gap <- y - drop(x %*% mean)
  gain <- cov %*% t(x) %*% solve(marginal)
  log_det <- determinant(2 * pi * marginal)$modulus[[1]]
  list(
    log_evidence = -(log_det + sum(gap * solve(marginal, gap))) / 2,
    mean = mean + drop(gain %*% gap), cov = cov - gain %*% x %*% cov
  )
}

expect_regression <- function(fit, expected) {
  testthat::expect_equal(fit$log_evidence, expected$log_evidence)
  testthat::expect_equal(unname(coef(fit)), unname(expected$mean))
  testthat::expect_equal(unname(vcov(fit)), unname(expected$cov))
}
