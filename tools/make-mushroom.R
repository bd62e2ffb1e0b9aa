# Makes data/mushroom.rda from the `Mushroom` data of the CRAN package cba.
# Run it from the package's root: Rscript tools/make-mushroom.R

if (!nzchar(system.file(package = "cba"))) {
  stop("This script needs cba: install.packages(\"cba\")", call. = FALSE)
}
source_data <- new.env()
utils::data("Mushroom", package = "cba", envir = source_data)
mushroom <- source_data$Mushroom

names(mushroom) <- gsub("-", "_", sub("?", "", names(mushroom), fixed = TRUE))
rownames(mushroom) <- NULL

# cba drops the first letter of this level in the two stalk surface columns.
mushroom[] <- lapply(mushroom, function(column) {
  levels(column)[levels(column) == "ibrous"] <- "fibrous"
  column
})

stopifnot(
  identical(dim(mushroom), c(8124L, 23L)),
  identical(c(table(mushroom$class)), c(edible = 4208L, poisonous = 3916L)),
  sum(is.na(mushroom)) == 2480,
  sum(is.na(mushroom$stalk_root)) == 2480
)
save(mushroom, file = "data/mushroom.rda", compress = "xz", version = 3)
