# New rows that come in groups.

check_new_groups <- function(adapter, judged, request) {
  rows <- request$newdata
  name <- group_column(request$groups, rows) %||% adapter$groups$name
  groups_in <- function(rows) {
    if (isTRUE(name %in% colnames(rows))) row_frame(rows, name)[[1]]
  }
  old <- list(
    adapter$groups$values, groups_in(request$data),
    groups_in(adapter$training_rows)
  )
  new <- label_text(judged$groups %||% groups_in(judged$rows))
  if (any(new %in% setdiff(unlist(lapply(old, label_text)), NA))) {
    stop_pacbayes(
      c(
        "{.arg {new_rows_arg(request)}} has groups that the model was trained
         on.",
        i = "Hold out whole groups, or use `cross_vote(groups = )`.",
        i = "If they are other groups, give them other names.",
        i = if (has_few_groups(new)) subgroup_hint
      ),
      class = "pacbayes_seen_rows", call = request$call
    )
  }
}

# The name of the column of `rows` that `groups` names or equals, or NULL.
group_column <- function(groups, rows) {
  if (is_column_name(groups, rows)) {
    return(groups)
  }
  if (!is.null(groups) && is.data.frame(rows)) {
    Find(function(name) identical(rows[[name]], groups), names(rows))
  }
}

group_assumption <- function(adapter, judged) {
  if (!is.null(adapter$groups) && is.null(judged$groups)) {
    warn_pacbayes(
      "The training rows came in groups. If those of {.arg newdata} do too, give
       {.arg groups}, or the certificate may be false."
    )
    "No two of these rows belong to one group."
  }
}

subgroup_hint <- "For a limit in each subgroup, use `certify_metrics(by = )`."

has_few_groups <- function(groups) {
  count <- length(unique(groups))
  count %in% 1:9 && length(groups) >= 5 * count
}

warn_few_groups <- function(groups) {
  if (has_few_groups(groups)) {
    warn_pacbayes(c(
      "{.arg groups} has only {length(unique(groups))} value{?s}, and the bound
       counts each as one draw. It is for many clusters, such as patients.",
      i = subgroup_hint
    ), class = "pacbayes_few_groups")
  }
}
