#' Certify a parsnip fit, a workflow or a last fit
#'
#' How [certify()] treats the fits of tidymodels. Give the rows as you would to
#' `fit()` and `predict()`, before any preprocessing. A result of
#' `tune::last_fit()` needs no rows: its workflow is judged on its test set.
#'
#' On `newdata`, every engine and recipe can have any [metric()]. The engines
#' `"ranger"`, `"randomForest"` and `"pacbayes"` also have all the certificates
#' of [certify_forest] and [certify_adaboost]. For out-of-bag rows, use
#' `parsnip::set_engine("ranger", keep.inbag = TRUE)`. The engines `"glm"` and
#' `"lm"` have those of [certify_linear].
#'
#' The outcomes are read from your rows, and a logarithm or a root of them is
#' undone: see [certify_scale]. If any other step of the recipe may change them,
#' give `truth`, as the model should predict it. A recipe that reorders new
#' rows, as `step_arrange()` does, is refused. With a `last_fit()`, a
#' `predictor` is handed its workflow.
#'
#' @section Recipes that learn:
#' A recipe is part of the model. If it learned from the training rows, as
#' `step_normalize()` and the imputation steps do, then no tree is independent
#' of any of them, and `data` is refused. The same goes for `poly()` or
#' `scale()` in a formula. Use `newdata`, or fit the whole workflow inside
#' [cross_vote()].
#'
#' These steps are known to learn nothing: `r toString(rowwise_steps)`. So are
#' `step_dummy()` on factors, and `step_mutate()` with plain arithmetic. Any
#' other step, and any with `skip = TRUE`, is taken to learn. So is the encoding
#' of a column in which some label occurs just once.
#'
#' `data` is also refused if a step or a term turned a complete row into one
#' with `NA`, as a logarithm does with a negative number, and the engine left
#' that row out.
#'
#' @inheritSection certify Assumptions
#' @seealso [parsnip_engine]
#' @examplesIf rlang::is_installed(c("parsnip", "workflows", "recipes"))
#' set.seed(1)
#' is_train <- runif(150) < 0.6
#' recipe <- recipes::recipe(Species ~ ., iris) |>
#'   recipes::step_normalize(recipes::all_predictors())
#' model <- parsnip::boost_tree("classification", "pacbayes", trees = 20)
#' fit <- parsnip::fit(workflows::workflow(recipe, model), iris[is_train, ])
#' certify(fit, newdata = iris[!is_train, ])
#' @name certify_tidymodels
NULL

#' Certify predictions that were made elsewhere
#'
#' `certify(table, truth = , estimate = )` judges a data frame of predictions,
#' such as one from Python, a database, a spreadsheet or `augment()`, or mlr3's
#' prediction object. So do the other `certify_*()` functions, and a
#' [risk_monitor()]. The table may stay in its database.
#'
#' @section Columns:
#' Name them bare or as strings.
#'
#' | `estimate` | holds |
#' |---|---|
#' | `y_pred` | labels, or numbers for a regression |
#' | `y_score` | scores for the `event`, or without one for 1 beside 0 |
#' | `c(bad = p0, good = p1)` | each class's probability |
#' | `c(bad, good)` | the same, where the columns are named for the classes |
#' | `NULL` | `.pred_class`, `.pred_<class>` and `.pred`, or mlr3's columns |
#'
#' A higher score stands for the event. The AUC and thresholds take scores in
#' their own units, such as a marker from 20 to 90. The Brier score and log loss
#' need probabilities. Without a column of labels or a `threshold`, the label is
#' the likeliest class. A column of 0 and 1, or of probabilities for such
#' outcomes, is about classes unless the metric is one of numbers.
#'
#' The groups of a table from `dplyr::group_by()` each get their own limit, as
#' with `by` in [certify_metrics()]. A `baseline` may be a second table of the
#' same cases in the same order, and is read by `estimate` if it has those
#' columns.
#'
#' The certificate keeps none of the rows. Its `predict()` reads the same
#' columns of another table, and applies the threshold if there is one.
#'
#' @section Labels:
#' `True`, `TRUE`, `1` and `1.0` match each other, and so do their opposites.
#' Labels that differ only by case or spaces are refused, and so is an outcome
#' such as `None`, `NULL`, `nan`, `\N` or a blank that the model does not have
#' as a class. Make those `NA`, and their rows are dropped. Any other outcome
#' that the model does not know counts against it: see [metric()]. A table knows
#' the labels that it predicts, so make that column a factor if there are more.
#' With an `event`, a predicted label that no row has, such as `ERROR`, counts
#' as no answer unless it is a level of such a factor.
#'
#' @section Tables in a database:
#' A lazy dplyr table, as from dbplyr or sparklyr, is counted where it lives. R
#' reads its first 1000 rows to see the columns, and then only counts. Give
#' columns by name. dbplyr writes the SQL, and no label is ever part of it. It
#' is tested on DuckDB, and was run on Spark 3.5.
#'
#' Labels, and scores at a threshold, get the limits that they would in R.
#' Otherwise the database rounds each score or error to a cell, 0.4% wide in its
#' size or between 0 and 1 in its odds. A limit takes the end of the cell that
#' is worse for it, and so does the estimate. That costs about 0.0002 of an AUC.
#' Scores that differ only far below their size, such as 1e6 plus a fraction,
#' need centring first.
#'
#' Most reports take one pass over the table. With more than two classes, or
#' with relative and absolute errors, each kind of score takes its own. Every
#' value of `groups` or `weights` comes back as a count of its own, up to the
#' limit in [pacbayes_limits].
#'
#' A `baseline`, a `predictor`, a `spread` and your own loss of scores or
#' numbers need `dplyr::collect()`. So does a `proxy` for a regression, or for
#' the Brier score or log loss of more than two classes, whose sets have no
#' `mean_size` here.
#'
#' @section One model:
#' The rows must be one model's predictions of cases that it never saw.
#' Predictions pooled over resamples or configurations are not. They are refused
#' where the columns of tune, caret or mlr3 show it, and in a call such as
#' `certify(augment(tuned))`. Once that table is stored, nothing tells it from
#' one model's, and its certificate would be false. The same goes for a table
#' made from the `$prediction()` of mlr3's `resample()`. Use [cross_vote()].
#'
#' If the table has the predictors too, `data` is checked for overlap with it.
#'
#' @inheritSection certify Assumptions
#' @examples
#' set.seed(1)
#' table <- data.frame(y_true = rbinom(2000, 1, 0.2))
#' table$marker <- round(rnorm(2000, 45 + 15 * table$y_true, 8))
#' table$y_pred <- table$marker >= 55
#' certify(table, truth = y_true, estimate = y_pred)
#' certify(table, truth = y_true, estimate = marker, metric = "auc")
#' certify_threshold(
#'   table,
#'   truth = y_true, estimate = marker, event = 1, sensitivity = 0.8
#' )
#' @name certify_table
NULL

