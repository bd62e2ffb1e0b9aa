#' Certify a model on new cases
#'
#' Turns a fitted model into a true sentence: "with 95% confidence, this model
#' is wrong on at most 6.1% of new cases", or the like for any [metric()]. Where
#' no valid bound exists, it stops and says what would give one.
#'
#' | you have | read |
#' |---|---|
#' | a model and a test set | this page; [model_adapter()] lists the models |
#' | a table of predictions, in R or a database | [certify_data] |
#' | a test set with strata, weights or cheap labels | [certify_data] |
#' | no test set | [certify_training] |
#'
#' @section Assumptions:
#' The rows (or groups) are independent draws from the population that new
#' cases will come from. No row that judges a model had any part in making it,
#' be it through scaling, imputation, the choice of columns or tuning. With
#' `newdata`, give `data` as well to have the two checked for overlap.
#'
#' @section A model and a test set:
#' What is judged is the model's own `predict()` on `newdata`, against the
#' outcomes there. A row that it drops, stops at or answers with `NA` counts as
#' an error. Some rows are predicted again, shuffled and singly, and a model
#' whose answers then change is refused, unless it is merely random.
#'
#' A model that errs on \eqn{k} of \eqn{n} rows gets the test-set bound: the
#' largest \eqn{p} with
#' \eqn{\Pr(\mathrm{Binomial}(n, p) \le k) \ge \delta}{Pr(Binomial(n, p) <= k)
#' >= delta}. With `groups`, each group's mean error goes to [bound_mean()]. A
#' regression is told how large an error nine new cases in ten stay within.
#' [metric()] has the other metrics and their limits.
#'
#' With a `baseline`, the limit is for the difference of two models' losses on
#' each row, which is tighter than comparing two certificates. The metric's
#' settings, a threshold too, apply to both. `side = "both"` shows the model to
#' be better, worse or neither. Precision, npv, F1, KS, the calibration error,
#' RMSE and quantiles have no such difference.
#'
#' The same call on the same rows gives the same limit, and leaves R's random
#' seed alone. Only a draw from a [gibbs_posterior()] follows [set.seed()].
#'
#' @section A transformed response:
#' `lm(log(price) ~ .)` is judged in price: so are the `tolerance`, the `cap`,
#' the limit and `predict()` on the certificate. `scale = "model"` keeps the
#' logarithm. `truth`, a `predictor` and a `baseline` table must be in the units
#' judged, and numbers plainly on another scale are refused. A `baseline` model
#' is undone like any other.
#'
#' `log()`, `log2()`, `log10()`, `log1p()` and `sqrt()` are undone, also of a
#' column plus a number, with no correction for bias and with a negative root as
#' 0. So are a recipe's `step_log()` and `step_sqrt()`, which need
#' `skip = TRUE`. Any other expression is judged as it stands, and any other
#' step that may change the outcome needs `truth` as the model predicts it. Or
#' give the outcome as `truth`, and a `predictor` that undoes the change.
#'
#' A linear model on its training rows, and `target = "gibbs"`, need
#' `scale = "model"`. A [cross_vote()] is certified on either scale, though its
#' own `predict()` gives what its formula says.
#'
#' @section tidymodels:
#' Give a parsnip fit or a workflow its rows before any preprocessing. A
#' `tune::last_fit()` needs none: its workflow is judged on its test set, and is
#' what a `predictor` gets. Any engine and recipe will do on `newdata`, but for
#' one that reorders rows, as `step_arrange()` does.
#'
#' The engines `"ranger"` (with `keep.inbag = TRUE`), `"randomForest"`,
#' `"pacbayes"`, `"glm"` and `"lm"` can also be certified
#' [on their training rows][certify_training], unless the recipe or formula
#' learned from those, or turned a complete row into one with `NA` that the
#' engine left out. Then use `newdata`, or put the workflow in [cross_vote()].
#'
#' These steps are known to learn nothing: `r toString(rowwise_steps)`,
#' `step_dummy()` on factors, and `step_mutate()` with plain arithmetic. Any
#' other is taken to learn. So are any with `skip = TRUE`, `poly()` and
#' `scale()`, and the encoding of a column in which a label occurs just once.
#'
#' @section Overlap and copied rows:
#' Every new row is compared with every training row, from `data` or the model.
#' Those that made a pool of voters or a prior count too. These are refused:
#'
#' * More equal rows than chance explains, or three equal rows of precise
#'   measurements (eight, with one such column) where no others repeat.
#' * A group that training had. A model that was trained on groups needs
#'   `groups`, unless their column shows one new row for each.
#' * Copies, among the judging rows or between those and the training rows: a
#'   fifth of the rows, or of one class, repeat precise measurements (over six
#'   digits), or half repeat coarser ones that chance would not.
#' * Oversampling: most different rows of one class repeat, far more than chance
#'   explains and than another class's do. Oversample only the training rows,
#'   after the split.
#'
#' Give `groups` for cases with several rows. If equal rows are separate cases,
#' give `counts` of 1, or in [cross_vote()] `groups` that number the rows.
#'
#' Honest data repeat too, so some copying cannot be seen: a few duplicates, a
#' few dozen rows, made-up rows as from SMOTE, and columns with so few
#' combinations that most rows repeat anyway, unless an identifier is added.
#'
#' Without all the training rows, the certificate says that overlap was not
#' checked. This package's fits and certificates keep a checksum of their rows
#' and the hashes of 512, to test that `data` is those rows or holds them, and
#' to compare in its absence. A forest that classifies recognises its whole
#' training set.
#'
#' @eval document_routes()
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
#' @param prior_share For an `lm()` or a `glm()` on its training rows, one
#'   number in (0, 1): the share of them that makes the prior.
#' @param estimate For a table, the name of its column of predictions, or of one
#'   for each class: see [certify_data]. Any column may be named bare.
#' @param scale For a transformed response such as `log(price)`, a string:
#'   `"outcome"` judges in price, and `"model"` in its log. `NULL` is the first
#'   where the transformation can be undone.
#' @param counts,weights,max_weight,prevalence,strata How the rows of `newdata`
#'   were sampled, if not plainly at random: see [certify_data].
#' @param proxy `NULL`, or a column's name or a vector with a cheap label for
#'   every row, where only a random few have a true one: see [certify_data].
#' @param side `NULL` for the side that [metric()] lists, or on `newdata` a
#'   string: `"upper"`, `"lower"`, or `"both"` for an interval whose ends get
#'   half of `delta` each.
#' @return A [certificate].
#' @source The test-set bound is Clopper and Pearson's limit.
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
#'
#' # Judged in price, not in its logarithm.
#' rows$price <- exp(12 + rows$x / 2 + rnorm(600, sd = 0.2))
#' priced <- lm(log(price) ~ x, rows[1:300, ])
#' certify(priced, newdata = rows[301:600, ], tolerance = 50000)
#' @aliases certify_scale certify_tidymodels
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
