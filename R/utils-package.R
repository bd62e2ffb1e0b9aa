#' @section Where to start:
#' | to | see | `vignette()` |
#' |---|---|---|
#' | certify a model | [certify()], [cross_vote()] | `"pacbayes"` |
#' | report metrics | [metric()], [certify_metrics()] | `"validation-report"` |
#' | check probabilities | [certify_calibration()] | `"validation-report"` |
#' | decide | [certify_threshold()], [certify_sets()] | `"production"` |
#' | watch a deployed model | [risk_monitor()] | `"production"` |
#' | use strata, weights or a table | [certify_sampling], [certify_table] | |
#' | add a kind of model | [model_adapter()] | `"adapters"` |
#' | fit a classifier | [adaboost()] | `"boost-your-data"` |
#' | compute a bound | [pac_bound()], [bound_mean()] | `"bounds"` |
#' | see what the proof costs | [mushroom_experiment()] | `"mushroom"` |
#' | compare models | [bayes_lm()], [bayes_glm()] | `"regression-evidence"` |
#' | fit a posterior for any loss | [gibbs_posterior()] | `"posteriors"` |
#'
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