#' Certify a regression's misses
#'
#' For a [bayes_lm()] fit, `certify()` bounds the share of new cases on which
#' the prediction misses by more than `tolerance`. It assumes nothing about the
#' noise, nor that the linear model is true. Fix `tolerance` before you look at
#' the residuals, or count each value in `tries`.
#'
#' With `target = "model"` the prediction is the posterior mean, as from
#' `predict(fit)`. With `"gibbs"` it is that of coefficients drawn from the
#' certificate's `posterior`, anew for each case. `predict()` on the certificate
#' runs whichever it is. A prediction of `NA` counts as a miss. A fit from
#' `x, y` needs `truth`, and `groups` is for `newdata` only.
#'
#' @section On new rows:
#' The posterior mean is a model like any other, and can have any [metric()] of
#' numbers. A draw from the fit's posterior misses each row with a known chance,
#' two normal tails. Their mean \eqn{q} gets Hoeffding's bound: the largest
#' \eqn{p} with \eqn{kl(q, p) \le \ln(1 / \delta) / n}.
#'
#' @section On the training rows:
#' The default prior has seen the rows, so no bound may rest on it. Such a fit
#' is certified as an [lm()] is: see [certify_linear]. The rest of this page is
#' for a `prior_sd` or `prior` that you gave, and for a continued fit.
#'
#' The PAC-Bayes theorem for the one-sided kl comparator bounds the miss rate of
#' a draw from any Gaussian \eqn{Q}, from its rate on the rows and its
#' divergence from the fit's prior. For `"gibbs"`, \eqn{Q} is the fit's
#' posterior. For the posterior mean \eqn{w}, two arguments get half of `delta`
#' each, and the smaller bound is reported:
#'
#' * `first_order`. Where the mean misses, so do at least half of the draws
#'   around it, so it misses at most twice as often. \eqn{Q} is the posterior,
#'   widened or narrowed by whatever factor gives the least bound.
#' * `margin`. \eqn{Q} is the prior, moved to \eqn{w} and narrowed by
#'   \eqn{2^{-j}}, for one of 40 values of \eqn{j}. A draw counts as a miss once
#'   it comes within \eqn{k} of its own standard deviations of the tolerance.
#'   Where the mean misses, a share \eqn{\Phi(k)} of the draws then does, so the
#'   factor is \eqn{1 / \Phi(k)} in place of 2. It is set to
#'   \eqn{1 / (1 - 1 / (2 \sqrt{n}))}, so this bound approaches the true miss
#'   rate as rows are added.
#'
#' The certificate's `posterior` and `risk` are those of the reported bound's
#' \eqn{Q}, and `miss_rate` is the certified predictor's own, on these rows. Its
#' `divergence` is the KL of \eqn{Q} plus the price of each choice that the rows
#' made:
#'
#' | choice | price |
#' |---|---|
#' | `sigma`, `lambda`, the factor in `first_order` | none: they only shape Q |
#' | `j` in `margin` | ln(40) |
#' | `m` factor levels that these rows were first to show | see below |
#'
#' The levels decide which coefficients exist and which rows get `NA`. One row
#' of each level would settle that, so the bound sets \eqn{m} rows aside, and
#' pays \eqn{\ln((m + 1)(m + 2))} and \eqn{\ln(n / n_l)} for each level with
#' \eqn{n_l} rows.
#'
#' @section What is refused:
#' On the training rows: a `poly()`, `scale()` or spline basis that was learned
#' from them; a prior that is a fit or a posterior from the same rows, or that
#' is centred on their least-squares or (from two coefficients) ridge solution;
#' `data` that is not the rows of the fit (for a continued fit, its latest
#' chunk); and a complete row for which a term gives `NA`. On new rows: rows
#' that any chunk had. On either: a term such as `I(x - mean(x))`, whose value
#' in one row depends on the others.
#'
#' What you did by hand cannot be seen, so it stays an assumption: a `prior_sd`
#' or prior typed in after a look at the rows, or columns scaled beforehand.
#' Overlap with an earlier fit's rows is judged from a sample of 512, so a small
#' one can pass unseen.
#'
#' @references `r cite_sources("begin2016", "germain2016")`
#' @name certify_bayes_lm
#' @examples
#' set.seed(1)
#' rows <- data.frame(x = runif(3000))
#' rows$y <- 1 + 2 * rows$x + 0.3 * rt(3000, df = 2)
#' fit <- bayes_lm(y ~ x, rows[1:2000, ], prior_sd = 5)
#' certify(fit, data = rows[1:2000, ], tolerance = 1.5)
#' certify(fit, newdata = rows[2001:3000, ], tolerance = 1.5)$bound
NULL

