#' Certify a model on new cases
#'
#' Turns a fitted model into a true sentence: "with 95% confidence, this model
#' is wrong on at most 6.1% of new cases", or the like for any [metric()]. Where
#' no valid bound exists, it stops and says what would give one.
#'
#' [model_adapter()] lists the models that are known, and lets you add yours.
#' See also [certify_table] for predictions that were made elsewhere,
#' [certify_tidymodels], and [certify_unlabelled] for rows without labels.
#'
#' The same call on the same rows gives the same limit, and leaves R's random
#' seed alone. Only a draw from a [gibbs_posterior()] follows [set.seed()].
#'
#' @eval document_routes()
#'
#' @section Any model on new rows:
#' A predictor that was fixed before the rows were seen, and errs on \eqn{k} of
#' \eqn{n}, gets the test-set bound: the largest \eqn{p} with
#' \eqn{\Pr(\mathrm{Binomial}(n, p) \le k) \ge \delta}{Pr(Binomial(n, p) <= k)
#' >= delta}. An `NA` prediction counts as an error. With `groups`, the loss is
#' a group's mean error, which gets [bound_mean()]. For a regression, the
#' default says how large an error nine new cases in ten stay within. [metric()]
#' has the other metrics and their limits.
#'
#' With a `baseline`, both models predict the same rows, and the limit is for
#' the difference of their losses on each. That is tighter than comparing two
#' certificates. With `side = "both"`, the model is shown to be better, shown to
#' be worse, or neither. Precision, npv, F1, KS, the calibration error, RMSE and
#' quantiles have no such difference. The metric's settings, a threshold too,
#' apply to both models.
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
#' (eight, with one such column) are equal and no others repeat. With `groups`,
#' a group that training had is refused too. A model that was trained on groups
#' needs `groups` for the new rows, unless their column shows one row for each.
#'
#' Without all the training rows, the certificate says that overlap was not
#' checked. Those that made a pool of voters or a prior count among them. This
#' package's own fits and certificates keep a checksum of their rows and the
#' hashes of 512. So they know whether `data` is those very rows, and where it
#' has further rows, whether it holds the 512. Without `data` they compare that
#' sample, and a forest that classifies recognises its whole training set.
#'
#' @section Copied rows:
#' Copies are refused, both among the rows that judge a model and between those
#' and the training rows. They show in two ways:
#'
#' * A fifth of the rows, or of one class, repeat precise measurements (over six
#'   digits), or half of them repeat coarser ones that chance would not.
#' * Most different rows of one class repeat, far more than chance explains and
#'   than those of another class do. That is what oversampling leaves, in
#'   factors too. Oversample only the training rows, after the split.
#'
#' Give `groups` for cases with several rows. If equal rows are separate cases,
#' say so with `counts` of 1, or in [cross_vote()] with `groups` that number
#' the rows.
#'
#' Honest data repeat too, so some copying cannot be seen: a few duplicates, a
#' few dozen rows, made-up rows as from SMOTE, and columns with so few
#' combinations that most rows repeat anyway, such as five factors of three
#' levels. Only a further column, such as an identifier, shows overlap there.
#'
#' @section Assumptions:
#' The rows (or groups) are independent draws from the population that new
#' cases will come from. No row that judges a model had any part in making it,
#' be it through scaling, imputation, the choice of columns or tuning. With
#' `newdata`, give `data` as well to have the two checked for overlap.
#'
#' @param object A fitted model, a table of predictions, or the result of
#'   [votes()], [cross_vote()] or [gibbs_posterior()].
#' @param ... Named settings, so every other argument must be named too. Those
#'   of a [metric()] are `event`, `threshold`, `costs`, `tolerance`, `share`,
#'   `cap`, `range` and `breaks`. A model may have its own, such as `rounds` for
#'   [adaboost()], `s` for glmnet or `n` for a [gibbs_posterior()]; see
#'   [model_adapter()].
#' @param data A data frame or matrix: the rows that the model was trained on.
#' @param newdata A data frame or matrix: rows that the model has never seen.
#'   Either may also be a sparse matrix or an `xgb.DMatrix`, if the model takes
#'   one.
#' @param truth The true outcomes, as a column's name or a vector. `NULL` takes
#'   the response, if the model records it. Rows without one are dropped.
#' @param delta One number in (0, 1): the chance that the certificate is false.
#' @param target A string: `"model"` for the predictor that people deploy,
#'   `"gibbs"` for a voter drawn from the posterior anew for each case,
#'   `"best"` for the best single voter, or `"refit"` for the model that
#'   `cross_vote(refit = TRUE)` fitted to all the rows.
#' @param posterior The voters' weights: `NULL` for the model's own, a numeric
#'   vector (treated as learned from the rows), or `"margin"`, `"tandem"` or
#'   `"first_order"` to learn the weights that minimise that bound.
#' @param prior A numeric vector with a weight for each voter, chosen without
#'   looking at the rows. `NULL` is uniform.
#' @param groups For clustered rows, a column's name or a vector that gives
#'   each row's group. The certificate is then about a random row of a new
#'   group.
#' @param tries A whole number: how many models or settings you compared on
#'   these rows, or how many certificates are to hold together. Each look at a
#'   growing test set counts too. It divides `delta`.
#' @param metric A result of [metric()], the name of one, or a metric function
#'   of yardstick's. `NULL` is `"error"` for labels. For numbers it is
#'   `"miss_rate"` if there is a `tolerance`, and otherwise `"error_quantile"`.
#'   Without `newdata`, there are only the error, accuracy, sensitivity,
#'   specificity and miss rate.
#' @param baseline `NULL`, or another model, certificate or table of predictions
#'   for the same rows. The certificate is then about the metric of `object`
#'   less that of `baseline`. `data` should hold the training rows of both.
#' @param predictor `NULL` for the model's own `predict()`, or a
#'   `function(model, newdata)` that gives one label or number per row, each
#'   from its own row alone. Where probabilities are needed, it gives a matrix
#'   with the classes as column names, or a vector for the `event`. The
#'   certificate keeps the present values of the variables that it names, but
#'   not of those that a `predict()` method of your own reads. If the function
#'   does more with `model` than call `predict()` on it, the certificate keeps
#'   the whole model, with any training rows that it holds.
#' @param unlabelled `NULL`, or for a forest or [cross_vote()] a data frame or
#'   matrix of further rows that need no label and that no model has seen.
#' @param prior_share For an `lm()` or a `glm()` on its own rows, one number in
#'   (0, 1): the share of them that makes the prior.
#' @param estimate For a table, the name of its column of predictions, or of one
#'   for each class: see [certify_table]. Any column may be named bare.
#' @param scale For a transformed response such as `log(price)`, a string:
#'   `"outcome"` judges in price, and `"model"` in its log. `NULL` is the first
#'   where the transformation can be undone: see [certify_scale].
#' @param counts,weights,max_weight,prevalence,strata How the rows of `newdata`
#'   were sampled, if not plainly at random: see [certify_sampling].
#' @param proxy `NULL`, or a column's name or a vector with a cheap label for
#'   every row, where only a random few have a true one: see [certify_sampling].
#' @param side `NULL` for the side that [metric()] lists, or on `newdata` a
#'   string: `"upper"`, `"lower"`, or `"both"` for an interval whose ends get
#'   half of `delta` each.
#' @return A [certificate].
#' @source The test-set bound is Clopper and Pearson's limit. The other methods'
#'   pages name their own sources.
#' @seealso [certify_metrics()], [certify_calibration()], [certify_threshold()],
#'   [certify_sets()], [risk_monitor()], [rows_needed()] and
#'   `vignette("pacbayes")`.
#' @examples
#' set.seed(1)
#' rows <- data.frame(x = rnorm(600))
#' rows$sick <- rows$x + rnorm(600, sd = 0.3) > 0
#' fit <- glm(sick ~ x, binomial, rows[1:300, ])
#' certify(fit, newdata = rows[301:600, ])
#'
#' certify(fit, newdata = rows[301:600, ], metric = "recall", event = TRUE)
#'
#' flat <- glm(sick ~ 1, binomial, rows[1:300, ])
#' certify(fit, newdata = rows[301:600, ], baseline = flat, side = "both")
#' @export
certify <- function(object, ..., data = NULL, newdata = NULL, truth = NULL,
                    delta = 0.05, target = "model", posterior = NULL,
                    prior = NULL, groups = NULL, tries = 1, metric = NULL,
                    baseline = NULL, predictor = NULL, unlabelled = NULL,
                    prior_share = 0.15, estimate = NULL, scale = NULL,
                    counts = NULL, weights = NULL, max_weight = NULL,
                    prevalence = NULL, strata = NULL, side = NULL,
                    proxy = NULL) {
  run_request(new_request("certify", object, list(metric)))
}
