# Draws the README's figures into man/figures with the installed package.
# Run it from the package's root: Rscript tools/make-figure.R

library(pacbayes)
library(ggplot2)

# The rows that training leaves stand for the whole population, so the model's
# true error is known, and draws with replacement are independent.
set.seed(1)
rows <- split(mushroom, sample(c("train", "rest"), 8124, replace = TRUE))
fit <- adaboost(class ~ cap_color + bruises + gill_size + habitat, rows$train)
truth <- mean(predict(fit, rows$rest) != rows$rest$class)

size <- 500
tests <- do.call(rbind, lapply(1:60, function(test) {
  drawn <- rows$rest[sample(nrow(rows$rest), size, replace = TRUE), ]
  certificate <- certify(fit, newdata = drawn)
  data.frame(test, estimate = certificate$estimate, bound = certificate$bound)
}))

keys <- sprintf(
  "%s: too low in %d of %d", c("Certified 95% limit", "Test error"),
  colSums(tests[c("bound", "estimate")] < truth), nrow(tests)
)
points <- data.frame(
  test = tests$test, value = c(tests$bound, tests$estimate),
  key = rep(keys, each = nrow(tests))
)

figure <- ggplot(tests, aes(test)) +
  geom_linerange(aes(ymin = estimate, ymax = bound), colour = "grey80") +
  geom_hline(yintercept = truth) +
  geom_point(aes(y = value, colour = key, shape = key), points, size = 1.8) +
  scale_colour_manual(NULL, values = c("#0072B2", "#D55E00")) +
  scale_shape_manual(NULL, values = c(17, 16)) +
  scale_x_continuous(
    sprintf("One model, on %d test sets of %d rows", nrow(tests), size),
    breaks = NULL, expand = expansion(add = 1)
  ) +
  scale_y_continuous(
    "Cases wrong",
    labels = function(x) paste0(100 * x, "%"),
    sec.axis = dup_axis(name = NULL, breaks = truth, labels = "True error")
  ) +
  theme_bw() +
  theme(
    legend.position = "top", legend.margin = margin(b = -6),
    legend.text = element_text(size = 10), panel.grid = element_blank()
  )

save_figure <- function(name, figure, width, height) {
  file <- file.path("man", "figures", paste0("README-", name, ".png"))
  dir.create(dirname(file), showWarnings = FALSE)
  ggsave(file, figure, width = width, height = height, dpi = 110)
}
save_figure("limits", figure, 7.5, 2.3)

# The samples of vignette("mushroom"), with the pools side by side.
set.seed(1)
result <- mushroom_experiment(replicates = 20)
steps <- autoplot(result, comparator = "kl") +
  facet_wrap(vars(voters), scales = "free_y") +
  theme(axis.text.x = element_text(size = 7))
save_figure("mushroom", steps, 9, 3.7)
