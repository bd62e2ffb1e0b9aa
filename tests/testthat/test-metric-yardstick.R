skip_if_not_installed("yardstick")
set.seed(1)
loans <- loan_table(400, digits = 2)
grades <- grade_table(300)
prices <- price_table(200)
estimate <- function(...) judge_table(...)$estimate

test_that("the estimates for labels are yardstick's, for either event", {
  peers <- list(
    sensitivity = yardstick::sens_vec, recall = yardstick::recall_vec,
    specificity = yardstick::spec_vec, precision = yardstick::precision_vec,
    npv = yardstick::npv_vec, f1 = yardstick::f_meas_vec,
    balanced_accuracy = yardstick::bal_accuracy_vec,
    accuracy = yardstick::accuracy_vec
  )
  is_b <- function(x) factor(x == "b", c(TRUE, FALSE))
  cut <- factor(ifelse(loans$.pred_bad >= 0.2, "bad", "good"))
  for (type in names(peers)) {
    peer <- peers[[type]]
    expect_equal(
      estimate(loans, type, "bad"), peer(loans$loan, loans$.pred_class)
    )
    expect_equal(
      estimate(loans, type, "good"),
      peer(loans$loan, loans$.pred_class, event_level = "second")
    )
    expect_equal(estimate(loans, type, "bad", 0.2), peer(loans$loan, cut))
    expect_equal(
      estimate(grades, type, "b"),
      peer(is_b(grades$grade), is_b(grades$.pred_class))
    )
  }
  right <- yardstick::accuracy_vec(grades$grade, grades$.pred_class)
  expect_equal(estimate(grades, "error"), 1 - right)
  expect_equal(
    estimate(grades, "balanced_accuracy"),
    yardstick::recall_vec(grades$grade, grades$.pred_class, "macro")
  )
})

test_that("the estimates for probabilities are yardstick's", {
  chances <- as.matrix(grades[3:5])
  expect_equal(
    estimate(loans, "brier"),
    yardstick::brier_class_vec(loans$loan, loans$.pred_bad)
  )
  expect_equal(
    estimate(grades, "brier"), yardstick::brier_class_vec(grades$grade, chances)
  )
  expect_equal(
    estimate(grades, "log_loss", cap = 30),
    yardstick::mn_log_loss_vec(grades$grade, chances)
  )
  expect_equal(
    estimate(loans, "auc"), yardstick::roc_auc_vec(loans$loan, loans$.pred_bad)
  )
  expect_equal(
    estimate(grades, "auc", "c"),
    yardstick::roc_auc_vec(factor(grades$grade != "c"), grades$.pred_c)
  )
})

test_that("the cost is yardstick's, at probabilities of 0 and 1", {
  costs <- rbind(good = c(bad = 1, good = 0), bad = c(bad = 0, good = 7))
  long <- data.frame(
    truth = c("bad", "good"), estimate = c("good", "bad"), cost = c(7, 1)
  )
  expect_equal(
    estimate(loans, "cost", costs = costs),
    yardstick::classification_cost_vec(
      loans$loan, as.double(loans$.pred_class == "bad"),
      costs = long
    )
  )
})

test_that("the estimates for numbers are yardstick's, below the cap", {
  peer <- function(metric) metric(prices$price, prices$.pred)
  expect_equal(estimate(prices, "mae", cap = 100), peer(yardstick::mae_vec))
  expect_equal(estimate(prices, "rmse", cap = 100), peer(yardstick::rmse_vec))
})

test_that("each name and function of yardstick's gives its estimate", {
  same <- c("accuracy", "sensitivity", "specificity", "recall", "precision")
  for (name in c(same, "npv", names(yardstick_aliases))) {
    peer <- getExportedValue("yardstick", name)
    column <- if (inherits(peer, "prob_metric")) ".pred_bad" else ".pred_class"
    vec <- getExportedValue("yardstick", paste0(name, "_vec"))
    cap <- if (name == "mn_log_loss") 40
    for (given in list(name, peer, yardstick::metric_set(peer))) {
      found <- certify(
        loans,
        truth = "loan", metric = given, event = "bad", cap = cap
      )
      expect_named(found$bounds, name)
      expect_equal(found$estimate, vec(loans$loan, loans[[column]]))
    }
    expect_match(printed(metric(peer, "bad", cap = cap)), paste(name, "..bad"))
  }
})

