# What a result keeps of a model: a copy that predicts as the model does,
# without the training rows.

# The fields in which R's models commonly keep their rows.
row_fields <- c(
  "data", "model", "x", "y", "residuals", "fitted.values", "linear.predictors",
  "weights", "prior.weights"
)

# The list `object` with no rows in those of its `fields` that have at least `n`
# of them, nor in a table that its call holds.
without_rows <- function(object, n, fields = row_fields) {
  is_long <- function(x) (is.atomic(x) || is.data.frame(x)) && NROW(x) >= n
  parts <- unclass(object)
  for (name in intersect(fields, names(Filter(is_long, parts)))) {
    parts[[name]] <- utils::head(parts[[name]], 0)
  }
  for (i in seq_along(if (is.call(parts[["call"]])) parts$call)) {
    if (length(dim(parts$call[[i]])) == 2) parts$call[[i]] <- quote(data)
  }
  `oldClass<-`(parts, oldClass(object))
}

# The predictor to store in place of the `live` one, which `predicted` that for
# the `rows`, or NULL. It is refused if its answers depend on the batch.
keep_predictor <- function(live, rows, predicted) {
  adapter <- attr(live, "opened")
  copy_with <- function(model) {
    model <- keep_values(model, colnames(rows))
    copy <- replace(live, c("model", "predictor"), list(
      model, keep_values(live[["predictor"]])
    ))
    if (identical(model, adapter$object)) copy else open_predictor(copy)
  }
  is_whole <- identical(adapter$model, adapter$object)
  copy <- if (!is_whole) quietly(copy_with(adapter$model))
  # What a user's function reads of a model is unknown, so it gets more rows.
  some <- some_rows(rows, if (is.null(live[["predictor"]])) 200 else 1e4)
  if (is.null(copy) || !answer_alike(copy, live, some)) {
    copy <- copy_with(adapter$object)
  }
  if (!is_rowwise_predictor(copy)) check_batches(copy, rows, predicted)
  `attr<-`(copy, "opened", NULL)
}

# Training rows may be read only to fill in a missing value, so each column of
# the `rows` is tried with some.
answer_alike <- function(a, b, rows) {
  gappy <- rows
  for (j in seq_len(if (is.data.frame(rows)) min(ncol(rows), 200) else 0)) {
    is.na(gappy[[j]]) <- (j - 1) %% nrow(rows) + 1
  }
  answers <- function(predictor) {
    lapply(list(rows, gappy), function(rows) {
      with_own_stream(quietly(run_predictor(predictor, rows)))
    })
  }
  identical(answers(a), answers(b))
}

# The model's own predict() as a result stores it, tested on some of the `rows`.
fixed_predictor <- function(adapter, rows, type) {
  live <- model_predictor(adapter, NULL, NULL, type)
  keep_predictor(live, some_rows(rows, 2000), NULL)
}
