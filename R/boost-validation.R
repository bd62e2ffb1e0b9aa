# The rows that adaboost() boosts on and those that it validates on. Each set is
# a list of predictors `x`, a factor `y` of the blueprint's classes, and
# `weights` that are positive and sum to 1, or are empty for equal ones.

# The sets `boosted` and `held_out`, of which the second is NULL without
# `validation`. With it, `record` is what the fit keeps of the validation rows,
# and `added` the training record of those that came from outside `bridged`.
# `weigh(rows, labelled)` gives the weights of a data frame's labelled rows.
divide_rows <- function(bridged, weights, validation, weigh) {
  classes <- bridged$blueprint$classes
  if (is.null(validation)) {
    list(boosted = row_set(bridged, weights, classes))
  } else if (is.list(validation) || is.matrix(validation)) {
    given <- read_validation(validation, bridged$blueprint, weigh)
    check_further_rows(given, bridged)
    added <- training_record(given)
    list(
      boosted = row_set(bridged, weights, classes),
      held_out = row_set(given, given$weights, classes), added = added,
      record = list(
        n = added$n, fingerprint = added$fingerprint,
        rows = NULL, inputs = given$inputs
      )
    )
  } else {
    is_held <- draw_validation(bridged, weights, validation)
    held <- row_set(bridged, weights, classes, is_held)
    list(
      boosted = row_set(bridged, weights, classes, !is_held), held_out = held,
      record = list(
        n = sum(is_held), fingerprint = fingerprint_rows(held$x, held$y),
        rows = (bridged$kept %||% seq_along(is_held))[is_held], inputs = NULL
      )
    )
  }
}

# The set of the bridged rows that `is_in` marks, without those of weight 0.
row_set <- function(bridged, weights, classes, is_in = TRUE) {
  x <- bridged$predictors
  y <- bridged$response
  if (!is.null(weights)) is_in <- is_in & weights > 0
  if (!all(is_in)) {
    x <- x[is_in, , drop = FALSE]
    y <- y[is_in]
    weights <- weights[is_in] / sum(weights[is_in])
  }
  if (!identical(levels(y), classes)) y <- factor(y, classes)
  list(x = x, y = y, weights = as.double(weights))
}

# Marks a random `share` of the rows that have weight, class by class. Every
# class keeps a row to be boosted on, and copies go with their original.
draw_validation <- function(bridged, weights, share) {
  if (!is.numeric(share)) stop_validation_kind(share)
  share <- check_number(share, 0, 1, open = c(TRUE, TRUE), arg = "validation")
  y <- bridged$response
  original <- original_rows(bridged$predictors, y)
  has_weight <- (weights %||% 1) > 0
  rows <- which(tabulate(original[has_weight]) > 0)
  rows <- rows[sample.int(length(rows))]
  class <- as.integer(y)[rows]
  rows <- rows[order(class)]
  # The rows are now in order of class, and each class ends at one of these.
  ends <- c(0, cumsum(tabulate(class)))
  drawn <- floor(0.5 + share * 0:length(rows))
  is_drawn <- drawn[-1] > drawn[-length(drawn)]
  is_spent <- diff(drawn[ends + 1]) == diff(ends) & diff(ends) > 0
  is_drawn[ends[which(is_spent)] + 1] <- FALSE
  if (!any(is_drawn)) {
    stop_pacbayes(c(
      "{.arg validation} holds out none of these {length(rows)} rows.",
      i = "Use a larger share, or more rows."
    ))
  }
  replace(logical(length(y)), rows[is_drawn], TRUE)[original] & has_weight
}

