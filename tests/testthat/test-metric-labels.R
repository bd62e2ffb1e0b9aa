set.seed(22)
cases <- data.frame(y = sample(c("ill", "well"), 300, TRUE))
cases$.pred_ill <- plogis(rnorm(300, ifelse(cases$y == "ill", 1, -1)))
cases$.pred_well <- 1 - cases$.pred_ill
cases$.pred_class <- ifelse(cases$.pred_ill >= 0.5, "ill", "well")
costs <- rbind(ill = c(ill = 0, well = 10), well = c(ill = 1, well = 0))
with_outcome <- function(label, rows = 1:30) {
  cases$y[rows] <- label
  cases
}

test_that("costs are read by the names of their dimensions", {
  real <- mean(costs[cbind(cases$y, cases$.pred_class)])
  cost <- function(costs) judge_table(cases, "cost", costs = costs)$estimate
  named <- function(x, names) `dimnames<-`(x, setNames(dimnames(x), names))
  pairs <- list(
    c("predicted", "truth"), c("Prediction", "Truth"), c("response", "truth"),
    c("Prediction", "Reference"), c("y_pred", "y_true"), c("", "actual")
  )
  for (pair in pairs) {
    expect_equal(cost(named(t(costs), pair)), real)
    expect_equal(cost(named(costs, rev(pair))), real)
  }
  expect_refusal(cost(named(costs, c("truth", "actual"))), "Name one")
  for (name in c("yardstick", "caret")) skip_if_not_installed(name)
  each <- expand.grid(truth = rownames(costs), answer = colnames(costs))
  each <- each[rep(1:4, costs), ]
  expect_equal(cost(yardstick::conf_mat(each, truth, answer)), real)
  confusion <- caret::confusionMatrix(each$answer, each$truth)
  expect_equal(cost(confusion$table), real)
})

test_that("a metric's name takes the `event` that its message asks for", {
  ask <- function(...) certify(cases, truth = y, metric = "sensitivity", ...)
  expect_refusal(ask(), "`event = \"ill\"`")
  called <- cases$.pred_class[cases$y == "ill"] == "ill"
  limit <- lower_limit(sum(called), length(called))
  expect_equal(ask(event = "ill")$bound, limit)
})

test_that("missing outcomes that were written as text are refused", {
  for (mark in c("None", "NULL", "nan", "\\N", "")) {
    table <- with_outcome(mark)
    named <- if (mark == "") "blank in rows 1, 2" else sub("\\\\", ".", mark)
    expect_refusal(judge_table(table, "npv", "ill"), named)
    expect_refusal(judge_table(table[1:2], "auc", "ill"), named)
    expect_refusal(votes(table[4], table$y), named)
  }
  table <- with_outcome("NULL")
  table$.pred_class[1:30] <- "NULL"
  expect_refusal(judge_table(table[c(1, 4)], "error"), "NULL")
  severity <- cases[c(1, 4)]
  severity[] <- lapply(severity, function(x) sub("well", "None", x))
  expect_no_warning(honest <- judge_table(severity, "npv", "ill"))
  expect_identical(honest$bound, judge_table(cases, "npv", "ill")$bound)
})

test_that("a label in another case is refused, unless both sides have it", {
  for (label in c("Ill", "ill ")) {
    table <- cases[c(1, 4)]
    table$.pred_class[table$.pred_class == "ill"][1:20] <- label
    expect_refusal(judge_table(table, "specificity", "ill"), label)
    table$.pred_class <- factor(table$.pred_class)
    expect_refusal(judge_table(table, "specificity", "ill"), label)
    expect_refusal(votes(table[2], table$y), label)
    typed <- with_outcome(label)[1:2]
    expect_refusal(judge_table(typed, "auc", "ill"), label)
  }
  genes <- data.frame(y = c("AA", "Aa", "aa", "aa"))
  genes$.pred_class <- c("AA", "Aa")
  expect_equal(suppressWarnings(judge_table(genes, "error"))$estimate, 0.5)
})

