#' What each step of the proof costs
#'
#' The proof behind [pac_bound()] is a chain of four inequalities. Where every
#' voter's true risk is known, as in a simulation, each link gives a budget for
#' \eqn{D(q, p)}, and inverting that budget gives the bound that the proof would
#' yield if it could stop there.
#'
#' With \eqn{q_h} and \eqn{p_h} a voter's empirical and true risk, \eqn{M} and
#' \eqn{I} as in [binomial_sup()], and \eqn{B(m)} the right-hand side of the
#' theorem with \eqn{m} in place of \eqn{I / \delta}:
#'
#' | `step` | budget |
#' |---|---|
#' | `jensen` | `E_Q D(q_h, p_h)` |
#' | `change_of_measure` | `B(E_P exp(lambda D))`, or `B(E_P abs(D)^a)` |
#' | `markov` | `B(E_P M(p_h) / delta)` |
#' | `supremum` | `B(I / delta)` |
#'
#' The first budget is never above the second, nor the third above the fourth.
#' The second is below the third with probability `1 - delta` only, so the steps
#' are reported as they come and need not increase. Only the last is a bound
#' that can be had without the true risks.
#'
#' @inheritSection pac_bound Assumptions
#' @param risk,true_risk Numbers in \[0, 1\], one for each voter: its empirical
#'   and its true risk.
#' @param delta One number in (0, 1): the chance that the bound fails.
#' @inheritParams change_of_measure
#' @inheritParams binomial_sup
#' @return A data frame with a row for each `step`, its budget `value` and the
#'   `bound` on the true Gibbs risk. `autoplot()` draws the comparator's curve
#'   and where it crosses each budget.
#' @references `r cite_sources("begin2016")`
#' @seealso [mushroom_experiment()] and `vignette("mushroom")`.
#' @examples
#' set.seed(1)
#' true_risk <- runif(50, 0.05, 0.5)
#' risk <- rbinom(50, 200, true_risk) / 200
#' steps <- proof_steps(risk, true_risk, posterior = exp(-20 * risk), n = 200)
#' steps
#' plot(steps)
#' @export
proof_steps <- function(risk, true_risk, posterior, n, prior = NULL,
                        delta = 0.05, comparator = "kl", alpha = 1,
                        lambda = n) {
  risk <- check_numbers(risk, 0, 1, allow_na = FALSE)
  true_risk <- check_numbers(true_risk, 0, 1, allow_na = FALSE)
  if (length(true_risk) != length(risk)) {
    expected <- paste("as long as `risk`, which has", length(risk), "values")
    stop_argument("true_risk", expected, true_risk)
  }
  voters <- c(
    list(risk = risk, true_risk = true_risk),
    check_weight_pair(posterior, prior, length(risk))
  )
  settings <- check_theorem(n, comparator, alpha, lambda)
  delta <- check_delta(delta)
  moments <- c(log_markov(voters, settings), find_supremum(settings)[1])
  steps <- trace_proof(voters, settings, moments, delta)
  new_table(
    steps[c("step", "value", "bound")], "proof_steps",
    risk = steps$risk[1], true_risk = steps$true_risk[1],
    comparator = settings$comparator
  )
}

step_labels <- c(
  jensen = "Jensen", change_of_measure = "Change of measure",
  markov = "Markov", supremum = "Supremum"
)

# ln E_P M(p_h).
log_markov <- function(voters, settings) {
  progress <- progress_reporter("Summing over voters")
  with_core(cpp_log_markov(
    comparator_spec(settings$comparator), voters$true_risk, voters$prior,
    settings$n, settings$alpha, settings$lambda, progress
  ))
}

# The four steps, as a data frame. `moments` holds the two quantities that do
# not depend on the sample: log_markov() and the log supremum.
trace_proof <- function(voters, settings, moments, delta) {
  spec <- comparator_spec(settings$comparator)
  value <- cpp_proof_budgets(
    spec, voters, settings$alpha, settings$lambda, moments[1], moments[2], delta
  )
  weights <- voters$posterior
  risk <- min(sum(weights * voters$risk), 1)
  vctrs::data_frame(
    step = names(step_labels), value = value,
    bound = cpp_invert(spec, rep(risk, 4), round_up(value)),
    risk = risk, true_risk = min(sum(weights * voters$true_risk), 1),
    divergence = cpp_renyi_divergence(weights, voters$prior, settings$alpha)
  )
}

