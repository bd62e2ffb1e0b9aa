# The arguments that say how the rows were sampled.
sampling_arguments <- c(
  "counts", "weights", "max_weight", "prevalence", "strata", "proxy"
)

# The `units` of the `judged` rows (see new_units()), their `strata` (see
# read_strata()), the `provisos` that end the sentence, and what is `assumed`.
read_sampling <- function(adapter, request, judged) {
  weighing <- read_weighing(adapter, request, judged)
  is_summed <- any(weighing$counts > 1) && is.null(judged$groups)
  if (!is.null(judged$cases)) {
    weighing$counts <- judged$cases * weighing$counts %||% 1
  }
  strata <- if (!is.null(request$prevalence)) {
    stated_strata(adapter, request, judged, weighing)
  } else if (is.null(request$proxy)) {
    read_strata(adapter, request, judged, weighing)
  }
  units <- without_nulls(c(
    new_units(judged$groups, weighing$counts, weighing$mass),
    list(is_labelled = judged$is_labelled),
    if (!is.null(strata$totals %||% strata$shares)) {
      list(stratum = strata$of, tilt = stratum_tilts(strata, strata$of))
    }
  ))
  list(
    units = if (length(units) > 0) new_data_frame(units), strata = strata,
    provisos = c(weighing$proviso, strata$proviso),
    is_weighed = length(weighing) > 0,
    assumed = c(
      if (is_summed) {
        "The counted cases were sampled one by one, and not as whole rows."
      },
      if (!is.null(request$proxy)) {
        "The rows with a true label were picked at random, from a sample that
         was not stratified."
      },
      strata_assumption(strata, request$metrics)
    )
  )
}