# The user's own validation rows as the bridge gives rows, with their `weights`
# and a record of their `inputs`.
read_validation <- function(validation, blueprint, weigh) {
  is_table <- !is.null(dim(validation))
  parts <- if (is_table) list(x = validation) else validation
  if (!is_table) check_validation_list(parts)
  if (is_table && is.null(blueprint[["response"]])) {
    stop_pacbayes(c(
      "{.arg validation} has no labels, since there is no formula to name
       them.",
      i = "Give it as `list(x = , y = )`, or as a share such as 0.2."
    ))
  }
  x <- bridge_replay(blueprint, parts$x, "validation")$predictors
  check_has_rows(x, "validation")
  y <- validation_labels(parts, nrow(x), blueprint)
  given <- drop_unlabelled(x, y, blueprint$response_name)
  given$inputs <- record_inputs(parts$x, given$kept, blueprint)
  given$weights <- if (is_table) {
    weigh(validation, given)
  } else {
    labelled_weights(parts$weights, given, "validation$weights")
  }
  is_counted <- (given$weights %||% 1) > 0
  unseen <- setdiff(as.character(given$response[is_counted]), blueprint$classes)
  if (length(unseen) > 0) {
    stop_pacbayes(c(
      "{.arg validation} has labels that training never saw: {.val {unseen}}.",
      i = "The classes are {.val {blueprint$classes}}."
    ))
  }
  given
}

# The `columns` and the `fingerprint` of the `kept` rows before the bridge, by
# which they can be recognised without the blueprint and without labels.
record_inputs <- function(rows, kept, blueprint) {
  if (!is.null(colnames(rows))) {
    columns <- input_columns(rows, blueprint[["inputs"]])
    if (!is.null(kept)) columns <- slice_rows(columns, kept)
    list(
      columns = names(columns), fingerprint = fingerprint_rows(columns, NULL)
    )
  }
}

# A row in both sets would make the probabilities overconfident again, and would
# count twice in a certificate from the training rows.
check_further_rows <- function(given, bridged) {
  relation <- compare_rows(
    fingerprint_rows(bridged$predictors, bridged$response, Inf),
    given$predictors, given$response
  )
  if (is_seen(relation) || relation == "copied") {
    stop_seen(c(
      "{.arg validation} holds rows that are also among the training rows.",
      i = "Take them out of the training rows, or give a share such as 0.2."
    ))
  }
}

validation_labels <- function(parts, size, blueprint) {
  name <- blueprint$response_name
  y <- parts$y
  if (is.null(y)) {
    if (!any(variable_names(blueprint$response) %in% colnames(parts$x))) {
      stop_lost_columns(name, colnames(parts$x), "validation")
    }
    return(bridge_truth(blueprint, parts$x, NULL, "validation"))
  }
  if (is.data.frame(y) && ncol(y) == 1) y <- y[[1]]
  check_one_per_row(y, size, "validation$y")
  read_response(y, "classification", "validation$y")
}

check_validation_list <- function(parts) {
  is_sound <- rlang::is_dictionaryish(parts) &&
    all(names(parts) %in% c("x", "y", "weights")) &&
    !is.null(parts[["x"]]) && !is.null(parts[["y"]])
  if (!is_sound) stop_validation_kind(parts)
}

stop_validation_kind <- function(validation) {
  expected <- '"auto", `NULL`, a share, a data frame or `list(x = , y = )`'
  stop_argument("validation", expected, validation)
}

warn_unvalidated_classes <- function(sets) {
  absent <- setdiff(used_levels(sets$boosted$y), unique(sets$held_out$y))
  if (length(absent) > 0) {
    warn_pacbayes(c(
      "The validation rows lack {cli::qty(absent)}the class{?es}
       {.val {absent}}.",
      i = "Calibration takes such a class to be rare, so it may never be
           predicted."
    ), cause = "absent validation class")
  }
}

describe_validation <- function(fit) {
  validation <- fit[["validation"]]
  if (!is.null(validation)) {
    c(
      say("Validation: {format_count(validation$n)} of those rows, which also
           calibrate the probabilities"),
      say("{if (validation$patience > 0) 'Best' else 'Last'} round:
           {format_count(fit$rounds)} of
           {format_count(length(validation$log_loss))}, with log loss
           {format(validation$log_loss[fit$rounds], digits = 3)}")
    )
  } else if (!is.null(fit[["calibration"]])) {
    "Calibrated by cross-validation"
  }
}
