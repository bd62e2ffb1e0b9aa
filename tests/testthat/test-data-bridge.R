set.seed(1)
rows <- noisy_rows(120)
boost <- function(data, formula = y ~ .) adaboost(formula, data, rounds = 6)
fit <- boost(rows)
expected <- predict(fit, rows)

test_that("any container or column type gives the fit of the plain frame", {
  expect_same_fit <- function(data, formula = y ~ .) {
    other <- expect_silent(boost(data, formula))
    expect_identical(fit_core(other), fit_core(fit))
    expect_identical(predict(other, data), expected)
  }
  expect_same_fit(rows, y ~ count + size + colour + flag + grade)
  expect_same_fit(cbind(rows, id = 1:120), y ~ . - id)
  expect_same_fit(transform(rows, colour = as.character(colour)))
  expect_same_fit(transform(rows, flag = flag + 0, grade = as.integer(grade)))
  expect_same_fit(transform(rows, count = as.Date("1970-01-01") + count))
  expect_same_fit(transform(rows, count = .POSIXct(count, "UTC")))
  expect_same_fit(transform(rows, count = as.difftime(count, units = "secs")))
  odd <- rows
  names(odd)[1:3] <- c("how many", "size (cm)", "{colour}")
  levels(odd[[3]]) <- c("a,b", "caf\u00e9", "\u00fcber", "x y", "{e}", "f'")
  expect_same_fit(odd)
  expect_same_fit(odd, y ~ `how many` + `size (cm)` + `{colour}` + flag + grade)
  skip_if_not_installed("tibble")
  expect_same_fit(tibble::as_tibble(rows))
})

test_that("matrices give the fit of the plain frame", {
  x <- data.matrix(rows[c("count", "size")])
  plain <- boost(rows, y ~ count + size)
  scores <- predict(plain, rows, "score")
  for (given in list(x, unname(x), cbind(a = x[, 1], x[, 2]), data.frame(x))) {
    other <- adaboost(given, rows$y, rounds = 6)
    expect_identical(predict(other, given, "score"), scores)
  }
  named <- adaboost(x = x, y = rows$y, rounds = 6)
  expect_identical(predict(named, x[, 2:1], "score"), scores)
  expect_identical(predict(named, rows, "score"), scores)
  expect_identical(predict(named, x[3, ], "score"), scores[3, , drop = FALSE])
  expect_identical(predict(plain, x, "score"), scores)
  expect_equal(fit_core(boost(cbind(x, y = rows$y))), fit_core(plain))
  nested <- data.frame(m = I(x), y = rows$y)
  expect_identical(predict(boost(nested), nested, "score"), scores)
  expect_refusal(predict(adaboost(unname(x), rows$y), cbind(x, 1)), "2 columns")
})

test_that("labels of any type are matched by label", {
  is_b <- rows$y == "B"
  codings <- list(
    as.character(rows$y), is_b, is_b + 0, is_b + 0L, 2 * is_b - 1,
    factor(rows$y, c("unused", "A", "B")), ordered(rows$y)
  )
  for (labels in codings) {
    data <- transform(rows, y = labels)
    other <- boost(data)
    pair <- as.factor(labels)[match(c(FALSE, TRUE), is_b)]
    expect_identical(predict(other, rows), pair[as.integer(expected)])
    expect_identical(boost_errors(other, data), boost_errors(fit, rows))
  }
})

test_that("new rows are matched by column name and by level", {
  new <- cbind(extra = 1, rev(rows))
  for (name in c("colour", "grade", "y")) {
    new[[name]] <- factor(new[[name]], c("z", rev(levels(new[[name]]))))
  }
  expect_identical(predict(fit, new), expected)
  expect_identical(boost_errors(fit, new), boost_errors(fit, rows))
  expect_refusal(predict(fit, rows[-2]), "lacks the column \"size\"")
  expect_refusal(predict(fit, cbind(rows, size = 1)), "more than one")
  names(new)[names(new) == "size"] <- "Size"
  expect_refusal(predict(fit, new), "It has \"Size\"")
})

