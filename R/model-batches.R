# A row's prediction depends on that row alone.

# Refuses a `predictor` whose answer for a row depends on the other rows.
# `predicted` is its answers for all the `rows`, or NULL. Probabilities show a
# dependence that is too weak to change many labels, so they are tried too,
# where the predictor is an opened model's own.
check_batches <- function(predictor, rows, predicted) {
  adapter <- attr(predictor, "opened")
  answer <- function(rows) run_predictor(predictor, rows)
  chances <- function(rows) adapter$predict(rows, "prob")
  some <- some_rows(rows, 200)
  # A stored predictor that cannot run at all must not pass for lack of answers.
  if (is.null(predicted) || is.null(quietly(answer(some)))) {
    predicted <- suppressMessages(suppressWarnings(answer(rows)))
  }
  is_bare <- is.null(predictor[["predictor"]] %||% predictor[["blueprint"]])
  has_chances <- "prob" %in% adapter$types && is_bare && !is.matrix(predicted)
  is_dependent <- depends_on_batch(answer, rows, predicted) ||
    has_chances && depends_on_batch(chances, some, quietly(chances(some)), 2)
  if (is_dependent) {
    stop_pacbayes(c(
      "A row's prediction depends on the other rows, or on their order, so the
       model is not a fixed predictor.",
      i = "Replace summaries such as `mean(x)` by numbers, leave the rows
           unsorted, and give factors their training levels."
    ), class = "pacbayes_batch_dependent")
  }
}

# Whether a predictor needs no such test: imported trees, or a model that is
# known to read one row at a time, and gets plain columns.
is_rowwise_predictor <- function(predictor) {
  !inherits(predictor, "pacbayes_run_model") ||
    is.null(predictor[["predictor"]] %||% predictor[["blueprint"]]$terms) &&
      isTRUE(held_adapter(predictor)$is_rowwise)
}
