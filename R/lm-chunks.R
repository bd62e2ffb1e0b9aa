# Continuing a regression on new rows, and the record of the rows it has seen.

read_next_chunk <- function(input, earlier) {
  blueprint <- earlier$blueprint
  check_same_model(input, earlier)
  arg <- if (is.null(input$formula)) "x" else "data"
  data <- check_data(input[[arg]], TRUE, arg)
  check_has_rows(data, arg)
  y <- if (arg == "x") {
    read_response(check_y(input$y, nrow(data)), "regression", "y")
  }
  rows <- c(bridge_replay(blueprint, data, arg), list(dropped = 0))
  rows$response <- bridge_truth(blueprint, data, y, arg)
  for (name in rows$unseen) stop_undeclared(name, blueprint$columns)
  c(complete_rows(rows), earlier[c("design", "blueprint")])
}

stop_undeclared <- function(name, columns) {
  stop_pacbayes(c(
    "Column {.val {name}} has a level that the first chunk did not declare.",
    i = "Start again, with every level declared in the first chunk:
         `factor(x, levels = c({quote_levels(columns, name)}, ...))`."
  ))
}

quote_levels <- function(columns, name) {
  levels <- as.character(columns$levels[[match(name, columns$name)]])
  toString(quote_labels(utils::head(levels, 4)))
}

check_same_model <- function(input, earlier) {
  terms <- earlier$blueprint$terms
  is_same <- if (is.null(input$formula)) {
    is.null(terms) && all(input$intercept == earlier$design$intercept) &&
      NCOL(input$x) >= length(earlier$blueprint$columns$name)
  } else if (!is.null(terms)) {
    check_formula(input$formula)
    data <- check_data(input$data, arg = "data")
    with_context(
      identical(
        formula_outline(used_terms(input$formula, data), input$formula[[2]]),
        formula_outline(terms, earlier$blueprint$response_name)
      ),
      "`formula` could not be evaluated in `data`."
    )
  }
  if (!isTRUE(is_same)) {
    stop_pacbayes(c(
      "{.arg prior} is a fit of another model.",
      i = "Continue it as it was made: {.code {describe_lm(earlier)}}."
    ))
  }
}

# What makes two formulas the same model, whatever the order of their terms.
formula_outline <- function(terms, response) {
  variables <- term_variables(terms)
  list(
    if (is.character(response)) response else variable_name(response),
    sort(attr(terms, "term.labels")), attr(terms, "intercept") == 1,
    sort(vapply(variables[attr(terms, "offset")], variable_name, ""))
  )
}

continue_lm_model <- function(sigma, prior_sd, earlier) {
  if (!is.null(prior_sd)) {
    prior_sd <- check_prior_sd(prior_sd, earlier$design$names)
  }
  given <- list(sigma = sigma, prior_sd = prior_sd)
  for (arg in names(given)[lengths(given) > 0]) {
    if (!isTRUE(all.equal(given[[arg]], earlier[[arg]], tolerance = 1e-12))) {
      stop_pacbayes(c(
        "{.arg {arg}} must be the same as in the fit that {.arg prior}
         continues, not {describe(given[[arg]])}.",
        i = "Leave it out to keep that fit's."
      ))
    }
  }
  list(
    sigma = earlier$sigma, prior_sd = earlier[["prior_sd"]],
    slope_sd = earlier[["slope_sd"]], prior = earlier$posterior,
    chosen = character()
  )
}

# The figures of all chunks together, against the first one's prior. `own` holds
# those of the latest chunk.
lm_total <- function(own, triangle, model, earlier, threads) {
  if (is.null(earlier)) {
    return(c(own, list(triangle = triangle)))
  }
  total <- earlier$total
  total$prior <- first_prior(earlier)
  total$triangle <- with_core(
    cpp_merge_triangles(total$triangle, triangle, threads)
  )
  total$lambda <- total$lambda + own$lambda
  total$n <- as.double(total$n) + own$n
  total[evidence_fields] <- solve_lm(
    total$triangle, total$prior, model$sigma, total$lambda, threads
  )[evidence_fields]
  total
}

# The prior of the first chunk, which only a continued fit must hold apart.
first_prior <- function(fit) fit$total[["prior"]] %||% fit$prior

# What a posterior was learned from: fingerprints of all its `rows`, and of
# their `responses` alone, which other formulas share. A fingerprint is only a
# sample, in which one chunk of many is lost, so `chunks` keeps the checksums of
# the latest ones.
record_rows <- function(prior, fingerprint, response) {
  record <- list(
    rows = fingerprint, responses = fingerprint_rows(NULL, response),
    chunks = fingerprint$checksum
  )
  before <- prior[["learned_from"]]
  if (is.null(before)) {
    return(record)
  }
  list(
    rows = join_fingerprints(before$rows, record$rows),
    responses = join_fingerprints(before$responses, record$responses),
    chunks = utils::tail(c(before$chunks, record$chunks), fingerprint_size)
  )
}

# That record for a fit of either kind.
fit_record <- function(fit) {
  (if (is_sampled(fit)) fit else fit$posterior)[["learned_from"]]
}
