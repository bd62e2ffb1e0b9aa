# What only the judged rows show of how a model is to be read.

# The adapter of a model that lacks the names of its classes, with those of the
# `judged` rows. Rows that look coded the other way round are refused.
name_classes <- function(adapter, judged) {
  truth <- judged$truth
  if (!isTRUE(adapter$lacks_classes) || !is.factor(truth)) {
    return(adapter)
  }
  classes <- if (nlevels(truth) == 2) levels(truth) else adapter$levels
  arguments <- replace(adapter$arguments, "classes", list(classes))
  adapter <- read_adapter(adapter$object, arguments)
  agreement <- quietly(stats::cor(
    adapter$predict(judged$rows, "prob")[, 2], truth == classes[2],
    use = "complete.obs"
  ))
  if (isTRUE(agreement * sqrt(length(truth)) < -3)) {
    stop_pacbayes(c(
      "The model does not record its classes, and its probability does not seem
       to be that of {.val {classes[2]}}.",
      i = "Name them in the order of their training levels, as in
           {.code classes = c({toString(quote_labels(rev(classes)))})}."
    ))
  }
  adapter$caveats <- say(
    "The model's probability is that of {quote_typed(classes[2])}: in training,
     that was the second level, or was coded 1."
  )
  adapter
}

# The `model` with what the predictor `live` has `predicted` for the `rows`.
# Where that answered for a label at which the model's own predict() stops, the
# certificate is not about the latter.
with_answers <- function(model, live, rows) {
  blanked <- integer()
  model$predicted <- withCallingHandlers(
    suppressWarnings(
      run_predictor(live, rows),
      classes = "pacbayes_missing_prediction"
    ),
    pacbayes_blanked = function(signal) blanked <<- c(blanked, signal$rows)
  )
  if (is.null(model$predictor) && length(blanked) > 0 &&
    any(stats::complete.cases(model$predicted)[blanked])) {
    model$subject <- "predict() on this certificate"
    model$assumptions <- "You predict with the certificate, which takes a label
      that training lacked as missing. The model's own `predict()` stops there."
  }
  model
}
