# How tight, and how quick, are the certificates of models that were trained on
# every labelled row?
#
#   Rscript inst/benchmarks/own-rows.R [margin] [linear] [unlabelled] [cost]
#
# Models are trained on a random 80% of the rows unless a case says "all". Pools
# are made from the other 20%, which without their labels are the unlabelled
# rows. Each figure is the median of five seeds, and it fails if one is above
# its goal. Needs ranger, mlbench and kernlab.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)[1])
shared <- new.env()
sys.source(file.path(dirname(script), "boost-data.R"), shared)
load_set <- shared$load_set
timed <- shared$timed
options(cli.progress_show_after = Inf)

# For each named figure of `run()`: its median and range over the seeds, and its
# goal if it has one.
over_seeds <- function(name, run, goals) {
  figures <- do.call(rbind, lapply(1:5, function(seed) {
    set.seed(seed)
    run()
  }))
  data.frame(
    case = paste0(name, ": ", colnames(figures)),
    median = apply(figures, 2, stats::median), least = apply(figures, 2, min),
    most = apply(figures, 2, max), goal = unname(goals[colnames(figures)])
  )
}

split_rows <- function(data) {
  rows <- shared$training_rows(data)
  list(train = data[rows, ], rest = data[-rows, ])
}

pool_of <- function(name, rest) {
  (if (name == "mushroom") stump_voters else tree_voters)(class ~ ., rest)
}

margin_case <- function(name, goals) {
  data <- load_set(name)
  over_seeds(name, goals = goals, function() {
    parts <- split_rows(data)
    fit <- adaboost(class ~ ., parts$train, voters = pool_of(name, parts$rest))
    own <- certify(fit, data = parts$train)
    learned <- timed(function() {
      certify(fit, data = parts$train, posterior = "margin")
    })
    c(
      "own vote, no margin" = min(own$candidates[1:3]), "own vote" = own$bound,
      learned = learned$value$bound,
      "voters kept" = sum(learned$value$posterior > 0),
      "seconds to learn" = learned$seconds
    )
  })
}

margin <- function() {
  rbind(
    margin_case("mushroom", c("own vote" = 0.035, learned = 0.018)),
    margin_case("spam", c(learned = 0.15)),
    margin_case("letter", c(learned = 0.26))
  )
}

# Logistic labels for 20 standard normal columns, with these coefficients.
true_slopes <- rep(c(0.5, -0.5), 10)

logistic_rows <- function(n) {
  x <- matrix(stats::rnorm(n * 20), n)
  data.frame(x, class = drop(x %*% true_slopes) + stats::rlogis(n) > 0)
}

# The fit's error on new cases. Given the true score, its own is normal.
true_error <- function(fit) {
  slopes <- stats::coef(fit)[-1]
  size <- sqrt(sum(true_slopes^2))
  along <- sum(slopes * true_slopes) / size
  across <- sqrt(sum(slopes^2) - along^2)
  z <- stats::qnorm(stats::ppoints(1e6))
  says <- stats::pnorm((stats::coef(fit)[[1]] + along * z) / across)
  mean(says + stats::plogis(size * z) * (1 - 2 * says))
}

fit_glm <- function(data) {
  suppressWarnings(stats::glm(class ~ ., stats::binomial, data))
}

linear <- function() {
  letter <- load_set("letter")
  spam <- load_set("spam")
  fits <- list(letter = fit_glm(letter), spam = fit_glm(spam))
  rbind(
    over_seeds("glm on all of letter", goals = c(bound = 0.33), function() {
      certificate <- certify(fits$letter, data = letter)
      c("training error" = certificate$estimate, bound = certificate$bound)
    }),
    over_seeds("glm on 1e5 x 20", goals = c("over its error" = 1.12), \() {
      rows <- logistic_rows(1e5)
      fit <- fit_glm(rows)
      c("over its error" = certify(fit, data = rows)$bound / true_error(fit))
    }),
    over_seeds("glm on all of spam", goals = c(drawn = 0.11), function() {
      bound <- function(...) {
        certify(fits$spam, data = spam, prior_share = 0.5, ...)$bound
      }
      c(
        bound = bound(),
        drawn = bound(target = "gibbs", posterior = "first_order")
      )
    })
  )
}