test_that("an event that the model calls by another name is refused", {
  table <- cases[c(1, 4)]
  table$.pred_class <- sub("^ill", "sick", table$.pred_class)
  for (x in list(table, suppressWarnings(votes(table[2], table$y)))) {
    truth <- if (is.data.frame(x)) "y"
    expect_refusal(suppressWarnings(
      certify(x, truth = truth, metric = "specificity", event = "ill")
    ), "never answers \"ill\".*\"sick\"")
  }
})

test_that("an outcome that the model does not know counts against it", {
  table <- with_outcome("pending")
  is_called <- cases$.pred_class == "ill"
  # The worst that those outcomes could be is the opposite of each answer.
  worst <- with_outcome(ifelse(is_called[1:30], "well", "ill"))
  misses <- function(truth, estimate) truth == "ill" & estimate < 0.5
  metrics <- list(
    "sensitivity", "specificity", "precision", "npv", "f1", "accuracy", "auc",
    "balanced_accuracy", "brier", metric("log_loss", cap = 9),
    metric("cost", costs = costs), metric("npv", "ill", 0.5),
    metric(misses, "ill", range = 0:1)
  )
  limits <- function(x) {
    certify_metrics(x, truth = y, metrics = metrics, event = "ill")
  }
  found <- limits(table)
  sign <- ifelse(found$side == "upper", 1, -1)
  expect_gt(min(sign * (found$estimate - limits(cases)$estimate)), 0)
  expect_equal(found$bound[3:6], limits(worst)$bound[3:6])
  expect_match(found$assumptions, "\"pending\".*30 rows", all = FALSE)
  known <- table[-1:-30, ]
  hits <- sum(known$y == "ill" & known$.pred_class == "ill")
  recall <- lower_limit(hits, sum(known$y == "ill") + 30)
  expect_equal(judge_table(table, "recall", "ill")$bound, recall)
  shards <- lapply(split(table, 1:2), function(x) votes(x[4], x$y))
  voted <- certify(do.call(rbind, shards), metric = "recall", event = "ill")
  expect_equal(voted$bound, recall)
  picked <- certify_threshold(
    table,
    truth = y, event = "ill", sensitivity = 0.6
  )
  scores <- c(rep(-1, 30), sort(known$.pred_ill[known$y == "ill"]))
  expect_identical(picked$threshold, scores[qbinom(0.025, length(scores), 0.4)])
})

test_that("a level of the predictions is a class, though it is never given", {
  table <- with_outcome("other")[c(1, 4)]
  table$.pred_class <- factor(table$.pred_class, c("ill", "well", "other"))
  cleared <- table$.pred_class[table$y != "ill"] != "ill"
  expect_equal(judge_table(table, "specificity", "ill")$estimate, mean(cleared))
})

test_that("a baseline's NA counts for the baseline", {
  gappy <- right <- transform(cases, .pred_class = "ill")
  gappy[1:40, -1] <- NA
  right$.pred_class[1:40] <- cases$y[1:40]
  right$.pred_ill[1:40] <- cases$y[1:40] == "ill"
  right$.pred_well <- 1 - right$.pred_ill
  for (type in c("error", "specificity", "brier", "auc", "balanced_accuracy")) {
    compared <- function(x) judge_table(cases, type, "ill", baseline = x)
    expect_no_warning(found <- compared(gappy))
    expect_equal(tidy(found), tidy(compared(right)))
  }
  expect_match(found$assumptions, "baseline predicts NA", all = FALSE)
  prices <- old <- price_table(100)
  old$.pred <- NA
  old$.pred[1] <- prices$price[1]
  expect_equal(
    judge_table(prices, "mae", cap = 3, baseline = old)$estimate,
    mean(pmin(abs(prices$price - prices$.pred), 3))
  )
})

