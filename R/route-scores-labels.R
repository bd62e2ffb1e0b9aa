# A model's labels beside those of the truth.

# R counts FALSE and TRUE as the codes 0 and 1.
meets_codes <- function(truth, levels) {
  is.factor(truth) && all(levels(truth) %in% c("FALSE", "TRUE")) &&
    identical(levels, c("0", "1"))
}

# The `model`'s answers, in labels that can be matched with the `truth`.
in_labels_of <- function(truth, model) {
  predicted <- model$predicted
  answers <- model$columns <- colnames(predicted) %||% levels(predicted)
  if (meets_codes(truth, model$levels) && all(answers %in% model$levels)) {
    model$levels <- c("FALSE", "TRUE")
    rename <- if (is.matrix(predicted)) `colnames<-` else `levels<-`
    model$predicted <- predicted <- rename(predicted, paste(answers == "1"))
  }
  if (is.factor(truth)) {
    answers <- colnames(predicted) %||% as.character(unique(predicted))
    # A lone probability is completed by a column for all the other classes.
    answers <- setdiff(answers, paste("not", answers[1]))
    check_label_overlap(union(model$levels, answers), levels(truth))
    warn_absent_classes(truth, model$levels)
  }
  model
}
