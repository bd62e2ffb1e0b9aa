# Test error of plain AdaBoost against adabag: depth 3, 100 rounds, the mean
# over five 80/20 splits. The target is at most one percentage point above it.
#
#   Rscript inst/benchmarks/boost-accuracy.R [mushroom spam satellite letter]
#
# Needs adabag, kernlab and mlbench.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
source(file.path(dirname(script), "boost-data.R"))

results <- NULL
for (name in chosen_sets(c("mushroom", "spam", "satellite", "letter"))) {
  data <- load_set(name)
  errors <- matrix(0, 5, 2)
  for (split in 1:5) {
    set.seed(split)
    rows <- training_rows(data)
    test <- data[-rows, ]
    ours <- predict(fit_plain(class ~ ., data[rows, ]), test)
    theirs <- predict(fit_adabag(data[rows, ]), test)$class
    errors[split, ] <- c(mean(ours != test$class), mean(theirs != test$class))
  }
  percent <- 100 * colMeans(errors)
  results <- rbind(results, data.frame(
    data = name, pacbayes = percent[1], adabag = percent[2],
    difference = percent[1] - percent[2], met = percent[1] - percent[2] <= 1
  ))
}
cat("Mean test error (%)\n")
results[2:4] <- round(results[2:4], 2)
print(results, row.names = FALSE)
