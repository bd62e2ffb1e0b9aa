# Tables that any file may add to, by name. R reads this file first. A route or
# a kind of metric is entered as a function that makes it, so the order of the
# other files does not matter.
routes <- new.env(parent = emptyenv())
metric_types <- new.env(parent = emptyenv())
package_learners <- new.env(parent = emptyenv())
