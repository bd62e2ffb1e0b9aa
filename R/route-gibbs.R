routes$gibbs <- function() {
  held <- "The rows and the loss are those of the posterior's `risk`, so give
    just `n`. The certificate can then be certified again on `newdata`."
  own <- "A Gibbs posterior has its own."
  new_route(
    "a `gibbs_posterior()`, and its `n`", "certify_training",
    function(adapter, request) {
      has_structure(adapter, "gibbs") &&
        (is.null(request$newdata) || !is.null(adapter$structure[["n"]]))
    },
    run_gibbs,
    takes = "predictor", targets = c("model", "gibbs"), is_drawn = TRUE,
    reasons = c(
      data = held, newdata = held, truth = held, metric = held, posterior = own,
      prior = own,
      groups = "Let `risk` be a mean over the groups, and `n` their number."
    )
  )
}

run_gibbs <- function(adapter, request) {
  object <- adapter$structure$fit
  n <- adapter$structure[["n"]] %||% stop_pacbayes(c(
    "{.arg n} is missing.",
    i = "It is the number of rows that the posterior's `risk` is a mean over:
         `certify(fit, n = 1000)`."
  ))
  n <- check_number(n, 1, limits$n, whole = TRUE)
  stated <- adapter$structure$range
  range <- check_range(stated %||% c(0, 1))
  if (object$lambda == 0) {
    stop_pacbayes(
      "The posterior must have a {.arg lambda} above 0 to be certified."
    )
  }
  check_boundable(object, n, if (!is.null(stated)) range)
  taken <- take_draws(object, request)
  evidence <- unclass(object)[c("log_evidence", "lambda")]
  found <- list(n = n, delta = request$delta_per_try, unit = "row")
  bound <- unit_evidence_bound(c(evidence, found), range)
  risk <- scale_to_unit(taken$risk, range)
  found <- c(found, list(
    candidates = c(evidence = round_up(bound)),
    risk = risk, observed = risk, sample = count_of(n, "training row"),
    divergence = max(-object$log_evidence - object$lambda * taken$risk, 0),
    notes = if (identical(object[["std_error"]], Inf)) squish(mixing_note)
  ))
  # The loss itself is inside the user's `risk`, so no function stands for it.
  metric <- list(type = "custom", range = range)
  new_finding(
    list(new_limit(metric, found, taken$subject)), taken$predictor, "any",
    assumptions = gibbs_assumptions(object, n, range, request),
    posterior = if (request$target == "gibbs") object$posterior,
    details = c(evidence, list(parameters = taken$parameters))
  )
}

mixing_note <- "The sampler's runs disagree. The bound holds all the same, but
  better mixing would probably lower it."

# What is certified: its `predictor`, `subject`, empirical `risk` and, for one
# draw, its `parameters`.
take_draws <- function(object, request) {
  weights <- unname(object$posterior)
  choices <- object[["draws"]] %||%
    stats::setNames(seq_along(weights), names(object$posterior))
  if (request$target == "gibbs") {
    return(list(
      predictor = parameter_predictor(choices, weights, request$predictor),
      subject = "a fresh draw from this posterior for each case",
      risk = object$risk
    ))
  }
  i <- draw_by_weight(weights, 1)
  drawn <- vctrs::vec_slice(choices, i)
  list(
    predictor = parameter_predictor(drawn, NULL, request$predictor),
    subject = "this draw from the posterior", risk = object$risks[[i]],
    parameters = one_of(drawn, 1)
  )
}

gibbs_assumptions <- function(object, n, range, request) {
  c(
    say("The risk is the mean over {count_of(n, 'row')} of a loss that lies in
         [{format_setting(range[1])}, {format_setting(range[2])}] for every row
         and all allowed parameters."),
    say("The prior, the loss and lambda = {format_setting(object$lambda)} were
         fixed in advance, without looking at the rows."),
    paste0(
      if (request$target == "model") "The draw" else "The posterior",
      " was not picked from several",
      if (is_sampled(object)) ", and neither was the sampler's result",
      if (request$tries > 1) ", beyond those that `tries` counts", "."
    ),
    if (!is.null(request$predictor)) {
      "`predictor` makes the very predictions whose loss the risk measures."
    }
  )
}