#' Certify a draw from a Gibbs posterior
#'
#' Draws one parameter vector from a [gibbs_posterior()], and bounds its mean
#' loss on new cases. That works for any model that can be written as a bounded
#' loss, and needs no held-out rows.
#'
#' @section Arguments:
#' Besides `delta` and `tries`, [certify()] takes these for a posterior:
#'
#' * `n`: a whole number, the rows that `risk` is a mean over.
#' * `range`: two numbers, the lowest and the highest value that one row's loss
#'   can take. It may be left out only if every risk is a whole number of errors
#'   out of `n`, and is then `c(0, 1)`.
#' * `target`: `"model"` for one draw, or `"gibbs"` for a fresh draw for each
#'   case. Both have the same bound. The draw follows [set.seed()].
#' * `predictor`: a `function(parameters, newdata)` for `predict()` on the
#'   certificate. It gets what `$parameters` holds and a data frame or matrix,
#'   and gives one prediction for each row, from that row alone.
#'
#' With `newdata` in place of `n`, the whole posterior is judged as any model
#' is, through a `predictor(object, newdata)`.
#'
#' @details
#' The bound is that of [bound_evidence()]. For a loss in \eqn{[0, 1]} and a
#' hypothesis with true risk \eqn{p} and empirical risk \eqn{q}, let
#' \eqn{g = (1 - p + p e^{-\lambda / n})^{-n}}, so that \eqn{g e^{-\lambda q}}
#' has a mean of at most 1 over samples of rows. The evidence \eqn{Z} times the
#' \eqn{g} of a draw has the same mean as \eqn{g e^{-\lambda q}} has under the
#' prior. By Markov's inequality \eqn{Z g \le 1 / \delta}, which is the bound.
#'
#' The sampler's estimate of \eqn{Z} and a draw picked by its weight keep that
#' identity, from any `start` and however badly the particles mixed. Poor mixing
#' only loosens the bound. `delta` covers the luck of the rows, of the sampler
#' and of the draw together.
#'
#' The certificate is about this draw. It is not about the posterior's mean or
#' mode, nor about the draw of least risk.
#'
#' @section Assumptions:
#' The `n` rows are independent draws from the population that new cases will
#' come from, and `risk` is the mean over all of them, not a random batch, of a
#' loss in `range`. A posterior is refused if its sampler met a risk outside
#' `range` or found `risk` to be random, but a single row's loss cannot be seen.
#' For clustered rows, let `risk` be a mean over the groups and `n` their
#' number.
#'
#' The prior, the loss and `lambda` were fixed without looking at the rows; only
#' `start` may be fitted to them. So a Laplace start or the posterior of a
#' [bayes_lm()] is refused as the prior. If it came from other rows, state that
#' by giving `gaussian_distribution(prior$mean, prior$cov)` in its place.
#'
#' Each call draws anew. To keep the best of `k` draws, results of the sampler
#' or values of `lambda`, give each `tries = k`.
#'
#' @return A [certificate] in the units of the loss, with the posterior's
#'   `lambda` and `log_evidence`. With `target = "model"` it has the draw in
#'   `parameters`: a vector with the prior's names, or for a finite set the
#'   position of the hypothesis, with its name. The `divergence` is then the log
#'   ratio of posterior to prior at that draw, or 0 if that is negative.
#'
#'   `predict()` gives what `predictor` does. To judge the draw in another
#'   [metric()], certify the certificate on `newdata`.
#' @references `r cite_sources("germain2016")`
#' @seealso `vignette("posteriors")`
#' @name certify_gibbs
#' @examples
#' set.seed(1)
#' rows <- data.frame(dose = rnorm(500))
#' rows$sick <- rows$dose + rnorm(500, sd = 0.2) > 0.5
#' error_rate <- function(theta) {
#'   colMeans(outer(rows$dose, theta[, "cut"], ">") != rows$sick)
#' }
#' prior <- gaussian_distribution(c(cut = 0), cov = 1)
#' fit <- gibbs_posterior(error_rate, lambda = 250, prior, particles = 100)
#'
#' rule <- function(parameters, newdata) newdata$dose > parameters[["cut"]]
#' certificate <- certify(fit, n = 500, predictor = rule)
#' certificate
#' certificate$parameters
#' predict(certificate, data.frame(dose = 0:1))
NULL

