set.seed(21)
export <- data.frame(y_true = rbinom(400, 1, 0.3))
export$marker <- round(rnorm(400, 45 + 15 * export$y_true, 8), 1)
export$y_score <- plogis((export$marker - 55) / 5)
export$y_pred <- as.integer(export$y_score >= 0.5)
export$site <- rep(c("north", "south"), 200)
errors <- sum(export$y_pred != export$y_true)
error_limit <- qbeta(0.95, errors + 1, 400 - errors)
pairs_auc <- function(score, is_event) {
  mean((1 + sign(outer(score[is_event], score[!is_event], "-"))) / 2)
}
area <- pairs_auc(export$marker, export$y_true == 1)
judge <- function(table, ...) certify(table, truth = "y_true", ...)

test_that("`estimate` names labels, scores or numbers", {
  labelled <- certify(export, truth = y_true, estimate = y_pred)
  expect_equal(labelled$bound, error_limit)
  expect_equal(judge(export, estimate = "y_score")$bound, error_limit)
  brier <- mean((export$y_score - export$y_true)^2)
  expect_equal(judge(export, estimate = y_score, metric = "brier")$risk, brier)
  export$rest <- 1 - export$y_score
  both <- certify_metrics(
    export,
    truth = y_true, estimate = c("1" = y_score, "0" = rest),
    metrics = c("error", "brier", "auc")
  )
  expect_equal(both$estimate, c(errors / 400, brier, area))
  export$guess <- 40 + 20 * export$y_score
  numbers <- certify(export, truth = marker, estimate = guess, tolerance = 5)
  expect_equal(numbers$estimate, mean(abs(export$marker - export$guess) > 5))
  expect_identical(
    certify(export, truth = marker, estimate = guess)$metric, "error_quantile"
  )
})

test_that("a table without `estimate` is shown the call", {
  expect_refusal(
    certify(export[-2:-3]), "truth = \"y_true\",\\s+estimate =\\s+\"y_pred\""
  )
  expect_refusal(judge(export, estimate = c(y_pred, y_score)), "each class")
  expect_refusal(judge(export, estimate = 1:400), "`estimate` must")
  expect_refusal(judge(export, estimate = Y_pred), "It has \"y_pred\"")
  expect_refusal(judge(export, estimate = marker), "`threshold`")
  fit <- glm(y_true ~ marker, binomial, export)
  expect_refusal(certify(fit, newdata = export, estimate = y_pred), "its own")
  both <- list(metric("brier", event = 0), metric("brier", event = 1))
  expect_refusal(
    certify_metrics(export, truth = y_true, estimate = y_score, metrics = both),
    "score for"
  )
})

test_that("a certificate predicts from the same columns of another table", {
  other <- data.frame(marker = c(20, 90, NA), y_pred = c(1, 0, 1))
  labelled <- judge(export, estimate = y_pred)
  expect_identical(predict(labelled, other), factor(c(1, 0, 1)))
  cut <- judge(export, estimate = marker, event = 1, threshold = 55)
  expect_identical(predict(cut, other), factor(c(0, 1, NA)))
  expect_refusal(predict(cut, other[2]), "lacks the column \"marker\"")
})

test_that("columns may be named bare, also through a function", {
  embraced <- function(y, ...) certify(export, truth = {{ y }}, ...)
  expect_equal(embraced(y_true, estimate = y_pred)$bound, error_limit)
  by_string <- function(y_pred) judge(export, estimate = y_pred)
  expect_equal(by_string("y_score")$bound, error_limit)
  export$rest <- 1 - export$y_score
  several <- function(a, b) judge(export, estimate = c("1" = b, "0" = {{ a }}))
  expect_equal(several(rest, "y_score")$bound, error_limit)
  y_true <- 1 - export$y_true
  expect_refusal(embraced(y_true, estimate = y_pred), "column or a variable")
  expect_equal(embraced((y_true), estimate = y_pred)$risk, 1 - errors / 400)
})

test_that("mlr3's prediction is a table", {
  skip_if_not_installed("mlr3")
  task <- mlr3::tsk("sonar")
  learner <- mlr3::lrn("classif.rpart", predict_type = "prob")
  made <- learner$train(task, seq(1, 208, 2))$predict(task, seq(2, 208, 2))
  folds <- mlr3::rsmp("cv", folds = 2)
  capture.output(folds <- mlr3::resample(task, learner, folds))
  expect_refusal(certify(folds$prediction()), "pooled")
  scores <- unname(made$score(mlr3::msrs(c("classif.ce", "classif.auc"))))
  found <- certify_metrics(made, metrics = c("error", "auc"))
  expect_equal(found$estimate, scores)
  named <- certify(made, truth = truth, estimate = response)
  expect_equal(named$estimate, scores[1])
  expect_identical(predict(named, made), made$response)
  expect_equal(certify(made, baseline = made)$estimate, 0)
})

