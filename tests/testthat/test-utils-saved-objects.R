# fixtures/saved holds objects as each format version wrote them, with what they
# answered then. Never rewrite one: every later version must still read it.

test_that("objects saved by every format version still work", {
  files <- Sys.glob(test_path("fixtures", "saved", "format-*.rds"))
  expect_true(paste0("format-", format_version, ".rds") %in% basename(files))
  for (saved in lapply(files, readRDS)) {
    answers <- example_answers(saved)
    # A regression's bound on its training rows may have become tighter.
    answers$bayes_lm[[11]] <- max(
      answers$bayes_lm[[11]], saved$answers$bayes_lm[[11]]
    )
    expect_equal(answers, saved$answers, tolerance = 1e-6)
    for (x in saved$objects) {
      expect_output(print(x))
      if (can_plot(x)) expect_draws(autoplot(x))
    }
  }
})

# Each entry is serialised apart, since some open only with the packages that it
# `needs`.
models <- readRDS(test_path("fixtures", "saved", "models-format-1.rds"))
for (name in names(models$entries)) {
  test_that(paste("format 1 of", name, "predicts as it did"), {
    entry <- models$entries[[name]]
    for (package in entry$needs) skip_if_not_installed(package)
    x <- unserialize(entry$bytes)
    set.seed(2)
    expect_equal(predict(x, models$new), entry$predictions)
    expect_output(print(x))
    if (inherits(x, "pacbayes_cross_vote")) {
      expect_equal(certify(x, newdata = models$new)$bound, entry$bound)
    }
  })
}

test_that("the saved objects cover every class, with today's fields", {
  skip_if_not_installed("ranger")
  name <- paste0("format-", format_version, ".rds")
  saved <- readRDS(test_path("fixtures", "saved", name))$objects
  expect_equal(lapply(make_examples()$objects, names), lapply(saved, names))
  methods <- getNamespaceInfo("pacbayes", "S3methods")
  classes <- methods[methods[, 1] %in% c("print", "autoplot"), 2]
  # Only format 6 has that class.
  classes <- setdiff(unlist(classes), "pacbayes_metrics")
  expect_setequal(classes, vapply(saved, function(x) class(x)[1], ""))
})

test_that("an object from a later or an unreleased format is refused", {
  fit <- adaboost(Species ~ ., iris, rounds = 2)
  for (version in c(format_version + 1L, 5L)) {
    fit$format_version <- version
    expect_refusal(predict(fit, iris), "newer version.*never released")
  }
})

test_that("the results of format 6 have today's methods, and what they had", {
  saved <- readRDS(test_path("fixtures", "saved", "format-6.rds"))
  old <- saved$objects
  picked <- old$certificate_threshold
  expect_equal(tidy(picked)$lower, unname(picked$bounds))
  expect_match(format(picked), picked$claim, fixed = TRUE)
  expect_equal(tidy(old$certificate_bags)$upper, old$certificate_bags$bound)
  expect_refusal(certify(old$certificate_glm, newdata = saved$train), "very")
  expect_refusal(certify(picked, newdata = saved$new), "very")

  about <- attr(old$metrics, "about")
  expect_identical(capture.output(old$metrics)[1], about$heading)
  expect_match(printed(old$metrics[2:3, ]), "together.* g = p .*not checked")
  expect_equal(tidy(old$metrics)$estimate, old$metrics$estimate)
  others <- list(old$metrics[1:3], replace(old$metrics, "bound", 0))
  for (other in others) expect_no_match(printed(other), "hold together")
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

test_that("an upgrade reaches nested objects, and is what gets stored", {
  saved <- readRDS(test_path("fixtures", "saved", "format-1.rds"))
  versions <- function(x) {
    if (is.list(x) && (!is.object(x) || grepl("^pacbayes_", class(x)[1]))) {
      c(x[["format_version"]], unlist(lapply(unclass(x), versions)))
    }
  }
  old <- saved$objects
  expect_setequal(versions(old$certificate_folds), 1)
  made <- list(
    upgrade(old$certificate_folds, "certificate"), certify(old$cross_vote),
    adaboost(y ~ ., saved$train, 2, voters = old$pool),
    certify(old$pooled, newdata = saved$new),
    rbind(old$votes, other_shard(old$votes)),
    bayes_lm(size ~ a + log1p(b) + g, saved$new, prior = old$bayes_lm)
  )
  for (x in made) expect_setequal(versions(x), format_version)
  expect_false(upgrade(old$certificate_fit, "certificate")$is_overlap_checked)
  expect_refusal(certify(old$certificate_glm, newdata = saved$train), "very")
})

test_that("no function throws the result of an upgrade away", {
  discards <- function(code) {
    if (!is.call(code)) {
      return(FALSE)
    }
    parts <- as.list(code)[-1]
    statements <- if (rlang::is_call(code, "{")) utils::head(parts, -1)
    any(vapply(statements, rlang::is_call, TRUE, "upgrade")) ||
      any(vapply(parts, discards, TRUE))
  }
  functions <- Filter(is.function, as.list(asNamespace("pacbayes")))
  expect_length(Filter(function(f) discards(body(f)), functions), 0)
  expect_true(discards(str2lang("{ upgrade(x); x }")))
})
