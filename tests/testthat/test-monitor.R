# A log of `size` rows a week, in which each week has its error `rates`.
weekly_log <- function(rates, size = 200) {
  week <- rep(seq_along(rates), each = size)
  said <- sample(c("bad", "good"), length(week), TRUE)
  is_wrong <- stats::runif(length(week)) < rates[week]
  was <- ifelse(is_wrong == (said == "bad"), "good", "bad")
  data.frame(week, said, was)
}

watch_log <- function(level = 0.1, ...) {
  risk_monitor(level = level, truth = "was", estimate = "said", ...)
}

set.seed(1)
log <- weekly_log(rep(c(0.08, 0.2, 0.02), c(12, 6, 12)))
weeks <- split(log[-1], log$week)
replayed <- update(watch_log(), log, batch = week)
rows <- example_rows(6000)
fit <- stats::glm(y ~ a + g, stats::binomial, rows[1:1000, ])
test <- rows[1001:3000, ]
later <- data.frame(rows[3001:6000, ], week = rep(1:10, each = 300))
drifted <- transform(later, a = a + (week > 5) * stats::rnorm(3000, sd = 2))

test_that("the limit and the alarm are those of the plain formulas", {
  losses <- split(as.double(log$said != log$was), log$week)
  bets <- exp(2^seq(-6, 2, 0.5)) - 1
  sums <- 0
  is_alarm <- logical()
  for (k in seq_along(losses)) {
    factors <- sapply(bets, \(u) prod((1 + u * losses[[k]]) / (1 + u * 0.1)))
    sums <- (sums + 1 / (k * (k + 1))) * factors
    is_alarm[k] <- mean(sums) + 1 / (k + 1) >= 20
  }
  expect_false(is_alarm[30])
  expect_identical(replayed$alarm, which(is_alarm)[1])
  expect_equal(replayed$history$is_alarm, cummax(is_alarm) == 1)
  x <- unlist(losses[1:3])
  excess <- function(m) {
    mean(sapply(exp(-2^(-10:3)) - 1, \(u) prod((1 + u * x) / (1 + u * m)))) - 20
  }
  limit <- stats::uniroot(excess, c(mean(x), 0.2), tol = 1e-12)$root
  expect_equal(replayed$history$bound[3], limit, tolerance = 1e-6)
  expect_gte(replayed$history$bound[3], limit)
  expect_equal(replayed$history$estimate, unname(sapply(losses, mean)))
  expect_equal(replayed$history$n, rep(200, 30))
})

test_that("the exact chance of a false alarm is within delta", {
  paths <- as.matrix(expand.grid(rep(list(0:3), 5)))
  is_raised <- apply(paths, 1, function(errors) {
    logs <- -Inf
    any(vapply(seq_along(errors), function(k) {
      gains <- bet_gains(1:0, c(errors[k], 3 - errors[k]), alarm_bets)
      logs <<- step_alarm(logs, k, gains, 3, 0.2)
      is_alarming(logs, k, 0.3)
    }, TRUE))
  })
  chances <- apply(stats::dbinom(paths, 3, 0.2), 1, prod)
  expect_lte(sum(chances[is_raised]), 0.3)
  expect_gt(sum(chances[is_raised]), 0.01)
})

test_that("a saved monitor goes on as a replay does, and holds no rows", {
  file <- withr::local_tempfile()
  saveRDS(watch_log(), file)
  for (week in weeks) saveRDS(update(readRDS(file), week), file)
  expect_equal(readRDS(file)$history[-2], replayed$history[-2])
  size <- function(n) {
    rows <- example_rows(n)
    fit <- stats::glm(y ~ a + g, stats::binomial, rows)
    monitor <- update(risk_monitor(fit, level = 0.3), example_rows(n))
    length(serialize(monitor, NULL))
  }
  expect_lt(size(20000), 1.05 * size(2000))
})

test_that("a batch that comes twice is counted once", {
  once <- update(update(watch_log(), weeks[[1]]), weeks[[2]])
  expect_message(twice <- update(once, weeks[[1]]), "Left out 1 batch that")
  expect_identical(twice, once)
  # Rows in another order are another batch, unless they show their identity.
  expect_equal(nrow(update(once, weeks[[1]][200:1, ])$history), 3)
  named <- data.frame(weeks[[1]], id = 1:200)
  once <- update(watch_log(), named)
  expect_identical(suppressMessages(update(once, named[200:1, ])), once)
  early <- update(watch_log(), log[log$week <= 9, ], batch = week)
  expect_message(grown <- update(early, log[6000:1, ], batch = week), "9 batc")
  expect_identical(grown$history, replayed$history)
  expect_refusal(update(early, log[-1, ], batch = week), "counted before")
})

test_that("batches that may be equal by chance are never dropped", {
  plain <- data.frame(was = c("bad", "good"), said = c("bad", "good"))
  expect_refusal(
    update(update(watch_log(), plain), plain), "give that as `batch`"
  )
  dated <- data.frame(plain, day = as.Date("2026-01-01") + c(1, 1, 0, 0))
  found <- update(watch_log(), dated, batch = day)
  expect_equal(found$history$label, c("2026-01-01", "2026-01-02"))
})

