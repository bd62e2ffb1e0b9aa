# Sources, written once. A help page cites them with
# `r cite_sources("begin2016")`.
sources <- c(
  begin2016 = "B\u00e9gin, Germain, Laviolette and Roy (2016). PAC-Bayesian
    bounds based on the R\u00e9nyi divergence. *AISTATS*.",
  germain2015 = "Germain, Lacasse, Laviolette, Marchand and Roy (2015). Risk
    bounds for the majority vote. *Journal of Machine Learning Research*.",
  germain2016 = "Germain, Bach, Lacoste and Lacoste-Julien (2016). PAC-Bayesian
    theory meets Bayesian inference. *NeurIPS*."
)

cite_sources <- function(...) {
  paste(squish(sources[c(...)]), collapse = "\n\n")
}