test_that("text stays text in R Markdown, LaTeX and HTML", {
  skip_if_not_installed("rmarkdown")
  skip_if_not(rmarkdown::pandoc_available())
  withr::local_dir(withr::local_tempdir())
  ages <- cut(rep(c(20, 50, 70), 100), c(18, 40, 65, 99), right = FALSE)
  limits <- certify_metrics(cases, truth = y, by = ages)
  knitr::knit(text = "```{r}\nlimits\n```", output = "a.md", quiet = TRUE)
  dialect <- rmarkdown::from_rmarkdown()
  rmarkdown::pandoc_convert("a.md", "html", dialect, "a.html")
  cells <- grep("<td", readLines("a.html"), value = TRUE)
  expect_identical(gsub("<.*?>", "", cells)[c(1, 6, 11)], levels(ages))
  odd <- data.frame(y = c("a_1 & <b>", "c"), .pred_class = c("a_1 & <b>", "c"))
  certificate <- judge_table(odd, "recall", odd$y[1])
  knitted <- function(extension, code) {
    writeLines(code, paste0("a.R", extension))
    readLines(knitr::knit(paste0("a.R", extension), quiet = TRUE))
  }
  expect_match(
    knitted("nw", "\\Sexpr{certificate}"),
    "^With 95\\\\% .*a\\\\_1 \\\\& \\\\textless\\{\\}b"
  )
  expect_match(
    knitted("html", "<!--rinline certificate -->"), "a_1 &amp; &lt;b&gt;"
  )
})

test_that("an answer that is no class does not clear a case", {
  cases$.pred_class[1:60] <- "ERROR"
  cleared <- function(cases) judge_table(cases, "specificity", "ill")$estimate
  answers <- cases$.pred_class[cases$y == "well"]
  expect_equal(cleared(cases), mean(answers == "well"))
  cases$.pred_class <- factor(cases$.pred_class)
  expect_warning(declared <- cleared(cases), class = "pacbayes_absent_class")
  expect_equal(declared, mean(answers != "ill"))
})

test_that("of coded classes, the highest is suggested as the event", {
  coded <- data.frame(y = 1 + (cases$y == "ill"), score = cases$.pred_ill)
  expect_refusal(certify(coded, truth = y, estimate = score), "event = \"2\"")
})

test_that("unknown outcomes may all be events that the model ranks last", {
  set.seed(2)
  is_ill <- 1:2200 <= 200
  p <- plogis(rnorm(2200, 4 * is_ill - 2))
  p[1:100] <- 1e-3
  truth <- data.frame(y = ifelse(is_ill, "ill", "well"), n = 2)
  truth[c(".pred_ill", ".pred_well")] <- list(p, 1 - p)
  hidden <- transform(truth, y = replace(y, 1:100, "pending"))
  limits <- function(x, metrics, ...) {
    certify_metrics(
      x,
      truth = y, metrics = metrics, side = "both", counts = "n", ...
    )
  }
  ranks <- c("auc", "ks", "balanced_accuracy")
  found <- limits(hidden, ranks, event = "ill")
  expect_true(all(found$lower < limits(truth, ranks, event = "ill")$lower))
  expect_equal(found$n, rep(4400, 3))
  # Or they may all be answered rightly.
  right <- transform(truth, y = replace(y, 1:100, "well"))
  expect_true(all(found$upper >= limits(right, ranks, event = "ill")$upper))
  shares <- c(ill = 0.1, well = 0.8, pending = 0.1)
  expect_refusal(
    limits(hidden, "auc", event = "ill", prevalence = shares), "no class of"
  )
})

test_that("unknown outcomes weigh in a sensitivity as the prevalence says", {
  y <- rep(c("ill", "well", "pending"), c(500, 500, 10))
  rows <- data.frame(y, .pred_class = replace(y, y == "pending", "well"))
  found <- certify(
    rows,
    truth = y, metric = "sensitivity", event = "ill",
    prevalence = c(ill = 0.1, well = 0.6, pending = 0.3)
  )
  expect_equal(found$estimate, 0.25)
  expect_lt(found$bound, 0.5)
})
