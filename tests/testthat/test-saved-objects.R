# fixtures/saved holds objects as each format version wrote them, with what they
# answered then. Never rewrite one: every later version must still read it.

test_that("objects saved by every format version still work", {
  files <- list.files(test_path("fixtures", "saved"), full.names = TRUE)
  expect_true(paste0("format-", format_version, ".rds") %in% basename(files))
  for (saved in lapply(files, readRDS)) {
    expect_equal(example_answers(saved), saved$answers, tolerance = 1e-6)
    for (x in saved$objects) {
      expect_output(print(x))
      if (can_plot(x)) expect_draws(autoplot(x))
    }
  }
})

test_that("the saved objects cover every class, with today's fields", {
  skip_if_not_installed("ranger")
  name <- paste0("format-", format_version, ".rds")
  saved <- readRDS(test_path("fixtures", "saved", name))$objects
  expect_equal(lapply(make_examples()$objects, names), lapply(saved, names))
  methods <- getNamespaceInfo("pacbayes", "S3methods")
  classes <- methods[methods[, 1] %in% c("print", "autoplot"), 2]
  expect_setequal(unlist(classes), vapply(saved, function(x) class(x)[1], ""))
})

test_that("an object from a later format is refused", {
  fit <- adaboost(Species ~ ., iris, rounds = 2)
  fit$format_version <- format_version + 1L
  expect_refusal(predict(fit, iris), "newer version")
})

test_that("every object works in a new R process", {
  skip_if_not_installed("ranger")
  examples <- make_examples()
  helpers <- normalizePath(test_path("helper-examples.R"))
  answers <- in_new_process(function(x) {
    source(x$helpers)
    example_answers(x$examples)
  }, list(examples = examples, helpers = helpers))
  expect_identical(answers, example_answers(examples))
})