test_that("a grouped table's groups are its subgroups", {
  skip_if_not_installed("dplyr")
  grouped <- dplyr::group_by(export, site)
  wrong <- export$y_pred != export$y_true
  rates <- as.vector(tapply(wrong, export$site, mean))
  expect_equal(judge(grouped, estimate = y_pred)$estimate, rates)
  crossed <- certify_metrics(
    grouped,
    truth = y_true, estimate = y_pred, by = rep(c("a", "b"), each = 200)
  )
  expect_identical(crossed$subgroup[2], "site = north, b")
  expect_equal(crossed$estimate[2], mean(wrong[seq(201, 400, 2)]))
  train <- transform(export, marker = marker + 0.05)
  fit <- glm(y_true ~ marker, binomial, train)
  expect_identical(certify(fit, newdata = grouped)$subgroup, export$site[1:2])
  expect_refusal(
    certify_threshold(fit, newdata = grouped, event = 1, sensitivity = 0.8),
    "ungroup"
  )
  patients <- dplyr::group_by(cbind(export, id = 1:100), id)
  expect_identical(judge(patients, estimate = y_pred, groups = id)$n, 100)
})

test_that("True, 1 and 1.0 are one label", {
  spellings <- list(0:1, c(FALSE, TRUE), c("False", "True"), c("0.0", "1.0"))
  found <- mean(export$y_pred[export$y_true == 1])
  for (truth in spellings) {
    for (labels in spellings) {
      table <- data.frame(
        y_true = truth[export$y_true + 1], .pred = labels[export$y_pred + 1]
      )
      certificate <- judge(table, metric = "recall", event = 1)
      expect_equal(certificate$estimate, found)
    }
  }
  expect_identical(levels(predict(judge(table[1:2]), table)), c("0.0", "1.0"))
  tallied <- votes(export["y_pred"], export$y_true == 1)
  expect_equal(certify(tallied)$bound, error_limit)
  shifted <- transform(export, y_true = y_true + 1)
  expect_refusal(judge(shifted, estimate = y_pred), "counts from 0")
})

test_that("labels or probabilities of 0 and 1 in `.pred` are classes", {
  for (column in export[c("y_pred", "y_score")]) {
    table <- data.frame(y_true = export$y_true, .pred = column)
    expect_equal(judge(table)$bound, error_limit)
    missed <- judge(table, tolerance = 0.2)
    expect_equal(missed$estimate, mean(abs(column - export$y_true) > 0.2))
  }
})

test_that("the AUC takes scores in any units", {
  for (score in with(export, list(marker, -1 / marker, 1e-22 * marker))) {
    table <- data.frame(y_true = export$y_true, score, .pred_1 = score)
    expect_equal(judge(table, estimate = score, metric = "auc")$estimate, area)
    expect_equal(judge(table, metric = "auc")$estimate, area)
  }
  table$.pred_0 <- 1 - table$.pred_1
  expect_equal(judge(table, metric = "auc")$estimate, area)
  expect_refusal(
    judge(export, estimate = marker, metric = "brier"),
    paste("not", max(export$marker))
  )
})

test_that("thresholds are in the scores' own units", {
  events <- export$y_true == 1
  for (shift in c(0, -100)) {
    export$score <- export$marker + shift
    pick <- function(...) {
      certify_threshold(
        export, ...,
        truth = y_true, estimate = "score", event = 1
      )
    }
    sensitive <- pick(sensitivity = 0.8)
    rank <- qbinom(0.025, sum(events), 0.2)
    expect_identical(sensitive$threshold, sort(export$score[events])[rank])
    expect_match(format(sensitive), "at a score of (about )?-?[0-9.]+ or more")
    specific <- pick(specificity = 0.8)
    rank <- qbinom(0.025, sum(!events), 0.2)
    edge <- sort(export$score[!events], TRUE)[rank]
    expect_identical(predict(specific, export) == 1, export$score > edge)
  }
  cut <- function(...) judge(export, event = 1, threshold = 55, ...)
  expect_equal(cut(estimate = marker)$bound, error_limit)
  expect_match(format(cut(estimate = marker)), "at a score of 55 or more")
  expect_refusal(cut(estimate = y_score), "are probabilities")
  expect_refusal(cut(estimate = c("0" = marker)), "no score for \"1\"")
})