#' @rdname proof_steps
#' @param object,x A result of `proof_steps()`.
#' @param ... Unused.
#' @export
autoplot.pacbayes_proof_steps <- function(object, ...) {
  check_dots(...)
  check_table(object, c("step", "value", "bound"))
  risks <- attributes(object)[c("risk", "true_risk")]
  # Selecting columns of a data frame drops its attributes.
  if (is.null(risks$risk)) stop_damaged("risk")
  comparator <- as_comparator(attr(object, "comparator"), "object")
  plot_crossings(object, risks$risk, risks$true_risk, comparator)
}

#' @rdname proof_steps
#' @export
plot.pacbayes_proof_steps <- function(x, ...) draw_plot(x, ...)

step_factor <- function(step) factor(step, names(step_labels), step_labels)

# The comparator's curve at the empirical Gibbs `risk`, with a line at each
# step's budget and the risk at which it crosses.
plot_crossings <- function(steps, risk, true_risk, comparator) {
  steps <- data.frame(
    step = step_factor(steps$step), value = steps$value, bound = steps$bound
  )
  scales <- scale_steps(steps)
  steps <- steps[is.finite(steps$value), ]
  reach <- max(steps$bound, true_risk, risk + 1e-6) - risk
  ends <- c(min(true_risk, risk - reach / 4), risk + 1.1 * reach)
  curve <- data.frame(p = seq(max(ends[1], 0), min(ends[2], 1), length = 301))
  spec <- comparator_spec(comparator)
  curve$value <- cpp_compare(spec, rep(risk, 301), curve$p)
  curve <- curve[curve$value <= 1.3 * max(steps$value, 1e-12), ]
  risks <- gibbs_marks(risk, true_risk)
  steps <- steps[order(match(steps$step, step_styles$step)), ]
  ggplot(steps, aes(.data$bound, .data$value)) +
    geom_vline(
      aes(xintercept = .data$at, alpha = .data$name, linewidth = .data$name),
      risks
    ) +
    geom_hline(
      aes(yintercept = .data$value, colour = .data$step, linetype = .data$step),
      linewidth = 0.7
    ) +
    geom_line(aes(.data$p), curve) +
    geom_segment(
      aes(
        xend = .data$bound, yend = -Inf,
        colour = .data$step, linetype = .data$step
      ),
      linewidth = 0.5, show.legend = FALSE
    ) +
    geom_point(
      aes(colour = .data$step, shape = .data$step),
      size = 3, stroke = 0.9
    ) +
    scales +
    scale_gibbs_marks(with_values(risks$name, risks$at)) +
    labs(
      title = "Where each step's budget meets the comparator",
      x = "True Gibbs risk p",
      y = paste0("D(q, p), ", comparator_label(comparator))
    ) +
    theme_pacbayes() +
    theme(
      legend.position = "right", legend.key.width = ggplot2::unit(2.5, "lines")
    )
}

# Budgets can coincide, as Markov's and the supremum's do for kl. The steps are
# drawn in this order, each with shorter dashes than the last and an open
# symbol, so that none covers another.
step_styles <- data.frame(
  step = step_labels[c("markov", "jensen", "supremum", "change_of_measure")],
  colour = c("green", "blue", "purple", "vermilion"),
  linetype = c("solid", "62", "44", "26"), shape = c(0, 1, 5, 2)
)

# One legend, from a scale for each aesthetic that `styles` has values for.
scale_styles <- function(styles, name, order, ...) {
  lapply(names(styles), function(aesthetic) {
    scale_discrete_manual(
      aesthetic, ..., name = name,
      values = styles[[aesthetic]], guide = guide_legend(order = order)
    )
  })
}

# One legend, which gives the bound of each of the `steps`.
scale_steps <- function(steps) {
  steps <- steps[!duplicated(steps$step), ]
  styles <- step_styles[match(steps$step, step_styles$step), ]
  styles$colour <- unname(plot_colours[styles$colour])
  labels <- with_values(styles$step, steps$bound)
  scale_styles(styles[-1], "Bound", 1, limits = styles$step, labels = labels)
}

with_values <- function(names, values) sprintf("%s: %.3g", names, values)

gibbs_marks <- function(risk, true_risk) {
  data.frame(
    name = rep(c("Empirical", "True"), each = length(risk)),
    at = c(risk, true_risk)
  )
}

# The two risks are often all but equal. A thin dark line shows on a wide pale
# one even then.
scale_gibbs_marks <- function(labels = waiver()) {
  styles <- list(alpha = c(0.2, 1), linewidth = c(1.8, 0.35))
  scale_styles(styles, "Gibbs risk", 2, labels = labels)
}
