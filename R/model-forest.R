# What the adapters of forests share. Their structure has `import`, a function
# of some `labels` that the response is known to have. It gives the imported
# forest of vote-forest.R, with these further fields:
#
#   package       the name of the forest's package
#   cutoff        what each class's votes are divided by, or NULL
#   own_classes   function(trees, rows): the index of the class that the
#                 package's own predict() gives, by those trees alone
#   bag           function(tree): each row's in-bag count; NULL if not kept
#   omitted       the training rows that it left out for missing values
#   labels        the training labels, if it kept them
#   class_counts  how many training rows each class had, if known
#   stored        its out-of-bag predictions as a factor, if it kept them
#   replays       function(scores, right): whether these out-of-bag scores and
#                 true classes give the results that it stored
#   check_fit     function(columns, truth, home): refuses what rules out
#                 an out-of-bag certificate, and gives what remains to assume

# The fields of a forest's adapter. `import` is NULL for a regression.
forest_fields <- function(import, n) {
  if (is.null(import)) {
    return(list(n = n, hint = forest_hint, rows_hint = forest_hint))
  }
  recognises <- function(rows, truth) {
    forest <- if (length(truth) >= n) import(levels(truth))
    !is.null(forest) && holds_training_rows(
      forest, forest_voters(forest, rows, "newdata"), rows, truth
    )
  }
  list(
    n = n, structure = new_structure("forest", import = import),
    seen = new_seen(list(new_trace(recognises = recognises)))
  )
}

is_bare_forest <- function(adapter) {
  has_structure(adapter, "forest") && is.null(adapter$wrapper)
}

forest_hint <- "Only forests that classify have labels and an out-of-bag
  certificate. For one, make the response a factor."

check_has_trees <- function(object, setting) {
  if (!is.list(object[["forest"]])) {
    hint <- paste0("Fit it with `", setting, " = TRUE`.")
    stop_pacbayes(c("The forest kept no trees.", i = hint))
  }
}

# The response of a forest whose call does not show its formula. The likely
# one is the `recorded` name, or else the one column of `rows` that is no input.
# It stands only if the call's variables in `home` agree. With `home = NULL` the
# caller checks the labels against the trees instead.
confirm_response <- function(object, recorded, inputs, rows, home) {
  name <- recorded %||% setdiff(colnames(rows), c(inputs, "", NA))
  if (length(name) != 1) {
    return(NULL)
  }
  response <- as.name(name)
  shown_by <- function(argument) {
    if (rlang::is_call(argument, c("$", "[[", "["))) {
      is_named <- identical(as.character(argument[[length(argument)]]), name)
      return(if (is_named) response)
    }
    makers <- c("as.formula", "formula", "paste", "paste0", "reformulate")
    is_plain <- is.name(argument) || rlang::is_call(argument, makers)
    value <- if (is_plain) quietly(eval(argument, home))
    left <- if (identical(value, name)) response else left_side(value)
    if (identical(read_scale(left)$outcome %||% left, response)) left
  }
  if (is.null(home)) {
    return(response)
  }
  Find(Negate(is.null), lapply(call_arguments(object), shown_by))
}

# The left side of a formula or of a string that spells one, or else NULL.
left_side <- function(formula) {
  if (rlang::is_string(formula)) formula <- quietly(str2lang(formula))
  if (rlang::is_formula(formula, lhs = TRUE)) formula[[2]]
}

# Refuses unless the `voters` give what the forest's package gives on `rows`,
# ties aside. Returns "same", or "stops" if the package could not predict, or
# "gaps" if it gave `NA` for rows that the trees can route. It copies all the
# trees that it runs, so a large forest is compared some trees at a time.
check_import <- function(forest, voters, rows, arg = "newdata") {
  x <- forest_matrix(voters, rows, arg)
  routed <- which(voters$routes_missing | stats::complete.cases(x))
  if (length(routed) == 0) {
    return("same")
  }
  # The certificate keeps one coding of these columns, and says so.
  for (name in intersect(voters$recoded, colnames(rows))) {
    rows[[name]] <- x[, match(name, voters$inputs)]
  }
  cells <- max(nrow(x), forest$rows) * as.double(voters$count)
  count <- min(ceiling(cells / 2^18), voters$count, 64)
  parts <- split(seq_len(voters$count), seq_len(voters$count) %% count)
  # Beyond 20,000 rows, the parts take turns, and each row is in some turn.
  turns <- min(ceiling(length(routed) / 2e4), count)
  verdict <- "same"
  each_piece(count, cells, "Comparing trees", function(k) {
    i <- routed[seq(1 + k %% turns, length(routed), turns)]
    own <- quietly(forest$own_classes(parts[[k]], slice_rows(rows, i)))
    scores <- forest_scores(voters, x[i, , drop = FALSE], trees = parts[[k]])
    if (anyNA(own)) verdict <<- "gaps"
    if (length(own) != length(i)) {
      verdict <<- "stops"
    } else {
      check_same_classes(own, apply_cutoff(scores, forest$cutoff), forest, rows)
    }
  })
  verdict
}

check_same_classes <- function(own, scores, forest, rows) {
  is_top <- scores[cbind(seq_along(own), own)] >= row_maxima(scores) - 1e-9
  if (!all(is_top, na.rm = TRUE)) {
    columns <- row_frame(rows, intersect(forest$inputs, colnames(rows)))
    long <- names(Filter(function(x) inherits(x, "integer64"), columns))
    stop_pacbayes(c(
      "{forest$package}'s own `predict()` differs from the vote of its trees
       on these rows.",
      i = if (length(long) > 0) {
        "It misreads the 64-bit integers in {.val {long}}. Convert them with
         `as.double()`, and fit again if training had them too."
      } else {
        "That happens when a factor's levels are in another order than in
         training. Give each column the type and levels that it had then."
      },
      i = "To certify that `predict()` as it is, give it as {.arg predictor}."
    ), class = "pacbayes_other_predictions")
  }
}