#' Certify a linear model on its training rows
#'
#' `certify(fit, data = )` bounds the error of a two-class [glm()] or
#' [bayes_glm()] from the very rows that it was fitted to. With a `tolerance`,
#' it bounds the miss rate of a Poisson model, an [lm()], or a [bayes_lm()] with
#' the default prior. The certificate is about the fitted model itself, and does
#' not assume that the model is true. It is tight where rows far outnumber
#' coefficients.
#'
#' The [metric()] of a classifier can be the error, accuracy, sensitivity or
#' specificity. Incomplete rows are left out, as in the fit. Weights may shape
#' the fit, but the certified error is not weighted.
#'
#' @section The bound:
#' A random `prior_share` of the rows makes the prior, and the others judge.
#' The package's own random numbers pick them by position. Trying several
#' shares, or several orders of the rows, counts in `tries`.
#'
#' From the prior's rows alone, the columns are standardised to \eqn{Z}, with an
#' intercept and any offset among them, and a ridge model \eqn{u_0}{u0} is
#' fitted. Take coordinates in which \eqn{Z'Z + I} is the identity. The prior is
#' \eqn{N(u_0, a^2 I)}{N(u0, a^2 I)}, and the posterior \eqn{N(t u, s^2 I)}. The
#' fitted coefficients \eqn{u} only centre the posterior, so they may have used
#' every row.
#'
#' A draw has a loss on a row \eqn{x} if its score is wrong, or within
#' \eqn{\gamma s |x|}{gamma s |x|} of being so. Wherever the model is wrong, a
#' share \eqn{\Phi(\gamma)}{pnorm(gamma)} of the draws has that loss. The
#' PAC-Bayes theorem for the one-sided kl bounds the draws' true loss, and
#' dividing by that share bounds the model's. With \eqn{n} judging rows, the
#' share is set to \eqn{1 - 1 / (2 \sqrt{n})}.
#'
#' For a Poisson model, the rows of \eqn{Z} are weighted by the ridge model's
#' rates, and a score is wrong outside the logarithms of the count plus and
#' minus `tolerance`.
#'
#' The certificate's `posterior` is that Gaussian, `risk` the draws' loss and
#' `n` the judging rows. Its `divergence` is the KL plus the price of each
#' choice that those rows made:
#'
#' | choice | price |
#' |---|---|
#' | \eqn{t}, which is 1 for a regression | none: it only shapes the posterior |
#' | \eqn{a}, from a fixed grid | ln(32) |
#' | \eqn{s}, from a fixed grid | ln(28) |
#' | labels that the prior's rows lack | as for [certify_bayes_lm] |
#'
#' @section A drawn predictor:
#' With `target = "gibbs"`, the certificate is about coefficients drawn from the
#' posterior anew for each case, which `predict()` on the certificate does. That
#' needs no margin, and \eqn{s} is free. With `posterior = "first_order"`, the
#' centre and \eqn{s} are those that minimise the bound, found by a quasi-Newton
#' descent from the fitted model and from \eqn{u_0}{u0}. A `prior_share` near
#' 0.5 then does well.
#'
#' @section What is refused:
#' A fit that came from `step()`; a term that may have learned from the rows,
#' such as `poly()`, `scale()` or a spline; a variable from outside `data`;
#' `data` that is not the rows of the fit; a complete row for which a term on
#' the right-hand side gives `NA`; `groups`; and other families than a two-class
#' binomial, a Poisson with the log link, or one with the identity link. Use
#' `newdata` or [cross_vote()] for those.
#'
#' What you did by hand cannot be seen, so it stays an assumption: columns or
#' terms picked after a look at the rows, rows removed as outliers, or levels
#' merged or ordered by their outcomes.
#'
#' @inheritSection certify Assumptions
#' @references `r cite_sources("germain2009", "ambroladze2006", "begin2016")`
#' @name certify_linear
#' @examples
#' set.seed(1)
#' rows <- data.frame(a = rnorm(5000), b = rnorm(5000))
#' rows$sick <- rows$a - rows$b + rnorm(5000, sd = 0.5) > 0
#' fit <- glm(sick ~ a + b, binomial, rows)
#' certify(fit, data = rows)
#' certify(fit, data = rows, target = "gibbs", posterior = "first_order")$bound
#'
#' rows$dose <- 2 * rows$a + rt(5000, df = 3)
#' certify(lm(dose ~ a + b, rows), data = rows, tolerance = 3)$bound
NULL