# The certificates of a 100-tree forest with unlabelled rows, and of one that
# cross_vote() refitted, each over the out-of-bag certificate without them.
unlabelled_ratios <- function(data) {
  parts <- split_rows(data)
  train <- parts$train
  waiting <- parts$rest[names(data) != "class"]
  forest <- ranger::ranger(class ~ ., train, num.trees = 100, keep.inbag = TRUE)
  crossed <- cross_vote(
    class ~ ., train, ranger::ranger,
    num.trees = 100, refit = TRUE
  )
  bound <- function(...) certify(..., data = train)$bound
  c(
    forest = bound(forest, unlabelled = waiting),
    refit = bound(crossed, unlabelled = waiting, target = "refit")
  ) / bound(forest)
}

unlabelled <- function() {
  sets <- lapply(c("spam", "dna", "satellite", "alphabet"), load_set)
  name <- "unlabelled over none, geometric mean"
  over_seeds(name, goals = c(forest = 0.55, refit = 0.32), function() {
    exp(rowMeans(log(vapply(sets, unlabelled_ratios, c(0, 0)))))
  })
}

# Times a learner and then `certify()` on its rows, and gives both results. Each
# seed has its own number of rows, so that no supremum is remembered.
timed_pair <- function(learner, rows) {
  train <- rows[-seq_len(sample(50, 1)), ]
  gc()
  fit <- timed(function() learner(train))
  gc()
  whole <- timed(function() certify(fit$value, data = train))
  list(fit = fit$value, train = train, figures = c(
    "seconds to fit" = fit$seconds,
    "certify() over the fit" = whole$seconds / fit$seconds
  ))
}

# Beside the margin bound, `certify()` checks the rows and finds three others.
# The bound alone runs the vote's voters, and tunes and evaluates it.
boosting_cost <- function(name, goals) {
  data <- load_set(name)
  over_seeds(name, goals = goals, function() {
    parts <- split_rows(data)
    pool <- pool_of(name, parts$rest)
    run <- timed_pair(\(x) adaboost(class ~ ., x, voters = pool), parts$train)
    weights <- run$fit$posterior
    judged <- list(
      rows = run$train[names(data) != "class"], truth = run$train$class,
      dropped = 0
    )
    alone <- timed(function() {
      votes <- pacbayes:::pool_votes(run$fit, judged, weights > 0)
      pacbayes:::bound_margin(
        pacbayes:::new_tally(votes), rep(1 / pool$size, pool$size), weights,
        pacbayes:::kl_budget(votes$n, 0.05 / 50)
      )
    })
    ratio <- alone$seconds / run$figures[["seconds to fit"]]
    c(run$figures, "margin bound over the fit" = ratio)
  })
}

cost <- function() {
  goals <- c("margin bound over the fit" = 1, "certify() over the fit" = 1)
  rbind(
    boosting_cost("mushroom", goals), boosting_cost("spam", goals[1]),
    boosting_cost("letter", goals),
    over_seeds("glm on 1e6 x 20", goals = goals, function() {
      timed_pair(fit_glm, logistic_rows(1e6 + 50))$figures
    })
  )
}

parts <- list(
  margin = margin, linear = linear, unlabelled = unlabelled, cost = cost
)
parts <- parts[shared$chosen_sets(names(parts))]
table <- do.call(rbind, lapply(parts, function(run) run()))
table[-1] <- lapply(table[-1], signif, 3)
options(width = 120)
print(format(table, drop0trailing = TRUE), right = FALSE, row.names = FALSE)
stopifnot(all(table$median <= table$goal, na.rm = TRUE))
