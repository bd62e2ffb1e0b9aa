#' @section Certify a model:
#' Start with `vignette("pacbayes")`. `vignette("validation-report")` is a whole
#' report to copy.
#'
#' | to | use |
#' |---|---|
#' | put a limit on a model's error, or any [metric()] | [certify()] |
#' | report several metrics, subgroups or their gaps | [certify_metrics()] |
#' | compare two models | `baseline` in either |
#' | check probabilities | [certify_calibration()] |
#' | plan the size of a test set | [rows_needed()] |
#' | judge a table, or a stratified or weighted sample | see [certify_data] |
#' | do without a test set | [cross_vote()], or see [certify_training] |
#' | certify a tuning run's winner, or a stack | [votes()] |
#' | quote, plot or predict from the result | see [certificate] |
#' | add a kind of model | [model_adapter()], `vignette("adapters")` |
#'
#' @section Put it to work:
#' See `vignette("production")`.
#'
#' | to | use |
#' |---|---|
#' | pick a threshold, or leave hard cases undecided | [certify_threshold()] |
#' | give prediction intervals, or sets of classes | [certify_sets()] |
#' | hear when a deployed model gets worse | [risk_monitor()] |
#'
#' @section Fit a model:
#' | to | use | `vignette()` |
#' |---|---|---|
#' | fit a classifier | [adaboost()], [parsnip_engine] | `"boost-your-data"` |
#' | look inside it | [boost_errors()], [boost_importance()] | the same |
#' | fit a regression | [bayes_lm()], [bayes_glm()] | `"regression-evidence"` |
#' | rank such fits | [compare_evidence()] | the same |
#' | fit a posterior for any loss | [gibbs_posterior()] | `"posteriors"` |
#'
#' @section Compute a bound from numbers:
#' See `vignette("bounds")`.
#'
#' | for | use |
#' |---|---|
#' | a count of errors, or bounded losses | [bound_test_set()], [bound_mean()] |
#' | a posterior's risk and divergence | [pac_bound()], [kl_divergence()] |
#' | a comparator of your own | [comparator()], [binomial_sup()] |
#' | textbook bounds | [bound_seeger()], [bound_vote()], [bound_bernstein()] |
#' | a posterior's evidence | [bound_evidence()] |
#' | an unbounded loss | [bound_subgamma()] |
#' | the cost of each step of the proof | [proof_steps()] |
#' | published experiments | [mushroom_experiment()], [evidence_experiment()] |
#'
#' @section How far to trust it:
#' `vignette("coverage")` counts how often each bound fails in simulation, and
#' `vignette("performance")` measures speed and tightness. [pacbayes_limits]
#' lists the largest sizes accepted.
#' @useDynLib pacbayes, .registration = TRUE
#' @importFrom ggplot2 aes coord_cartesian coord_flip expand_limits facet_grid
#' @importFrom ggplot2 facet_wrap geom_blank geom_col geom_histogram geom_hline
#' @importFrom ggplot2 geom_line geom_point geom_pointrange geom_ribbon
#' @importFrom ggplot2 geom_segment geom_step geom_text geom_vline ggplot
#' @importFrom ggplot2 guide_axis guide_legend guides labs position_stack
#' @importFrom ggplot2 scale_colour_manual scale_discrete_manual
#' @importFrom ggplot2 scale_linetype_manual scale_x_continuous scale_x_discrete
#' @importFrom ggplot2 scale_x_log10 scale_y_continuous scale_y_log10 stat_ecdf
#' @importFrom ggplot2 element_blank element_text theme unit waiver
#' @importFrom Rcpp sourceCpp
#' @importFrom rlang %||% .data caller_arg
#' @importFrom stats predict update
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