#' Certify a random forest
#'
#' How [certify()] treats classification and probability forests of the
#' packages ranger and randomForest: from `newdata`, or at no cost in data from
#' the rows that each tree left out of its bag. A regression forest needs
#' `newdata`, or [cross_vote()].
#'
#' @section Out of bag:
#' Fit with `keep.inbag = TRUE`, and give the training rows as `data`, in their
#' order; they are checked against the trees. Each tree is judged on its
#' out-of-bag rows, by the bounds of [certify_votes]. The certificate is about
#' the trees' hard majority vote, and is often several times the true error. The
#' [metric()] can be the error, accuracy, sensitivity or specificity. Rows
#' without labels tighten it: see [certify_unlabelled].
#'
#' The certificate assumes, and says, that new cases have no labels but the
#' predictors' levels. If three or more labels occur just once, that is in
#' doubt, and it pays instead: a tree counts as wrong on each row with a rare
#' label (of at most 30 rows) that its bag lacks, as it may be on a new label.
#' For the forest's own `predict()`, it also assumes that new rows have their
#' levels in the training order.
#'
#' It needs bags drawn without regard to the data, and trees that learned
#' nothing from their out-of-bag rows. So these are refused:
#'
#' * ranger: `case.weights`, `holdout`, `inbag`, a `sample.fraction` per class,
#'   `respect.unordered.factors = "order"`, `regularization.factor`, computed
#'   `class.weights`, corrected impurity importance, and `deforest()`.
#' * randomForest: `weights`, `strata`, a `sampsize` per class, `classwt`,
#'   `cutoff`, imputation by `na.action`, and a class so rare that one bag in
#'   twenty would be drawn again for lacking it.
#'
#' Settings are read from the fit, from its call, and from the pattern of the
#' bags. Where a wrapper or a variable hides one, the certificate names it as an
#' assumption.
#'
#' @section On new rows:
#' The forest as it is deployed, with its `cutoff` or averaged probabilities,
#' gets the test-set bound, whatever its settings. A row that it cannot predict
#' counts as an error. Other values of `target` and `posterior` treat the trees
#' as voters. Metrics of probabilities use the package's own `predict()`.
#'
#' ranger records its response only in its call. If the formula was in a
#' variable, that must still hold it, with a plain column on the left; otherwise
#' give `truth`.
#'
#' @section Prediction:
#' The certificate holds a copy of the trees, and predicts without their
#' package. A tied vote goes to the earliest tree, where both packages toss a
#' coin. Columns of labels keep one coding, whereas randomForest and older
#' versions of ranger code a character column anew at each call. The copy is
#' compared with the package's own `predict()` on the rows in hand, ties aside,
#' and a forest that differs is refused.
#'
#' @inheritSection certify Assumptions
#' @inherit bound_vote references
#' @examplesIf requireNamespace("ranger", quietly = TRUE)
#' set.seed(1)
#' forest <- ranger::ranger(
#'   Species ~ ., iris,
#'   num.trees = 50, keep.inbag = TRUE, num.threads = 1
#' )
#' certify(forest, data = iris)
#' reweighted <- certify(forest, data = iris, posterior = "first_order")
#' predict(reweighted, iris[c(1, 51, 101), ])
#' @name certify_forest
NULL

#' Certify an AdaBoost fit
#'
#' How [certify()] treats a fit of [adaboost()]. It takes the further argument
#' `rounds`, a whole number, to certify the fit as it stood after that many.
#'
#' @details
#' On `newdata`, any fit gets the test-set bound. Other values of `target` and
#' `posterior` treat its trees, or its pool, as the voters of [certify_votes].
#'
#' On the training rows, `data`, a fit has a certificate only if it picked its
#' `voters` from a pool made without those rows. Its weights then pay their
#' divergence from the prior over the pool, and the bounds of [certify_votes]
#' apply, of which the margin bound is usually much the tightest.
#' `posterior = "margin"` certifies a smaller vote from the same pool, which is
#' tighter still.
#'
#' The bounds hold for all weights at once, so choosing `rounds` or the learning
#' rate on these rows needs no `tries`; choosing among pools does. Trees grown
#' on the rows in hand cannot be judged on them: use `newdata`, or
#' [cross_vote()].
#'
#' A calibrated fit, as one of grown trees is by default, predicts from shifted
#' scores, and `newdata` or [cross_vote()] certifies just that
#' predictor. It is no plain vote, so `data` and `prior` need a `posterior` or
#' another `target`, and then certify what `predict()` on the certificate gives.
#' Validation rows are training rows: they belong in `data`, and never in
#' `newdata`.
#'
#' @inheritSection certify Assumptions
#' @inherit certify_votes references
#' @examples
#' set.seed(1)
#' part <- sample(3, nrow(mushroom), replace = TRUE)
#' pool <- tree_voters(class ~ ., mushroom[part == 1, ], size = 50, depth = 6)
#' fit <- adaboost(class ~ ., mushroom[part == 2, ], voters = pool)
#' certify(fit, data = mushroom[part == 2, ])
#' certify(fit, newdata = mushroom[part == 3, ], rounds = 10)
#' @name certify_adaboost
NULL

