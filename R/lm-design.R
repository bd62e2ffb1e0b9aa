# The design matrix of a regression, on top of the bridge. A design is a list:
#   names      the coefficients' names
#   intercept  whether there is one
#   plain      the predictors that are numbers and a term by themselves, which
#              are read where they lie, in the order of the terms
#   built      the other terms, which model.matrix() builds
#   order      where there are any, each coefficient's place among the plain
#              columns followed by the built ones
#   contrasts  as model.matrix() records them
#   seen       for each predictor, which of its levels some training row had
#   known      the same, before the latest chunk
#   nests      for each term with several columns or with earlier terms in the
#              same variables, its `own` coefficients and those `lower` ones

learn_design <- function(rows, intercept) {
  columns <- rows$blueprint$columns
  check_limit(sum(columns$width), "coefficients", "data")
  design <- if (is.matrix(rows$predictors)) {
    list(
      names = c(if (intercept) "(Intercept)", columns$name),
      intercept = intercept, plain = seq_along(columns$name), built = integer()
    )
  } else {
    terms <- design_terms(rows$blueprint, intercept)
    learn_terms(terms, rows$predictors[1, , drop = FALSE], columns)
  }
  if (length(design$names) == 0) {
    stop_pacbayes("The model must have at least one coefficient.")
  }
  design$seen <- lapply(lengths(columns$levels), logical)
  design
}

learn_terms <- function(terms, one_row, columns) {
  uses <- term_columns(terms, columns)
  example <- model_matrix(terms, one_row, NULL)
  term <- attr(example, "assign")
  numbers <- vapply(uses, function(j) sum(columns$kind[j] == "numeric"), 0)
  is_plain <- numbers == 1 & lengths(uses) == 1
  list(
    names = colnames(example), intercept = attr(terms, "intercept") == 1,
    plain = as.integer(uses[is_plain]), built = which(!is_plain),
    order = if (!all(is_plain)) order(order(!term %in% which(is_plain))),
    contrasts = attr(example, "contrasts"),
    nests = term_nests(terms, uses, term, is_plain)
  )
}

# `term` has each coefficient's term. A column of the data that is a term by
# itself is in no nest, even if it is a matrix.
term_nests <- function(terms, uses, term, is_plain) {
  variables <- term_variables(terms)
  variables[attr(terms, "offset")] <- NULL
  is_bare <- is_plain & vapply(uses, function(j) is.name(variables[[j[1]]]), NA)
  read <- lapply(uses, function(j) unlist(lapply(variables[j], all.vars)))
  reader <- rep(seq_along(read), lengths(read))
  names <- unlist(read)
  nests <- lapply(which(!is_bare), function(own) {
    lower <- setdiff(seq_len(own - 1), reader[!names %in% read[[own]]])
    list(own = which(term == own), lower = which(term %in% lower))
  })
  Filter(function(nest) sum(lengths(nest)) > 1, nests)
}

# The formula's terms, or for `x, y` those of a sum of the columns.
design_terms <- function(blueprint, intercept) {
  whole_terms(blueprint$terms %||% sum_terms(
    NULL, as.list(blueprint$columns$name), intercept, baseenv()
  ))
}

# The positions of the predictors that each term uses, as a list. Refuses terms
# that model.matrix() would get wrong or could not hold.
term_columns <- function(terms, columns) {
  count <- length(attr(terms, "term.labels"))
  factors <- unname(attr(terms, "factors"))
  kept <- setdiff(seq_len(NROW(factors)), attr(terms, "offset"))
  uses <- lapply(seq_len(count), function(term) which(factors[kept, term] > 0))
  if (length(kept) != length(columns$name) || any(lengths(uses) == 0)) {
    stop_pacbayes(
      "{.arg formula} must not have its response among the predictors."
    )
  }
  levels <- lengths(columns$levels)
  is_label <- !columns$kind %in% c("numeric", "logical")
  single <- columns$name[is_label & levels < 2]
  if (length(single) > 0) {
    stop_pacbayes(c(
      "Column{?s} {.val {single}} must have at least two levels.",
      i = "Leave it out, or if later chunks have more, declare them all with
           `factor(x, levels = )`."
    ))
  }
  widths <- pmax(columns$width, levels, 2 * (columns$kind == "logical"))
  size <- sum(vapply(uses, function(j) prod(pmax(widths[j], 1)), 0))
  check_limit(size, "coefficients", "data")
  uses
}

# The columns of the design matrix as the core takes them: a list of vectors and
# matrices, with NULL for the intercept, and perhaps an `order` to read them in.
design_parts <- function(design, blueprint, predictors) {
  plain <- if (is.matrix(predictors)) {
    list(predictors)
  } else {
    unclass(predictors)[design$plain]
  }
  if (length(design$built) == 0) {
    return(c(if (design$intercept) list(NULL), plain))
  }
  width <- length(design$names) - length(design$plain)
  check_limit(as.double(nrow(predictors)) * width, "cells", "data")
  terms <- some_terms(design_terms(blueprint, design$intercept), design$built)
  built <- model_matrix(terms, predictors, design$contrasts)
  structure(c(plain, list(built)), order = design$order)
}

# Those `parts` of `n` rows as one matrix.
design_matrix <- function(parts, n) {
  columns <- lapply(parts, function(part) as.double(part %||% rep(1, n)))
  x <- matrix(unlist(columns, use.names = FALSE), n)
  x[, attr(parts, "order") %||% TRUE, drop = FALSE]
}

# Their scores at these `coefficients`, plus any `offset`.
design_scores <- function(parts, n, coefficients, offset = NULL) {
  scores <- with_core(cpp_linear_predictor(parts, n, coefficients))
  if (is.null(offset)) scores else scores + offset
}

# Their triangular factor, with any `y` as a last column.
reduce_rows <- function(parts, n, y = NULL, threads = default_threads(),
                        progress = NULL) {
  if (!is.null(y)) parts[[length(parts) + 1]] <- y
  triangle <- with_core(cpp_reduce_rows(parts, n, threads, progress))
  check_computable(colSums(triangle^2))
  triangle
}

# Unlike drop.terms(), this leaves each factor coded as in the whole formula.
some_terms <- function(terms, kept) {
  structure(
    terms,
    factors = attr(terms, "factors")[, kept, drop = FALSE],
    term.labels = attr(terms, "term.labels")[kept],
    order = attr(terms, "order")[kept]
  )
}

# The `rows` to be fitted, with their design's `parts` and their `fingerprint`.
# Their `design` notes the levels that they have.
rows_to_fit <- function(rows) {
  design <- rows$design
  design$known <- design$seen
  for (j in which(lengths(design$seen) > 0)) {
    counts <- tabulate(rows$predictors[[j]], length(design$seen[[j]]))
    design$seen[[j]] <- design$seen[[j]] | counts > 0
  }
  rows$design <- design
  rows$parts <- design_parts(design, rows$blueprint, rows$predictors)
  rows$fingerprint <- fingerprint_rows(rows$predictors, rows$response)
  rows
}

note_unused_levels <- function(predictors) {
  factors <- if (is.data.frame(predictors)) Filter(is.factor, predictors)
  unused <- lapply(factors, function(x) levels(x)[tabulate(x, nlevels(x)) == 0])
  unused <- unused[lengths(unused) > 0]
  if (length(unused) > 0) {
    inform_pacbayes(c(
      "{.val {names(unused)}} declare{?s/} levels that no row has, such as
       {.val {unused[[1]][1]}}. The model and its evidence count them.",
      i = "Use `droplevels()`, unless a later chunk will bring them."
    ), class = "pacbayes_unused_levels")
  }
}
