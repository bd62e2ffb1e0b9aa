# The routes and the kinds of metric, by name. Each entry is a function without
# arguments that makes one, so any file can add an entry, whatever the order in
# which R reads the files. It reads this one first.
routes <- new.env(parent = emptyenv())
metric_types <- new.env(parent = emptyenv())