#' Test sets that are not a plain random sample
#'
#' How [certify()], [certify_metrics()] and [certify_threshold()] treat new rows
#' that were counted, weighted, sampled by class, split by strata or only in
#' part labelled. A column is given by its name, or as a vector.
#'
#' | your rows | give |
#' |---|---|
#' | a table that sums up independent cases | `counts` |
#' | a sample with unequal chances | `weights` and `max_weight` |
#' | so many rows of each class, as in a case-control study | `prevalence` |
#' | a stratified split | nothing, or `data` if the model lacks its rows |
#' | a split by rsample | the split as `newdata`, or a `last_fit()` |
#' | a few true labels beside many cheap ones | `proxy` |
#'
#' @section Counts and weights:
#' A row with a count is so many independent cases, and gets the limit of the
#' table written out in full, but for the AUC of very many: see [metric()]. A
#' `hardhat::frequency_weights()` column in a table of predictions is taken as
#' `counts`, unless `data` has that column too.
#'
#' Sampling weights say how much of the population a row stands for, and add no
#' information. `max_weight` is the largest that the design allows: one heavy
#' row that the sample happened to miss could change the metric. The AUC,
#' balanced accuracy, quantiles and thresholds take no weights.
#'
#' Where a model is judged on rows with frequency weights, whole rows went to
#' training or to the test set, so those are weights too. Without `max_weight`,
#' no row counts as more than the heaviest training row, and the sentence says
#' so. If a fit had case weights and the new rows have none, the sentence says
#' that every row counts alike.
#'
#' @section Prevalence:
#' `prevalence = c(bad = 0.02, good = 0.98)` gives the metric where the classes
#' have those shares. Of two classes, one is enough. The rows of each class must
#' be a random sample of it. It cannot be combined with `weights` or `groups`.
#'
#' @section Stratified splits:
#' A stratified test set has its classes in almost exactly the shares of the
#' whole data, and the learner knows those. The binomial limit can then fail
#' twice as often as it should, and with many rare classes half of the time. The
#' limit here allows for that. With two classes it is hardly wider. With more
#' strata it grows as they get rarer, and for a loss that is not 0 or 1, such as
#' the Brier score, it is at least twice as wide.
#'
#' An rsample split tells its strata. Otherwise the classes of the new rows, or
#' the quartiles of a numeric outcome, are counted beside those of the training
#' rows. If they look stratified, or come from `last_fit()` on a split into
#' three, the wider of the two limits is reported, which holds for either kind
#' of split. If the training outcomes are unknown, the certificate assumes a
#' split without strata, and says so. `strata` names the column that a split was
#' stratified on, which `data` must have too, and `strata = FALSE` says that
#' there was none.
#'
#' Strata of the outcome have no bearing on a metric within one class, such as
#' the sensitivity, nor on the AUC of two classes. With strata of another
#' column, the AUC is limited only `by` that column, and a threshold not at all.
#'
#' The groups of a grouped split become `groups`. A split by time is refused.
#'
#' @section Cheap labels:
#' `proxy` has a cheap label for every row, such as an automatic judge's, and
#' the outcome is `NA` but for a few rows. Those must be picked at random, and
#' not for what the model or the judge said; a plain sign of that is refused.
#' The limit is about the true labels, however bad the cheap ones are. It takes
#' any mean or rate of a plain random sample.
#'
#' With \eqn{x} the loss against the true label and \eqn{y} that against the
#' cheap one, the labelled rows give the mean of \eqn{x - 0.8 y} and the others
#' that of \eqn{0.8 y}. Their sum gets the limit for two samples at four fifths
#' of `delta`, and the labelled rows alone get the rest. The smaller is
#' reported. It pays where the judge errs far less often than the model, and
#' otherwise costs some width: see `vignette("performance")`. The sensitivity,
#' specificity and F1 gain least, since the labels bear on their denominators
#' too.
#'
#' @section How the limits are found:
#' For two classes or strata, the test behind [bound_mean()] is applied to both
#' samples at once, for each pair of true means that their own limits at
#' `delta / 40` allow. After a split, the shares are known only from the labels
#' of all the rows, and each share is tested at a level that rises as it fits
#' those labels less.
#'
#' For more strata, four fifths of `delta` limit the loss at the test set's own
#' mix, and the rest limits the strata's shares from both sides. The loss is
#' then placed in the strata that the test set may show too little of. A stratum
#' without a test row counts as always wrong.
#'
#' @inheritSection certify Assumptions
#' @examples
#' sums <- data.frame(
#'   loan = c("bad", "bad", "good", "good"), n = c(170, 30, 10, 190),
#'   .pred_class = c("bad", "good", "bad", "good")
#' )
#' certify(sums, truth = loan, counts = n, strata = FALSE)
#' certify(sums, truth = loan, counts = n, prevalence = c(bad = 0.05))
#' @name certify_sampling
NULL

#' Models of a transformed response
#'
#' A model such as `lm(log(price) ~ .)` is judged in price. The `tolerance`, the
#' `cap` and the limit are in those units, and so is `predict()` on the
#' certificate. With `scale = "model"`, all of them are in `log(price)`. The
#' sentence names the units either way.
#'
#' `log()`, `log2()`, `log10()`, `log1p()` and `sqrt()` are undone, also of a
#' column plus a number. So are `step_log()` and `step_sqrt()` on a recipe's
#' outcome, which need `skip = TRUE` for the workflow to predict. The inverse is
#' applied as it is, with no correction for bias, and a negative prediction of a
#' square root becomes 0.
#'
#' Any other expression is judged as it stands, and after any other step on the
#' outcome you must give `truth`. To judge either in the outcome's units, give
#' that as `truth`, and a `predictor` that undoes the transformation.
#'
#' @section What you supply:
#' `truth`, the answers of a `predictor` and a table that is a `baseline` must
#' be in the units that are judged. Numbers that plainly belong on another
#' scale are refused. A model that is a `baseline` is undone in the same way.
#'
#' @section Without new rows:
#' The median of [cross_vote()] is certified on either scale, though `predict()`
#' on that fit gives what its formula says. An `lm()` or a [bayes_lm()] on its
#' training rows, and `target = "gibbs"`, need `scale = "model"`.
#'
#' @examples
#' set.seed(1)
#' homes <- data.frame(size = rnorm(600))
#' homes$price <- exp(12 + homes$size / 2 + rnorm(600, sd = 0.2))
#' fit <- lm(log(price) ~ size, homes[1:300, ])
#' certify(fit, newdata = homes[301:600, ], tolerance = 50000)
#' certify(fit, data = homes[1:300, ], tolerance = 0.5, scale = "model")
#' @name certify_scale
NULL

