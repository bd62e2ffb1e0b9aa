# Rows that come in groups, such as one patient's visits.

# The `groups` of a `seen`. Their names may identify people, so it has hashes.
record_groups <- function(name, values) {
  if (!is.null(values)) list(name = name, hashes = group_hashes(values))
}

group_hashes <- function(values) {
  values <- setdiff(label_text(unique(values)), NA)
  if (length(values) > 0) hash_rows(NULL, values)
}

# `judged$group_name` is the column that holds its groups, if any does.
check_new_groups <- function(seen, judged, arg) {
  name <- judged$group_name %||% seen$groups$name
  groups_in <- function(x) {
    if (is_column_name(name, x$rows)) row_frame(x$rows, name)[[1]]
  }
  old <- lapply(lapply(seen$traces, groups_in), group_hashes)
  old <- c(seen$groups$hashes, unlist(old))
  new <- judged$groups %||% groups_in(judged)
  if (length(old) > 0 && any(group_hashes(new) %in% old)) {
    stop_seen(c(
      "{.arg {arg}} has groups that the model was trained on.",
      i = "Hold out whole groups, or use `cross_vote(groups = )`.",
      i = "If they are other groups, give them other names.",
      i = if (has_few_groups(new)) subgroup_hint
    ))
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

# The group of each row as a plain vector, or NULL.
read_groups <- function(groups, rows, size = nrow(rows)) {
  if (is.null(groups)) {
    return(NULL)
  }
  groups <- column_or_vector(groups, rows, size, "groups")
  # A double cannot tell all 64-bit integers apart.
  is_text <- inherits(groups, c("factor", "integer64"))
  groups <- if (is_text) as.character(groups) else plain_column(groups)
  if (anyNA(groups)) stop_pacbayes("{.arg groups} must not hold `NA`.")
  as.vector(groups)
}
