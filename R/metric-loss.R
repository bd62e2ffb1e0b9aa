# From predictions and the truth to one loss in [0, 1] for each row. An `NA`
# prediction takes the worst loss.

# Whether each label is wrong. `truth` is a factor.
label_losses <- function(predicted, truth) {
  is_right <- match_labels(predicted, levels(truth)) == as.integer(truth)
  as.double(!is_right %in% TRUE)
}

# Each row's chance that its `residual` is beyond `tolerance`, where predictions
# are Gaussian with standard deviation `sd`, or fixed if that is NULL.
miss_losses <- function(residual, sd, tolerance) {
  misses <- as.double(abs(residual) > tolerance)
  varies <- which(sd > 0)
  beyond <- function(sign) {
    stats::pnorm((sign * residual[varies] - tolerance) / sd[varies])
  }
  misses[varies] <- beyond(1) + beyond(-1)
  pmin(misses, 1, na.rm = TRUE)
}

# The words that follow "With 95% confidence, ", with "{bound}" where the
# percentage goes: of errors, or of misses where there is a `tolerance`.
loss_claim <- function(subject, tolerance = NULL) {
  fault <- if (is.null(tolerance)) {
    "is wrong"
  } else {
    paste("misses by more than", format(tolerance, digits = 15))
  }
  paste(subject, fault, "on at most {bound} of new cases")
}