#' Tighten a certificate with unlabelled rows
#'
#' Rows without labels show how often voters disagree. Given as `unlabelled`,
#' they about halve the out-of-bag certificate of a forest, tighten that of
#' [cross_vote()], and certify the learner that `cross_vote(refit = TRUE)`
#' fitted to all the labelled rows.
#'
#' | call | certifies |
#' |---|---|
#' | `certify(forest, data = , unlabelled = )` | the same vote as without |
#' | `certify(crossed, unlabelled = )` | the vote of the folds' models |
#' | `certify(crossed, unlabelled = , target = "refit")` | the refit |
#'
#' The [metric()] is the error or the accuracy. A column of labels among the
#' rows is ignored; if you have labels, `newdata` is tighter.
#'
#' @section The bound:
#' Let \eqn{G} be the true error of a voter drawn by its weight, and \eqn{f} any
#' predictor. On a row, a share `own` of the voters gives the label of \eqn{f},
#' and `other` is the largest share for another label. They are wrong on
#' `1 - own` if \eqn{f} is right, and on at least `1 - other` if it is not. So
#' for any \eqn{c \ge 0}{c >= 0}, the error of \eqn{f} is at most \eqn{c G} plus
#' the mean of
#'
#' ```
#' max(0, 1 - c * (own - other)) - c * (1 - own)
#' ```
#'
#' That needs no label, and gets [bound_mean()] on the unlabelled rows. \eqn{G}
#' is bounded as in [certify_votes], at half of `delta`. For the folds \eqn{c}
#' is 1. For a forest, the values 1, 1.5, 2, 3 and 4 share two fifths of
#' `delta`, and a tenth goes to the tandem and Cantelli bounds. The vote's usual
#' bounds remain candidates, so a few unlabelled rows do little harm.
#'
#' The certificate's `n_unlabelled` counts those rows, or their groups.
#'
#' @section Which rows will do:
#' They must be independent draws from the same population as the labelled rows,
#' and have had no part in making any model. Cases that were left unlabelled for
#' a reason, such as being easy, hard or recent, will not do: each can make the
#' bound too small. A forest refuses rows on which its trees clearly disagree
#' more, or less, than out of bag. The folds have no such check.
#'
#' This bound counts a row as an error if the model, or every voter, has no
#' prediction for it. For a forest, it also does so if the row has a label that
#' training lacked, or a missing value where training had none. A message gives
#' their number. The vote's other bounds do not see these rows, and remain about
#' cases like the labelled ones. If a forest left out incomplete training rows,
#' incomplete unlabelled ones are left out too.
#'
#' Training rows are refused as they are in `newdata`, but by their predictors
#' alone. For `cross_vote()`, give `data` to compare every row, and not only a
#' sample of 512. If its folds were drawn by `groups`, the unlabelled rows must
#' be other groups, named in the same column or by `groups`.
#'
#' @inheritSection certify Assumptions
#' @name certify_unlabelled
#' @examples
#' set.seed(1)
#' rows <- sample(nrow(mushroom), 4000)
#' train <- mushroom[rows, ]
#' waiting <- mushroom[-rows, names(mushroom) != "class"]
#' crossed <- cross_vote(class ~ ., train, rounds = 10, refit = TRUE)
#' certify(crossed, data = train, unlabelled = waiting, target = "refit")
NULL