test_that("a repeat is known though its columns have changed", {
  expect_repeat <- function(monitor, rows, again, ...) {
    once <- update(monitor, rows, ...)
    expect_identical(suppressMessages(update(once, again, ...)), once)
  }
  exported <- function(rows) data.frame(at = Sys.time(), rev(rows))
  monitor <- risk_monitor(fit, metric = "brier", level = 0.2)
  expect_repeat(monitor, later, exported(later))
  expect_repeat(monitor, later[1:10, ], later[10:1, ])
  expect_repeat(watch_log(), log, exported(log), batch = "week")
  expect_repeat(watch_log(), weeks[[1]], rev(weeks[[1]]))
})

test_that("equal counts of fixed classes are no sign of a repeat", {
  sums <- data.frame(
    was = c("bad", "bad", "good", "good"), said = c("bad", "good"),
    n = c(1960, 40, 40, 1960)
  )
  once <- update(watch_log(counts = n), sums)
  expect_refusal(update(once, sums), "by chance")
})

test_that("a certificate of a table hands on how it was read", {
  sums <- data.frame(
    y = c("a", "a", "b", "b"), said = c("a", "b"), n = c(900, 50, 50, 9000)
  )
  certify_sums <- function(...) certify(sums, truth = y, estimate = said, ...)
  monitor <- update(risk_monitor(certify_sums(counts = sums$n)), sums)
  expect_equal(c(monitor$history$n, monitor$history$estimate), c(1e4, 0.01))
  expect_refusal(
    risk_monitor(certify_sums(weights = n, max_weight = 1e4)), "`level`"
  )

  scores <- data.frame(y = later$y, p = stats::plogis(2 * later$a))
  cut <- certify(
    scores,
    truth = y, estimate = p, event = "high", threshold = 0.9
  )
  own <- risk_monitor(cut, metric = "recall", event = "high", level = 0.3)
  expect_equal(
    update(own, scores)$history$estimate,
    mean(scores$p[later$y == "high"] >= 0.9)
  )
  monitor <- risk_monitor(level = 0.3, truth = y, estimate = p, event = "high")
  sure <- data.frame(y = c("high", "low", "low"), p = c(1, 0, 1))
  expect_equal(update(update(monitor, scores), sure)$history$estimate[2], 1 / 3)
})

test_that("an empty or a bad batch changes nothing", {
  expect_message(same <- update(replayed, log[0, ]), "empty")
  expect_identical(same, replayed)
  expect_refusal(update(replayed, log[-2]), "lacks the column")
  expect_refusal(update(replayed, log[-3]), "`truth` must be")
  expect_refusal(
    update(replayed, transform(log, was = NA)), "missing in every row"
  )
  expect_refusal(
    update(replayed, transform(log, was = toupper(was))), "but for case"
  )
  expect_refusal(update(replayed, log, batch = "wek"), "name of a column")
  expect_refusal(
    update(risk_monitor(fit, level = 0.2), rows[1:1000, ]), "trained on"
  )
})

test_that("a batch may lack a class, even the first", {
  scores <- data.frame(
    day = rep(1:3, each = 2), p = c(0.1, 0.7, 0.9, 0.2, 0.3, 0.6),
    y = rep(c("good", "bad", "good"), each = 2)
  )
  for (name in c("sensitivity", "specificity", "precision", "npv", "brier")) {
    monitor <- risk_monitor(
      metric = metric(name, "bad", if (name != "brier") 0.5), level = 0.5,
      truth = y, estimate = p
    )
    singly <- Reduce(update, split(scores, scores$day), monitor)
    whole <- update(monitor, scores, batch = day)
    expect_equal(singly$history[-2], whole$history[-2])
  }
  monitor <- watch_log(0.5, metric = "sensitivity", event = "bad")
  monitor <- update(monitor, weeks[[1]])
  alarmed <- update(monitor, data.frame(was = "good", said = "bad"))
  expect_equal(alarmed$history$n[2], 0)
})

test_that("each kind of metric has the estimate of certify(), and an alarm", {
  metrics <- list(
    "accuracy", "brier", "auc", "gini", metric("f1", "high"),
    metric("sensitivity", "high", 0.4), metric("precision", "high")
  )
  for (metric in metrics) {
    certificate <- certify(fit, newdata = test, metric = metric)
    monitor <- risk_monitor(certificate)
    expect_equal(monitor$level, certificate$bound)
    calm <- update(monitor, later, batch = week)
    expect_identical(calm$alarm, NA_integer_)
    whole <- certify(fit, newdata = later, metric = metric, strata = FALSE)
    expect_equal(glance(calm)$estimate, whole$estimate, tolerance = 0.02)
    expect_gte(tidy(calm)$upper[10], whole$upper)
    expect_lte(tidy(calm)$lower[10], whole$lower)
    expect_true(update(monitor, drifted, batch = week)$alarm %in% 6:8)
  }
})

