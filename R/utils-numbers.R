# Numbers as they are quoted. A limit is rounded away from its estimate. Where
# signif() appears, it undoes the binary representation of a number such as
# 0.07, and nothing more.

# A share as a percentage, to a tenth or to two significant digits.
percent_up <- function(x) {
  digits <- percent_digits(x, 12)
  format_percent(ceiling(100 * x * 10^digits) / 10^digits, digits)
}

percent_down <- function(x) {
  digits <- percent_digits(x, 12)
  format_percent(floor(signif(100 * x * 10^digits, 15)) / 10^digits, digits)
}

# 1 - delta as a percentage, rounded down.
percent_confidence <- function(delta) {
  digits <- percent_digits(delta, 10)
  doubt <- ceiling(signif(100 * delta * 10^digits, 14)) / 10^digits
  format_percent(100 - doubt, digits)
}

percent_digits <- function(x, most) min(most, max(1, 1 - floor(log10(100 * x))))

format_percent <- function(percent, digits) {
  paste0(sub("\\.?0+$", "", sprintf("%.*f", as.integer(digits), percent)), "%")
}

# A limit on the given `side` as text. `scale` is "percent", "points" for a
# difference of two percentages, or "number" for three significant digits.
format_limit <- function(x, side, scale) {
  if (x < 0) {
    mirrored <- if (side == "upper") "lower" else "upper"
    return(paste0("-", format_limit(-x, mirrored, scale)))
  }
  if (scale != "number" && is.finite(x)) {
    text <- if (side == "upper") percent_up(x) else percent_down(x)
    return(if (scale == "points") sub("%", " points", text) else text)
  }
  if (is.finite(x)) x <- round_digits(x, 3, side == "upper")
  format_estimate(x, scale)
}

# A number, rounded up or down to so many significant `digits`.
round_digits <- function(x, digits, is_up) {
  step <- 10^max(floor(log10(abs(x))) + 1 - digits, -300)
  (if (is_up) ceiling else floor)(signif(x / step, 15)) * step
}

format_estimate <- function(x, scale) {
  if (is.na(x)) {
    return("none")
  }
  if (scale == "number" || is.infinite(x)) {
    # Marks are slow to place, even where there are none.
    mark <- if (abs(x) > 999) "," else ""
    return(format(
      signif(x, 3),
      digits = 3, big.mark = mark, decimal.mark = ".", scientific = 5
    ))
  }
  paste0(format(100 * x, digits = 3), if (scale == "points") " points" else "%")
}

# A number that the user chose, in full.
format_setting <- function(x) format(x, digits = 15, scientific = 2)
