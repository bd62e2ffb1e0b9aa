# Installs the package, runs the mushroom experiment and certifies a model:
# Rscript tools/demo.R
# The plots are saved in demo-output/.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)[1])
root <- dirname(dirname(normalizePath(gsub("~+~", " ", script, fixed = TRUE))))
source(file.path(root, "tools", "setup.R"))
set_up(root)

library(pacbayes)
set.seed(1)
result <- mushroom_experiment()
keys <- c("voters", "comparator", "alpha", "risk", "true_risk")
table <- as.data.frame(result)[result$step == "jensen", keys]
for (step in unique(result$step)) {
  table[[step]] <- result$bound[result$step == step]
}
is_risk <- !names(table) %in% keys[1:3]
table[is_risk] <- round(table[is_risk], 3)
cat("\nThe bound on the true Gibbs risk after each step of the proof:\n\n")
print(table, row.names = FALSE, width = 120)

cat("\nA certificate for AdaBoost, from all the mushrooms:\n\n")
certificate <- certify(cross_vote(class ~ ., mushroom))
print(certificate)

folder <- file.path(root, "demo-output")
dir.create(folder, showWarnings = FALSE)
save_plot <- function(name, figure, height) {
  file <- file.path(folder, paste0(name, ".png"))
  ggplot2::ggsave(file, figure, width = 8, height = height, dpi = 150)
}
save_plot("steps", autoplot(result), 8)
save_plot("curve", autoplot(result, "curve", voters = "weak_trees"), 4.5)
save_plot("certificate", autoplot(certificate), 3)
cat("\nThe plots are in ", folder, "\n", sep = "")