#' Certify a majority vote, or the best of its voters
#'
#' How [certify()] treats a result of [votes()], which holds its rows and may be
#' given their `groups`. Forests, [cross_vote()] and [adaboost()] get their
#' bounds in the same way.
#'
#' @section Which bound:
#' * `target = "best"`: each voter gets the test-set bound on its own valid rows
#'   at \eqn{\delta P(h)}{delta P(h)}, and the least is reported. This certifies
#'   the winner of a tuning run on the very rows that picked it. With `groups`,
#'   the winner gets [bound_mean()].
#' * A vote with fixed weights, whose voters are all valid on the same rows, is
#'   one fixed predictor and gets the test-set bound, or with `groups`
#'   [bound_mean()].
#' * Otherwise let \eqn{G} be the chance that a voter drawn from the posterior
#'   is wrong, and \eqn{T} the chance that two are. The vote is wrong only if a
#'   share \eqn{\theta}{theta} of the weight is, so its risk is at most
#'   \deqn{G / \theta, \quad T / \theta^2, \quad
#'   \min_{\mu < \theta} (T - 2 \mu G + \mu^2) / (\theta - \mu)^2.}{G / theta,
#'   T / theta^2, and the least (T - 2 mu G + mu^2) / (theta - mu)^2.}
#'   These are the first-order, tandem and Cantelli bounds. \eqn{\theta}{theta}
#'   is 1/2, or `ceiling(K / 2) / K` for `K` fixed equal weights. A third of
#'   `delta` goes to each of \eqn{G} from above, \eqn{G} from below and \eqn{T}
#'   from above, and the least of the three bounds is reported. All of it goes
#'   to \eqn{G} from above if two voters share no valid row, if there are over
#'   20,000 voters with a mask, with `posterior = "first_order"`, and with
#'   `target = "gibbs"`.
#' * A vote with learned weights, whose voters are all valid on the same rows,
#'   also gets the margin bound. That takes a fiftieth of `delta`, and the
#'   others share the rest as above.
#'
#' The limits on \eqn{G} and \eqn{T} invert the one-sided kl at a budget from
#' the exact [binomial_sup()], at the fewest valid rows of any voter, or pair,
#' that the prior supports. Fixed weights use the Renyi theorem, for about
#' `log(1.13 / delta) / n`. Learned weights use the KL theorem with `lambda` a
#' little below `n`, and pay their divergence from the prior, twice for \eqn{T}.
#' The order and `lambda` follow from `n`, `delta` and the prior alone. Fixed
#' weights on common rows need only Hoeffding's `log(1 / delta) / n`.
#'
#' @section The margin bound:
#' The bounds above see only how often voters err, so they stay high for a good
#' vote of weak voters. This one sees by how much the vote wins. Say that it has
#' weight on \eqn{s} of the \eqn{M} voters. Weights are drawn from a Dirichlet
#' distribution whose mean is the vote's own and whose concentration is \eqn{K}.
#' A draw has a loss on a row if at least \eqn{1/2 - \gamma}{1/2 - gamma} of its
#' weight is wrong. Where a share \eqn{w} of the vote is wrong, the chance of
#' that is
#' \deqn{L(w) = \Pr(\mathrm{Beta}(K w, K (1 - w)) \ge 1/2 - \gamma).}{L(w) =
#' Pr(Beta(K w, K (1 - w)) >= 1/2 - gamma).}
#' A wrong vote has \eqn{w \ge 1/2}{w >= 1/2}, so its risk is at most the draws'
#' true loss over \eqn{L(1/2)}. The KL theorem bounds that loss.
#'
#' The prior picks \eqn{s} with chance \eqn{1 / (s (s + 1))}, then a set of that
#' size, then flat weights on it. The sets are equally likely, or with an uneven
#' `prior` have the chance \eqn{s! \prod P(h)}{s! prod(P(h))}. So each voter in
#' the vote costs some nats, and one with a tiny weight costs very many: give it
#' 0. \eqn{\gamma}{gamma} is one of 23 values from \eqn{2^{-2}} to
#' \eqn{2^{-13}}, which costs ln(23), and \eqn{K} is free.
#'
#' @section Sensitivity and specificity:
#' These are one minus the error on the rows that are, or are not, the `event`.
#' The same bounds apply to those rows alone, so a rare class gives a loose one.
#' With over two classes, any wrong label counts against the specificity, which
#' then has no estimate. With `groups`, each group that has such rows counts the
#' same, whereas a fixed predictor on `newdata` weighs a group by its share of
#' them. Other metrics need `newdata`.
#'
#' @section Weights:
#' [votes()] have no weights of their own, so `posterior = NULL` stands for the
#' `prior`: this is how to certify unequal weights that were fixed in advance.
#' `"tandem"` and `"first_order"` learn weights by mirror descent from two
#' starts. `"margin"` starts from greedy selection, from the voters that err
#' least, and for [adaboost()] from the best of its rounds. It then moves
#' weights, and drops and adds voters, while the bound falls and up to a fixed
#' amount of work. That also stacks models: one set of rows that none of them
#' has seen both weighs and certifies them. No objective need be convex, and the
#' bound holds whatever is found.
#'
#' The class with the most weight wins. A tie goes to the earliest voter among
#' the tied classes.
#'
#' @inheritSection certify Assumptions
#' @return A [certificate]. Where pairs were used it also has `tandem_risk` and
#'   `n_pair`; with `target = "best"`, the winner's position `voter`. With the
#'   margin bound, the list `margin` has its `gamma`, `concentration`, `risk`
#'   and `divergence`. Its `predict()` takes a matrix or data frame of the
#'   predictions of the voters.
#' @references `r cite_sources("germain2015", "zantedeschi2021", "biggs2022")`
#'
#'   See [bound_vote()] for the sources of the tandem and Cantelli bounds.
#' @examples
#' set.seed(1)
#' truth <- rbinom(2000, 1, 0.5)
#' errors <- c(small = 0.3, medium = 0.12, large = 0.1)
#' predictions <- sapply(errors, function(p) abs(truth - rbinom(2000, 1, p)))
#' tallied <- votes(predictions, truth)
#' certify(tallied, target = "best")
#' predict(certify(tallied), predictions[1:5, ])
#' certify(tallied, posterior = "margin")$posterior
#' @name certify_votes
NULL
