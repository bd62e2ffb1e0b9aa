# Tallied votes and Gibbs posteriors hold their losses, and need no rows.

#' @export
model_adapter.pacbayes_votes <- function(object, ...) { # nolint
  adapter_fields(
    class = function(newdata) predict(object, newdata),
    hint = "Votes are labels.",
    structure = new_structure("votes", votes = upgrade(object, "votes"))
  )
}

#' @export
model_adapter.pacbayes_gibbs <- function(object, ..., n = NULL, range = NULL) { # nolint
  c(model_adapter.default(object), list(
    settings = c("n", "range"),
    structure = new_structure(
      "gibbs",
      fit = upgrade(object, "gibbs"), n = n, range = range
    )
  ))
}
