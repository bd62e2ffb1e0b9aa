library(testthat)
library(pacbayes)

test_check("pacbayes")
