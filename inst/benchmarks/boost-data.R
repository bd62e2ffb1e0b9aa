# Data and timers for own-rows.R, production.R and the boost-*.R scripts, which
# source this file.

library(pacbayes)

package_data <- function(name, package) {
  home <- new.env()
  utils::data(list = name, package = package, envir = home)
  home[[name]]
}

# A data frame whose response is the factor `class`.
load_set <- function(name) {
  with_class <- function(data, column, class = data[[column]]) {
    data.frame(data[names(data) != column], class = factor(class))
  }
  switch(name,
    mushroom = pacbayes::mushroom,
    spam = with_class(package_data("spam", "kernlab"), "type"),
    credit = with_class(package_data("credit_data", "modeldata"), "Status"),
    churn = with_class(package_data("mlc_churn", "modeldata"), "churn"),
    lending = with_class(package_data("lending_club", "modeldata"), "Class"),
    cells = with_class(package_data("cells", "modeldata")[-1], "class"),
    iris = with_class(datasets::iris, "Species"),
    penguins = with_class(package_data("penguins", "modeldata"), "species"),
    soybean = with_class(package_data("Soybean", "mlbench"), "Class"),
    attrition = with_class(package_data("attrition", "modeldata"), "Attrition"),
    jobs = with_class(package_data("hpc_data", "modeldata"), "class"),
    caravan = with_class(package_data("ticdata", "kernlab"), "CARAVAN"),
    noise = data.frame(gaussian_set(3000, 10)$x, class = gl(2, 1500)),
    satellite = with_class(package_data("Satellite", "mlbench"), "classes"),
    dna = with_class(package_data("DNA", "mlbench"), "Class"),
    alphabet = with_class(
      package_data("LetterRecognition", "mlbench"), "lettr"
    ),
    letter = {
      data <- package_data("LetterRecognition", "mlbench")
      half <- ifelse(data$lettr %in% LETTERS[1:13], "A-M", "N-Z")
      with_class(data, "lettr", half)
    },
    gaussian = {
      set <- gaussian_set(200000)
      data.frame(set$x, class = factor(set$y))
    }
  )
}

gaussian_set <- function(rows, columns = 50) {
  x <- stats::rnorm(rows * columns)
  dim(x) <- c(rows, columns)
  list(x = x, y = rowSums(x[, 1:10]^2) > 9.34)
}

training_rows <- function(data) sample(nrow(data), floor(0.8 * nrow(data)))

# The value of `run()` and the seconds that it took.
timed <- function(run) {
  start <- Sys.time()
  value <- run()
  list(value = value, seconds = as.double(Sys.time() - start, units = "secs"))
}

fit_adabag <- function(data) {
  suppressPackageStartupMessages(library("adabag"))
  adabag::boosting(
    class ~ ., data,
    boos = FALSE, mfinal = 100, coeflearn = "Zhu",
    control = rpart::rpart.control(maxdepth = 3, cp = -1, xval = 0)
  )
}

# The settings of a gradient booster for labels `y` from 0 up.
objective_for <- function(y, two_classes, more) {
  if (max(y) == 1) {
    return(list(objective = two_classes))
  }
  list(objective = more, num_class = max(y) + 1)
}

# Plain AdaBoost on every row: 100 rounds, at a learning rate of 1.
fit_plain <- function(..., depth = 3) {
  adaboost(..., rounds = 100, depth = depth, validation = NULL)
}

# The sets named on the command line, or else all of `sets`.
chosen_sets <- function(sets) {
  named <- intersect(commandArgs(trailingOnly = TRUE), sets)
  if (length(named) > 0) named else sets
}