test_that("a metric set is its members, under their own names", {
  set <- yardstick::metric_set(yardstick::mae, yardstick::rmse)
  found <- certify_metrics(prices, truth = "price", metrics = set, cap = 100)
  peer <- set(prices, price, .pred)
  expect_equal(found$estimates, setNames(peer$.estimate, peer$.metric))
  accuracy <- yardstick::sens
  set <- yardstick::metric_set(accuracy, yardstick::roc_auc)
  judge <- function(metrics) {
    certify_metrics(loans, truth = "loan", metrics = metrics, event = "bad")
  }
  found <- judge(list(set, "ppv", mine = yardstick::spec))
  expect_named(found$bounds, c("sens", "roc_auc", "ppv", "mine"))
  ours <- judge(c("sensitivity", "auc", "precision", "specificity"))
  expect_identical(found$bound, ours$bound)
  expect_match(printed(found), "roc_auc (\"bad\")", fixed = TRUE)
  expect_refusal(certify(loans, truth = "loan", metric = set), "certify_metr")
})

test_that("yardstick's names work on training rows too", {
  loans <- loan_table(300)
  fit <- glm(loan ~ .pred_bad, binomial, loans)
  judge <- function(metric) {
    certify(fit, data = loans, metric = metric, event = "bad")$bounds
  }
  expect_identical(judge(yardstick::spec), c(spec = judge("specificity")[[1]]))
})

test_that("no event is guessed, and no average over classes is mistaken", {
  expect_refusal(estimate(loans, yardstick::sens), "`event` is missing")
  for (name in c("bal_accuracy", "roc_auc", "gain_capture", "f_meas")) {
    expect_refusal(estimate(grades, name), "`event` is missing")
  }
  expect_equal(
    estimate(loans, "bal_accuracy"),
    yardstick::bal_accuracy_vec(loans$loan, loans$.pred_class)
  )
  f_meas <- yardstick::metric_tweak("f_meas", yardstick::f_meas, beta = 2)
  expect_refusal(metric(f_meas, "bad"), "`f_meas` is not one of yardstick's")
  expect_refusal(metric(yardstick::metric_set(f_meas), "bad"), "not one of")
  own <- yardstick::new_class_metric(function(data, ...) 1, "maximize")
  expect_refusal(metric(own), "not one of")
})

test_that("every other metric of yardstick's is refused by name", {
  exports <- mget(
    getNamespaceExports("yardstick"), asNamespace("yardstick"),
    inherits = TRUE
  )
  is_metric <- function(x) inherits(x, c("metric", "metric_factory"))
  peers <- Filter(is_metric, exports)
  taken <- c(
    "accuracy", "sensitivity", "specificity", "recall", "precision", "npv",
    "mae", "rmse", names(yardstick_aliases)
  )
  for (name in setdiff(names(peers), taken)) {
    expect_refusal(metric(peers[[name]]), paste0("yardstick's `", name))
  }
  expect_refusal(metric("msd"), "other sign")
  expect_refusal(metric(yardstick::kap_vec), "kap")
  expect_refusal(metric(yardstick::equalized_odds(sex)), "equalized_odds")
  expect_refusal(metric("demographic_parity"), "reference")
})

test_that("the nearest metric that is advised can be certified", {
  costs <- rbind(bad = c(bad = 0, good = 5), good = c(bad = 1, good = 0))
  values <- list(event = "bad", cap = 5, costs = costs)
  for (type in setdiff(names(yardstick_others), "gap")) {
    call <- as.list(str2lang(metric_call(type)))
    advised <- do.call(metric, c(call[2], values[names(call)[-(1:2)]]))
    table <- if (is.null(advised$cap)) loans else prices
    found <- certify(table, truth = names(table)[1], metric = advised)
    expect_true(is.finite(found$bound))
  }
})

test_that("a misspelt name gets the nearest", {
  expect_refusal(metric("roc_auk"), "Did you mean \"roc_auc\"")
  expect_refusal(metric("AUC"), "Did you mean \"auc\"")
  expect_refusal(metric("sensitivty"), "Did you mean \"sensitivity\"")
  expect_refusal(metric("goodness"), "\"accuracy\"")
})
