template:
  bootstrap: 5

articles:
  - title: Guides
    navbar: ~
    contents:
      - pacbayes
      - validation-report
      - production
      - adapters
      - boost-your-data
      - bounds
      - posteriors
  - title: Experiments
    navbar: Experiments
    contents:
      - mushroom
      - regression-evidence
  - title: Measurements
    navbar: Measurements
    contents:
      - coverage
      - performance

reference:
  - title: Certificates
    desc: One true sentence about a fitted model.
    contents:
      - pacbayes-package
      - certify
      - certificate
      - metric
      - rows_needed
      - risk_monitor
      - cross_vote
      - votes
      - model_adapter
      - starts_with("certify_")
  - title: Boosting
    contents:
      - adaboost
      - adaboost_trees
      - predict.pacbayes_adaboost
      - boost_errors
      - tidy.pacbayes_adaboost
      - stump_voters
      - parsnip_engine
  - title: Gibbs posteriors and regression
    contents:
      - bayes_lm
      - predict.pacbayes_bayes_lm
      - bayes_lm_methods
      - bayes_glm
      - bayes_glm_methods
      - compare_evidence
      - gibbs_posterior
      - gibbs_methods
      - gaussian_distribution
  - title: Bounds
    desc: Numbers in, numbers out.
    contents:
      - pac_bound
      - starts_with("bound_")
      - kl_bernoulli
  - title: The parts of the proof
    contents:
      - comparator
      - binomial_sup
      - kl_divergence
      - change_of_measure
      - proof_steps
  - title: Experiments and data
    contents:
      - ends_with("_experiment")
      - mushroom
  - title: Limits
    contents:
      - pacbayes_limits
