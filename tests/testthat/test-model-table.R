set.seed(1)
loans <- loan_table(200)
brier <- function(table, ...) judge_table(table, "brier", ...)$bound

test_that("columns are matched by name, and one probability of two will do", {
  expect_identical(brier(loans[c(1, 4:2)]), brier(loans))
  expect_equal(brier(loans[c(1, 4)]), brier(loans))
  error <- function(table) certify(table, truth = "loan")$bound
  expect_identical(error(loans[-2]), error(loans))
  expect_refusal(error(loans[c(1, 3)]), "needs classes")
  expect_refusal(brier(loans[1:2]), "needs probabilities")
  expect_refusal(error(loans[1]), "`.pred_class`")
  expect_refusal(certify(loans), "`truth`")
  grades <- grade_table(100)
  expect_identical(brier(grades[c(1, 4)], "b"), brier(grades, "b"))
  expect_refusal(brier(grades[c(1, 4)]), "no probability for \"a\" and \"c\"")
  expect_refusal(brier(grades[-3]), "sum to 1")
})

test_that("a table as people save it gives the result, or names the cause", {
  file <- withr::local_tempfile()
  write.csv(loans, file)
  expect_equal(brier(read.csv(file)[-1]), brier(loans))
  write.csv2(loans, file, row.names = FALSE)
  expect_refusal(brier(read.csv(file, sep = ";")), "\".pred_bad\".*`dec`")
  unsplit <- read.csv(file, sep = "\t")
  expect_refusal(certify(unsplit, truth = "loan"), "`sep`")
  expect_refusal(certify(loans, truth = "Loan"), "It has \"loan\"")
  typed <- replace(as.character(loans$loan), 1, "Bad ")
  expect_refusal(certify(loans, truth = typed), "case or spaces")
  expect_refusal(brier(replace(loans, 3:4, 100 * loans[3:4])), "Percentages")
  levels(loans$loan)[1] <- "very bad"
  names(loans)[3] <- ".pred_very bad"
  write.csv(loans[-2], file, row.names = FALSE)
  expect_refusal(suppressWarnings(brier(read.csv(file))), "check.names")
})

test_that("pooled predictions are refused, but a user's own `id` is not", {
  pooled <- list(
    list(id = c("Fold1", "Fold2")), list(.config = c("a", "b")),
    list(wflow_id = c("a", "b")), list(.row = 1:100),
    list(.row = 1:200, .config = "a")
  )
  for (columns in pooled) {
    expect_refusal(brier(cbind(loans, columns)), "pooled.*cross_vote")
  }
  expect_identical(brier(cbind(loans, id = 1:200, .config = "a")), brier(loans))
})

test_that("tune's own tables are told apart", {
  for (name in c("tune", "rsample", "parsnip")) skip_if_not_installed(name)
  rows <- model_rows_of(300)
  model <- parsnip::logistic_reg()
  judged <- function(x, ...) certify(x, metric = "brier", ...)$bound
  last <- tune::last_fit(model, y ~ a + b, rsample::initial_split(rows))
  expect_equal(
    judged(tune::collect_predictions(last), truth = "y"), judged(last)
  )
  folds <- tune::fit_resamples(
    model, y ~ a + b, rsample::vfold_cv(rows, 3),
    control = tune::control_resamples(save_pred = TRUE)
  )
  for (summarize in c(FALSE, TRUE)) {
    table <- tune::collect_predictions(folds, summarize = summarize)
    expect_refusal(judged(table, truth = "y"), "pooled")
  }
})

test_that("a table is checked for overlap only by the training columns", {
  train <- model_rows_of(200)[c("a", "b", "y")]
  fit <- adaboost(y ~ a + b, train, 5)
  judged <- function(table, ...) certify(table, truth = "y", ...)
  table <- augment(fit, model_rows_of(100))
  expect_false(judged(table)$is_overlap_checked)
  expect_true(judged(table, data = train)$is_overlap_checked)
  expect_refusal(judged(augment(fit, train), data = train), "trained on")
  expect_refusal(judged(table[c("y", ".pred_class")], data = train), "augment")
})

test_that("the certificate keeps no rows, and reads another table", {
  size <- function(n) {
    length(serialize(judge_table(loan_table(n), "error"), NULL))
  }
  expect_lt(size(5000), size(100) + 500)
  certificate <- judge_table(loans, "recall", "bad", 0.2)
  expect_identical(
    predict(certificate, loans) == "bad", loans$.pred_bad >= 0.2
  )
})

test_that("a data frame with a `predictor` is still a model", {
  lookup <- data.frame(from = 0, label = "bad")
  rule <- function(model, newdata) rep(model$label, nrow(newdata))
  certificate <- suppressWarnings(
    certify(lookup, newdata = loans, truth = "loan", predictor = rule)
  )
  expect_equal(certificate$estimate, mean(loans$loan != "bad"))
})
