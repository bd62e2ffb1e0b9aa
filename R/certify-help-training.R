#' Certify without a test set
#'
#' Some predictors can be certified on the very rows that shaped them. The bound
#' is usually higher than a test set's, and the [metric()] can be only the
#' error, accuracy, sensitivity or specificity, or for a regression the share of
#' cases missed by more than a `tolerance`. Call `predict()` on the certificate
#' to run exactly what it certifies.
#'
#' | you have | call |
#' |---|---|
#' | any learner | `certify(cross_vote())`: see [cross_vote()] |
#' | a forest that classifies | `certify(fit, data = )` |
#' | [adaboost()] over a pool of voters | the same |
#' | a two-class `glm()` or [bayes_glm()] | the same |
#' | an `lm()`, [bayes_lm()] or Poisson model | the same, with a `tolerance` |
#' | several models' predictions | `certify(votes())` |
#' | a [gibbs_posterior()] of a bounded loss | `certify(fit, n = )` |
#'
#' The assumptions of [certify()] hold here too. What you did by hand cannot be
#' seen: columns, terms, a prior or a `tolerance` chosen after a look at the
#' rows, columns scaled beforehand, outliers removed, or levels merged or
#' ordered by their outcomes. The sections named "Method" have the formulas.
#'
#' @section Forests:
#' Fit a ranger or randomForest forest with `keep.inbag = TRUE`, and give its
#' training rows in their order; they are checked against the trees. Each tree
#' is judged on its out-of-bag rows. The certificate is about the trees' hard
#' majority vote, and is often several times the true error. On `newdata`, any
#' forest is judged as deployed, with its `cutoff` or averaged probabilities,
#' unless `target` or `posterior` makes voters of its trees.
#'
#' The bags must be drawn without regard to the data, and a tree must learn
#' nothing from its out-of-bag rows. So these are refused:
#'
#' * ranger: `case.weights`, `holdout`, `inbag`, a `sample.fraction` per class,
#'   `respect.unordered.factors = "order"`, `regularization.factor`, computed
#'   `class.weights`, corrected impurity importance, and `deforest()`.
#' * randomForest: `weights`, `strata`, a `sampsize` per class, `classwt`,
#'   `cutoff`, imputation by `na.action`, and a class so rare that one bag in
#'   twenty would be drawn again for lacking it.
#'
#' Settings are read from the fit, its call and its bags, and a hidden one is
#' named as an assumption. ranger records its response only in its call: give
#' `truth`, unless a formula's variable still holds it, with a plain column on
#' the left.
#'
#' New cases are assumed to have only the predictors' known levels, and for the
#' forest's own `predict()`, in the training order. If three or more labels
#' occur just once, the bound pays for new ones instead: a tree counts as wrong
#' on each row with a rare label (of at most 30 rows) that its bag lacks.
#'
#' The certificate copies the trees, and predicts without their package. It
#' gives a tie to the earliest tree, where both packages toss a coin, and keeps
#' one coding of text, which randomForest and older versions of ranger redo at
#' each call. A forest that otherwise differs from its copy on the rows in hand
#' is refused. Metrics of probabilities use the package's own `predict()`.
#'
#' @section AdaBoost:
#' Trees grown on the rows cannot be judged on them, so the `voters` must come
#' from a pool made without those rows. `rounds` certifies the fit as it stood
#' after that many. The bounds hold for all weights at once, so choosing
#' `rounds` or the learning rate needs no `tries`; choosing among pools does.
#' `posterior = "margin"` certifies a smaller vote, usually more tightly.
#'
#' A calibrated fit predicts from shifted scores, which `newdata` and
#' [cross_vote()] certify as they are. It is no plain vote, so with `data` alone
#' or a `prior` it needs a `posterior` or another `target`. Validation rows are
#' training rows: they belong in `data`, never in `newdata`.
#'
#' @section Votes, stacks and the best of a tuning run:
#' These choices are for [votes()], [cross_vote()] and the trees or pool of a
#' forest or AdaBoost, on training rows or new ones.
#'
#' * `target = "best"` certifies the winner on the rows that picked it.
#' * `posterior = "margin"`, `"tandem"` or `"first_order"` learns the weights
#'   that minimise that bound. That also stacks models: one set of rows that
#'   none has seen both weighs and certifies them.
#' * [votes()] take their weights from the `prior`, so give it unequal weights
#'   that were fixed in advance.
#'
#' The class with the most weight wins, and a tie goes to the earliest voter.
#' The sensitivity and specificity are bounded on their own class's rows, so a
#' rare class gives a loose bound. With over two classes, any wrong label counts
#' against the specificity, which then has no estimate. With `groups`, each
#' group that has such rows counts the same, whereas a fixed predictor on
#' `newdata` weighs a group by its share of them.
#'
#' @section Unlabelled rows:
#' `unlabelled` rows show how often voters disagree. They tighten the error or
#' accuracy of a forest or [cross_vote()], and with `target = "refit"` certify
#' the model of `cross_vote(refit = TRUE)`. Any labels are ignored; with labels,
#' `newdata` is tighter.
#'
#' They must be independent draws from the same population, with no part in any
#' model. Cases left unlabelled for being easy, hard or recent can make the
#' bound too small. A forest refuses rows on which its trees clearly disagree
#' more or less than out of bag; the folds have no such check. Training rows are
#' refused by their predictors: give `data` to have `cross_vote()` compare all
#' of them, not 512. Folds by `groups` need other groups here, in the same
#' column or in `groups`.
#'
#' A row counts as an error if the model, or every voter, cannot predict it, or
#' for a forest if it has a label or a missing value that training lacked. A
#' message counts these. The vote's other bounds do not see them, and remain
#' about cases like the labelled ones. A forest that left out incomplete
#' training rows leaves out such rows here too.
#'
#' @section Linear models:
#' The certificate is about the fit itself, or a Bayesian fit's posterior mean.
#' It assumes nothing of the noise, nor that the model is true, and is tight
#' where rows far outnumber coefficients. Incomplete rows are left out, as in
#' the fit. Weights may shape the fit, but the certified error is not weighted.
#' A fit from `x, y` needs `truth`.
#'
#' A random `prior_share` of the rows, picked by position, makes a prior, and
#' the others judge. Each share or order of the rows that you try counts in
#' `tries`. That goes for a default [bayes_lm()] too, whose prior has seen the
#' rows. One with your own `prior_sd` or `prior`, or a continued fit, sets no
#' rows aside.
#'
#' `target = "gibbs"` certifies coefficients drawn anew for each case. With
#' `posterior = "first_order"`, their distribution minimises the bound, and a
#' `prior_share` near 0.5 does well.
#'
#' These are refused, so use `newdata` or [cross_vote()]:
#'
#' * `groups`, a fit from `step()`, and families other than a two-class
#'   binomial, a Poisson with the log link, or one with the identity link.
#' * A term that may have learned from the rows, such as `poly()`, `scale()` or
#'   a spline, or that gives `NA` in a complete row, and a variable from outside
#'   `data`. A term that mixes rows, such as `I(x - mean(x))`, is refused on new
#'   rows too.
#' * `data` that is not the rows of the fit, or of its latest chunk. `newdata`
#'   may have no row of any chunk, though a small overlap can pass unseen, since
#'   512 are compared.
#' * A prior that is a fit or a posterior from the same rows, or is centred on
#'   their least-squares or (from two coefficients) ridge solution.
#'
#' @section Gibbs posteriors:
#' `certify()` draws one parameter vector, following [set.seed()], and bounds
#' its mean loss. The bound is not about the posterior's mean or mode, nor the
#' draw of least risk. To keep the best of `k` draws, samplings or values of
#' `lambda`, give each `tries = k`.
#'
#' * `n` is the number of independent rows, or groups, that `risk` is a mean
#'   over. It must be a mean over all of them, not a random batch.
#' * `range` is the lowest and highest loss of one row. It may be left out, as
#'   `c(0, 1)`, only if every risk is a whole number of errors out of `n`. A
#'   risk outside it or a random one is refused where the sampler met it, but a
#'   single row's loss cannot be seen.
#' * `target = "gibbs"` gives the same bound for a fresh draw for each case.
#' * `predictor` is a `function(parameters, newdata)` for `predict()`, with one
#'   prediction for each row of a data frame or matrix, from that row alone.
#'
#' The prior, the loss and `lambda` must be fixed without the rows; only `start`
#' may be fitted to them. So a Laplace start or a [bayes_lm()] posterior is
#' refused as the prior. If it came from other rows, say so by giving
#' `gaussian_distribution(prior$mean, prior$cov)`.
#'
#' For other metrics of the draw, certify its certificate on `newdata`. Given
#' `newdata` in place of `n`, the whole posterior is judged through a
#' `predictor(object, newdata)`.
#'
#' @section Method for votes:
#' The best voter gets the test-set bound on its valid rows at
#' \eqn{\delta P(h)}{delta P(h)}, for the prior \eqn{P}. A vote with fixed
#' weights, whose voters are valid on the same rows, gets it at `delta`. With
#' `groups`, both get [bound_mean()].
#'
#' Otherwise let \eqn{G} be the chance that a voter drawn by its weight is
#' wrong, and \eqn{T} that two are. The vote errs only if a share
#' \eqn{\theta}{theta} of the weight does, which is 1/2, or `ceiling(K / 2) / K`
#' for `K` fixed equal weights. So its risk is at most the least of the
#' first-order, tandem and Cantelli bounds:
#' \deqn{G / \theta, \quad T / \theta^2, \quad
#' \min_{\mu < \theta} (T - 2 \mu G + \mu^2) / (\theta - \mu)^2.}{G / theta,
#' T / theta^2, and the least (T - 2 mu G + mu^2) / (theta - mu)^2.}
#' A third of `delta` goes to each side of \eqn{G}, and to \eqn{T}. All of it
#' goes to \eqn{G} from above if two voters share no valid row, with over 20,000
#' masked voters, with `posterior = "first_order"` and with `target = "gibbs"`.
#'
#' These limits invert the one-sided kl, with a proved value of [binomial_sup()]
#' at the fewest valid rows of any voter or pair that the prior supports. Fixed
#' weights use the Renyi theorem, for about `log(1.13 / delta) / n`, or on
#' common rows Hoeffding's `log(1 / delta) / n`. Learned weights use the KL
#' theorem with `lambda` a little below `n`, and pay their divergence, twice for
#' \eqn{T}. The order and `lambda` follow from `n`, `delta` and the prior alone.
#'
#' **The margin bound** suits a good vote of weak voters, since it sees by how
#' much the vote wins. It is added for learned weights on common rows, at a
#' fiftieth of `delta`. Weights are drawn from a Dirichlet distribution around
#' the vote's own, with any concentration \eqn{K}. A draw has a loss if at least
#' \eqn{1/2 - \gamma}{1/2 - gamma} of it is wrong, which where a share \eqn{w}
#' of the vote is wrong has the chance
#' \deqn{L(w) = \Pr(\mathrm{Beta}(K w, K (1 - w)) \ge 1/2 - \gamma).}{L(w) =
#' Pr(Beta(K w, K (1 - w)) >= 1/2 - gamma).}
#' The vote's risk is at most the KL theorem's bound on that loss, over
#' \eqn{L(1/2)}. \eqn{\gamma}{gamma} is one of 23 values from \eqn{2^{-2}} to
#' \eqn{2^{-13}}, for ln(23). The prior picks a number of voters \eqn{s} with
#' chance \eqn{1 / (s (s + 1))}, then a set of that size, evenly or with chance
#' \eqn{s! \prod P(h)}{s! prod(P(h))}, then flat weights. So each voter costs
#' some nats, and a tiny weight very many: make it 0.
#'
#' **Learned weights** come from mirror descent with two starts. Those of
#' `"margin"` start from greedy selection, the voters that err least and
#' AdaBoost's best round, and then move, drop and add voters, up to a fixed
#' amount of work. The bound holds whatever is found.
#'
#' **Unlabelled rows.** On a row, a share `own` of the voters gives the
#' predictor's label, and `other` is the largest share for another. They are
#' wrong on `1 - own` if it is right, and on at least `1 - other` if not. So for
#' \eqn{c \ge 0}{c >= 0} its error is at most \eqn{c G} plus the mean of
#' `max(0, 1 - c * (own - other)) - c * (1 - own)`, which gets [bound_mean()].
#' \eqn{G} takes half of `delta`. The folds have \eqn{c = 1}. For a forest, 1,
#' 1.5, 2, 3 and 4 share two fifths, and the tandem and Cantelli bounds a tenth.
#' The usual bounds remain candidates, so a few such rows do little harm.
#'
#' @section Method for linear models:
#' The PAC-Bayes theorem for the one-sided kl bounds the loss of coefficients
#' drawn from a Gaussian posterior. A draw has a loss if its score is wrong, or
#' within \eqn{\gamma}{gamma} of its standard deviations of being so. Wherever
#' the model is wrong, a share \eqn{\Phi(\gamma)}{pnorm(gamma)} of the draws has
#' a loss, so dividing by that share bounds the model. For \eqn{n} judging rows
#' it is set to \eqn{1 - 1 / (2 \sqrt{n})}. `target = "gibbs"` needs no margin.
#'
#' **With a `prior_share`**, those rows alone standardise the columns to
#' \eqn{Z}, with an intercept and any offset, and fit a ridge model
#' \eqn{u_0}{u0}. In coordinates where \eqn{Z'Z + I} is the identity, the prior
#' is \eqn{N(u_0, a^2 I)}{N(u0, a^2 I)} and the posterior \eqn{N(t u, s^2 I)}.
#' The fitted coefficients \eqn{u} and the factor \eqn{t}, 1 for a regression,
#' only shape the posterior, so they may use every row. The grids of \eqn{a} and
#' \eqn{s} cost ln(32) and ln(28), but \eqn{s} is free for `"gibbs"`.
#' `"first_order"` finds the centre and \eqn{s} by quasi-Newton descent from
#' \eqn{u} and \eqn{u_0}{u0}. A Poisson model weighs the rows of \eqn{Z} by the
#' ridge model's rates, and a score is wrong outside the logarithms of the count
#' plus and minus `tolerance`.
#'
#' **With your own prior**, `"gibbs"` draws from the fit's posterior. The
#' posterior mean gets the smaller of two bounds, at half of `delta` each.
#' `margin` is the one above, for the prior moved to the mean and narrowed by
#' \eqn{2^{-j}}, where the choice of \eqn{j} costs ln(40). `first_order` is
#' twice the bound on draws from the posterior, scaled by the best factor, since
#' half of them miss where the mean does. That factor, `sigma` and `lambda` cost
#' nothing. On `newdata`, a draw's chance of missing a row is two normal tails,
#' and their mean gets [kl_inverse()] at `log(1 / delta) / n`.
#'
#' **Factor levels** that the judging rows were first to show decide which
#' coefficients exist and which rows get `NA`. One row of each would settle
#' that, so for \eqn{m} such levels the bound sets \eqn{m} rows aside, and pays
#' \eqn{\ln((m + 1)(m + 2))}, and \eqn{\ln(n / n_l)} for a level of \eqn{n_l}
#' rows.
#'
#' @section Method for Gibbs posteriors:
#' The bound is [bound_evidence()]. For a loss in \eqn{[0, 1]} with true risk
#' \eqn{p} and empirical risk \eqn{q}, let
#' \eqn{g = (1 - p + p e^{-\lambda / n})^{-n}}, so that \eqn{g e^{-\lambda q}}
#' has a mean of at most 1 over samples. The evidence \eqn{Z} times a draw's
#' \eqn{g} has the mean that this has under the prior, so by Markov's inequality
#' \eqn{Z g \le 1 / \delta}. The sampler's \eqn{Z} and a draw picked by weight
#' keep that identity from any `start`, so poor mixing only loosens the bound.
#' `delta` covers the luck of the rows, the sampler and the draw together.
#'
#' @section Further fields:
#' Beside those of every [certificate]:
#'
#' * A vote has `tandem_risk` and `n_pair` where pairs were used, the winner's
#'   position `voter`, or the list `margin` of that bound's `gamma`,
#'   `concentration`, `risk` and `divergence`. `n_unlabelled` counts those rows
#'   or their groups.
#' * A linear model's `posterior` and `risk` are those of the reported bound's
#'   draws, and its `divergence` is their KL plus the costs above. `miss_rate`
#'   is the certified predictor's own.
#' * A Gibbs posterior has its `lambda` and `log_evidence`, and a bound in the
#'   units of the loss. For one draw, `parameters` is its named vector, or its
#'   position in a finite set, and `divergence` the log ratio of posterior to
#'   prior there, or 0 if that is negative.
#' @references `r cite_sources("ambroladze2006", "begin2016", "biggs2022")`
#'
#'   `r cite_sources("germain2009", "germain2015", "germain2016")`
#'
#'   `r cite_sources("zantedeschi2021")`
#'
#'   See [bound_vote()] for the sources of the tandem and Cantelli bounds.
#' @seealso `vignette("pacbayes")` compares these on one data set, and
#'   `vignette("posteriors")` certifies a draw.
#' @examples
#' set.seed(1)
#' rows <- data.frame(a = rnorm(5000), b = rnorm(5000))
#' rows$sick <- rows$a - rows$b + rnorm(5000, sd = 0.5) > 0
#' certify(glm(sick ~ a + b, binomial, rows), data = rows)
#' certify(lm(eruptions ~ waiting, faithful), data = faithful, tolerance = 1)
#'
#' # The best of three rules, on the rows that picked it.
#' rules <- with(rows, cbind(a > 0, b < 0, a > b))
#' certify(votes(rules, rows$sick), target = "best")
#'
#' # A learner's fit to every labelled row.
#' crossed <- cross_vote(sick ~ ., rows[1:3000, ], rounds = 10, refit = TRUE)
#' certify(
#'   crossed,
#'   data = rows[1:3000, ], unlabelled = rows[3001:5000, 1:2], target = "refit"
#' )
#'
#' if (requireNamespace("ranger", quietly = TRUE)) {
#'   forest <- ranger::ranger(
#'     Species ~ ., iris,
#'     num.trees = 50, keep.inbag = TRUE, num.threads = 1
#'   )
#'   certify(forest, data = iris)
#' }
#' @name certify_training
#' @aliases certify_forest certify_adaboost certify_votes certify_unlabelled
#' @aliases certify_linear certify_bayes_lm certify_gibbs
NULL
