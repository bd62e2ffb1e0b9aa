#' Certify a model's error on new cases
#'
#' Turns a fitted model into a true sentence: "with 95% confidence, this model
#' is wrong on at most 6.1% of new cases". Where no valid bound exists, it
#' stops and says what would give one.
#'
#' | you have | call | help |
#' |---|---|---|
#' | any model, and rows it never saw | `certify(fit, newdata = )` | here |
#' | a forest and its rows | `certify(fit, data = )` | [certify_forest] |
#' | a learner and one data set | `certify(cross_vote())` | [cross_vote()] |
#' | a table of predictions | `certify(votes())` | [certify_votes] |
#' | an [adaboost()] fit | `data =` or `newdata =` | [certify_adaboost] |
#' | a [bayes_lm()] fit | the same, and `tolerance =` | [certify_bayes_lm] |
#' | a tidymodels fit | `data =` or `newdata =` | [certify_tidymodels] |
#'
#' [model_adapter()] lists the models that are known, and lets you add yours.
#'
#' @section Any model on new rows:
#' A predictor that was fixed before the rows were seen, and errs on \eqn{k} of
#' \eqn{n}, gets the test-set bound: the largest \eqn{p} with
#' \eqn{\Pr(\mathrm{Binomial}(n, p) \le k) \ge \delta}{Pr(Binomial(n, p) <= k)
#' >= delta}. An `NA` prediction counts as an error. With `groups`, the loss is
#' a group's mean error \eqn{q}, and the bound is the largest \eqn{p} with
#' \eqn{kl(q, p) \le \ln(1 / \delta) / n}{kl(q, p) <= ln(1 / delta) / n} for
#' \eqn{n} groups. For a regression, an error is a miss by more than
#' `tolerance`.
#'
#' What is judged is the model's own `predict()` on your rows, against the
#' outcomes in those rows. Some rows are predicted again, shuffled and singly,
#' and a model whose answers then change is refused, unless it is merely random.
#' A row that the model drops or stops at for a missing value counts as an
#' error.
#'
#' @section Overlap with the training rows:
#' Every new row is hashed and compared with every training row, from `data` or
#' from the model if it keeps them. The call is refused if more rows are equal
#' than chance explains, or if three or more rows of precise measurements
#' (eight, with one such column) are equal and no others repeat. Fewer such
#' rows, or equal rows in data that has repeats of its own, get a warning. Rows
#' of a few discrete values can be told apart only by a further column, such as
#' an identifier; without one, overlap among them may pass. With `groups`, a
#' group that training had is refused too.
#'
#' Without all the training rows, the certificate says that overlap was not
#' checked. Those that made a pool of voters or a prior count among them. This
#' package's own fits and certificates still compare a sample of 512 rows, and a
#' forest that classifies still recognises its whole training set.
#'
#' @section Assumptions:
#' The rows (or groups) are independent draws from the population that new
#' cases will come from. No row that judges a model had any part in making it,
#' be it through scaling, imputation, the choice of columns or tuning. With
#' `newdata`, give `data` as well to have the two checked for overlap.
#'
#' @param object A fitted model, or the result of [votes()] or [cross_vote()].
#' @param ... Named settings that the model takes, such as `rounds` for
#'   [adaboost()] or `s` for glmnet; see [model_adapter()]. Otherwise empty, so
#'   every other argument must be named.
#' @param data A data frame or matrix: the rows that the model was trained on.
#' @param newdata A data frame or matrix: rows that the model has never seen.
#'   Either may also be a sparse matrix or an `xgb.DMatrix`, if the model takes
#'   one.
#' @param truth The true outcomes, as a column's name or a vector. `NULL` takes
#'   the response, if the model records it. Rows without one are dropped.
#' @param delta One number in (0, 1): the chance that the certificate is false.
#' @param target A string: `"model"` for the predictor that people deploy,
#'   `"gibbs"` for a voter drawn from the posterior anew for each case, or
#'   `"best"` for the best single voter.
#' @param posterior The voters' weights: `NULL` for the model's own, a numeric
#'   vector (treated as learned from the rows), or `"tandem"` or
#'   `"first_order"` to learn the weights that minimise that bound.
#' @param prior A numeric vector with a weight for each voter, chosen without
#'   looking at the rows. `NULL` is uniform.
#' @param groups For clustered rows, a column's name or a vector that gives
#'   each row's group. The certificate is then about a random row of a new
#'   group.
#' @param tries A whole number: how many models or settings you compared on
#'   these rows, or how often you looked at a growing test set. It divides
#'   `delta`.
#' @param predictor `NULL` for the model's own `predict()`, or a
#'   `function(model, newdata)` that gives one label or number per row, each
#'   from its own row alone. The certificate keeps the present values of the
#'   variables that it names, but not of those that a `predict()` method of
#'   your own reads.
#' @param tolerance For a regression, one positive number: the largest error
#'   that is not a miss, in the units of the formula's response.
#' @return A [certificate].
#' @source The test-set bound is Clopper and Pearson's limit, and that for
#'   groups is Chernoff's. The other methods' pages name their own sources.
#' @seealso [bound_test_set()], and `vignette("which-certificate")`.
#' @examples
#' set.seed(1)
#' rows <- data.frame(x = rnorm(600))
#' rows$sick <- rows$x + rnorm(600, sd = 0.3) > 0
#' fit <- glm(sick ~ x, binomial, rows[1:300, ])
#' certify(fit, newdata = rows[301:600, ])
#' @export
certify <- function(object, ..., data = NULL, newdata = NULL, truth = NULL,
                    delta = 0.05, target = "model", posterior = NULL,
                    prior = NULL, groups = NULL, tries = 1) {
  check_given(object)
  UseMethod("certify")
}

#' @rdname certify
#' @export
certify.default <- function(object, ..., data = NULL, newdata = NULL,
                            truth = NULL, delta = 0.05, target = "model",
                            posterior = NULL, prior = NULL, groups = NULL,
                            tries = 1, predictor = NULL, tolerance = NULL) {
  call <- rlang::current_env()
  adapter <- read_adapter(object, call = call)
  check_certify_dots(...names(), ...length(), adapter$settings, call)
  settings <- with_context(list(...), "A setting could not be evaluated.", call)
  if (length(settings) > 0) adapter <- read_adapter(object, settings, call)
  request <- new_request(
    data, newdata %||% adapter$newdata, truth, delta, target, posterior, prior,
    groups, tries, predictor, tolerance
  )
  request[c("object", "settings", "home")] <- list(
    object, settings, parent.frame()
  )
  check_type(adapter, request)
  route <- if (is.null(request$newdata)) certify_own_rows else certify_new_rows
  once_per_cause(with_origin(route(adapter, request), adapter, request))
}

# Without a `predictor`, the model must predict what the request is about.
check_type <- function(adapter, request) {
  types <- adapter$types %||% request$type
  if (!is.null(request$predictor) || request$type %in% types) {
    return(invisible())
  }
  if (request$type == "numeric") {
    refuse_arguments(request, "tolerance", "This model predicts classes.")
  }
  stop_pacbayes(
    c(
      "{.arg tolerance} is missing: how large an error counts as a miss?",
      i = "This model is no classifier, and predicts a continuous response.",
      i = "For example: `certify(fit, newdata = test, tolerance = 2)`.",
      i = if (!is.null(adapter$hint)) "{squish(adapter$hint)}"
    ),
    call = request$call
  )
}
