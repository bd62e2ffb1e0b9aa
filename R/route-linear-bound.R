# The PAC-Bayes bound on a linear score whose coefficients are drawn from a
# Gaussian, for bayes_lm(), lm() and glm(). The argument is in
# ?certify_training.
#
# A `setting` has the `tolerance`, which is 0 for a classifier, the `price` and
# `n` of level_choices(), and the `budget`. A `residual` is a regression's, or a
# classifier's score for the true class.

# What the rows chose by showing labels: its `price` in nats, and the `n` rows
# that are left to judge by. `counts` has the rows of each label that was not
# known before, and is NULL if there could be none.
#
# Which levels exist is settled by any m rows that show one new level each. Take
# those rows as part of the hypothesis, with a uniform prior over all n^m
# tuples and a uniform posterior over the tuples that would do: the divergence
# grows by the sum of ln(n / count), and each hypothesis is judged on at least
# n - m rows that did not make it. The weights 1 / ((m + 1) (m + 2)) share delta
# among the values of m.
level_choices <- function(counts, n) {
  if (is.null(counts)) {
    return(list(price = 0, n = n))
  }
  counts <- counts[counts > 0]
  m <- length(counts)
  price <- sum(log(n / counts)) + log((m + 1) * (m + 2))
  list(price = if (m < n) price else Inf, n = max(n - m, 1))
}

# Posteriors that differ from `gaussian` by one of the `scales` of its standard
# deviations and one of the `stretches` of its mean, with `sd` the standard
# deviation of each row's score at scale 1. The prior's standard deviations are
# multiplied by one of the `prior_scales`, which is paid for. The certified
# predictor fails at most `factor` times as often as a draw comes within
# `margin` deviations of failing. `price` is that of picking the scale.
new_family <- function(gaussian, sd, scales, factor = 1, stretches = 1,
                       prior_scales = 1) {
  c(as.list(environment()), margin = 0, price = 0)
}

# The `family`, with a margin for `n` rows. That is measured in a draw's
# standard deviations, so the covariance is part of the loss. Its scale is
# therefore paid for, and the rows must have had no part in its shape.
with_margin <- function(family, n) {
  margin <- stats::qnorm(1 / (2 * sqrt(n)), lower.tail = FALSE)
  replace(family, c("margin", "factor", "price"), list(
    margin, 1 / stats::pnorm(margin), log(length(family$scales))
  ))
}

# Each `scale` and `stretch` of the family, with its `divergence` from the prior
# at the best of that prior's scales.
family_members <- function(family, prior) {
  parts <- whiten_gaussian(family$gaussian, prior)
  parts$spread <- sqrt(sum(parts$spread^2))
  divergence <- vapply(family$stretches, function(stretch) {
    step <- stretch * family$gaussian$mean - prior$mean
    parts$shift <- drop(prior$precision_root %*% step)
    each <- outer(family$scales, family$prior_scales, function(own, other) {
      whitened_kl(parts, own, other)
    })
    -row_maxima(-replace(each, is.na(each), Inf))
  }, family$scales)
  members <- expand.grid(scale = family$scales, stretch = family$stretches)
  members$divergence <- as.vector(divergence) + family$price +
    log(length(family$prior_scales))
  members
}

# Any member gives a true bound, so it may be picked on some of the rows.
best_in_family <- function(family, residual, prior, setting) {
  n <- length(residual)
  judge <- function(members, residual, sd) {
    spread <- members$scale / members$stretch
    is_first <- !duplicated(signif(spread, 9))
    risk <- vapply(spread[is_first], function(scale) {
      cpp_miss_rate(residual, sd, scale, setting$tolerance, family$margin)
    }, 0)[match(signif(spread, 9), signif(spread[is_first], 9))]
    divergence <- members$divergence + setting$price
    # The rows that were set aside count as having no loss, which gives the
    # others the highest rate that they can have.
    bound <- invert_mean(
      risk * n / setting$n, budget_value(setting$budget, divergence)
    )
    list(
      bound = round_up(family$factor * bound), risk = risk,
      divergence = divergence
    )
  }
  members <- family_members(family, prior)
  some <- spaced_rows(n, 1e5)
  trial <- judge(members, residual[some], family$sd[some])
  best <- members[which.min(trial$bound), ]
  own <- family$gaussian
  drawn <- new_gaussian(
    own$mean * best$stretch, own$precision_root / best$scale,
    own$cov * best$scale^2, own[["learned_from"]]
  )
  c(judge(best, residual, family$sd), list(posterior = drawn))
}
