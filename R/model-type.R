# The adapter: all that the routes know of a model.

# Its fields, each with what it must be. The first eight are those of
# ?model_adapter.
adapter_kinds <- c(
  predict = "a function", response = "an expression", levels = "strings",
  training_rows = "a table", types = "strings", inputs = "strings",
  n = "a number", settings = "strings",
  # How it predicts
  model = "any", # the object without its rows, for lean_model()
  predictor = "any", # what a result stores, if not the `model`
  object = "any", # the model itself, if the object only holds it
  obstacle = "strings", # why that cannot be judged: see model-obstacles.R
  is_rowwise = "a flag", # whether it reads one row at a time by construction
  takes_new_labels = "a flag", # whether it predicts a label it never saw
  is_own = "a flag", # whether it reads rows through data-bridge.R
  newdata = "any", # new rows, or a split, that the object brings along
  # Its outcome
  home = "any", # where the response's functions and constants are
  find_response = "a function", # of rows and a frame, if the fit only hints
  outcomes = "any", # the classes of the training rows, in any order
  is_ordered = "a flag",
  lacks_classes = "a flag", # whether it needs their names, as `classes`
  scale = "any", # of a transformed response: see model-scale.R
  undo = "an expression", # what turns its predictions into the `response`
  # What else it is made of
  seen = "any", structure = "any", wrapper = "any",
  has_case_weights = "a flag", # whether its record shows any
  # Words for the certificate, and for when it lacks a type or needs new rows
  subject = "strings", assumptions = "strings", hint = "strings",
  rows_hint = "strings",
  caveats = "strings" # assumptions that the user's `predictor` needs too
)

kind_tests <- list(
  "a function" = is.function, "an expression" = is.language,
  strings = is.character, "a table" = function(x) length(dim(x)) == 2,
  "a number" = function(x) is_number(x), "a flag" = is.logical,
  any = function(x) TRUE
)

# The adapter of `object` at its `arguments`, which are the model's settings.
# It has every field, and the `object` and `arguments` behind them.
read_adapter <- function(object, arguments = list()) {
  force(object)
  fields <- with_context(
    do.call(function(...) model_adapter(object, ...), as.list(arguments)),
    "`object` could not be read. Is it a fitted model?"
  )
  check_adapter_fields(fields)
  adapter <- lapply(rlang::set_names(names(adapter_kinds)), function(name) {
    fields[[name]]
  })
  object <- adapter$object %||% object
  if (is_survival(object, adapter$response)) adapter$obstacle <- "censored"
  if (identical(adapter$obstacle, "censored")) {
    adapter$caveats <- "No outcome is censored, or missing for that reason."
    adapter["response"] <- list(NULL)
  }
  record <- attr(object, "pacbayes_seen")
  if (!is.null(record)) {
    held <- adapter$seen$traces
    record$traces <- c(without_nulls(restore_traces(record$traces, held)), held)
    adapter[c("seen", "structure")] <- list(record, NULL)
  }
  adapter[c("object", "arguments", "home", "subject", "seen")] <- list(
    object, arguments, adapter$home %||% globalenv(),
    adapter$subject %||% "this model", adapter_seen(adapter)
  )
  adapter$has_case_weights <- isTRUE(adapter$has_case_weights) ||
    is_called_with(object, c("weights", "case.weights"))
  structure(adapter, class = "adapter")
}

check_adapter_fields <- function(fields) {
  if (!is.list(fields)) stop_argument("model_adapter()", "a list", fields)
  for (name in setdiff(rlang::names2(fields), names(adapter_kinds))) {
    stop_pacbayes(c(
      "`model_adapter()` gave the unknown field {.val {name}}.",
      i = "Its fields are {.val {names(adapter_kinds)[1:8]}}."
    ))
  }
  for (name in union("predict", names(without_nulls(fields)))) {
    kind <- adapter_kinds[[name]]
    if (!kind_tests[[kind]](fields[[name]])) {
      stop_argument(paste0("model_adapter()$", name), kind, fields[[name]])
    }
  }
}

# The raw training rows tell all that any processed ones could.
adapter_seen <- function(adapter) {
  traces <- adapter$seen$traces
  rows <- adapter$training_rows
  if (NROW(rows) > 0) {
    truth <- if (any(variable_names(adapter$response) %in% colnames(rows))) {
      quietly(evaluate_response(adapter$response, rows, adapter$home))
    }
    raw <- new_trace(rows, truth, adapter$inputs)
    traces <- c(list(raw), Filter(Negate(has_rows), traces))
  }
  new_seen(traces, adapter$seen$n %||% adapter$n, adapter$seen$groups)
}

# What a model is made of, for the routes that need more than its predictions.
# The `kind` names its class, and each kind's file says what `...` holds. Voters
# are `voters` with their `posterior` weights, and a `noun` for one.
new_structure <- function(kind, ...) {
  structure(rlang::list2(...), class = paste0(kind, "_structure"))
}

has_structure <- function(adapter, kind) {
  inherits(adapter$structure, paste0(kind, "_structure"))
}

type_words <- c(class = "classes", prob = "probabilities", numeric = "numbers")

# The model must predict what the `metric` is about.
check_type <- function(adapter, metric) {
  check_obstacle(adapter)
  types <- adapter$types %||% metric$input
  if (!metric$input %in% types) {
    stop_pacbayes(c(
      "This {if (is.null(metric$tolerance)) 'metric' else '`tolerance`'} needs
       {type_words[[metric$input]]}, but the model predicts
       {type_words[names(type_words) %in% types]}.",
      i = "{squish(adapter$hint %||% 'Give a `predictor`, or see `?metric`.')}"
    ))
  }
}
