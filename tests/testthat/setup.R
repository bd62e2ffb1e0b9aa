# CRAN allows a package's tests two cores. Some packages take all by default.
withr::local_envvar(
  OMP_THREAD_LIMIT = 2, OMP_NUM_THREADS = 2, OPENBLAS_NUM_THREADS = 2,
  .local_envir = testthat::teardown_env()
)
withr::local_options(
  ranger.num.threads = 1, .local_envir = testthat::teardown_env()
)
