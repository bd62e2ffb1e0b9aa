# How wide are the limits on metrics, and how fast are they? The
# peers are the t, DeLong, Wald and bootstrap limits, which are approximations.
# Needs kernlab and modeldata.
# Rscript inst/benchmarks/metrics.R

library(pacbayes)
script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)[1])
source(file.path(dirname(script), "coverage", "peers.R"))
set.seed(1)

load_set <- function(name, package, response) {
  home <- new.env()
  utils::data(list = name, package = package, envir = home)
  rows <- stats::na.omit(as.data.frame(home[[name]]))
  names(rows)[names(rows) == response] <- "label"
  rows
}

sets <- list(
  spam = load_set("spam", "kernlab", "type"),
  credit_data = load_set("credit_data", "modeldata", "Status"),
  mlc_churn = load_set("mlc_churn", "modeldata", "churn")
)

# For one split, each limit's distance from the estimate over its yardstick's.
widths <- function(rows) {
  is_test <- seq_len(nrow(rows)) %in% sample(nrow(rows), nrow(rows) %/% 4)
  test <- rows[is_test, ]
  # glm() warns on spam that some probabilities are numerically 0 or 1.
  fit <- suppressWarnings(
    stats::glm(label ~ ., stats::binomial, rows[!is_test, ])
  )
  p <- predict(fit, test, type = "response")
  is_event <- test$label == levels(test$label)[2]
  losses <- (is_event - p)^2
  certified <- function(metric) {
    suppressWarnings(
      certify(fit, newdata = test, metric = metric),
      classes = "pacbayes_warning"
    )
  }
  brier <- certified("brier")
  auc <- certified("auc")
  stopifnot(
    all.equal(brier$estimate, mean(losses)),
    all.equal(auc$estimate, mean(placements(p[is_event], p[!is_event])))
  )
  hoeffding <- kl_inverse(mean(losses), log(1 / 0.05) / nrow(test))
  t_width <- t_limit(losses) - mean(losses)
  c(
    rows = nrow(test), brier = brier$estimate,
    brier_over_t = (brier$bound - brier$estimate) / t_width,
    hoeffding_over_t = (hoeffding - mean(losses)) / t_width,
    auc = auc$estimate, auc_limit = auc$bound,
    delong = delong_limit(p, is_event),
    auc_over_delong = (auc$estimate - auc$bound) /
      (auc$estimate - delong_limit(p, is_event))
  )
}

splits <- lapply(sets, function(rows) replicate(9, widths(rows)))
medians <- t(vapply(splits, function(x) apply(x, 1, stats::median), numeric(8)))
ratios <- c("brier_over_t", "hoeffding_over_t", "auc_over_delong")

options(width = 120)
cat("Medians over nine splits\n")
print(round(medians, 3))
cat("\nThe least and the greatest of all the splits\n")
print(round(apply(do.call(cbind, splits)[ratios, ], 1, range), 2))

# Normal scores with that true `auc`, for so many `events` and `others`.
normal_table <- function(auc, events, others = events) {
  y <- rep(c("yes", "no"), c(events, others))
  shift <- sqrt(2) * stats::qnorm(auc)
  data.frame(y, score = stats::rnorm(length(y), shift * (y == "yes")))
}
auc_reach <- function(rows) {
  found <- certify(
    rows,
    truth = "y", estimate = "score", metric = "auc", event = "yes"
  )
  delong <- delong_limit(rows$score, rows$y == "yes")
  found$estimate - c(ours = found$bound, delong = delong)
}
aucs <- c(0.6, 0.75, 0.9, 0.97)
sizes <- c(100, 1000, 20000)
over_delong <- outer(aucs, sizes, Vectorize(function(auc, size) {
  reach <- replicate(9, auc_reach(normal_table(auc, size)))
  stats::median(reach["ours", ] / reach["delong", ])
}))
dimnames(over_delong) <- list(auc = aucs, rows_per_class = sizes)
cat("\nThe AUC's limit over DeLong's, medians of nine\n")
print(round(over_delong, 2))

shuffled <- outer(aucs, c(100, 50, 20), Vectorize(function(auc, events) {
  rows <- normal_table(auc, events, 200 - events)
  reach <- replicate(30, auc_reach(rows[sample(200), ])[["ours"]])
  diff(range(reach)) / mean(reach)
}))
cat("\nThe most that 30 shuffles of 200 rows move it, over its width\n")
print(round(max(shuffled), 3))

# A gap between two rates, each of 1000 rows.
rates <- c(0.02, 0.05, 0.2, 0.5)
over_wald <- outer(rates, rates, Vectorize(function(first, second) {
  hits <- 1000 * c(first, second)
  rows <- data.frame(
    g = c("a", "b"), y = c("no", "no", "yes", "yes"), .pred_class = "yes",
    n = c(hits, 1000 - hits)
  )
  found <- suppressWarnings(certify_metrics(
    rows,
    truth = "y", metrics = "error", counts = "n", by = "g", reference = "b"
  ), classes = "pacbayes_warning")
  (found$upper - found$lower) / diff(unlist(wald_gap(hits, 1000)))
}))
dimnames(over_wald) <- list(rates, rates)
cat("\nThe width of a gap's interval over Wald's, by the two rates\n")
print(round(over_wald, 2))

# Processor seconds for one call, which other processes disturb least.
seconds <- function(f, batch = 1) {
  used <- system.time(for (i in seq_len(batch)) f())
  sum(used[c("user.self", "sys.self")]) / batch
}

large <- unique(stats::rbeta(1.01e6, 1, 8))[1:1e6]
small <- large[1:1e5]
times <- apply(replicate(7, c(
  small = seconds(function() bound_mean(small), batch = 10),
  large = seconds(function() bound_mean(large))
)), 1, stats::median)
bootstrap <- seconds(function() bootstrap_limit(small))

# A certificate on 1000 rows of a stratified split, and the plain one.
strata_seconds <- function(classes, metric) {
  y <- factor(sample(classes, 1000, TRUE, seq_len(classes)))
  scores <- 2 * diag(classes)[y, ] + stats::rnorm(classes * 1000)
  chances <- proportions(exp(scores), 1)
  colnames(chances) <- paste0(".pred_", levels(y))
  table <- data.frame(y, chances)
  train <- data.frame(y = rep(y, 3))
  apply(replicate(5, vapply(list("y", FALSE), function(split) {
    seconds(batch = 3, function() {
      certify(table, truth = y, data = train, metric = metric, strata = split)
    })
  }, 0)), 1, stats::median)
}
splits <- expand.grid(classes = c(2, 20), metric = c("error", "brier"))
strata <- mapply(strata_seconds, splits$classes, as.character(splits$metric))

results <- data.frame(
  ratio_of = c(
    "bootstrap / bound_mean(), 1e5 values", "bound_mean(), 1e6 / 1e5 values",
    sprintf("stratified / plain, %s, %d classes", splits$metric, splits$classes)
  ),
  first = c(bootstrap, times[["large"]], strata[1, ]),
  second = c(rep(times[["small"]], 2), strata[2, ]),
  target = c(">= 30", "<= 12", rep("<= 50", 4))
)
results$ratio <- results$first / results$second
cat("\nProcessor seconds\n")
print(results, digits = 3, right = FALSE, row.names = FALSE)
stopifnot(
  medians[, "brier_over_t"] <= 1.3, over_delong[, "20000"] <= 1.45,
  shuffled < 0.1, over_wald <= 1.25,
  results$ratio[1] >= 30, results$ratio[2] <= 12, results$ratio[-(1:2)] <= 50
)
