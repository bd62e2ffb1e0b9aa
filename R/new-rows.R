# What every certificate on `newdata` has in common.

unseen_assumption <- "None of these rows had any part in making the model."

# Where the functions and constants in a model's formula are.
model_home <- function(model) {
  terms <- model_terms(model)
  if (is.environment(environment(terms))) environment(terms) else globalenv()
}

model_terms <- function(model) {
  terms <- if (is.list(model)) model[["terms"]] else attr(model, "terms")
  if (!inherits(terms, "formula")) {
    terms <- tryCatch(stats::formula(model), error = function(error) NULL)
  }
  if (inherits(terms, "formula") && length(terms) == 3) terms
}

# The labels of `rows` as a factor, with `NA`s kept: the user's `truth`, or else
# the expression `response` evaluated in the rows and then in `home`.
read_truth <- function(truth, response, rows, home, arg, call) {
  if (!is.null(truth)) {
    truth <- column_or_vector(truth, rows, nrow(rows), "truth", call)
    return(as_labels(truth, "truth", call))
  }
  hint <- "Give the labels as {.arg truth}, a column's name or a vector."
  if (is.null(response)) {
    stop_pacbayes(
      c("The model does not record its response.", i = hint),
      call = call
    )
  }
  name <- deparse1(response)
  columns <- intersect(variable_names(response), colnames(rows))
  if (length(columns) == 0 || "$" %in% all.names(response)) {
    stop_pacbayes(
      c("{.arg {arg}} lacks the response {.val {name}}.", i = hint),
      call = call
    )
  }
  check_fixed_response(response, columns, call)
  labels <- with_context(
    eval(response, as.data.frame(rows[, columns, drop = FALSE]), home),
    paste0("The response could not be evaluated in `", arg, "`."), call
  )
  labels <- as_labels(labels, name, call)
  column_or_vector(labels, NULL, nrow(rows), name, call)
}

# A label such as `x > median(x)` is not a property of its own row.
check_fixed_response <- function(response, columns, call) {
  outside <- setdiff(variable_names(response), columns)
  if (!is_rowwise(response, stats::setNames(as.list(outside), outside))) {
    stop_pacbayes(
      c(
        "The response {.val {deparse1(response)}} may depend on other rows than
         its own.",
        i = "Put the labels in a column, and use that in the formula or as
             {.arg truth}."
      ),
      call = call
    )
  }
}

# The `rows` of `newdata` that have a label, their `truth` and `groups`, and how
# many were `dropped`.
read_new_rows <- function(request, response, home) {
  truth <- read_truth(
    request$truth, response, request$newdata, home, "newdata", request$call
  )
  judged_rows(request$newdata, truth, request$groups, request$call)
}

judged_rows <- function(rows, truth, groups, call) {
  groups <- read_groups(groups, rows, call = call)
  warn_blank_labels(truth)
  kept <- rows_with_response(truth, "truth", call)
  if (is.null(kept)) {
    return(list(rows = rows, truth = truth, groups = groups, dropped = 0))
  }
  list(
    rows = rows[kept, , drop = FALSE], truth = truth[kept],
    groups = groups[kept], dropped = length(truth) - length(kept)
  )
}

# The columns of `rows` named in `inputs` (NULL for all) that can be hashed.
hashable_columns <- function(rows, inputs = NULL) {
  columns <- as.list(check_data(rows))
  if (!is.null(inputs)) columns <- columns[intersect(inputs, names(columns))]
  is_plain <- function(x) is.atomic(x) && column_kind(x) != "unusable"
  plain_frame(Filter(is_plain, columns), nrow(rows))
}

# Compares the new rows with `data`, if that was given too, and with each other.
# Returns the columns that it compared.
check_new_rows <- function(request, judged, inputs) {
  if (!any(inputs %in% colnames(judged$rows))) inputs <- NULL
  columns <- hashable_columns(judged$rows, inputs)
  if (!is.null(request$data)) {
    old <- hashable_columns(request$data, names(columns))
    if (length(old) > 0) {
      relation <- compare_rows(
        fingerprint_rows(old, NULL), columns[names(old)], NULL
      )
      refuse_seen_rows(relation, request$call)
    }
    check_new_groups(request, judged$groups)
  }
  if (is.null(judged$groups)) warn_repeated_rows(columns)
  columns
}

check_new_groups <- function(request, groups) {
  name <- request$groups
  if (!rlang::is_string(name) || !name %in% colnames(request$data)) {
    return(invisible())
  }
  if (any(groups %in% request$data[, name])) {
    stop_pacbayes(
      c(
        "{.arg newdata} has groups that the model was trained on.",
        i = "Hold out whole groups, or use `cross_vote(groups = )`."
      ),
      call = request$call
    )
  }
}

# Equal rows are normal in discrete data, but not where measurements are fine
# enough to tell any two cases apart. `x` is a matrix or data frame.
warn_repeated_rows <- function(x, hint = NULL) {
  if (ncol(x) == 0) {
    return(invisible())
  }
  sample <- fingerprint_rows(x, NULL)
  repeats <- 1 - length(sample$hashes) / sum(sample$counts)
  if (repeats >= 0.3 && is_continuous(x, nrow(x) * (1 - repeats))) {
    warn_pacbayes(c(
      "About {round(100 * repeats)}% of the rows repeat another row of
       continuous data, so the rows may not be independent.",
      i = hint %||% "If they come in groups, use `cross_vote(groups = )`."
    ), class = "pacbayes_repeated_rows")
  }
}

is_continuous <- function(x, distinct_rows) {
  columns <- Filter(is.double, as.list(as.data.frame(x)))
  values <- lapply(columns, function(x) unique(as.vector(unclass(x))))
  is_fine <- vapply(values, function(x) any(x != round(x), na.rm = TRUE), TRUE)
  sizes <- lengths(values)[is_fine]
  is_precise <- vapply(values[is_fine], function(x) {
    any(x != signif(x, 6), na.rm = TRUE)
  }, TRUE)
  any(sizes >= 20 & (is_precise | prod(sizes) > 100 * distinct_rows))
}

is_own_model <- function(request) {
  request$target == "model" && is.null(request$posterior) &&
    is.null(request$prior)
}

# The certificate of one fixed `predictor` on the `judged` rows.
certify_predictor <- function(predictor, judged, request,
                              subject = "this model",
                              assumptions = unseen_assumption,
                              posterior = NULL, predicted = NULL) {
  predicted <- predicted %||%
    run_predictor(predictor, judged$rows, request$call)
  is_right <- match_labels(predicted, levels(judged$truth)) ==
    as.integer(judged$truth)
  group <- match(judged$groups, unique(judged$groups))
  has_groups <- length(group) > 0
  evidence <- single_evidence(
    !is_right %in% TRUE, if (has_groups) max(group) else length(is_right),
    if (has_groups) 1 / tabulate(group)[group], request$level
  )
  new_certificate(
    request, evidence$candidates, evidence$n, evidence$risk, predictor,
    claim = error_claim(subject), posterior = posterior,
    assumptions = assumptions, dropped = judged$dropped,
    unit = if (has_groups) "group" else "row"
  )
}

# The certificate of `voters` whose `ballots` on the `judged` rows are all
# valid. `...` goes to certify_vote().
certify_new_ballots <- function(ballots, judged, voters, request, ...) {
  votes <- new_votes(
    ballots, judged$truth, NULL, judged$groups, judged$dropped, request$call
  )
  certify_vote(votes, voters, request, ...)
}
