#' Certify a model's error on new cases
#'
#' Turns a fitted model into a true sentence: "with 95% confidence, this model
#' is wrong on at most 6.1% of new cases". Where no valid bound exists, it
#' stops and says what would give one.
#'
#' | you have | call | help |
#' |---|---|---|
#' | any classifier, and rows it never saw | `certify(fit, newdata = )` | here |
#' | a forest and its rows | `certify(fit, data = )` | [certify_forest] |
#' | a learner and one data set | `certify(cross_vote())` | [cross_vote()] |
#' | a table of predictions | `certify(votes())` | [certify_votes] |
#' | an [adaboost()] fit | `data =` or `newdata =` | [certify_adaboost] |
#' | a [bayes_lm()] fit | the same, and `tolerance =` | [certify_bayes_lm] |
#' | a tidymodels fit | `data =` or `newdata =` | [certify_tidymodels] |
#'
#' @section Any model on new rows:
#' A predictor that was fixed before the rows were seen, and errs on \eqn{k} of
#' \eqn{n}, gets the test-set bound: the largest \eqn{p} with
#' \eqn{\Pr(\mathrm{Binomial}(n, p) \le k) \ge \delta}{Pr(Binomial(n, p) <= k)
#' >= delta}. An `NA` prediction counts as an error. With `groups`, the loss is
#' a group's mean error \eqn{q}, and the bound is the largest \eqn{p} with
#' \eqn{kl(q, p) \le \ln(1 / \delta) / n}{kl(q, p) <= ln(1 / delta) / n} for
#' \eqn{n} groups.
#'
#' @section Assumptions:
#' The rows (or groups) are independent draws from the population that new
#' cases will come from. No row that judges a model had any part in making it,
#' be it through scaling, imputation, the choice of columns or tuning. Training
#' rows passed as `newdata` are refused wherever the model records enough to
#' tell; give `data` as well to have them compared directly.
#'
#' @param object A fitted model, or the result of [votes()] or [cross_vote()].
#' @param ... Must be empty, so every other argument must be named.
#' @param data A data frame or matrix: the rows that the model was trained on.
#' @param newdata A data frame or matrix: rows that the model has never seen.
#' @param truth The true labels, as a column's name or a vector. `NULL` takes
#'   the response that the model records. Rows without one are dropped.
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
#'   these rows. It divides `delta`.
#' @param predictor A `function(model, newdata)` that gives one label per row,
#'   each from its own row alone. The default knows binomial [glm()]s, rpart
#'   trees, forests, and any `predict()` method that returns labels.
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

# Every method starts with check_certify_dots(...) and new_request().

check_certify_dots <- function(..., .call = caller_env()) {
  if (...length() == 0) {
    return(invisible())
  }
  given <- (...names() %||% "")[1]
  if (is.na(given) || given == "") {
    stop_pacbayes(
      c(
        "Every argument after the model must be named.",
        i = "For rows it has never seen: `certify(fit, newdata = test)`.",
        i = "For the rows it was trained on: `certify(fit, data = train)`."
      ),
      call = .call
    )
  }
  known <- setdiff(
    names(formals(rlang::frame_fn(.call) %||% certify)), c("object", "...")
  )
  # Swapped letters are two edits, so the length settles a tie.
  distance <- utils::adist(clean_text(given), known) +
    0.1 * (nchar(known) != nchar(given, "bytes"))
  stop_pacbayes(
    c(
      "{.arg {given}} is not an argument of `certify()` for this object.",
      i = if (min(distance) <= 2 + nchar(given, "bytes") / 5) {
        "Did you mean `certify(fit, {known[which.min(distance)]} = ...)`?"
      } else {
        "It takes {.arg {known}}."
      }
    ),
    call = .call
  )
}

# The shared arguments, checked as far as they can be without the model.
# Bounds must be computed at `level`, which has paid for the tries; `delta` is
# only for the sentence. `call` is the frame to blame.
new_request <- function(data = NULL, newdata = NULL, truth = NULL, delta = 0.05,
                        target = "model", posterior = NULL, prior = NULL,
                        groups = NULL, tries = 1, call = caller_env()) {
  delta <- check_delta(delta, call = call)
  tries <- check_number(tries, 1, 1e15, whole = TRUE, call = call)
  target <- check_choice(target, c("model", "gibbs", "best"), call = call)
  if (is.character(posterior)) {
    check_choice(posterior, c("tandem", "first_order"), call = call)
  }
  if (delta / tries < 1e-200) {
    stop_argument("delta", "at least 1e-200 per try", delta, call = call)
  }
  if (!is.null(data)) data <- check_data(data, TRUE, call = call)
  if (!is.null(newdata)) {
    newdata <- check_data(newdata, TRUE, call = call)
    check_has_rows(newdata, "newdata", call)
  }
  list(
    data = data, newdata = newdata, truth = truth, delta = delta,
    level = delta / tries, target = target, posterior = posterior,
    prior = prior, groups = groups, tries = tries, call = call
  )
}

# Refuses those of the arguments `names` that were given. `reason` is a plain
# sentence that says why, or what to do instead.
refuse_arguments <- function(request, names, reason) {
  given <- names[!vapply(request[names], is.null, TRUE)]
  if (length(given) > 0) {
    stop_pacbayes(
      c("{.arg {given}} cannot be used here.", i = "{reason}"),
      call = request$call
    )
  }
}

# Refuses a `newdata` that compare_rows() found to be "same" or "shared".
refuse_seen_rows <- function(relation, call, maker = "the model") {
  if (relation == "unrelated") {
    return(invisible())
  }
  stop_pacbayes(
    c(
      "{.arg newdata} holds {if (relation == 'same') 'the very ' else ''}rows
       that {maker} was trained on.",
      i = "{.arg newdata} is for rows never seen, {.arg data} for training
           rows.",
      i = "`cross_vote()` uses every row both to train and to certify."
    ),
    class = "pacbayes_seen_rows", call = call
  )
}

stop_other_data <- function(call) {
  stop_pacbayes(
    c(
      "{.arg data} must be the rows that the model was trained on.",
      i = "Rows that it has never seen go in {.arg newdata}."
    ),
    class = "pacbayes_other_rows", call = call
  )
}

# The group of each row of `rows` as a vector, or NULL. `groups` is NULL, a
# column's name or a vector; `rows` may be NULL where `size` is given.
read_groups <- function(groups, rows, size = nrow(rows), call = caller_env()) {
  if (is.null(groups)) {
    return(NULL)
  }
  groups <- column_or_vector(groups, rows, size, "groups", call)
  if (anyNA(groups)) {
    stop_pacbayes("{.arg groups} must not hold `NA`.", call = call)
  }
  if (is.factor(groups)) as.character(groups) else as.vector(groups)
}

column_or_vector <- function(x, rows, size, arg, call) {
  if (rlang::is_string(x) && x %in% colnames(rows)) {
    x <- if (is.matrix(rows)) rows[, x] else rows[[x]]
  }
  if (!is.atomic(x) || length(x) != size) {
    expected <- paste0(
      if (!is.null(rows)) "a column's name or ", "one value for each of ",
      size, " rows"
    )
    stop_argument(arg, expected, x, call = call)
  }
  x
}