test_that("a metric can be watched on its other side", {
  watch <- function(...) {
    monitor <- risk_monitor(fit, metric = "selection_rate", event = "high", ...)
    update(monitor, later, batch = week)
  }
  rate <- mean(stats::predict(fit, later) < 0)
  floor <- watch(level = rate + 0.1, side = "lower")
  expect_lt(floor$alarm, 4)
  expect_equal(glance(floor)$estimate, rate)
  expect_equal(
    rate - glance(floor)$bound, glance(watch(level = 0.9))$bound - rate,
    tolerance = 0.1
  )
  expect_identical(watch(level = rate + 0.1)$alarm, NA_integer_)
  expect_match(format(floor), "has been below")
})

test_that("groups count once, and counts as so many rows", {
  log$shop <- rep(1:600, each = 10)
  grouped <- update(watch_log(groups = shop), log, batch = week)
  expect_equal(grouped$history$n, rep(20, 30))
  expect_equal(grouped$history$estimate, replayed$history$estimate)
  sums <- stats::aggregate(shop ~ ., log, length)
  counted <- update(watch_log(counts = shop), sums, batch = week)
  expect_equal(counted$history, replayed$history)
})

test_that("a block's loss has the AUC as its mean, dealt or not", {
  scores <- data.frame(loss = c(3, 1, 2, 2, 4))
  scores$class <- factor(c(1, 2, 1, 2, 2))
  for (times in c(1e4, 1e8)) {
    blocks <- block_losses(scores, times * c(1, 2, 1, 1, 1))
    expect_equal(sum(blocks$count), 2 * times)
    mean <- sum(blocks$loss * blocks$count) / sum(blocks$count)
    expect_equal(mean, 2.5 / 8, tolerance = 0.03)
  }
})

test_that("a picked threshold is watched at the rate that was asked for", {
  picked <- certify_threshold(fit, newdata = test, error = 0.05)
  monitor <- update(risk_monitor(picked), later)
  labels <- predict(picked, later)
  expect_equal(monitor$level, 0.05)
  expect_equal(monitor$history$n, sum(!is.na(labels)))
  expect_equal(monitor$history$estimate, mean(labels != later$y, na.rm = TRUE))
  expect_refusal(risk_monitor(picked, metric = "share"), "cannot be")
  alarmed <- update(risk_monitor(picked), drifted, batch = week)
  expect_match(format(alarmed), "with 90% confidence")

  scores <- function(rows) {
    data.frame(y = rows$y, low = stats::predict(fit, rows, type = "response"))
  }
  picked <- certify_threshold(
    scores(test),
    truth = y, estimate = low, event = "low", precision = 0.9
  )
  monitor <- update(risk_monitor(picked), scores(later))
  is_called <- scores(later)$low >= picked$threshold
  expect_equal(monitor$history$estimate, mean(later$y[is_called] == "low"))
})

test_that("a regression's quantile is watched as a miss rate, in its units", {
  rows$price <- exp(rows$size)
  line <- stats::lm(log(price) ~ a, rows[1:1000, ])
  certificate <- certify(line, newdata = rows[1001:3000, ])
  new <- rows[3001:6000, ]
  monitor <- update(risk_monitor(certificate), new)
  errors <- abs(new$price - exp(stats::predict(line, new)))
  expect_equal(monitor$level, 0.1)
  tolerance <- ceiling(100 * certificate$bound) / 100
  expect_equal(monitor$history$estimate, mean(errors > tolerance))
  expect_match(format(monitor), "measured in price")
  own <- update(risk_monitor(line, tolerance = 1, level = 0.2), new)
  expect_equal(own$history$estimate, mean(errors > 1))
})

test_that("what cannot be watched is refused at once", {
  report <- certify_metrics(fit, newdata = test, metrics = c("brier", "auc"))
  expect_refusal(risk_monitor(report), "must name one")
  expect_equal(risk_monitor(report, metric = "auc")$level, report$bound[2])
  expect_refusal(
    risk_monitor(certify_metrics(fit, newdata = test, by = g)), "all cas"
  )
  expect_refusal(risk_monitor(certify_sets(fit, newdata = test)), "cannot be")
  expect_refusal(risk_monitor(fit), "`level` must be")
  expect_refusal(risk_monitor(fit, level = 10), "`level` must be")
  expect_refusal(risk_monitor(fit, metric = "ks", level = 0.5), "one mean")
  expect_refusal(risk_monitor(level = 0.1), "`truth` is missing")
  expect_refusal(risk_monitor(log, level = 0.1), "update")
})

test_that("it has every method, before a batch too", {
  for (x in list(watch_log(), replayed)) {
    expect_output(print(x), format(x), fixed = TRUE)
    expect_equal(nrow(tidy(x)), nrow(x$history))
    expect_identical(glance(x)$alarm, x$alarm)
    expect_silent(ggplot2::ggplot_build(autoplot(x)))
  }
  skip_if_not_installed("knitr")
  for (x in list(watch_log(), replayed)) {
    expect_match(knitr::knit_print(x), "larm")
  }
})
