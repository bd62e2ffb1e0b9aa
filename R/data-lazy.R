# Tables that stay in their database, which counts their rows. All the SQL is
# dbplyr's translation of the code here.

is_lazy <- function(x) inherits(x, "tbl_lazy")

# Some of its rows, which show its columns. Any other `x` is left as it is.
first_rows <- function(x) {
  if (is_lazy(x)) fetch_rows(utils::head(dplyr::ungroup(x), 1000)) else x
}

fetch_rows <- function(query) {
  check_data(with_context(dplyr::collect(query), "The database failed."))
}

#' @export
check_rows.tbl_lazy <- function(rows, arg) { # nolint
  stop_pacbayes(c(
    "{.arg {arg}} is a lazy table, whose rows are not in R.",
    i = "If it holds the predictions, give it as {.arg object}. Otherwise use
         `dplyr::collect()`."
  ))
}

# The columns `names` of the `table`, under names that nothing else can have.
# The result has that `table`, and the `symbol()` for any of them.
own_columns <- function(table, names) {
  names <- unique(unname(names))
  own <- paste0("c", seq_along(names))
  list(
    table = dplyr::select(
      dplyr::ungroup(table), dplyr::all_of(stats::setNames(names, own))
    ),
    symbol = function(name) as.name(own[match(name, names)])
  )
}

# dbplyr writes no brackets but those that the code has.
sum_code <- function(terms) call("(", Reduce(\(a, b) call("+", a, b), terms))

# The keys that round the code `value` to a cell: its logarithm to 1/256, or
# between 0 and 1 its log odds, and its side of each of the `cuts`.
cell_keys <- function(value, cuts) {
  sides <- lapply(unique(c(0, 1, cuts)), \(cut) bquote(sign(.(value) - .(cut))))
  rest <- bquote(ifelse(.(value) > 0 & .(value) < 1, 1 - .(value), 1))
  list(
    bquote(floor(256 * log((abs(.(value)) + 1e-300) / .(rest)))),
    sum_code(sides)
  )
}

# The rows of the `table` that share the `keys`, counted. The result has those
# `keys`, the number of `cases`, and the `low` and `high` ends of the `values`.
# Both are lists of code.
count_cells <- function(table, keys, values) {
  named <- function(x, prefix) {
    stats::setNames(x, sprintf("%s%d", prefix, seq_along(x)))
  }
  ends <- function(f) named(lapply(values, \(x) call(f, x, na.rm = TRUE)), f)
  query <- dplyr::summarise(
    dplyr::group_by(table, !!!named(keys, "key")),
    cases = !!quote(n()), !!!ends("min"), !!!ends("max"), .groups = "drop"
  )
  cells <- fetch_rows(utils::head(query, limits$counted + 1))
  if (nrow(cells) > limits$counted) {
    stop_pacbayes(c(
      "The table has over {format_count(limits$counted)} combinations of labels,
       subgroups, groups, weights and rounded predictions.",
      i = "Give fewer subgroups or batches at a time, round the weights, or use
           `dplyr::collect()`."
    ))
  }
  # A database gives its rows in any order.
  cells <- vctrs::vec_sort(cells)
  part <- function(name) unname(as.list(cells)[startsWith(names(cells), name)])
  list(
    keys = part("key"), cases = as.double(cells$cases), low = part("min"),
    high = part("max")
  )
}

# How many rows of the `table` have a value in the column `name`.
count_known <- function(table, name) {
  known <- dplyr::filter(dplyr::ungroup(table), !is.na(!!as.name(name)))
  as.double(fetch_rows(dplyr::tally(known))[[1]])
}
