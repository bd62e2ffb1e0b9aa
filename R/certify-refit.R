# `target = "refit"`: the learner that cross_vote() fitted to all the rows.

# The `adapter` of a cross_vote(), made to stand for its refit. On the folds its
# voters remain, as the yardstick for the unlabelled rows.
refit_adapter <- function(adapter, request) {
  if (is.null(adapter$refit)) {
    stop_pacbayes(
      c(
        "{.arg target} is \"refit\", but {.arg object} holds no refit.",
        i = "Make one with `cross_vote(..., refit = TRUE)`."
      ),
      call = request$call
    )
  }
  refuse_arguments(
    request, c("posterior", "prior", "predictor"),
    "The refit is one model, and predicts as the folds' models do."
  )
  if (is.null(request$newdata %||% request$unlabelled)) {
    stop_pacbayes(
      c(
        paste0(
          if (!is.null(adapter$voters)) "{.arg unlabelled} or ",
          "{.arg newdata} is needed to certify the refit."
        ),
        i = "It has seen every labelled row, so the folds alone say nothing of
             it. They do certify their own models, with the default
             {.arg target}."
      ),
      call = request$call
    )
  }
  if (!is.null(request$newdata)) adapter[c("voters", "posterior")] <- list(NULL)
  fields <- list(
    predictor = adapter$refit, is_rowwise = is_rowwise_predictor(adapter$refit),
    subject = "the model refitted on all the rows",
    hint = "For anything else, certify `fit$refit` itself on `newdata`.",
    assumptions = c(
      unseen_assumption, rowwise_assumption, weight_assumptions(request)
    )
  )
  replace(adapter, names(fields), fields)
}
