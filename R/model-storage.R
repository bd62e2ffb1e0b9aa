# What a result keeps of a model: a copy that predicts as the model does,
# without the training rows.

# The fields in which R's models commonly keep their rows.
row_fields <- c(
  "data", "model", "x", "y", "residuals", "fitted.values", "linear.predictors",
  "weights", "prior.weights", "effects", "wresid"
)

# The list `object` with no rows in those of its `fields` that have at least `n`
# of them, nor in a table that its call holds.
without_rows <- function(object, n, fields = row_fields) {
  is_long <- function(x) (is.atomic(x) || is.data.frame(x)) && NROW(x) >= n
  parts <- unclass(object)
  for (name in intersect(fields, names(Filter(is_long, parts)))) {
    parts[[name]] <- utils::head(parts[[name]], 0)
    # No residuals would give intervals of no width. Text gives an error.
    if (name == "residuals") parts[[name]] <- "not kept"
  }
  # The design can be rebuilt from all of its QR, and predict() reads only R.
  if (inherits(parts[["qr"]], "qr")) {
    top <- unname(utils::head(parts$qr$qr, ncol(parts$qr$qr)))
    parts$qr$qr <- top * upper.tri(top, diag = TRUE)
  }
  for (i in seq_along(if (is.call(parts[["call"]])) parts$call)) {
    if (length(dim(parts$call[[i]])) == 2) parts$call[[i]] <- quote(data)
  }
  `oldClass<-`(parts, oldClass(object))
}

# The adapter's object without its rows, unless the user's own adapter or method
# of predict() may read them: no test on some rows could rule that out.
lean_model <- function(adapter) {
  object <- adapter$object
  is_ours <- identical(topenv(environment(adapter$predict)), topenv())
  if (!is_ours || has_user_predict(object)) {
    return(object)
  }
  size <- adapter$n %||% nrow(adapter$training_rows)
  is_long <- is.object(object) && is.list(object) && isTRUE(size > 1)
  adapter$model %||% if (is_long) without_rows(object, size) else object
}

# Whether the user's `predictor` may read more of its model than predict() does.
reads_model <- function(predictor) {
  model <- rlang::syms(c(names(formals(args(predictor)))[1], "UseMethod"))
  reads <- function(code) {
    is_predict <- rlang::is_call(code, "predict") && length(code) > 2
    if (is_predict && is.name(code[[2]])) code <- code[-2]
    if (!is.call(code)) {
      return(any(vapply(model, identical, TRUE, code)))
    }
    any(vapply(as.list(code), reads, TRUE))
  }
  reads(body(predictor))
}

# The predictor to store in place of the `live` one, which `predicted` that for
# the `rows`, or NULL. It is refused if its answers depend on the batch. `lean`
# takes the model without its rows from the adapter.
keep_predictor <- function(live, rows, predicted, lean = lean_model) {
  adapter <- attr(live, "opened")
  copy_with <- function(model) {
    model <- keep_values(model, colnames(rows))
    own <- keep_values(live[["predictor"]])
    copy <- replace(live, c("model", "predictor"), list(model, own))
    is_same <- identical(model, adapter$object)
    structure(copy, opened = if (is_same) adapter else load_adapter(copy))
  }
  is_whole <- identical(lean_model(adapter), adapter$object) ||
    !is.null(live[["predictor"]]) && reads_model(live$predictor)
  copy <- if (!is_whole) quietly(copy_with(lean(adapter)))
  if (is.null(copy) || !answer_alike(copy, live, some_rows(rows, 200))) {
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

# A model without its rows, for a place where the user can reach it. It keeps a
# record of them, so that they are still refused as new rows.
with_record <- function(adapter) {
  record <- replace(adapter$seen, "traces", list(plain_traces(adapter$seen)))
  structure(own_copy(lean_model(adapter)), pacbayes_seen = record)
}
