# What the routes on a model's training rows share.

# The `run` of such a route, from `run(engine, own, request)`. That gets the
# adapter of the model inside any preprocessing. `own` has the `rows` of `data`
# as that model gets them, any `unlabelled` ones, and `truth(home)`, which reads
# the outcomes as request_truth() does.
on_training_rows <- function(run) {
  function(adapter, request) {
    check_model_scale(adapter, "certify on `newdata`, or use `cross_vote()`")
    raw <- request$data
    own <- list(
      rows = engine_rows(adapter, raw),
      truth = function(home = request$home) {
        request_truth(adapter, request, "data", home)
      },
      unlabelled = read_unlabelled(adapter, request)
    )
    if (is.null(adapter$wrapper)) {
      return(run(adapter, own, request))
    }
    hidden <- check_preprocessing(adapter, raw, own$rows)
    has_label <- !is.na(own$truth()$values)
    engine <- engine_of(adapter)
    found <- run(engine, own, request)
    # An engine that leaves out incomplete rows cannot tell which of them were
    # complete before. Trees that kept such rows are judged on them.
    if (engine$n < sum(has_label)) {
      is_lost <- has_label & !is_complete_row(own$rows, engine$inputs)
      check_answered(is_lost, raw, adapter$inputs)
    }
    replace(found, c("predictor", "assumptions"), list(
      wrap_predictor(adapter, found$predictor, raw, request$type),
      c(found$assumptions, hidden)
    ))
  }
}

# Refuses the `raw` training rows as judges of an engine if what made them
# `prepared` may have learned from them. Gives what remains to assume. A model
# pays for its own rare labels, but cannot see those behind indicator columns.
check_preprocessing <- function(adapter, raw, prepared) {
  engine <- engine_of(adapter)
  learned <- adapter$wrapper$learned(raw)
  if (length(learned) > 0) {
    stop_seen(c(
      "The preprocessing may have learned from the training rows, in
       {.code {learned}}, so those rows cannot judge the model.",
      i = "Use `certify(fit, newdata = )` on rows it has never seen, or fit the
           whole workflow inside `cross_vote()`."
    ))
  }
  labelled <- function(rows) {
    is_labels <- function(x) is.factor(x) || is.character(x)
    if (is.data.frame(rows)) names(Filter(is_labels, rows))
  }
  columns <- hashable_columns(raw, adapter$inputs)
  hidden <- setdiff(labelled(columns), labelled(prepared))
  lone <- hidden[count_lone_labels(columns[hidden]) > 0]
  if (length(lone) > 0) {
    stop_seen(c(
      "Some labels of {.val {lone}} occur just once, so the preprocessing has
       learned its coding from the rows that would judge the model.",
      i = "Give the engine the factor itself, merge its rare labels, or use
           `certify(fit, newdata = )`."
    ))
  }
  if (!has_structure(engine, "linear")) {
    # parsnip names these only if it was given case weights.
    given <- names(call_arguments(engine$object))
    if (any(c("case.weights", "weights") %in% given)) {
      refuse_out_of_bag("its bags were drawn by case weights")
    }
    return(NULL)
  }
  # parsnip names a glm()'s two classes by the first two levels, used or not.
  if (!identical(adapter$levels[1:2], engine$levels[1:2])) {
    stop_pacbayes(c(
      "The model's labels are not those of the `glm()` inside it.",
      i = "Drop the outcome's unused levels with `droplevels()`, and refit."
    ))
  }
  if (length(hidden) > 0) {
    paste("The levels of", toString(hidden), "were not read from these rows.")
  }
}

# A row may be left out for a missing input, but not for what a formula or a
# recipe makes of it, as log() does of a negative number.
check_answered <- function(is_unanswered, data, inputs) {
  if (!any(is_unanswered)) {
    return(invisible())
  }
  count <- sum(is_complete_row(slice_rows(data, which(is_unanswered)), inputs))
  if (count > 0) {
    stop_pacbayes(c(
      "The model has no prediction for {count} row{?s} of {.arg data} without
       a missing value, and was fitted to the others.",
      i = "A term or step such as `log()` or `cut()` gives `NA` there, or a
           label was left out of the fit.",
      i = "Mend that, or use {.arg newdata}, where such rows count as errors."
    ))
  }
}