test_that("one row gives what it gives in a batch", {
  data <- transform(rows, colour = as.character(colour))
  for (formula in c(y ~ ., y ~ poly(size, 2) + scale(count) + factor(colour))) {
    model <- boost(data, formula)
    alone <- lapply(1:8, function(i) predict(model, data[i, ], "score"))
    expect_equal(do.call(rbind, alone), predict(model, data, "score")[1:8, ])
  }
})

test_that("labels that read.csv() parses in a short file still match", {
  data <- data.frame(sex = c("F", "M", "M"), code = c("01", "x", "x"), y = 0)
  blueprint <- bridge_formula(y ~ ., data, "regression")$blueprint
  read <- bridge_replay(blueprint, utils::read.csv(text = "sex,code\nF,01"))
  expect_identical(
    vapply(read$predictors, as.character, ""), c(sex = "F", code = "01")
  )
  expect_identical(match_labels(1, c("01", "001")), NA_integer_)
  expect_identical(match_labels(c(100000L, NA), c("a", "100000")), c(2L, NA))
})

test_that("missing values and unseen levels are routed, and no row shifts", {
  new <- transform(rows, colour = as.character(colour))
  new$size[2] <- NA
  new$colour[5] <- "never seen"
  scores <- expect_silent(predict(fit, new, "score"))
  expect_identical(scores[-c(2, 5), ], predict(fit, rows, "score")[-c(2, 5), ])
  expect_identical(bridge_replay(fit$blueprint, new)$unseen, "colour")
  new$colour[5] <- NA
  expect_identical(predict(fit, new, "score"), scores)
  new[] <- NA
  expect_false(anyNA(predict(fit, new)))
})

test_that("missing and blank labels are dropped and counted", {
  data <- transform(rows, y = as.character(y))
  data$y[1:3] <- c(NA, "", " ")
  expect_message(other <- boost(data), "Dropped 3 rows.*117")
  expect_equal(other[c("n", "dropped")], list(n = 117, dropped = 3))
  expect_identical(fit_core(other), fit_core(boost(rows[-(1:3), ])))
  expect_output(print(other), "dropped 3 rows")
})

test_that("numbers and dates read as text get a warning", {
  expect_misread <- function(values, cause) {
    expect_warning(
      boost(transform(rows, size = values)), paste0("\"size\".*", cause),
      class = "pacbayes_warning"
    )
  }
  expect_misread(sub(".", ",", rows$size, fixed = TRUE), "numbers")
  expect_misread(factor(replace(rows$size, 4, "n/a")), "numbers.*n/a")
  expect_misread(replace(rows$flag + 0, 4, "?"), "numbers")
  expect_misread(replace(rows$count, 4, "unknown"), "numbers.*unknown")
  expect_misread(paste0("$", rows$count), "numbers")
  expect_misread(format(as.Date("2020-01-01") + rows$count), "dates")
  expect_misread(paste(rows$count, "March 2020"), "dates")
  expect_misread(paste("case", 1:120), "different label")
  expect_silent(boost(transform(rows, size = factor(count))))
  expect_silent(boost(transform(rows, size = c("0", "1", "2+"))))
  expect_silent(boost(transform(rows, size = c("10-19", "20-29", "30-39"))))
  expect_refusal(predict(fit, transform(rows, size = "1,5")), "size.*1,5.*dec")
  padded <- transform(rows, flag = paste0(" ", flag))
  expect_identical(predict(fit, padded), expected)
})

test_that("labels that differ by case or spaces get a warning", {
  text <- transform(rows, colour = as.character(colour), y = as.character(y))
  for (name in c("colour", "y")) {
    for (label in c("b ", "B\u00a0")) {
      data <- text
      data[[name]][1] <- label
      expect_warning(boost(data), paste0(name, ".*case or spaces"))
    }
  }
  text$colour[1] <- " B"
  expect_warning(predict(fit, text), "colour.*case or\\sspaces")
  expect_warning(boost(transform(rows, y = c("a", "b", "N/A"))), "N/A")
})

test_that("text that is invalid in its encoding is still a label", {
  data <- data.frame(x = c("caf\xe9", "tea"), y = c("s\xed", "no"))
  expect_identical(as.character(predict(boost(data), data)), data$y)
})

