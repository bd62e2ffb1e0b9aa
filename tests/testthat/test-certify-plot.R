set.seed(1)
event <- "{bad} 100% \\n"
chance <- round(plogis(rnorm(600, -1, 1.5)), 2)
rows <- data.frame(y = ifelse(runif(600) < chance, event, "good"))
rows[paste0(".pred_", c(event, "good"))] <- list(chance, 1 - chance)
rows$g <- rep(c("a", "b", "c"), 200)
judge <- function(metrics, ..., newdata = rows) {
  certify_metrics(newdata, truth = "y", metrics = metrics, event = event, ...)
}
pick <- function(newdata = rows, ...) {
  certify_threshold(newdata, truth = "y", event = event, ...)
}

# The built data of the layers with this `geom`.
drawn <- function(x, geom) {
  figure <- autoplot(x)
  is_kind <- vapply(figure$layers, function(one) inherits(one$geom, geom), NA)
  ggplot2::ggplot_build(figure)$data[is_kind]
}
panels <- function(x) ggplot2::ggplot_build(autoplot(x))$layout$panel_params

test_that("rates and scores share an axis, and an open end is an arrow", {
  x <- judge(c("error", "auc", "selection_rate"))
  bars <- drawn(x, "GeomLinerange")[[1]]
  expect_equal(bars$xmin, c(-Inf, x$lower[2:3]))
  expect_equal(bars$xmax, c(x$upper[1], Inf, x$upper[3]))
  points <- drawn(x, "GeomPoint")
  expect_identical(points[[1]]$shape, c("<", "|", "|"))
  expect_identical(points[[2]]$shape, c("|", ">", "|"))
  expect_equal(points[[3]]$x, x$estimate)
  axes <- panels(x)
  expect_length(axes, 1)
  expect_equal(axes[[1]]$y$get_breaks(), bars$y)
  expect_identical(axes[[1]]$y$get_labels(), x$limits$label)
  expect_identical(axes[[1]]$y.sec$get_labels(), limit_text(x$limits))
  expect_length(drawn(x, "GeomVline"), 0)
  expect_draws(autoplot(x))
})

test_that("other units get a panel that is as high as its rows need", {
  prices <- data.frame(y = 1e4 * runif(200, 1, 2), .pred = 1.5e4)
  x <- certify_metrics(prices, truth = "y", metrics = list(
    metric("mae", cap = 1e4), metric("mape", cap = 1), "error_quantile"
  ))
  dots <- drawn(x, "GeomPoint")[[3]]
  expect_equal(unname(split(dots$x, dots$PANEL)), list(
    x$estimate[c(1, 3)], x$estimate[2]
  ))
  withr::local_pdf(NULL)
  grob <- ggplot2::ggplotGrob(autoplot(x))
  heights <- as.double(grob$heights[ggplot2::panel_rows(grob)$t])
  expect_equal(heights[1], 2 * heights[2])
})

test_that("a difference has a zero line, and says from what", {
  gaps <- judge("sensitivity", by = "g", reference = "b")
  expect_identical(drawn(gaps, "GeomVline")[[1]]$xintercept, 0)
  axes <- panels(gaps)[[1]]
  expect_identical(axes$x$name, 'Gap from "b"')
  expect_identical(trimws(axes$y$get_labels()[-1]), c("g = a", "g = c"))
  expect_draws(autoplot(gaps))

  cases <- data.frame(x = rnorm(800), z = rnorm(800))
  cases$y <- factor(cases$x + rnorm(800) > 0)
  fit <- function(formula) glm(formula, binomial, cases[1:400, ])
  gain <- certify_metrics(
    fit(y ~ x),
    newdata = cases[401:800, ], baseline = fit(y ~ z),
    metrics = c("error", "accuracy"), side = "both"
  )
  axes <- panels(gain)[[1]]
  expect_identical(
    axes$y$get_labels(),
    c("error, lower is better", "accuracy, higher is better")
  )
  expect_match(axes$y.sec$get_labels(), ": better$")
  expect_identical(drawn(gain, "GeomVline")[[1]]$xintercept, 0)
})

test_that("each candidate is drawn, but no limit that says nothing", {
  crossed <- cross_vote(y ~ x, data.frame(x = rnorm(90), y = gl(2, 45)),
    rounds = 2
  )
  vacuous <- certify(crossed, delta = 1e-6)
  expect_identical(drawn(vacuous, "GeomLinerange")[[1]]$xmax, NA_real_)
  expect_equal(drawn(vacuous, "GeomPoint")[[3]]$x, crossed$error)
  expect_identical(panels(vacuous)[[1]]$y.sec$get_labels(), "no limit")
  expect_draws(autoplot(vacuous))
  expect_draws(autoplot(suppressWarnings(judge("precision", threshold = 1))))

  voters <- matrix(ifelse(runif(3000) < 0.9, "a", "b"), 600)
  voters[1:300, ] <- ifelse(voters[1:300, ] == "a", "b", "a")
  tally <- votes(voters, rep(c("b", "a"), each = 300))
  vote <- certify(tally, posterior = "tandem")
  expect_gt(length(vote$candidates), 1)
  ends <- drawn(vote, "GeomLinerange")[[1]]$xmax
  expect_equal(ends[!is.na(ends)], unname(vote$candidates[vote$candidates < 1]))
})

