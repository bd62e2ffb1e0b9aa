# Saves one small object of each class, for the tests that every later version
# must pass: Rscript tools/save-objects.R
# Run it once for each new format version, with that version installed.

library(pacbayes)
source("tests/testthat/helper-examples.R")

examples <- make_examples()
version <- examples$objects$adaboost$format_version
file <- sprintf("tests/testthat/fixtures/saved/format-%d.rds", version)
if (file.exists(file)) stop(file, " exists, and must stay as it is.")
dir.create(dirname(file), showWarnings = FALSE)
examples$answers <- example_answers(examples)
saveRDS(examples, file, compress = "xz")
