# Do limits on a million rows take longer than yardstick's bare estimates?
# Needs dplyr and yardstick.
# Rscript inst/benchmarks/large-tables.R

library(pacbayes)
set.seed(1)

n <- 1e6
x <- stats::rnorm(n)
p <- stats::plogis(2 * x - 1)
as_class <- function(is_yes) factor(is_yes, c(TRUE, FALSE), c("yes", "no"))
bare <- dplyr::tibble(
  y = as_class(stats::runif(n) < p), .pred_class = as_class(p > 0.5),
  .pred_yes = p, .pred_no = 1 - p
)
# Further columns cost time, since they are searched for copied rows.
sited <- dplyr::mutate(bare, site = factor(sample(500, n, TRUE)))
wide <- dplyr::mutate(
  sited,
  x = x, age = sample(18:90, n, TRUE), income = round(stats::rlnorm(n, 10), 2),
  region = sample(letters[1:5], n, TRUE)
)

twins <- c(
  error = "accuracy", brier = "brier_class", auc = "roc_auc", f1 = "f_meas"
)

# The median processor seconds of both, which take turns.
race <- function(table, metrics = names(twins), by = NULL, target = NA) {
  peers <- rlang::syms(unname(twins[metrics]))
  peer <- eval(rlang::call2("metric_set", !!!peers), asNamespace("yardstick"))
  calls <- list(
    pacbayes = function() {
      certify_metrics(
        table,
        truth = "y", metrics = metrics, event = "yes", by = by
      )
    },
    yardstick = function() {
      rows <- dplyr::group_by(table, !!!rlang::syms(by))
      peer(rows, ".pred_yes", truth = "y", estimate = ".pred_class")
    }
  )
  ours <- calls$pacbayes()
  theirs <- calls$yardstick()
  stopifnot(all.equal(
    ifelse(ours$metric == "error", 1 - ours$estimate, ours$estimate),
    theirs$.estimate[order(match(theirs$.metric, twins))]
  ))
  seconds <- function(f) sum(system.time(f())[c("user.self", "sys.self")])
  times <- apply(replicate(7, vapply(calls, seconds, 0)), 1, stats::median)
  c(times, ratio = times[[1]] / times[[2]], target = target)
}

results <- rbind(
  "all four" = race(bare, target = 1),
  "all four, a column of subgroups" = race(sited, target = 1),
  "all four, and four predictors" = race(wide, target = 1),
  t(vapply(names(twins), race, numeric(4), table = bare)),
  "auc by 500 subgroups" = race(sited, "auc", "site", target = 1.5)
)
cat("Processor seconds\n")
print(round(results, 2))
stopifnot(all(results[, "ratio"] <= results[, "target"], na.rm = TRUE))
