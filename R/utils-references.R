# Sources, written once. A help page cites them with
# `r cite_sources("begin2016")`.
sources <- c(
  ambroladze2006 = "Ambroladze, Parrado-Hern\u00e1ndez and Shawe-Taylor (2006).
    Tighter PAC-Bayes bounds. *NIPS*.",
  begin2016 = "B\u00e9gin, Germain, Laviolette and Roy (2016). PAC-Bayesian
    bounds based on the R\u00e9nyi divergence. *AISTATS*.",
  biggs2022 = "Biggs, Zantedeschi and Guedj (2022). On margins and
    generalisation for voting classifiers. *NeurIPS*.",
  germain2009 = "Germain, Lacasse, Laviolette and Marchand (2009). PAC-Bayesian
    learning of linear classifiers. *ICML*.",
  germain2015 = "Germain, Lacasse, Laviolette, Marchand and Roy (2015). Risk
    bounds for the majority vote. *Journal of Machine Learning Research*.",
  germain2016 = "Germain, Bach, Lacoste and Lacoste-Julien (2016). PAC-Bayesian
    theory meets Bayesian inference. *NeurIPS*.",
  mhammedi2019 = "Mhammedi, Gr\u00fcnwald and Guedj (2019). PAC-Bayes
    un-expected Bernstein inequality. *NeurIPS*.",
  zantedeschi2021 = "Zantedeschi et al. (2021). Learning stochastic majority
    votes by minimizing a PAC-Bayes generalization bound. *NeurIPS*."
)

cite_sources <- function(...) paste(squish(sources[c(...)]), collapse = "\n\n")
