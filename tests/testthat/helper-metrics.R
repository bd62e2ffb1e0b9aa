# Pr(sum(z * E) > 0) for unit exponentials, by racing the positive terms against
# the negative ones. `wins[j]` is the chance that the positive terms from the
# present one on outlast the negative ones from j on.
race_chance <- function(z) {
  losers <- -z[z < 0]
  wins <- c(numeric(length(losers)), 1)
  for (u in z[z > 0]) {
    for (j in rev(seq_along(losers))) {
      wins[j] <- (u * wins[j + 1] + losers[j] * wins[j]) / (u + losers[j])
    }
  }
  wins[1]
}

race_limit <- function(a, delta = 0.05, b = 1) {
  excess <- function(m) race_chance(c(a - m * b, 1 - m)) - delta
  if (all(a == b)) 1 else stats::uniroot(excess, c(0, 1), tol = 1e-15)$root
}

# Predictions of two classes as tidymodels gives them. `digits` makes ties.
loan_table <- function(n, digits = 15, shift = -1.5) {
  score <- stats::rnorm(n, shift, 1.5)
  chance <- round(stats::plogis(score + stats::rnorm(n, sd = 0.5)), digits)
  classes <- c("bad", "good")
  data.frame(
    loan = factor(
      classes[2 - stats::rbinom(n, 1, stats::plogis(score))], classes
    ),
    .pred_class = factor(classes[2 - (chance >= 0.5)], classes),
    .pred_bad = chance, .pred_good = 1 - chance
  )
}

# The same for three classes.
grade_table <- function(n) {
  classes <- c("a", "b", "c")
  chances <- prop.table(matrix(stats::rexp(3 * n)^2, n), 1)
  colnames(chances) <- paste0(".pred_", classes)
  draw <- function(p) sample(classes, 1, prob = p)
  data.frame(
    grade = factor(apply(chances, 1, draw), classes),
    .pred_class = factor(classes[max.col(chances)], classes), chances
  )
}

price_table <- function(n) {
  price <- stats::rnorm(n, 10)
  data.frame(price, .pred = price + stats::rt(n, 3))
}

# The certificate of such a table. `...` goes to metric().
judge_table <- function(table, ..., baseline = NULL, groups = NULL) {
  certify(
    table,
    truth = names(table)[1], metric = metric(...), baseline = baseline,
    groups = groups
  )
}

lower_limit <- function(right, n, delta = 0.05) {
  stats::qbeta(delta, right, n - right + 1)
}
