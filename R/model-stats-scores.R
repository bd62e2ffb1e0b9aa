# A fitted lm() or glm() as a linear score. Its structure has:
#
#   link          "identity" or "log" if the score or its exponential is the
#                 prediction. With any other, the score's sign is the label.
#   coefficients  one for each column of the design
#   design        function(rows, arg): that design `x`, with an intercept
#                 first and any offset last, and the `labels` of its factors
#   check_fit     function(own): refuses a design that the training rows `own`
#                 shaped, and gives its `inputs` and any `assumptions`
#   is_fitted_to  function(scores, outcomes): whether those are its own rows'

# The fields of an adapter for the route on the fit's own rows. `classes` are
# those of a binomial fit. A subclass may predict in another way.
score_fields <- function(object, classes = NULL) {
  family <- object[["family"]] %||% stats::gaussian()
  rising <- c("logit", "probit", "cauchit", "cloglog", "log", "identity")
  is_classifier <- length(classes) == 2 && family$link %in% rising
  links <- c("identity", if (family$family == "poisson") "log")
  is_linear <- is_classifier || is.null(classes) && family$link %in% links
  if (!is_linear || !class(object)[1] %in% c("lm", "glm")) {
    return(list(rows_hint = "Only a plain `lm()`, or a `glm()` of two classes or
      of Poisson counts, can be certified on the rows that it was fitted to."))
  }
  cut <- if (is_classifier) stats::make.link(family$link)$linkfun(0.5) else 0
  widen <- widener(attr(object$terms, "intercept") == 1, has_offset(object))
  coefficients <- widen(object$coefficients, 0, 1, c)
  # predict() leaves an aliased column out.
  coefficients[is.na(coefficients)] <- 0
  coefficients[1] <- coefficients[1] - cut
  list(structure = new_structure(
    "linear",
    link = if (is_classifier) "sign" else family$link,
    coefficients = coefficients,
    design = function(rows, arg) score_design(object, rows, arg, widen),
    check_fit = function(own) check_score_terms(object, own$rows),
    is_fitted_to = function(scores, outcomes) {
      is_fitted_to(object, family$linkinv(scores + cut), outcomes)
    }
  ))
}

score_type <- function(linear) {
  if (linear$link %in% c("identity", "log")) "numeric" else "class"
}

# A function of coefficients or columns `own`, which `join` puts between an
# `intercept` if the model lacks one and the `offset` if it has one.
widener <- function(has_intercept, has_offset) {
  function(own, intercept, offset, join) {
    join(
      "(Intercept)" = if (!has_intercept) intercept, own,
      "(offset)" = if (has_offset) offset
    )
  }
}

has_offset <- function(object) {
  !is.null(attr(object$terms, "offset") %||% object$call$offset)
}

# As predict() builds it. A row with a missing value or a new label holds `NA`.
score_design <- function(object, rows, arg, widen) {
  build <- function() {
    terms <- stats::delete.response(object$terms)
    rows <- row_frame(blank_unseen(rows, object$xlevels))
    frame <- stats::model.frame(
      terms, rows,
      na.action = stats::na.pass, xlev = object$xlevels
    )
    stats::.checkMFClasses(attr(terms, "dataClasses"), frame)
    x <- stats::model.matrix(terms, frame, object$contrasts)
    dimnames(x) <- NULL
    given <- eval(object$call$offset, rows, environment(terms))
    offset <- (stats::model.offset(frame) %||% 0) + (given %||% 0)
    list(
      x = widen(x, 1, offset, cbind),
      labels = new_data_frame(as.list(frame)[names(object$xlevels)], nrow(x))
    )
  }
  with_context(
    build(), paste0("The formula could not be evaluated in `", arg, "`.")
  )
}

check_score_terms <- function(object, rows) {
  if (!is.null(object[["anova"]])) {
    stop_seen(c(
      "The formula was selected on the training rows, as by `step()`, so they
       cannot also judge the model.",
      i = "Certify on {.arg newdata}, or select inside the {.arg learner} of
           `cross_vote()`."
    ))
  }
  variables <- c(term_variables(object$terms), object$call$offset)
  constants <- formula_constants(
    variables, colnames(rows), nrow(rows), environment(object$terms)
  )
  read <- unlist(lapply(variables[-1], variable_names))
  read <- read[!read %in% names(constants)]
  lost <- setdiff(read, colnames(rows))
  if (length(lost) > 0) {
    stop_pacbayes(c(
      "The model reads {.val {lost}}, which {.arg data} lacks.",
      i = "Each variable must be a column, and named as one: `y ~ x`, and not
           `rows$y ~ rows$x`."
    ))
  }
  # A term without a column, such as an offset given as numbers, has no value
  # for a new row.
  is_fixed <- vapply(variables, function(variable) {
    length(variable_names(variable)) > 0 && is_rowwise(variable, constants)
  }, TRUE)
  if (!all(is_fixed)) {
    stop_learned_basis(vapply(variables[!is_fixed], rlang::as_label, ""))
  }
  list(inputs = read, assumptions = code_assumption(variables[-1], rows))
}

# A term such as as.integer(g) reads a factor by its codes.
code_assumption <- function(variables, rows) {
  inside <- unlist(lapply(Filter(is.call, variables), variable_names))
  columns <- hashable_columns(rows, as.character(inside))
  factors <- names(Filter(is.factor, columns))
  if (length(factors) > 0) {
    say("The levels of {toString(factors)} were not read from these rows, and
         new rows have them in the same order.")
  }
}

stop_learned_basis <- function(learned) {
  stop_pacbayes(c(
    "The basis of {.code {learned}} was learned from the training rows, so
     they cannot also judge the model.",
    i = "A function that is not known to work row by row counts as learning.",
    i = "Certify on {.arg newdata}, or write the term with constants fixed
         in advance, as in `poly(x, 3, raw = TRUE)` or `I((x - 50) / 10)`."
  ))
}

# Whether the `fitted` values and the residuals are the model's own, in any
# order. That also shows that our scores are those of its predict().
is_fitted_to <- function(object, fitted, outcomes) {
  own <- as.double(object$fitted.values)
  residuals <- as.double(if (length(own) > 0) object$residuals)
  if (!is.null(object$family$mu.eta)) {
    residuals <- residuals * object$family$mu.eta(object$linear.predictors)
  }
  is_near <- function(a, b) {
    length(a) == length(b) && !anyNA(a) &&
      isTRUE(all(abs(sort(a) - sort(b)) <= 1e-6 * max(abs(c(own, residuals)))))
  }
  # binomial() takes the outcome of a row without weight to be 0.
  has_outcomes <- all(object$prior.weights > 0)
  length(own) > 0 && !anyNA(outcomes) && is_near(fitted, own) &&
    (!has_outcomes || is_near(outcomes - fitted, unname(residuals)))
}