test_that("data that no classifier can use get a clear error", {
  expect_refusal(boost(rows[0, ]), "no rows")
  expect_refusal(boost(rows[rows$y == "A", ]), "two classes")
  expect_refusal(boost(transform(rows, y = NA)), "every row")
  expect_refusal(boost(mtcars, mpg ~ .), "continuous")
  expect_refusal(boost(mtcars, hp ~ .), "continuous")
  expect_refusal(boost(transform(rows, y = paste0(1:120, ",5"))), "continuous")
  expect_refusal(boost(transform(rows, size = Inf)), "size.*Inf")
  expect_refusal(adaboost(cbind(1:2, c(1, -Inf)), 1:2), "x2.*Inf")
  expect_refusal(predict(fit, transform(rows, size = -Inf)), "size.*Inf")
  expect_refusal(boost(transform(rows, size = 1i)), "size")
  broken <- structure(rep(c(1L, -4L), 60), levels = "a", class = "factor")
  expect_refusal(adaboost(rows[1:5], broken), "labels")
  expect_refusal(boost(rows, y ~ nowhere), "nowhere")
  expect_refusal(boost(rows, y[1:5] ~ .), "each of the 120")
  expect_refusal(boost(as.list(rows)), "data frame")
  expect_refusal(adaboost(rows[1:5], rows$y[-1]), "120 rows")
  expect_refusal(boost(utils::read.csv(text = "x;y\n1;a")), "sep")
})

test_that("times in another unit are converted or refused", {
  dates <- transform(rows, count = as.Date("2020-01-01") + count)
  times <- transform(dates, count = as.POSIXct(count))
  expect_refusal(predict(boost(dates), times), "count.*dates")
  hours <- transform(rows, count = as.difftime(count, units = "hours"))
  model <- boost(hours)
  units(hours$count) <- "mins"
  expect_identical(predict(model, hours), expected)
})

test_that("a formula keeps its constants and notes what it learned", {
  make <- function(power) y ~ I(count^power) + scale(size)
  blueprint <- bridge_formula(make(2), rows, "classification")$blueprint
  expect_identical(blueprint$learned, "scale(size)")
  replayed <- bridge_replay(blueprint, rows[1:2, ])$predictors
  expect_equal(as.double(replayed[[1]]), rows$count[1:2]^2)
  expect_equal(as.double(replayed[[2]]), scale(rows$size)[1:2])
})

test_that("a formula may take a setting from a list or a matrix", {
  table <- list(degree = matrix(2:3, 1))
  formula <- mpg ~ poly(wt, table$degree[, 2], raw = TRUE)
  fit <- bayes_lm(formula, mtcars, sigma = 2, prior_sd = rep(10, 4))
  rm(table)
  expect_length(coef(fit), 4)
  expect_equal(predict(fit, mtcars["wt"]), fitted(fit), ignore_attr = TRUE)
})

test_that("a very wide frame can be fitted with a dot", {
  wide <- data.frame(matrix(0, 4, 20000), last = 1:4, y = c(0, 0, 1, 1))
  expect_identical(boost_importance(boost(wide))$variable[1], "last")
})

test_that("numeric predictors are not copied", {
  x <- matrix(stats::rnorm(20), 10)
  address <- rlang::obj_address
  bridged <- bridge_xy(x, x[, 1], "regression")
  expect_identical(address(bridged$predictors), address(x))
  replayed <- bridge_replay(bridged$blueprint, x)
  expect_identical(address(replayed$predictors), address(x))
  bridged <- bridge_formula(count ~ size, rows, "regression")
  expect_identical(address(bridged$predictors$size), address(rows$size))
})

test_that("a long sum keeps no square matrix, yet reaches every learner", {
  set.seed(2)
  rows <- data.frame(matrix(rnorm(40 * 500), 40))
  y <- factor(rows$X7 > 0)
  fit <- adaboost(reformulate(names(rows), "y"), cbind(rows, y), rounds = 2)
  expect_lt(length(serialize(fit, NULL)), 500^2)
  expect_equal(predict(fit, rows), y)
  predictors <- bridge_replay(fit$blueprint, rows, "data")$predictors
  expect_equal(
    unname(predictor_matrix(fit$blueprint, predictors)),
    unname(as.matrix(rows))
  )
})
