read_fixture <- function(name) {
  utils::read.csv(testthat::test_path("fixtures", paste0(name, ".csv")))
}

expect_refusal <- function(object, regexp = NULL) {
  testthat::expect_error({{ object }}, regexp, class = "pacbayes_error")
}

# Draws the figure too, since ggplot2 finds most faults only then.
expect_draws <- function(figure) {
  testthat::expect_s3_class(figure, "ggplot")
  withr::local_pdf(NULL)
  testthat::expect_no_warning(print(figure))
}
