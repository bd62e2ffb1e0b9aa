# Each set of vector instructions that this processor has, against plain R. The
# shapes leave remainders of every tile, panel and block.

normal_matrix <- function(rows, columns) matrix(rnorm(rows * columns), rows)

# The triangular factor of `x`, with rows of zeros for those that it lacks.
plain_triangle <- function(x) {
  upper <- qr.R(qr(x, tol = 0))
  rbind(upper * sign(diag(upper)), matrix(0, ncol(x) - nrow(upper), ncol(x)))
}

shapes <- list(
  c(1, 1), c(1, 5), c(7, 3), c(32, 32), c(33, 34), c(70, 65), c(45, 131),
  c(1100, 37), c(530, 301)
)

test_that("the portable kernel is always there", {
  expect_equal(rev(cpp_matrix_kernels())[1], "portable")
})

for (kernel in cpp_matrix_kernels()) {
  test_that(paste("the", kernel, "kernel gives the triangle of qr()"), {
    set.seed(1)
    for (shape in c(shapes, list(c(9000, 35)))) {
      x <- normal_matrix(shape[1], shape[2])
      triangle <- cpp_reduce_rows(list(x), nrow(x), 1, NULL, kernel)
      expect_equal(triangle, plain_triangle(x), tolerance = 1e-11)
      expect_identical(
        cpp_reduce_rows(list(x), nrow(x), 2, NULL, kernel), triangle
      )
    }
  })

  test_that(paste("the", kernel, "kernel keeps each column's own digits"), {
    set.seed(2)
    x <- normal_matrix(600, 70) * (runif(600 * 70) < 0.1)
    x[, 5] <- 0
    x[, 40] <- x[, 3]
    units <- 10^sample(-100:100, 70)
    triangle <- cpp_reduce_rows(list(t(t(x) * units)), 600, 1, NULL, kernel)
    expect_equal(
      tcrossprod(t(triangle) / units), crossprod(x),
      tolerance = 1e-13
    )
  })

  test_that(paste("the", kernel, "kernel gives the inverse of chol2inv()"), {
    set.seed(3)
    for (size in c(1, 2, 47, 49, 301)) {
      root <- plain_triangle(normal_matrix(2 * size, size))
      cov <- cpp_covariance(root, size, 2, kernel)
      expect_equal(cov, chol2inv(root), tolerance = 1e-12)
      expect_identical(cov, t(cov))
    }
  })

  test_that(paste("the", kernel, "kernel gives the direct normal formula"), {
    set.seed(4)
    for (shape in shapes) {
      n <- shape[1]
      x <- normal_matrix(n, shape[2])
      y <- rnorm(n)
      root <- plain_triangle(normal_matrix(3 * ncol(x), ncol(x)))
      mean <- rnorm(ncol(x))
      fit <- cpp_solve_regression(
        plain_triangle(cbind(x, y)), mean, root, 0.7, n, 2, kernel
      )
      direct <- direct_regression(x, y, 0.7, chol2inv(root), mean)
      expect_equal(fit$log_evidence, direct$log_evidence)
      expect_equal(fit$mean, direct$mean)
      expect_equal(fit$root, chol(crossprod(x / 0.7) + crossprod(root)))
      squares <- sum((y - x %*% direct$mean)^2) + sum(x %*% direct$cov * x)
      expect_equal(fit$risk, (log(2 * pi * 0.49) + squares / n / 0.49) / 2)
      expect_equal(fit$divergence, -direct$log_evidence - n * fit$risk)
    }
  })

  test_that(paste("the", kernel, "kernel keeps what svd() finds"), {
    set.seed(5)
    for (shape in shapes) {
      size <- shape[2]
      triangle <- plain_triangle(normal_matrix(shape[1], size + 1))
      root <- plain_triangle(normal_matrix(3 * size, size))
      top <- seq_len(min(shape))
      y <- triangle[, size + 1]
      x <- triangle[top, seq_len(size), drop = FALSE] %*% solve(root)
      rows <- cpp_bidiagonalise(triangle, y, root, 2, kernel)
      band <- diag(rows$diagonal, length(top))
      band[col(band) == row(band) + 1] <- rows$above[-length(top)]
      own <- svd(band)
      plain <- svd(x)
      expect_equal(own$d, plain$d, tolerance = 1e-12)
      expect_equal(
        abs(crossprod(own$u, rows$response)), abs(crossprod(plain$u, y[top]))
      )
    }
  })

  test_that(paste("the", kernel, "kernel meets the reference evidences"), {
    rows <- read_fixture("evidence_data")
    cases <- read_fixture("evidence")
    for (case in split(cases, seq_len(nrow(cases)))) {
      x <- outer(rows$x, 0:case$degree, `^`)
      fit <- cpp_solve_regression(
        cpp_reduce_rows(list(x, rows$y), 15, 1, NULL, kernel), numeric(ncol(x)),
        diag(1 / case$prior_sd, ncol(x)), case$sigma, 15, 1, kernel
      )
      gaps <- unlist(fit[evidence_fields]) - unlist(case[evidence_fields])
      expect_lt(max(abs(gaps)), 1e-6)
    }
  })
}