test_that("long labels stay whole, and a crowd of subgroups is sorted", {
  long <- paste0(strrep("W", 70), " and a few more words ", 1:3)
  labels <- panels(judge("error", by = rep(long, 200)))[[1]]$y$get_labels()[-1]
  expect_identical(gsub("\\s", "", labels), gsub(" ", "", long))
  expect_lt(max(nchar(unlist(strsplit(labels, "\n")))), 50)

  crowd <- judge("error", by = rep(1:60, 10))
  expect_equal(drawn(crowd, "GeomLinerange")[[1]]$xmax[-1], sort(crowd$upper))
  expect_length(panels(crowd)[[1]]$y$get_labels(), 1)
  expect_draws(autoplot(crowd))
})

test_that("a calibration curve has a box for each bin with a limit", {
  calibrate <- function(breaks, newdata = rows) {
    certify_calibration(newdata, truth = "y", event = event, breaks = breaks)
  }
  x <- calibrate(c(0.2, 0.5, 0.93))
  bins <- tidy(x)[x$n >= 10, ]
  expect_equal(
    drawn(x, "GeomRect")[[1]][c("xmin", "xmax", "ymin", "ymax")],
    bins[c("from", "to", "lower", "upper")],
    ignore_attr = TRUE
  )
  dots <- drawn(x, "GeomPoint")[[1]]
  expect_equal(c(dots$x, dots$y), c(bins$predicted, bins$estimate))
  expect_match(squish(autoplot(x)$labels$caption), "Not drawn.* 1 bin")
  for (part in list(x, x[1, ], x[4, ])) expect_draws(autoplot(part))

  rare <- rows
  rare[2:3] <- list(chance / 30, 1 - chance / 30)
  x <- calibrate(c(0.005, 0.01), rare)
  expect_equal(plogis(drawn(x, "GeomPoint")[[1]]$y), x$estimate)
  boxes <- drawn(x, "GeomRect")[[1]]
  expect_equal(plogis(boxes$ymin), x$lower)
  expect_identical(
    unname(boxes$fill == plot_colours[["vermilion"]]), c(TRUE, TRUE, FALSE)
  )
  expect_draws(autoplot(x))
})

test_that("a decision curve has its limits, and treating all and none", {
  x <- judge("net_benefit", threshold = c(0.1, 0.5, 0.9))
  lines <- drawn(x, "GeomLine")[[1]]
  expect_equal(lines$x, rep(c(0.1, 0.5, 0.9), 4))
  expect_equal(lines$y, c(x$estimate, x$lower, tidy(x)$treat_all, 0, 0, 0))
  expect_identical(nrow(drawn(x, "GeomRibbon")[[1]]), 0L)
  expect_gt(panels(x)[[1]]$y.range[1], -0.2)

  gaps <- judge("net_benefit", threshold = 1:2 / 5, by = "g", reference = "a")
  band <- drawn(gaps, "GeomRibbon")[[1]]
  sorted <- order(gaps$subgroup)
  expect_equal(band$ymin, gaps$lower[sorted])
  expect_equal(band$ymax, gaps$upper[sorted])
  expect_identical(as.integer(band$PANEL), c(1L, 1L, 2L, 2L))
  for (part in list(x, gaps, x[2, ])) expect_draws(autoplot(part))

  mixed <- judge(list(metric("net_benefit", event, threshold = 1:2 / 5), "f1"))
  expect_equal(drawn(mixed, "GeomLinerange")[[1]]$xmin, mixed$lower)
})

test_that("a threshold's curve has the rates of real thresholds", {
  counts <- rep(1:3, 200)
  rows[1:5, 2:3] <- NA
  x <- pick(rows, sensitivity = 0.8, counts = counts)
  is_event <- rows$y == event
  rates <- vapply(c(Inf, unique(chance)), function(threshold) {
    is_right <- ((rows[[2]] >= threshold) == is_event) %in% TRUE
    tapply(counts * is_right, !is_event, sum) / tapply(counts, !is_event, sum)
  }, c(0, 0))
  misses <- apply(x$trade_off, 1, function(at) min(colSums(abs(rates - at))))
  expect_lt(max(misses), 1e-12)
  expect_true(nrow(x$trade_off) %in% 50:101)
  expect_identical(rownames(x$trade_off), as.character(seq_along(misses)))

  # The others are of two classes, whose mix the prevalence changes.
  rows$y[!is_event & chance > 0.4] <- "fair"
  rows$.pred_fair <- 0
  shares <- stats::setNames(c(0.1, 0.6, 0.3), c(event, "fair", "good"))
  for (x in list(x, pick(rows, specificity = 0.5, prevalence = shares))) {
    expect_lt(min(colSums(abs(t(x$trade_off) - x$estimates))), 1e-12)
  }
})

test_that("a threshold is drawn on its curve, if it has one", {
  x <- pick(sensitivity = 0.8)
  points <- drawn(x[2:1, ], "GeomPoint")[[1]]
  expect_equal(points$y, c(x$estimates[["sensitivity"]], 0.8))
  expect_equal(points$x, c(x$estimate, x$bound))
  expect_equal(drawn(x, "GeomPath")[[1]]$y, x$trade_off$sensitivity)
  for (part in list(x, x[1, ])) expect_draws(autoplot(part))
  x$trade_off <- NULL
  expect_equal(drawn(x, "GeomLinerange")[[1]]$xmin, unname(x$bounds))
})

test_that("yardstick's names are drawn as the metrics that they stand for", {
  compared <- judge(c("roc_auc", "brier_class"), baseline = rows)
  labels <- panels(compared)[[1]]$y$get_labels()
  expect_match(squish(labels[1]), "^roc_auc .*higher is better$")
  expect_match(squish(labels[2]), "^brier_class .*lower is better$")
  expect_length(panels(judge(c("roc_auc", "mn_log_loss"), cap = 9)), 2)
})
