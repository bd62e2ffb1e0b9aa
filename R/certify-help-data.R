#' Certify a table of predictions, or a test set that is no plain sample
#'
#' What [certify()] and the other `certify_*()` functions need to be told about
#' your test rows. Name a column bare or as a string, or give a vector.
#'
#' | you have | give |
#' |---|---|
#' | predictions made elsewhere | the table, with `truth` and `estimate` |
#' | such a table in a database | the same, as a lazy dplyr table |
#' | rows that each sum up independent cases | `counts` |
#' | a sample with unequal chances | `weights` and `max_weight` |
#' | so many rows of each class, as in a case-control study | `prevalence` |
#' | a stratified split | nothing, or `data` if the model lacks its rows |
#' | a split by rsample | the split as `newdata`, or a `last_fit()` |
#' | a few true labels beside many cheap ones | `proxy` |
#'
#' @section A table of predictions:
#' In place of a model, give a data frame or mlr3's prediction object. A
#' [risk_monitor()] takes such tables too.
#'
#' | `estimate` | holds |
#' |---|---|
#' | `y_pred` | labels, or numbers for a regression |
#' | `y_score` | scores for the `event`, or without one for 1 beside 0 |
#' | `c(bad = p0, good = p1)` | each class's probability |
#' | `c(bad, good)` | the same, where the columns are named for the classes |
#' | `NULL` | `.pred_class`, `.pred_<class>` and `.pred`, or mlr3's columns |
#'
#' * A higher score stands for the event. The AUC and thresholds take scores in
#'   any units; the Brier score and log loss need probabilities.
#' * Without labels or a `threshold`, the label is the likeliest class. Outcomes
#'   of 0 and 1 are classes unless the metric is one of numbers.
#' * Each group from `dplyr::group_by()` gets its own limit, as with `by`.
#' * A `baseline` may be a second table of the same cases in the same order. It
#'   is read by `estimate` if it has those columns.
#' * If the table has the predictors too, `data` is checked for overlap with it.
#' * The certificate keeps no rows. Its `predict()` reads the same columns of
#'   another table, and applies any threshold.
#'
#' **The rows must be one model's predictions of cases that it never saw**, so
#' not pooled over resamples or configurations: use [cross_vote()] for that.
#' Pooling is refused where the columns of tune, caret or mlr3 show it, and in
#' the call `certify(augment(tuned))`. It cannot be seen once that table is
#' stored, nor in a table made from the `$prediction()` of mlr3's `resample()`,
#' and the certificate would be false.
#'
#' @section Labels:
#' `True`, `TRUE`, `1` and `1.0` match each other, as do their opposites. Labels
#' that differ only by case or spaces are refused. So is an outcome such as
#' `None`, `NULL`, `nan`, `\N` or a blank that is no class of the model: make it
#' `NA` to drop its row. Any other unknown outcome counts against the model: see
#' [metric()]. A table knows only the labels that it predicts, so make that
#' column a factor if there are more. With an `event`, a predicted label that is
#' in no row and no such level, such as `ERROR`, counts as no answer.
#'
#' @section A table in a database:
#' A lazy table from dbplyr or sparklyr is counted where it lives. R reads its
#' first 1000 rows to see the columns, which must be given by name, and then
#' only counts. No label is ever part of the SQL. It is tested on DuckDB, and
#' has been run on Spark 3.5.
#'
#' * Labels, and scores at a threshold, get the limits that they would in R.
#' * Other scores and errors are rounded to cells, 0.4% wide in their size, or
#'   between 0 and 1 in their odds. A limit and its estimate take the end of the
#'   cell that is worse for the claim, which costs about 0.0002 of an AUC.
#'   Scores that differ only far below their size, such as 1e6 plus a fraction,
#'   need centring first.
#' * Most reports take one pass. With over two classes, or with both relative
#'   and absolute errors, each kind of score takes its own. Each value of
#'   `groups` or `weights` comes back as a count: see [pacbayes_limits].
#' * `dplyr::collect()` is needed for a `baseline`, a `predictor`, a `spread` or
#'   your own loss of scores or numbers, and for a `proxy` with a regression or
#'   with the Brier score or log loss of over two classes. Sets of over two
#'   classes have no `mean_size`.
#'
#' @section Counts, weights and prevalence:
#' A row with a **count** is so many independent cases. It gets the limit of the
#' table written out in full, but for the AUC of very many: see [metric()].
#'
#' A **weight** says how much of the population a row stands for, and adds no
#' information. `max_weight` is the largest that the design allows, since one
#' heavy row that the sample missed could change the metric. The AUC, balanced
#' accuracy, quantiles and thresholds take no weights. If a fit had case weights
#' and the new rows have none, the claim says that every row counts alike.
#'
#' A `hardhat::frequency_weights()` column is taken as counts in a table of
#' predictions, unless `data` has it too or you give `max_weight`. Otherwise it
#' is taken as weights, since whole rows went to training or to the test set.
#' Without `max_weight`, no row then counts as more than the heaviest training
#' row, as the claim says.
#'
#' A **prevalence** such as `c(bad = 0.02, good = 0.98)` gives the metric where
#' the classes have those shares; of two, one is enough. Each class's rows must
#' be a random sample of it. It takes no `weights` or `groups`.
#'
#' @section Stratified splits:
#' A stratified test set has nearly the class shares of the whole data, which
#' the learner knows. The plain binomial limit can then fail far too often (see
#' `vignette("coverage")`), so the limit allows for strata. With two classes it
#' is hardly wider. With more strata it grows as they get rarer, and for a loss
#' that is not 0 or 1, such as the Brier score, it is at least twice as wide.
#'
#' * An rsample split tells its strata, and its groups become `groups`. A split
#'   by time is refused.
#' * `strata` names the column that a split was stratified on, which `data` must
#'   have too. `strata = FALSE` says that there was none.
#' * Otherwise the classes, or a numeric outcome's quartiles, are counted in the
#'   new and the training rows. If they look stratified, or come from a
#'   `last_fit()` of a split into three, the wider of the two limits is
#'   reported. If the training outcomes are unknown, the certificate says that
#'   it assumes no strata.
#'
#' Strata of the outcome have no bearing on a metric within one class, such as
#' the sensitivity, nor on the AUC of two classes. With strata of another
#' column, the AUC is limited only `by` that column, and a threshold not at all.
#'
#' @section Cheap labels:
#' `proxy` has a cheap label for every row, such as an automatic judge's, and
#' the outcome is `NA` but for a few. Those must be picked at random, not for
#' what the model or the judge said; a plain sign of that is refused. It takes
#' any mean or rate of a plain random sample.
#'
#' The limit is about the true labels, however bad the cheap ones are. It is
#' narrower where the judge errs far less often than the model, and otherwise
#' wider: see `vignette("performance")`. The sensitivity, specificity and F1
#' gain least, since the labels bear on their denominators too.
#'
#' @section How the limits are found:
#' **Two samples**, such as two classes or strata, get the test behind
#' [bound_mean()] together, for each pair of true means that their own limits at
#' `delta / 40` allow. After a split, the shares are known only from the labels
#' of all the rows, and each is tested at a level that rises as it fits them
#' less.
#'
#' **More strata** spend four fifths of `delta` on the loss at the test set's
#' own mix, and the rest on both sides of the strata's shares. The loss is then
#' placed in the strata that the test set may show too little of. A stratum
#' without a test row counts as always wrong.
#'
#' **A proxy** has a loss \eqn{y} beside the true loss \eqn{x}. The labelled
#' rows give the mean of \eqn{x - 0.8 y}, and the others that of \eqn{0.8 y}.
#' The sum gets the limit for two samples at four fifths of `delta`, the
#' labelled rows alone get the rest, and the smaller is reported.
#'
#' @seealso [certify()] for the assumptions, which hold here too.
#' @examples
#' set.seed(1)
#' table <- data.frame(y_true = rbinom(2000, 1, 0.2))
#' table$marker <- round(rnorm(2000, 45 + 15 * table$y_true, 8))
#' table$y_pred <- table$marker >= 55
#' certify(table, truth = y_true, estimate = y_pred)
#' certify(table, truth = y_true, estimate = marker, metric = "auc")
#'
#' sums <- data.frame(
#'   loan = c("bad", "bad", "good", "good"), n = c(170, 30, 10, 190),
#'   .pred_class = c("bad", "good", "bad", "good")
#' )
#' certify(sums, truth = loan, counts = n, prevalence = c(bad = 0.05))
#' @name certify_data
#' @aliases certify_table certify_sampling
NULL