test_that("a baseline is read by the same `estimate`", {
  old <- transform(export, y_pred = as.integer(marker > 45), y_score = 0.3)
  gain <- errors / 400 - mean(old$y_pred != old$y_true)
  expect_equal(judge(export, estimate = y_pred, baseline = old)$estimate, gain)
  tidy <- data.frame(.pred_class = old$y_pred == 1)
  expect_equal(judge(export, estimate = y_pred, baseline = tidy)$estimate, gain)
  rule <- function(model, newdata) newdata$marker >= 55
  ruled <- judge(
    list(),
    newdata = export[1:2], predictor = rule, baseline = old, estimate = y_pred
  )
  expect_equal(ruled$estimate, gain)
  expect_refusal(
    judge(export, estimate = y_pred, baseline = old[400:1, ]), "in one order"
  )
})

test_that("blank rows, totals and titles are named", {
  lines <- utils::capture.output(write.csv(export, row.names = FALSE))
  read <- function(lines) read.csv(text = lines)
  gappy <- read(append(lines, ",,,,", 3))
  expect_message(dropped <- judge(gappy, estimate = y_pred), "Dropped 1 row")
  expect_equal(dropped$bound, error_limit)
  expect_refusal(
    certify(gappy, truth = site, estimate = site), "blank in row 3"
  )
  sums <- paste(colSums(export[1:4]), collapse = ",")
  for (last in c(paste0(sums, ","), ",,,,Total")) {
    expect_refusal(judge(read(c(lines, last)), estimate = y_score), "Row 401")
  }
  empty <- transform(export, y_true = NA)
  expect_refusal(judge(empty, estimate = y_score), "Every outcome is missing")
  titled <- read(c("Results of March,,,,", lines))
  expect_refusal(certify(titled), "`skip`")
  expect_refusal(certify(titled, truth = y_true, estimate = y_pred), "`skip`")
  expect_refusal(judge(titled, estimate = "y_pred"), "`skip`")
})

test_that("two columns with the outcome's name are refused", {
  twice <- cbind(export, y_true = 1 - export$y_true)
  expect_refusal(judge(twice, estimate = y_pred), "more than one column")
  fit <- glm(y_true ~ marker, binomial, export[1:100, ])
  expect_refusal(certify(fit, newdata = twice[-1:-100, ]), "more than one")
})

test_that("a table has at most the stated number of classes", {
  many <- data.frame(y_true = paste0("c", 1:1e5), y_pred = c("c1", "c2"))
  expect_refusal(judge(many, estimate = y_pred), "limit of 1,000 classes")
  expect_refusal(certify(many, truth = y_pred, estimate = y_true), "1,000 cl")
})

test_that("pooled predictions of caret and tune are refused", {
  for (name in c("caret", "tune", "parsnip")) skip_if_not_installed(name)
  rows <- data.frame(a = rnorm(20), y = factor(c("no", "yes")))
  for (method in c("cv", "LOOCV")) {
    control <- caret::trainControl(method, 2, savePredictions = TRUE)
    fit <- suppressMessages(
      caret::train(y ~ a, rows, method = "glm", trControl = control)
    )
    expect_refusal(certify(fit$pred, truth = obs, estimate = pred), "pooled")
  }
  folds <- tune::fit_resamples(
    parsnip::logistic_reg(), y ~ a, rsample::vfold_cv(rows, 2),
    control = tune::control_resamples(save_pred = TRUE)
  )
  expect_refusal(certify(augment(folds), truth = y), "pooled")
  expect_refusal(augment(folds) |> head(18) |> certify(truth = y), "pooled")
})

test_that("a class named `class` keeps a column of its own", {
  rows <- data.frame(x = rnorm(300))
  rows$y <- ifelse(rows$x + rnorm(300) > 0, "class", "other")
  fit <- adaboost(y ~ x, rows[1:150, ], 5)
  test <- rows[151:300, ]
  table <- augment(fit, test)
  expect_named(table, c("x", "y", ".pred_class", ".pred_class_", ".pred_other"))
  brier <- certify(fit, newdata = test, metric = "brier")
  expect_equal(certify(table, truth = y, metric = "brier")$bound, brier$bound)
  expect_equal(c(augment(brier, table)), c(table))
})

test_that("a stray third outcome beside one column of scores is named", {
  table <- data.frame(y = c("bad", "good", "good "), p = 1:3 / 4)
  expect_refusal(
    certify(table, truth = y, estimate = p, event = "bad"), "\"good \""
  )
})
