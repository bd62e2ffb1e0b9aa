# What a model answers, checked and brought into one form.

# A label or a number for each of the `rows`.
check_predicted <- function(values, rows, type) {
  is_usable <- is_label_column(values)
  is_number <- is_usable && type == "class" && has_fractions(values)
  is_sound <- is_usable && !is_number && (type == "class" || is_numbers(values))
  if (!is_sound || length(values) != rows) {
    stop_pacbayes(
      c(
        "The model must predict one {if (type == 'class') 'class label' else
         'number'} for each of the {rows} row{?s}, not
         {describe_answers(values, is_sound)}.",
        i = "Give a {.arg predictor}: a `function(model, newdata)` that returns
             them, with `NA` where it has none."
      ),
      class = c(
        if (is_sound) "pacbayes_row_count",
        if (is_number) "pacbayes_predicts_numbers"
      )
    )
  }
  values <- plain_column(values)
  if (type == "class") as_answers(values) else as.double(values)
}

as_answers <- function(x) if (is.factor(x)) unname(x) else label_text(x)

# A matrix of the `rows` by named classes, each row wholly `NA` or not at all.
# A lone column is completed by one for the rest of the predictor's `levels`.
check_chances <- function(values, rows, predictor) {
  chances <- quietly(strip_pred(as.matrix(values)))
  classes <- chance_names(chances, predictor)
  is_sound <- are_class_names(classes) && is_numbers(chances)
  if (!is_sound || nrow(chances) != rows) {
    stop_pacbayes(c(
      "The model must predict probabilities for each of the {rows} row{?s},
       with the classes as column names, not
       {describe_answers(values, is_sound)}.",
      i = "Give a {.arg predictor} that returns such a matrix. If the metric
           names an {.arg event}, a vector of its probabilities will do."
    ), class = if (is_sound) "pacbayes_row_count")
  }
  if (length(classes) == 1) {
    other <- setdiff(predictor$levels, classes)
    chances <- cbind(chances, 1 - chances)
    classes[2] <- if (length(other) == 1) other else paste("not", classes)
  }
  storage.mode(chances) <- "double"
  attributes(chances) <- list(dim = dim(chances))
  colnames(chances) <- classes
  if (anyNA(chances)) chances[!stats::complete.cases(chances), ] <- NA
  chances
}

# Answers that are otherwise sound have the wrong length.
describe_answers <- function(values, is_sound) {
  if (is_sound) paste("for", NROW(values)) else describe(values)
}

# The lone column of a user's function is about the predictor's `event`, unless
# it has the name of a class.
chance_names <- function(chances, predictor) {
  is_lone <- identical(ncol(chances), 1L) && !is.null(predictor[["predictor"]])
  is_named <- isTRUE(colnames(chances) %in% predictor$levels)
  if (is_lone && !is_named) predictor[["event"]] else colnames(chances)
}

is_numbers <- function(x) is.numeric(x) || is.atomic(x) && all(is.na(x))

# Columns named as tidymodels does, by their classes alone.
strip_pred <- function(chances) {
  if (!is.null(colnames(chances))) {
    colnames(chances) <- pred_classes(colnames(chances))
  }
  chances
}

# The answers for all rows, from the `values` of those that `are_asked`, or NULL
# if none were. The others get `NA`.
spread_answers <- function(values, are_asked, predictor) {
  levels <- predictor$levels
  values <- values %||% switch(predictor$type,
    class = character(),
    prob = matrix(0, 0, length(levels), dimnames = list(NULL, levels)),
    numeric()
  )
  if (all(are_asked)) {
    return(values)
  }
  vctrs::vec_slice(values, replace(cumsum(are_asked), !are_asked, NA))
}

# The function of rows that gives a column of probabilities for each of the
# `classes`, or NULL without any. With two, `ask` may give the second's alone.
chances_of <- function(ask, classes) {
  if (!is.null(classes)) {
    function(newdata) {
      values <- as.vector(ask(newdata))
      if (length(classes) == 2 && length(values) == nrow(newdata)) {
        values <- c(1 - values, values)
      }
      matrix(values, ncol = length(classes), dimnames = list(NULL, classes))
    }
  }
}

# A table of one column as a vector. Anything else is returned as it is.
as_column <- function(x) {
  if (is.data.frame(x) && ncol(x) == 1) x <- x[[1]]
  if (is.array(x) && length(x) == nrow(x)) dim(x) <- NULL
  x
}
