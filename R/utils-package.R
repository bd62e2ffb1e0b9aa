#' @section Where to start:
#' | to | see | `vignette()` |
#' |---|---|---|
#' | certify a model | [certify()], [cross_vote()] | `"pacbayes"` |
#' | report metrics | [metric()], [certify_metrics()] | `"validation-report"` |
#' | add a kind of model | [model_adapter()] | `"adapters"` |
#' | fit a classifier | [adaboost()] | `"boost-your-data"` |
#' | compute a bound | [pac_bound()], [bound_mean()] | `"bounds"` |
#' | see what the proof costs | [mushroom_experiment()] | `"mushroom"` |
#' | compare regressions | [bayes_lm()] | `"regression-evidence"` |
#' | fit a posterior for any loss | [gibbs_posterior()] | `"posteriors"` |
#'
#' `vignette("coverage")` counts how often each bound fails in simulation, and
#' `vignette("performance")` measures speed and tightness. [pacbayes_limits]
#' lists the largest sizes accepted.
#' @useDynLib pacbayes, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @importFrom rlang %||% .data caller_arg
#' @importFrom stats predict
#' @importFrom vctrs new_data_frame
"_PACKAGE"

#' @importFrom ggplot2 autoplot
#' @export
ggplot2::autoplot

#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

#' @importFrom generics augment
#' @export
generics::augment
